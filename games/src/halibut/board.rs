//! The two layers of the board, as bit planes: shifting, changing, falling and pulling.
//!
//! The board lies in the top left of an 8 by 8 grid. Column `h` and row 8 stay empty, so a plane
//! can be moved by one cell without a mask.

use super::input::{Layers, Shift, Use};
use crate::shared::grid8;

pub const SIDE: u32 = 7;
pub const CELLS: u64 = grid8::rectangle(SIDE, SIDE);

/// A set of cells for each colour, or for each shape. It fills one 256-bit register.
pub type Planes = [u64; 4];

/// The cells that are in any of the planes.
#[inline(always)]
pub fn union(planes: &Planes) -> u64 {
    planes[0] | planes[1] | planes[2] | planes[3]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Colours,
    Shapes,
}

impl Layer {
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Colours => Self::Shapes,
            Self::Shapes => Self::Colours,
        }
    }
}

/// A colour and a shape, each from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub colour: u8,
    pub shape: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Panel(Kind),
    Wild { colour: u8 },
    Button,
}

/// A panel is in one plane of each layer. The wild is in one colour and in all four shapes. The
/// button is in no plane, and nor is a hole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub colours: Planes,
    pub shapes: Planes,
}

impl Board {
    #[inline(always)]
    pub fn wild(&self) -> u64 {
        self.shapes[0] & self.shapes[1]
    }

    /// The button's cell, on a board without holes.
    #[inline(always)]
    pub fn button(&self) -> u64 {
        CELLS & !union(&self.colours)
    }

    #[inline(always)]
    pub fn layer(&self, layer: Layer) -> &Planes {
        match layer {
            Layer::Colours => &self.colours,
            Layer::Shapes => &self.shapes,
        }
    }

    /// The panels of a kind, together with the wild.
    #[inline(always)]
    pub fn matching(&self, kind: Kind) -> u64 {
        (self.colours[usize::from(kind.colour % 4)] | self.wild())
            & self.shapes[usize::from(kind.shape % 4)]
    }

    /// Whether some panel has this colour or shape.
    #[inline(always)]
    pub fn shows(&self, layer: Layer, value: u8) -> bool {
        self.layer(layer)[usize::from(value % 4)] & !self.wild() != 0
    }

    pub fn get(&self, index: u32) -> Piece {
        let value = |planes: Planes| (0..4).find(|&at| planes[usize::from(at)] >> index & 1 == 1);
        match value(self.colours).zip(value(self.shapes)) {
            None => Piece::Button,
            Some((colour, _)) if self.wild() >> index & 1 == 1 => Piece::Wild { colour },
            Some((colour, shape)) => Piece::Panel(Kind { colour, shape }),
        }
    }

    /// Puts a piece in a hole.
    #[inline(always)]
    pub fn put(&mut self, index: u32, piece: Piece) {
        let cell = 1 << index;
        match piece {
            Piece::Panel(kind) => {
                self.colours[usize::from(kind.colour % 4)] |= cell;
                self.shapes[usize::from(kind.shape % 4)] |= cell;
            }
            Piece::Wild { colour } => {
                self.colours[usize::from(colour % 4)] |= cell;
                self.shapes.iter_mut().for_each(|plane| *plane |= cell);
            }
            Piece::Button => {}
        }
    }

    #[inline(always)]
    pub fn shifted(mut self, shift: Shift) -> Self {
        // A layer that stays has an empty line to rotate, which spares a branch.
        let line = shift.line.cells();
        let colours = if shift.layers == Layers::Shapes { 0 } else { line };
        let shapes = if shift.layers == Layers::Colours { 0 } else { line };
        let on = shift.line.step() * u32::from(shift.distance);
        let back = shift.line.step() * SIDE - on;
        rotate(&mut self.colours, colours, on, back);
        rotate(&mut self.shapes, shapes, on, back);
        self
    }

    /// The board once every `from` has become `to`.
    #[inline(always)]
    pub fn changed(mut self, Use { layer, from, to }: Use) -> Self {
        let wild = self.wild();
        let (planes, stays) = match layer {
            Layer::Colours => (&mut self.colours, 0),
            Layer::Shapes => (&mut self.shapes, wild),
        };
        planes[usize::from(to % 4)] |= std::mem::replace(&mut planes[usize::from(from % 4)], stays);
        self
    }

    /// Turns cells into holes.
    #[inline(always)]
    pub fn clear(&mut self, cells: u64) {
        for planes in [&mut self.colours, &mut self.shapes] {
            planes.iter_mut().for_each(|plane| *plane &= !cells);
        }
    }

    /// Drops the pieces into the holes below them, and gives the holes then left.
    #[inline(always)]
    pub fn fall(&mut self, holes: u64) -> u64 {
        let mut layers = [self.colours, self.shapes];
        let holes = grid8::fall(layers.as_flattened_mut(), holes);
        [self.colours, self.shapes] = layers;
        holes
    }

    /// Closes each row up to the left, and gives the holes then left.
    #[inline(always)]
    pub fn pull(&mut self, mut holes: u64) -> u64 {
        loop {
            // Every piece with a hole anywhere to its left moves by one. Subtracting 1 from a row
            // flips its bits up to its first hole; column `h` stops the borrow in a full row.
            let stopped = holes | grid8::LAST_COLUMN;
            let moving = CELLS & !holes & !(stopped - grid8::FIRST_COLUMN);
            if moving == 0 {
                return holes;
            }
            for planes in [&mut self.colours, &mut self.shapes] {
                for plane in planes {
                    *plane = *plane & !moving | (*plane & moving) >> 1;
                }
            }
            holes = (holes | moving) & !(moving >> 1);
        }
    }
}

/// Moves the bits of `line` up by `on`; those that pass its end go down by `back` instead.
#[inline(always)]
fn rotate(planes: &mut Planes, line: u64, on: u32, back: u32) {
    for plane in planes {
        let held = *plane & line;
        *plane = *plane & !line | (held << on | held >> back) & line;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::bits::ones;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pulling_moves_each_piece_as_far_as_it_has_holes_to_its_left(plane: u64, holes: u64) {
            let holes = holes & CELLS;
            let pulled = |set: u64| -> u64 {
                let gap = |from| (holes & grid8::row_of(from) & !(!0 << from)).count_ones();
                ones(set & CELLS & !holes).map(|from| 1 << (from - gap(from))).sum()
            };
            let mut board = Board { colours: [plane & CELLS & !holes; 4], shapes: [0; 4] };
            prop_assert_eq!(board.pull(holes), CELLS & !pulled(CELLS));
            prop_assert_eq!(board.colours[0], pulled(plane));
        }
    }
}
