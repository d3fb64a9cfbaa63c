//! Axes with bars and curves on them, and a legend that stands apart.

use std::ops::Range;

use anyhow::Result;
use indicatif::HumanCount;
use plotters::{
    coord::{ranged1d::ValueFormatter, types::RangedCoordf64},
    prelude::*,
};

use super::{COLOURS, Canvas, FONT, GREY, INK};

const LEGEND_LINE: i32 = 24;

type Points = Vec<(f64, f64)>;

pub enum Glyph {
    Bars(Points),
    Curve(Points),
    /// A dashed line up from one place.
    Rule(f64),
}

/// Something to draw, with its name in the legend.
pub struct Series {
    pub name: String,
    pub mark: Glyph,
    /// Chooses among seven colours and four shapes of point; from the eighth, curves are dashed.
    pub style: usize,
}

pub struct Chart<'a> {
    pub series: &'a [Series],
    /// Of the two axes.
    pub labels: [&'a str; 2],
    pub log: bool,
    /// Whether the x axis counts, and so has only whole numbers.
    pub counts: bool,
}

/// The width that [`legend`] takes, and its height.
pub fn legend_size(series: &[Series]) -> (u32, u32) {
    let longest = series.iter().map(|series| series.name.len()).max().unwrap_or(0);
    (66 + 8 * longest as u32, LEGEND_LINE.unsigned_abs() * series.len() as u32)
}

/// Draws it at the right, and gives the room that is left.
pub fn legend<'a>(canvas: &Canvas<'a>, series: &[Series]) -> Result<Canvas<'a>> {
    let (rest, own) = canvas.split_horizontally(canvas.dim_in_pixel().0 - legend_size(series).0);
    for (line, series) in (0..).zip(series) {
        let y = LEGEND_LINE * line + 10;
        match series.mark {
            Glyph::Bars(_) => {
                own.draw(&Rectangle::new([(16, y - 5), (56, y + 5)], series.colour().filled()))?
            }
            _ => series.stroke(&own, &[(16, y), (56, y)], &[(36, y)])?,
        }
        own.draw_text(&series.name, &(FONT, 17).into_font().color(&INK), (64, y - 6))?;
    }
    Ok(rest)
}

impl Series {
    fn colour(&self) -> RGBColor {
        COLOURS[self.style % COLOURS.len()]
    }

    /// A `line`, with this series' shape at its `points`. Both are in the canvas's pixels.
    fn stroke(
        &self,
        canvas: &Canvas<'_>,
        line: &[(i32, i32)],
        points: &[(i32, i32)],
    ) -> Result<()> {
        let (ink, is_rule) = (self.colour().stroke_width(2), matches!(self.mark, Glyph::Rule(_)));
        if is_rule || self.style >= COLOURS.len() {
            canvas.draw(&plotters::element::DashedPathElement::new(
                line.iter().copied(),
                6,
                4,
                ink,
            ))?;
        } else {
            canvas.draw(&PathElement::new(line, ink))?;
        }
        for &(x, y) in points.iter().filter(|_| !is_rule) {
            match self.style % 4 {
                0 => canvas.draw(&Circle::new((x, y), 3, ink.filled()))?,
                1 => canvas.draw(&TriangleMarker::new((x, y), 5, ink.filled()))?,
                2 => {
                    canvas.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], ink.filled()))?
                }
                _ => canvas.draw(&Cross::new((x, y), 4, ink))?,
            }
        }
        Ok(())
    }
}

impl Chart<'_> {
    pub fn draw(&self, canvas: &Canvas<'_>) -> Result<()> {
        let points = self.series.iter().flat_map(|series| match &series.mark {
            Glyph::Bars(points) | Glyph::Curve(points) => &points[..],
            Glyph::Rule(_) => &[],
        });
        let least = if self.counts { 5.0 } else { 1.0 };
        let (right, top) = points
            .fold((least, 5.0), |(right, top): (f64, f64), &(x, y)| (right.max(x), top.max(y)));
        let x = if self.counts { -0.8..right + 0.8 } else { -0.03 * right..1.03 * right };
        let mut builder = ChartBuilder::on(canvas);
        builder.x_label_area_size(50).y_label_area_size(if top < 1e4 { 70 } else { 90 });
        if self.log {
            let y = 0.5..top * 2.0;
            self.fill(canvas, builder.build_cartesian_2d(x, y.clone().log_scale())?, y)
        } else {
            let y = 0.0..top * 1.05;
            self.fill(canvas, builder.build_cartesian_2d(x, y.clone())?, y)
        }
    }

    fn fill<Y>(
        &self,
        canvas: &Canvas<'_>,
        mut chart: ChartContext<'_, SVGBackend<'_>, Cartesian2d<RangedCoordf64, Y>>,
        y: Range<f64>,
    ) -> Result<()>
    where
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let x_tick =
            |x: &f64| if self.counts { tick(*x) } else { format!("{}", (x * 1e6).round() / 1e6) };
        let (y_tick, font) = (|y: &f64| tick(*y), (FONT, 17).into_font().color(&INK));
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GREY).label_style(font);
        mesh.x_desc(self.labels[0]).y_desc(self.labels[1]).y_labels(12).x_labels(if self.counts {
            10
        } else {
            6
        });
        mesh.x_label_formatter(&x_tick).y_label_formatter(&y_tick).draw()?;
        let (left, top) = canvas.get_base_pixel();
        let pixel = |point: (f64, f64)| {
            let (x, y) = chart.backend_coord(&point);
            (x - left, y - top)
        };
        for series in self.series {
            let shown = |points: &Points| -> Points {
                points.iter().copied().filter(|it| it.1 >= y.start).collect()
            };
            match &series.mark {
                Glyph::Bars(points) => {
                    for (x, top) in shown(points) {
                        let corners = [(x - 0.4, top), (x + 0.4, y.start)].map(pixel);
                        canvas.draw(&Rectangle::new(corners, series.colour().filled()))?;
                    }
                }
                Glyph::Curve(points) => {
                    let points: Vec<_> = shown(points).into_iter().map(pixel).collect();
                    series.stroke(canvas, &points, &points)?;
                }
                Glyph::Rule(x) => {
                    series.stroke(canvas, &[(*x, y.start), (*x, y.end)].map(pixel), &[])?
                }
            }
        }
        Ok(())
    }
}

/// Whole numbers only; large ones as `20 M`.
fn tick(value: f64) -> String {
    match value.round() {
        whole if (value - whole).abs() > 1e-6 * whole.max(1.0) => String::new(),
        whole @ 1e9.. => format!("{} G", whole / 1e9),
        whole @ 1e6.. => format!("{} M", whole / 1e6),
        whole => HumanCount(whole as u64).to_string(),
    }
}
