//! Proofs: a search of every input of every position, which owes the advice nothing but its key.

use crate::{
    beam::{Line, Search},
    graph::{Arrow, MoveGraph},
};
use petgraph::{graph::NodeIndex, visit::EdgeRef};
use playproof_engine::{Advice, Game, Input};

/// A position whose inputs are being tried.
struct Frame<G: Game> {
    state: G::State,
    spot: NodeIndex,
    untried: std::vec::IntoIter<G::Input>,
}

/// The best game there is, and the graph of all games; `None` if memory or the budget runs out first.
pub fn prove<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    until: f64,
) -> Option<(Line, MoveGraph)> {
    let game = search.game;
    let frame = |state: G::State, spot| {
        let mut inputs = Vec::new();
        game.inputs(&state, 0, |input| inputs.push(input));
        Frame::<G> { state, spot, untried: inputs.into_iter() }
    };
    let mut moves = MoveGraph::default();
    let first = moves.spot(advice, game, root).0;
    let mut stack = vec![frame(root.clone(), first)];
    while let Some(top) = stack.last_mut() {
        let Some(input) = top.untried.next() else {
            settle(&mut moves, top.spot);
            stack.pop();
            continue;
        };
        search.meter.nodes += 1;
        if search.meter.nodes.is_multiple_of(256)
            && (search.meter.is_past(until) || moves.bytes() > search.memory / 2)
        {
            return None;
        }
        let after = search.after(&top.state, input);
        let (spot, is_new) = moves.spot(advice, game, &after);
        moves.graph.add_edge(
            top.spot,
            spot,
            Arrow { code: input.code(), gain: game.score(&after) - game.score(&top.state) },
        );
        if is_new {
            stack.push(frame(after, spot));
        }
    }

    let graph = &moves.graph;
    let arrows = std::iter::successors(graph[first].best, |&arrow| {
        graph[graph.edge_endpoints(arrow)?.1].best
    });
    let line = Line {
        score: game.score(root) + graph[first].future,
        codes: arrows.map(|arrow| graph[arrow].code).collect(),
    };
    Some((line, moves))
}

/// Gives a position the best of its children's futures. Games end, so those are all settled.
fn settle(moves: &mut MoveGraph, spot: NodeIndex) {
    let graph = &mut moves.graph;
    let futures =
        graph.edges(spot).map(|edge| (edge.weight().gain + graph[edge.target()].future, edge.id()));
    if let Some((future, arrow)) =
        futures.max_by_key(|&(future, arrow)| (future, std::cmp::Reverse(arrow)))
    {
        (graph[spot].future, graph[spot].best) = (future, Some(arrow));
    }
}
