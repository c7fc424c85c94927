//! A narrow beam that keeps all its layers, so that forecasts can be backed up through them. It plays
//! the easier game that [`Forecast`] describes.

use crate::{
    Stage,
    board::{Board, points},
    cells::Cells,
    features::Census,
    forecast::Forecast,
    memo::Memo,
    network::Network,
    random::Random,
};

/// One in this many places of the beam is filled without regard to the ratings.
const EXPLORE: usize = 50;

/// What a joker costs in training, in points.
const PRICE: f32 = 140.0;

const CLEARED: Forecast = Forecast { points: 0.0, jokers: 0.0 };

/// A position, and what the search found it to hold.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub planned: usize,
    pub target: Forecast,
}

/// A position in the beam.
struct Node {
    board: Board,
    /// The points so far, less the price of the jokers.
    score: f32,
    forecast: Forecast,
}

struct Move {
    parent: usize,
    removed: u32,
    /// The board that it leaves, the forecast for that, and its place if it stayed in the beam.
    board: Board,
    after: Forecast,
    child: Option<usize>,
}

impl Move {
    /// The forecast before this move. To remove a single block takes a joker.
    fn before(&self, after: Forecast) -> Forecast {
        match self.removed {
            1 => Forecast { jokers: after.jokers + 1.0, ..after },
            size => Forecast { points: after.points + points(size) as f32, ..after },
        }
    }
}

pub struct Search<'a> {
    pub network: &'a Network,
    pub memo: &'a mut Memo,
    pub random: &'a mut Random,
    pub stage: &'a Stage,
    pub planned: usize,
}

impl Search<'_> {
    /// Adds a sample for each position that stayed in the beam, and gives the best score.
    pub fn run(mut self, board: Board, samples: &mut Vec<Sample>) -> f32 {
        let forecast = self.forecast(&board);
        let (mut nodes, mut layers) = (vec![Node { board, score: 0.0, forecast }], Vec::new());
        let mut best = f32::MIN;
        while !nodes.is_empty() {
            let mut moves = self.moves(&nodes);
            let next = self.choose(&nodes, &mut moves, &mut best);
            layers.push((std::mem::replace(&mut nodes, next), moves));
        }
        self.back_up(layers, samples);
        best
    }

    fn forecast(&mut self, board: &Board) -> Forecast {
        let census = Census::of(board, self.planned);
        let inputs = self.memo.units(self.network, board, &census).inputs();
        Forecast::new(self.network, &self.network.hidden(&inputs, &census), &census)
    }

    fn moves(&mut self, nodes: &[Node]) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32 * nodes.len());
        for (parent, Node { board, .. }) in nodes.iter().enumerate() {
            let saved = board.by_colour()[Census::of(board, self.planned).saved];
            let mut add = |cells: Cells| {
                let mut board = *board;
                board.remove(cells);
                board.close_up();
                let after = match board.blocks().is_empty() {
                    true => CLEARED,
                    false => self.forecast(&board),
                };
                moves.push(Move { parent, removed: cells.count(), board, after, child: None });
            };
            let joins = board.joins();
            joins.each_group(|group, _| add(group));
            if (joins.grouped() & !saved).is_empty() {
                (board.blocks() ^ joins.grouped()).each(|x, level| add(Cells::one(x, level)));
            }
        }
        moves
    }

    /// Makes the best moves, until the next layer is full. Those that clear the board raise `best`.
    fn choose(&mut self, nodes: &[Node], moves: &mut [Move], best: &mut f32) -> Vec<Node> {
        let Stage { width, noise, .. } = *self.stage;
        let rating = |one: &Move| nodes[one.parent].score + one.before(one.after).worth(PRICE);
        let blurred = moves.iter().map(|one| -(rating(one) + self.random.within(noise)) as i32);
        let mut order: Vec<(i32, u32)> = blurred.zip(0..).collect();
        order.sort_unstable();

        let mut next: Vec<Node> = Vec::with_capacity(width);
        for place in 0..order.len() {
            if next.len() == width {
                break;
            }
            if self.random.below(EXPLORE) == 0 {
                let stray = place + self.random.below(order.len() - place);
                order.swap(place, stray);
            }
            let one = &mut moves[order[place].1 as usize];
            let (board, score) =
                (one.board, nodes[one.parent].score + one.before(CLEARED).worth(PRICE));
            if board.blocks().is_empty() {
                *best = best.max(score);
                continue;
            }
            let twin = next.iter().position(|node| node.board == board);
            one.child = twin.or(Some(next.len()));
            if twin.is_none() {
                next.push(Node { board, score, forecast: one.after });
            }
        }
        next
    }

    /// From the last turn to the first, each position gets the best of its moves.
    fn back_up(&self, layers: Vec<(Vec<Node>, Vec<Move>)>, samples: &mut Vec<Sample>) {
        let lambda = self.stage.lambda;
        let mut next: Vec<Node> = Vec::new();
        for (mut nodes, moves) in layers.into_iter().rev() {
            for (node, own) in nodes.iter_mut().zip(moves.chunk_by(|a, b| a.parent == b.parent)) {
                let after = |one: &Move| one.child.map_or(one.after, |child| next[child].forecast);
                let forecasts = own.iter().map(|one| one.before(after(one)));
                let best = forecasts.max_by(|a, b| a.worth(PRICE).total_cmp(&b.worth(PRICE)));
                let (target, forecast) = (best.unwrap_or(CLEARED), &mut node.forecast);
                samples.push(Sample { board: node.board, planned: self.planned, target });
                forecast.points += lambda * (target.points - forecast.points);
                forecast.jokers += lambda * (target.jokers - forecast.jokers);
            }
            next = nodes;
        }
    }
}
