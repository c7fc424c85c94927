//! The one order of the search: by rating, and then by something that no two items share.

/// A number that is lower for a higher rating, and of equal ratings for a lower `tie`.
#[inline(always)]
pub fn rank(rating: i64, tie: u64) -> u128 {
    u128::from(rating.cast_unsigned() ^ i64::MAX.cast_unsigned()) << 64 | u128::from(tie)
}

/// A rank's `tie`, where that is an index.
#[inline(always)]
pub fn index(rank: u128) -> usize {
    rank as u64 as usize
}

/// A rank's rating.
#[inline(always)]
pub fn rating(rank: u128) -> i64 {
    (rank >> 64) as i64 ^ i64::MAX
}

/// The rank of a rating that is lower by `charge`, with another `tie`.
#[inline(always)]
pub fn charged(rank: u128, charge: u64, tie: u64) -> u128 {
    u128::from(((rank >> 64) as u64).saturating_add(charge)) << 64 | u128::from(tie)
}

/// The items, highest rating first; equals keep their order. All types share one sort, of numbers.
pub fn best_first<T>(items: Vec<T>, rating: impl Fn(&T) -> i64) -> Vec<T> {
    let mut ranks: Vec<u128> =
        items.iter().zip(0..).map(|(item, index)| rank(rating(item), index)).collect();
    ranks.sort_unstable();
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    ranks.into_iter().filter_map(|rank| items[index(rank)].take()).collect()
}
