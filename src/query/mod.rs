//! The oracle: exact distances and optimal paths for any start and goal, by the cheapest means.

mod audit;
mod ladder;
mod round;
mod solve;

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

pub use audit::{Breach, Checked};
use ladder::{Ladder, Means};
use rayon::prelude::*;
use round::Round;

use crate::{
    Algorithm, Answer, Board, Distances, Error, Heuristic, Limit, Limits, MoveOrder, Moves, Puzzle,
    Resources, Result, Search, Table, TableKind, puzzle::Class,
};

/// Lookups that one thread takes at a time. Fewer are not worth waking a thread for.
const LOOKUPS_PER_TASK: usize = 1024;

/// Answers puzzles of any shape exactly, and checks other searches.
///
/// It starts with what costs nothing, and builds a table only when the searching that it has
/// done would have paid for it. Each class of table is built once, while memory lasts. Nothing
/// is kept on disk.
#[derive(Debug, Default)]
pub struct Oracle {
    limits: Limits,
    ladder: Ladder,
}

impl Oracle {
    /// An oracle that keeps within `resources`.
    pub fn new(resources: Resources) -> Self {
        Self { limits: Limits::default(), ladder: Ladder::new(resources) }
    }

    /// Limits the searching for each distance or path. [`solve`](Self::solve) takes its limits
    /// from its [`Search`].
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Answers from `table` from now on, and refuses a goal that it does not serve.
    pub fn use_table(&mut self, table: Table) {
        self.ladder.stored = Some(table);
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.ladder.resources
    }

    /// The length of the shortest path.
    pub fn distance(&mut self, puzzle: &Puzzle) -> Result<Answer<u32>> {
        Ok(self.distances(&[puzzle])?.remove(0))
    }

    /// The length of the shortest path for each puzzle, in parallel.
    pub fn distances(&mut self, puzzles: &[impl Borrow<Puzzle>]) -> Result<Vec<Answer<u32>>> {
        self.answer(&borrowed(puzzles), self.limits, MoveOrder::default())
    }

    /// The first of the shortest paths, in the order `UDLR`.
    pub fn path(&mut self, puzzle: &Puzzle) -> Result<Answer<Moves>> {
        Ok(self.answer(&[puzzle], self.limits, MoveOrder::default())?.remove(0))
    }

    /// The distance of every board to `goal`, from a full table.
    pub fn all_distances(&mut self, goal: &Board) -> Result<Distances> {
        let distances = self.ladder.require(goal, Means::Full)?.distances(goal)?;
        if distances.is_in_index_order() || goal.shape().cells() > ladder::MAX_BUILT_CELLS {
            return Ok(distances);
        }
        // Building afresh is far quicker than reading all of a bit table or a mirrored one.
        match Table::build(goal, TableKind::Byte, self.resources()) {
            Err(Error::Memory { .. }) => Ok(distances),
            other => other?.distances(goal),
        }
    }

    fn answer<T: Sought>(
        &mut self,
        puzzles: &[&Puzzle],
        limits: Limits,
        order: MoveOrder,
    ) -> Result<Vec<Answer<T>>> {
        by_class(puzzles, |puzzles| self.answer_class(puzzles, limits, order))
    }

    /// Searches until the next table is paid for, builds it, and goes on with what is left.
    fn answer_class<T: Sought>(
        &mut self,
        puzzles: &[&Puzzle],
        limits: Limits,
        order: MoveOrder,
    ) -> Result<Vec<Answer<T>>> {
        let goal = puzzles[0].goal();
        let mut answers: Vec<Option<Answer<T>>> = Vec::new();
        loop {
            let rung = self.ladder.rung(goal)?;
            if let Some(table) = rung.table.as_ref().filter(|table| table.is_full()) {
                return look_up(table, puzzles, limits, order);
            }
            answers.resize_with(puzzles.len(), || None);
            let answered = answers.iter().flatten().count() as u64;
            let round = Round::new(
                &rung,
                own_search(rung.table.as_ref(), limits, order),
                answered,
                puzzles.len() as u64,
            );
            let pending = answers.iter_mut().zip(puzzles).filter(|(answer, _)| answer.is_none());
            pending.par_bridge().try_for_each(|(answer, puzzle)| {
                round
                    .attempt(puzzle, self.resources())
                    .map(|found| *answer = found.map(|found| found.map(T::of_path)))
            })?;
            self.ladder.spend(goal, round.spent());
            if answers.iter().all(Option::is_some) {
                return Ok(answers.into_iter().flatten().collect());
            }
            // The next table may need the room that this one takes.
            drop(round);
            drop(rung);
            self.ladder.climb(goal)?;
        }
    }
}

/// IDA* on the best that `table` offers.
fn own_search(table: Option<&Table>, limits: Limits, order: MoveOrder) -> Search {
    let heuristic = match table {
        Some(table) if table.is_full() => Heuristic::Exact,
        Some(_) => Heuristic::Patterns,
        None => Heuristic::LinearConflict,
    };
    Search { heuristic, order, limits, ..Search::new(Algorithm::IdaStar) }
}

fn report_boards(resources: &Resources, done: &AtomicU64, total: usize) -> Result<()> {
    let done = done.fetch_add(1, Relaxed) + 1;
    if total > 1 { resources.report("solving boards", done, Some(total as u64)) } else { Ok(()) }
}

/// A distance or a path.
trait Sought: Send + Sized {
    fn look_up(distances: &Distances, board: &Board, order: MoveOrder) -> Result<Option<Self>>;
    fn of_path(path: Moves) -> Self;
    fn length(&self) -> u32;
}

impl Sought for u32 {
    #[inline]
    fn look_up(distances: &Distances, board: &Board, _: MoveOrder) -> Result<Option<Self>> {
        distances.get(board)
    }

    fn of_path(path: Moves) -> Self {
        path.length()
    }

    fn length(&self) -> u32 {
        *self
    }
}

impl Sought for Moves {
    fn look_up(distances: &Distances, board: &Board, order: MoveOrder) -> Result<Option<Self>> {
        distances.path(board, order)
    }

    fn of_path(path: Moves) -> Self {
        path
    }

    fn length(&self) -> u32 {
        self.len() as u32
    }
}

fn look_up<T: Sought>(
    table: &Table,
    puzzles: &[&Puzzle],
    limits: Limits,
    order: MoveOrder,
) -> Result<Vec<Answer<T>>> {
    let max_depth = limits.depth.unwrap_or(u32::MAX);
    let task = |(puzzles, answers): (&[&Puzzle], &mut [Answer<T>])| {
        let mut distances = table.distances(puzzles[0].goal())?;
        for (puzzle, answer) in puzzles.iter().zip(answers) {
            if puzzle.goal() != distances.goal() {
                distances = table.distances(puzzle.goal())?;
            }
            *answer = match T::look_up(&distances, puzzle.start(), order)? {
                None => Answer::Unreachable,
                Some(found) if found.length() <= max_depth => Answer::Found(found),
                Some(far) => {
                    Answer::Limit(crate::Stop { limit: Limit::Depth, lower_bound: far.length() })
                }
            };
        }
        Ok(())
    };
    let mut answers: Vec<_> = puzzles.iter().map(|_| Answer::Unreachable).collect();
    if puzzles.len() <= LOOKUPS_PER_TASK {
        task((puzzles, &mut answers))?;
    } else {
        puzzles
            .par_chunks(LOOKUPS_PER_TASK)
            .zip(answers.par_chunks_mut(LOOKUPS_PER_TASK))
            .try_for_each(task)?;
    }
    Ok(answers)
}

fn borrowed(puzzles: &[impl Borrow<Puzzle>]) -> Vec<&Puzzle> {
    puzzles.iter().map(Borrow::borrow).collect()
}

/// Answers the puzzles one class of goal at a time, and gives the answers in the puzzles' order.
fn by_class<T>(
    puzzles: &[&Puzzle],
    mut answer: impl FnMut(&[&Puzzle]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let key = |puzzle: &Puzzle| (puzzle.shape(), puzzle.goal().blank());
    let (mut classes, mut first) = (BTreeMap::<Class, Vec<usize>>::new(), 0);
    for run in puzzles.chunk_by(|a, b| key(a) == key(b)) {
        if run.len() == puzzles.len() {
            return answer(puzzles);
        }
        let (shape, blank) = key(run[0]);
        classes.entry(Class::canonical(shape, blank)).or_default().extend(first..first + run.len());
        first += run.len();
    }
    let mut answers = Vec::with_capacity(puzzles.len());
    for places in classes.into_values() {
        let class: Vec<_> = places.iter().map(|&place| puzzles[place]).collect();
        answers.extend(places.into_iter().zip(answer(&class)?));
    }
    answers.sort_by_key(|(place, _)| *place);
    Ok(answers.into_iter().map(|(_, answer)| answer).collect())
}
