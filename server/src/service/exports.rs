//! Writing a whole contest or series, a stretch at a time.

use super::Service;
use crate::{
    error::{Error, Result},
    proof::{Export, ExportWriter, ExportedStanding, SeriesExport},
    rules::{Act, Contest, Leaderboard, Phase, Series, Standing, names, table::Totals},
    store::{
        Db, amendments, contests,
        rank_index::{self, RankIndex},
        results, series,
    },
    time::Time,
};
use std::{collections::BTreeMap, fs::File, io::Write, ops::Range};

/// Rows read at a time.
const STRETCH: u32 = 1024;

/// Until the close a contest's replays are hidden, but for an open one's from an organiser who wants the `running`.
pub(super) fn can_export(contest: &Contest, now: Time, running: bool) -> bool {
    let is_running_open =
        contest.phase(now) == Phase::Running && contest.seeding.secret().is_none();
    contest.closed.is_some() || running && is_running_open
}

impl Service {
    pub(super) async fn write_series(
        &self,
        db: &mut Db,
        series: &Series,
        now: Time,
        running: bool,
        mut file: File,
        reading: &mut Option<Leaderboard>,
    ) -> Result<File> {
        let ids: Vec<_> =
            series::rounds(db, &series.id, now).await?.into_iter().map(|it| it.0).collect();
        let mut export = SeriesExport::of(series, ids.clone(), &self.signer);
        let mut totals = Totals::new(&series.terms);
        for (number, id) in (1..).zip(&ids) {
            let (contest, _) = contests::get(db, id).await?;
            if can_export(&contest, now, running) {
                *reading = Some(contest.leaderboard());
                export.begin_round(&mut file).map_err(Error::failed)?;
                let count =
                    |rank, player: &str, standing| totals.add(number, rank, player, standing);
                let signature;
                (file, signature) = self.write_export(db, &contest, file, count).await?;
                export.end_round(signature);
            }
        }
        if export.rounds.is_empty() {
            return Err(Error::conflict("no round is closed yet, nor an open one running"));
        }
        export.finish(totals, &self.signer, &mut file).map_err(Error::failed)?;
        Ok(file)
    }

    /// Gives its signature too, and tells `ranked` each rank, player and standing.
    pub(super) async fn write_export(
        &self,
        db: &mut Db,
        contest: &Contest,
        file: File,
        mut ranked: impl FnMut(u64, &str, Standing),
    ) -> Result<(File, String)> {
        let id = &contest.id;
        let export = Export::of(contest, amendments::all(db, id).await?, &self.signer);
        let mut out = ExportWriter::new(&export, file);
        write_players(db, &export, &mut out).await?;

        // Result `n` is by the player whose id is `ids[ends[n - 1]..ends[n]]`.
        let (mut ids, mut ends) = (String::new(), vec![0]);
        loop {
            let page = results::exported(db, id, ends.len() as u64 - 1).await?;
            if page.is_empty() {
                break;
            }
            for result in page {
                out.result(&result).map_err(Error::failed)?;
                ids += &result.player;
                ends.push(ids.len());
            }
        }
        let (board, mut rank_of) = (contest.leaderboard(), contest.terms.ties.ranker());
        for places in stretches(db, &board).await? {
            for standing in RankIndex::new(board.clone()).at(db, places).await? {
                let result = standing.result as usize;
                let player = ids[ends[result - 1]..ends[result]].to_owned();
                let rank = rank_of(standing);
                ranked(rank, &player, standing);
                out.standing(&ExportedStanding::new(rank, player, standing))
                    .map_err(Error::failed)?;
            }
        }
        out.sign(&self.signer).map_err(Error::failed)
    }
}

/// Whoever has a result is ranked, or has had one struck out. The two are merged in the order of their ids.
async fn write_players(db: &mut Db, export: &Export, out: &mut ExportWriter<File>) -> Result {
    let struck = export.log.iter().filter_map(|amendment| match amendment.act {
        Act::Strike { result } => Some(result),
        _ => None,
    });
    let struck: Vec<_> = struck.collect();
    let mut waiting = BTreeMap::from_iter(results::players_of(db, &export.id, &struck).await?);
    let mut after = Some(String::new());
    while let Some(last) = after {
        let ranked = rank_index::players(db, &export.id, &last, STRETCH).await?;
        after = ranked.last().map(|(id, _)| id.clone());
        waiting.extend(ranked);
        while let Some(next) = waiting.first_entry()
            && after.as_ref().is_none_or(|last| next.key() <= last)
        {
            let (id, name) = next.remove_entry();
            out.player(&id, &name).map_err(Error::failed)?;
        }
    }
    Ok(())
}

pub(super) async fn write_csv(db: &mut Db, board: &Leaderboard, mut file: File) -> Result<File> {
    // Without the byte order mark, spreadsheets read UTF-8 in the local code page.
    file.write_all("\u{feff}".as_bytes()).map_err(Error::failed)?;
    let mut csv = csv::Writer::from_writer(file);
    let is_table = board.series().is_some();
    let heads = match is_table {
        true => &["rank", "player", "score", "player_id", "at"][..],
        false => &["rank", "player", "score", "finished", "player_id", "result", "at"],
    };
    csv.write_record(heads).map_err(Error::failed)?;
    for places in stretches(db, board).await? {
        for row in RankIndex::new(board.clone()).rows(db, places).await? {
            let (name, it) = (names::inert(&row.name), row.standing);
            let written = match is_table {
                true => csv.serialize((row.rank, name, it.score, row.player, row.at)),
                false => csv.serialize((
                    row.rank,
                    name,
                    it.score,
                    it.finished,
                    row.player,
                    it.result,
                    row.at,
                )),
            };
            written.map_err(Error::failed)?;
        }
    }
    csv.into_inner().map_err(Error::failed)
}

/// All places of the ranking. Each stretch gets its own [`RankIndex`], which keeps what it reads.
async fn stretches(db: &mut Db, board: &Leaderboard) -> Result<Vec<Range<u64>>> {
    let firsts = (0..RankIndex::new(board.clone()).len(db).await?).step_by(STRETCH as usize);
    Ok(firsts.map(|first| first..first + u64::from(STRETCH)).collect())
}
