//! Threads that take jobs in any order, and give their results back in the order of the jobs.

use std::{
    collections::VecDeque,
    sync::{Mutex, mpsc},
    thread::{self, Scope},
};

/// The most memory that the jobs in flight may take.
const WEIGHT_IN_FLIGHT: usize = 16 << 20;

/// A heavier job is done by the caller. An allocator keeps for each thread about as much as that
/// thread has ever used, so such jobs would add up even if they came one at a time.
const HEAVY: usize = 1 << 20;

/// Jobs that wait for each thread, so that none is idle while the caller reads or writes.
const JOBS_PER_THREAD: usize = 4;

/// One reader cannot keep more threads busy.
const MOST_THREADS: u64 = 32;

/// The address space that glibc's allocator reserves for a thread, at its peak, without using it.
const RESERVED_PER_THREAD: u64 = 128 << 20;

/// Under a cap on address space, as `ulimit -v` sets, too many threads would make an allocation fail.
fn most_threads() -> usize {
    let cap = || {
        let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
        limits.split_once("Max address space")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let besides_the_caller = |cap: u64| (cap / RESERVED_PER_THREAD).saturating_sub(1);
    cap().map_or(u64::MAX, besides_the_caller).min(MOST_THREADS) as usize
}

type Job<J, R> = (J, mpsc::SyncSender<R>);

pub struct Crew<'scope, 'env, J, R, P, D> {
    scope: &'scope Scope<'scope, 'env>,
    perform: &'env P,
    deliver: D,
    jobs: mpsc::Sender<Job<J, R>>,
    queue: &'env Mutex<mpsc::Receiver<Job<J, R>>>,
    started: usize,
    wanted: usize,
    /// Each job's result and weight, oldest first.
    in_flight: VecDeque<(mpsc::Receiver<R>, usize)>,
    weight: usize,
}

impl<J: Send, R: Send, P, D, E> Crew<'_, '_, J, R, P, D>
where
    P: Fn(J) -> R + Sync,
    D: FnMut(R) -> Result<(), E>,
{
    /// Performs the jobs that `produce` submits with their weights, and then the one that it returns.
    /// A thread is started only when there is a job for it, so a small batch starts none.
    pub fn run(
        threads: usize,
        perform: P,
        deliver: D,
        produce: impl FnOnce(&mut dyn FnMut(J, usize) -> Result<(), E>) -> Result<J, E>,
    ) -> Result<(), E> {
        let (jobs, queue) = mpsc::channel();
        let queue = Mutex::new(queue);
        thread::scope(|scope| {
            let mut crew = Crew {
                scope,
                perform: &perform,
                deliver,
                jobs,
                queue: &queue,
                started: 0,
                wanted: if threads > 1 { threads.min(most_threads()) } else { 0 },
                in_flight: VecDeque::new(),
                weight: 0,
            };
            let last = produce(&mut |job, weight| crew.submit(job, weight))?;
            crew.perform_here(last)
        })
    }

    fn submit(&mut self, job: J, weight: usize) -> Result<(), E> {
        if weight > HEAVY || !self.has_threads() {
            return self.perform_here(job);
        }
        while self.weight + weight > WEIGHT_IN_FLIGHT
            || self.in_flight.len() >= JOBS_PER_THREAD * self.started
        {
            self.deliver_oldest()?;
        }
        let (reply, result) = mpsc::sync_channel(1);
        self.jobs.send((job, reply)).expect("the queue outlives the crew");
        self.in_flight.push_back((result, weight));
        self.weight += weight;
        Ok(())
    }

    fn perform_here(&mut self, job: J) -> Result<(), E> {
        let result = (self.perform)(job);
        while !self.in_flight.is_empty() {
            self.deliver_oldest()?;
        }
        (self.deliver)(result)
    }

    fn deliver_oldest(&mut self) -> Result<(), E> {
        let Some((result, weight)) = self.in_flight.pop_front() else { return Ok(()) };
        self.weight -= weight;
        (self.deliver)(result.recv().expect("a thread of the verifier has panicked"))
    }

    /// Starts one more thread if one is wanted and can be had, and tells whether there is any.
    fn has_threads(&mut self) -> bool {
        if self.started < self.wanted {
            let (queue, perform) = (self.queue, self.perform);
            let next_job = move || queue.lock().ok()?.recv().ok();
            let work = move || {
                while let Some((job, reply)) = next_job() {
                    // Nobody waits for the result if delivery has failed.
                    let _ = reply.send(perform(job));
                }
            };
            match thread::Builder::new().spawn_scoped(self.scope, work) {
                Ok(_) => self.started += 1,
                Err(_) => self.wanted = self.started,
            }
        }
        self.started > 0
    }
}
