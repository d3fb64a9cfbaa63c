//! `histogram --input` tests whether the boards in a file could have come from a fair shuffle. In a
//! fair shuffle, every solvable board is equally likely.
//!
//! The library chooses one of two tests:
//!
//! - If a table of all distances is available, it compares the distances of the user's boards with
//!   the distances of all boards.
//! - Otherwise it measures a few *figures* of each board, such as the Manhattan distance. It
//!   compares the mean of each figure with the exact mean for a fair shuffle.

use anyhow::{Context as _, Result, anyhow};
use indicatif::HumanCount;
use tilebase::{Board, Goal, Moment, ShuffleCheck, ShuffleMoments, ShuffleTest};

use super::{args::HistogramArgs, bars};
use crate::{
    args::InputArgs,
    batch::{self, BatchRun},
    context::Context,
    exit_code::Exit,
    output::{Columns, Header, Output, Row, Value, picture_file, pictures::plots, text},
};

const TOO_FEW_BOARDS: &str = "too few solvable boards to judge bias";

/// An output row for one distance: how many of the user's boards have that distance, and how many a
/// fair shuffle would give.
struct DistanceRow {
    distance: usize,
    boards: u64,
    expected: Option<f64>,
}

impl Row for DistanceRow {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("distance", |row| row.distance.into());
        columns.add("boards", |row| row.boards.into());
        columns.add("expected", |row| row.expected.into());
    }
}

/// An output row for one figure: its mean over the user's boards, and its mean for a fair shuffle.
struct MeanRow {
    moment: Moment,
}

impl Row for MeanRow {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("figure", |row| Value::Display(&row.moment.name));
        columns.add("mean", |row| row.moment.mean.into());
        columns.add("expected", |row| row.moment.expected.into());
        columns.add("z", |row| row.moment.z.into());
    }
}

/// Tests the boards of `--input`, and writes the result.
pub fn run(mut args: HistogramArgs, context: &Context) -> Result<()> {
    // A size given without a flag, as in `histogram 3x4`, has the same effect as `--size`.
    if args.shape.is_some() {
        args.puzzle.goal_args.size = Some(args.puzzle.goal(args.shape)?.shape());
    }
    let plot = picture_file::open(&context.files, args.plot.as_deref(), "svg")?;
    let output = args.output.open_for_check(context, Header::of::<DistanceRow>())?;
    let mut run = BatchRun::new(context, &args.puzzle, output)?;
    let test = read_boards(&args, &mut run)?;
    if !test.passes() {
        context.raise(Exit::Negative);
    }
    match &test {
        ShuffleTest::ByDistances(check) => {
            if let Some(file) = plot {
                let metric = args.puzzle.metric();
                let boards = Some(&check.boards[..]);
                let svg = plots::histogram(&check.exact, &check.goal, metric, boards, args.log)?;
                picture_file::save(file, &svg)?;
            }
            write_distances(&args, check, run.output)
        }
        ShuffleTest::ByMeans(check) => {
            if plot.is_some() {
                warning!("--plot wrote nothing, because the distances are not known");
            }
            write_means(check, run.output)
        }
        _ => unreachable!("the library has only these two tests"),
    }
}

/// Reads all the boards, and returns a test that includes them. Fails if the boards do not all have
/// the same goal.
fn read_boards(args: &HistogramArgs, run: &mut BatchRun) -> Result<ShuffleTest> {
    let mut input =
        run.open_input(&InputArgs::for_file(args.input.clone(), args.reading.clone()))?;
    let mut test = None;
    while let Some(records) = run.next_records(&mut input)? {
        let puzzles = batch::puzzles(&records);
        let Some(first) = puzzles.first() else { continue };
        let test = match &mut test {
            Some(test) => test,
            None => test.insert(start_test(args, run, first.goal())?),
        };
        for record in &records {
            if let Ok(puzzle) = &record.puzzle {
                test.expect_goal(puzzle.goal())
                    .map_err(|cause| anyhow!("{}{cause}", run.location(record.line)))?;
            }
        }
        test.add(&run.oracle, &puzzles)?;
    }
    test.context("none of the boards could be read")
}

fn start_test(args: &HistogramArgs, run: &BatchRun, goal: &Board) -> Result<ShuffleTest> {
    let test = ShuffleTest::new(&run.oracle, goal)?;
    // A user who gives `--table` expects the test by distances. So it is an error if that table
    // does not hold the distance of every board.
    if let ShuffleTest::ByMeans(_) = test
        && let Some(table) = args.puzzle.table()?
    {
        table.distances(goal)?;
    }
    Ok(test)
}

fn write_distances(args: &HistogramArgs, check: &ShuffleCheck, mut output: Output) -> Result<()> {
    let expected = check.exact.expected(check.solvable());
    if output.is_text() {
        bars::write(args, &check.goal, &check.boards, Some(&expected), &mut output)?;
    } else {
        for (distance, &boards) in check.boards.iter().enumerate() {
            let expected = expected.get(distance).copied();
            output.row(&DistanceRow { distance, boards, expected })?;
        }
    }
    output.finish_with_summary(&summary_of_distances(check))
}

fn summary_of_distances(check: &ShuffleCheck) -> String {
    let counts = board_counts(check.solvable(), check.unsolvable);
    let Some(mean) = check.mean() else {
        return format!("{counts}\n{}", none_solvable(&check.goal));
    };
    let verdict = match check.exact.p_value(&check.boards) {
        None => TOO_FEW_BOARDS.to_owned(),
        Some(_) if check.is_biased() => format!(
            "biased: these distances are not a fair shuffle's (chi-squared, p < {})",
            ShuffleCheck::SIGNIFICANCE
        ),
        Some(p) => {
            format!("no sign of bias in the solvable boards' distances (chi-squared, p = {p:.3})")
        }
    };
    format!("{counts}; mean distance {mean:.2}, expected {:.2}\n{verdict}", check.exact.mean())
}

fn write_means(check: &ShuffleMoments, mut output: Output) -> Result<()> {
    output.set_header(Header::of::<MeanRow>());
    if !output.is_text() {
        for moment in check.moments() {
            output.row(&MeanRow { moment })?;
        }
    } else if check.solvable > 0 {
        let headings = ["figure", "mean", "expected", "standard errors off"];
        let lines = check.moments().map(|moment| {
            vec![
                moment.name.to_owned(),
                format!("{:.2}", moment.mean),
                format!("{:.2}", moment.expected),
                format!("{:+.1}", moment.z),
            ]
        });
        let table = text::table(&headings, lines, 1, output.width());
        let goal = &check.goal;
        output.line(format_args!("{}, goal {}\n\n{table}", goal.shape(), Goal::of(goal)))?;
    }
    output.finish_with_summary(&summary_of_means(check))
}

fn summary_of_means(check: &ShuffleMoments) -> String {
    let counts = board_counts(check.solvable, check.unsolvable);
    let verdict = match check.is_biased() {
        _ if check.solvable == 0 => none_solvable(&check.goal),
        None => TOO_FEW_BOARDS.to_owned(),
        Some(true) => format!(
            "biased: these means are not a fair shuffle's (p < {})",
            ShuffleCheck::SIGNIFICANCE
        ),
        Some(false) => "no sign of bias in these means".to_owned(),
    };
    format!("{counts}; no table fits, so their distances are not known\n{verdict}")
}

/// Returns text such as "1,000 boards, 2 unsolvable".
fn board_counts(solvable: u64, unsolvable: u64) -> String {
    let boards = text::counted(solvable + unsolvable, "board");
    format!("{boards}, {} unsolvable", HumanCount(unsolvable))
}

fn none_solvable(goal: &Board) -> String {
    format!("none can reach {goal}; is --goal right?")
}
