//! Doing jobs: taking them from the queue, telling their progress, and storing what comes of them.

mod search;
mod tasks;

use crate::{
    Catalogs,
    desk::Writer,
    error::{Kind, Result},
    random,
    rules::job::{self, Job},
    store::{self, Store, jobs, queue::Queue},
};
use search::{Gauge, Searcher};
use std::{sync::Arc, time::Duration};
use tasks::Yield;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

/// How often a job's progress is stored.
const REPORTING: Duration = Duration::from_millis(250);

/// How often the queue is compared with the jobs, and how long a worker waits for its database.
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
            () = self.keep_queue() => {}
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
            }
            sleep(PAUSE).await;
        }
    }

    /// Never returns.
    async fn keep_queue(&self) {
        for round in 0_u64.. {
            if let Err(error) = self.tend_queue(round.is_multiple_of(3600)).await
                && error.kind != Kind::Away
            {
                tracing::error!(%error, "the queue is behind");
            }
            sleep(PAUSE).await;
        }
    }

    async fn tend_queue(&self, forget: bool) -> Result {
        self.store.check().await?;
        let tickets = jobs::unended(&mut *self.store.read().await?).await?;
        self.queue.offer(&tickets).await?;
        if forget {
            let forgotten = self.writer.run(|db| {
                Box::pin(async {
                    let now = store::now(db).await?;
                    jobs::forget(db, now.plus(-job::KEPT)).await
                })
            });
            forgotten.await?;
        }
        Ok(())
    }

    /// A job that this leaves unended is offered to the queue again.
    async fn handle(self: Arc<Self>, id: String) {
        if let Err(error) = self.run(&id).await {
            tracing::warn!(job = id, %error, "a job was broken off");
        }
    }

    async fn run(&self, id: &str) -> Result {
        let Some((job, runner)) = self.claim(id.to_owned()).await? else { return Ok(()) };
        tracing::info!(job = id, starts = job.starts, "a job begins");
        let (began, gauge) = (Instant::now(), Gauge::default());
        let found = tokio::select! {
            found = tasks::perform(&self.store, &self.searcher, &job.task, &gauge) => found?,
            () = sleep(tasks::longest(&job.task)) => {
                Yield::failure("the search took far longer than it may, and was stopped")
            }
            () = self.report(id, &runner, &gauge) => return Ok(()),
            () = stopped(self.stop.clone()) => return self.give_back(job, runner).await,
        };
        drop(gauge);
        let (seconds, error) = (began.elapsed().as_secs_f64(), found.outcome.clone().err());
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
                    return jobs::end(db, &id, Err(why), now).await.map(|()| None);
                }
                let runner = random::id();
                job.starts += 1;
                jobs::assign(db, &id, Some(&runner), job.starts).await?;
                Ok(Some((job, runner)))
            })
        });
        claimed.await
    }

    /// Returns only if the job has gone to another worker.
    async fn report(&self, id: &str, runner: &str, gauge: &Gauge) {
        let mut told = 0;
        loop {
            sleep(REPORTING).await;
            let permille = gauge.permille();
            if permille == std::mem::replace(&mut told, permille) {
                continue;
            }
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

    async fn end(&self, id: String, runner: String, found: Yield) -> Result {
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
