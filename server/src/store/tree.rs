//! A counted B-tree of standings, which gives a standing's rank and a rank's standing.
//!
//! ```text
//!                 [ .. 64 ][ 870: 41 ]        a branch knows how many standings
//!                    /          \             lie under each child, and the first
//!     [ 990 985 .. 871 ]     [ 870 870 .. ]   that belongs there
//! ```
//!
//! A rank is the sum of the counts to the left of one path, so it costs four nodes at a million
//! players, however many scores are equal. Only the nodes in use are in memory: [`Tree::wants`]
//! names those that an operation needs, and the caller loads them first.
//!
//! Nodes split and never merge. Each split takes half a node of insertions, so emptied nodes stay a
//! small share of the results, and a path that has been loaded stays whole through any change.

use crate::rules::Standing;
use bincode::config::standard;
use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

pub type NodeId = u32;

pub const ROOT: NodeId = 0;
const MOST_SLOTS: usize = if cfg!(test) { 4 } else { 64 };

#[derive(Clone, Copy)]
struct Slot {
    /// In a leaf, a standing. In a branch, the least that belongs in the child, unless it is the first.
    key: Standing,
    /// 1 in a leaf.
    count: u32,
    /// [`ROOT`] in a leaf.
    child: NodeId,
}

#[derive(Default)]
struct Node {
    branch: bool,
    slots: Vec<Slot>,
}

impl Node {
    fn count(&self) -> u32 {
        self.slots.iter().map(|slot| slot.count).sum()
    }

    /// In a branch, the slot under which `key` belongs. In a leaf, its place.
    fn find(&self, key: Standing) -> usize {
        if self.branch {
            self.slots[1..].partition_point(|slot| slot.key <= key)
        } else {
            self.slots.partition_point(|slot| slot.key < key)
        }
    }
}

/// A node as it is stored: the tree's `last`, the keys, and in a branch each count and child.
type Stored = (NodeId, Vec<(u32, i64, u64)>, Vec<(u32, NodeId)>);

/// What an operation will look at.
pub enum Reach<'a> {
    Keys(&'a [Standing]),
    /// Places in the order, from 0.
    Places(Range<u64>),
}

#[derive(Default)]
pub struct Tree {
    nodes: HashMap<NodeId, Node>,
    changed: BTreeSet<NodeId>,
    /// The highest id in use. The root has it, since every change passes through the root.
    last: NodeId,
}

impl Tree {
    /// A tree of no standings, to be stored in place of another.
    pub fn empty() -> Self {
        Self { nodes: [(ROOT, Node::default())].into(), changed: [ROOT].into(), last: ROOT }
    }

    /// The nodes to load next. There are none once all within `reach` are loaded.
    pub fn wants(&self, reach: &Reach) -> BTreeSet<NodeId> {
        let mut wanted = BTreeSet::new();
        match reach {
            Reach::Keys(keys) => wanted.extend(keys.iter().filter_map(|&key| self.gap(key))),
            Reach::Places(places) => self.walk(ROOT, 0, places, &mut Vec::new(), &mut wanted),
        }
        wanted
    }

    fn gap(&self, key: Standing) -> Option<NodeId> {
        let mut id = ROOT;
        while let Some(node) = self.nodes.get(&id) {
            id = node.branch.then(|| node.slots[node.find(key)].child)?;
        }
        Some(id)
    }

    fn walk(
        &self,
        id: NodeId,
        mut place: u64,
        places: &Range<u64>,
        found: &mut Vec<Standing>,
        wanted: &mut BTreeSet<NodeId>,
    ) {
        let Some(node) = self.nodes.get(&id) else {
            wanted.insert(id);
            return;
        };
        for slot in &node.slots {
            let end = place + u64::from(slot.count);
            if place.max(places.start) < end.min(places.end) {
                if node.branch {
                    self.walk(slot.child, place, places, found, wanted);
                } else {
                    found.push(slot.key);
                }
            }
            place = end;
        }
    }

    pub fn len(&self) -> u64 {
        self.nodes[&ROOT].count().into()
    }

    /// The standings at these places, from 0.
    pub fn at(&self, places: &Range<u64>) -> Vec<Standing> {
        let mut found = Vec::new();
        self.walk(ROOT, 0, places, &mut found, &mut BTreeSet::new());
        found
    }

    /// How many standings are ahead of `key`, which need not be one of them.
    pub fn ahead_of(&self, key: Standing) -> u64 {
        let (mut node, mut ahead) = (&self.nodes[&ROOT], 0);
        loop {
            let index = node.find(key);
            ahead += node.slots[..index].iter().map(|slot| u64::from(slot.count)).sum::<u64>();
            if !node.branch {
                return ahead;
            }
            node = &self.nodes[&node.slots[index].child];
        }
    }

    /// Takes out a standing. `None` if it is not there, and then the tree is of no more use.
    pub fn remove(&mut self, key: Standing) -> Option<()> {
        let mut node = self.edit(ROOT);
        while node.branch {
            let index = node.find(key);
            node.slots[index].count = node.slots[index].count.checked_sub(1)?;
            let child = node.slots[index].child;
            node = self.edit(child);
        }
        let index = node.find(key);
        node.slots.get(index).filter(|slot| slot.key == key)?;
        node.slots.remove(index);
        Some(())
    }

    pub fn insert(&mut self, key: Standing) {
        if let Some(right) = self.insert_under(ROOT, key) {
            // The root keeps its id, so its left half moves down too.
            let left = std::mem::take(self.edit(ROOT));
            let slots = vec![self.adopt(left), right];
            *self.edit(ROOT) = Node { branch: true, slots };
        }
    }

    /// If the node overflows, gives the slot of its right half.
    fn insert_under(&mut self, id: NodeId, key: Standing) -> Option<Slot> {
        let node = self.edit(id);
        let index = node.find(key);
        if node.branch {
            node.slots[index].count += 1;
            let child = node.slots[index].child;
            let right = self.insert_under(child, key)?;
            let slots = &mut self.edit(id).slots;
            slots[index].count -= right.count;
            slots.insert(index + 1, right);
        } else {
            node.slots.insert(index, Slot { key, count: 1, child: ROOT });
        }
        let node = self.edit(id);
        if node.slots.len() <= MOST_SLOTS {
            return None;
        }
        let right = Node { branch: node.branch, slots: node.slots.split_off(MOST_SLOTS / 2) };
        Some(self.adopt(right))
    }

    fn adopt(&mut self, node: Node) -> Slot {
        self.last += 1;
        let slot = Slot { key: node.slots[0].key, count: node.count(), child: self.last };
        self.nodes.insert(slot.child, node);
        self.changed.insert(slot.child);
        slot
    }

    fn edit(&mut self, id: NodeId) -> &mut Node {
        self.changed.insert(id);
        self.nodes.get_mut(&id).expect("the path was loaded")
    }

    /// The nodes to store.
    pub fn changes(&self) -> impl Iterator<Item = (NodeId, Vec<u8>)> {
        self.changed.iter().map(|&id| {
            let slots = &self.nodes[&id].slots;
            let keys = slots.iter().map(|Slot { key, .. }| (key.finished, key.score, key.result));
            let links =
                slots.iter().filter(|slot| slot.child != ROOT).map(|slot| (slot.count, slot.child));
            let stored: Stored = (self.last, keys.collect(), links.collect());
            (id, bincode::encode_to_vec(stored, standard()).expect("a node is plain data"))
        })
    }

    /// Takes a stored node. `None` if its bytes are damaged.
    pub fn load(&mut self, id: NodeId, bytes: &[u8]) -> Option<()> {
        let ((last, keys, links), length): (Stored, _) =
            bincode::decode_from_slice(bytes, standard().with_limit::<8192>()).ok()?;
        let is_whole = length == bytes.len() && (links.is_empty() || links.len() == keys.len());
        if !is_whole || links.iter().any(|&(_, child)| child == ROOT || child == id) {
            return None;
        }
        let mut node =
            Node { branch: !links.is_empty(), slots: Vec::with_capacity(keys.len() + 1) };
        let links = links.into_iter().chain(std::iter::repeat((1, ROOT)));
        for ((finished, score, result), (count, child)) in keys.into_iter().zip(links) {
            node.slots.push(Slot { key: Standing { finished, score, result }, count, child });
        }
        self.last = self.last.max(last);
        self.nodes.insert(id, node);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    /// A tree with only what `reach` needs, as the store makes one.
    fn open(disk: &HashMap<NodeId, Vec<u8>>, reach: &Reach) -> Tree {
        let mut tree = Tree::default();
        while let Some(&id) = tree.wants(reach).first() {
            tree.load(id, &disk[&id]).unwrap();
        }
        tree
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ranks_and_pages_agree_with_a_sorted_list(
            batches in vec(vec((0..60_u8, proptest::option::weighted(0.8, (0..2_u32, -2..3_i64))), 1..20), 1..20),
        ) {
            let (mut disk, mut held, mut result) = (HashMap::from_iter(Tree::empty().changes()), HashMap::new(), 0);
            for batch in batches {
                let mut moves = Vec::new();
                for (player, new) in batch {
                    result += 1;
                    let new = new.map(|(finished, score)| Standing { finished, score, result });
                    moves.push((held.insert(player, new).flatten(), new));
                }
                let keys: Vec<_> = moves.iter().flat_map(|&(old, new)| [old, new]).flatten().collect();
                let mut tree = open(&disk, &Reach::Keys(&keys));
                for (old, new) in moves {
                    old.into_iter().for_each(|key| tree.remove(key).unwrap());
                    new.into_iter().for_each(|key| tree.insert(key));
                }
                disk.extend(tree.changes());

                let mut sorted: Vec<_> = held.values().flatten().copied().collect();
                sorted.sort();
                for key in keys {
                    prop_assert_eq!(tree.ahead_of(key), sorted.partition_point(|&it| it < key) as u64);
                }
                for start in (0..sorted.len() + 5).step_by(5) {
                    let places = start as u64..start as u64 + 7;
                    let page: Vec<_> = sorted.iter().skip(start).take(7).copied().collect();
                    prop_assert_eq!(open(&disk, &Reach::Places(places.clone())).at(&places), page);
                }
            }
        }
    }
}
