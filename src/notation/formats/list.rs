//! Reads boards that simply follow one another, each on one line or as a grid of several lines.
//!
//! The hard part is to tell where a board ends. The first of these rules that fits the next line
//! decides. A *flat* board is one that is written as a single list, and a *gap* is an empty line.
//!
//! 1. A line that holds several rows, such as `1 2/3 0`, is a board.
//! 2. A row that is long enough to be a flat board is one. The exception is when the next row has
//!    the same width and different tiles, as the second row of a grid would.
//! 3. The rows up to the next gap are one grid if hardly any tile repeats in them. Otherwise they
//!    are cut into boards of the size that the options or the last header give, or into squares.
//! 4. A line such as `3` or `2 3` that does not begin a board is a *header*, if cells that fit that
//!    size follow it. Those cells may break across lines anywhere. If no such cells follow, a
//!    number before the first board is the count of cases.

use crate::{
    Board, Shape,
    notation::{
        records::{Collector, Notice, ReadOptions, StatedCount},
        text::{
            lexer::{
                BRACKET_NOT_CLOSED, BRACKETS_TOO_DEEP, Cell, Line, MAX_BRACKET_DEPTH, Row, lex,
                skip_gaps,
            },
            lines::{Lines, ReadResult, Stop, expect_text},
            mistake::{EXCERPT_CHARS, Mistake, excerpt, malformed, unexpected},
            parse_board::{
                ParsedBoard, cells_to_tiles, count_repeats, grid_width, has_known_shape,
                line_of_mistake, named_goal, parse_board, rows_to_board,
            },
            role::{Role, split_label},
        },
    },
};

/// What some lines turned out to be.
pub(super) enum Item {
    Nothing,
    Words(String),
    Board(u64, Result<ParsedBoard, Mistake>),
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct ListReader {
    size: Option<Shape>,
    likely_size: Option<Shape>,
    header: Option<Shape>,
    /// The shape that a header, or the cut before it, has promised for the very next grid.
    expected_shape: Option<Shape>,
    /// The line that says how many cases follow, and that number.
    pub count: Option<StatedCount>,
    /// The last label, and whether its board is still to come.
    label: Option<(Role, bool)>,
    /// The cells of the last board, if it was flat; `None` before the first.
    last_flat: Option<usize>,
}

/// Rows that could belong to one grid, read only as far as a rule needs.
struct Block<'a> {
    rows: Vec<Row>,
    /// The place after each row's line, and after all that was read.
    ends: Vec<Lines<'a>>,
    end: Lines<'a>,
    hash_is_blank: bool,
    saw_hash: bool,
    open_brackets: i32,
    is_over: bool,
}

impl<'a> Block<'a> {
    fn new(end: Lines<'a>, hash_is_blank: bool) -> Self {
        Self {
            rows: Vec::new(),
            ends: Vec::new(),
            end,
            hash_is_blank,
            saw_hash: false,
            open_brackets: 0,
            is_over: false,
        }
    }

    /// Its first rows: `most`, unless it has fewer.
    fn first(&mut self, most: usize) -> ReadResult<&[Row]> {
        while self.rows.len() < most && !self.is_over {
            let mut after = self.end;
            let line = after.next()?.map(|text| lex(self.end.number, text, self.hash_is_blank));
            self.saw_hash |=
                matches!(&line, Some(Line::Rows(rows, _)) if rows.iter().any(|it| it.has_hash));
            match line {
                Some(Line::Decoration) => {
                    self.is_over = self.rows.is_empty() && self.open_brackets == 0
                }
                Some(Line::Rows(rows, opened)) if self.admits(&rows, opened) => {
                    self.is_over = opened < 0 || opened == 0 && rows.len() > 1;
                    self.open_brackets += opened;
                    self.ends.extend(rows.iter().map(|_| after));
                    self.rows.extend(rows);
                }
                None if self.open_brackets > 0 => {
                    self.rows
                        .last_mut()
                        .into_iter()
                        .for_each(|last| last.fault = Some(malformed(BRACKET_NOT_CLOSED)));
                    self.is_over = true;
                }
                _ => (self.is_over, after) = (true, self.end),
            }
            if self.open_brackets > 4 * MAX_BRACKET_DEPTH {
                return Err(self.end.fail(BRACKETS_TOO_DEEP));
            }
            self.end = after;
        }
        Ok(&self.rows[..self.rows.len().min(most)])
    }

    fn admits(&self, rows: &[Row], opened: i32) -> bool {
        let (Some(first), Some(row)) = (self.rows.first(), rows.first()) else { return true };
        let is_wider = row.filled_count() >= 6 && row.filled_count() > first.filled_count() + 2;
        !is_wider
            && (row.cells.len() > 1 || row.fault.is_some())
            && (rows.len() == 1 || opened != 0)
    }
}

impl ListReader {
    pub fn new(options: &ReadOptions) -> Self {
        Self { size: options.required_shape(), likely_size: options.likely_size, ..Self::default() }
    }

    /// Reads one board, or skips one line that is none.
    #[inline]
    pub fn read(&mut self, lines: &mut Lines, records: &mut Collector) -> ReadResult<()> {
        let is_plain = self.last_flat == Some(9) && !matches!(self.label, Some((_, true)));
        if is_plain && records.accepts_packed_3x3s() && read_packed_3x3s(lines, records) {
            return Ok(());
        }
        let (start, line, item) = (*lines, lines.number, self.step(lines)?);
        if matches!(item, Item::Words(_) | Item::Board(_, Err(_))) {
            expect_text(start, start.up_to(*lines))?;
        }
        match item {
            Item::Nothing => records.stated_count = self.count,
            Item::Words(words) if self.last_flat.is_none() => {
                records.add_notice(line, Notice::Title(words))
            }
            Item::Words(words) => {
                records.add_stray_line(line, unexpected(&words, "a board; begin a comment with #"))
            }
            Item::Board(line, parsed) => {
                let label = self.label.filter(|(_, is_pending)| *is_pending).map(|(role, _)| role);
                self.label = self.label.map(|(role, _)| (role, false));
                records.add_board(line, parsed, label);
            }
        }
        Ok(())
    }

    pub(super) fn step(&mut self, lines: &mut Lines) -> ReadResult<Item> {
        let (start, (block, height, parsed)) = (*lines, self.grid(*lines)?);
        let (rows, is_cut) = (&block.rows[..height], block.rows.len() > height);
        let Some(first) = rows.first() else {
            *lines = block.end;
            return if lines.number > start.number { Ok(Item::Nothing) } else { self.other(lines) };
        };
        // A sound grid that had to be cut from longer rows may yet be `3 2` and its board.
        if parsed.is_err() || is_cut && self.size.is_none() && height > 1 {
            let is_alone = block.rows.get(1).is_none_or(|next| next.line > first.line);
            let (header, count) =
                if is_alone { self.header_in(first, block.ends[0])? } else { (None, None) };
            let source = header
                .map(|it| (it, block.ends[0]))
                .or(self.header.filter(|_| parsed.is_err()).map(|it| (it, start)));
            if let Some((line, board, end)) =
                source.map(|(shape, from)| flow(from, shape)).transpose()?.flatten()
            {
                (self.header, self.expected_shape, self.last_flat, *lines) =
                    (Some(board.shape()), None, Some(0), end);
                return Ok(Item::Board(line, Ok(ParsedBoard::Board(board))));
            } else if parsed.is_err() && (header.is_some() || count.is_some()) {
                self.count =
                    self.count.or(count.map(|cases| StatedCount { line: first.line, cases }));
                (self.header, self.expected_shape, *lines) =
                    (header.or(self.header), header, block.ends[0]);
                return Ok(Item::Nothing);
            }
        }
        let shape = Shape::checked(height, grid_width(rows));
        let is_short = |expected: &Shape| {
            shape.is_some_and(|it| it.cols() == expected.cols() && it < *expected)
        };
        let parsed = match (self.expected_shape.filter(is_short), parsed, self.header) {
            (Some(expected), ..) => Err(malformed(format!(
                "the grid stops at {height} rows where a {expected} is expected; give the rest, or set it apart with an empty line"
            ))),
            (_, Ok(parsed), Some(header)) => {
                Ok(parsed.board(header).map_or(parsed, ParsedBoard::Board))
            }
            (_, parsed, _) => parsed,
        };
        self.last_flat = Some(if height == 1 { first.filled_count() } else { 0 });
        (self.expected_shape, *lines) = (shape.filter(|_| is_cut), block.ends[height - 1]);
        Ok(Item::Board(if parsed.is_ok() { first.line } else { line_of_mistake(rows) }, parsed))
    }

    /// Reads a line that has no rows of cells.
    fn other(&mut self, lines: &mut Lines) -> ReadResult<Item> {
        let (start, text) = (*lines, lines.take()?);
        self.last_flat = self.last_flat.map(|_| 0);
        match lex(start.number, text, false) {
            // After a start, a bare END is the label of its goal.
            Line::Gap
                if text.trim().eq_ignore_ascii_case("end")
                    && self.label == Some((Role::Board, false)) =>
            {
                self.label = Some((Role::Goal, true));
            }
            Line::Label(role, rest) => {
                let inner = rest
                    .char_indices()
                    .find(|&(at, c)| c == ' ' && split_label(&rest[at..]).is_some());
                let (board, later) = rest.split_at(inner.map_or(0, |(at, _)| at));
                (self.label, *lines) = (Some((role, true)), start);
                lines.skip(
                    usize::from(start.after_cr && start.rest.starts_with('\n')) + text.len()
                        - later.len(),
                );
                if inner.is_some() {
                    let parsed = parse_board(board.trim_end_matches([',', ';']), self.size);
                    return Ok(Item::Board(start.number, parsed));
                }
            }
            Line::Prose if self.label == Some((Role::Goal, true)) => {
                let fault = || {
                    unexpected(
                        &excerpt(text.trim(), EXCERPT_CHARS),
                        "a goal; write a board, or its name",
                    )
                };
                return Ok(Item::Board(start.number, named_goal(text).ok_or_else(fault)));
            }
            Line::Prose => return Ok(Item::Words(excerpt(text.trim(), EXCERPT_CHARS))),
            Line::Gap | Line::Decoration | Line::Rows(..) => {}
        }
        Ok(Item::Nothing)
    }

    /// The rows at `lines`, how many of them are one board, and that board.
    fn grid<'a>(
        &self,
        lines: Lines<'a>,
    ) -> ReadResult<(Block<'a>, usize, Result<ParsedBoard, Mistake>)> {
        let read = |hash_is_blank| {
            let mut block = Block::new(lines, hash_is_blank);
            let mut height = if self.is_flat(&mut block)? { 1 } else { self.height(&mut block)? };
            height += block.rows[height..]
                .iter()
                .take_while(|row| row.line == block.rows[height - 1].line)
                .count();
            let parsed = match &block.rows[..height] {
                [row] if row.fault.is_none() && !self.could_be_flat(row) => {
                    Err(malformed(format!(
                        "a lone row, {} wide, makes no board; give the other rows of its grid, or write a 2x2 as 1 2/3 0",
                        row.filled_count()
                    )))
                }
                rows => rows_to_board(rows, self.size),
            };
            Ok((block, height, parsed))
        };
        let (block, height, parsed) = read(true)?;
        let is_whole = parsed.as_ref().is_ok_and(|parsed| has_known_shape(parsed, self.size));
        let needs_hash = is_whole && block.rows[..height].iter().any(|row| row.has_hash);
        if block.saw_hash && !needs_hash { read(false) } else { Ok((block, height, parsed)) }
    }

    fn could_be_flat(&self, row: &Row) -> bool {
        row.filled_count() > 4
            || row.filled_count() == 4
                && (row.is_packed || self.size.is_some_and(|size| size.cells() == 4))
    }

    fn is_flat(&self, block: &mut Block) -> ReadResult<bool> {
        let Some(row) = block.first(1)?.first().filter(|row| self.could_be_flat(row)) else {
            return Ok(false);
        };
        let cells = row.trimmed_len() - row.indent();
        let is_announced = self.size.or(self.header).is_some_and(|shape| shape.cols() == cells);
        let is_usual = matches!(cells, 9 | 16)
            && !is_announced
            && row.cells.iter().all(|cell| cell.fits(cells));
        let is_known = self.size.is_some_and(|size| size.cells() == cells)
            || is_usual && self.last_flat == Some(cells);
        if cells > 16 || row.is_packed && cells > 8 || is_known {
            return Ok(true);
        }
        // A program may be waiting for the answer. But 1, 2, 3 and so on begins most wide grids.
        let is_awaited =
            is_usual && !row.cells.iter().copied().eq((1..=cells as u32).map(Cell::Number));
        let is_awaited = is_awaited && block.end.rest.trim_start_matches('\n').is_empty();
        match block.first(2) {
            Err(Stop::NeedMoreInput) if is_awaited => Ok(true),
            rows => Ok(match rows? {
                two @ [_, next] => {
                    next.filled_count().abs_diff(cells) > 2
                        || 2 * count_repeats(two) >= cells.min(next.filled_count()).max(3)
                }
                _ => true,
            }),
        }
    }

    fn height(&self, block: &mut Block) -> ReadResult<usize> {
        let width = grid_width(block.first(2)?);
        if let Some(size) = self.size.filter(|size| size.cols() == width) {
            return Ok(block.first(size.rows())?.len());
        }
        let mut height = 2;
        while height < 17 && count_repeats(block.first(height)?) <= 2 && !block.is_over {
            height += 1;
        }
        if count_repeats(&block.rows) <= 2 {
            return Ok(block.rows.len());
        }
        let width = grid_width(block.first(width.clamp(2, 3))?);
        let announced = [self.size, self.header, self.likely_size]
            .into_iter()
            .flatten()
            .find(|it| it.cols() == width);
        Ok(block.first(announced.map_or(width, Shape::rows).max(1))?.len())
    }

    /// The shape that a `row` of one or two numbers gives what follows, or else the count of cases.
    fn header_in(&self, row: &Row, mut after: Lines) -> ReadResult<(Option<Shape>, Option<u64>)> {
        let Some((first, second)) = row.count_or_shape() else { return Ok((None, None)) };
        skip_gaps(&mut after)?;
        let (block, height, next) = self.grid(after)?;
        let rows = &block.rows[..height];
        // Packed digits before packed rows are a row of their grid, unless those are a board.
        let is_joined = after.number == row.line + 1 && height > 1 && next.is_err();
        if row.is_packed && is_joined && second.is_none() && rows[..2].iter().any(|it| it.is_packed)
        {
            return Ok((None, None));
        }
        let is_first = self.last_flat.is_none() && self.count.is_none() && self.header.is_none();
        let may_count = second.is_none() && is_first && after.peek()?.is_some();
        let fits = |shape: Shape| {
            let is_other = match &next {
                Ok(ParsedBoard::Board(board)) if board.shape() != shape => {
                    let is_whole =
                        block.rows.len() == height || board.tiles().len() > shape.cells();
                    is_whole && may_count || board.shape().upright() == shape.upright()
                }
                _ => may_count && height == 1 && rows[0].is_packed && rows[0].filled_count() > 4,
            };
            // `3 2` before rows of two may be a bad grid, and a number before too few rows a count.
            let is_grid =
                grid_width(rows) == shape.cols() && (height >= shape.rows() || !may_count);
            let is_flat =
                height == 1 && second.is_some() && rows[0].filled_count() == shape.cells();
            let is_plain = is_flat || is_grid && (second != Some(2) || row.is_packed);
            Ok(!is_other && (is_plain || flow(after, shape)?.is_some()))
        };
        match Shape::checked(first as usize, second.unwrap_or(first) as usize) {
            Some(shape) if fits(shape)? => Ok((Some(shape), None)),
            _ => Ok((None, may_count.then_some(first))),
        }
    }
}

/// Nine digits alone on a line are by far the most common record, and always a whole board. This
/// reads a run of them, and says whether there was any.
fn read_packed_3x3s(lines: &mut Lines, records: &mut Collector) -> bool {
    let (mut rest, mut boards) = (lines.rest.as_bytes(), Vec::new());
    while let Some((digits, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
        rest.split_first_chunk::<9>()
    {
        static BITS: [u16; 256] = {
            let (mut bits, mut tile) = ([0; 256], 0);
            while tile < 9 {
                (bits[b'0' as usize + tile], tile) = (1 << tile, tile + 1);
            }
            bits
        };
        if digits.iter().fold(0, |seen, &digit| seen | BITS[usize::from(digit)]) != 0x1ff {
            break;
        }
        boards.push(*digits);
        rest = after;
    }
    let (count, mut tiles) = (boards.len() as u64, boards.into_flattened());
    if count > 0 {
        for digit in &mut tiles {
            *digit -= b'0';
        }
        records.add_packed_3x3s(lines.number, tiles);
        lines.rest = &lines.rest[lines.rest.len() - rest.len()..];
        (lines.number, lines.after_cr) = (lines.number + count, false);
    }
    count > 0
}

/// The board whose cells follow, however they break across lines, with its line and its end.
fn flow(mut lines: Lines, shape: Shape) -> ReadResult<Option<(u64, Board, Lines)>> {
    skip_gaps(&mut lines)?;
    let (line, mut all) = (lines.number, Vec::new());
    while all.len() < shape.cells() {
        let rows = match lines.next()?.map(|text| lex(0, text, false)) {
            Some(Line::Rows(rows, _)) if rows.iter().all(|row| row.fault.is_none()) => rows,
            Some(Line::Decoration) => continue,
            _ => return Ok(None),
        };
        for row in rows {
            // Alone on a line, tile 12 looks like a packed 1 and 2.
            match row
                .count_or_shape()
                .filter(|it| row.is_packed && shape.cells() > 10 && it.0 < 257)
            {
                Some((tile, None)) => all.push(Cell::Number(tile as u32)),
                _ => all.extend(row.cells),
            }
        }
    }
    let board = cells_to_tiles(&all).ok().and_then(|tiles| Board::new(shape, &tiles).ok());
    Ok(board.map(|board| (line, board, lines)))
}
