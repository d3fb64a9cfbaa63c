use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use tilebase::{
    Algorithm, Answer, Board, Caught, Comparison, Cost, Heuristic, Index, Oracle, Puzzle,
    Resources, Sample, Search,
};

use crate::{
    explain::{self, Explainer},
    input::{self, Source},
    options::{self, Setting},
    output::Destination,
    pictures::{self, plots},
    rows::{Cell, Rows},
    search_options::{self, Tuning},
    status::Exit,
    terminal, text,
};

const COLUMNS: [&str; 11] = [
    "algorithm",
    "heuristic",
    "weight",
    "distance",
    "boards",
    "optimal",
    "mean_length",
    "mean_expanded",
    "mean_generated",
    "branching_factor",
    "solved",
];

/// The boards between two reports of progress.
const BATCH: usize = 256;

/// Run searches side by side, each checked by the oracle
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase compare 216408753 --goal spiral
  tilebase compare 867254301 --weight 1,1.5,2,5
  tilebase compare --sample 100 --seed 1 -o costs.csv --plot costs.svg")]
pub struct Compare {
    #[command(flatten)]
    source: Source,
    /// Use N random boards at each distance
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "input", "all"], value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The seed of the sample [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Use every board of the size
    #[arg(long, conflicts_with_all = ["board", "input"])]
    all: bool,
    #[command(flatten)]
    setting: Setting,
    /// The searches [default: bfs, dfs, and astar with misplaced and with manhattan]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = search_options::algorithm())]
    algorithm: Vec<Algorithm>,
    /// The heuristics for each informed search
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = search_options::heuristic())]
    heuristic: Vec<Heuristic>,
    /// The values of K in f = g + K·h
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = search_options::weight)]
    weight: Vec<f64>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    destination: Destination,
    /// Draw nodes against distance as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

struct Run {
    comparison: Comparison,
    oracle: Oracle,
    exit: Exit,
}

impl Compare {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let mut output = self.destination.open(&COLUMNS)?;
        let plot = pictures::open(self.plot.as_deref(), "svg")?;
        let (comparison, oracle) =
            (Comparison::new(self.searches()), self.setting.oracle(resources)?);
        let mut run = Run { comparison, oracle, exit: Exit::Yes };
        let goal =
            (self.all || self.sample.is_some()).then(|| self.setting.goal(None)).transpose()?;
        if let Some(goal) = &goal {
            self.add_from_table(goal, &mut run, resources)?;
        } else {
            self.add_from_input(&mut run)?;
        }
        let Run { comparison, mut exit, .. } = run;
        let stopped: u64 = comparison.costs().map(|(_, _, cost)| cost.boards - cost.solved).sum();
        if stopped > 0 {
            terminal::note(format_args!(
                "a limit stopped {}; their nodes are counted up to it",
                text::counted(stopped, "run")
            ));
            exit.raise(Exit::Limit);
        }
        if let Some(file) = plot {
            pictures::save(file, &plots::comparison(&comparison, goal.as_ref())?)?;
        }
        let mut rows = output.rows();
        if rows.is_text() {
            as_text(&comparison, output.width(), &mut rows)
        } else {
            as_rows(&comparison, &mut rows)
        }?;
        output.write(rows)?;
        output.finish()?;
        Ok(exit)
    }

    fn searches(&self) -> Vec<Search> {
        fn or<T: Clone>(given: &[T], default: &[T]) -> Vec<T> {
            if given.is_empty() { default } else { given }.to_vec()
        }
        let textbook =
            self.algorithm.is_empty() && self.heuristic.is_empty() && self.weight.is_empty();
        let skip = usize::from(!textbook);
        let algorithms =
            or(&self.algorithm, &[Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar][2 * skip..]);
        let heuristics = or(&self.heuristic, &[Heuristic::Misplaced, Heuristic::Manhattan][skip..]);
        let mut searches = Vec::new();
        for algorithm in algorithms {
            for heuristic in &heuristics {
                for weight in or(&self.weight, &[1.0]) {
                    let search = self.tuning.search(algorithm, heuristic.clone(), weight);
                    // A search's name leaves out the options that it has no use for.
                    if searches.iter().all(|known: &Search| known.to_string() != search.to_string())
                    {
                        searches.push(search);
                    }
                }
            }
        }
        searches
    }

    fn add_from_input(&self, run: &mut Run) -> Result<()> {
        let (mut input, mut explainer) = (self.source.open(&self.setting)?, Explainer::default());
        while let Some(records) = input.batch()? {
            for record in &records {
                let verdict = |puzzle: &Puzzle| {
                    if puzzle.is_solvable() { Answer::Found(()) } else { Answer::Unreachable }
                };
                let verdict = record.puzzle.as_ref().ok().map(verdict);
                run.exit.raise(Exit::of(verdict.as_ref()));
                explainer.explain(&input, record, verdict.as_ref(), &mut run.oracle);
            }
            run.add(&input::puzzles(&records))?;
        }
        run.exit.raise(input.exit);
        Ok(())
    }

    fn add_from_table(&self, goal: &Board, run: &mut Run, resources: &Resources) -> Result<()> {
        let distances = run.oracle.all_distances(goal)?;
        let (index, mut sample) = (Index::new(goal)?, Vec::new());
        if let Some(count) = self.sample {
            let seed = options::seed(self.seed);
            for (distance, &states) in (0..).zip(distances.histogram().states()) {
                // Each distance draws from a stream of its own.
                let seed = seed.wrapping_mul(256).wrapping_add(distance.into());
                let drawn = Sample::at_distance(
                    &distances,
                    distance..=distance,
                    count.min(states),
                    seed,
                    resources,
                )?;
                sample.extend(drawn.map(|(board, _)| board));
            }
        }
        let total = if self.all { index.states() as usize } else { sample.len() };
        for first in (0..total).step_by(BATCH) {
            terminal::outer_progress("comparing", first as u64, total as u64);
            let puzzle = |i: usize| {
                let board = if self.all { index.unrank(i as u64)? } else { sample[i].clone() };
                Puzzle::new(board, goal.clone())
            };
            let puzzles: Vec<_> =
                (first..total.min(first + BATCH)).map(puzzle).collect::<Result<_, _>>()?;
            run.add(&puzzles.iter().collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl Run {
    fn add(&mut self, puzzles: &[&Puzzle]) -> Result<()> {
        for Caught { place, search, breach, .. } in
            self.comparison.add(&mut self.oracle, puzzles)?
        {
            explain::breach(puzzles[place], &search, breach);
            self.exit.raise(Exit::Caught);
        }
        Ok(())
    }
}

fn as_rows(comparison: &Comparison, rows: &mut Rows) -> Result<()> {
    comparison.costs().try_for_each(|(search, distance, cost)| {
        let searched = search.algorithm != Algorithm::Oracle;
        rows.row(&[
            Cell::Shown(&search.algorithm),
            Cell::shown(search.algorithm.is_informed().then_some(&search.heuristic)),
            Cell::real(search.algorithm.is_weighted().then_some(search.weight)),
            distance.into(),
            Cell::Number(cost.boards),
            distance.map(|_| cost.optimal).into(),
            Cell::real(cost.mean_length()),
            Cell::real(searched.then(|| cost.mean_expanded())),
            Cell::real(searched.then(|| cost.mean_generated())),
            Cell::real(cost.branching_factor()),
            Cell::Number(cost.solved),
        ])
    })
}

/// One board gives one table of the searches; more give a table by distance for each search.
fn as_text(comparison: &Comparison, width: usize, rows: &mut Rows) -> Result<()> {
    let costs: Vec<_> = comparison.costs().collect();
    let by_search: Vec<_> = costs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).collect();
    let words = |words: &str| words.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let known = |distance: Option<u32>| {
        distance.map_or("unknown".to_owned(), |distance| distance.to_string())
    };
    let work = |cost: &Cost| {
        let [expanded, generated] = [cost.mean_expanded(), cost.mean_generated()]
            .map(|mean| HumanCount(mean.round() as u64).to_string());
        [expanded, generated, cost.branching_factor().map_or(String::new(), |b| format!("{b:.2}"))]
    };
    if by_search.iter().all(|costs| costs.len() == 1 && costs[0].2.boards == 1) {
        let Some(distance) = costs.iter().map(|cost| cost.1).max() else { return Ok(()) };
        let mut table = vec![words("search length expanded generated branching time")];
        for (search, _, cost) in costs {
            let length = cost
                .mean_length()
                .map_or("limit".to_owned(), |length| HumanCount(length as u64).to_string());
            table.push(
                [&[search.to_string(), length][..], &work(cost), &[text::time(cost.time)]].concat(),
            );
        }
        return rows.line(format_args!(
            "{}\n\noptimal is {}",
            text::table(&table, 1, width),
            known(distance)
        ));
    }
    for costs in by_search {
        let mut table = vec![words("distance boards optimal length expanded generated branching")];
        for &(_, distance, cost) in costs {
            let [boards, optimal] =
                [cost.boards, cost.optimal].map(|count| HumanCount(count).to_string());
            let length =
                cost.mean_length().map_or("limit".to_owned(), |length| format!("{length:.1}"));
            table.push([&[known(distance), boards, optimal, length][..], &work(cost)].concat());
        }
        rows.line(format_args!("{}\n{}\n", costs[0].0, text::table(&table, 0, width)))?;
    }
    rows.line(format_args!("Lengths and nodes are means over the boards."))
}
