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
    error::{Error, Kind, Result},
    pool,
    rules::Attempt,
    store::{self, Db, Step, Store},
};
use futures_util::{FutureExt, future::BoxFuture};
use std::{
    collections::BTreeMap,
    io,
    panic::AssertUnwindSafe,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
};

const MOST_WAITING: usize = 8192;
const MOST_IN_GROUP: usize = 512;

/// The first is for writes outside any one contest.
const LANES: usize = 4;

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
pub struct Writer(Arc<[mpsc::Sender<Work>]>);

impl Writer {
    pub fn start(store: &Store) -> io::Result<Self> {
        let lanes = if store.address.dialect().one_writer { 1 } else { LANES };
        let start = |_| {
            let (sender, queue) = mpsc::channel(MOST_WAITING);
            let (runtime, lane) = (
                Handle::current(),
                Lane { store: store.clone(), db: None, planned: Instant::now() },
            );
            let thread = thread::Builder::new().name("writer".into()).stack_size(8 << 20);
            thread.spawn(move || runtime.block_on(lane.serve(queue))).map(|_| sender)
        };
        (0..lanes).map(start).collect::<io::Result<_>>().map(Self)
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

    /// Refusals wait for the commit too: they may rest on what an earlier write of the group did.
    async fn ask<T>(&self, scope: Scope, write: impl FnOnce(Reply<T>) -> Write) -> Result<T> {
        let ((reply, outcome), (commit, committed)) = (oneshot::channel(), oneshot::channel());
        let lane = match &scope {
            Some(id) if self.0.len() > 1 => {
                1 + id.bytes().map(usize::from).sum::<usize>() % (self.0.len() - 1)
            }
            _ => 0,
        };
        self.0[lane]
            .try_send(Work::Write(scope, write(reply), commit))
            .map_err(|_| pool::busy())?;
        let lost = |_| Error::failed("the write was not committed");
        committed.await.map_err(lost)??;
        outcome.await.map_err(lost)?
    }

    /// How many writes wait for their turn.
    pub fn waiting(&self) -> usize {
        self.0.iter().map(|lane| lane.max_capacity() - lane.capacity()).sum()
    }

    pub async fn stop(&self) {
        for lane in &*self.0 {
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
    /// Dropped after any fault, which undoes what was begun.
    db: Option<Db>,
    planned: Instant,
}

impl Lane {
    async fn serve(mut self, mut queue: mpsc::Receiver<Work>) {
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
        store::disconnect(self.db.take()).await;
        drop(stop);
    }

    async fn settle(&mut self, begin: Step, Transaction { batches, waiting }: Transaction) {
        let committed = AssertUnwindSafe(self.commit(begin, batches)).catch_unwind().await;
        let committed = committed.unwrap_or_else(|_| Err(Error::failed("a write panicked")));
        if let Err(error) = &committed {
            if error.kind != Kind::Away {
                tracing::error!(%error, "a group of writes failed");
            }
            store::disconnect(self.db.take()).await;
        }
        waiting.into_iter().for_each(|reply| drop(reply.send(committed.clone())));
    }

    async fn commit(&mut self, begin: Step, batches: BTreeMap<Scope, Batch>) -> Result {
        self.store.check_if_failing().await?;
        // The connection may be from before a restart of the database.
        if let Some(db) = &mut self.db
            && store::step(db, begin).await.is_err()
        {
            self.db = None;
        }
        let db = match &mut self.db {
            Some(db) => db,
            none => {
                let db = none.insert(self.store.address.connect().await?);
                store::step(db, begin).await?;
                db
            }
        };
        if self.planned.elapsed() > PLANS_LAST {
            self.planned = Instant::now();
            store::replan(db).await?;
        }
        for (scope, batch) in batches {
            batch.write(db, scope.as_deref().unwrap_or_default()).await?;
        }
        store::step(db, Step::Commit).await
    }
}
