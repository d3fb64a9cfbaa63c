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
    fn slide(&self, before: &Memo, state: &impl State, slide: Slide) -> Memo {
        self.slide_unless(before, state, slide, |_| false)
    }

    #[inline(always)]
    fn slide_unless(
        &self,
        before: &Memo,
        _: &impl State,
        slide: Slide,
        too_high: impl Fn(u32) -> bool,
    ) -> Memo {
        let first = slide_in_view(self, 0, before, slide);
        let second = if too_high(first.1) { first } else { slide_in_view(self, 1, before, slide) };
        Memo { parts: [first.0, second.0], sums: [first.1, second.1] }
    }

    #[inline(always)]
    fn value(&self, memo: &Memo) -> u32 {
        memo.sums[0].max(memo.sums[1])
    }
}

#[inline(always)]
fn slide_in_view(
    patterns: &Patterns<'_>,
    view: usize,
    before: &Memo,
    Slide { tile, from, to }: Slide,
) -> ([Part; Patterns::PARTS], u32) {
    let old = &before.parts[view];
    let (pattern, new) = patterns.slide(view, old, tile, from, to);
    // Selecting keeps the parts in registers, where a store at an index would not.
    let parts = std::array::from_fn(|i| if i == pattern { new } else { old[i] });
    (parts, before.sums[view] + new.moves() - old[pattern].moves())
}
