//! Makes the evaluator for each [`Heuristic`]. An evaluator is a heuristic that has been prepared
//! for one goal.
//!
//! The evaluators that read a table are defined here, because the module `search` knows no tables.

use crate::{
    Board, Heuristic, Result, Table,
    error::invalid,
    search::{
        BoardFunction, Crossings, Evaluator, EvaluatorTask, LinearConflict, Slide, TileCosts, Tiles,
    },
    table::{PatternLookup, Placements},
};

/// Prepares `heuristic` for `goal`, runs `task` with that evaluator, and returns the task's output.
///
/// `count_blank` is as in [`Search::count_blank`](crate::Search::count_blank). `table` is the table
/// that the heuristic reads, if it reads one. Fails if that table is missing or does not serve
/// `goal`, or if the heuristic itself fails.
pub(crate) fn with_evaluator<T: EvaluatorTask>(
    heuristic: &Heuristic,
    count_blank: bool,
    goal: &Board,
    table: Option<&Table>,
    task: T,
) -> Result<T::Output> {
    let required_table =
        || table.ok_or_else(|| invalid!("{heuristic} needs a table; call Oracle::solve"));
    match heuristic {
        Heuristic::Misplaced => Ok(task.run_with(&TileCosts::misplaced(goal, count_blank))),
        Heuristic::Manhattan => Ok(task.run_with(&TileCosts::manhattan(goal, count_blank))),
        Heuristic::LinearConflict => Ok(task.run_with(&LinearConflict::new(goal))),
        Heuristic::Crossings => Ok(task.run_with(&Crossings::new(goal))),
        Heuristic::Patterns => Ok(task.run_with(&PatternLookup::new(required_table()?, goal)?)),
        Heuristic::Custom(custom) => {
            let estimate = |board: &Board| custom.try_estimate(board, goal);
            BoardFunction::run_task(task, goal.shape(), &estimate)
        }
        Heuristic::Exact => {
            let distances = required_table()?.distances(goal)?;
            let distance = |board: &Board| Ok(distances.get(board)?.unwrap_or(0));
            BoardFunction::run_task(task, goal.shape(), &distance)
        }
    }
}

/// Pattern tables have two *views* of a board: view 0 is the board itself, and view 1 is its mirror
/// image, if the goal is symmetric. Each view gives a sum of table entries, and the estimate is the
/// larger sum.
impl Evaluator for PatternLookup<'_> {
    /// The memo has the placement of the patterns in each view, and the sum of their entries.
    type Memo = [Placements; 2];

    fn start(&self, state: &impl Tiles) -> [Placements; 2] {
        [0, 1].map(|view| self.look_up(view, |cell| state.tile(cell)))
    }

    #[inline(always)]
    fn slide(&self, before: &[Placements; 2], state: &impl Tiles, slide: Slide) -> [Placements; 2] {
        self.slide_with_cutoff(before, state, slide, |_| false)
    }

    /// The mirrored view is not read if the first view's sum is already too high.
    #[inline(always)]
    fn slide_with_cutoff(
        &self,
        before: &[Placements; 2],
        _state: &impl Tiles,
        Slide { from, to, .. }: Slide,
        is_too_high: impl Fn(u32) -> bool,
    ) -> [Placements; 2] {
        let mut views = *before;
        views[0].update(&self.slide(0, &before[0], from, to));
        if self.is_mirrored && !is_too_high(views[0].moves.into()) {
            views[1].update(&self.slide(1, &before[1], from, to));
        } else {
            views[1].moves = 0;
        }
        views
    }

    #[inline(always)]
    fn value(&self, views: &[Placements; 2]) -> u32 {
        views[0].moves.max(views[1].moves).into()
    }
}
