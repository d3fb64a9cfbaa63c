//! Every rotation, on every instruction set, against moving one order at a time.

use super::*;
use crate::index::FACTORIAL;

fn plain_unrank(mut rank: usize, tiles: usize) -> Vec<usize> {
    let mut unused: Vec<_> = (0..tiles).collect();
    let mut take = |later: usize| {
        let digit = rank / FACTORIAL[later] as usize;
        rank %= FACTORIAL[later] as usize;
        unused.remove(digit)
    };
    (0..tiles).rev().map(&mut take).collect()
}

/// The rank, and whether the order is odd.
fn plain_rank(order: &[usize]) -> (usize, bool) {
    let digit = |i: usize| order[i..].iter().filter(|&&later| later < order[i]).count();
    let rank = (0..order.len()).fold(0, |rank, i| rank * (order.len() - i) + digit(i));
    (rank, (0..order.len()).map(digit).sum::<usize>() % 2 == 1)
}

struct RotatePlane<'a>(Rotation, Layout, &'a [u64]);

impl Work for RotatePlane<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u64> {
        let Self(rotation, layout, words) = self;
        let grew = vec![u64::MAX; layout.blocks.div_ceil(64)];
        let source =
            Source { words, grew: &grew, planes: 1, block_words: layout.block_words, first: 0 };
        let (compiled, mut rotated) =
            (rotation.compile(layout, layout.tiles), vec![0; words.len()]);
        for (block, target) in rotated.chunks_mut(layout.block_words).enumerate() {
            compiled.merge(lanes, source, 0, block, target, &mut Scratch::new());
        }
        rotated
    }
}

fn check(rotation: Rotation, layout: Layout) {
    let states = layout.blocks * layout.block_states;
    let moved = |state: usize| {
        let mut order = plain_unrank(2 * state, layout.tiles);
        if plain_rank(&order).1 != rotation.odd {
            order.swap(layout.tiles - 2, layout.tiles - 1);
        }
        let Rotation { from, to, repeats, .. } = rotation;
        for shift in (0..repeats).map(|repeat| repeat * (from.abs_diff(to) + 1)) {
            let [from, to] = [from, to].map(|it| if from > to { it + shift } else { it - shift });
            let tile = order.remove(from);
            order.insert(to, tile);
        }
        plain_rank(&order).0 / 2
    };
    // Every state up to a block; beyond that, a sample spread over the plane by a prime stride.
    let sample = (0..states.min(layout.block_states)).map(|i| i * 1_000_003 % states);
    let pairs: Vec<_> = sample.map(|state| (state, moved(state))).collect();
    // One plane for each bit of a state's number in the sample tells every state apart.
    let bits = if layout.blocks > 9 { 1 } else { (pairs.len() + 1).ilog2() + 1 };
    for bit in 0..bits {
        let [mut before, mut after] = [0, 1].map(|_| vec![0; layout.blocks * layout.block_words]);
        for (_, (from, to)) in pairs.iter().enumerate().filter(|(i, _)| (i + 1) >> bit & 1 == 1) {
            before[from / 60] |= 1 << (from % 60);
            after[to / 60] |= 1 << (to % 60);
        }
        for instructions in InstructionSet::all() {
            let rotated = instructions.run(RotatePlane(rotation, layout, &before));
            assert!(rotated == after, "{rotation:?} on {layout:?} with {instructions:?}");
        }
    }
}

#[test]
fn every_rotation_equals_moving_single_orders() {
    (2..=11).into_par_iter().for_each(|tiles: usize| {
        // Only a pattern lies on a board five cells wide.
        let reach = if tiles <= 8 { 4 } else { 3 };
        for from in 0..tiles {
            for to in from.saturating_sub(reach)..tiles.min(from + reach + 1) {
                for odd in [false, true] {
                    check(Rotation { from, to, repeats: 1, odd }, Layout::new(tiles));
                }
            }
        }
    });
}

#[test]
fn repeated_rotations_do_too() {
    let cases =
        [(7, 2, 1, 3), (8, 2, 3, 2), (9, 2, 0, 4), (11, 2, 0, 5), (11, 3, 2, 3), (11, 4, 1, 2)];
    cases.into_par_iter().for_each(|(tiles, width, first, repeats)| {
        let last = first + repeats * width - 1;
        for (from, to) in [(first + width - 1, first), (last + 1 - width, last)] {
            check(Rotation { from, to, repeats, odd: repeats % 2 == 1 }, Layout::new(tiles));
        }
    });
}

/// The other tests go through [`InstructionSet::all`], and so pass over what this one names.
#[test]
fn the_widest_vectors_are_chosen_and_those_that_cannot_run_here_are_named() {
    use std::io::Write;

    let tested: Vec<_> = InstructionSet::all().map(|it| format!("{it:?}")).collect();
    assert_eq!(tested.last(), Some(&format!("{:?}", InstructionSet::best())));
    #[cfg(target_arch = "x86_64")]
    assert!(tested.len() > 1 || !is_x86_feature_detected!("avx2"));
    #[cfg(target_arch = "aarch64")]
    assert_eq!(tested.len(), 2);
    let is_missing = |name: &&str| !tested.iter().any(|it| it.starts_with(*name));
    let missing: Vec<_> = ["Avx2", "Avx512", "Neon"].into_iter().filter(is_missing).collect();
    // The harness would hide `eprintln!`.
    writeln!(std::io::stderr(), "not tested on this processor: {}", missing.join(", ")).unwrap();
}
