mod each;
mod totals;

use std::{borrow::Borrow, collections::HashSet, path::PathBuf};

use anyhow::Result;
use clap::Args;
use tilebase::{
    Algorithm, Answer, Board, Checked, Comparison, Error, Heuristic, Index, Layers, Metric, Oracle,
    Puzzle, Sample, Search,
};

use self::each::Each;
use super::solve::report;
use crate::{
    args, args::PuzzleArgs, args::SearchArgs, batch, batch::BatchRun, context::Context,
    exit_code::Exit, explain, input::InputArgs, output::OutputArgs, output::encoder::Value,
    output::picture_file, output::pictures::plots, output::terminal, output::text,
    process::threads,
};

/// Paths can pass 100,000 moves, so only so many boards are searched at once.
const BATCH: usize = 256;

/// A smaller sample still goes in this many batches, for the sake of its progress.
const ROUNDS: usize = 100;

/// Where no table fits, a sample goes as deep as so many boards lie.
const NEAR_BOARDS: u64 = 300_000;

/// Run searches side by side, each checked by the oracle
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase compare 216408753 --goal spiral
  tilebase compare 867254301 --weight 1,1.5,2,5 --plot weights.svg
  tilebase compare -i boards.txt --each -o runs.csv
  tilebase compare --sample 100 --seed 1 -o costs.csv --plot costs.svg")]
pub struct Compare {
    #[command(flatten)]
    boards: InputArgs,
    /// Use N random boards at each distance; where no table fits, up to --max-depth
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "input", "all"], value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The seed of the sample [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Use every board of the size
    #[arg(long, conflicts_with_all = ["board", "input"])]
    all: bool,
    /// Give a row for each board and search, in place of the means
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    setting: PuzzleArgs,
    /// The searches [default: bfs, dfs, and astar with misplaced and with manhattan, or with crossings]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = args::algorithm())]
    algorithm: Vec<Algorithm>,
    /// The heuristics for each informed search
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = args::heuristic())]
    heuristic: Vec<Heuristic>,
    /// The values of K in f = g + K·h
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = args::weight)]
    weight: Vec<f64>,
    #[command(flatten)]
    tuning: SearchArgs,
    #[command(flatten)]
    destination: OutputArgs,
    /// Draw the costs as SVG: against the distance; for one board, against the weight or as bars
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Compare {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let mut searches = self.searches()?;
        let mut output = self
            .destination
            .open(context, if self.each { report::COLUMNS } else { totals::COLUMNS })?;
        output.offer_column("weight", self.each);
        output.offer_column("seconds", self.each);
        let plot = picture_file::open(context, self.plot.as_deref(), "svg")?;
        let mut job = BatchRun::new(output, &self.setting, context)?;
        let goal =
            (self.all || self.sample.is_some()).then(|| self.setting.goal(None)).transpose()?;
        if let Some(goal) = goal.as_ref().filter(|_| !self.all)
            && let Err(Error::Memory { .. } | Error::TooLarge { .. }) =
                job.oracle.all_distances(goal)
        {
            let usual = Layers::depth_for(goal, self.setting.metric(), NEAR_BOARDS);
            let depth = *self.tuning.max_depth.get_or_insert(usual);
            for search in &mut searches {
                search.limits.depth = Some(depth);
            }
            note!(
                "no table fits, so the boards are sampled up to distance {depth}, and no search looks deeper; --max-depth sets that"
            );
        }
        let (mut comparison, mut last) = (Comparison::new(searches.clone()), None);
        let mut each =
            Each { searches: &searches, spelling: &self.tuning.spelling, lines: Vec::new() };
        if let Some(goal) = &goal {
            self.add_from_table(goal, &mut comparison, &mut each, &mut job)?;
        } else {
            let run = |oracle: &_, puzzles: &[&Puzzle]| {
                run(context, &mut comparison, oracle, puzzles, &searches)
            };
            job.shows_ids = self.each;
            job.answer(&self.boards, BATCH, run, |job, record, case| {
                match case {
                    Some((puzzle, _)) if puzzle.is_solvable() => last = Some(puzzle.clone()),
                    Some((puzzle, _)) => {
                        _ = job.settle(record.line, puzzle, &Answer::<()>::Unreachable)
                    }
                    None => {}
                }
                let results = case.as_ref().map(|(puzzle, results)| (*puzzle, &results[..]));
                if self.each {
                    each.add(&mut job.output, batch::values(record), results)
                } else {
                    Ok(())
                }
            })?;
        }
        let stopped: u64 = comparison.costs().map(|(_, _, cost)| cost.boards - cost.solved).sum();
        if stopped > 0 {
            let runs = text::counted(stopped, "run");
            note!(
                "a limit stopped {runs}; their nodes are counted up to it. --algorithm beam needs no limit to end"
            );
            context.raise(Exit::Limit);
        }
        if plot.is_some() && comparison.costs().next().is_none() {
            warning!("--plot wrote nothing, because there was no search to show");
        } else if let Some(file) = plot {
            picture_file::save(
                file,
                &plots::comparison(
                    &comparison,
                    goal.as_ref(),
                    last.as_ref(),
                    self.setting.metric(),
                )?,
            )?;
        }
        if self.each {
            each.finish(&mut job.output)
        } else {
            totals::write(&comparison, &mut job.output)
        }?;
        job.output.finish()
    }

    fn searches(&self) -> Result<Vec<Search>> {
        fn or<T: Clone>(given: &[T], default: &[T]) -> Vec<T> {
            if given.is_empty() { default } else { given }.to_vec()
        }
        let textbook =
            self.algorithm.is_empty() && self.heuristic.is_empty() && self.weight.is_empty();
        let skip = usize::from(!textbook);
        let algorithms =
            or(&self.algorithm, &[Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar][2 * skip..]);
        let metric = self.setting.metric();
        let usual = [Heuristic::Misplaced, Heuristic::default_for(metric)];
        let heuristics =
            or(&self.heuristic, &usual[if metric == Metric::Single { skip } else { 1 }..]);
        let (mut searches, mut names) = (Vec::new(), HashSet::new());
        for algorithm in algorithms {
            for heuristic in &heuristics {
                let search =
                    |weight| self.tuning.search(algorithm, heuristic.clone(), weight, metric);
                searches.extend(or(&self.weight, &[1.0]).into_iter().map(search));
            }
        }
        // A search's name leaves out the options that it has no use for.
        searches.retain(|search| names.insert(search.to_string()));
        searches.iter().try_for_each(Search::validate)?;
        let is_used = |uses: fn(Algorithm) -> bool| searches.iter().any(|it| uses(it.algorithm));
        for (flag, is_given, is_used) in [
            ("--heuristic", !self.heuristic.is_empty(), is_used(Algorithm::is_informed)),
            ("--weight", !self.weight.is_empty(), is_used(Algorithm::is_weighted)),
        ] {
            if is_given && !is_used {
                note!("{flag} has no effect on these searches");
            }
        }
        Ok(searches)
    }

    fn add_from_table(
        &self,
        goal: &Board,
        costs: &mut Comparison,
        each: &mut Each,
        job: &mut BatchRun,
    ) -> Result<()> {
        let (oracle, depth) = (&job.oracle, self.tuning.max_depth);
        let mut boards: Box<dyn ExactSizeIterator<Item = _>> = if let Some(count) = self.sample {
            let sample =
                Sample::at_each_distance(oracle, goal, depth, count, args::seed(self.seed))?;
            let mut boards: Vec<_> = sample.map(|(board, _)| board).enumerate().collect();
            // The far boards come last and cost the most, so each round takes its share of them.
            boards.sort_by_key(|(place, _)| if self.each { 0 } else { place % ROUNDS });
            Box::new(boards.into_iter().map(|(_, board)| Ok(board)))
        } else {
            let (states, index) =
                (oracle.all_distances(goal)?.histogram().total(), Index::new(goal)?);
            Box::new((0..states as usize).map(move |number| index.unrank(number as u64)))
        };
        let total = boards.len();
        threads::start(None)?;
        let batch = total.div_ceil(ROUNDS).max(4 * rayon::current_num_threads()).min(BATCH);
        for first in (0..total).step_by(batch) {
            terminal::outer_progress("comparing", first as u64, total as u64);
            let puzzle = |board: tilebase::Result<_>| Puzzle::new(board?, goal.clone());
            let puzzles: Vec<_> =
                boards.by_ref().take(batch).map(puzzle).collect::<Result<_, _>>()?;
            let results = run(job.context, costs, &job.oracle, &puzzles, each.searches)?;
            for (puzzle, results) in puzzles.iter().zip(&results).filter(|_| self.each) {
                let values = [Value::Empty, Value::Board(puzzle.start()), Value::Board(goal)];
                each.add(&mut job.output, values, Some((puzzle, results)))?;
            }
        }
        Ok(())
    }
}

fn run(
    context: &Context,
    costs: &mut Comparison,
    oracle: &Oracle,
    puzzles: &[impl Borrow<Puzzle>],
    searches: &[Search],
) -> Result<Vec<Vec<Checked>>> {
    let results = costs.run(oracle, puzzles)?;
    for (puzzle, results) in puzzles.iter().zip(&results) {
        for (search, checked) in searches.iter().zip(results) {
            explain::breach(context, puzzle.borrow(), search, checked);
        }
    }
    Ok(results)
}
