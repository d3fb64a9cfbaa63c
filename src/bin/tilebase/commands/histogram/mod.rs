mod shuffler;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use tilebase::{Board, Resources, Shape};

use self::shuffler::Shuffler;
use crate::{
    input::Source,
    options::Setting,
    output::{Destination, Output},
    pictures::{self, plots},
    rows::Cell,
    status::Exit,
    text,
};

/// Count the states at each distance from the goal
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase histogram
  tilebase histogram 3x4 --goal spiral -o spiral.csv --plot spiral.svg
  tilebase histogram -i shuffled.txt")]
pub struct Histogram {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// Set a file's boards beside the exact distribution, to expose a biased shuffler
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file's boards alternate: a start, then its goal
    #[arg(long, requires = "input")]
    pairs: bool,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    destination: Destination,
    /// Draw the histogram as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Use a log scale, which shows the tails
    #[arg(long)]
    log: bool,
}

impl Histogram {
    pub fn run(mut self, resources: &Resources) -> Result<Exit> {
        let plot = pictures::open(self.plot.as_deref(), "svg")?;
        if self.input.is_none() {
            let goal = self.setting.goal(self.shape)?;
            let output = self.destination.open(&["distance", "states"])?;
            let histogram = exact(&goal, &self.setting, resources)?;
            if let Some(file) = plot {
                pictures::save(file, &plots::histogram(&histogram, &goal, None, self.log)?)?;
            }
            write_states(&histogram, &goal, self.log, output)?;
            return Ok(Exit::Yes);
        }
        if self.shape.is_some() {
            self.setting.target.size = Some(self.setting.goal(self.shape)?.shape());
        }
        let output = self.destination.open(&["distance", "boards", "expected"])?;
        let shuffler =
            Shuffler::read(&Source::file(self.input, self.pairs), &self.setting, resources)?;
        if let Some(file) = plot {
            pictures::save(
                file,
                &plots::histogram(
                    &shuffler.exact,
                    &shuffler.goal,
                    Some(&shuffler.boards),
                    self.log,
                )?,
            )?;
        }
        write_boards(&shuffler, self.log, output)?;
        Ok(shuffler.exit())
    }
}

fn exact(goal: &Board, setting: &Setting, resources: &Resources) -> Result<tilebase::Histogram> {
    Ok(match setting.table()? {
        Some(table) => table.distances(goal)?.histogram().clone(),
        None => tilebase::Histogram::count(goal, resources)?,
    })
}

fn write_states(
    histogram: &tilebase::Histogram,
    goal: &Board,
    log: bool,
    mut output: Output,
) -> Result<()> {
    let mut rows = output.rows();
    if rows.is_text() {
        let chart = bars(&["states"], histogram.states(), |_| None, log, output.width());
        let (total, mean, radius) =
            (HumanCount(histogram.total()), histogram.mean(), histogram.radius());
        rows.line(format_args!(
            "{}, goal {goal}\n\n{chart}\n\ntotal {total}, mean {mean:.2}, radius {radius}",
            goal.shape()
        ))?;
    } else {
        for (distance, &states) in (0..).zip(histogram.states()) {
            rows.row(&[Cell::Number(distance), Cell::Number(states)])?;
        }
    }
    output.write(rows)?;
    output.finish()
}

fn write_boards(shuffler: &Shuffler, log: bool, mut output: Output) -> Result<()> {
    let (goal, expected, mut rows) =
        (&shuffler.goal, shuffler.exact.expected(shuffler.solvable()), output.rows());
    if rows.is_text() {
        let chart = bars(
            &["boards", "expected"],
            &shuffler.boards,
            |distance| Some(format!("{:.1}", expected[distance])),
            log,
            output.width(),
        );
        rows.line(format_args!("{}, goal {goal}\n\n{chart}", goal.shape()))?;
    } else {
        for ((distance, &boards), &expected) in (0..).zip(&shuffler.boards).zip(&expected) {
            rows.row(&[Cell::Number(distance), Cell::Number(boards), Cell::Real(expected)])?;
        }
    }
    output.write(rows)?;
    output.conclude(&shuffler.verdict())
}

/// A row for each distance: its count, perhaps one more figure, and a bar.
fn bars(
    headings: &[&str],
    counts: &[u64],
    beside: impl Fn(usize) -> Option<String>,
    log: bool,
    width: usize,
) -> String {
    let mut table = vec![
        ["distance"].iter().chain(headings).map(|&heading| heading.to_owned()).collect::<Vec<_>>(),
    ];
    for (distance, &count) in counts.iter().enumerate() {
        table.push(
            [distance.to_string(), HumanCount(count).to_string()]
                .into_iter()
                .chain(beside(distance))
                .collect(),
        );
    }
    let scale = |count: u64| if log { (count as f64).ln_1p() } else { count as f64 };
    let most = scale(counts.iter().copied().fold(1, u64::max));
    let with_bar = |(line, &count): (&str, &u64)| {
        let eighths = (8.0 * width.saturating_sub(line.len() + 3).min(50) as f64 * scale(count)
            / most)
            .round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{line}  {bar}").trim_end().to_owned()
    };
    text::table(&table, 0, usize::MAX)
        .lines()
        .zip([0].iter().chain(counts))
        .map(with_bar)
        .collect::<Vec<_>>()
        .join("\n")
}
