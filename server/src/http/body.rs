//! Taking in a request's body before anything is said of the request.
//!
//! An answer that overtakes the body breaks the connection, and its client may never see it. So
//! even a request that will be refused is read to its end, within limits.

use super::listen::PATIENCE;
use crate::error::{Error, Kind, Result};
use axum::{body::HttpBody, extract::Request, http::header};
use futures_util::StreamExt;
use playproof_engine::limits::TEXT_BYTES;

/// A body that is too large is read this far, and not kept.
const DRAINED_BYTES: usize = 64 << 20;

pub fn too_large(limit: usize) -> Error {
    Error::new(Kind::TooLarge, format!("the body is over the limit of {limit} bytes"))
}

/// The same request, with its body in memory.
pub async fn take_in(request: Request) -> Result<Request> {
    if request.body().is_end_stream() {
        return Ok(request);
    }
    let (head, body) = request.into_parts();
    let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    let waits_for_leave = head.headers.contains_key(header::EXPECT);
    if declared > DRAINED_BYTES || declared > TEXT_BYTES && waits_for_leave {
        return Err(too_large(TEXT_BYTES));
    }

    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    let read = tokio::time::timeout(PATIENCE, async {
        while let Some(chunk) = chunks.next().await.filter(|_| length <= DRAINED_BYTES) {
            let chunk = chunk.map_err(|_| Error::new(Kind::Malformed, "the body breaks off"))?;
            length += chunk.len();
            if length <= TEXT_BYTES {
                kept.extend_from_slice(&chunk);
            }
        }
        Ok(())
    });
    match read.await {
        _ if length.max(declared) > TEXT_BYTES => Err(too_large(TEXT_BYTES)),
        Ok(read) => read.map(|()| Request::from_parts(head, kept.into())),
        Err(_) => Err(Error::new(Kind::TooSlow, format!("the body took over {PATIENCE:?}"))),
    }
}
