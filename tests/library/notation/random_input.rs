//! Tests the reader of boards on many random inputs. Each test checks a property that must hold for
//! any input.

use tilebase::{Board, ReadOptions, Record, guard_formulas};

use super::reading::{BOARD_A, BOARD_B, chunked_reader, read_boards, read_boards_with, reader};
use crate::support::{Random, assert_says, shape};

/// One way to write a board.
struct Spelling {
    text: String,
    /// Whether the text shows where each row ends.
    shows_shape: bool,
}

/// Writes a board as text, with the given symbol for the blank and the given separators.
fn join_tiles(board: &Board, blank: &str, between_cells: &str, between_rows: &str) -> String {
    let tile_text = |&tile: &u8| if tile == 0 { blank.to_owned() } else { tile.to_string() };
    let mut rows = Vec::new();
    for row in board.tiles().chunks(board.shape().cols()) {
        let cells: Vec<String> = row.iter().map(tile_text).collect();
        rows.push(cells.join(between_cells));
    }
    rows.join(between_rows)
}

/// Returns the board written in each of the ways that the reader should understand.
fn spellings(board: &Board) -> Vec<Spelling> {
    let join = |blank, cells, rows| join_tiles(board, blank, cells, rows);
    let grid = |text| Spelling { text, shows_shape: true };
    let flat = |text| Spelling { text, shows_shape: false };
    let shape = board.shape();
    let cell_count = shape.cells().to_string();
    let mut spellings = vec![
        grid(board.to_string()),
        grid(format!("[[{}]]", join("None", ", ", "], ["))),
        grid(format!("[{}]", join("-1", " ", "; "))),
        grid(format!("[[{}]]", join("0", " ", "]\n ["))),
        grid(format!("+--+\n| {} |\n+--+", join(" ", " | ", " |\n+--+\n| "))),
        grid(format!("{} {}\n{}", shape.rows(), shape.cols(), join("x", " ", "\n"))),
        grid(join(&cell_count, "\t", "\r\n")),
        grid(join("", ",", "\n")),
        flat(join("0", " ", " ")),
        flat(format!("({})", join("_", ", ", ", "))),
    ];
    let has_one_digit_tiles = shape.cells() <= 10;
    if has_one_digit_tiles {
        spellings.push(grid(join("0", "", "\n")));
        spellings.push(grid(join(".", "", "/")));
        spellings.push(flat(join("0", "", "")));
    }
    spellings
}

#[test]
fn any_two_boards_in_any_spelling_are_read_back() {
    let mut random = Random::new();
    for _ in 0..400 {
        let most_cells = random.choose(&[16, 256]);
        let puzzle = random.puzzle_up_to(most_cells);
        let size = puzzle.shape();
        let is_shape_implied = size.rows() == size.cols() && size != shape("2x2");
        let expected = [puzzle.start().to_string(), puzzle.goal().to_string()];
        for (first, second) in spellings(puzzle.start()).iter().zip(spellings(puzzle.goal())) {
            let mut options = ReadOptions::default();
            if !first.shows_shape && !is_shape_implied {
                options.size = Some(size);
            }
            let gap = if first.shows_shape && !is_shape_implied { "\n\n" } else { "\n" };
            let text = format!("{}{gap}{}", first.text, second.text);
            assert_eq!(read_boards_with(text.as_bytes(), &options), expected, "{text}");
        }
    }
}

/// Returns a line of digits. It is either a 3x3 board without separators, or similar text that is
/// not a board.
fn line_of_digits(random: &mut Random) -> String {
    match random.below(5) {
        0 => random.text("0123456789", 9),
        1 => {
            let length = random.within(0..=3);
            random.text("0123", length)
        }
        _ => random.choose(&["123456708", "283194765", "087654321"]).to_owned(),
    }
}

/// The reader has faster code for lines of nine digits. A space at the end of each line makes it
/// use the general code.
#[test]
fn the_fast_path_for_lines_of_nine_digits_equals_the_general_path() {
    let mut random = Random::new();
    for _ in 0..400 {
        let line_count = random.below(9);
        let lines: Vec<String> = (0..line_count).map(|_| line_of_digits(&mut random)).collect();
        let fast = lines.join("\n") + "\n";
        let general = lines.join(" \n") + " \n";
        assert_eq!(read_boards(fast.as_bytes()), read_boards(general.as_bytes()), "{fast}");
    }
}

/// Returns a number, a separator, a bracket or a word that may mean something to the reader.
fn fragment(random: &mut Random) -> String {
    match random.below(8) {
        0 => {
            let digits = random.within(1..=2);
            random.text("0123456789", digits)
        }
        1 => random.text(" \n", 1),
        2 => random.text(" \n,;/|\t", 1),
        3 => random.text("[]{}\"':#x.-", 1),
        4 => random.printable_character().to_string(),
        _ => random.choose(&["board", "goal", "123456780"]).to_owned(),
    }
}

/// Returns two valid boards and an empty line, then random fragments, and then up to two random
/// bytes.
fn two_boards_and_then_noise(random: &mut Random) -> Vec<u8> {
    let mut bytes = b"123456708\n123405786\n\n".to_vec();
    for _ in 0..random.below(60) {
        bytes.extend(fragment(random).as_bytes());
    }
    for _ in 0..random.below(3) {
        bytes.push(random.below(256) as u8);
    }
    bytes
}

#[test]
fn noise_causes_no_panic_and_does_not_change_the_records_before_it() {
    let mut random = Random::new();
    for _ in 0..400 {
        let bytes = two_boards_and_then_noise(&mut random);
        let text = String::from_utf8_lossy(&bytes);
        let mut options = ReadOptions::default();
        options.pairs = random.coin();
        let good_records = if options.pairs {
            vec![format!("{BOARD_A} > {BOARD_B}")]
        } else {
            vec![BOARD_A.to_owned(), BOARD_B.to_owned()]
        };
        let found = read_boards_with(&bytes, &options);
        assert!(found.starts_with(&good_records), "{text:?} gave {found:?}");

        let line_count = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        for record in reader(&bytes, &options).flatten().skip(good_records.len()) {
            assert!((4..=line_count).contains(&record.line), "{text:?}");
            if let Err(error) = record.puzzle {
                // Every message gives a remedy, after a semicolon.
                assert_says(&error, "; ");
            }
        }
    }
}

/// One row of a user's CSV or JSON file. The id and the note can be any text, and the board may be
/// invalid.
struct Row {
    id: String,
    board: &'static str,
    note: String,
}

/// Returns text that could be mistaken for a header, a label, a comment, a board or a separator.
fn misleading_text(random: &mut Random) -> String {
    const WORDS: [&str; 10] =
        ["start", "state", "board", "id", "Goal:", "END", "sep=", "```", "//", "123405786"];
    let mut text = String::new();
    for _ in 0..random.within(0..=4) {
        match random.below(6) {
            0 => text.push_str(&random.text("#\"',;\t\r\n =[{|\x01\x1b", 1)),
            1 => text.push(random.printable_character()),
            _ => text.push_str(random.choose(&WORDS)),
        }
    }
    text
}

fn random_row(random: &mut Random) -> Row {
    Row {
        id: misleading_text(random),
        board: random.choose(&["123456708", "123405786", "12345660", "oops", ""]),
        note: misleading_text(random),
    }
}

/// Writes one line of CSV, and quotes its fields as a spreadsheet does.
fn csv_line(fields: [&str; 3], delimiter: char) -> String {
    let quoted = fields.map(|field| {
        let field = guard_formulas(field);
        let needs_quotes = field.contains([delimiter, '"', '\r', '\n']);
        if needs_quotes { format!("\"{}\"", field.replace('"', "\"\"")) } else { field }
    });
    quoted.join(&delimiter.to_string())
}

fn csv_lines(rows: &[Row], delimiter: char) -> Vec<String> {
    let mut lines = vec![csv_line(["id", "board", "note"], delimiter)];
    for row in rows {
        lines.push(csv_line([&row.id, row.board, &format!("{}.", row.note)], delimiter));
    }
    lines
}

/// Returns an empty line, and then one JSON object for each row.
fn json_lines(rows: &[Row]) -> Vec<String> {
    let mut lines = vec![String::new()];
    for row in rows {
        let object = serde_json::json!({"id": row.id, "board": row.board, "note": row.note});
        lines.push(object.to_string());
    }
    lines
}

#[test]
fn each_row_of_a_table_gives_one_record_whatever_its_id_and_note_hold() {
    let mut random = Random::new();
    for _ in 0..600 {
        let row_count = random.within(1..=7);
        let rows: Vec<Row> = (0..row_count).map(|_| random_row(&mut random)).collect();
        let lines = match random.choose(&[Some(','), Some(';'), Some('\t'), None]) {
            Some(delimiter) => csv_lines(&rows, delimiter),
            None => json_lines(&rows),
        };
        let text = lines.join(random.choose(&["\n", "\r\n", "\r"]));
        let chunk_size = random.within(1..=39);
        let reader = chunked_reader(text.as_bytes(), chunk_size, &ReadOptions::default());
        let records: Vec<Record> = reader.map(Result::unwrap).collect();
        assert_eq!(records.len(), rows.len(), "{text:?}");
        for (record, row) in records.iter().zip(&rows) {
            assert_eq!(record.field("id"), Some(row.id.as_str()), "{text:?}");
            assert_eq!(record.puzzle.is_ok(), row.board.len() == 9, "{text:?}");
        }
    }
}
