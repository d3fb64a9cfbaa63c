//! Pictures. Each has a white ground of its own, so that it reads on light and dark pages alike.

mod chart;
pub mod plots;

use std::fmt::Write;

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(34, 34, 34);
const GREY: RGBColor = RGBColor(222, 222, 222);

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    INK,
];

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Pictures, one below the other. Where there are several, each is headed by its line of the input.
#[derive(Default)]
pub struct Gallery {
    pictures: Vec<(u64, String, usize)>,
    size: (usize, usize),
}

impl Gallery {
    const HEADING: usize = 36;

    pub fn add(&mut self, line: u64, svg: String, (width, height): (usize, usize)) {
        let top = self.size.1 + Self::HEADING;
        self.pictures.push((line, svg, top));
        self.size = (self.size.0.max(width), top + height);
    }

    /// Unless it is empty.
    pub fn svg(mut self) -> Option<String> {
        if self.pictures.len() < 2 {
            return self.pictures.pop().map(|(_, svg, _)| svg);
        }
        let mut whole = open_svg(self.size);
        for (line, svg, top) in self.pictures {
            let heading = format!(r#"<text x="20" y="-4" font-size="15">line {line}</text>"#);
            writeln!(whole, r#"<g transform="translate(0 {top})">{heading}{svg}</g>"#).ok()?;
        }
        Some(whole + "</svg>\n")
    }
}

fn open_svg((width, height): (usize, usize)) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}" fill="#222222">
<rect width="{width}" height="{height}" fill="white"/>
"##
    )
}

/// The SVG that `draw` makes below a title and a line of detail.
fn svg(
    size: (u32, u32),
    [title, detail]: [&str; 2],
    draw: impl FnOnce(&Canvas<'_>) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw_text(title, &(FONT, 24, FontStyle::Bold).into_font().color(&INK), (20, 16))?;
        canvas.draw_text(detail, &(FONT, 17).into_font().color(&INK), (20, 44))?;
        draw(&canvas.margin(70, 10, 10, 20))?;
        canvas.present()?;
    }
    Ok(svg)
}
