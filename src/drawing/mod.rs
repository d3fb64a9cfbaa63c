//! A board or a path as SVG. It has a white ground of its own, to read on light and dark pages alike.

use std::fmt;

use crate::{Board, Letters, Metric, Move, Shape, error::grouped};

/// A longer path is drawn in part.
const LONGEST_DRAWN: usize = 100;
const END_DRAWN: usize = 15;

const CELL: usize = 26;
const GAP: usize = 22;
const CAPTION: usize = 24;
const HEADINGS: usize = 60;
const MARGIN: usize = 10;
const WIDTH: usize = 820;

/// A picture, which prints as SVG.
///
/// ```
/// let svg = tilebase::Drawing::of_board(&"283104765".parse()?).to_string();
/// assert!(svg.starts_with("<svg") && svg.contains(">8</text>"));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    shape: Shape,
    /// A title, and a line of detail.
    headings: Option<[String; 2]>,
    /// `None` stands for the moves that are left out.
    panels: Vec<Option<Panel>>,
    left_out: usize,
}

#[derive(Clone, Debug)]
struct Panel {
    caption: String,
    board: Board,
    before: Board,
}

impl Drawing {
    /// The board alone.
    pub fn of_board(board: &Board) -> Self {
        let panel = Panel { caption: String::new(), board: board.clone(), before: board.clone() };
        Self { shape: board.shape(), headings: None, panels: vec![Some(panel)], left_out: 0 }
    }

    /// The boards along `path`, with the tiles that have just moved marked. Its title names the
    /// `search` that found it, and the `optimum` if that is known.
    pub fn of_path(
        start: &Board,
        path: &[Move],
        letters: Letters,
        metric: Metric,
        search: &str,
        optimum: Option<u32>,
    ) -> Self {
        let (length, mut panels, mut last) = (metric.length(path), Vec::new(), start.clone());
        let left_out = if length > LONGEST_DRAWN { length - 2 * END_DRAWN } else { 0 };
        for (done, (caption, board)) in start.steps(path, letters, metric).enumerate() {
            let before = std::mem::replace(&mut last, board.clone());
            if !(END_DRAWN..END_DRAWN + left_out).contains(&done) {
                panels.push(Some(Panel { caption, board, before }));
            } else if done == END_DRAWN {
                panels.push(None);
            }
        }
        let moves =
            |count| format!("{} move{}", grouped(count as u64), if count == 1 { "" } else { "s" });
        let (setting, tiles) = match metric {
            Metric::Single => (String::new(), "tile"),
            _ => (format!(", {metric}-tile metric"), "tiles"),
        };
        let optimum = optimum.map_or(String::new(), |it| format!("; optimal is {it}"));
        let mut detail =
            format!("Letters name where the {letters} goes; orange marks the {tiles} moved.");
        if left_out > 0 {
            detail.extend([" ", &moves(left_out), " left out."]);
        }
        let title = format!("{search}{setting}: {}{optimum}", moves(length));
        Self { shape: start.shape(), headings: Some([title, detail]), panels, left_out }
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        let (words, last) = (
            self.headings
                .iter()
                .map(|[title, detail]| (12 * title.len()).max(7 * detail.len()) + MARGIN),
            self.panels.len() - 1,
        );
        let right = self.corner(last.min(self.across() - 1)).0 + self.shape.cols() * CELL;
        (
            words.fold(right, usize::max) + MARGIN,
            self.corner(last).1 + self.shape.rows() * CELL + MARGIN,
        )
    }

    fn across(&self) -> usize {
        (WIDTH - 2 * MARGIN + GAP) / (self.shape.cols() * CELL + GAP)
    }

    /// The top left of a panel's board.
    fn corner(&self, panel: usize) -> (usize, usize) {
        let (wide, tall) =
            (self.shape.cols() * CELL + GAP, self.shape.rows() * CELL + CAPTION + MARGIN);
        let top = if self.headings.is_some() { HEADINGS + CAPTION } else { 0 };
        (MARGIN + panel % self.across() * wide, MARGIN + top + panel / self.across() * tall)
    }

    /// The moves in the middle of a long path that it does not show.
    pub fn left_out(&self) -> usize {
        self.left_out
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, (width, height)) = (self.shape, self.size());
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#222222">
<rect width="{width}" height="{height}" fill="white"/>"##
        )?;
        if let Some([title, detail]) = &self.headings {
            let title =
                title.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ");
            writeln!(
                f,
                r#"<text x="{MARGIN}" y="28" font-size="19" font-weight="bold">{title}</text>"#
            )?;
            writeln!(f, r#"<text x="{MARGIN}" y="52">{detail}</text>"#)?;
        }
        for (at, panel) in self.panels.iter().enumerate() {
            let (x, y) = self.corner(at);
            writeln!(f, r#"<g transform="translate({x} {y})" text-anchor="middle">"#)?;
            if let Some(panel) = panel {
                panel.fmt(f)?;
            } else {
                let (x, y) = (shape.cols() * CELL / 2, shape.rows() * CELL / 2);
                writeln!(f, r#"<text x="{x}" y="{y}">· · ·</text>"#)?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, caption) = (self.board.shape(), &self.caption);
        let (width, height) = (shape.cols() * CELL, shape.rows() * CELL);
        writeln!(f, r#"<text x="{}" y="-7">{caption}</text>"#, width / 2)?;
        for (cell, &tile) in self.board.tiles().iter().enumerate().filter(|it| *it.1 != 0) {
            let (x, y) = (cell % shape.cols() * CELL, cell / shape.cols() * CELL);
            let has_moved = self.before.tiles()[cell] != tile;
            let (ground, ink) =
                if has_moved { ("#D55E00", r#" fill="white""#) } else { ("#ECF0F4", "") };
            writeln!(
                f,
                r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{ground}" stroke="#DEDEDE"/><text x="{}" y="{}"{ink}>{tile}</text>"##,
                x + CELL / 2,
                y + CELL / 2 + 5
            )?;
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="none" stroke="#222222"/>"##)
    }
}
