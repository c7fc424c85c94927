//! The board as bit planes: runs, valid swaps, falling.

use crate::shared::{
    bits::ones,
    grid8::{self, down, left, right, up},
    swap::Swap,
};
use playproof_engine::Chance;

pub const COLOURS: u8 = 6;

/// What a gem does when it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Row,
    Column,
    Bomb,
}

/// A cell's bit from each plane: three of colour, then two of [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gem(u8);

impl Gem {
    /// The colour gem takes the first code after the colours.
    pub const COLOUR: Self = Self(COLOURS);
    /// What lies beyond a small board. It is never swapped or cleared.
    pub const BLANK: Self = Self(7);

    #[inline(always)]
    pub fn new(colour: u8, kind: Kind) -> Self {
        Self(colour | (kind as u8) << 3)
    }

    #[inline(always)]
    pub fn colour(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        [Kind::Plain, Kind::Row, Kind::Column, Kind::Bomb][usize::from(self.0 >> 3 & 3)]
    }
}

/// Five planes, which hold a [`Gem`] for each cell. Cells beyond a small board have colour code 7,
/// so that, like the colour gem's 6, they are told by having both upper colour bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub planes: [u64; 5],
}

/// The planes that a mode uses: without special gems, those of the kind stay 0.
const fn planes_in_use(special: bool) -> usize {
    if special { 5 } else { 3 }
}

impl Board {
    /// A board of these cells, all still to be [`put`](Self::put).
    #[inline(always)]
    pub fn empty(cells: u64) -> Self {
        Self { planes: [!cells, !cells, !cells, 0, 0] }
    }

    #[inline(always)]
    pub fn cells(&self) -> u64 {
        !(self.planes[0] & self.planes[1] & self.planes[2])
    }

    /// Columns and rows.
    #[inline(always)]
    pub fn size(&self) -> (u32, u32) {
        let cells = self.cells();
        ((cells as u8).trailing_ones(), 8 - cells.leading_zeros() / 8)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Gem {
        Gem((0..5).fold(0, |gem, plane| gem | ((self.planes[plane] >> index & 1) as u8) << plane))
    }

    /// Puts a gem on an empty cell.
    #[inline(always)]
    pub fn put(&mut self, index: u32, gem: Gem) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= u64::from(gem.0 >> bit & 1) << index;
        }
    }

    #[inline(always)]
    pub fn of_colour(&self, colour: u8) -> u64 {
        let plane = |bit: usize| self.planes[bit] ^ u64::from(colour >> bit & 1).wrapping_sub(1);
        plane(0) & plane(1) & plane(2)
    }

    #[inline(always)]
    pub fn colour_gems(&self) -> u64 {
        self.of_colour(Gem::COLOUR.0)
    }

    #[inline(always)]
    pub fn specials(&self) -> u64 {
        self.planes[3] | self.planes[4] | self.colour_gems()
    }

    /// The cells whose colour is that of the cell `distance` bits on, which may be round an edge.
    #[inline(always)]
    pub fn same(&self, distance: u32) -> u64 {
        let [a, b, c, ..] = self.planes;
        !(a ^ a >> distance | b ^ b >> distance | c ^ c >> distance | b & c) & !0 >> distance
    }

    #[inline(always)]
    pub fn runs(&self) -> Runs {
        let (across, down) = (self.same(1) & !grid8::LAST_COLUMN, self.same(8));
        Runs { across: Lines(across & across >> 1), down: Lines(down & down >> 8) }
    }

    #[inline(always)]
    pub fn swapped<const SPECIAL: bool>(mut self, swap: Swap) -> Self {
        for plane in &mut self.planes[..planes_in_use(SPECIAL)] {
            *plane = swap.on(*plane);
        }
        self
    }

    /// The first cells of the swaps, across and down, that bring a gem of this colour into a run.
    ///
    /// ```text
    ///     . U .      The gem L can move to x if x then lies in a run that does not need
    ///     . U .      L's old cell: with both R, both U, both D, or the nearer U and D.
    ///     L x R R    Likewise for the other three sides.
    ///     . D .
    ///     . D .
    /// ```
    #[inline(always)]
    fn swaps_for(&self, colour: u8) -> (u64, u64) {
        let (gems, cells) = (self.of_colour(colour), self.cells());
        let (l, r, u, d) = (right(gems), left(gems), down(gems), up(gems));
        let (ll, rr, uu, dd) = (l & right(l), r & left(r), u & down(u), d & up(d));
        let (row, column) = (ll | rr | l & r, uu | dd | u & d);
        let across = (l & (rr | column) & cells) >> 1 | r & (ll | column) & cells;
        let down = (u & (dd | row) & cells) >> 8 | d & (uu | row) & cells;
        (across, down)
    }

    /// The first cells of the swaps, across and down, that are valid by their special gems alone.
    #[inline(always)]
    fn special_swaps(&self) -> (u64, u64) {
        let (specials, colour, cells) = (self.specials(), self.colour_gems(), self.cells());
        let across = specials & left(specials) | colour & left(cells) | cells & left(colour);
        let down = specials & up(specials) | colour & up(cells) | cells & up(colour);
        (across, down)
    }

    /// The first cells of all valid swaps, across and down.
    #[inline(always)]
    pub fn valid_swaps(&self) -> (u64, u64) {
        let (mut across, mut down) = self.special_swaps();
        for colour in 0..COLOURS {
            let more = self.swaps_for(colour);
            (across, down) = (across | more.0, down | more.1);
        }
        (across, down)
    }

    #[inline(always)]
    pub fn has_valid_swap(&self) -> bool {
        for colour in 0..COLOURS {
            if self.swaps_for(colour) != (0, 0) {
                return true;
            }
        }
        self.special_swaps() != (0, 0)
    }

    #[inline(always)]
    pub fn clear<const SPECIAL: bool>(&mut self, cells: u64) {
        for plane in &mut self.planes[..planes_in_use(SPECIAL)] {
            *plane &= !cells;
        }
    }

    /// Gives the holes that are left on top.
    #[inline(always)]
    pub fn fall<const SPECIAL: bool>(&mut self, holes: u64) -> u64 {
        grid8::fall(&mut self.planes[..planes_in_use(SPECIAL)], holes)
    }

    #[inline(always)]
    pub fn refill(&mut self, holes: u64, chance: &mut impl Chance) {
        for index in ones(holes) {
            self.put(index, Gem(chance.below(COLOURS.into()) as u8 & 7));
        }
    }
}

/// The runs of one direction, in which the next cell is `STEP` bits on. A bit is set wherever three
/// of a colour begin, so a run of `n` is `n - 2` bits in a line.
#[derive(Clone, Copy, Debug)]
pub struct Lines<const STEP: u32>(u64);

impl<const STEP: u32> Lines<STEP> {
    #[inline(always)]
    pub fn cells(self) -> u64 {
        self.0 | self.0 << STEP | self.0 << (2 * STEP)
    }

    /// The first cells of the runs of at least 3, at least 4 and at least 5.
    #[inline(always)]
    pub fn firsts(self) -> [u64; 3] {
        let three = self.0 & !(self.0 << STEP);
        let four = three & self.0 >> STEP;
        [three, four, four & self.0 >> (2 * STEP)]
    }

    /// 30 for a run of 3, 60 for one of 4, 100 for a longer one.
    #[inline(always)]
    pub fn points(self) -> u32 {
        let [three, four, five] = self.firsts();
        30 * three.count_ones() + 30 * four.count_ones() + 40 * five.count_ones()
    }

    /// Each run on its own.
    pub fn each(self) -> impl Iterator<Item = Self> {
        ones(self.firsts()[0])
            .map(move |first| Self((0..5).fold(1 << first, |run, _| run | run << STEP & self.0)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Runs {
    pub across: Lines<1>,
    pub down: Lines<8>,
}

impl Runs {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.across.0 | self.down.0 == 0
    }

    #[inline(always)]
    pub fn cells(self) -> u64 {
        self.across.cells() | self.down.cells()
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        self.across.points() + self.down.points()
    }
}
