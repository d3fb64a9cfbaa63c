//! Defines what all charts share: the colours, the font, and the *page*. A page is the whole SVG
//! picture, with its title.

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

const FONT: &str = "sans-serif";
const TEXT_COLOUR: RGBColor = RGBColor(34, 34, 34);
pub const GRID_COLOUR: RGBColor = RGBColor(222, 222, 222);

/// The colour palette of Okabe and Ito. Colour-blind readers can tell these colours apart.
pub const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    TEXT_COLOUR,
];

/// The approximate width of a character of [`text_style`], in pixels.
pub const CHARACTER_WIDTH: u32 = 8;

/// The height that a page needs for its title and margins, in pixels.
pub const TITLE_HEIGHT: u32 = 90;

/// A rectangle of the picture to draw on.
pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Returns the style of all text except the title.
pub fn text_style() -> TextStyle<'static> {
    (FONT, 17).into_font().color(&TEXT_COLOUR)
}

/// Makes an SVG page with a title and a subtitle. `size` is its width and height in pixels. `draw`
/// fills the area below the subtitle.
pub fn page(
    size: (u32, u32),
    title: &str,
    subtitle: &str,
    draw: impl FnOnce(&Canvas<'_>) -> Result<()>,
) -> Result<String> {
    let title_style = (FONT, 24, FontStyle::Bold).into_font().color(&TEXT_COLOUR);
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw_text(title, &title_style, (20, 16))?;
        canvas.draw_text(subtitle, &text_style(), (20, 44))?;
        draw(&canvas.margin(70, 10, 10, 20))?;
        canvas.present()?;
    }
    Ok(svg)
}
