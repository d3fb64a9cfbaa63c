//! Draws charts of bars and curves, with two axes and a legend on the right.
//!
//! A *series* is one set of bars, one curve or one vertical line. It has one entry in the legend. A
//! *page* is the whole SVG picture, which may hold several charts.

use std::ops::Range;

use anyhow::Result;
use indicatif::HumanCount;
use plotters::{
    coord::{ranged1d::ValueFormatter, types::RangedCoordf64},
    element::DashedPathElement,
    prelude::*,
};

use super::canvas::{
    self, CHARACTER_WIDTH, COLOURS, Canvas, GRID_COLOUR, TITLE_HEIGHT, text_style,
};

/// The label for an axis that shows distances.
pub const DISTANCE_LABEL: &str = "distance from the goal (moves)";

/// The size of a page without its legend, in pixels.
const PAGE_WIDTH: u32 = 760;
const PAGE_HEIGHT: u32 = 480;

const LEGEND_LINE_HEIGHT: i32 = 24;

/// The greatest number of labels on an x axis that shows fractions.
const DECIMAL_TICKS: usize = 7;

/// Points as `(x, y)`, in the units of the axes.
type Points = Vec<(f64, f64)>;

/// The data of a series, and the way in which it is drawn.
pub enum Mark {
    Bars(Points),
    Curve(Points),
    /// A dashed vertical line at this x.
    VerticalLine(f64),
}

/// One entry of the legend, and what is drawn for it.
pub struct Series {
    pub name: String,
    pub mark: Mark,
    /// A number that chooses the colour (there are seven) and the shape of the points (there are
    /// four). From style 7 the colours repeat, so those curves are dashed.
    pub style: usize,
}

/// One pair of axes, and the series that are drawn on them.
pub struct Chart<'a> {
    pub series: &'a [Series],
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub has_log_y: bool,
    /// Whether the x axis shows only whole numbers.
    pub has_integer_x: bool,
}

/// Makes an SVG of charts that stand side by side. They share the legend of the first chart.
pub fn page_of_charts(title: &str, subtitle: &str, charts: &[Chart<'_>]) -> Result<String> {
    let series = charts[0].series;
    let longest_name = series.iter().map(|series| series.name.len()).max().unwrap_or(0);
    let legend_width = 66 + CHARACTER_WIDTH * longest_name as u32;
    let legend_height = LEGEND_LINE_HEIGHT.unsigned_abs() * series.len() as u32;
    let size = (PAGE_WIDTH + legend_width, PAGE_HEIGHT.max(legend_height + TITLE_HEIGHT));
    canvas::page(size, title, subtitle, |canvas| {
        let (width, _height) = canvas.dim_in_pixel();
        let (chart_area, legend_area) = canvas.split_horizontally(width - legend_width);
        draw_legend(&legend_area, series)?;
        for (chart, area) in charts.iter().zip(chart_area.split_evenly((1, charts.len()))) {
            chart.draw(&area.margin(0, 0, 0, 10))?;
        }
        Ok(())
    })
}

fn draw_legend(canvas: &Canvas<'_>, all_series: &[Series]) -> Result<()> {
    for (line, series) in (0..).zip(all_series) {
        let y = LEGEND_LINE_HEIGHT * line + 10;
        if let Mark::Bars(_) = series.mark {
            canvas.draw(&Rectangle::new([(16, y - 5), (56, y + 5)], series.colour().filled()))?;
        } else {
            series.draw_line(canvas, &[(16, y), (56, y)])?;
        }
        if let Mark::Curve(_) = series.mark {
            series.draw_point(canvas, (36, y))?;
        }
        canvas.draw_text(&series.name, &text_style(), (64, y - 6))?;
    }
    Ok(())
}

impl Series {
    fn colour(&self) -> RGBColor {
        COLOURS[self.style % COLOURS.len()]
    }

    fn line_style(&self) -> ShapeStyle {
        self.colour().stroke_width(2)
    }

    fn points(&self) -> &[(f64, f64)] {
        match &self.mark {
            Mark::Bars(points) | Mark::Curve(points) => points,
            Mark::VerticalLine(_) => &[],
        }
    }

    /// Draws a line through some pixels, in this series' style.
    fn draw_line(&self, canvas: &Canvas<'_>, pixels: &[(i32, i32)]) -> Result<()> {
        let is_dashed = matches!(self.mark, Mark::VerticalLine(_)) || self.style >= COLOURS.len();
        if is_dashed {
            canvas.draw(&DashedPathElement::new(
                pixels.iter().copied(),
                6,
                4,
                self.line_style(),
            ))?;
        } else {
            canvas.draw(&PathElement::new(pixels, self.line_style()))?;
        }
        Ok(())
    }

    /// Draws one point at the pixel `(x, y)`, in the shape that this series uses.
    fn draw_point(&self, canvas: &Canvas<'_>, (x, y): (i32, i32)) -> Result<()> {
        let filled = self.line_style().filled();
        match self.style % 4 {
            0 => canvas.draw(&Circle::new((x, y), 3, filled))?,
            1 => canvas.draw(&TriangleMarker::new((x, y), 5, filled))?,
            2 => canvas.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], filled))?,
            _ => canvas.draw(&Cross::new((x, y), 4, self.line_style()))?,
        }
        Ok(())
    }
}

/// The type that the `plotters` crate uses for a chart's axes. `Y` is a linear or a logarithmic
/// scale.
type Axes<'a, 'b, Y> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, Y>>;

impl Chart<'_> {
    fn draw(&self, canvas: &Canvas<'_>) -> Result<()> {
        // These are minimum lengths, so that each axis has several tick marks.
        let mut max_x: f64 = if self.has_integer_x { 5.0 } else { 1.0 };
        let mut max_y: f64 = 5.0;
        for &(x, y) in self.series.iter().flat_map(Series::points) {
            max_x = max_x.max(x);
            max_y = max_y.max(y);
        }
        let x_range = if self.has_integer_x {
            -0.8..max_x + 0.8
        } else {
            let last_tick = round_up_to_tick(max_x);
            -0.03 * last_tick..1.03 * last_tick
        };
        let mut builder = ChartBuilder::on(canvas);
        builder.x_label_area_size(50).y_label_area_size(if max_y < 1e4 { 70 } else { 90 });
        if self.has_log_y {
            let y_range = 0.5..max_y * 2.0;
            let mut axes = builder.build_cartesian_2d(x_range, y_range.clone().log_scale())?;
            self.draw_axes(&mut axes)?;
            self.draw_series(canvas, &|point| axes.backend_coord(&point), y_range)
        } else {
            let y_range = 0.0..max_y * 1.05;
            let mut axes = builder.build_cartesian_2d(x_range, y_range.clone())?;
            self.draw_axes(&mut axes)?;
            self.draw_series(canvas, &|point| axes.backend_coord(&point), y_range)
        }
    }

    /// Draws the axes, with their ticks and labels and the horizontal grid lines.
    fn draw_axes<Y>(&self, axes: &mut Axes<'_, '_, Y>) -> Result<()>
    where
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let x_tick = |&x: &f64| if self.has_integer_x { integer_tick(x) } else { decimal_tick(x) };
        axes.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID_COLOUR)
            .label_style(text_style())
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .x_labels(if self.has_integer_x { 10 } else { DECIMAL_TICKS })
            .y_labels(12)
            .x_label_formatter(&x_tick)
            .y_label_formatter(&|&y| integer_tick(y))
            .draw()?;
        Ok(())
    }

    /// Draws every series. `to_page` converts a point on the axes to a pixel of the whole page.
    fn draw_series(
        &self,
        canvas: &Canvas<'_>,
        to_page: &dyn Fn((f64, f64)) -> (i32, i32),
        y_range: Range<f64>,
    ) -> Result<()> {
        let (left, top) = canvas.get_base_pixel();
        let to_pixel = |point| {
            let (x, y) = to_page(point);
            (x - left, y - top)
        };
        for series in self.series {
            // A logarithmic axis cannot show 0.
            let visible = series.points().iter().copied().filter(|&(_, y)| y >= y_range.start);
            match series.mark {
                Mark::Bars(_) => {
                    for (x, y) in visible {
                        let corners = [(x - 0.4, y), (x + 0.4, y_range.start)].map(to_pixel);
                        canvas.draw(&Rectangle::new(corners, series.colour().filled()))?;
                    }
                }
                Mark::Curve(_) => {
                    let pixels: Vec<_> = visible.map(to_pixel).collect();
                    series.draw_line(canvas, &pixels)?;
                    for pixel in pixels {
                        series.draw_point(canvas, pixel)?;
                    }
                }
                Mark::VerticalLine(x) => {
                    let ends = [(x, y_range.start), (x, y_range.end)].map(to_pixel);
                    series.draw_line(canvas, &ends)?;
                }
            }
        }
        Ok(())
    }
}

/// Returns where an axis from 0 must end, so that it includes `value` and ends at a label. Labels
/// are 1, 2 or 5 times a power of ten apart.
fn round_up_to_tick(value: f64) -> f64 {
    let least_step = value / (DECIMAL_TICKS - 1) as f64;
    let power = 10_f64.powf(least_step.log10().floor());
    let mut steps = [power, 2.0 * power, 5.0 * power].into_iter();
    let step = steps.find(|&step| step >= least_step).unwrap_or(10.0 * power);
    (value / step).ceil() * step
}

/// Returns the label for a tick mark, such as `1,500` or `20 M`. The label is empty if `value` is
/// not a whole number.
fn integer_tick(value: f64) -> String {
    let whole = value.round();
    if (value - whole).abs() > 1e-6 * whole.max(1.0) {
        return String::new();
    }
    match whole {
        1e9.. => format!("{} G", whole / 1e9),
        1e6.. => format!("{} M", whole / 1e6),
        _ => HumanCount(whole as u64).to_string(),
    }
}

/// Returns the label for a tick mark. It has at most six decimals, which hides rounding errors.
fn decimal_tick(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}
