//! Each heuristic's guide. Those that read a table are here, since the searches know of none.

use crate::{
    Board, Heuristic, Result, Search, Table,
    error::invalid,
    search::{Crossings, Function, Guide, Guided, LinearConflict, Slide, Tiles, Tilewise},
    table::{Part, Patterns},
};

/// Hands the heuristic of `search`, made ready for `goal`, to code that is compiled for each kind.
pub(crate) fn with_guide<G: Guided>(
    search: &Search,
    goal: &Board,
    table: Option<&Table>,
    task: G,
) -> Result<G::Output> {
    let (heuristic, shape, blank) = (&search.heuristic, goal.shape(), search.counts_blank());
    let table = || table.ok_or_else(|| invalid!("{heuristic} needs a table; call Oracle::solve"));
    match heuristic {
        Heuristic::Misplaced => Ok(task.guided_by(&Tilewise::misplaced(goal, blank))),
        Heuristic::Manhattan => Ok(task.guided_by(&Tilewise::manhattan(goal, blank))),
        Heuristic::LinearConflict => Ok(task.guided_by(&LinearConflict::new(goal))),
        Heuristic::Crossings => Ok(task.guided_by(&Crossings::new(goal))),
        Heuristic::Patterns => Ok(task.guided_by(&Patterns::new(table()?, goal)?)),
        Heuristic::Custom(own) => {
            Function::guide(task, shape, &|board| own.try_estimate(board, goal))
        }
        Heuristic::Exact => {
            let distances = table()?.distances(goal)?;
            Function::guide(task, shape, &|board| Ok(distances.get(board)?.unwrap_or(0)))
        }
    }
}

/// The patterns of a board in both views. The larger sum is the bound.
#[derive(Clone, Copy)]
pub(crate) struct Sums {
    parts: [[Part; Patterns::PARTS]; 2],
    sums: [u32; 2],
}

impl Guide for Patterns<'_> {
    type Memo = Sums;

    fn start(&self, state: &impl Tiles) -> Sums {
        let parts = [0, 1].map(|view| self.parts(view, |cell| state.tile(cell)));
        Sums { parts, sums: parts.map(|parts| parts.iter().map(|part| part.moves()).sum()) }
    }

    #[inline(always)]
    fn slide(&self, before: &Sums, state: &impl Tiles, slide: Slide) -> Sums {
        self.slide_unless(before, state, slide, |_| false)
    }

    #[inline(always)]
    fn slide_unless(
        &self,
        before: &Sums,
        _: &impl Tiles,
        slide: Slide,
        too_high: impl Fn(u32) -> bool,
    ) -> Sums {
        let first = slide_in_view(self, 0, before, slide);
        let second = if too_high(first.1) { first } else { slide_in_view(self, 1, before, slide) };
        Sums { parts: [first.0, second.0], sums: [first.1, second.1] }
    }

    #[inline(always)]
    fn value(&self, memo: &Sums) -> u32 {
        memo.sums[0].max(memo.sums[1])
    }
}

#[inline(always)]
fn slide_in_view(
    patterns: &Patterns<'_>,
    view: usize,
    before: &Sums,
    Slide { tile, from, to }: Slide,
) -> ([Part; Patterns::PARTS], u32) {
    let old = &before.parts[view];
    let (pattern, new) = patterns.slide(view, old, tile, from, to);
    // Selecting keeps the parts in registers, where a store at an index would not.
    let parts = std::array::from_fn(|i| if i == pattern { new } else { old[i] });
    (parts, before.sums[view] + new.moves() - old[pattern].moves())
}
