//! Text to boards.

use std::{
    io::{BufRead, BufReader, Read},
    str::FromStr,
};

use crate::{
    Board, Error, Goal, Puzzle, Result, Shape,
    error::invalid,
    puzzle::{is_permutation, tile_faults},
};

/// What the caller knows about the boards to be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The goal of every board.
    pub goal: Option<Goal>,
}

/// One board of the input with its goal, or what is wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line, from 1.
    pub line: u64,
    /// The board and its goal.
    pub puzzle: Result<Puzzle>,
}

impl ReadOptions {
    /// Reads a text that holds one board.
    pub fn parse(&self, text: &str) -> Record {
        let read = || {
            let (tiles, shape) = tiles(text)?;
            let goal = self.goal.clone().unwrap_or_default();
            let of_goal = if let Goal::Board(board) = &goal { Some(board.shape()) } else { None };
            let shape = self.size.or(shape).or(of_goal).or(Shape::square(tiles.len()));
            let shape = shape.ok_or_else(|| invalid!("the shape is unclear; give --size"))?;
            Puzzle::new(Board::new(shape, &tiles)?, goal.board(shape)?)
        };
        Record { line: 1, puzzle: read() }
    }
}

fn tiles(text: &str) -> Result<(Vec<u8>, Option<Shape>)> {
    let words = text.split([' ', '/']).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(str::to_owned).collect();
    if words.len() == 1 {
        words = words[0].chars().map(String::from).collect();
    }
    let tile = |word: &String| word.parse().map_err(|_| invalid!("{word:?} is not a tile"));
    let tiles: Vec<u8> = words.iter().map(tile).collect::<Result<_>>()?;
    if !is_permutation(&tiles) {
        return Err(invalid!("{}", tile_faults(tiles.iter().map(|&tile| tile.into()))));
    }
    let rows = text.split('/').count();
    let shape = (rows > 1).then(|| Shape::new(rows, tiles.len() / rows)).transpose()?;
    Ok((tiles, shape))
}

/// Streams boards, one a line.
#[derive(Debug)]
pub struct Reader<R> {
    source: BufReader<R>,
    options: ReadOptions,
    line: u64,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self { source: BufReader::with_capacity(1 << 16, source), options, line: 0 }
    }

    /// The records that are ready; none at the end.
    pub fn batch(&mut self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        while records.is_empty() || self.source.buffer().contains(&b'\n') {
            let mut text = String::new();
            if self.source.read_line(&mut text).map_err(|cause| invalid!("{cause}"))? == 0 {
                break;
            }
            self.line += 1;
            if !text.trim().is_empty() {
                records.push(Record { line: self.line, ..self.options.parse(text.trim()) });
            }
        }
        Ok(records)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(ReadOptions::default().parse(text).puzzle?.start().clone())
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_lowercase().as_str() {
            "last" => Self::Last,
            "first" => Self::First,
            "spiral" | "snail" => Self::Spiral,
            _ => match tiles(text)? {
                (tiles, Some(shape)) => Self::Board(Board::new(shape, &tiles)?),
                (tiles, None) => Self::Flat(tiles),
            },
        })
    }
}
