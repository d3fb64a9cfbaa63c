//! Charts against distance.

use anyhow::Result;
use indicatif::HumanCount;
use plotters::{
    coord::{ranged1d::ValueFormatter, types::RangedCoordf64},
    element::DashedPathElement,
    prelude::*,
};
use tilebase::{Board, Comparison, Goal, Histogram, Metric};

use super::{COLOURS, Canvas, FONT, GREY, INK, svg};
use crate::text;

const SIZE: (u32, u32) = (820, 480);

/// Something to draw, with its name in the legend and its colour.
type Series = (String, Mark, RGBColor);

enum Mark {
    Bars(Vec<(f64, f64)>),
    Curve(Vec<(f64, f64)>),
    /// A dashed line up from one distance.
    Rule(f64),
}

struct Chart<'a> {
    series: Vec<Series>,
    y_label: &'a str,
    log: bool,
    legend: SeriesLabelPosition,
}

/// The exact distribution, or a sample's `boards` at each distance against it.
pub fn histogram(
    exact: &Histogram,
    (goal, metric): (&Board, Metric),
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
    let bars = Mark::Bars(points(boards.unwrap_or(exact.states())));
    let mut series = vec![(noun.into(), bars, COLOURS[0])];
    let curve = |_| Mark::Curve((0..).map(f64::from).zip(exact.expected(total)).collect());
    series.extend(boards.map(curve).map(|curve| ("expected".into(), curve, COLOURS[4])));
    let exactly = if boards.is_some() { "exact " } else { "" };
    series.push((format!("{exactly}mean {mean:.2}"), Mark::Rule(mean), COLOURS[1]));
    series.push((format!("radius {radius}"), Mark::Rule(radius.into()), INK));
    let y_label = format!("{noun}{}", if log { " (log scale)" } else { "" });
    let chart = Chart { series, y_label: &y_label, log, legend: SeriesLabelPosition::UpperLeft };
    let (total, metric) = (HumanCount(total), text::metric(metric));
    chart.svg([&title, &format!("{total} solvable {noun}; goal {goal}{metric}")])
}

/// A line for each search. `goal` is the one that all boards share, if there is one.
pub fn comparison(comparison: &Comparison, goal: Option<&Board>, metric: Metric) -> Result<String> {
    let costs: Vec<_> = comparison.costs().collect();
    let searches: Vec<_> = costs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).collect();
    let boards: u64 =
        searches.iter().take(1).copied().flatten().map(|(_, _, cost)| cost.boards).sum();
    let line = |(costs, &colour): (&[(&tilebase::Search, Option<u32>, &tilebase::Cost)], _)| {
        let whole = costs.iter().filter(|(_, _, cost)| cost.solved == cost.boards);
        let points = whole
            .filter_map(|&(_, distance, cost)| Some((distance?.into(), cost.mean_generated())));
        (costs[0].0.to_string(), Mark::Curve(points.collect()), colour)
    };
    let series = searches.into_iter().zip(COLOURS.iter().cycle()).map(line).collect();
    let (y_label, legend) = ("mean nodes generated (log scale)", SeriesLabelPosition::LowerRight);
    let setting = goal.map(|goal| format!(" of the {}; goal {}", goal.shape(), Goal::of(goal)));
    let detail =
        text::counted(boards, "board") + &setting.unwrap_or_default() + &text::metric(metric);
    Chart { series, y_label, log: true, legend }
        .svg(["The cost of each search by distance", &detail])
}

impl Chart<'_> {
    fn svg(&self, headings: [&str; 2]) -> Result<String> {
        svg(SIZE, headings, |canvas| self.draw(canvas))
    }

    fn draw(&self, canvas: &Canvas<'_>) -> Result<()> {
        let points = self.series.iter().flat_map(|(_, mark, _)| match mark {
            Mark::Bars(points) | Mark::Curve(points) => &points[..],
            Mark::Rule(_) => &[],
        });
        let (right, top) =
            points.fold((5.0, 5.0), |(right, top): (f64, f64), &(x, y)| (right.max(x), top.max(y)));
        let (x, mut builder) = (-0.8..right + 0.8, ChartBuilder::on(canvas));
        builder.x_label_area_size(50).y_label_area_size(if top < 1e4 { 70 } else { 90 });
        if self.log {
            let y = 0.5..top * 2.0;
            self.fill(builder.build_cartesian_2d(x, y.clone().log_scale())?, y)
        } else {
            let y = 0.0..top * 1.05;
            self.fill(builder.build_cartesian_2d(x, y.clone())?, y)
        }
    }

    fn fill<'a, Y>(
        &self,
        mut chart: ChartContext<'a, SVGBackend<'a>, Cartesian2d<RangedCoordf64, Y>>,
        y: std::ops::Range<f64>,
    ) -> Result<()>
    where
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let font = (FONT, 17).into_font().color(&INK);
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GREY).label_style(font.clone());
        mesh.x_desc("distance from the goal (moves)").y_desc(self.y_label).y_labels(12);
        mesh.x_label_formatter(&tick).y_label_formatter(&tick).draw()?;
        for (name, mark, colour) in &self.series {
            let shown = |points: &[(f64, f64)]| {
                points.iter().copied().filter(|point| point.1 >= y.start).collect::<Vec<_>>()
            };
            let (fill, stroke) = (colour.filled(), colour.stroke_width(2));
            match mark {
                Mark::Bars(points) => {
                    let bar = |(x, top): (f64, _)| {
                        Rectangle::new([(x - 0.4, y.start), (x + 0.4, top)], fill)
                    };
                    let key = move |(x, y)| Rectangle::new([(x, y - 5), (x + 20, y + 5)], fill);
                    chart.draw_series(shown(points).into_iter().map(bar))?.label(name).legend(key);
                }
                Mark::Curve(points) => {
                    let line = LineSeries::new(shown(points), stroke.filled()).point_size(3);
                    let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], stroke);
                    chart.draw_series(line)?.label(name).legend(key);
                }
                Mark::Rule(x) => {
                    let rule = DashedLineSeries::new([(*x, y.start), (*x, y.end)], 6, 4, stroke);
                    let key =
                        move |(x, y)| DashedPathElement::new([(x, y), (x + 20, y)], 5, 3, stroke);
                    chart.draw_series(rule)?.label(name).legend(key);
                }
            }
        }
        let mut legend = chart.configure_series_labels();
        legend.position(self.legend.clone()).label_font(font);
        Ok(legend.background_style(WHITE.mix(0.9)).border_style(GREY).draw()?)
    }
}

/// Whole numbers only, since both axes count things; large ones as `20 M`.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "plotters asks for this signature")]
fn tick(value: &f64) -> String {
    match value.round() {
        whole if (value - whole).abs() > 1e-6 * whole.max(1.0) => String::new(),
        whole @ 1e9.. => format!("{} G", whole / 1e9),
        whole @ 1e6.. => format!("{} M", whole / 1e6),
        whole => HumanCount(whole as u64).to_string(),
    }
}
