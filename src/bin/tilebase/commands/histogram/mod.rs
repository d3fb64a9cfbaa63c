mod scale;
mod shuffler;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use scale::Scale;
use tilebase::{Board, Histogram, Shape};

use crate::{
    args::PuzzleArgs, context::Context, input::ReadArgs, output::Output, output::OutputArgs,
    output::OutputFile, output::encoder::Value, output::picture_file, output::pictures::plots,
    output::text,
};

/// Count the states at each distance from the goal
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase histogram
  tilebase histogram 3x4 --goal spiral -o spiral.csv --plot spiral.svg
  tilebase histogram 2x5 --metric multi
  tilebase histogram 5x5 --max-depth 20
  tilebase histogram 3x5 --work-dir work --farthest hardest.csv
  tilebase histogram -i shuffled.txt")]
#[command(mut_group("ReadArgs", |group| group.requires("input")))]
pub struct Count {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// Set a file's boards beside the exact distribution, to expose a biased shuffler
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["max_depth", "work_dir", "farthest", "dry_run"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
    /// Draw the histogram as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Use a log scale, which shows the tails
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    scale: Scale,
}

/// Where the results go. Only the first rank has them.
struct Files {
    rows: Output,
    plot: Option<OutputFile>,
    farthest: Option<Output>,
}

impl Count {
    pub fn run(self, context: &Context) -> Result<()> {
        let ranks = &context.ranks;
        let resources = &context.resources;
        let is_first = ranks.rank() == 0;
        if self.input.is_some() {
            return if is_first { self.of_shuffler(context) } else { Ok(()) };
        }
        let goal = ranks.agree(self.setting.goal(self.shape))?;
        let census = self.scale.census(&goal, self.setting.metric(), ranks);
        if let Some(ranks) = self.scale.dry_run.ranks(ranks) {
            return if is_first { scale::plan(&census, ranks, context) } else { Ok(()) };
        }
        let files = ranks.agree(is_first.then(|| self.open(context)).transpose())?;
        if self.setting.table()?.is_some() && !census.farthest {
            let whole = ranks.agree(
                self.setting
                    .oracle(resources)?
                    .histogram(&census.goal)
                    .map_err(anyhow::Error::from),
            )?;
            let histogram = whole.up_to(census.max_depth.unwrap_or(u32::MAX));
            return files.map_or(Ok(()), |files| self.save(&census.goal, &histogram, &[], files));
        }
        let Some((counted, files)) = scale::count(&census, context)?.zip(files) else {
            return Ok(());
        };
        self.save(&census.goal, &counted.histogram, &counted.farthest, files)?;
        counted.clear_checkpoint();
        Ok(())
    }

    fn open(&self, context: &Context) -> Result<Files> {
        let farthest =
            |path: &PathBuf| OutputArgs::beside(path).open(context, "board,goal,distance");
        Ok(Files {
            plot: picture_file::open(context, self.plot.as_deref(), "svg")?,
            rows: self.destination.open(context, "distance,states")?,
            farthest: self.scale.farthest.as_ref().map(farthest).transpose()?,
        })
    }

    fn save(
        &self,
        goal: &Board,
        histogram: &Histogram,
        farthest: &[Board],
        files: Files,
    ) -> Result<()> {
        let (Files { mut rows, plot, farthest: list }, radius) = (files, histogram.radius());
        if let Some(file) = plot {
            picture_file::save(
                file,
                &plots::histogram(histogram, goal, self.setting.metric(), None, self.log)?,
            )?;
        }
        self.write(goal, histogram.states(), &[], &mut rows)?;
        let (total, mean) = (HumanCount(histogram.total()), histogram.mean());
        match self.scale.max_depth {
            _ if !rows.is_text() => rows.finish(),
            Some(depth) if depth == radius => {
                rows.conclude(&format!("total {total} within {}", text::moves(depth as usize)))
            }
            _ => rows.conclude(&format!("total {total}, mean {mean:.2}, radius {radius}")),
        }?;
        let Some(mut list) = list else { return Ok(()) };
        for board in farthest {
            list.row(&[Value::Board(board), Value::Board(goal), Value::Number(radius.into())])?;
        }
        list.finish()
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
            let (shape, metric) = (goal.shape(), text::metric_suffix(self.setting.metric()));
            return output.line(format_args!("{shape}, goal {goal}{metric}\n\n{chart}"));
        }
        counts.iter().enumerate().try_for_each(|(distance, &count)| {
            let expected = Value::real(expected.get(distance).copied());
            output.row(&[Value::Number(distance as u64), Value::Number(count), expected])
        })
    }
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
