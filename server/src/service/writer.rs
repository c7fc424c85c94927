//! Group commit. Writes go through a thread that makes one transaction of whatever has gathered
//! while the last was being synced. Nobody is answered before that is on disk.
//!
//! SQLite has one such lane. PostgreSQL has several, and a transaction for each contest in a group,
//! so that a node never holds one contest's lock while it waits for another's.

use super::{
    attempts::{self, Input},
    submissions::{self, Accepted, Submission},
};
use crate::{
    error::{Error, ErrorKind, Result},
    pool,
    rules::Attempt,
    store::{self, Db, Pool, Step, Store, settings},
};
use futures_util::{FutureExt, future::BoxFuture};
use std::{
    collections::BTreeMap,
    io,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
};

const MOST_WAITING: usize = 8192;
const MOST_IN_GROUP: usize = 512;

/// The first is for writes outside any one contest, and the last for the probe, which must wait for no lock.
const LANES: usize = 5;

/// What the probe writes after a write has failed. A nearly full disk would still take a small row.
const PROBE_BYTES: usize = 256 << 10;

/// A new table can grow a thousandfold in this time.
const PLANS_LAST: Duration = Duration::from_secs(1);

/// Gives whether to keep what it wrote.
type Job = Box<dyn for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, bool> + Send>;

type Reply<T = ()> = oneshot::Sender<Result<T>>;

/// The contest that a write stays within, if it does.
type Scope = Option<String>;

enum Write {
    /// These two are many, so a contest's are made together, in a few statements.
    Submit(Box<Submission>, Reply<Accepted>),
    Input(Box<Input>, Reply<Option<Attempt>>),
    Job(Job),
}

enum Work {
    /// The reply says whether its transaction was committed. Only then does its outcome count.
    Write(Scope, Write, Reply),
    Stop(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer {
    lanes: Arc<[mpsc::Sender<Work>]>,
    /// Whether a write has failed since the probe last passed.
    failed: Arc<AtomicBool>,
}

impl Writer {
    pub fn start(store: &Store) -> io::Result<Self> {
        let lanes = if store.address.dialect().one_writer { 1 } else { LANES };
        let start = |_| {
            let (sender, queue) = mpsc::channel(MOST_WAITING);
            let connection = Pool::new(&store.address, 1, PLANS_LAST);
            let (runtime, lane) = (Handle::current(), Lane { store: store.clone(), connection });
            let thread = thread::Builder::new().name("writer".into()).stack_size(8 << 20);
            thread.spawn(move || runtime.block_on(lane.serve(queue))).map(|_| sender)
        };
        Ok(Self {
            lanes: (0..lanes).map(start).collect::<io::Result<_>>()?,
            failed: Arc::default(),
        })
    }

    /// Runs a job in a transaction, off the threads that answer requests. If it gives an error,
    /// nothing that it wrote is kept. On all nodes together, one such job runs at a time.
    pub async fn run<T, F>(&self, job: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        self.run_in(None, job).await
    }

    /// The same for a job that locks this contest, and changes nothing of any other. Such jobs
    /// wait for no others.
    pub async fn run_in<T, F>(&self, contest: impl Into<Scope>, job: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let write = |reply: Reply<T>| {
            Write::Job(Box::new(move |db| {
                Box::pin(async move {
                    let outcome = job(db).await;
                    let keep = outcome.is_ok();
                    reply.send(outcome).ok();
                    keep
                })
            }))
        };
        self.ask(contest.into(), write).await
    }

    pub(super) async fn submit(&self, contest: String, submission: Submission) -> Result<Accepted> {
        self.ask(Some(contest), |reply| Write::Submit(Box::new(submission), reply)).await
    }

    /// `None` if something else came first.
    pub(super) async fn input(&self, input: Input) -> Result<Option<Attempt>> {
        let contest = input.next.attempt.contest.clone();
        self.ask(Some(contest), |reply| Write::Input(Box::new(input), reply)).await
    }

    /// Makes a write that changes nothing, to see whether one can be made.
    pub(super) async fn probe(&self) -> Result {
        let bytes = if self.has_failed() { PROBE_BYTES } else { 0 };
        self.run_in(String::new(), move |db| Box::pin(settings::try_writing(db, bytes))).await?;
        if bytes > 0 {
            self.failed.store(false, Relaxed);
        }
        Ok(())
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    /// Refusals wait for the commit too: they may rest on what an earlier write of the group did.
    async fn ask<T>(&self, scope: Scope, write: impl FnOnce(Reply<T>) -> Write) -> Result<T> {
        let ((reply, outcome), (commit, committed)) = (oneshot::channel(), oneshot::channel());
        let lane = match scope.as_deref() {
            None => 0,
            Some("") => LANES - 1,
            Some(id) => 1 + id.bytes().map(usize::from).sum::<usize>() % (LANES - 2),
        };
        self.lanes[lane % self.lanes.len()]
            .try_send(Work::Write(scope, write(reply), commit))
            .map_err(|_| pool::busy())?;
        let lost = |_| Error::failed("the write was not committed");
        let answer = async {
            committed.await.map_err(lost)??;
            outcome.await.map_err(lost)?
        };
        answer.await.inspect_err(|error| {
            if matches!(error.kind, ErrorKind::Failed | ErrorKind::InDoubt | ErrorKind::Unavailable)
            {
                self.failed.store(true, Relaxed);
            }
        })
    }

    /// How many writes wait for their turn.
    pub fn waiting(&self) -> usize {
        self.lanes.iter().map(|lane| lane.max_capacity() - lane.capacity()).sum()
    }

    pub async fn stop(&self) {
        for lane in &*self.lanes {
            let (sender, stopped) = oneshot::channel();
            if lane.send(Work::Stop(sender)).await.is_ok() {
                stopped.await.ok();
            }
        }
    }
}

/// The writes of one scope.
#[derive(Default)]
struct Batch {
    submissions: (Vec<Submission>, Vec<Reply<Accepted>>),
    inputs: (Vec<Input>, Vec<Reply<Option<Attempt>>>),
    jobs: Vec<Job>,
}

impl Batch {
    fn push(&mut self, write: Write) {
        match write {
            Write::Submit(submission, reply) => self.submissions.extend([(*submission, reply)]),
            Write::Input(input, reply) => self.inputs.extend([(*input, reply)]),
            Write::Job(job) => self.jobs.push(job),
        }
    }

    async fn write(self, db: &mut Db, contest: &str) -> Result {
        let Self { submissions: (sent, senders), inputs: (made, makers), jobs } = self;
        if !sent.is_empty() {
            answer(senders, submissions::accept(db, contest, &sent).await?);
        }
        if !made.is_empty() {
            answer(makers, attempts::accept(db, contest, made).await?);
        }
        for job in jobs {
            store::step(db, Step::Mark).await?;
            let keep = job(db).await;
            store::step(db, if keep { Step::Keep } else { Step::Undo }).await?;
        }
        Ok(())
    }
}

fn answer<T>(replies: Vec<Reply<T>>, outcomes: Vec<Result<T>>) {
    replies.into_iter().zip(outcomes).for_each(|(reply, outcome)| drop(reply.send(outcome)));
}

#[derive(Default)]
struct Transaction {
    batches: BTreeMap<Scope, Batch>,
    waiting: Vec<Reply>,
}

struct Lane {
    store: Store,
    connection: Arc<Pool>,
}

impl Lane {
    async fn serve(self, mut queue: mpsc::Receiver<Work>) {
        let apart = !self.store.address.dialect().one_writer;
        let (mut gathered, mut stop) = (Vec::new(), None);
        while stop.is_none() && queue.recv_many(&mut gathered, MOST_IN_GROUP).await > 0 {
            let mut transactions = BTreeMap::<Scope, Transaction>::new();
            for work in gathered.drain(..) {
                match work {
                    Work::Write(scope, write, reply) => {
                        let key = if apart { scope.clone() } else { None };
                        let transaction = transactions.entry(key).or_default();
                        transaction.batches.entry(scope).or_default().push(write);
                        transaction.waiting.push(reply);
                    }
                    Work::Stop(sender) => stop = Some(sender),
                }
            }
            for (scope, transaction) in transactions {
                let begin =
                    if scope.is_some() { Step::BeginInContest } else { Step::BeginAnywhere };
                self.settle(begin, transaction).await;
            }
        }
        self.connection.close().await;
        drop(stop);
    }

    async fn settle(&self, begin: Step, Transaction { batches, waiting }: Transaction) {
        let committed = AssertUnwindSafe(self.commit(begin, batches)).catch_unwind().await;
        let committed = committed.unwrap_or_else(|_| Err(Error::failed("a write panicked")));
        waiting.into_iter().for_each(|reply| drop(reply.send(committed.clone())));
    }

    async fn commit(&self, begin: Step, batches: BTreeMap<Scope, Batch>) -> Result {
        self.store.check_if_failing().await?;
        self.store.address.check_in_place()?;
        let mut db = self.connection.take().await?;
        store::step(&mut db, begin).await?;
        for (scope, batch) in batches {
            batch.write(&mut db, scope.as_deref().unwrap_or_default()).await?;
        }
        let committed = store::step(&mut db, Step::Commit).await;
        committed.and_then(|()| self.store.address.check_in_place()).map_err(Error::in_doubt)
    }
}
