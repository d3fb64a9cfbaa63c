//! Checks a heuristic on every board, with the distances of a full table.
//!
//! The table is cut into segments, which the threads check in parallel. Their results are merged in
//! index order, so the floating-point sums do not depend on the number of threads. Each segment is
//! checked one *word* at a time: up to 60 boards with consecutive indices and the same moves.

use super::{
    estimator::Estimator,
    record::{AfterMove, Group},
    report::HeuristicCheck,
    word::{BlankMove, WORD_LEN, Word},
};
use crate::{
    Board, Distances, Error, Heuristic, Index, Listed, Metric, Move, MoveOrder, Oracle, Resources,
    Result,
    index::{Neighbours, Walker},
    query::with_evaluator,
    search::{Evaluator, EvaluatorTask, Slide},
    table::Segment,
};

/// A function that fills in the heuristic values of a word. It is called only once for each word,
/// so the dynamic dispatch costs little.
type FillValues<'a> = dyn Fn(Word) + Sync + 'a;

impl HeuristicCheck {
    /// Checks `estimator` on every board that can reach `goal`, or on a sample if no full table
    /// fits in memory.
    ///
    /// The sample is `count` scrambles of all lengths up to a limit. A scramble is left out if it
    /// repeats an earlier one, or if a short search cannot find its distance. `seed` is called only
    /// if a sample is drawn, and [`is_sample`](Self::is_sample) is then set.
    ///
    /// Fails if the estimator fails or gives a value that is not finite.
    pub fn of_space(
        oracle: &Oracle,
        goal: &Board,
        estimator: &Estimator<'_>,
        count: u64,
        seed: impl FnOnce() -> u64,
    ) -> Result<Self> {
        let of_every_board = match estimator {
            Estimator::Named(heuristic, count_blank) => {
                Self::of_heuristic(oracle, goal, heuristic.clone(), *count_blank)
            }
            Estimator::Batches(_) => check_in_batches(oracle, goal, estimator),
        };
        match of_every_board {
            Err(Error::Memory { .. } | Error::TooLarge { .. }) => {
                Self::of_scrambles(oracle, goal, estimator, count, seed())
            }
            result => result,
        }
    }

    /// Checks one of the searches' heuristics on every board that can reach `goal`, in parallel.
    /// If `count_blank` is true, the heuristic counts the blank as a tile.
    ///
    /// Fails if no full table for `goal` fits in memory.
    #[expect(clippy::needless_pass_by_value, reason = "the signature is released")]
    pub fn of_heuristic(
        oracle: &Oracle,
        goal: &Board,
        heuristic: Heuristic,
        count_blank: bool,
    ) -> Result<Self> {
        let distances = oracle.all_distances(goal)?;
        let table = oracle.table_for_heuristic(goal, &heuristic)?;
        let task = CheckNamed { distances: &distances, resources: oracle.resources() };
        with_evaluator(&heuristic, count_blank, goal, table.as_ref(), task)?
    }

    /// Checks any function on every board in `distances`, in parallel. The function is called
    /// several times for each board.
    ///
    /// Fails if it gives a value that is not finite.
    pub fn of_function(
        distances: &Distances,
        heuristic: impl Fn(&Board) -> f64 + Sync,
        resources: &Resources,
    ) -> Result<Self> {
        let evaluate = |board: &Board, _index| (heuristic(board), ());
        let evaluate_after = |(): &(), board: &Board, blank_move: BlankMove| {
            board.pushed(blank_move.push).map_or(0.0, |neighbour| heuristic(&neighbour))
        };
        check_table(distances, &|word| word.fill_values(evaluate, evaluate_after), resources)
    }
}

/// The task of checking a named heuristic on every board. It is compiled separately for each
/// heuristic.
struct CheckNamed<'a> {
    distances: &'a Distances,
    resources: &'a Resources,
}

impl EvaluatorTask for CheckNamed<'_> {
    type Output = Result<HeuristicCheck>;

    fn run_with(self, evaluator: &impl Evaluator) -> Self::Output {
        let evaluate = |board: &Board, _index| {
            let memo = evaluator.start(&board.tiles());
            (f64::from(evaluator.value(&memo)), memo)
        };
        let evaluate_after = |memo: &_, board: &Board, blank_move: BlankMove| {
            let BlankMove { push, old_blank, new_blank } = blank_move;
            // After a push of several tiles, the value is computed afresh.
            if push.tiles > 1 {
                let value =
                    board.pushed(push).map_or(0, |neighbour| evaluator.estimate(&neighbour));
                return f64::from(value);
            }
            let slide = Slide { tile: board.tiles()[new_blank], from: new_blank, to: old_blank };
            f64::from(evaluator.value(&evaluator.slide(memo, &board.tiles(), slide)))
        };
        let fill_values = |word: Word| word.fill_values(evaluate, evaluate_after);
        check_table(self.distances, &fill_values, self.resources)
    }
}

/// Checks an estimator that takes batches. It is asked about each board only once, so the values of
/// all boards are kept in memory.
fn check_in_batches(
    oracle: &Oracle,
    goal: &Board,
    estimator: &Estimator<'_>,
) -> Result<HeuristicCheck> {
    let resources = oracle.resources();
    let index = Index::new(goal)?;
    let bytes = size_of::<f64>() as u128 * u128::from(index.states());
    let _lease = resources.try_lease("keeping the values", bytes)?;
    let distances = oracle.all_distances(goal)?;

    // The boards are listed in index order, so a board's index is the position of its value.
    let mut values = Vec::with_capacity(index.states() as usize);
    let add_to_batch = |batch: &mut Vec<Board>, listed: Listed<'_>| {
        batch.extend_from_slice(listed.boards);
        Ok::<_, Error>(())
    };
    let evaluate_batch = |batch: Vec<Board>| {
        values.extend(estimator.values(oracle, goal, &batch)?);
        Ok(())
    };
    distances.list(0..=u32::MAX, None, resources, Vec::new, add_to_batch, evaluate_batch)?;

    let look_up = |_: &Board, number| (values[number as usize], ());
    let look_up_after = |(): &(), board: &Board, blank_move: BlankMove| {
        index.number_after(board, blank_move.push).map_or(0.0, |number| values[number as usize])
    };
    check_table(&distances, &|word| word.fill_values(look_up, look_up_after), resources)
}

/// Checks, on every board in `distances`, the heuristic whose values `fill_values` gives.
fn check_table(
    distances: &Distances,
    fill_values: &FillValues<'_>,
    resources: &Resources,
) -> Result<HeuristicCheck> {
    let index = Index::new(distances.goal())?;
    // Judging a move reads the neighbour's distance, which may lie anywhere in the table. So moves
    // are judged only if the whole table fits in memory as bytes.
    let in_memory = match distances.in_memory(resources) {
        Ok(in_memory) => Some(in_memory),
        Err(Error::Memory { .. }) => None,
        Err(error) => return Err(error),
    };
    let all_distances = match &in_memory {
        Some(in_memory) => Some(in_memory.by_index(0..index.states())?),
        None => None,
    };
    let checker = SegmentChecker {
        goal: distances.goal(),
        metric: distances.metric(),
        index: &index,
        neighbour_indices: &Neighbours::new(&index, distances.metric())?,
        all_distances: all_distances.as_deref(),
        fill_values,
    };

    let mut total = HeuristicCheck::default();
    let check_segment = |segment: Segment| checker.check(&segment);
    let merge = |part| {
        total.merge(part);
        Ok(())
    };
    let table = in_memory.as_ref().unwrap_or(distances);
    table.scan("checking the heuristic", &(0..=u32::MAX), resources, check_segment, merge)?;
    Ok(total)
}

/// All that a thread needs in order to check one segment of the table.
struct SegmentChecker<'a> {
    goal: &'a Board,
    metric: Metric,
    index: &'a Index,
    neighbour_indices: &'a Neighbours<'a>,
    /// The distance of every board, by index, if they fit in memory.
    all_distances: Option<&'a [u8]>,
    fill_values: &'a FillValues<'a>,
}

impl SegmentChecker<'_> {
    /// Returns the result for the boards of one segment.
    fn check(&self, segment: &Segment) -> Result<HeuristicCheck> {
        // All boards of a segment have their blank in the same cell, and so have the same moves.
        let moves = self.moves_from(self.index.board(segment.first).blank());
        let mut values = [0.0; WORD_LEN];
        let mut neighbours: Vec<_> = moves.iter().map(unfilled_neighbours).collect();
        let mut walker = Walker::new(self.index);
        let mut check = HeuristicCheck::default();

        for (first_index, distances) in segment.words(self.index) {
            let boards = walker.word(first_index);
            (self.fill_values)(Word {
                first_index,
                boards,
                moves: &moves,
                values: &mut values,
                neighbours: &mut neighbours,
            });
            if let Some(all_distances) = self.all_distances {
                self.mark_nearer(first_index, distances, all_distances, &mut neighbours);
            }
            check.record(&Group {
                goal: self.goal,
                boards,
                first_number: first_index,
                values: &values,
                distances,
                neighbours: &neighbours,
                is_new: true,
                can_judge_moves: self.all_distances.is_some(),
            })?;
        }
        Ok(check)
    }

    /// Returns the moves of a board whose blank is in the cell `old_blank`.
    fn moves_from(&self, old_blank: usize) -> Vec<BlankMove> {
        let pushes = self.metric.pushes(self.goal.shape(), old_blank, MoveOrder::default());
        pushes.map(|(push, new_blank)| BlankMove { push, old_blank, new_blank }).collect()
    }

    /// Marks which `neighbours` are nearer the goal than their boards. The boards are the word that
    /// starts at `first_index`, and `distances` holds their own distances.
    #[inline(always)]
    fn mark_nearer(
        &self,
        first_index: u64,
        distances: &[u8],
        all_distances: &[u8],
        neighbours: &mut [AfterMove<WORD_LEN>],
    ) {
        // After one move, each board's index is at a small offset from the first board's.
        let indices = self.neighbour_indices.of(first_index);
        for (after_move, (_, base, offsets)) in neighbours.iter_mut().zip(indices) {
            let slots = after_move.are_nearer.iter_mut();
            for ((is_nearer, &offset), &distance) in slots.zip(offsets).zip(distances) {
                *is_nearer = all_distances[base.wrapping_add_signed(offset.into())] < distance;
            }
        }
    }
}

/// Returns the arrays for the neighbours after `blank_move`, yet to be filled in.
fn unfilled_neighbours(blank_move: &BlankMove) -> AfterMove<WORD_LEN> {
    AfterMove {
        values: [0.0; WORD_LEN],
        are_nearer: [false; WORD_LEN],
        // Each pair is counted from the board whose blank is higher up or further left.
        is_new_pair: matches!(blank_move.push.step, Move::Down | Move::Right),
    }
}
