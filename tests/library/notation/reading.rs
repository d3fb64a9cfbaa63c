//! Runs a `Reader` for the other tests, and converts its results to strings that are easy to
//! compare. A **record** is one board of the input, with any id, goal or answer that belongs to it.

use std::io::{self, Read};

use tilebase::{Goal, Notice, ReadOptions, Reader, Record};

/// The board `123456708`, as the library prints it.
pub const BOARD_A: &str = "1 2 3/4 5 6/7 0 8";

/// The board `123405786`, as the library prints it.
pub const BOARD_B: &str = "1 2 3/4 0 5/7 8 6";

/// A source that gives at most `chunk_size` bytes in each read, as a pipe may.
pub struct Chunks<'a> {
    bytes: &'a [u8],
    chunk_size: usize,
}

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.chunk_size);
        self.bytes.read(&mut buffer[..length])
    }
}

/// Returns a reader that gets at most `chunk_size` bytes in each read.
pub fn chunked_reader<'a>(
    bytes: &'a [u8],
    chunk_size: usize,
    options: &ReadOptions,
) -> Reader<Chunks<'a>> {
    Reader::new(Chunks { bytes, chunk_size }, options.clone())
}

/// Returns a reader that gets as many bytes as it asks for.
pub fn reader<'a>(bytes: &'a [u8], options: &ReadOptions) -> Reader<Chunks<'a>> {
    chunked_reader(bytes, usize::MAX, options)
}

/// Returns the options that read every second board as the goal of the board before it.
pub fn pair_options() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.pairs = true;
    options
}

/// Reads with the default options, and describes the boards as [`read_boards_in_chunks`] does.
pub fn read_boards(bytes: &[u8]) -> Vec<String> {
    read_boards_with(bytes, &ReadOptions::default())
}

/// Reads with these options, and describes the boards as [`read_boards_in_chunks`] does.
pub fn read_boards_with(bytes: &[u8], options: &ReadOptions) -> Vec<String> {
    read_boards_in_chunks(bytes, usize::MAX, options)
}

/// Reads the input, and returns a description of each record. The description is the board, or
/// `start > goal` if the options ask for pairs.
///
/// A bad record is described as `line N: message`. An error that stops the reading is described as
/// `end, message`.
pub fn read_boards_in_chunks(
    bytes: &[u8],
    chunk_size: usize,
    options: &ReadOptions,
) -> Vec<String> {
    let describe = |record: Record| match record.puzzle {
        Ok(puzzle) if options.pairs => format!("{} > {}", puzzle.start(), puzzle.goal()),
        Ok(puzzle) => puzzle.start().to_string(),
        Err(cause) => format!("line {}: {cause}", record.line),
    };
    let mut descriptions = Vec::new();
    for record in chunked_reader(bytes, chunk_size, options) {
        descriptions.push(match record {
            Ok(record) => describe(record),
            Err(cause) => format!("end, {cause}"),
        });
    }
    descriptions
}

/// Asserts that the descriptions are the expected ones.
///
/// If an expected text contains a colon, it is an error message. The description then only has to
/// start with that text.
#[track_caller]
pub fn assert_boards(found: &[String], expected: &[&str]) {
    assert_eq!(found.len(), expected.len(), "{found:#?} is not {expected:#?}");
    for (description, &wanted) in found.iter().zip(expected) {
        let is_error = wanted.contains(':');
        let matches =
            if is_error { description.starts_with(wanted) } else { description == wanted };
        assert!(matches, "{found:#?} is not {expected:#?}");
    }
}

/// Everything that a reader gives for one input.
#[derive(Debug, PartialEq)]
pub struct Contents {
    /// A description of each record, in the form `id: start > goal = answer`. Missing parts are
    /// omitted, and so is the default goal. An error has the form `error: message`.
    pub records: Vec<String>,
    pub notices: Vec<Notice>,
}

/// Reads the input twice: in one large read, and one byte at a time. Asserts that both results are
/// equal, and returns the result.
pub fn read_contents(bytes: &[u8], options: &ReadOptions) -> Contents {
    let at_once = read_at_once(bytes, options);
    let byte_by_byte = contents_of(chunked_reader(bytes, 1, options));
    assert_eq!(at_once, byte_by_byte, "the result depends on how the bytes arrive");
    at_once
}

/// Reads the input in one large read, as a file is read.
pub fn read_at_once(bytes: &[u8], options: &ReadOptions) -> Contents {
    contents_of(reader(bytes, options))
}

fn contents_of(mut reader: Reader<Chunks<'_>>) -> Contents {
    let mut records = Vec::new();
    for record in reader.by_ref() {
        records.push(match record {
            Ok(record) => describe_record(&record),
            Err(cause) => format!("error: {cause}"),
        });
    }
    let notices = reader.notices().iter().map(|(_line, notice)| notice.clone()).collect();
    Contents { records, notices }
}

fn describe_record(record: &Record) -> String {
    let puzzle = match &record.puzzle {
        Ok(puzzle) => puzzle,
        Err(cause) => return format!("error: {cause}"),
    };
    let mut text = puzzle.start().to_string();
    if let Some(id) = record.field("id") {
        text = format!("{id}: {text}");
    }
    if Goal::of(puzzle.goal()) != Goal::Last {
        text = format!("{text} > {}", puzzle.goal());
    }
    if let Some(answer) = record.field("moves").or(record.field("distance")) {
        text = format!("{text} = {answer}");
    }
    text
}
