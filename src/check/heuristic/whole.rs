//! Checking a heuristic on every board.

use super::{Choices, Estimator, HeuristicCheck};
use crate::{
    Board, Distances, Error, Heuristic, Index, Listed, Move, MoveOrder, Oracle, Resources, Result,
    engine::Layout,
    index::{Neighbours, Walker},
    puzzle::Push,
    query::with_guide,
    search::{Guide, Guided, Slide},
    table::Stretch,
};

const WORD: usize = Layout::WORD_STATES;

/// Boards with consecutive numbers, and so with the same moves, and room for their values.
struct Word<'a> {
    first: u64,
    boards: &'a [Board],
    /// Each with the cell where it ends.
    moves: &'a [(Push, usize)],
    values: &'a mut [f64; WORD],
    /// For each move, the values of the boards after it.
    rows: &'a mut [[f64; WORD]],
}

impl Word<'_> {
    /// `own` gives a numbered board's value, and a memo from which to find that `after` a move of
    /// the blank from one cell to another.
    #[inline(always)]
    fn value<M>(
        self,
        own: impl Fn(&Board, u64) -> (f64, M),
        after: impl Fn(&M, &Board, (Push, usize, usize)) -> f64,
    ) {
        let memo = |(at, (board, value)): (usize, (&Board, &mut f64))| {
            let memo;
            (*value, memo) = own(board, self.first + at as u64);
            memo
        };
        let memos: Vec<_> = self.boards.iter().zip(self.values).enumerate().map(memo).collect();
        let blank = self.boards[0].blank();
        for (row, &(push, end)) in self.rows.iter_mut().zip(self.moves) {
            for ((value, memo), board) in row.iter_mut().zip(&memos).zip(self.boards) {
                *value = after(memo, board, (push, blank, end));
            }
        }
    }
}

impl HeuristicCheck {
    /// Checks one of the searches' heuristics on every board, in parallel.
    #[expect(clippy::needless_pass_by_value, reason = "the signature is released")]
    pub fn of_heuristic(
        oracle: &Oracle,
        goal: &Board,
        heuristic: Heuristic,
        count_blank: bool,
    ) -> Result<Self> {
        struct Whole<'a>(&'a Distances, &'a Resources);
        impl Guided for Whole<'_> {
            type Output = Result<HeuristicCheck>;

            fn guided_by(self, guide: &impl Guide) -> Self::Output {
                let after = |memo: &_, board: &Board, (push, to, from): (Push, _, usize)| {
                    if push.tiles > 1 {
                        return board.pushed(push).map_or(0, |next| guide.estimate(&next)).into();
                    }
                    let slide = Slide { tile: board.tiles()[from], from, to };
                    guide.value(&guide.slide(memo, &board.tiles(), slide)).into()
                };
                let own = |board: &Board, _| {
                    let memo = guide.start(&board.tiles());
                    (guide.value(&memo).into(), memo)
                };
                HeuristicCheck::of_all(self.0, &|word| word.value(own, after), self.1)
            }
        }
        let (distances, table) = (oracle.all_distances(goal)?, oracle.table_for(goal, &heuristic)?);
        with_guide(
            (&heuristic, count_blank),
            goal,
            table.as_ref(),
            Whole(&distances, oracle.resources()),
        )?
    }

    /// Checks any function on every board, in parallel. It is called a few times a board.
    pub fn of_function(
        distances: &Distances,
        heuristic: impl Fn(&Board) -> f64 + Sync,
        resources: &Resources,
    ) -> Result<Self> {
        let after = |(): &(), board: &Board, (push, _, _)| {
            board.pushed(push).map_or(0.0, |it| heuristic(&it))
        };
        let own = |board: &Board, _| (heuristic(board), ());
        Self::of_all(distances, &|word| word.value(own, after), resources)
    }

    /// Asks about each board once, and keeps the values.
    pub(super) fn of_batches(
        oracle: &Oracle,
        goal: &Board,
        estimator: &Estimator<'_>,
    ) -> Result<Self> {
        let (index, resources) = (Index::new(goal)?, oracle.resources());
        let _lease = resources.take("keeping the values", 8 * u128::from(index.states()))?;
        let distances = oracle.all_distances(goal)?;
        let mut values = Vec::with_capacity(index.states() as usize);
        let add = |batch: &mut Vec<Board>, run: Listed<'_>| {
            batch.extend_from_slice(run.boards);
            Ok::<_, Error>(())
        };
        let keep =
            |batch: Vec<_>| estimator.values(oracle, goal, &batch).map(|it| values.extend(it));
        distances.list(0..=u32::MAX, None, resources, Vec::new, add, keep)?;
        let after = |(): &(), board: &Board, (push, _, _)| {
            index.after(board, push).map_or(0.0, |number| values[number as usize])
        };
        let own = |_: &Board, number| (values[number as usize], ());
        Self::of_all(&distances, &|word| word.value(own, after), resources)
    }

    fn of_all(
        distances: &Distances,
        value: &(dyn Fn(Word) + Sync),
        resources: &Resources,
    ) -> Result<Self> {
        let (goal, index, metric) =
            (distances.goal(), Index::new(distances.goal())?, distances.metric());
        // Judging moves reads the neighbours' distances, which lie all over the table.
        let held = match distances.in_memory(resources) {
            Err(Error::Memory { .. }) => None,
            held => Some(held?),
        };
        let entries = held.as_ref().map(|held| held.by_index(0..index.states())).transpose()?;
        let neighbours = Neighbours::new(&index, metric)?;
        let check_stretch = |stretch: Stretch| {
            let (mut check, mut walker) = (Self::default(), Walker::new(&index));
            // A stretch lies within one cell of the blank.
            let blank = index.board(stretch.first).blank();
            let moves: Vec<_> = metric.pushes(goal.shape(), blank, MoveOrder::default()).collect();
            let (mut values, mut rows) = ([0.0; WORD], vec![[0.0; WORD]; moves.len()]);
            for (first, distances) in stretch.words(&index) {
                let boards = walker.word(first);
                value(Word { first, boards, moves: &moves, values: &mut values, rows: &mut rows });
                for (at, (board, &distance)) in boards.iter().zip(distances).enumerate() {
                    check.add((board, goal, first + at as u64), values[at], distance.into())?;
                }
                for ((push, _), row) in moves.iter().zip(&rows) {
                    // Each pair is met once, from its upper or left blank.
                    if matches!(push.step, Move::Down | Move::Right) {
                        check.add_pairs(
                            values.iter().zip(&row[..boards.len()]).map(|(a, b)| (*a, *b)),
                        );
                    }
                }
                let Some(all) = entries.as_deref() else { continue };
                let (mut choices, mut are_nearer) = (Choices::NONE, [false; WORD]);
                for (row, (_, base, offsets)) in rows.iter().zip(neighbours.of(first)) {
                    for ((is_nearer, &offset), &distance) in
                        are_nearer.iter_mut().zip(offsets).zip(distances)
                    {
                        *is_nearer = all[base.wrapping_add_signed(offset.into())] < distance;
                    }
                    choices.offer(row, &are_nearer);
                }
                check.add_choices(
                    choices.chances().zip(distances).filter(|it| *it.1 > 0).map(|it| it.0),
                );
            }
            Ok::<_, Error>(check)
        };
        let mut whole = Self::default();
        let merge = |part| {
            whole.merge(part);
            Ok(())
        };
        let (task, distances) = ("checking the heuristic", held.as_ref().unwrap_or(distances));
        distances.sweep(task, &(0..=u32::MAX), resources, check_stretch, merge)?;
        Ok(whole)
    }
}
