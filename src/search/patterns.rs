//! Pattern tables as a heuristic: the larger of the two views' sums.

use super::{
    guide::Guide,
    state::{Slide, State, Tiles},
};
use crate::table::{Part, Patterns};

#[derive(Clone, Copy)]
pub(crate) struct Memo {
    parts: [[Part; Patterns::PARTS]; 2],
    sums: [u32; 2],
}

impl Guide for Patterns<'_> {
    type Memo = Memo;

    fn start(&self, state: &impl Tiles) -> Memo {
        let parts = [0, 1].map(|view| self.parts(view, |cell| state.tile(cell)));
        Memo { parts, sums: parts.map(|parts| parts.iter().map(|part| part.moves()).sum()) }
    }

    #[inline(always)]
    fn slide(&self, before: &Memo, _: &impl State, Slide { tile, from, to }: Slide) -> Memo {
        let view = |view: usize| {
            let (old, sum) = (&before.parts[view], before.sums[view]);
            let (pattern, new) = Patterns::slide(self, view, old, tile, from, to);
            // Selecting keeps the parts in registers, where a store at an index would not.
            (
                std::array::from_fn(|i| if i == pattern { new } else { old[i] }),
                sum + new.moves() - old[pattern].moves(),
            )
        };
        let (first, second) = (view(0), view(1));
        Memo { parts: [first.0, second.0], sums: [first.1, second.1] }
    }

    #[inline(always)]
    fn value(&self, memo: &Memo) -> u32 {
        memo.sums[0].max(memo.sums[1])
    }
}
