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
    draft::{self, Draft, Slip},
    numbering,
};
use crate::{Board, Error, Shape, puzzle::is_permutation};

/// What some lines turned out to be.
pub(super) enum Item {
    Board(u64, Draft),
    Bad(Slip),
    /// Words that are no attempt at a board.
    Prose(Slip),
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

#[derive(Default)]
pub(super) struct Assembler {
    /// The shape that the options give every board.
    size: Option<Shape>,
    likely_size: Option<Shape>,
    /// The line that says how many cases follow, and that number.
    pub count: Option<(u64, u64)>,
    header: Option<Shape>,
    /// The shape that a header, or the cut before it, has promised for the very next grid.
    due: Option<Shape>,
    unread: VecDeque<Unread>,
    started: bool,
    /// The next running number, while every board has had one.
    numbering: Option<u64>,
    open_brackets: i32,
}

/// A rule cannot tell without another line.
struct Wait;

impl Assembler {
    pub fn new(size: Option<Shape>, likely_size: Option<Shape>) -> Self {
        Self { size, likely_size, ..Self::default() }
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

    pub fn push(&mut self, line: u64, text: &str) -> Result<(), Error> {
        let text = cells::plain(text);
        let whole = cells::lex(line, &text);
        if let Some(item) = self.numbered(line, &text, &whole) {
            self.unread.push_back(Unread::Whole(item));
            return Ok(());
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
                self.open_brackets = (self.open_brackets + opened).max(0);
                if opened < 0 {
                    self.gap();
                }
            }
        }
        if self.open_brackets > 4 * cells::MAX_DEPTH {
            return Err(Error::Unreadable { line, cause: cells::TOO_DEEP.into() });
        }
        Ok(())
    }

    fn gap(&mut self) {
        if !matches!(self.unread.back(), None | Some(Unread::Gap)) {
            self.unread.push_back(Unread::Gap);
        }
    }

    /// The board after a running number. The first board's line decides whether there are any.
    fn numbered(&mut self, line: u64, text: &str, whole: &Line) -> Option<Item> {
        let is_header = |unread: &Unread| !matches!(unread, Unread::Row(row) if !row.packed && row.cells.len() > 2);
        if self.numbering.is_none() && (self.started || !self.unread.iter().all(is_header)) {
            return None;
        }
        let (number, rows) = numbering::split(line, text)?;
        let due = self.numbering.or((number <= 1).then_some(number))?;
        if self.numbering != Some(number) && !numbering::is_plain(&rows, whole, self.size) {
            return None;
        }
        self.numbering = Some(number.saturating_add(1));
        let misnumbered = format!(
            "the running number is {number} where {due} is due; renumber, or remove the numbers"
        );
        Some(if number == due { self.item(&rows) } else { Item::Bad((line, misnumbered)) })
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
                self.open_brackets = 0;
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
        let shape = Shape::checked(rows.len(), draft::width(&rows));
        let is_cut = matches!(self.unread.front(), Some(Unread::Row(_)));
        let due = std::mem::replace(&mut self.due, shape.filter(|_| is_cut));
        if let Some((shape, due)) = shape
            .zip(due)
            .filter(|(shape, due)| shape.cols() == due.cols() && shape.rows() < due.rows())
        {
            let message = format!(
                "the grid stops at {} rows where a {due} is due; give the rest, or set it apart with an empty line",
                shape.rows()
            );
            return Ok(Some(Item::Bad((rows[0].line, message))));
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
        let fits_alone = row.filled().all(|cell| cell.fits(cells));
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
        let width = draft::width(&start);
        if let Some(size) = self.size.filter(|size| size.cols() == width) {
            return Ok(self.rows(at, size.rows(), more)?.len());
        }
        let rows = self.rows(at, 17, more)?;
        if repeats(&rows) <= 2 {
            return Ok(rows.len());
        }
        let start = &rows[..rows.len().min(width.clamp(2, 3))];
        let width = draft::width(start);
        let announced = [self.size, self.header, self.likely_size]
            .into_iter()
            .flatten()
            .find(|shape| shape.cols() == width);
        Ok(announced.map_or(width, Shape::rows).clamp(1, rows.len()))
    }

    /// Notes the first row if it is a count or a header, and says whether it was.
    fn read_header(&mut self, more: More) -> Result<bool, Wait> {
        let Some(row) = self.row(0, more)? else { return Ok(false) };
        let Some((first, second)) = numbering::count_or_shape(row) else { return Ok(false) };
        let next_at = 1 + usize::from(matches!(self.unread.get(1), Some(Unread::Gap)));
        let next = self.row(next_at, more)?;
        let is_valid =
            |at, rows| Ok(matches!(self.item(&self.rows(at, rows, more)?), Item::Board(..)));
        // Packed digits before packed rows are a row, unless only the rows after them make a board.
        let width = row.cells.len();
        let is_packed_alike = |other: &Row| other.packed && other.cells.len().abs_diff(width) <= 1;
        let begins_grid = || -> Result<bool, Wait> {
            Ok(!self.is_flat(1, more)? && self.rows(1, 2, more)?.iter().any(is_packed_alike))
        };
        if row.packed
            && next_at == 1
            && next.is_some()
            && (next.is_some_and(|next| next.packed && next.cells.len() == width) || begins_grid()?)
            && (is_valid(0, self.grid_height(0, more)?)?
                || !is_valid(1, self.grid_height(1, more)?)?)
        {
            return Ok(false);
        }
        let may_be_count =
            second.is_none() && !self.started && self.count.is_none() && self.header.is_none();
        let next_is_flat = next.is_some() && self.is_flat(next_at, more)?;
        let fits = |shape: Shape| match next {
            Some(next) if next_is_flat => {
                Ok(second.is_some() && next.filled().count() == shape.cells())
            }
            // `3 2` or `2,3,` could be a first row too, but then its tiles would not come again.
            Some(_) if second == Some(row.cells.len() as u64) => is_valid(next_at, shape.rows()),
            Some(_) => {
                // A first number before too few rows is more likely a count.
                let rows = self.rows(next_at, shape.rows(), more)?;
                Ok(draft::width(&rows) == shape.cols()
                    && (rows.len() == shape.rows() || !may_be_count))
            }
            None => Ok(false),
        };
        if let Some(shape) = Shape::checked(first as usize, second.unwrap_or(first) as usize)
            && fits(shape)?
        {
            (self.header, self.due) = (Some(shape), Some(shape));
            return Ok(true);
        }
        if !may_be_count || self.unread.len() <= next_at {
            return Ok(false);
        }
        self.count = Some((row.line, first));
        Ok(true)
    }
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
