//! Merging the positions of a layer that have one key.

use super::{Horizon, Node, shortlist::Candidate};
use playproof_engine::Game;
use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasherDefault, Hasher},
};

/// A child that is not yet rated.
pub struct Built<S> {
    pub node: Node<S>,
    pub key: u64,
    pub candidate: Candidate,
}

/// The children of a layer so far.
pub struct Distinct<'a, G: Game> {
    game: &'a G,
    horizon: Option<Horizon>,
    /// Those that go on, one for each key.
    pub nodes: Vec<Node<G::State>>,
    /// Those whose game is over, or that have reached the horizon.
    pub ended: Vec<Built<G::State>>,
    places: HashMap<u64, u32, BuildHasherDefault<AsItIs>>,
}

impl<'a, G: Game> Distinct<'a, G> {
    pub fn new(game: &'a G, horizon: Option<Horizon>, room: usize) -> Self {
        let places = HashMap::with_capacity_and_hasher(room, Default::default());
        Self { game, horizon, nodes: Vec::with_capacity(room), ended: Vec::new(), places }
    }

    /// Of two with one key, the higher score stays.
    #[inline(always)]
    pub fn add(&mut self, built: Built<G::State>) {
        let Node { state, path, .. } = &built.node;
        if self.game.is_over(state) || self.horizon.is_some_and(|horizon| horizon.stops(*path)) {
            return self.ended.push(built);
        }
        match self.places.entry(built.key) {
            Entry::Vacant(place) => {
                place.insert(self.nodes.len() as u32);
                self.nodes.push(built.node);
            }
            Entry::Occupied(place) => {
                let twin = &mut self.nodes[*place.get() as usize];
                if self.game.score(state) > self.game.score(&twin.state) {
                    *twin = built.node;
                }
            }
        }
    }
}

/// Keys are hashed already.
#[derive(Default)]
struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
