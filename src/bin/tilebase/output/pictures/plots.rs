//! The pictures of a histogram, and of what searches cost.

use anyhow::Result;
use indicatif::HumanCount;
use plotters::prelude::*;
use tilebase::{Board, Comparison, Cost, Goal, Histogram, Metric, Puzzle, Search};

use super::{
    COLOURS, FONT, INK,
    chart::{self, Chart, Glyph, Series},
    svg,
};
use crate::output::text;

/// Besides the legend.
const SIZE: (u32, u32) = (760, 480);
const DISTANCE: &str = "distance from the goal (moves)";

/// One search at one distance.
type Entry<'a> = (&'a Search, Option<u32>, &'a Cost);

type Measure = fn(&Cost) -> Option<f64>;

/// The exact distribution, or a sample's `boards` at each distance against it.
pub fn histogram(
    exact: &Histogram,
    goal: &Board,
    metric: Metric,
    boards: Option<&[u64]>,
    log: bool,
) -> Result<String> {
    let points = |counts: &[u64]| {
        (0..).map(f64::from).zip(counts.iter().map(|&count| count as f64)).collect()
    };
    let (shape, mean, radius) = (goal.shape(), exact.mean(), exact.radius());
    let total = boards.map_or(exact.total(), |boards| boards.iter().sum());
    let (title, noun) = match boards {
        Some(_) => (format!("A sample of {shape} boards against the exact distribution"), "boards"),
        None => (format!("States of the {shape} puzzle by distance"), "states"),
    };
    let mut series = vec![(noun.into(), Glyph::Bars(points(boards.unwrap_or(exact.states()))), 0)];
    let curve = |_| Glyph::Curve((0..).map(f64::from).zip(exact.expected(total)).collect());
    series.extend(boards.map(curve).map(|curve| ("expected".into(), curve, 4)));
    let exactly = if boards.is_some() { "exact " } else { "" };
    series.push((format!("{exactly}mean {mean:.2}"), Glyph::Rule(mean), 1));
    series.push((format!("radius {radius}"), Glyph::Rule(radius.into()), 6));
    let series: Vec<_> =
        series.into_iter().map(|(name, mark, style)| Series { name, mark, style }).collect();
    let y_label = format!("{noun}{}", if log { " (log scale)" } else { "" });
    let detail = format!(
        "{} solvable {noun}; goal {goal}{}",
        HumanCount(total),
        text::metric_suffix(metric)
    );
    charts(
        [&title, &detail],
        &[Chart { series: &series, labels: [DISTANCE, &y_label], log, counts: true }],
    )
}

/// A line for each search; for boards of one distance, lines against the weight, or else bars.
/// `goal` is the one that all boards share, if there is one, and `last` is named if it is alone.
pub fn comparison(
    comparison: &Comparison,
    goal: Option<&Board>,
    last: Option<&Puzzle>,
    metric: Metric,
) -> Result<String> {
    let costs: Vec<_> = comparison.costs().collect();
    let searches: Vec<_> = costs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).collect();
    let boards: u64 = searches.iter().take(1).copied().flatten().map(|it| it.2.boards).sum();
    let setting = goal.map(|goal| format!(" of the {}; goal {}", goal.shape(), Goal::of(goal)));
    let detail = match last.filter(|it| boards == 1 && it.shape().cells() <= 16) {
        Some(only) => format!("{}; goal {}", only.start(), Goal::of(only.goal())),
        None => text::counted(boards, "board") + &setting.unwrap_or_default(),
    } + &text::metric_suffix(metric);
    if costs.len() > searches.len() {
        let line = |(style, costs): (usize, &[Entry])| {
            let mark = curve(costs, |&(_, distance, cost)| {
                Some((distance?.into(), cost.mean_generated()))
            });
            Series { name: costs[0].0.to_string(), mark, style }
        };
        let series: Vec<_> = searches.into_iter().enumerate().map(line).collect();
        let labels = [DISTANCE, "mean nodes generated (log scale)"];
        let chart = Chart { series: &series, labels, log: true, counts: true };
        return charts(["The cost of each search by distance", &detail], &[chart]);
    }
    let optimum =
        costs.iter().find_map(|it| it.1).map(|distance| format!("; optimal is {distance}"));
    let detail = detail + &optimum.unwrap_or_default();
    let is_alike = |a: &Entry, b: &Entry| unweighted(a.0) == unweighted(b.0);
    let families: Vec<_> = costs.chunk_by(is_alike).collect();
    if families.iter().all(|family| family.len() > 1) {
        by_weight(&families, &detail)
    } else {
        bars(&costs, &detail)
    }
}

fn unweighted(search: &Search) -> String {
    let mut search = search.clone();
    search.weight = 1.0;
    search.to_string()
}

/// A run that a limit stopped has no point.
fn curve(costs: &[Entry], point: impl Fn(&Entry) -> Option<(f64, f64)>) -> Glyph {
    let mut points: Vec<_> =
        costs.iter().filter(|it| it.2.solved == it.2.boards).filter_map(point).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Glyph::Curve(points)
}

fn by_weight(families: &[&[Entry]], detail: &str) -> Result<String> {
    let lines = |value: Measure| -> Vec<_> {
        let line = |(style, costs): (usize, &&[Entry])| {
            let mark = curve(costs, |(search, _, cost)| Some((search.weight, value(cost)?)));
            Series { name: unweighted(costs[0].0), mark, style }
        };
        families.iter().enumerate().map(line).collect()
    };
    let (nodes, lengths) = (lines(|cost| Some(cost.mean_generated())), lines(Cost::mean_length));
    let chart = |series, y, log| Chart {
        series,
        labels: ["weight k in f = g + k·h", y],
        log,
        counts: false,
    };
    let both = [
        chart(&nodes, "nodes generated (log scale)", true),
        chart(&lengths, "length (moves)", false),
    ];
    charts(["Cost and length against the weight", detail], &both)
}

/// Side by side, with the first one's legend.
fn charts(headings: [&str; 2], charts: &[Chart<'_>]) -> Result<String> {
    let (width, height) = chart::legend_size(charts[0].series);
    svg((SIZE.0 + width, SIZE.1.max(height + 90)), headings, |canvas| {
        let parts = chart::legend(canvas, charts[0].series)?.split_evenly((1, charts.len()));
        charts
            .iter()
            .zip(&parts)
            .try_for_each(|(chart, part)| chart.draw(&part.margin(0, 0, 0, 10)))
    })
}

fn bars(costs: &[Entry], detail: &str) -> Result<String> {
    const LINE: i32 = 30;
    const COLUMN: i32 = 330;
    const LONGEST: f64 = 200.0;
    let names = 20 + 8 * costs.iter().map(|it| it.0.to_string().len() as u32).max().unwrap_or(0);
    let size = (
        names + 2 * COLUMN.unsigned_abs() + 30,
        90 + LINE.unsigned_abs() * (costs.len() as u32 + 1),
    );
    let columns: [(_, Measure); 2] = [
        ("nodes generated (log scale)", |cost| Some(cost.mean_generated())),
        ("length in moves (log scale)", Cost::mean_length),
    ];
    svg(size, ["The cost and the length of each search", detail], |canvas| {
        let write = |words: &str, x, line: i32| {
            canvas.draw_text(words, &(FONT, 17).into_font().color(&INK), (x, line * LINE + 8))
        };
        for (line, (search, ..)) in (1..).zip(costs) {
            write(&search.to_string(), 10, line)?;
        }
        for ((column, (heading, value)), colour) in (0..).zip(columns).zip(COLOURS) {
            let left = names.cast_signed() + column * COLUMN;
            let most = costs.iter().filter_map(|it| value(it.2)).fold(1.0, f64::max);
            write(heading, left, 0)?;
            for (line, (.., cost)) in (1..).zip(costs) {
                let right =
                    left + (LONGEST * value(cost).unwrap_or(0.0).ln_1p() / most.ln_1p()) as i32;
                let figure = value(cost).map(|it| HumanCount(it.round() as u64).to_string());
                let limit = (cost.solved < cost.boards).then(|| "(limit)".to_owned());
                canvas.draw(&Rectangle::new(
                    [(left, line * LINE + 4), (right, line * LINE + 24)],
                    colour.filled(),
                ))?;
                write(
                    &figure.into_iter().chain(limit).collect::<Vec<_>>().join(" "),
                    right + 6,
                    line,
                )?;
            }
        }
        Ok(())
    })
}
