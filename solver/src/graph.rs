//! The explored moves as a graph, in which positions that are reached in several ways are one node.

use crate::{
    beam::{Link, Search, input_of},
    key,
};
use petgraph::{
    dot::{Config, Dot},
    graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex},
    visit::EdgeRef,
};
use playproof_engine::{Advice, Game, Input};
use std::collections::{HashMap, HashSet, hash_map::Entry};

/// A position. Its score is that with which it was first reached.
#[derive(Debug)]
pub struct Spot {
    pub turn: u32,
    pub score: i64,
    /// The most that is still to be gained here, and the move that gains it, once that is known.
    pub future: i64,
    pub best: Option<EdgeIndex>,
}

#[derive(Debug)]
pub struct Arrow {
    pub code: u16,
    pub gain: i64,
}

#[derive(Default)]
pub struct MoveGraph {
    /// The root is node 0.
    pub graph: DiGraph<Spot, Arrow>,
    spots: HashMap<Box<[u8]>, NodeIndex>,
    key_bytes: u64,
}

impl MoveGraph {
    /// The node of a position, and whether it is new.
    pub fn spot<G: Game, A: Advice<G>>(
        &mut self,
        advice: &A,
        game: &G,
        state: &G::State,
    ) -> (NodeIndex, bool) {
        // A key need not tell a finished game from one that goes on, so the two are kept apart here.
        let key = [&*key::whole(advice, game, state), &[game.is_over(state).into()]].concat();
        match self.spots.entry(key.into()) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                self.key_bytes += place.key().len() as u64 + 16;
                let spot = Spot {
                    turn: game.turn(state),
                    score: game.score(state),
                    future: 0,
                    best: None,
                };
                (*place.insert(self.graph.add_node(spot)), true)
            }
        }
    }

    /// The most memory that this takes, also while one of its tables grows.
    pub fn bytes(&self) -> u64 {
        self.key_bytes + 192 * self.graph.node_count() as u64 + 96 * self.graph.edge_count() as u64
    }

    /// Adds moves, each given as its input and the number of the move before it.
    pub fn add_tree<G: Game, A: Advice<G>>(
        &mut self,
        search: &mut Search<'_, G>,
        advice: &A,
        root: &G::State,
        links: impl Iterator<Item = (Link, u16)>,
    ) {
        let game = search.game;
        let root = (root.clone(), self.spot(advice, game, root).0);
        let mut reached: Vec<(G::State, NodeIndex)> = Vec::new();
        for (parent, code) in links {
            let (before, from) = reached.get(parent as usize).unwrap_or(&root);
            let after = search.after(before, input_of(code));
            let to = self.spot(advice, game, &after).0;
            if self.arrow(*from, code).is_none() {
                self.graph.add_edge(
                    *from,
                    to,
                    Arrow { code, gain: game.score(&after) - game.score(before) },
                );
            }
            reached.push((after, to));
        }
    }

    fn arrow(&self, from: NodeIndex, code: u16) -> Option<EdgeReference<'_, Arrow>> {
        self.graph.edges(from).find(|edge| edge.weight().code == code)
    }

    /// The graph in Graphviz's DOT language, with the line of these inputs in bold red.
    pub fn dot<I: Input>(&self, best: &[u16]) -> String {
        const MARK: &str = " color=red penwidth=3";
        let mut at = NodeIndex::new(0);
        let (mut arrows, mut spots) = (HashSet::new(), HashSet::from([at]));
        for &code in best {
            let Some(edge) = self.arrow(at, code) else { break };
            at = edge.target();
            arrows.insert(edge.id());
            spots.insert(at);
        }
        let arrow = |_, edge: EdgeReference<'_, Arrow>| {
            let label = format!("{} {:+}", input_of::<I>(edge.weight().code), edge.weight().gain);
            format!("label={label:?}{} ", if arrows.contains(&edge.id()) { MARK } else { "" })
        };
        let spot = |_, (index, spot): (NodeIndex, &Spot)| {
            let label = if index.index() == 0 {
                format!("score {}", spot.score)
            } else {
                format!("turn {}", spot.turn)
            };
            format!("label={label:?}{} ", if spots.contains(&index) { MARK } else { "" })
        };
        format!(
            "{:?}",
            Dot::with_attr_getters(
                &self.graph,
                &[Config::NodeNoLabel, Config::EdgeNoLabel],
                &arrow,
                &spot
            )
        )
    }
}
