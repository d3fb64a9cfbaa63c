use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use indicatif::HumanCount;
use tilebase::{Board, Resources, Shape, ShuffleCheck};

use crate::{
    Boards, Destination, Exit, Job, Output, Reading, Setting, Value, job,
    pictures::{self, plots},
    text,
};

/// Count the states at each distance from the goal
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase histogram
  tilebase histogram 3x4 --goal spiral -o spiral.csv --plot spiral.svg
  tilebase histogram -i shuffled.txt")]
#[command(mut_group("Reading", |group| group.requires("input")))]
pub struct Count {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// Set a file's boards beside the exact distribution, to expose a biased shuffler
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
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

impl Count {
    pub fn run(mut self, resources: &Resources) -> Result<()> {
        if self.input.is_some() {
            if self.shape.is_some() {
                self.setting.target.size = Some(self.setting.goal(self.shape)?.shape());
            }
            return self.of_shuffler(resources);
        }
        let plot = pictures::open(self.plot.as_deref(), "svg")?;
        let goal = self.setting.goal(self.shape)?;
        let mut output = self.destination.open("distance,states")?;
        let histogram = self.setting.oracle(resources)?.histogram(&goal)?;
        if let Some(file) = plot {
            pictures::save(file, &plots::histogram(&histogram, &goal, None, self.log)?)?;
        }
        self.write(&goal, histogram.states(), &[], &mut output)?;
        if !output.is_text() {
            return output.finish();
        }
        let (total, mean) = (HumanCount(histogram.total()), histogram.mean());
        output
            .conclude(&format!("total {total}, mean {mean:.2}, radius {}", histogram.radius()))?;
        Ok(())
    }

    fn of_shuffler(&self, resources: &Resources) -> Result<()> {
        let plot = pictures::open(self.plot.as_deref(), "svg")?;
        let output = self.destination.open_for_check("distance,boards,expected")?;
        let (mut job, mut check) = (Job::new(output, &self.setting, resources)?, None);
        job.read(&Boards::file(self.input.clone(), self.reading.clone()), |job, records| {
            let puzzles = job::puzzles(records);
            let check = match (&mut check, puzzles.first()) {
                (Some(check), _) => check,
                (none, Some(first)) => none.insert(ShuffleCheck::new(&job.oracle, first.goal())?),
                (None, None) => return Ok(()),
            };
            for record in records {
                let is_alike = record.puzzle.iter().try_for_each(|it| check.expect_goal(it.goal()));
                is_alike.map_err(|cause| anyhow!("{}{cause}", job.place(record)))?;
            }
            Ok(check.add(&job.oracle, &puzzles)?)
        })?;
        let check = check.context("none of the boards could be read")?;
        let ShuffleCheck { goal, exact, boards, unsolvable, .. } = &check;
        if let Some(file) = plot {
            pictures::save(file, &plots::histogram(exact, goal, Some(boards), self.log)?)?;
        }
        self.write(goal, boards, &exact.expected(check.solvable()), &mut job.output)?;
        if check.is_biased() || *unsolvable > 0 {
            Exit::No.raise();
        }
        job.output.conclude(&verdict(&check))
    }

    /// A row for each distance: its count, and what is `expected` there if anything is.
    fn write(
        &self,
        goal: &Board,
        counts: &[u64],
        expected: &[f64],
        output: &mut Output,
    ) -> Result<()> {
        if output.is_text() {
            let chart = bars(counts, expected, self.log, output.width());
            return output.line(format_args!("{}, goal {goal}\n\n{chart}", goal.shape()));
        }
        counts.iter().enumerate().try_for_each(|(distance, &count)| {
            let expected = Value::real(expected.get(distance).copied());
            output.row(&[Value::Number(distance as u64), Value::Number(count), expected])
        })
    }
}

fn verdict(check: &ShuffleCheck) -> String {
    let boards = text::counted(check.solvable() + check.unsolvable, "board");
    let counts = format!("{boards}, {} unsolvable", HumanCount(check.unsolvable));
    let Some(mean) = check.mean() else {
        return format!("{counts}\nnone can reach {}; is --goal right?", check.goal);
    };
    let bias = match (check.exact.p_value(&check.boards), ShuffleCheck::SIGNIFICANCE) {
        (None, _) => "too few solvable boards to judge bias".to_owned(),
        (_, p) if check.is_biased() => {
            format!("biased: these distances are not a fair shuffle's (chi-squared, p < {p})")
        }
        (Some(p), _) => {
            format!("no sign of bias in the solvable boards' distances (chi-squared, p = {p:.3})")
        }
    };
    format!("{counts}; mean distance {mean:.2}, expected {:.2}\n{bias}", check.exact.mean())
}

fn bars(counts: &[u64], expected: &[f64], log: bool, width: usize) -> String {
    let headings: &[_] = if expected.is_empty() {
        &["distance", "states"]
    } else {
        &["distance", "boards", "expected"]
    };
    let row = |(distance, &count): (usize, &u64)| {
        let expected = expected.get(distance).map(|boards| format!("{boards:.1}"));
        [distance.to_string(), HumanCount(count).to_string()].into_iter().chain(expected).collect()
    };
    let table = text::table(headings, counts.iter().enumerate().map(row), 0, usize::MAX);
    let scale = |count: u64| if log { (count as f64).ln_1p() } else { count as f64 };
    let most = scale(counts.iter().copied().fold(1, u64::max));
    let with_bar = |(line, &count): (&str, &u64)| {
        let eighths = (8.0 * width.saturating_sub(line.len() + 3).min(50) as f64 * scale(count)
            / most)
            .round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{line}  {bar}").trim_end().to_owned()
    };
    table.lines().zip([0].iter().chain(counts)).map(with_bar).collect::<Vec<_>>().join("\n")
}
