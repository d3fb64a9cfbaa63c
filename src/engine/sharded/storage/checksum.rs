//! This file computes the checksum of one compressed block that is written to a temporary file.
//!
//! A count reads such blocks about as fast as memory can be copied, and a CRC would slow it down.
//! So this is Fletcher's checksum, in several lanes that the compiler turns into vector additions.
//! Each lane keeps the sum of its words, and the sum of those sums. The second sum changes when
//! words are moved.

/// The number of words that are added at a time.
const LANES: usize = 8;

/// An odd number with no pattern in its bits. It is 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) fn checksum(words: &[u64]) -> u32 {
    let mut sums = [0_u64; LANES];
    let mut sums_of_sums = [0_u64; LANES];
    let mut add = |row: &[u64; LANES]| {
        for lane in 0..LANES {
            // The shift brings the high bits down, where a change cannot be lost in an overflow.
            sums[lane] = sums[lane].wrapping_add(row[lane] ^ (row[lane] >> 32));
            sums_of_sums[lane] = sums_of_sums[lane].wrapping_add(sums[lane]);
        }
    };
    let (rows, rest) = words.as_chunks::<LANES>();
    rows.iter().for_each(&mut add);
    add(&std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)));

    // A different odd factor for each lane makes the order of the lanes count.
    let mut total = 0_u64;
    for lane in 0..LANES {
        let both = sums[lane].wrapping_add(sums_of_sums[lane].wrapping_mul(MIXER).rotate_left(29));
        total = total.wrapping_add(both.wrapping_mul(MIXER.wrapping_mul(2 * lane as u64 + 1)));
    }
    (total ^ (total >> 32)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flipped_bit_a_zeroed_range_or_two_swapped_words_change_the_checksum() {
        let words: Vec<_> = (1..=43_u64).map(|number| MIXER.wrapping_pow(number as u32)).collect();
        let assert_changes = |damage: &dyn Fn(&mut [u64])| {
            let mut damaged = words.clone();
            damage(&mut damaged);
            assert_ne!(checksum(&damaged), checksum(&words), "{damaged:x?}");
        };
        for first in 0..words.len() {
            for bit in 0..64 {
                assert_changes(&|words| words[first] ^= 1 << bit);
            }
            for second in first + 1..words.len() {
                assert_changes(&|words| words[first..second].fill(0));
                assert_changes(&|words| words.swap(first, second));
                assert_changes(&|words| {
                    words[first] ^= 1 << 63;
                    words[second] ^= 1 << 63;
                });
            }
        }
    }
}
