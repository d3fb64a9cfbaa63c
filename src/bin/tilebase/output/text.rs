//! Laying out text for a person: numbers, tables, and boards side by side.

use std::time::Duration;

use indicatif::HumanCount;
use tilebase::{Board, Metric, Move, Node};

/// "1 move", "46,702 moves".
pub fn moves(count: usize) -> String {
    counted(count as u64, "move")
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.2} ms", seconds * 1e3),
    }
}

/// `prefix`, then `words` in lines that fit `width` and stand under the first.
pub fn wrap(prefix: &str, words: &str, width: usize) -> String {
    let indent = console::measure_text_width(prefix);
    let (mut text, mut column) = (prefix.to_owned(), indent);
    // A line never breaks between two numbers, which may be a board's.
    let words: Vec<_> = words.split(' ').collect();
    let is_board =
        |a: &&str, b: &&str| a.ends_with(char::is_numeric) && b.starts_with(char::is_numeric);
    for word in words.chunk_by(is_board).map(|parts| parts.join(" ")) {
        let length = console::measure_text_width(&word);
        if column > indent && column + 1 + length > width {
            text.extend(["\n", &" ".repeat(indent)]);
            column = indent;
        } else if column > indent {
            text.push(' ');
            column += 1;
        }
        text += &word;
        column += length;
    }
    text.trim_end().to_owned()
}

/// What a title adds, unless the metric is the usual one.
pub fn metric_suffix(metric: Metric) -> String {
    if metric == Metric::Single { String::new() } else { format!(", {metric}-tile metric") }
}

/// The moves of a path, and beside them the other metric's count where that differs.
pub fn both_lengths(path: &[Move], metric: Metric) -> String {
    let other = if metric == Metric::Single { Metric::Multi } else { Metric::Single };
    match [metric.length(path), other.length(path)] {
        [own, others] if own == others => moves(own),
        [own, others] => format!("{} ({} {other}-tile)", moves(own), HumanCount(others as u64)),
    }
}

/// Aligns the cells: the first `left` columns to the left, and the rest to the right. Columns
/// that do not fit in `width` go in a further table, beside the first column again.
pub fn table(
    headings: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
    left: usize,
    width: usize,
) -> String {
    let headings = headings.iter().map(ToString::to_string).collect();
    let rows: Vec<_> = [headings].into_iter().chain(rows).collect();
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|it| console::measure_text_width(it))
            .max()
    };
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for column in 1..widths.len() {
        let used = |part: &Vec<usize>| part.iter().map(|&used| widths[used] + 2).sum::<usize>();
        match parts.last_mut() {
            Some(part) if used(part) + widths[column] <= width => part.push(column),
            _ => parts.push(vec![0, column]),
        }
    }
    let cell = |row: &[String], column: usize| {
        let side = if column < left { console::Alignment::Left } else { console::Alignment::Right };
        console::pad_str(&row[column], widths[column], side, None).into_owned()
    };
    let part = |columns: &Vec<usize>| {
        let line = |row: &Vec<String>| {
            columns.iter().map(|&column| cell(row, column)).collect::<Vec<_>>().join("  ")
        };
        rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    };
    parts.iter().map(part).collect::<Vec<_>>().join("\n\n")
}

/// Wraps the lines that are wider than `width`, except commands, which are there to be copied.
pub fn fit(text: &str, width: usize) -> String {
    let fit_line = |line: &str| {
        let words = line.trim_start();
        if console::measure_text_width(line) <= width || words.starts_with("tilebase ") {
            return line.to_owned();
        }
        wrap(&line[..line.len() - words.len()], words, width)
    };
    text.split('\n').map(fit_line).collect::<Vec<_>>().join("\n")
}

/// `g=1 h=3 f=4`.
pub fn node_values(Node { g, h, f, .. }: &Node) -> String {
    h.map_or(format!("g={g}"), |h| format!("g={g} h={h} f={f}"))
}

/// A board as lines, with `blank` in the blank's cell.
pub fn grid(board: &Board, blank: &str) -> Vec<String> {
    let digits = (board.shape().cells() - 1).to_string().len();
    let cell = |&tile: &u8| {
        if tile == 0 { format!("{blank:>digits$}") } else { format!("{tile:>digits$}") }
    };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
    board.tiles().chunks(board.shape().cols()).map(row).collect()
}

/// Captioned boards side by side, as many to a band as fit in `width`.
pub fn board_strip(boards: impl Iterator<Item = (String, Board)>, width: usize) -> String {
    let panel = |(caption, board)| [vec![caption], grid(&board, ".")].concat();
    let panels: Vec<_> = boards.map(panel).collect();
    let widest = panels.iter().flatten().map(String::len).max().unwrap_or(0);
    let band = |panels: &[Vec<String>]| {
        let line = |line: usize| {
            let cells = panels.iter().map(|panel| format!("{:widest$}", panel[line]));
            cells.collect::<Vec<_>>().join("   ").trim_end().to_owned()
        };
        (0..panels[0].len()).map(line).collect::<Vec<_>>().join("\n")
    };
    panels.chunks(((width + 3) / (widest + 3)).max(1)).map(band).collect::<Vec<_>>().join("\n\n")
}
