//! The numeric view of SameGame.

use super::{State, board::COLOURS, cells::SIDE};
use playproof_engine::Observer;

/// A small board lies in the top left corner, so that a cell is where its input's code says.
#[inline(always)]
pub fn observe(state: &State, to: &mut impl Observer) {
    let planes = to.planes("colour", COLOURS, SIDE as u8, SIDE as u8);
    for (plane, blocks) in planes.chunks_exact_mut(SIDE * SIDE).zip(state.board.by_colour()) {
        let columns = blocks.columns();
        for (row, level) in
            plane.as_chunks_mut::<SIDE>().0.iter_mut().zip((0..state.size.rows).rev())
        {
            row.copy_from_slice(&columns.map(|column| (column >> level & 1) as u8)[..SIDE]);
        }
    }
}
