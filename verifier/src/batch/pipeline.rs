//! Jobs that run on a pool of threads, and whose results are delivered in the order of the jobs.

use rayon::{Scope, ThreadPoolBuilder};
use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver},
};

/// The most memory that the jobs in flight may take.
const WEIGHT_IN_FLIGHT: usize = 16 << 20;

/// A heavier job is done by the caller. An allocator keeps for each thread about as much as that
/// thread has ever used, so such jobs would add up even if they came one at a time.
const HEAVY: usize = 1 << 20;

/// Jobs that wait for each thread, so that none is idle while the caller reads or writes.
const JOBS_PER_THREAD: usize = 4;

/// One reader cannot keep more threads busy.
const MOST_THREADS: usize = 32;

/// Performs jobs, each of which comes with the memory that it takes. A single job starts no thread,
/// and where threads cannot be had the caller's does everything.
pub fn run<J: Send, R: Send, E>(
    jobs: impl Iterator<Item = (J, usize)>,
    threads: usize,
    perform: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (mut jobs, threads) = (jobs.peekable(), threads.min(MOST_THREADS));
    let first = jobs.next();
    let pool = (threads > 1 && jobs.peek().is_some())
        .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
    let mut jobs = first.into_iter().chain(jobs);
    let Some(Some(pool)) = pool else { return jobs.try_for_each(|(job, _)| deliver(perform(job))) };

    let perform = &perform;
    let wait = |result: Receiver<R>| result.recv().expect("a thread of the verifier has panicked");
    pool.in_place_scope(|scope: &Scope<'_>| {
        let mut in_flight = VecDeque::<(Receiver<R>, usize)>::new();
        for (job, weight) in jobs {
            while (in_flight.len() >= JOBS_PER_THREAD * threads
                || in_flight.iter().map(|job| job.1).sum::<usize>() + weight > WEIGHT_IN_FLIGHT)
                && let Some((oldest, _)) = in_flight.pop_front()
            {
                deliver(wait(oldest))?;
            }
            let (reply, result) = mpsc::sync_channel(1);
            // Nobody waits for the result if delivery has failed.
            let work = move || drop(reply.send(perform(job)));
            if weight > HEAVY {
                work()
            } else {
                scope.spawn(|_| work())
            }
            in_flight.push_back((result, weight));
        }
        in_flight.into_iter().try_for_each(|(result, _)| deliver(wait(result)))
    })
}
