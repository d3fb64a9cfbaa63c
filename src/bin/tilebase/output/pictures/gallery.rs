//! Joins the pictures of several boards into one SVG file, one below the other.

use std::fmt::Write;

use tilebase::{Reservation, Resources, Result};

/// The height of the space above each picture, which holds its heading.
const HEADING_HEIGHT: usize = 36;

/// A list of pictures. If there are several, each picture gets a heading such as "line 3". That is
/// the line of the input where its board was.
pub struct Gallery {
    pictures: Vec<Picture>,
    width: usize,
    height: usize,
    /// The total length of the pictures' text.
    text_bytes: usize,
    memory: Reservation,
}

struct Picture {
    input_line: u64,
    svg: String,
    /// The distance from the top of the gallery, in pixels.
    top: usize,
}

impl Gallery {
    pub fn new(resources: &Resources) -> Self {
        let memory = Reservation::new(resources, "joining the pictures in one file");
        Self { pictures: Vec::new(), width: 0, height: 0, text_bytes: 0, memory }
    }

    /// Adds a picture below the others. Fails if the pictures do not fit in the memory budget.
    pub fn add(
        &mut self,
        input_line: u64,
        svg: String,
        (width, height): (usize, usize),
    ) -> Result<()> {
        // At the end, the text is copied into one string, which grows by doubling.
        self.text_bytes += svg.capacity();
        if !self.pictures.is_empty() {
            self.memory.grow_to(2 * self.text_bytes)?;
        }
        let top = self.height + HEADING_HEIGHT;
        self.pictures.push(Picture { input_line, svg, top });
        self.width = self.width.max(width);
        self.height = top + height;
        Ok(())
    }

    /// Returns the SVG of all the pictures, or `None` if there are none.
    pub fn svg(self) -> Option<String> {
        let Self { mut pictures, width, height, .. } = self;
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
