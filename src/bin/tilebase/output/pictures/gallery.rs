//! Joins the pictures of several boards into one SVG file, one below the other.

use std::fmt::Write;

/// The height of the space above each picture, which holds its heading.
const HEADING_HEIGHT: usize = 36;

/// A list of pictures. If there are several, each picture gets a heading such as "line 3". That is
/// the line of the input where its board was.
#[derive(Default)]
pub struct Gallery {
    pictures: Vec<Picture>,
    width: usize,
    height: usize,
}

struct Picture {
    input_line: u64,
    svg: String,
    /// The distance from the top of the gallery, in pixels.
    top: usize,
}

impl Gallery {
    /// Adds a picture below the others.
    pub fn add(&mut self, input_line: u64, svg: String, (width, height): (usize, usize)) {
        let top = self.height + HEADING_HEIGHT;
        self.pictures.push(Picture { input_line, svg, top });
        self.width = self.width.max(width);
        self.height = top + height;
    }

    /// Returns the SVG of all the pictures, or `None` if there are none.
    pub fn svg(self) -> Option<String> {
        let Self { mut pictures, width, height } = self;
        if pictures.len() < 2 {
            return pictures.pop().map(|picture| picture.svg);
        }
        let mut gallery = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" fill="#222222">
<rect width="{width}" height="{height}" fill="white"/>
"##
        );
        for Picture { input_line, svg, top } in pictures {
            let heading = format!(r#"<text x="20" y="-4" font-size="15">line {input_line}</text>"#);
            writeln!(gallery, r#"<g transform="translate(0 {top})">{heading}{svg}</g>"#).ok()?;
        }
        Some(gallery + "</svg>\n")
    }
}
