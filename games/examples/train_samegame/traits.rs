//! What patterns have in common.

use crate::features::{COUNT, NEIGHBOURS, PARTNERS, STACK, pair, pairs};

/// The traits that a pattern shares with others, as arbitrary labels. Training learns an
/// embedding for each trait and adds them up, so that rare patterns profit from common ones.
pub fn traits(pattern: usize) -> Vec<[u16; 4]> {
    let unpair = |index: u16| {
        let high = (0..).find(|&high| pairs(high + 1) > index).unwrap_or(0);
        (high, index - pairs(high))
    };
    let pattern = pattern as u16;
    if pattern < NEIGHBOURS {
        let (centre, (a, b)) = (pattern / pairs(32), unpair(pattern % pairs(32)));
        vec![[0, centre, a, 0], [0, centre, b, 0], [1, centre, pair(a >> 1 & 7, b >> 1 & 7), 0]]
    } else if pattern < PARTNERS {
        let (rest, across) = ((pattern - NEIGHBOURS) / pairs(5), (pattern - NEIGHBOURS) % pairs(5));
        let (saved, far, upright) = (rest / 100, rest / 25 % 4, rest % 25);
        vec![
            [2, saved, far, upright],
            [3, saved, across, upright / 5],
            [4, saved, across, upright % 5],
        ]
    } else if pattern < STACK {
        let (rest, sideways) = ((pattern - PARTNERS) / pairs(6), (pattern - PARTNERS) % pairs(6));
        let (place, grouped, in_column, (a, b)) =
            (rest / 8, rest / 4 % 2, rest % 4, unpair(sideways));
        let ways = u16::from(a > 2) + u16::from(b > 2) + u16::from(in_column > 0);
        vec![
            [5, grouped, in_column, sideways],
            [6, grouped, place, ways],
            [7, grouped, place / 3, sideways],
        ]
    } else if pattern < COUNT {
        let (level, under, rest) =
            ((pattern - STACK) / 90, (pattern - STACK) / 6 % 15, (pattern - STACK) % 6);
        vec![[8, level, rest, 0], [9, under, rest, 0]]
    } else {
        let (count, of) = ((pattern - COUNT) / 3, (pattern - COUNT) % 3);
        (0..=count).map(|least| [10, of, least, 0]).collect()
    }
}
