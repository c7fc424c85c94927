//! Many searches at once, one on each thread, with their answers in order.

use crate::Budget;
use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError, mpsc},
};

/// The answers that may wait, for each thread, behind one that is slow.
const AHEAD: usize = 256;

impl Budget {
    /// Does jobs on this budget's threads, and hands over their answers in order, until `each` breaks.
    /// `work` is given the same budget for one thread.
    ///
    /// # Errors
    /// The first, in order, that `work` gives.
    pub fn side_by_side<J, T: Send, E: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: &(dyn Fn(J, &Self) -> Result<T, E> + Sync),
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), E> {
        let (threads, alone) = (self.thread_count(), self.clone().threads(1));
        let mut hand_over = |answers: &mut dyn Iterator<Item = Result<T, E>>| {
            for answer in answers {
                if each(answer?).is_break() {
                    break;
                }
            }
            Ok(())
        };
        if threads == 1 {
            return hand_over(&mut jobs.map(|job| work(job, &alone)));
        }
        // Whoever takes a job queues a channel for its answer, under the same lock.
        let (queue, queued) = mpsc::sync_channel(AHEAD * threads);
        let next = Mutex::new((jobs, Some(queue)));
        let take = || {
            let (jobs, queue) = &mut *next.lock().unwrap_or_else(PoisonError::into_inner);
            let (sender, receiver) = mpsc::sync_channel(1);
            let open = queue.take()?;
            let job = jobs.next().filter(|_| open.send(receiver).is_ok())?;
            *queue = Some(open);
            Some((job, sender))
        };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    std::iter::from_fn(take)
                        .for_each(|(job, sender)| _ = sender.send(work(job, &alone)))
                });
            }
            hand_over(&mut queued.into_iter().map_while(|answer| answer.recv().ok()))
        })
    }
}
