//! Which file a request gets, and making it from one moment's state.

use super::{
    Caller, Download, Service,
    downloads::Version,
    exports::{can_export, write_csv},
};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::{Contest, Leaderboard},
    store::{self, Db, Step, amendments, contests, series},
};
use std::{fs::File, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The signed export.
    Export,
    /// The standings of this moment.
    Csv,
}

/// What a file is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Contest(String),
    /// With or without the rounds that are `running`.
    Series {
        id: String,
        running: bool,
    },
}

async fn version(db: &mut Db, contest: &Contest) -> Result<Version> {
    let (head, amendments) = (&contest.head, amendments::count(db, &contest.id).await?);
    Ok([head.results as i64, head.at.0, amendments as i64, contest.closed.is_some().into()])
}

/// Whether the caller gets an export of what is still running, whose replays others could copy.
fn wants_running(caller: &Caller, asked: Option<bool>, by_default: bool) -> Result<bool> {
    match (caller, asked) {
        (Caller::Organiser, _) => Ok(asked.unwrap_or(by_default)),
        (_, Some(true)) => Err(Error::forbidden("only the organiser may export what is running")),
        _ => Ok(false),
    }
}

const ASK_FOR_RUNNING: &str = "for the open games so far, the organiser can add `?running=true`, or `--running` to the command";

impl Service {
    /// Unless `running` says otherwise, the organiser gets the export of a standing board, which has no close to wait for.
    pub async fn download(
        self: &Arc<Self>,
        id: String,
        format: Format,
        running: Option<bool>,
        caller: &Caller,
    ) -> Result<Arc<Download>> {
        let (contest, now) = self.contest_for(&id, caller).await?;
        let running = wants_running(caller, running, contest.closes.is_none())?;
        if format == Format::Export && !can_export(&contest, now, running) {
            return Err(Error::conflict(match can_export(&contest, now, true) {
                true => format!("the contest is not closed yet; {ASK_FOR_RUNNING}"),
                false => "the contest is not closed yet".into(),
            }));
        }
        let wanted = version(&mut *self.store.read().await?, &contest).await?;
        self.file(Subject::Contest(id), format, wanted).await
    }

    /// A series' export has its closed rounds, and the open ones that are `running` only if those are asked for.
    pub async fn download_series(
        self: &Arc<Self>,
        id: String,
        format: Format,
        running: Option<bool>,
        caller: &Caller,
    ) -> Result<Arc<Download>> {
        self.series_for(&id, caller).await?;
        let running = format == Format::Csv || wants_running(caller, running, false)?;
        let now = self.close_all_overdue().await?;
        let wanted = match series::progress(&mut *self.store.read().await?, &id, now, running)
            .await?
        {
            None if !running => {
                return Err(Error::conflict(format!("no round is closed yet; {ASK_FOR_RUNNING}")));
            }
            wanted => wanted.unwrap_or_default(),
        };
        self.file(Subject::Series { id, running }, format, wanted).await
    }

    async fn file(
        self: &Arc<Self>,
        subject: Subject,
        format: Format,
        wanted: Version,
    ) -> Result<Arc<Download>> {
        let service = self.clone();
        // A task of its own, so that the work is not lost with a client that gives up.
        let made = tokio::spawn(async move {
            let fill = async {
                let (mut reading, mut mended) = (None, None);
                loop {
                    match service.fill(&subject, format, &mut reading).await {
                        Err(error)
                            if error.kind == ErrorKind::DamagedIndex && reading != mended =>
                        {
                            service.rebuild_ranks(reading.clone().ok_or(error)?).await?;
                            mended = reading.take();
                        }
                        made => return made,
                    }
                }
            };
            service.downloads.get((subject.clone(), format), wanted, fill).await
        });
        made.await.map_err(Error::failed)?
    }

    /// It has a connection of its own, since it may take a minute. `reading` is set to each
    /// leaderboard in turn, so that a damaged one can be mended.
    async fn fill(
        &self,
        subject: &Subject,
        format: Format,
        reading: &mut Option<Leaderboard>,
    ) -> Result<(File, Version)> {
        let file = self.downloads.new_file()?;
        let mut db = self.store.address.connect().await?;
        store::step(&mut db, Step::BeginRead).await?;
        let made = match subject {
            Subject::Contest(id) => {
                let (contest, _) = contests::get(&mut db, id).await?;
                let board = reading.insert(contest.leaderboard());
                let file = match format {
                    Format::Export => {
                        self.write_export(&mut db, &contest, file, |_, _, _| ()).await?.0
                    }
                    Format::Csv => write_csv(&mut db, board, file).await?,
                };
                (file, version(&mut db, &contest).await?)
            }
            Subject::Series { id, running } => {
                let (series, now) = (series::get(&mut db, id).await?, store::now(&mut db).await?);
                let file = match format {
                    Format::Export => {
                        self.write_series(&mut db, &series, now, *running, file, reading).await?
                    }
                    Format::Csv => {
                        write_csv(&mut db, reading.insert(series.leaderboard()), file).await?
                    }
                };
                (file, series::progress(&mut db, id, now, *running).await?.unwrap_or_default())
            }
        };
        db.close().await;
        tracing::info!(?subject, ?format, "made a file");
        Ok(made)
    }
}
