//! A path as a strip of boards, with the tiles that have just moved marked.

use anyhow::Result;
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use tilebase::Board;

use super::{COLOURS, Canvas, FONT, GREY, INK, svg};

const CELL: i32 = 26;
const GAP: i32 = 22;
const CAPTION: i32 = 24;
const WIDTH: i32 = 820;
const TILE: RGBColor = RGBColor(236, 240, 244);

/// A board, its caption, and the board before it.
pub struct Panel {
    pub caption: String,
    pub board: Board,
    pub before: Option<Board>,
}

/// `None` stands for moves that are left out.
pub fn draw(panels: &[Option<Panel>], headings: [&str; 2]) -> Result<String> {
    let shape = panels.iter().flatten().next().map(|panel| panel.board.shape()).unwrap_or_default();
    let [rows, cols, count] =
        [shape.rows(), shape.cols(), panels.len()].map(|number| i32::try_from(number).unwrap_or(0));
    let (wide, tall) = (cols * CELL + GAP, rows * CELL + CAPTION + GAP / 2);
    let across = ((WIDTH - 40 + GAP) / wide).clamp(1, count.max(1));
    let text_width = (12 * headings[0].len()).max(8 * headings[1].len()) as u32;
    let size = (
        ((across * wide - GAP) as u32).max(text_width) + 40,
        ((count + across - 1) / across * tall) as u32 + 80,
    );
    svg(size, headings, |canvas| {
        for (i, panel) in (0..).zip(panels) {
            let (x, y) = (10 + i % across * wide, i / across * tall);
            let (top, middle) = (y + CAPTION, x + cols * CELL / 2);
            let Some(Panel { caption, board, before }) = panel else {
                centred(canvas, "· · ·", (middle, top + rows * CELL / 2), INK)?;
                continue;
            };
            centred(canvas, caption, (middle, y + CAPTION / 2), INK)?;
            for ((cell, &tile), at) in board.tiles().iter().enumerate().zip(0..) {
                let (x, y) = (x + at % cols * CELL, top + at / cols * CELL);
                let square = [(x, y), (x + CELL, y + CELL)];
                let has_moved = before.as_ref().is_some_and(|before| before.tiles()[cell] != tile);
                let (ground, ink) = if has_moved { (COLOURS[1], WHITE) } else { (TILE, INK) };
                if tile != 0 {
                    canvas.draw(&Rectangle::new(square, ground.filled()))?;
                    centred(canvas, &tile.to_string(), (x + CELL / 2, y + CELL / 2 + 1), ink)?;
                }
                canvas.draw(&Rectangle::new(square, GREY))?;
            }
            canvas.draw(&Rectangle::new([(x, top), (x + cols * CELL, top + rows * CELL)], INK))?;
        }
        Ok(())
    })
}

fn centred(canvas: &Canvas<'_>, text: &str, at: (i32, i32), colour: RGBColor) -> Result<()> {
    let style = (FONT, 16).into_font().color(&colour).pos(Pos::new(HPos::Center, VPos::Center));
    Ok(canvas.draw_text(text, &style, at)?)
}
