//! Answering many puzzles: by lookup where there is a full table, and otherwise in rounds of
//! searches, each of which ends when the next table is paid for.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{Oracle, Worth, cache::Rung, policy, runner::Runner};
use crate::{
    Answer, Board, Distances, Index, Limit, Limits, Metric, MoveOrder, Moves, Puzzle, Result,
    Search, Stop, Table, error::invalid, platform::threads, puzzle::Class,
};

/// Lookups that one thread takes at a time. Fewer are not worth waking a thread for.
const LOOKUPS_PER_TASK: usize = 1024;

/// How to answer, whatever the puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Request {
    pub limits: Limits,
    pub order: MoveOrder,
}

/// A distance or a path.
pub(super) trait Sought: Send + Sized {
    fn look_up(distances: &Distances, board: &Board, order: MoveOrder) -> Result<Option<Self>>;
    fn of_path(path: Moves, metric: Metric) -> Self;
    fn length(&self, metric: Metric) -> u32;
}

impl Oracle {
    /// Like [`distances`](Self::distances), for boards whose `tiles` lie end to end, as in the rows
    /// of a matrix. Fails at the first row that is no board.
    ///
    /// ```
    /// use tilebase::{Answer, Oracle};
    ///
    /// let tiles = [1, 2, 0, 3, /**/ 2, 1, 3, 0];
    /// let answers = Oracle::default().flat_distances(&"1 2/3 0".parse()?, &tiles)?;
    /// assert_eq!(answers, [Answer::Found(1), Answer::Unreachable]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn flat_distances(&self, goal: &Board, tiles: &[u8]) -> Result<Vec<Answer<u32>>> {
        let (cells, mut answers) = (goal.shape().cells(), Vec::new());
        for rows in tiles.chunks(64 * LOOKUPS_PER_TASK * cells) {
            let first = answers.len();
            let board = |(row, tiles): (usize, &[u8])| {
                Board::new(goal.shape(), tiles)
                    .map_err(|cause| invalid!("row {}: {cause}", first + row))
            };
            if let Some(table) = self.cache.rung(goal)?.table.filter(Table::is_full) {
                let distances = table.distances(goal)?;
                let look_up = |(task, (rows, answers)): (usize, (&[u8], &mut [_]))| {
                    let quick = distances.get_some(rows);
                    for (row, (tiles, answer)) in rows.chunks(cells).zip(answers).enumerate() {
                        let found = match quick[row] {
                            Some(distance) => Some(distance.into()),
                            None => distances.get(&board((task * Index::AT_ONCE + row, tiles))?)?,
                        };
                        *answer = self.request.answer(found, self.metric());
                    }
                    Ok(())
                };
                answers.resize(first + rows.len().div_ceil(cells), Answer::Unreachable);
                threads()?;
                let tasks = rows.par_chunks(Index::AT_ONCE * cells);
                let tasks = tasks.zip(answers[first..].par_chunks_mut(Index::AT_ONCE));
                let tasks = tasks.with_min_len(LOOKUPS_PER_TASK / Index::AT_ONCE);
                tasks.enumerate().map(look_up).find_first(Result::is_err).unwrap_or(Ok(()))?;
            } else {
                let puzzle = |row| Puzzle::new(board(row)?, goal.clone());
                let puzzles: Result<Vec<_>> = rows.chunks(cells).enumerate().map(puzzle).collect();
                answers.extend(self.distances(&puzzles?)?);
            }
        }
        Ok(answers)
    }

    pub(super) fn answer<T: Sought>(
        &self,
        puzzles: &[impl Borrow<Puzzle>],
        request: Request,
    ) -> Result<Vec<Answer<T>>> {
        by_class(puzzles, |puzzles| {
            let (goal, mut answers) = (puzzles[0].goal(), Vec::new());
            loop {
                let rung = self.cache.rung(goal)?;
                if let Some(table) = rung.table.as_ref().filter(|table| table.is_full()) {
                    return request.look_up_all(table, puzzles);
                }
                answers.resize_with(puzzles.len(), || None);
                self.round(&rung, request, puzzles, &mut answers)?;
                // The next table may need the room that this one takes.
                drop(rung.table);
                match rung.next.filter(|_| answers.iter().any(Option::is_none)) {
                    Some((means, _)) => self.cache.climb(goal, means)?,
                    None => return Ok(answers.into_iter().flatten().collect()),
                }
            }
        })
    }

    /// One try at the puzzles that have no answer yet.
    fn round<T: Sought>(
        &self,
        rung: &Rung,
        Request { limits, order }: Request,
        puzzles: &[&Puzzle],
        answers: &mut [Option<Answer<T>>],
    ) -> Result<()> {
        let (table, total) = (rung.table.as_ref(), puzzles.len() as u64);
        let search = Search::shortest(table, self.metric(), limits, order);
        let runner = Runner { search: &search, table, resources: self.resources() };
        let earlier = answers.iter().flatten().count() as u64;
        let (answered, spent) = (AtomicU64::new(earlier), AtomicU64::new(0));
        let pending = answers.iter_mut().zip(puzzles).filter(|(answer, _)| answer.is_none());
        threads()?;
        pending.par_bridge().try_for_each(|(answer, puzzle)| {
            let done = answered.load(Relaxed);
            let left = rung.next.map(|(_, allowance)| {
                policy::nodes_left(allowance, spent.load(Relaxed), done - earlier, total - done)
            });
            let bans = table.map(|table| self.cache.bans(puzzle.shape(), order, table));
            let budget = policy::budget(left, limits.nodes, rung.below_full);
            let (cost, found) = runner.attempt(puzzle, bans.as_deref(), budget)?;
            spent.fetch_add(cost, Relaxed);
            *answer = found.map(|found| found.map(|path| T::of_path(path, search.metric)));
            if answer.is_some() { self.report_board(&answered, total) } else { Ok(()) }
        })?;
        if let Some((means, _)) = rung.next {
            self.cache.spend(puzzles[0].goal(), means, spent.into_inner());
        }
        Ok(())
    }

    pub(super) fn report_board(&self, done: &AtomicU64, total: u64) -> Result<()> {
        let done = done.fetch_add(1, Relaxed) + 1;
        if total > 1 {
            self.resources().report("solving boards", done, Some(total))
        } else {
            Ok(())
        }
    }
}

impl Request {
    /// The same, for an answer of that `worth`.
    pub fn within(mut self, worth: Worth) -> Self {
        self.limits.nodes = self.limits.nodes.into_iter().chain(worth.nodes()).min();
        self
    }

    /// The answer for what a table has `found`.
    #[inline]
    pub fn answer<T: Sought>(self, found: Option<T>, metric: Metric) -> Answer<T> {
        match found {
            None => Answer::Unreachable,
            Some(far) if self.limits.depth.is_some_and(|most| far.length(metric) > most) => {
                Answer::Limit(Stop { limit: Limit::Depth, lower_bound: far.length(metric) })
            }
            Some(found) => Answer::Found(found),
        }
    }

    fn look_up_all<T: Sought>(self, table: &Table, puzzles: &[&Puzzle]) -> Result<Vec<Answer<T>>> {
        let task = |(puzzles, answers): (&[&Puzzle], &mut [Answer<T>])| {
            let mut distances = table.distances(puzzles[0].goal())?;
            for (puzzle, answer) in puzzles.iter().zip(answers) {
                if puzzle.goal() != distances.goal() {
                    distances = table.distances(puzzle.goal())?;
                }
                let found = T::look_up(&distances, puzzle.start(), self.order)?;
                *answer = self.answer(found, table.metric());
            }
            Ok(())
        };
        let mut answers: Vec<_> = puzzles.iter().map(|_| Answer::Unreachable).collect();
        if puzzles.len() <= LOOKUPS_PER_TASK {
            task((puzzles, &mut answers))?;
        } else {
            threads()?;
            let tasks = puzzles.par_chunks(LOOKUPS_PER_TASK);
            tasks.zip(answers.par_chunks_mut(LOOKUPS_PER_TASK)).try_for_each(task)?;
        }
        Ok(answers)
    }
}

impl Sought for u32 {
    #[inline]
    fn look_up(distances: &Distances, board: &Board, _: MoveOrder) -> Result<Option<Self>> {
        distances.get(board)
    }

    fn of_path(path: Moves, metric: Metric) -> Self {
        path.length(metric)
    }

    fn length(&self, _: Metric) -> u32 {
        *self
    }
}

impl Sought for Moves {
    fn look_up(distances: &Distances, board: &Board, order: MoveOrder) -> Result<Option<Self>> {
        distances.path(board, order)
    }

    fn of_path(path: Moves, _: Metric) -> Self {
        path
    }

    fn length(&self, metric: Metric) -> u32 {
        metric.length(self) as u32
    }
}

/// Answers the puzzles one class of goal at a time, and gives the answers in the puzzles' order.
pub(super) fn by_class<T>(
    puzzles: &[impl Borrow<Puzzle>],
    mut answer: impl FnMut(&[&Puzzle]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
    let key = |puzzle: &Puzzle| (puzzle.shape(), puzzle.goal().blank());
    let (mut classes, mut first) = (BTreeMap::<Class, Vec<usize>>::new(), 0);
    for run in puzzles.chunk_by(|a, b| key(a) == key(b)) {
        if run.len() == puzzles.len() {
            return answer(&puzzles);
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
