//! The 36 cubes as bit planes, laid out as in [`grid8`], so that a whole line rolls at once.

use super::{
    cube::{BOTTOM, Cube, EAST, NORTH, SOUTH, TOP, WEST},
    roll::{Roll, Way},
};
use crate::shared::{bits::spread, grid8};

pub const SIDE: u8 = 6;
pub const CELLS: u64 = grid8::rectangle(SIDE as u32, SIDE as u32);
/// Row 1.
pub const ROW: u64 = CELLS & grid8::FIRST_ROW;
/// Column `a`.
pub const COLUMN: u64 = CELLS & grid8::FIRST_COLUMN;

/// One face of every cube: plane `i` has bit `i` of each colour.
pub type Faces = [u64; 3];

/// The cells in which the two have different colours.
#[inline(always)]
pub fn differ(a: Faces, b: Faces) -> u64 {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])
}

/// For each way, the face that becomes the top, north, east, south, west and bottom.
pub const TIPS: [[usize; 6]; 4] = [
    [EAST, NORTH, BOTTOM, SOUTH, TOP, WEST],
    [WEST, NORTH, TOP, SOUTH, BOTTOM, EAST],
    [SOUTH, TOP, EAST, BOTTOM, WEST, NORTH],
    [NORTH, BOTTOM, EAST, TOP, WEST, SOUTH],
];

/// The plane after those of the six faces.
const FROZEN: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    planes: [u64; FROZEN + 1],
}

impl Board {
    pub const EMPTY: Self = Self { planes: [0; FROZEN + 1] };

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.planes
    }

    #[inline(always)]
    pub fn faces(&self, face: usize) -> Faces {
        [self.planes[3 * face], self.planes[3 * face + 1], self.planes[3 * face + 2]]
    }

    #[inline(always)]
    pub fn tops(&self) -> Faces {
        self.faces(TOP)
    }

    #[inline(always)]
    pub fn frozen(&self) -> u64 {
        self.planes[FROZEN]
    }

    /// The colours of one face along a row, a byte a cell.
    #[inline(always)]
    pub fn row_of_faces(&self, face: usize, row: u8) -> [u8; 8] {
        let [low, middle, high] = self.faces(face);
        let bytes = |plane: u64| spread((plane >> (8 * row)) as u8);
        (bytes(low) | bytes(middle) << 1 | bytes(high) << 2).to_le_bytes()
    }

    pub fn get(&self, index: u32) -> Cube {
        let cell = grid8::cell(index);
        Cube(std::array::from_fn(|face| {
            self.row_of_faces(face, cell.row)[usize::from(cell.column)]
        }))
    }

    /// Puts a cube on an empty cell.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn put(&mut self, index: u32, cube: Cube) {
        let mut bits = 0;
        for (face, &colour) in cube.0.iter().enumerate() {
            bits |= u64::from(colour) << (3 * face);
        }
        for (place, plane) in self.planes.iter_mut().enumerate() {
            *plane |= (bits >> place & 1) << index;
        }
    }

    #[inline(always)]
    pub fn freeze(&mut self, index: u32) {
        self.planes[FROZEN] |= 1 << index;
    }

    #[inline(always)]
    pub fn is_locked(&self, roll: Roll) -> bool {
        self.frozen() & roll.cells() != 0
    }

    /// The cells of the locked rows, and those of the locked columns.
    #[inline(always)]
    fn locks(&self) -> (u64, u64) {
        let frozen = self.frozen();
        // Adding a full row to a row that holds anything carries into the bit after it.
        let rows = (frozen + CELLS) >> SIDE & COLUMN;
        let halves = frozen | frozen >> 24;
        let columns = (halves | halves >> 8 | halves >> 16) & ROW;
        (rows * ROW, columns * COLUMN)
    }

    /// The cells that no roll can change.
    #[inline(always)]
    pub fn stuck(&self) -> u64 {
        let (rows, columns) = self.locks();
        rows & columns
    }

    #[inline(always)]
    pub fn is_frozen_solid(&self) -> bool {
        self.stuck() == CELLS
    }

    /// The cubes with more than one colour, with more than two, and with six.
    #[inline(always)]
    pub fn kinds(&self) -> [u64; 3] {
        let (top, north, bottom) = (self.tops(), self.faces(NORTH), self.faces(BOTTOM));
        let (ends_differ, north_differs) = (differ(top, bottom), differ(top, north));
        let third_colour = north_differs & differ(north, bottom);
        [ends_differ | north_differs, third_colour, third_colour & ends_differ]
    }

    /// The sum of the values of the cubes on these cells.
    #[inline(always)]
    pub fn value(&self, cells: u64) -> u32 {
        let [mixed, three, six] = self.kinds();
        let count = |kind: u64| (kind & cells).count_ones();
        cells.count_ones() + count(mixed) + count(three) + 3 * count(six)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn roll(&mut self, roll: Roll) {
        // Each arm is compiled with constant shifts and faces.
        match roll.way() {
            Way::Left => self.roll_line(Way::Left, roll.cells()),
            Way::Right => self.roll_line(Way::Right, roll.cells()),
            Way::Up => self.roll_line(Way::Up, roll.cells()),
            Way::Down => self.roll_line(Way::Down, roll.cells()),
        }
    }

    #[inline(always)]
    fn roll_line(&mut self, way: Way, line: u64) {
        let before = self.planes;
        for (face, from) in TIPS[way as usize].into_iter().enumerate() {
            for bit in 0..3 {
                self.planes[3 * face + bit] =
                    before[3 * face + bit] & !line | way.wrapped(before[3 * from + bit]) & line;
            }
        }
    }

    /// Removes the cubes on these cells, lets the rest fall, and gives the cells then empty.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn remove(&mut self, cells: u64) -> u64 {
        for plane in &mut self.planes {
            *plane &= !cells;
        }
        grid8::fall(&mut self.planes, cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::bits::ones;
    use playproof_engine::{Chance, Stream};

    #[test]
    fn a_cube_in_the_planes_is_worth_its_number_of_colours() {
        let mut dice = Stream::imagined(b"cubes").dice(0);
        for index in ones(CELLS).chain(ones(CELLS)) {
            let (mut board, cube) = (Board::EMPTY, Cube::draw([25; 4], &mut dice));
            board.put(index, cube);
            assert_eq!((board.get(index), board.value(1 << index)), (cube, cube.value()));
        }
    }

    #[test]
    fn locks_are_the_lines_of_the_frozen_cubes() {
        let mut dice = Stream::imagined(b"locks").dice(0);
        for _ in 0..50 {
            let (mut board, mut rows, mut columns) = (Board::EMPTY, 0, 0);
            for _ in 0..15 {
                let index = 8 * dice.below(6) + dice.below(6);
                board.freeze(index);
                rows |= grid8::row_of(index) & CELLS;
                columns |= grid8::column_of(index) & CELLS;
                assert_eq!(board.locks(), (rows, columns));
            }
        }
    }
}
