//! The explored moves as a graph, in which positions that are reached in several ways are one node.

use crate::{
    beam::{Link, Search, input_of},
    kernel, key,
};
use petgraph::{
    dot::{Config, Dot},
    graph::{DiGraph, EdgeReference, NodeIndex},
    visit::EdgeRef,
};
use playproof_engine::{Advice, Game, Input};
use std::collections::HashSet;

/// A position. Its score is that with which it was first reached.
#[derive(Debug)]
struct GraphNode {
    turn: u32,
    score: i64,
}

#[derive(Debug)]
struct GraphEdge {
    code: u16,
    gain: i64,
}

#[derive(Default)]
pub struct MoveGraph {
    /// The root is node 0.
    graph: DiGraph<GraphNode, GraphEdge>,
    nodes: key::Table<NodeIndex>,
    key_bytes: u64,
}

impl MoveGraph {
    /// The node of a position, and whether it is new.
    fn node<G: Game, A: Advice<G>>(
        &mut self,
        advice: &A,
        game: &G,
        state: &G::State,
    ) -> (NodeIndex, bool) {
        let mut key = Vec::new();
        key::whole(advice, game, state, &mut key);
        if let Some(&known) = self.nodes.get(&key[..]) {
            return (known, false);
        }
        let node =
            self.graph.add_node(GraphNode { turn: game.turn(state), score: game.score(state) });
        self.key_bytes += key.len() as u64 + 16;
        self.nodes.insert(key.into(), node);
        (node, true)
    }

    /// The most memory that this takes, also while one of its tables grows.
    fn bytes(&self) -> u64 {
        self.key_bytes + 192 * self.graph.node_count() as u64 + 96 * self.graph.edge_count() as u64
    }

    /// Adds a move, and gives where it leads and whether that is new.
    fn add<G: Game, A: Advice<G>>(
        &mut self,
        search: &mut Search<'_, G>,
        advice: &A,
        (before, from): &(G::State, NodeIndex),
        code: u16,
    ) -> ((G::State, NodeIndex), bool) {
        let (game, after) = (search.game, search.after(before, input_of(code)));
        let (to, is_new) = self.node(advice, game, &after);
        if self.edge(*from, code).is_none() {
            let gain = game.score(&after) - game.score(before);
            self.graph.add_edge(*from, to, GraphEdge { code, gain });
        }
        ((after, to), is_new)
    }

    /// Adds moves, each given as its input and the number of the move before it.
    pub fn add_tree<G: Game, A: Advice<G>>(
        &mut self,
        search: &mut Search<'_, G>,
        advice: &A,
        root: &G::State,
        links: &[(Link, u16)],
    ) {
        let root = (root.clone(), self.node(advice, search.game, root).0);
        let mut reached = Vec::new();
        for &(parent, code) in links {
            let from = reached.get(parent as usize).unwrap_or(&root);
            reached.push(self.add(search, advice, from, code).0);
        }
    }

    pub fn add_line<G: Game, A: Advice<G>>(
        &mut self,
        search: &mut Search<'_, G>,
        advice: &A,
        root: &G::State,
        codes: &[u16],
    ) {
        let parents = (0..).map(|number: Link| number.wrapping_sub(1));
        self.add_tree(
            search,
            advice,
            root,
            &parents.zip(codes.iter().copied()).collect::<Vec<_>>(),
        );
    }

    /// Every move of every position, or as many as fit in half of the search's memory.
    pub fn whole<G: Game, A: Advice<G>>(
        search: &mut Search<'_, G>,
        advice: &A,
        root: &G::State,
    ) -> Self {
        let mut graph = Self::default();
        let mut open = vec![(root.clone(), graph.node(advice, search.game, root).0)];
        while let Some(from) = open.pop().filter(|_| graph.bytes() <= search.memory / 2) {
            for input in kernel::legal(search.game, &from.0, 0) {
                let (to, is_new) = graph.add(search, advice, &from, input.code());
                open.extend(is_new.then_some(to));
            }
        }
        graph
    }

    fn edge(&self, from: NodeIndex, code: u16) -> Option<EdgeReference<'_, GraphEdge>> {
        self.graph.edges(from).find(|edge| edge.weight().code == code)
    }

    /// The graph in Graphviz's DOT language, with the line of these inputs in bold red.
    pub fn dot<I: Input>(&self, best: &[u16]) -> String {
        const MARK: &str = " color=red penwidth=3";
        let mut at = NodeIndex::new(0);
        let (mut edges, mut nodes) = (HashSet::new(), HashSet::from([at]));
        for &code in best {
            let Some(edge) = self.edge(at, code) else { break };
            at = edge.target();
            edges.insert(edge.id());
            nodes.insert(at);
        }
        let edge = |_, edge: EdgeReference<'_, GraphEdge>| {
            let label = format!("{} {:+}", input_of::<I>(edge.weight().code), edge.weight().gain);
            format!("label={label:?}{} ", if edges.contains(&edge.id()) { MARK } else { "" })
        };
        let node = |_, (index, node): (NodeIndex, &GraphNode)| {
            let label = if index.index() == 0 {
                format!("score {}", node.score)
            } else {
                format!("turn {}", node.turn)
            };
            format!("label={label:?}{} ", if nodes.contains(&index) { MARK } else { "" })
        };
        format!(
            "{:?}",
            Dot::with_attr_getters(
                &self.graph,
                &[Config::NodeNoLabel, Config::EdgeNoLabel],
                &edge,
                &node
            )
        )
    }
}
