//! Threads for work that must not run on those that answer requests.

use crate::error::{Error, Kind, Result};
use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
};
use tokio::sync::{Semaphore, oneshot};

/// A job takes one place, and one more for each this many bytes that it holds.
const PLACE_BYTES: usize = 16 << 10;

type Job = Box<dyn FnOnce() + Send>;

/// A fixed number of threads, and of places for jobs that run or wait.
pub struct Pool {
    jobs: flume::Sender<Job>,
    places: Arc<Semaphore>,
}

impl Pool {
    pub fn new(name: &str, threads: usize, places: usize) -> io::Result<Self> {
        let (jobs, queue) = flume::unbounded::<Job>();
        for _ in 0..threads {
            let queue = queue.clone();
            thread::Builder::new().name(name.into()).stack_size(8 << 20).spawn(move || {
                for job in queue {
                    // A game that panics fails its request, and no other.
                    catch_unwind(AssertUnwindSafe(job)).ok();
                }
            })?;
        }
        Ok(Self { jobs, places: Arc::new(Semaphore::new(places)) })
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
        let job = move || {
            if !reply.is_closed() {
                let done = work();
                drop(places);
                reply.send(done).ok();
            }
        };
        self.jobs.send(Box::new(job)).map_err(|_| busy())?;
        answer.await.map_err(|_| Error::failed("the work panicked"))
    }
}

pub fn busy() -> Error {
    Error::new(Kind::Busy, "the server has too much of this work; try again in a moment")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_pool_refuses_work_until_there_is_room() {
        let pool = Pool::new("test", 1, 2).unwrap();
        let (release, gate) = flume::bounded(1);
        let (held, refused) = tokio::join!(biased; pool.run(PLACE_BYTES, move || gate.recv()), async {
            let refused = pool.run(0, || ()).await;
            release.send(7).unwrap();
            refused
        });
        assert_eq!(refused.unwrap_err().kind, Kind::Busy);
        assert_eq!(held.unwrap(), Ok(7));
        assert_eq!(pool.run(0, || 8).await.unwrap(), 8);
    }

    #[tokio::test]
    async fn a_panic_costs_no_thread_and_no_place() {
        let pool = Pool::new("test", 1, 2).unwrap();
        for _ in 0..3 {
            let failed = pool.run(0, || -> u8 { panic!("a game's fault") }).await;
            assert_eq!(failed.unwrap_err().kind, Kind::Failed);
        }
        assert_eq!(pool.run(0, || 1).await.unwrap(), 1);
    }
}
