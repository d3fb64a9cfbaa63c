//! Rows of results as text, CSV, JSON or a NumPy matrix.

use std::{
    fmt::{Arguments, Display, Write as _},
    io::Write as _,
};

use anyhow::Result;
use clap::ValueEnum;
use tilebase::Board;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Jsonl,
    Json,
    // Only `export` and `generate` write it, and only they name it in their help.
    #[value(hide = true)]
    Npy,
}

/// One value of a row.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Empty,
    Number(u64),
    /// Written to four decimals at most.
    Real(f64),
    /// The user's own words, which a spreadsheet must not take for a formula.
    Text(&'a str),
    /// A board, a path or a word of ours.
    Shown(&'a dyn Display),
}

impl<N: Into<u64>> From<Option<N>> for Cell<'_> {
    fn from(number: Option<N>) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number.into()))
    }
}

impl<'a> Cell<'a> {
    pub fn real(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Real)
    }

    pub fn shown(value: Option<&'a impl Display>) -> Self {
        value.map_or(Self::Empty, |value| Self::Shown(value))
    }
}

/// A format and its columns: all that a thread needs to make rows of its own.
#[derive(Clone)]
pub struct Layout {
    pub format: Format,
    pub columns: Vec<&'static str>,
}

impl Layout {
    pub fn rows(&self) -> Rows {
        let csv = (self.format == Format::Csv).then(|| csv::Writer::from_writer(Vec::new()));
        Rows { layout: self.clone(), csv, bytes: Vec::new(), field: String::new() }
    }
}

/// Some consecutive rows, encoded.
pub struct Rows {
    layout: Layout,
    csv: Option<csv::Writer<Vec<u8>>>,
    bytes: Vec<u8>,
    field: String,
}

impl Rows {
    pub fn is_text(&self) -> bool {
        self.layout.format == Format::Text
    }

    pub fn is_matrix(&self) -> bool {
        self.layout.format == Format::Npy
    }

    /// Adds a row of a NumPy matrix: the cells, then the distance or 255.
    pub fn matrix_row(&mut self, board: &Board, distance: Option<u32>) {
        self.bytes.extend(board.tiles());
        self.bytes.push(distance.map_or(u8::MAX, |distance| distance.min(255) as u8));
    }

    /// Adds a line of the text format.
    pub fn line(&mut self, line: Arguments<'_>) -> Result<()> {
        Ok(writeln!(self.bytes, "{line}")?)
    }

    /// Adds a line of the text format that is just a number, of which there may be millions.
    pub fn number_line(&mut self, number: u64) {
        self.bytes.extend(itoa::Buffer::new().format(number).bytes().chain([b'\n']));
    }

    /// Adds a row. Cells beyond the columns are left out; as text, the rest are set off by tabs.
    pub fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        let Self { layout: Layout { format, columns }, csv, bytes, field } = self;
        let json = matches!(format, Format::Json | Format::Jsonl);
        if json {
            // `Output` drops the comma before the first row of an array.
            bytes.extend(if *format == Format::Json { ",\n{" } else { "{" }.bytes());
        }
        for (i, (&cell, column)) in cells.iter().zip(columns.iter()).enumerate() {
            field.clear();
            match cell {
                Cell::Empty => field.push_str(if json { "null" } else { "" }),
                Cell::Number(number) => field.push_str(itoa::Buffer::new().format(number)),
                Cell::Real(number) => {
                    // Adding zero drops the sign of a negative zero.
                    write!(field, "{:.4}", (number * 1e4).round() / 1e4 + 0.0)?;
                    field.truncate(field.trim_end_matches('0').trim_end_matches('.').len());
                }
                Cell::Text(text) => {
                    let is_formula = text
                        .trim_start_matches(' ')
                        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
                    field.extend(
                        (is_formula && csv.is_some())
                            .then_some('\'')
                            .into_iter()
                            .chain(text.chars()),
                    );
                }
                Cell::Shown(value) => write!(field, "{value}")?,
            }
            if let Some(csv) = csv {
                csv.write_field(&field)?;
                continue;
            }
            if i > 0 {
                bytes.push(if json { b',' } else { b'\t' });
            }
            if json {
                for part in ["\"", column, "\":"] {
                    bytes.extend(part.bytes());
                }
            }
            match cell {
                Cell::Shown(_) | Cell::Text(_) if json => {
                    serde_json::to_writer(&mut *bytes, field)?
                }
                _ => bytes.extend(field.bytes()),
            }
        }
        match (csv, format) {
            (Some(csv), _) => csv.write_record(None::<&[u8]>)?,
            (None, Format::Json) => bytes.push(b'}'),
            (None, Format::Jsonl) => bytes.extend(b"}\n"),
            (None, _) => bytes.push(b'\n'),
        }
        Ok(())
    }

    /// Whether it is time to write these out and start anew.
    pub fn is_large(&self) -> bool {
        self.csv.as_ref().map_or(&self.bytes, csv::Writer::get_ref).len() > 1 << 16
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        match self.csv {
            Some(csv) => Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?),
            None => Ok(self.bytes),
        }
    }
}
