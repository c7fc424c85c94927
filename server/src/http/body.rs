//! Taking in a request's body before anything is said of the request.
//!
//! An answer that overtakes the body breaks the connection, and its client may never see it. So
//! even a request that will be refused is read to its end, within limits.

use crate::{
    error::{Error, ErrorKind, Result},
    pool::busy,
};
use axum::{body::HttpBody, extract::Request, http::header};
use futures_util::StreamExt;
use playproof_engine::limits::TEXT_BYTES;
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};

/// How long a client may take over a request's head, over its body, and over reading an answer.
pub const PATIENCE: Duration = Duration::from_secs(15);

/// A body that is too large is read this far, and not kept.
const DRAINED_BYTES: usize = 64 << 20;

/// Each connection can hold this much of a body. Beyond it they share [`SHARED_BYTES`], so that a
/// flood of large bodies neither fills the memory nor holds up the small ones.
const OWN_BYTES: usize = 16 << 10;
pub const SHARED_BYTES: usize = 256 << 20;

pub fn too_large(limit: usize) -> Error {
    Error::new(ErrorKind::TooLarge, format!("the body is over the limit of {limit} bytes"))
}

/// The same request, with its body in memory. `room` has a permit for each shared byte.
pub async fn take_in(request: Request, room: &Semaphore) -> Result<Request> {
    if request.body().is_end_stream() {
        return Ok(request);
    }
    let (head, body) = request.into_parts();
    let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    let waits_for_leave = head.headers.contains_key(header::EXPECT);
    if declared > DRAINED_BYTES || declared > TEXT_BYTES && waits_for_leave {
        return Err(too_large(TEXT_BYTES));
    }

    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Some(Kept::default()), 0);
    let read = tokio::time::timeout(PATIENCE, async {
        while let Some(chunk) = chunks.next().await.filter(|_| length <= DRAINED_BYTES) {
            let chunk =
                chunk.map_err(|_| Error::new(ErrorKind::Malformed, "the body breaks off"))?;
            length += chunk.len();
            kept = kept.take().and_then(|kept| kept.and(&chunk, room));
        }
        Ok(())
    });
    match read.await {
        _ if length.max(declared) > TEXT_BYTES => Err(too_large(TEXT_BYTES)),
        Ok(Ok(())) => Ok(Request::from_parts(head, kept.ok_or_else(busy)?.bytes.into())),
        Ok(Err(error)) => Err(error),
        Err(_) => Err(Error::new(ErrorKind::TooSlow, format!("the body took over {PATIENCE:?}"))),
    }
}

/// A body so far, and the room that it takes.
#[derive(Default)]
struct Kept<'a> {
    bytes: Vec<u8>,
    room: Option<SemaphorePermit<'a>>,
}

impl<'a> Kept<'a> {
    /// `None` if the body is now too large, or there is no room for it.
    fn and(mut self, chunk: &[u8], room: &'a Semaphore) -> Option<Self> {
        let length = Some(self.bytes.len() + chunk.len()).filter(|&length| length <= TEXT_BYTES)?;
        if length > OWN_BYTES {
            let more = room.try_acquire_many(chunk.len() as u32).ok()?;
            match &mut self.room {
                Some(taken) => taken.merge(more),
                none => *none = Some(more),
            }
        }
        self.bytes.extend_from_slice(chunk);
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::body::{Body, to_bytes};
    use futures_util::{FutureExt, stream};
    use std::convert::Infallible;

    fn chunks(
        count: usize,
    ) -> impl stream::Stream<Item = std::result::Result<Vec<u8>, Infallible>> {
        stream::repeat(Ok(vec![7; OWN_BYTES])).take(count)
    }

    #[tokio::test]
    async fn large_bodies_share_their_room_and_small_ones_need_none() {
        let room = Semaphore::new(3 * OWN_BYTES);
        let send = |count| take_in(Request::new(Body::from_stream(chunks(count))), &room);
        let endless = Body::from_stream(chunks(4).chain(stream::pending()));
        let mut slow = Box::pin(take_in(Request::new(endless), &room));
        assert!(slow.as_mut().now_or_never().is_none());
        assert_eq!(send(2).await.unwrap_err().kind, ErrorKind::Busy);
        assert!(send(1).await.is_ok());

        drop(slow);
        let whole = to_bytes(send(4).await.unwrap().into_body(), usize::MAX).await.unwrap();
        assert_eq!(whole, [7; 4 * OWN_BYTES][..]);
        assert_eq!(room.available_permits(), 3 * OWN_BYTES);
    }
}
