use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use tilebase::{Board, Resources, Shape};

use crate::{
    options::Setting,
    output::Destination,
    rows::{Cell, Rows},
    status::Exit,
};

/// Count the states at each distance from the goal
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase histogram
  tilebase histogram 3x4 --goal spiral -o spiral.csv")]
pub struct Histogram {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    destination: Destination,
}

impl Histogram {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let goal = self.setting.goal(self.shape)?;
        let mut output = self.destination.open(&["distance", "states"])?;
        let histogram = match self.setting.table()? {
            Some(table) => table.distances(&goal)?.histogram().clone(),
            None => tilebase::Histogram::count(&goal, resources)?,
        };
        let mut rows = output.rows();
        if rows.is_text() {
            bars(&histogram, &goal, output.width(), &mut rows)?;
        } else {
            for (distance, &states) in (0..).zip(histogram.states()) {
                rows.row(&[Cell::Number(distance), Cell::Number(states)])?;
            }
        }
        output.write(rows)?;
        output.finish()?;
        Ok(Exit::Yes)
    }
}

fn bars(
    histogram: &tilebase::Histogram,
    goal: &Board,
    width: usize,
    rows: &mut Rows,
) -> Result<()> {
    let most = histogram.states().iter().copied().max().unwrap_or(1);
    let digits = HumanCount(most).to_string().len().max("states".len());
    rows.line(format_args!("{}, goal {goal}\n\ndistance  {:>digits$}", goal.shape(), "states"))?;
    for (distance, &states) in histogram.states().iter().enumerate() {
        let bar = bar(states as f64 / most as f64, width.saturating_sub(digits + 13).min(60));
        let line = format!("{distance:>8}  {:>digits$}  {bar}", HumanCount(states).to_string());
        rows.line(format_args!("{}", line.trim_end()))?;
    }
    let (total, mean, radius) =
        (HumanCount(histogram.total()), histogram.mean(), histogram.radius());
    rows.line(format_args!("\ntotal {total}, mean {mean:.2}, radius {radius}"))
}

/// A share of `width` columns, to an eighth of one.
fn bar(share: f64, width: usize) -> String {
    let eighths = (share * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
