//! The ways to write a board for a program.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tilebase::{Board, Shape};

use crate::output::text::grid;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BoardStyle {
    Grid,
    Flat,
    Line,
    Packed,
}

impl BoardStyle {
    pub fn expect_shape(self, shape: Shape) -> Result<()> {
        let fits = self != Self::Packed || shape.cells() <= 16;
        ensure!(fits, "a {shape} has too many tiles to pack; use --style line, flat or grid");
        Ok(())
    }

    pub fn format(self, board: &Board) -> String {
        let digit = |&tile: &u8| char::from(b"0123456789ABCDEF"[usize::from(tile)]);
        match self {
            Self::Grid => grid(board, "0").join("\n"),
            Self::Flat => board.to_string().replace('/', " "),
            Self::Line => board.to_string(),
            Self::Packed => board.tiles().iter().map(digit).collect(),
        }
    }
}
