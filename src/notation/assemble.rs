//! Lines of rows to boards. The first rule that fits the earliest unread line decides.
//!
//! 1. A line of several rows is a board.
//! 2. A first line with one number is the count of cases. A line with a side or with `ROWS COLS`,
//!    before rows that wide, is a header.
//! 3. A row that could be a flat board is one, unless the next row has other tiles and the same
//!    width, as the second row of a grid does.
//! 4. Rows up to the next gap are one grid if hardly a tile repeats. Otherwise they are cut as the
//!    size or the last header says, or into squares.
//!
//! No rule looks more than 17 rows ahead, so memory is bounded.

use std::collections::VecDeque;

use super::{
    cells::{self, Cell, Line, Row},
    draft::{self, Draft, Mistake},
};
use crate::{Board, Shape, puzzle::is_permutation};

/// What some lines turned out to be.
pub(super) enum Item {
    Board(u64, Draft),
    Bad(Mistake),
    /// Words that are no attempt at a board.
    Prose(Mistake),
}

enum Unread {
    Gap,
    Row(Row),
    Whole(Item),
}

/// Whether more lines can be waited for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum More {
    Coming,
    /// None for now, and whoever writes them may be waiting for an answer.
    Paused,
    Ended,
}

/// A first line that says how many cases follow.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub line: u64,
    pub cases: u64,
    /// Whether it could be the side of the one flat board that follows.
    pub may_be_side: bool,
}

#[derive(Default)]
pub(super) struct Assembler {
    /// The shape that the options give every board.
    pub size: Option<Shape>,
    pub count: Option<Count>,
    header: Option<Shape>,
    unread: VecDeque<Unread>,
    started: bool,
    /// The next running number, while every board has had one.
    numbering: Option<u64>,
    open_brackets: i32,
}

/// A rule cannot tell without another line.
struct Wait;

impl Assembler {
    pub fn new(size: Option<Shape>) -> Self {
        Self { size, ..Self::default() }
    }

    /// Nine digits alone on a line: by far the most common record, and always a whole board.
    #[inline]
    pub fn packed_3x3(&self, text: &str) -> Option<Board> {
        let tiles =
            <[u8; 9]>::try_from(text.as_bytes()).ok()?.map(|digit| digit.wrapping_sub(b'0'));
        let is_settled = self.started
            && self.unread.is_empty()
            && self.size.is_none_or(|size| size == Shape::default());
        (is_settled && is_permutation(&tiles))
            .then(|| Board::from_permutation(Shape::default(), &tiles))
    }

    pub fn push(&mut self, line: u64, text: &str) {
        let text = cells::plain(text);
        let whole = cells::lex(line, &text);
        if let Some(item) = self.numbered(line, &text, &whole) {
            return self.unread.push_back(Unread::Whole(item));
        }
        match whole {
            Line::Decoration => {}
            Line::Gap => self.gap(),
            Line::Prose(message) => {
                self.unread.push_back(Unread::Whole(Item::Prose((line, message))))
            }
            Line::Rows(rows, 0) if rows.len() > 1 => {
                self.unread.push_back(Unread::Whole(self.item(&rows)))
            }
            Line::Rows(rows, opened) => {
                self.unread.extend(rows.into_iter().map(Unread::Row));
                self.open_brackets = (self.open_brackets + opened).clamp(0, 64);
                if opened < 0 {
                    self.gap();
                }
            }
        }
    }

    fn gap(&mut self) {
        if !matches!(self.unread.back(), None | Some(Unread::Gap)) {
            self.unread.push_back(Unread::Gap);
        }
    }

    /// The board after a running number. The first board's line decides whether there are any.
    fn numbered(&mut self, line: u64, text: &str, whole: &Line) -> Option<Item> {
        let only_headers = || {
            self.unread.iter().all(
                |unread| !matches!(unread, Unread::Row(row) if !row.packed && row.cells.len() > 2),
            )
        };
        if self.numbering.is_none() && (self.started || !only_headers()) {
            return None;
        }
        let text = text.trim_start();
        let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let rest = rest
            .strip_prefix(['.', ':', ')'])
            .unwrap_or(rest)
            .strip_prefix([' ', '\t', ',', ';'])?;
        let (number, Line::Rows(rows, 0)) = (number.parse::<u64>().ok()?, cells::lex(line, rest))
        else {
            return None;
        };
        let item = self.item(&rows);
        let is_board = |line: &Line| {
            matches!(line, Line::Rows(rows, _) if Draft::from_rows(rows, self.size).is_ok_and(|draft| {
                self.size.is_none_or(|size| size.cells() == draft.cells()) && (self.numbering.is_none() || Shape::square(draft.cells()).or(draft.shape()).or(self.size).is_some())
            }))
        };
        let cells: Vec<_> = rows.iter().flat_map(Row::filled).collect();
        let has_known_shape =
            self.size.map_or(cells.len() > 4 && Shape::square(cells.len()).is_some(), |size| {
                size.cells() == cells.len()
            });
        let is_flat = has_known_shape
            && cells
                .iter()
                .all(|&cell| !matches!(cell, Cell::Number(tile) if tile as usize > cells.len()));
        let is_grid = rows.len() > 1 && matches!(item, Item::Board(..));
        if !(is_flat || is_grid) || is_board(whole) || self.numbering.is_none() && number > 1 {
            self.numbering =
                self.numbering.map(|next| next.saturating_add(u64::from(next == number)));
            return None;
        }
        Some(match self.numbering.replace(number.saturating_add(1)) {
            Some(next) if next != number => Item::Bad((
                line,
                format!(
                    "the running number is {number} where {next} is due; renumber, or remove the numbers"
                ),
            )),
            _ => item,
        })
    }

    /// The next item, if the lines so far settle it.
    pub fn next(&mut self, more: More) -> Option<Item> {
        if more == More::Ended
            && std::mem::take(&mut self.open_brackets) > 0
            && let Some(Unread::Row(last)) = self.unread.back_mut()
        {
            last.fault = Some("a bracket is never closed; the input may be cut short".into());
        }
        loop {
            let item = match self.unread.front()? {
                Unread::Row(_) => self.read_rows(more).ok()?,
                _ => match self.unread.pop_front()? {
                    Unread::Whole(item) => Some(item),
                    _ => None,
                },
            };
            if let Some(item) = item {
                self.started |= !matches!(item, Item::Prose(_));
                return Some(item);
            }
        }
    }

    /// Consumes rows from the front: a board, or a header, which is no item.
    fn read_rows(&mut self, more: More) -> Result<Option<Item>, Wait> {
        if self.read_header(more)? {
            self.unread.pop_front();
            return Ok(None);
        }
        let count = if self.is_flat(0, more)? { 1 } else { self.grid_height(0, more)? };
        let row = |unread| if let Unread::Row(row) = unread { Some(row) } else { None };
        let rows: Vec<_> = self.unread.drain(..count).filter_map(row).collect();
        if let [row] = &rows[..]
            && row.fault.is_none()
            && !self.could_be_flat(row)
        {
            let remedy = "give the other rows of its grid, or write a 2x2 as 1 2/3 0";
            return Ok(Some(Item::Bad((
                row.line,
                format!("a lone row of {} is no board; {remedy}", counted(row)),
            ))));
        }
        Ok(Some(match self.item(&rows) {
            Item::Board(line, Draft::Flat(tiles)) => {
                match self.header.filter(|shape| shape.cells() == tiles.len()) {
                    Some(shape) => {
                        Item::Board(line, Draft::Shaped(Board::from_permutation(shape, &tiles)))
                    }
                    None => Item::Board(line, Draft::Flat(tiles)),
                }
            }
            item => item,
        }))
    }

    fn item(&self, rows: &[Row]) -> Item {
        let line = rows.first().map_or(0, |row| row.line);
        Draft::from_rows(rows, self.size).map_or_else(Item::Bad, |draft| Item::Board(line, draft))
    }

    /// The row at `at`, or `None` if something else is there.
    fn row(&self, at: usize, more: More) -> Result<Option<&Row>, Wait> {
        match self.unread.get(at) {
            Some(Unread::Row(row)) => Ok(Some(row)),
            None if more != More::Ended => Err(Wait),
            _ => Ok(None),
        }
    }

    /// Up to `most` rows from `at`, as far as they could belong to one grid.
    fn rows(&self, at: usize, most: usize, more: More) -> Result<Vec<Row>, Wait> {
        let mut rows: Vec<&Row> = Vec::new();
        while rows.len() < most
            && let Some(row) = self.row(at + rows.len(), more)?
        {
            let width = row.filled().count();
            let is_stranger = |first: &&Row| {
                let usual = first.filled().count();
                width >= 6 && width > usual + 2 || row.cells.len() == 1 && row.fault.is_none()
            };
            if rows.first().is_some_and(is_stranger) {
                break;
            }
            rows.push(row);
        }
        Ok(rows.into_iter().cloned().collect())
    }

    fn could_be_flat(&self, row: &Row) -> bool {
        let cells = row.filled().count();
        cells > 4 || cells == 4 && (row.packed || self.size.is_some_and(|size| size.cells() == 4))
    }

    fn is_flat(&self, at: usize, more: More) -> Result<bool, Wait> {
        let Some(row) = self.row(at, more)?.filter(|row| self.could_be_flat(row)) else {
            return Ok(false);
        };
        let cells = row.extent() - row.indent();
        if cells > 16
            || row.packed && cells > 8
            || self.size.is_some_and(|size| size.cells() == cells)
        {
            return Ok(true);
        }
        let is_announced = self.size.or(self.header).is_some_and(|shape| shape.cols() == cells);
        let fits_alone =
            row.filled().all(|cell| !matches!(cell, Cell::Number(tile) if tile as usize > cells));
        match self.row(at + 1, more) {
            Err(Wait)
                if more == More::Paused
                    && Shape::square(cells).is_some()
                    && fits_alone
                    && !is_announced =>
            {
                Ok(true)
            }
            next => Ok(next?.is_none_or(|next| {
                next.filled().count().abs_diff(cells) > 2
                    || 2 * repeats([row, next]) >= cells.min(next.filled().count()).max(3)
            })),
        }
    }

    fn grid_height(&self, at: usize, more: More) -> Result<usize, Wait> {
        let start = self.rows(at, 2, more)?;
        let width = draft::usual_extent(&start).saturating_sub(draft::indent(&start));
        if let Some(size) = self.size.filter(|size| size.cols() == width) {
            return Ok(self.rows(at, size.rows(), more)?.len());
        }
        let rows = self.rows(at, 17, more)?;
        if repeats(&rows) <= 2 {
            return Ok(rows.len());
        }
        let start = &rows[..rows.len().min(width.clamp(2, 3))];
        let width = draft::usual_extent(start).saturating_sub(draft::indent(start));
        let announced = self.size.or(self.header).filter(|shape| shape.cols() == width);
        Ok(announced.map_or(width, Shape::rows).clamp(1, rows.len()))
    }

    /// Notes the first row if it is a count or a header, and says whether it was.
    fn read_header(&mut self, more: More) -> Result<bool, Wait> {
        let Some(row) = self.row(0, more)? else { return Ok(false) };
        let Some((first, second)) = small_numbers(row) else { return Ok(false) };
        let next_at = 1 + usize::from(matches!(self.unread.get(1), Some(Unread::Gap)));
        let next = self.row(next_at, more)?;
        let is_valid =
            |at, rows| Ok(matches!(self.item(&self.rows(at, rows, more)?), Item::Board(..)));
        // Packed digits before as many again are a row, unless only the rows after them make a board.
        let width = row.cells.len();
        if row.packed
            && next_at == 1
            && next.is_some_and(|next| next.packed && next.cells.len() == width)
            && (repeats(&self.rows(0, 2, more)?) == 0 && is_valid(0, self.grid_height(0, more)?)?
                || !is_valid(1, width)?)
        {
            return Ok(false);
        }
        let next_is_flat = next.is_some() && self.is_flat(next_at, more)?;
        let fits = |shape: Shape| match next {
            Some(next) if next_is_flat => {
                Ok(second.is_some() && next.filled().count() == shape.cells())
            }
            // `3 2` or `2,3,` could be a first row too, but then its tiles would not come again.
            Some(_) if second == Some(row.cells.len() as u64) => is_valid(next_at, shape.rows()),
            Some(_) => {
                let start = self.rows(next_at, shape.rows().min(3), more)?;
                Ok(draft::usual_extent(&start).saturating_sub(draft::indent(&start))
                    == shape.cols())
            }
            None => Ok(false),
        };
        if let Some(shape) = Shape::checked(first as usize, second.unwrap_or(first) as usize)
            && fits(shape)?
        {
            self.header = Some(shape);
            return Ok(true);
        }
        if second.is_some()
            || self.started
            || self.count.is_some()
            || self.header.is_some()
            || self.unread.len() <= next_at
        {
            return Ok(false);
        }
        let may_be_side = next.is_none_or(|next| next.filled().count() as u64 == first * first);
        self.count = Some(Count { line: row.line, cases: first, may_be_side });
        Ok(true)
    }
}

/// The one or two numbers of a row that could be a count or a header.
fn small_numbers(row: &Row) -> Option<(u64, Option<u64>)> {
    let number =
        |cell| if let Cell::Number(number) = cell { Some(u64::from(number)) } else { None };
    let numbers: Vec<_> = row.filled().take(9).map(number).collect::<Option<_>>()?;
    match numbers[..] {
        // Four or more different digits are more likely a board, sound or not.
        _ if row.packed
            && (numbers.len() > 8 || numbers.len() >= 4 && looks_like_board(&numbers)) =>
        {
            None
        }
        _ if row.packed => {
            Some((numbers.iter().fold(0, |number, digit| 10 * number + digit), None))
        }
        [count] if row.cells.len() != 2 => Some((count, None)),
        [rows, cols] if row.indent() == 0 && row.extent() == 2 => Some((rows, Some(cols))),
        _ => None,
    }
}

fn looks_like_board(digits: &[u64]) -> bool {
    let different = digits.iter().fold(0u32, |seen, digit| seen | 1 << digit).count_ones() as usize;
    different + usize::from(digits.len() > 6) >= digits.len()
        && digits.iter().all(|&digit| digit <= digits.len() as u64 + 1)
}

/// How many cells of the rows are the same as an earlier one.
fn repeats<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let mut seen = [false; 257];
    let key = |cell| match cell {
        Cell::Number(number) => Some(number as usize),
        Cell::Letter(digit) => Some(digit.into()),
        Cell::Mark => Some(0),
        Cell::Empty | Cell::Unknown => None,
    };
    let keys = rows.into_iter().flat_map(|row| &row.cells).copied().filter_map(key);
    keys.filter(|&key| seen.get_mut(key).is_some_and(|seen| std::mem::replace(seen, true))).count()
}

fn counted(row: &Row) -> String {
    match row.filled().count() {
        1 => "one cell".into(),
        cells => format!("{cells} cells"),
    }
}
