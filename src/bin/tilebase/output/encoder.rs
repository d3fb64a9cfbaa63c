//! Rows of results, and one encoder for each format.

use std::{
    fmt::Display,
    io::{self, Write},
    mem::take,
};

use anyhow::Result;
use clap::ValueEnum;
use tilebase::{Board, Listed, guard_formulas};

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
pub enum Value<'a> {
    Empty,
    Number(u64),
    /// Written to four decimals at most. One that is not finite is left empty.
    Real(f64),
    /// Written to the microsecond.
    Seconds(f64),
    Board(&'a Board),
    /// The user's own words, which a spreadsheet must not take for a formula.
    Text(&'a str),
    /// A word of ours, which no format needs to quote or escape.
    Word(&'a str),
    /// Anything else of ours.
    Shown(&'a dyn Display),
}

impl<N: Into<u64>> From<Option<N>> for Value<'_> {
    fn from(number: Option<N>) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number.into()))
    }
}

impl<'a> Value<'a> {
    pub fn real(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Real)
    }

    pub fn shown(value: Option<&'a impl Display>) -> Self {
        value.map_or(Self::Empty, |value| Self::Shown(value))
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::Shown(_))
    }

    /// Its text, with no quotes. Rows come by the million, so this is inlined.
    #[inline(always)]
    fn write(self, to: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Number(digit @ ..10) => to.push(b'0' + digit as u8),
            Self::Number(two @ ..100) => to.extend([b'0' + two as u8 / 10, b'0' + two as u8 % 10]),
            Self::Number(number) => to.extend(itoa::Buffer::new().format(number).as_bytes()),
            Self::Text(text) | Self::Word(text) => to.extend(text.as_bytes()),
            Self::Board(board) => board.write_to(to),
            Self::Seconds(seconds) => return write!(to, "{seconds:.6}"),
            Self::Shown(value) => return write!(to, "{value}"),
            Self::Real(number) if number.abs() > 1e15 && number.is_finite() => {
                return write!(to, "{number:e}");
            }
            // Adding zero drops the sign of a negative zero.
            Self::Real(number) if number.is_finite() => {
                return write!(to, "{}", (number * 1e4).round() / 1e4 + 0.0);
            }
            Self::Real(_) | Self::Empty => {}
        }
        Ok(())
    }
}

/// A short text, padded: a copy of fixed size takes less time than a call.
struct Snippet([u8; 64], usize);

impl Snippet {
    #[inline(always)]
    fn of(parts: &[&[u8]]) -> Self {
        let (mut text, mut len) = ([0; 64], 0);
        for part in parts {
            text[len..len + part.len()].copy_from_slice(part);
            len += part.len();
        }
        Self(text, len)
    }

    #[inline(always)]
    fn write(&self, to: &mut Vec<u8>) {
        let end = to.len() + self.1;
        to.extend_from_slice(&self.0);
        to.truncate(end);
    }
}

/// Some consecutive rows, encoded. Each thread may fill its own.
pub struct Rows {
    pub format: Format,
    pub columns: Vec<&'static str>,
    bytes: Vec<u8>,
    /// The CSV rows from the first that might need quotes. It takes a field at a time from `bytes`.
    csv: Option<csv::Writer<Vec<u8>>>,
}

impl Rows {
    pub fn new(format: Format, columns: Vec<&'static str>) -> Self {
        Self { format, columns, bytes: Vec::new(), csv: None }
    }

    /// Empty rows of the same sort, which another thread may fill, in the `room` of earlier ones.
    pub fn blank(&self, mut room: Vec<u8>) -> Self {
        room.clear();
        Self { bytes: room, ..Self::new(self.format, self.columns.clone()) }
    }

    /// Like [`any_row`](Self::any_row). For rows that come by the million, it is compiled for
    /// just the caller's kinds of value.
    #[inline(always)]
    pub fn row<const N: usize>(&mut self, values: [Value<'_>; N]) -> Result<()> {
        let separator = match self.format {
            Format::Text => b'\t',
            Format::Csv if self.csv.is_none() && values.iter().all(Value::is_plain) => b',',
            _ => return self.any_row(&{ values }),
        };
        self.joined(values, separator)
    }

    /// Adds a row. Values beyond the columns are left out.
    pub fn any_row(&mut self, values: &[Value<'_>]) -> Result<()> {
        let values = &values[..values.len().min(self.columns.len())];
        match self.format {
            Format::Text => self.joined(values.iter().copied(), b'\t'),
            Format::Csv => self.csv(values),
            // The first row of an array loses its comma when it is written.
            Format::Json => self.json(",\n{", values, "}"),
            Format::Jsonl => self.json("{", values, "}\n"),
            // The board's cells, then the last value, its distance, or 255.
            Format::Npy => {
                let board = |it: &Value<'_>| {
                    if let Value::Board(board) = it { Some(Board::clone(board)) } else { None }
                };
                let distance = if let Some(&Value::Number(it)) = values.last() { it } else { 255 };
                self.matrix(values.iter().find_map(board).as_slice(), &[distance.min(255) as u8]);
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn joined<'a>(
        &mut self,
        values: impl IntoIterator<Item = Value<'a>>,
        separator: u8,
    ) -> Result<()> {
        for (column, value) in values.into_iter().enumerate() {
            if column < self.columns.len() {
                value.write(&mut self.bytes)?;
                self.bytes.push(separator);
            }
        }
        self.bytes.pop();
        self.bytes.push(b'\n');
        Ok(())
    }

    fn csv(&mut self, values: &[Value<'_>]) -> Result<()> {
        let csv = self.csv.get_or_insert_with(|| csv::Writer::from_writer(take(&mut self.bytes)));
        for value in values {
            match value {
                Value::Text(text) => self.bytes.extend(guard_formulas(text).bytes()),
                ours => ours.write(&mut self.bytes)?,
            }
            csv.write_field(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(csv.write_record(None::<&[u8]>)?)
    }

    fn json(&mut self, before: &str, values: &[Value<'_>], after: &str) -> Result<()> {
        let bytes = &mut self.bytes;
        for (i, (&value, column)) in values.iter().zip(&self.columns).enumerate() {
            for part in [if i == 0 { before } else { "," }, "\"", column, "\":"] {
                bytes.extend(part.as_bytes());
            }
            match value {
                Value::Empty => bytes.extend(b"null"),
                Value::Real(number) if !number.is_finite() => bytes.extend(b"null"),
                Value::Number(_) | Value::Real(_) | Value::Seconds(_) => value.write(bytes)?,
                Value::Board(_) | Value::Word(_) => {
                    bytes.push(b'"');
                    value.write(bytes)?;
                    bytes.push(b'"');
                }
                Value::Shown(shown) => {
                    serde_json::to_writer(&mut *bytes, &format_args!("{shown}"))?
                }
                Value::Text(text) => serde_json::to_writer(&mut *bytes, text)?,
            }
        }
        bytes.extend(after.as_bytes());
        Ok(())
    }

    /// Adds a run of a table's rows, which are `index,board,goal,distance`, far faster than one by
    /// one. Says whether the format allows that.
    pub fn listing(&mut self, run: Listed<'_>, goal: &str) -> Result<bool> {
        let separator = match self.format {
            Format::Npy => {
                self.matrix(run.boards, run.distances);
                return Ok(true);
            }
            Format::Text => b'\t',
            Format::Csv if self.csv.is_none() => b',',
            Format::Csv | Format::Json | Format::Jsonl => return Ok(false),
        };
        let (bytes, mut hundreds) = (&mut self.bytes, Snippet::of(&[]));
        let goal = Snippet::of(&[&[separator], goal.as_bytes(), &[separator]]);
        for ((index, board), &distance) in (run.first..).zip(run.boards).zip(run.distances) {
            let last = (index % 100) as u8;
            if index < 100 {
                Value::Number(index).write(bytes)?;
                bytes.push(separator);
            } else {
                if last == 0 || index == run.first {
                    hundreds = Snippet::of(&[itoa::Buffer::new().format(index / 100).as_bytes()]);
                }
                hundreds.write(bytes);
                bytes.extend([b'0' + last / 10, b'0' + last % 10, separator]);
            }
            board.write_to(bytes);
            goal.write(bytes);
            Value::Number(distance.into()).write(bytes)?;
            bytes.push(b'\n');
        }
        Ok(true)
    }

    /// Rows of a matrix: the cells of each board, all of one shape, and then its distance.
    #[inline(always)]
    fn matrix(&mut self, boards: &[Board], distances: &[u8]) {
        let (start, cells) = (self.bytes.len(), boards.first().map_or(0, |it| it.tiles().len()));
        self.bytes.resize(start + boards.len() * (cells + 1), 0);
        let rows = self.bytes[start..].chunks_exact_mut(cells + 1);
        for ((row, board), &distance) in rows.zip(boards).zip(distances) {
            let tiles = board.tiles();
            // Two moves of a fixed size take less time than one call.
            if let (Some(front), Some(back), ..=16) =
                (tiles.first_chunk::<8>(), tiles.last_chunk::<8>(), cells)
            {
                row[cells - 8..cells].copy_from_slice(back);
                row[..8].copy_from_slice(front);
            } else {
                row[..cells].copy_from_slice(tiles);
            }
            row[cells] = distance;
        }
    }

    /// What goes before the rows. A matrix must know its `size`: its rows, and the cells of each.
    pub fn head(&self, size: (u64, usize)) -> Vec<u8> {
        match self.format {
            Format::Text | Format::Jsonl => Vec::new(),
            Format::Csv => (self.columns.join(",") + "\n").into(),
            Format::Json => b"[".into(),
            Format::Npy => {
                let shape = (size.0, size.1 + 1);
                let fields =
                    format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}");
                // The magic, version 1.0, and the length of the rest, which pads it to 128 bytes.
                [b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat()
            }
        }
    }

    /// What goes after them.
    pub fn tail(&self) -> &'static [u8] {
        if self.format == Format::Json { b"\n]\n" } else { b"" }
    }

    /// Whether it is time to write these out.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.csv.as_ref().map_or(&self.bytes, csv::Writer::get_ref).len() > 1 << 16
    }

    /// The bytes so far, which it forgets.
    pub fn take(&mut self) -> Result<Vec<u8>> {
        match self.csv.take() {
            Some(csv) => Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?),
            None => Ok(take(&mut self.bytes)),
        }
    }
}
