//! Threads for work that must not run on those that answer requests.

use crate::error::{Error, Kind, Result};
use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread,
};
use tokio::sync::{Semaphore, oneshot};

/// A job takes one place, and one more for each this many bytes that it holds.
const PLACE_BYTES: usize = 16 << 10;

const UNPOISONED: &str = "no job runs under the lock";

/// A fixed number of threads, and of places for jobs that run or wait.
pub struct Pool {
    shared: Arc<Shared>,
    places: Arc<Semaphore>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    bell: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    sleepers: usize,
    closed: bool,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect(UNPOISONED)
    }

    fn work(&self) {
        let mut queue = self.queue();
        while !queue.closed {
            if let Some(job) = queue.jobs.pop_front() {
                drop(queue);
                // A game that panics fails its request, and no other.
                catch_unwind(AssertUnwindSafe(job)).ok();
                queue = self.queue();
            } else {
                queue.sleepers += 1;
                queue = self.bell.wait(queue).expect(UNPOISONED);
                queue.sleepers -= 1;
            }
        }
    }
}

/// Wakes a thread when it is dropped, so also for a request that is given up.
struct Ring<'a>(&'a Shared);

impl Drop for Ring<'_> {
    fn drop(&mut self) {
        let queue = self.0.queue();
        if queue.sleepers > 0 && !queue.jobs.is_empty() {
            drop(queue);
            self.0.bell.notify_one();
        }
    }
}

impl Pool {
    pub fn new(name: &str, threads: usize, places: usize) -> io::Result<Self> {
        let pool = Self { shared: Arc::default(), places: Arc::new(Semaphore::new(places)) };
        for _ in 0..threads {
            let shared = pool.shared.clone();
            thread::Builder::new()
                .name(name.into())
                .stack_size(8 << 20)
                .spawn(move || shared.work())?;
        }
        Ok(pool)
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
        self.shared.queue().jobs.push_back(Box::new(move || {
            if !reply.is_closed() {
                let done = work();
                drop(places);
                reply.send(done).ok();
            }
        }));
        // Waking a thread costs more than verifying a replay. So the other requests that are ready
        // add their jobs first, and one waking serves them all.
        let ring = Ring(&self.shared);
        tokio::task::yield_now().await;
        drop(ring);
        answer.await.map_err(|_| Error::failed("the work panicked"))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.queue().closed = true;
        self.shared.bell.notify_all();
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
        let (release, gate) = std::sync::mpsc::channel();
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
