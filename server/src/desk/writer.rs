//! Group commit. All writes go through one thread, which makes one transaction of whatever has
//! gathered while the last was being synced. Nobody is answered before that is on disk.

use super::submissions::{self, Accepted, Submission};
use crate::{
    error::{Error, Result},
    pool,
    store::{self, Db, Step, Store},
};
use futures_util::{FutureExt, future::BoxFuture};
use sqlx::Connection;
use std::{collections::BTreeMap, io, panic::AssertUnwindSafe, thread};
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
};

const MOST_WAITING: usize = 8192;
const MOST_IN_GROUP: usize = 512;

/// Sends an answer. If it is dropped instead, as when the commit fails, its caller gets a failure.
type Reply = Box<dyn FnOnce() + Send>;

/// Gives whether to keep what it wrote.
type Job = Box<dyn for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, (bool, Reply)> + Send>;

type Submitter = oneshot::Sender<Result<Accepted>>;

enum Work {
    /// These are many, so a contest's are made together, in a few statements.
    Submit(String, Box<Submission>, Submitter),
    Job(Job),
    Stop(oneshot::Sender<()>),
}

pub struct Writer(mpsc::Sender<Work>);

impl Writer {
    pub fn start(store: Store) -> io::Result<Self> {
        let (sender, queue) = mpsc::channel(MOST_WAITING);
        let runtime = Handle::current();
        let thread = thread::Builder::new().name("writer".into()).stack_size(8 << 20);
        thread.spawn(move || runtime.block_on(serve(store, queue)))?;
        Ok(Self(sender))
    }

    /// Runs a job in a transaction, off the threads that answer requests. If it gives an error,
    /// nothing that it wrote is kept.
    pub async fn run<T, F>(&self, job: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let (sender, answer) = oneshot::channel();
        let job: Job = Box::new(move |db| {
            Box::pin(async move {
                let outcome = job(db).await;
                (outcome.is_ok(), reply(sender, outcome))
            })
        });
        self.ask(Work::Job(job), answer).await
    }

    pub(super) async fn submit(&self, contest: String, submission: Submission) -> Result<Accepted> {
        let (sender, answer) = oneshot::channel();
        self.ask(Work::Submit(contest, Box::new(submission), sender), answer).await
    }

    async fn ask<T>(&self, work: Work, answer: oneshot::Receiver<Result<T>>) -> Result<T> {
        self.0.try_send(work).map_err(|_| pool::busy())?;
        answer.await.unwrap_or_else(|_| Err(Error::failed("the write was not committed")))
    }

    pub async fn stop(&self) {
        let (sender, stopped) = oneshot::channel();
        if self.0.send(Work::Stop(sender)).await.is_ok() {
            stopped.await.ok();
        }
    }
}

fn reply<T: Send + 'static>(sender: oneshot::Sender<T>, outcome: T) -> Reply {
    Box::new(move || drop(sender.send(outcome)))
}

#[derive(Default)]
struct Group {
    submissions: BTreeMap<String, (Vec<Submission>, Vec<Submitter>)>,
    jobs: Vec<Job>,
}

async fn serve(store: Store, mut queue: mpsc::Receiver<Work>) {
    let (mut connection, mut waiting, mut stop) = (None, Vec::new(), None);
    while stop.is_none() && queue.recv_many(&mut waiting, MOST_IN_GROUP).await > 0 {
        let mut group = Group::default();
        for work in waiting.drain(..) {
            match work {
                Work::Submit(contest, submission, sender) => {
                    let (submissions, senders) = group.submissions.entry(contest).or_default();
                    submissions.push(*submission);
                    senders.push(sender);
                }
                Work::Job(job) => group.jobs.push(job),
                Work::Stop(sender) => stop = Some(sender),
            }
        }
        let committed = AssertUnwindSafe(commit(&store, &mut connection, group)).catch_unwind();
        match committed.await.unwrap_or_else(|_| Err(Error::failed("a write panicked"))) {
            Ok(replies) => replies.into_iter().for_each(|reply| reply()),
            Err(error) => {
                tracing::error!(%error, "a group of writes failed");
                disconnect(&mut connection).await;
            }
        }
    }
    disconnect(&mut connection).await;
    drop(stop);
}

async fn disconnect(connection: &mut Option<Db>) {
    if let Some(db) = connection.take() {
        db.close().await.ok();
    }
}

/// Refusals wait for the commit too: they may rest on what an earlier job of the group wrote.
async fn commit(store: &Store, connection: &mut Option<Db>, group: Group) -> Result<Vec<Reply>> {
    let db = match connection {
        Some(db) => db,
        None => connection.insert(store.connect_writer().await?),
    };
    let mut replies = Vec::new();
    store::step(db, Step::Begin).await?;
    for (contest, (sent, senders)) in group.submissions {
        let outcomes = submissions::accept(db, &contest, &sent).await?;
        replies.extend(senders.into_iter().zip(outcomes).map(|(to, outcome)| reply(to, outcome)));
    }
    for job in group.jobs {
        store::step(db, Step::Mark).await?;
        let (keep, reply) = job(db).await;
        if !keep {
            store::step(db, Step::Undo).await?;
        }
        replies.push(reply);
    }
    store::step(db, Step::Commit).await?;
    Ok(replies)
}
