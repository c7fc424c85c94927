//! A narrow beam that keeps all its layers, so that values can be backed up through them.

use crate::{
    Stage,
    board::{Board, points},
    cells::Cells,
    guide::Guide,
    network::Network,
    policy::Survey,
    random::Random,
};
use std::collections::HashMap;

/// One in this many moves is rated, and one in this many places filled, whatever the ratings say.
const EXPLORE: usize = 32;
/// The policy learns from one in this many rated moves.
const TEACH: usize = 4;
const CROWDING: f32 = 10.0;

/// A position, and the points that the search found it to hold.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub planned: usize,
    pub target: f32,
}

struct Node {
    board: Board,
    score: i32,
    /// The points to come: the network's estimate, or the ending.
    value: f32,
    over: bool,
}

impl Node {
    fn rating(&self) -> f32 {
        self.score as f32 + self.value
    }
}

/// The positions of one turn that were rated, and those of them that stayed in the beam.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    kept: Vec<usize>,
    /// The moves that led here: the parent's place among the kept, the child, and the points.
    moves: Vec<(usize, usize, i32)>,
}

pub struct Search<'a> {
    pub network: &'a Network,
    pub guide: &'a mut Guide,
    pub random: &'a mut Random,
    pub stage: &'a Stage,
    pub planned: usize,
}

impl Search<'_> {
    /// Adds a sample for each position that stayed in the beam, and gives the best score.
    pub fn run(mut self, board: Board, samples: &mut Vec<Sample>) -> i32 {
        let mut layers = vec![Layer { nodes: vec![self.node(board)], ..Layer::default() }];
        while let Some(layer) = layers.last_mut().filter(|layer| !layer.nodes.is_empty()) {
            layer.kept = self.choose(&layer.nodes);
            let next = self.expand(layer);
            layers.push(next);
        }
        let ends = layers.iter().flat_map(|layer| &layer.nodes).filter(|node| node.over);
        let best = ends.map(|node| node.rating() as i32).max().unwrap_or(0);
        self.back_up(layers, samples);
        best
    }

    #[inline(never)]
    fn node(&self, board: Board) -> Node {
        let over = !board.has_group();
        let value =
            if over { board.ending() as f32 } else { self.network.value(&board, self.planned) };
        Node { board, score: 0, value, over }
    }

    /// Rates the children that the policy likes best, and at least one of each parent.
    fn expand(&mut self, layer: &Layer) -> Layer {
        let parents: Vec<&Node> = layer.kept.iter().map(|&index| &layer.nodes[index]).collect();
        let surveys: Vec<Survey> =
            parents.iter().map(|parent| Survey::new(&parent.board, self.planned)).collect();
        let mut candidates: Vec<(f32, usize, Cells)> = Vec::new();
        for (place, (parent, survey)) in parents.iter().zip(&surveys).enumerate() {
            let first = candidates.len();
            survey.joins.each_group(|group, _| {
                let luck = if self.random.below(EXPLORE) == 0 { 1000.0 } else { 0.0 };
                let rating = parent.rating() + self.guide.guess(survey, group) + luck;
                candidates.push((rating, place, group));
            });
            if let Some(best) = candidates[first..].iter_mut().max_by(|a, b| a.0.total_cmp(&b.0)) {
                best.0 = f32::MAX;
            }
        }
        let mut order: Vec<(f32, usize)> = candidates.iter().map(|one| one.0).zip(0..).collect();
        order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));

        let wanted = self.stage.width * self.stage.breadth;
        let (mut next, mut seen) = (Layer::default(), HashMap::with_capacity(wanted));
        for (_, place, group) in order.into_iter().map(|(_, index)| candidates[index]) {
            let (parent, gain) = (parents[place], points(group.count()));
            let mut board = parent.board;
            board.remove(group);
            board.close_up();
            let index = *seen.entry(board).or_insert_with(|| {
                next.nodes.push(self.node(board));
                next.nodes.len() - 1
            });
            let child = &mut next.nodes[index];
            child.score = child.score.max(parent.score + gain);
            next.moves.push((place, index, gain));
            if self.random.below(TEACH) == 0 {
                self.guide.learn(&surveys[place], group, gain as f32 + child.value - parent.value);
            }
            if next.nodes.len() == wanted {
                break;
            }
        }
        next
    }

    /// The best positions, once those that share columns with better ones are charged.
    fn choose(&mut self, nodes: &[Node]) -> Vec<usize> {
        let open = nodes.iter().zip(0..).filter(|(node, _)| !node.over);
        let mut ranks: Vec<(f32, usize)> =
            open.map(|(node, index)| (node.rating(), index)).collect();
        ranks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut counts = [0u16; 1 << 12];
        for (rating, index) in &mut ranks {
            let (mut x, mut crowd) = (0, 1.0f64);
            nodes[*index].board.each_column(|mark| {
                x += 1;
                let count =
                    &mut counts[((mark ^ x << 28).wrapping_mul(0x9e37_79b1) >> 20) as usize];
                *count += 1;
                crowd *= f64::from(*count);
            });
            *rating -= CROWDING * crowd.ln() as f32;
        }
        ranks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));

        let (width, count) = (self.stage.width, ranks.len());
        let strays = (width + self.random.below(EXPLORE)) / EXPLORE;
        for place in width - strays..width.min(count) {
            ranks.swap(place, place + self.random.below(count - place));
        }
        ranks.into_iter().take(width).map(|(_, index)| index).collect()
    }

    /// From the last turn to the first, each kept position gets the best of its children.
    fn back_up(&self, mut layers: Vec<Layer>, samples: &mut Vec<Sample>) {
        while let Some(next) = layers.pop()
            && let Some(Layer { nodes, kept, .. }) = layers.last_mut()
        {
            let mut targets = vec![f32::MIN; kept.len()];
            for &(place, child, gain) in &next.moves {
                targets[place] = targets[place].max(gain as f32 + next.nodes[child].value);
            }
            for (&index, target) in kept.iter().zip(targets) {
                let node = &mut nodes[index];
                samples.push(Sample { board: node.board, planned: self.planned, target });
                node.value += self.stage.lambda * (target - node.value);
            }
        }
    }
}
