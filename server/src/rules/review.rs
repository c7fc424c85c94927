//! What is made of the solver's view of a closed contest: shares of the best known, and suspicions.

use super::{Contest, Ranking, Standing};
use playproof_engine::Start;
use playproof_solver::{Budget, Review};

/// The players whose games are studied, and the most games of each.
pub const LEADERS: u64 = 10;
pub const GAMES_A_LEADER: usize = 10;

/// About so many default hints take a second.
const HINTS_A_SECOND: f64 = 50.0;

/// A review's budget that takes about so long. It is in nodes, so a busy server gives the same review.
pub fn budget(seconds: f64) -> Budget {
    Budget::default().shared((seconds * HINTS_A_SECOND).ceil() as u32)
}

/// Whether a game is too long to have followed the fair hint so closely by luck. Accuracy alone
/// would flag strong play of one's own, and agreement alone a game with few choices.
/// `docs/trust.md` has the bots' figures.
pub fn is_too_close(review: &Review) -> bool {
    let moves = || review.moves.iter().filter(|rated| rated.accepted);
    let agreed = moves().filter(|rated| rated.loss == 0.0).count();
    moves().count() >= 10
        && review.accuracy.is_some_and(|accuracy| accuracy >= 75.0)
        && 100 * agreed >= 65 * moves().count()
}

/// The search whose score flags a sealed game that draws nothing after the deal. It is far shorter
/// than `solve`'s default, so that the line which anyone gets from that reaches it.
pub fn bar() -> Budget {
    Budget::nodes(100_000)
}

impl Contest {
    /// The start of all its games, unless each has a private seed. It may hold a secret.
    pub fn common_start(&self) -> Option<Start> {
        self.seeding.common().map(|seed| self.terms.start(seed))
    }

    /// What the best score from its common start is stored under. Public contests of one start share
    /// it, and a private one keeps its own, which may be a player's.
    pub fn best_key(&self) -> Option<String> {
        let Start { game, rules, mode, seed, position, .. } = self.common_start()?;
        let parts = serde_json::json!([game, rules, mode, seed.to_string(), position]);
        let start = blake3::hash(parts.to_string().as_bytes());
        Some(if self.private { format!("{start} {}", self.id) } else { start.to_string() })
    }
}

/// A leading result that has been studied.
pub struct Studied {
    pub result: u64,
    pub player: String,
    /// Its review's, in thousandths.
    pub accuracy: u32,
    /// The best score known on its private seed.
    pub best: Option<i64>,
}

/// All that has been found out about a contest so far.
pub struct Findings {
    ranking: Ranking,
    /// What a perfect player would have, where all games have one start.
    common: Option<i64>,
    studied: Vec<Studied>,
}

impl Findings {
    /// `best` is that of one game from the common start.
    pub fn new(contest: &Contest, best: Option<i64>, studied: Vec<Studied>) -> Self {
        let ranking = contest.terms.ranking();
        let summed = contest.terms.sealed().filter(|_| ranking == Ranking::Sum);
        let games = summed.map_or(1, |sealed| sealed.attempts);
        Self { ranking, common: best.map(|best| best.saturating_mul(games.into())), studied }
    }

    /// The games in a player's score, if all have been studied.
    fn games(&self, player: &str, standing: Standing) -> Option<Vec<&Studied>> {
        let counts = |game: &&Studied| match self.ranking {
            Ranking::Best => game.result == standing.result,
            Ranking::Sum => game.player == player,
        };
        let games: Vec<_> = self.studied.iter().filter(counts).collect();
        (!games.is_empty() && games.len() == standing.finished as usize).then_some(games)
    }

    /// The best score known from the starts that a player had.
    pub fn best_for(&self, player: &str, standing: Standing) -> Option<i64> {
        let own = || sum(&self.games(player, standing)?);
        self.common.or_else(own).filter(|_| standing.finished > 0)
    }

    /// The highest that is known from anyone's starts.
    pub fn best(&self) -> Option<i64> {
        let of = |game: &Studied| match self.ranking {
            Ranking::Best => game.best,
            Ranking::Sum => {
                sum(&self.studied.iter().filter(|it| it.player == game.player).collect::<Vec<_>>())
            }
        };
        self.common.or_else(|| self.studied.iter().filter_map(of).max())
    }

    /// From 0 to 100: the mean over the games in a player's score.
    pub fn accuracy(&self, player: &str, standing: Standing) -> Option<f64> {
        let games = self.games(player, standing)?;
        let thousandths = games.iter().map(|game| game.accuracy).sum::<u32>() / games.len() as u32;
        Some(f64::from(thousandths) / 10.0)
    }
}

fn sum(games: &[&Studied]) -> Option<i64> {
    games.iter().try_fold(0_i64, |sum, game| Some(sum.saturating_add(game.best?)))
}

/// A share of a best that is not above 0 would mean nothing.
pub fn share(score: i64, best: i64) -> Option<f64> {
    (best > 0).then(|| score as f64 / best as f64)
}
