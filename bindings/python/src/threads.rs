//! Sharing a step among threads.
//!
//! A step takes about as long as waking a thread. So the caller begins at once, and never waits for a helper that
//! has not come. rayon's scopes would, and where the cores are busy that costs several steps.

use std::{
    hint, mem,
    panic::{self, AssertUnwindSafe},
    process,
    sync::{
        Arc, Mutex, PoisonError, RwLock, TryLockError,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread::{self, Thread},
    time::{Duration, Instant},
};

/// A thread spins through a wait that is shorter than this, and sleeps through a longer one.
const SHORT_WAIT: Duration = Duration::from_micros(400);

type Job<'a> = &'a (dyn Fn() + Sync);

/// Where the caller leaves work for the helpers.
#[derive(Default)]
struct Desk {
    /// A helper holds it for reading for as long as it works.
    job: RwLock<Option<Job<'static>>>,
    posted: AtomicU64,
    is_closed: AtomicBool,
}

/// The caller's thread, and its helpers.
pub struct Threads {
    count: usize,
    desk: Arc<Desk>,
    helpers: Vec<Thread>,
    /// The one that has the helpers.
    process: u32,
}

impl Threads {
    /// Where no helper can be started, the caller does all the work.
    pub fn new(count: usize) -> Self {
        let desk = Arc::new(Desk::default());
        let start = |_| {
            let desk = desk.clone();
            Some(thread::Builder::new().spawn(move || desk.help()).ok()?.thread().clone())
        };
        Self { count, helpers: (1..count).map_while(start).collect(), desk, process: process::id() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// A forked process has none of the helpers, and one of them may have held the desk.
    pub fn renew_after_fork(&mut self) {
        if !self.helpers.is_empty() && self.process != process::id() {
            mem::forget(mem::replace(self, Self::new(self.count)));
        }
    }

    /// Does `work` on each item. The caller takes them from the front and the helpers from the back, so
    /// an item mostly stays with the core that has it in its cache.
    pub fn share<T, E: Send>(
        &mut self,
        mut items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if self.helpers.is_empty() {
            return items.try_for_each(work);
        }
        let (items, outcome) = (Mutex::new(items), Mutex::new(Ok(Ok(()))));
        let drain = |from_the_front: bool| {
            let next = || {
                let mut items = items.lock().unwrap_or_else(PoisonError::into_inner);
                if from_the_front { items.next() } else { items.next_back() }
            };
            let all = || std::iter::from_fn(next).try_for_each(&work);
            if let fault @ (Err(_) | Ok(Err(_))) = panic::catch_unwind(AssertUnwindSafe(all)) {
                *outcome.lock().unwrap_or_else(PoisonError::into_inner) = fault;
            }
        };
        self.offering(&|| drain(false), || drain(true));
        let outcome = outcome.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }

    /// Does `own`, and meanwhile lets each helper that comes do `job`.
    #[allow(unsafe_code)]
    fn offering(&mut self, job: Job<'_>, own: impl FnOnce()) {
        struct Withdrawal<'a>(&'a Desk);
        impl Drop for Withdrawal<'_> {
            fn drop(&mut self) {
                self.0.set(None);
            }
        }
        let _withdrawal = Withdrawal(&self.desk);
        // SAFETY: a helper uses the job only under the lock. Before this function returns or unwinds,
        // `_withdrawal` takes that lock and removes the job.
        self.desk.set(Some(unsafe { mem::transmute::<Job<'_>, Job<'static>>(job) }));
        self.wake();
        own();
    }

    fn wake(&self) {
        self.desk.posted.fetch_add(1, Ordering::Release);
        self.helpers.iter().for_each(Thread::unpark);
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.desk.is_closed.store(true, Ordering::Relaxed);
        self.wake();
    }
}

impl Desk {
    /// Replaces the job, once no helper is at work on it.
    fn set(&self, job: Option<Job<'static>>) {
        let began = Instant::now();
        let is_in_use = || matches!(self.job.try_write(), Err(TryLockError::WouldBlock));
        while is_in_use() && began.elapsed() < SHORT_WAIT {
            hint::spin_loop();
        }
        *self.job.write().unwrap_or_else(PoisonError::into_inner) = job;
    }

    /// A helper's life. Where steps are far apart, as while a model trains, it does not spin at all.
    fn help(&self) {
        let (mut seen, mut last_wait) = (0, Duration::MAX);
        while !self.is_closed.load(Ordering::Relaxed) {
            let began = Instant::now();
            while self.posted.load(Ordering::Acquire) == seen {
                if last_wait.max(began.elapsed()) < SHORT_WAIT {
                    hint::spin_loop();
                } else {
                    thread::park();
                }
            }
            (seen, last_wait) = (self.posted.load(Ordering::Acquire), began.elapsed());
            let job = self.job.read().unwrap_or_else(PoisonError::into_inner);
            job.inspect(|job| job());
        }
    }
}
