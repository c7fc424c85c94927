//! The figures of one game in one mode.

use crate::{
    error::Result,
    figure::counted,
    ingest::{GameRecord, SectionKey, Skipped},
    options::Options,
    player::{Player, Record},
    sorter::{Sorted, Sorter},
    stats::{Axis, Moments, Pair, Seeds, Variance},
};
use bincode::{Decode, Encode};
use playproof_engine::Games;
use serde::Serialize;

/// Up to this many players are taken for bots, whose games mean nothing when pooled.
const FEW_PLAYERS: u64 = 4;

#[derive(Serialize)]
pub struct Section {
    #[serde(flatten)]
    pub kind: SectionKey,
    pub games: u64,
    pub seeds: u64,
    /// The number of players, listed or not.
    pub names: u64,
    /// The best mean first.
    pub players: Vec<Player>,
    pub everyone: Option<Player>,
    pub pairs: Vec<Pair>,
    pub variance: Option<Variance>,
    /// The scores from the lowest to the highest, but for outliers.
    #[serde(skip)]
    pub span: (i64, i64),
    #[serde(skip)]
    pub targets: Vec<i64>,
}

impl Section {
    /// `600 games by 3 players on 200 seeds`
    pub fn extent(&self) -> String {
        let (games, seeds) = (counted(self.games, "game"), counted(self.seeds, "seed"));
        format!("{games} by {} on {seeds}", counted(self.names, "player"))
    }

    /// Each player with the next one down who shares a seed.
    pub fn neighbours(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.chunk_by(|one, next| one.first == next.first).map(|pairs| &pairs[0])
    }
}

/// A player's mean score on a seed. Cells are sorted by seed.
#[derive(Encode, Decode)]
struct Cell {
    seed: [u8; 16],
    player: u64,
    score: f64,
}

/// A section for each kind, in the order of their names.
pub fn all(
    catalog: &Games,
    kinds: &[SectionKey],
    rows: Sorter<GameRecord>,
    options: &Options,
    skipped: &mut Skipped,
) -> Result<Vec<Section>> {
    let (mut rows, mut sections) = (rows.finish()?, Vec::new());
    while let Some(kind) = rows.peek().map(|row| row.kind) {
        let mut census = Census::default();
        while let Some(row) = rows.peek().filter(|row| row.kind == kind) {
            let record = census.read_player(kind, row.player.clone(), &mut rows, skipped)?;
            census.list(record, options);
        }
        sections.push(census.finish(catalog, kinds[kind].clone(), options)?);
    }
    sections.sort_by(|one, other| one.kind.cmp(&other.kind));
    Ok(sections)
}

/// A section while its players are read, one after another.
#[derive(Default)]
struct Census {
    everyone: Record,
    /// The players read so far. A player's number is this count as it was before them.
    names: u64,
    /// Those with the best claim to a line of their own, each with their number.
    listed: Vec<(u64, Record)>,
    cells: Sorter<Cell>,
}

impl Census {
    fn read_player(
        &mut self,
        kind: usize,
        name: Option<String>,
        rows: &mut Sorted<GameRecord>,
        skipped: &mut Skipped,
    ) -> Result<Record> {
        let mut record = Record::named(name.clone());
        let is_theirs = |row: &GameRecord| row.kind == kind && row.player == name;
        let mut on_seed = Moments::default();
        while let Some(row) = rows.next_if(is_theirs)? {
            while rows.next_if(|next| *next == row)?.is_some() {
                skipped.repeated += 1;
            }
            record.add(&row);
            self.everyone.add(&row);
            on_seed.add(row.outcome.score as f64);
            if !rows.peek().is_some_and(|next| is_theirs(next) && next.seed == row.seed) {
                let score = std::mem::take(&mut on_seed).mean();
                self.cells.push(
                    (row.seed, self.names),
                    &Cell { seed: row.seed, player: self.names, score },
                )?;
            }
        }
        Ok(record)
    }

    /// Scores have no say in who is listed, or the comparisons would be of the lucky.
    fn list(&mut self, record: Record, options: &Options) {
        let claim = |record: &Record| {
            (
                record.name.as_ref().is_some_and(|name| options.players.contains(name)),
                record.games(),
            )
        };
        let place = self.listed.partition_point(|(_, listed)| claim(listed) >= claim(&record));
        self.listed.insert(place, (self.names, record));
        self.listed.truncate(options.top.max(options.players.len()));
        self.names += 1;
    }

    fn finish(self, catalog: &Games, kind: SectionKey, options: &Options) -> Result<Section> {
        let Self { everyone, names, mut listed, cells } = self;
        listed.sort_by(|(_, one), (_, other)| other.moments.mean().total_cmp(&one.moments.mean()));
        let (numbers, listed): (Vec<u64>, Vec<Record>) = listed.into_iter().unzip();
        let (seeds, compared) = compare(cells.finish()?, &numbers)?;

        let games = everyone.games();
        let everyone = (names > FEW_PLAYERS.min(listed.len() as u64)).then_some(everyone);
        let span = listed.iter().chain(&everyone).fold((i64::MAX, i64::MIN), |span, record| {
            let reached_by = |games| record.scores.reached_by(games, 200);
            (span.0.min(reached_by(199)), span.1.max(reached_by(1)))
        });
        let marks = marks(span, &options.targets);
        let finish = |record: Record| record.finish(catalog, &marks);
        Ok(Section {
            kind,
            games,
            seeds,
            names,
            players: listed.into_iter().map(finish).collect::<Result<_>>()?,
            everyone: everyone.map(finish).transpose()?,
            pairs: compared.pairs(),
            variance: compared.variance(),
            span,
            targets: options.targets.clone(),
        })
    }
}

/// The number of seeds, and how the players with these numbers did on them.
fn compare(mut cells: Sorted<Cell>, numbers: &[u64]) -> Result<(u64, Seeds)> {
    let (mut seeds, mut compared, mut scores) = (0, Seeds::new(numbers.len()), Vec::new());
    while let Some(seed) = cells.peek().map(|cell| cell.seed) {
        scores.clear();
        while let Some(cell) = cells.next_if(|cell| cell.seed == seed)? {
            let place = numbers.iter().position(|number| *number == cell.player);
            scores.extend(place.map(|place| (place, cell.score)));
        }
        compared.add(&scores);
        seeds += 1;
    }
    Ok((seeds, compared))
}

/// Round scores across the span, and the user's own.
fn marks((low, high): (i64, i64), targets: &[i64]) -> Vec<i64> {
    let round = Axis::around(low.into(), high.into(), 24).ticks();
    let round = round.filter_map(|tick| i64::try_from(tick).ok());
    let mut marks: Vec<_> = round.filter(|mark| *mark <= high).chain(targets.to_vec()).collect();
    marks.sort_unstable();
    marks.dedup();
    marks
}
