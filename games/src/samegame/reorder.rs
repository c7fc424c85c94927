//! Moves that name blocks, not cells, so that the search can anneal their order.

use super::{
    SameGame, Size, State,
    bits::{Bits, Portable, Tuned},
    blocks::{Blocks, Deal},
    board::{CLEARING_BONUS, points},
    text::Click,
};
use playproof_engine::{Chance, Made, Reorder};

/// In annealing's eyes, each block that is left costs this much of the bonus: at first, and at last.
const FIRST_PRICE: f32 = 16.0;
const LAST_PRICE: f32 = 55.0;

/// Names moves by the blocks that they remove.
pub struct ByBlocks {
    deal: Deal,
    start: Left,
    size: Size,
    bits: Result<Tuned, Portable>,
}

/// The blocks that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Left {
    blocks: Blocks,
    /// How many each colour has, a byte each.
    counts: u64,
}

/// "Remove these blocks, and any that are joined to them."
///
/// It remembers what came of it last. Most moves of a changed game are far from the change, and
/// for those the same holds again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removal {
    blocks: Blocks,
    /// The blocks that were left, and the columns of those that mattered.
    seen: Blocks,
    columns: u32,
    /// The count of the blocks: 1 for one that was alone, and 0 if nothing is remembered.
    size: u32,
    /// The same, in its colour's byte.
    counts: u64,
}

impl Removal {
    #[inline(always)]
    fn of(blocks: Blocks) -> Self {
        Self { blocks, seen: Blocks::default(), columns: 0, size: 0, counts: 0 }
    }
}

impl Left {
    #[inline(always)]
    fn remove(&mut self, removal: &Removal) -> i64 {
        (self.blocks, self.counts) =
            (self.blocks.either(removal.blocks), self.counts - removal.counts);
        points(removal.size).into()
    }

    #[inline(always)]
    fn counts(&self) -> [u32; 5] {
        let [a, b, c, d, e, ..] = self.counts.to_le_bytes();
        [a.into(), b.into(), c.into(), d.into(), e.into()]
    }
}

impl ByBlocks {
    pub fn new(start: &State) -> Self {
        let counts = start
            .board
            .by_colour()
            .into_iter()
            .rev()
            .fold(0, |counts, cells| counts << 8 | u64::from(cells.count()));
        Self {
            deal: Deal::of(&start.board),
            start: Left { blocks: Blocks(start.board.blocks().columns()), counts },
            size: start.size,
            bits: Tuned::detect().ok_or_else(Portable::new),
        }
    }

    #[inline(always)]
    fn make_with(
        &self,
        bits: impl Bits,
        left: &mut Left,
        removal: &mut Removal,
        chance: &mut impl Chance,
    ) -> Made {
        let changed = bits.used(left.blocks.either(removal.seen).0) & removal.columns;
        if changed == 0 && removal.size > 0 {
            return if removal.size == 1 { Made::Later } else { Made::Whole(left.remove(removal)) };
        }
        let wanted = removal.blocks.both(left.blocks);
        let Some(block) = wanted.any(bits, chance) else { return Made::Never };
        let group = self.deal.group(bits, left.blocks, block);
        *removal = Removal {
            blocks: group.blocks,
            seen: left.blocks,
            columns: group.columns,
            size: group.size,
            counts: u64::from(group.size) << (8 * self.deal.colour(block)),
        };
        if group.size == 1 {
            return Made::Later;
        }
        let points = left.remove(removal);
        if bits.used(wanted.both(left.blocks).0) == 0 {
            Made::Whole(points)
        } else {
            Made::Part(points)
        }
    }
}

/// Evaluates an expression with whichever bit operations the machine has.
macro_rules! with {
    ($names:expr, |$bits:ident| $body:expr) => {
        match $names.bits {
            Ok($bits) => $body,
            Err($bits) => $body,
        }
    };
}

impl Reorder<SameGame> for ByBlocks {
    type Position = Left;
    type Move = Removal;

    fn start(&self) -> Left {
        self.start
    }

    #[inline(always)]
    fn temperature(&self) -> f64 {
        60.0
    }

    fn name(&self, left: &Left, click: Click) -> Removal {
        let place = self.size.place(click.cell()).expect("a legal click is on the board");
        with!(self, |bits| Removal::of(Blocks::one(bits, left.blocks.at(bits, place))))
    }

    fn input(&self, left: &Left, made: &Removal) -> Click {
        Click::on(self.size.cell(with!(self, |bits| left.blocks.place_of(bits, &made.blocks))))
    }

    #[inline(always)]
    fn make(&self, left: &mut Left, removal: &mut Removal, chance: &mut impl Chance) -> Made {
        with!(self, |bits| self.make_with(bits, left, removal, chance))
    }

    #[inline(always)]
    fn random(&self, left: &Left, chance: &mut impl Chance) -> Option<Removal> {
        with!(self, |bits| {
            let block = self.deal.grouped(bits, left.blocks).any(bits, chance)?;
            Some(Removal::of(Blocks::one(bits, block)))
        })
    }

    #[inline(always)]
    fn ending(&self, left: &Left) -> i64 {
        let bonus = if left.counts == 0 { CLEARING_BONUS } else { 0 };
        (bonus - left.counts().into_iter().map(points).sum::<i32>()).into()
    }

    #[inline(always)]
    fn near_miss(&self, left: &Left, cooled: f32) -> i64 {
        let price = FIRST_PRICE + (LAST_PRICE - FIRST_PRICE) * cooled;
        match left.counts().into_iter().sum::<u32>() {
            0 => 0,
            blocks => (CLEARING_BONUS - (price * blocks as f32) as i32).max(0).into(),
        }
    }

    /// The most numerous colour, as one group.
    #[inline(always)]
    fn promise(&self, left: &Left) -> i64 {
        let [a, b, c, d, e] = left.counts();
        points(a.max(b).max(c).max(d).max(e)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Game, Stream};
    use proptest::prelude::*;

    /// Plays a random game, and then its moves in another order, beside the rules. Gives all that was made.
    fn play_twice(names: &ByBlocks, start: &State) -> Vec<Removal> {
        let (mut dice, mut made) = (Stream::imagined(b"blocks").dice(0), Vec::<Removal>::new());
        for _ in 0..2 {
            let (mut left, mut state, mut score, mut line) =
                (names.start(), *start, 0, made.clone());
            line.rotate_left(made.len() / 5);
            let mut line = line.into_iter();
            while let Some(mut removal) = line.next().or_else(|| names.random(&left, &mut dice)) {
                let before = left;
                if let Made::Whole(points) | Made::Part(points) =
                    names.make(&mut left, &mut removal, &mut dice)
                {
                    let click = names.input(&before, &removal);
                    assert_eq!(
                        names.name(&before, click).blocks.both(removal.blocks),
                        names.name(&before, click).blocks
                    );
                    SameGame.apply(&mut state, click, 0, &mut dice.clone(), &mut ()).unwrap();
                    assert_eq!(left.counts(), state.board.by_colour().map(|cells| cells.count()));
                    score += points;
                    made.push(removal);
                }
            }
            assert!(state.over);
            assert!(
                start.over
                    || score + names.ending(&left)
                        == SameGame.score(&state) - SameGame.score(start)
            );
        }
        made
    }

    fn boards() -> impl Strategy<Value = String> {
        (1..=15_u8, 1..=15_u8, 1..=5_u8).prop_flat_map(|(columns, rows, colours)| {
            let row = format!("[1-{colours}]{{{columns}}}");
            prop::string::string_regex(&format!("({row}/){{{}}}{row}", rows - 1)).unwrap()
        })
    }

    proptest! {
        #[test]
        fn named_moves_follow_the_rules_in_any_order_and_alike_on_any_machine(board in boards()) {
            let start = SameGame.read(&board).unwrap();
            let portable = ByBlocks { bits: Err(Portable::new()), ..ByBlocks::new(&start) };
            assert_eq!(play_twice(&ByBlocks::new(&start), &start), play_twice(&portable, &start));
        }
    }
}
