//! Doing jobs: taking them from the queue, telling their progress, and storing what comes of them.

mod offer;
mod search;
mod tasks;

use crate::{
    Catalogs,
    error::{Error, Result},
    random,
    rules::job::{self, Job, Outcome},
    service::Writer,
    store::{self, Store, jobs, queue::Queue},
};
use search::{JobProgress, Searcher};
use std::{sync::Arc, time::Duration};
use tasks::JobOutput;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

/// How often a job's progress is stored.
const REPORTING: Duration = Duration::from_millis(250);

/// How long a worker waits for its database.
const PAUSE: Duration = Duration::from_secs(1);

/// Turns true, or is dropped, when the process is to stop.
pub type Stop = watch::Receiver<bool>;

pub async fn stopped(mut stop: Stop) {
    stop.wait_for(|&stop| stop).await.ok();
}

pub struct Crew {
    store: Store,
    writer: Writer,
    queue: Queue,
    searcher: Searcher,
    stop: Stop,
}

impl Crew {
    pub fn new(
        (store, writer, queue): (Store, Writer, Queue),
        catalogs: Arc<Catalogs>,
        memory: u64,
        stop: Stop,
    ) -> Arc<Self> {
        Arc::new(Self { store, writer, queue, searcher: Searcher { catalogs, memory }, stop })
    }

    /// Keeps the queue filled, and does `slots` jobs at a time, until the process stops.
    pub async fn work(self: Arc<Self>, slots: usize) {
        let consume = async {
            if slots > 0 { self.consume(slots).await } else { stopped(self.stop.clone()).await }
        };
        tokio::select! {
            () = consume => {}
            () = self.offer_jobs() => {}
        }
    }

    async fn consume(self: &Arc<Self>, slots: usize) {
        while self.stop.has_changed().is_ok() && !*self.stop.borrow() {
            if self.store.check().await.is_ok() {
                let crew = self.clone();
                let handler = Arc::new(move |id| Box::pin(crew.clone().handle(id)) as _);
                let (name, stop) = (random::id(), stopped(self.stop.clone()));
                match self.queue.consume(&name, slots, handler, stop).await {
                    Ok(()) => return,
                    Err(error) => tracing::warn!(%error, "lost the queue, and will try again"),
                }
                self.mend_queue().await;
            }
            sleep(PAUSE).await;
        }
    }

    /// An error leaves the job unended, and has the queue hand it out again.
    async fn handle(self: Arc<Self>, id: String) -> Result {
        let ran = self.run(&id).await;
        if let Some(error) = ran.as_ref().err().filter(|_| !*self.stop.borrow()) {
            tracing::warn!(job = id, %error, "a job was broken off");
            sleep(PAUSE).await;
        }
        ran
    }

    async fn run(&self, id: &str) -> Result {
        let Some((job, runner)) = self.claim(id.to_owned()).await? else { return Ok(()) };
        tracing::info!(job = id, starts = job.starts, "a job begins");
        let (began, progress) = (Instant::now(), JobProgress::default());
        let found = tokio::select! {
            found = tasks::perform(&self.store, &self.searcher, &job.task, &progress) => found?,
            () = sleep(tasks::longest(&job.task)) => {
                JobOutput::failure("the search took far longer than it may, and was stopped")
            }
            () = self.report(id, &runner, &progress) => return Ok(()),
            () = stopped(self.stop.clone()) => {
                self.give_back(job, runner).await?;
                return Err(Error::failed("the worker is stopping"));
            }
        };
        drop(progress);
        let seconds = began.elapsed().as_secs_f64();
        let error =
            if let Outcome::Failed(why) = &found.outcome { Some(why.clone()) } else { None };
        self.end(job.id, runner, found).await?;
        tracing::info!(job = id, seconds, error, "a job has ended");
        Ok(())
    }

    /// `None` if the job has ended, or ends now for having been started too often.
    async fn claim(&self, id: String) -> Result<Option<(Job, String)>> {
        let claimed = self.writer.run(|db| {
            Box::pin(async move {
                let job = jobs::get(db, &id).await?.filter(|job| job.outcome.is_none());
                let Some(mut job) = job else { return Ok(None) };
                if job.starts >= job::MOST_STARTS {
                    let (now, starts) = (store::now(db).await?, job.starts);
                    let why =
                        format!("it was started {starts} times, and no worker could finish it");
                    return jobs::end(db, &id, Outcome::Failed(why), now).await.map(|()| None);
                }
                let runner = random::id();
                job.starts += 1;
                jobs::assign(db, &id, Some(&runner), job.starts).await?;
                Ok(Some((job, runner)))
            })
        });
        claimed.await
    }

    /// Returns only if the job was cancelled, or has gone to another worker.
    async fn report(&self, id: &str, runner: &str, progress: &JobProgress) {
        loop {
            sleep(REPORTING).await;
            let permille = progress.permille();
            let (id, runner) = (id.to_owned(), runner.to_owned());
            let stored = self.writer.run(move |db| {
                Box::pin(async move { jobs::advance(db, &id, &runner, permille).await })
            });
            if matches!(stored.await, Ok(false)) {
                return;
            }
        }
    }

    /// A worker that is told to stop costs the job none of its starts.
    async fn give_back(&self, job: Job, runner: String) -> Result {
        let given = self.writer.run(move |db| {
            Box::pin(async move {
                if jobs::advance(db, &job.id, &runner, 0).await? {
                    jobs::assign(db, &job.id, None, job.starts - 1).await?;
                }
                Ok(())
            })
        });
        given.await
    }

    async fn end(&self, id: String, runner: String, found: JobOutput) -> Result {
        let ended = self.writer.run(|db| {
            Box::pin(async move {
                if jobs::advance(db, &id, &runner, 0).await? {
                    let (outcome, now) = (found.keep(db).await?, store::now(db).await?);
                    jobs::end(db, &id, outcome, now).await?;
                }
                Ok(())
            })
        });
        ended.await
    }
}
