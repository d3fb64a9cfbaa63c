//! Defines the colours, words and SVG markup that all pictures share.

use std::fmt;

use crate::Metric;

/// The colour of text, and of the border around a board.
pub(super) const TEXT_COLOUR: &str = "#222222";

/// The orange that marks a moved tile, or the solution in a search tree.
pub(super) const HIGHLIGHT_COLOUR: &str = "#D55E00";

/// The empty space around a picture, in pixels.
pub(super) const MARGIN: usize = 10;

/// A position in a picture, in pixels from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: usize,
    pub y: usize,
}

/// Writes the opening `<svg>` tag and the white background. The caller writes the closing tag.
///
/// `font_size`, if it is given, applies to all text that does not set its own size.
pub(super) fn open_svg(
    f: &mut fmt::Formatter<'_>,
    (width, height): (usize, usize),
    font_size: Option<usize>,
) -> fmt::Result {
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
    write!(f, r#" viewBox="0 0 {width} {height}" font-family="sans-serif""#)?;
    if let Some(font_size) = font_size {
        write!(f, r#" font-size="{font_size}""#)?;
    }
    writeln!(f, r#" fill="{TEXT_COLOUR}">"#)?;
    writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

/// Makes `text` safe to put between two XML tags. Control characters become spaces.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ")
}

/// Returns the text that names `metric` in a title, such as `, multi-tile metric`. The text is
/// empty for the single-tile metric, which is the default.
pub(super) fn metric_suffix(metric: Metric) -> String {
    if metric == Metric::Single { String::new() } else { format!(", {metric}-tile metric") }
}
