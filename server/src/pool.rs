//! Threads for work that must not run on those that answer requests.

use crate::error::{Error, ErrorKind, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::{io, sync::Arc};
use tokio::sync::{Semaphore, oneshot};

/// A job takes one place, and one more for each this many bytes that it holds.
const PLACE_BYTES: usize = 16 << 10;

/// A fixed number of threads, and of places for jobs that run or wait.
pub struct Pool {
    threads: ThreadPool,
    places: Arc<Semaphore>,
}

impl Pool {
    pub fn new(name: &'static str, threads: usize, places: usize) -> io::Result<Self> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|_| name.into())
            .stack_size(8 << 20)
            // A game that panics fails its request, and no other.
            .panic_handler(drop);
        let threads = threads.build().map_err(io::Error::other)?;
        Ok(Self { threads, places: Arc::new(Semaphore::new(places)) })
    }

    /// Runs work that holds `bytes` of a request, or refuses it at once if the pool is full.
    pub async fn run<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let places = u32::try_from(1 + bytes / PLACE_BYTES).unwrap_or(u32::MAX);
        let places = self.places.clone().try_acquire_many_owned(places).map_err(|_| busy())?;
        let (reply, answer) = oneshot::channel();
        self.threads.spawn_fifo(move || {
            if !reply.is_closed() {
                let done = work();
                drop(places);
                reply.send(done).ok();
            }
        });
        answer.await.map_err(|_| Error::failed("the work panicked"))
    }
}

pub fn busy() -> Error {
    Error::new(ErrorKind::Busy, "the server has too much of this work; try again in a moment")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_pool_refuses_work_until_there_is_room() {
        let pool = Pool::new("test", 1, 2).unwrap();
        let (release, gate) = std::sync::mpsc::channel();
        let (held, refused) = tokio::join!(biased; pool.run(PLACE_BYTES, move || gate.recv()), async {
            let refused = pool.run(0, || ()).await;
            release.send(7).unwrap();
            refused
        });
        assert_eq!(refused.unwrap_err().kind, ErrorKind::Busy);
        assert_eq!(held.unwrap(), Ok(7));
        assert_eq!(pool.run(0, || 8).await.unwrap(), 8);
    }

    #[tokio::test]
    async fn a_panic_costs_no_thread_and_no_place() {
        let pool = Pool::new("test", 1, 2).unwrap();
        for _ in 0..3 {
            let failed = pool.run(0, || -> u8 { panic!("a game's fault") }).await;
            assert_eq!(failed.unwrap_err().kind, ErrorKind::Failed);
        }
        assert_eq!(pool.run(0, || 1).await.unwrap(), 1);
    }
}
