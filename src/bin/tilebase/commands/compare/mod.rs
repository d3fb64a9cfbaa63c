//! `tilebase compare` runs several searches on the same boards, and reports what each costs.
//!
//! `args` has the flags. `totals` writes the means at each distance, and `each` writes the single
//! runs for `--each`.

mod args;
mod each;
mod totals;

use std::borrow::Borrow;

use anyhow::Result;
use tilebase::{Board, Checked, Comparison, Error, Index, Layers, Oracle, Puzzle, Sample, Search};

pub use self::args::CompareArgs;
use self::{each::EachRun, totals::CostRow};
use super::search_row::SearchRow;
use crate::{
    args::values,
    batch::{self, Answered, BatchRun, PuzzleColumns},
    context::Context,
    exit_code::Exit,
    explain,
    output::{Header, OutputFile, picture_file, pictures::plots, terminal, text},
    process::threads,
};

/// The most boards that are searched at a time. A path can have over 100,000 moves, so the paths of
/// many more might not fit in memory.
const MAX_BOARDS_AT_ONCE: usize = 256;

/// Even a small sample is searched in about this many rounds, so that its progress can be shown.
const ROUNDS: usize = 100;

/// A round has at least this many boards for each thread, to keep them all busy.
const MIN_BOARDS_PER_THREAD: usize = 4;

/// If no full table fits, `--sample` by default goes to the depth that holds about this many boards.
const BOARDS_NEAR_GOAL: u64 = 300_000;

/// The boards of `--sample` or `--all`.
type GeneratedBoards = Box<dyn ExactSizeIterator<Item = tilebase::Result<Board>>>;

impl CompareArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut searches = self.searches()?;
        let output = self.output.open(context, self.header())?;
        let plot = picture_file::open(&context.files, self.plot.as_deref(), "svg")?;
        let run = BatchRun::new(context, &self.puzzle, output)?;

        let generates_boards = self.all || self.sample.is_some();
        let goal = if generates_boards { Some(self.puzzle.goal(None)?) } else { None };
        let max_depth = match &goal {
            Some(goal) if !self.all => self.depth_of_sample(&run.oracle, goal),
            _ => self.search.max_depth,
        };
        for search in &mut searches {
            search.limits.depth = max_depth;
        }

        let mut comparer = Comparer {
            args: &self,
            searches: &searches,
            run,
            comparison: Comparison::new(searches.clone()),
            each: self.each.then(|| EachRun::new(&searches, &self.search.path)),
            last_solvable: None,
        };
        match &goal {
            Some(goal) => {
                let boards = self.generate_boards(&comparer.run.oracle, goal, max_depth)?;
                comparer.compare_generated(boards, goal)?;
            }
            None => comparer.compare_input()?,
        }
        comparer.note_limits();
        if let Some(file) = plot {
            comparer.save_plot(file, goal.as_ref())?;
        }
        comparer.finish()
    }

    fn header(&self) -> Header {
        if !self.each {
            return Header::of::<CostRow>();
        }
        let mut header = Header::of::<SearchRow>();
        header.show("weight");
        header.show("seconds");
        header
    }

    /// Returns the greatest distance that `--sample` draws boards at, or `None` for no limit. With
    /// no full table there must be a limit, so this chooses one if `--max-depth` does not.
    fn depth_of_sample(&self, oracle: &Oracle, goal: &Board) -> Option<u32> {
        if !matches!(oracle.all_distances(goal), Err(Error::Memory { .. } | Error::TooLarge { .. }))
        {
            return self.search.max_depth;
        }
        let default_depth = Layers::depth_for(goal, self.puzzle.metric(), BOARDS_NEAR_GOAL);
        let depth = self.search.max_depth.unwrap_or(default_depth);
        note!(
            "no table fits in memory, so the boards are sampled up to distance {depth}, \
             and no search looks deeper; --max-depth sets that distance"
        );
        Some(depth)
    }

    fn generate_boards(
        &self,
        oracle: &Oracle,
        goal: &Board,
        max_depth: Option<u32>,
    ) -> Result<GeneratedBoards> {
        let Some(count) = self.sample else {
            let total = oracle.all_distances(goal)?.histogram().total();
            let numbering = Index::new(goal)?;
            return Ok(Box::new(
                (0..total as usize).map(move |index| numbering.unrank(index as u64)),
            ));
        };
        let seed = values::seed_or_fresh(self.seed);
        let sample = Sample::at_each_distance(oracle, goal, max_depth, count, seed)?;
        let mut boards: Vec<_> = sample.map(|(board, _)| board).enumerate().collect();
        // The far boards come last and cost the most. Spreading them over the rounds makes progress
        // steady, but `--each` shows the order, and so keeps it.
        if !self.each {
            boards.sort_by_key(|(position, _)| position % ROUNDS);
        }
        Ok(Box::new(boards.into_iter().map(|(_, board)| Ok(board))))
    }
}

/// One run of `compare`.
struct Comparer<'a> {
    args: &'a CompareArgs,
    searches: &'a [Search],
    run: BatchRun<'a>,
    /// The costs so far.
    comparison: Comparison,
    /// The writer for `--each`, if that flag is given.
    each: Option<EachRun<'a>>,
    /// The last solvable puzzle of the input. If it is the only one, the plot names it.
    last_solvable: Option<Puzzle>,
}

impl Comparer<'_> {
    /// Searches the boards of the input.
    fn compare_input(&mut self) -> Result<()> {
        let mut input = self.run.open_input(&self.args.input)?;
        while let Some(records) = self.run.next_records(&mut input)? {
            for records in records.chunks(MAX_BOARDS_AT_ONCE) {
                let results = self.search(&batch::puzzles(records))?;
                for (record, answered) in batch::with_answers(records, results) {
                    if let Some(Answered { puzzle, .. }) = answered {
                        if puzzle.is_solvable() {
                            self.last_solvable = Some(puzzle.clone());
                        } else {
                            self.run.note_unreachable(record.line, puzzle);
                        }
                    }
                    let results = answered.as_ref().map(|answered| &answered.answer[..]);
                    self.write_each(PuzzleColumns::of_record(record), results)?;
                }
            }
        }
        Ok(())
    }

    /// Searches the boards of `--sample` or `--all`.
    fn compare_generated(&mut self, mut boards: GeneratedBoards, goal: &Board) -> Result<()> {
        threads::start(None)?;
        let total = boards.len();
        let per_round = total
            .div_ceil(ROUNDS)
            .max(MIN_BOARDS_PER_THREAD * rayon::current_num_threads())
            .min(MAX_BOARDS_AT_ONCE);
        for done in (0..total).step_by(per_round) {
            terminal::outer_progress("comparing", done as u64, total as u64);
            let mut puzzles = Vec::with_capacity(per_round);
            for board in boards.by_ref().take(per_round) {
                puzzles.push(Puzzle::new(board?, goal.clone())?);
            }
            let results = self.search(&puzzles)?;
            for (puzzle, results) in puzzles.iter().zip(&results) {
                self.write_each(PuzzleColumns::new(puzzle.start(), goal), Some(results))?;
            }
        }
        Ok(())
    }

    /// Runs every search on every puzzle and adds up the costs. Returns the results for each puzzle.
    fn search(&mut self, puzzles: &[impl Borrow<Puzzle>]) -> Result<Vec<Vec<Checked>>> {
        let results = self.comparison.run(&self.run.oracle, puzzles)?;
        for (puzzle, results) in puzzles.iter().zip(&results) {
            for (search, checked) in self.searches.iter().zip(results) {
                explain::report_disagreement(self.run.context, puzzle.borrow(), search, checked);
            }
        }
        Ok(results)
    }

    /// Writes the `results` for one board, if `--each` is given.
    fn write_each(&mut self, puzzle: PuzzleColumns, results: Option<&[Checked]>) -> Result<()> {
        match &mut self.each {
            Some(each) => each.add(&mut self.run.output, puzzle, results),
            None => Ok(()),
        }
    }

    /// Says how many searches a limit has stopped, if any, and raises the exit code for them.
    fn note_limits(&self) {
        let stopped = self.comparison.costs().map(|(_, _, cost)| cost.boards - cost.solved).sum();
        if stopped > 0 {
            note!(
                "a limit stopped {}; their nodes are counted up to the limit. \
                 --algorithm beam finds a path at any size, and needs no limit",
                text::counted(stopped, "run")
            );
            self.run.context.raise(Exit::Limit);
        }
    }

    /// Draws the costs. `goal` is the goal of all the boards, if they were generated.
    fn save_plot(&self, file: OutputFile, goal: Option<&Board>) -> Result<()> {
        if self.comparison.costs().next().is_none() {
            warning!("--plot wrote nothing, because there was no search to show");
            return Ok(());
        }
        let metric = self.args.puzzle.metric();
        let svg = plots::comparison(&self.comparison, goal, self.last_solvable.as_ref(), metric)?;
        picture_file::save(file, &svg)
    }

    fn finish(mut self) -> Result<()> {
        match self.each {
            Some(each) => each.finish(&mut self.run.output)?,
            None => totals::write(&self.comparison, &mut self.run.output)?,
        }
        self.run.output.finish()
    }
}
