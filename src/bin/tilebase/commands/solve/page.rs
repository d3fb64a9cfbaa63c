//! Lays out the text that `solve` prints for one board. That text is called a *page*. It shows the
//! moves, the board after each move, the length of the path, the shortest possible length, and the
//! node counts of the search.

use indicatif::HumanCount;
use tilebase::{Answer, Checked, Metric, Move, Moves, Puzzle, Search};

use super::args::SolveArgs;
use crate::{
    args::PathArgs,
    exit_code::Exit,
    output::{Output, text},
};

/// If a path has more moves than this, only its first and last boards are shown.
const MAX_MOVES_WITH_ALL_BOARDS: usize = 100;

/// For a long path, boards are shown for this many moves at the start, and this many at the end.
const BOARDS_AT_EACH_END: usize = 8;

/// If a path has more moves than this, a terminal shows only its first and last letters. A pipe or
/// a file always gets all the letters.
const MAX_MOVES_ON_TERMINAL: usize = 10_000;

/// When the letters are shortened, this many moves are shown at the start, and this many at the
/// end.
const LETTERS_AT_EACH_END: usize = 16;

/// Lays out the result of a search for a person.
pub struct Page<'a> {
    search: &'a Search,
    path_args: &'a PathArgs,
    /// Whether every step is shown, even for a long path.
    shows_all_steps: bool,
    width: usize,
    is_terminal: bool,
}

impl<'a> Page<'a> {
    pub fn new(args: &'a SolveArgs, search: &'a Search, output: &Output) -> Self {
        Self {
            search,
            path_args: &args.search.path,
            shows_all_steps: args.steps,
            width: output.width(),
            is_terminal: output.is_terminal(),
        }
    }

    /// Returns the whole text for the search of `puzzle`.
    pub fn text(&self, puzzle: &Puzzle, checked: &Checked) -> String {
        let optimum = describe_optimum(checked.distance);
        let result = match &checked.outcome.answer {
            Answer::Unreachable => return Exit::Negative.status().to_owned(),
            Answer::Found(path) if path.is_empty() => format!("0 moves; {optimum}"),
            Answer::Found(path) => {
                let length = match self.search.metric {
                    Metric::Single => text::moves(path.len()),
                    metric => text::both_lengths(path, metric),
                };
                format!("{}\n\n{length}; {optimum}", self.path_with_boards(puzzle, path))
            }
            Answer::Limit(stop) => {
                let bound = text::moves(stop.lower_bound as usize);
                match checked.distance {
                    Answer::Found(_) => format!("limit: at least {bound}; {optimum}"),
                    _ => format!("limit: at least {bound}"),
                }
            }
        };
        let Some(counters) = checked.outcome.counters else { return result };
        format!(
            "{result}\n{}: {} expanded, {} generated, at most {} open",
            self.search,
            HumanCount(counters.expanded),
            HumanCount(counters.generated),
            HumanCount(counters.max_open)
        )
    }

    /// Returns the letters of `path`, and below them the boards along it.
    fn path_with_boards(&self, puzzle: &Puzzle, path: &Moves) -> String {
        let metric = self.search.metric;
        let strip = |first: usize, count: usize| {
            let boards = puzzle.start().steps(path, self.path_args.letters(), metric);
            text::board_strip(boards.skip(first).take(count), self.width)
        };
        // There is one board more than there are moves, because the start is shown too.
        let length = metric.length(path);
        if self.shows_all_steps || length <= MAX_MOVES_WITH_ALL_BOARDS {
            return format!("{}\n\n{}", self.path_args.format(path), strip(0, length + 1));
        }

        let letters = if self.is_terminal && length > MAX_MOVES_ON_TERMINAL {
            self.letters_at_ends(path)
        } else {
            self.path_args.format(path)
        };
        let first = strip(0, BOARDS_AT_EACH_END + 1);
        let last = strip(length + 1 - BOARDS_AT_EACH_END, BOARDS_AT_EACH_END);
        let left_out = text::moves(length - 2 * BOARDS_AT_EACH_END);
        format!(
            "{letters}\n\n{first}\n\n... {left_out} left out; --steps shows them all ...\n\n{last}"
        )
    }

    /// Returns the letters of the first and last moves of a long `path`, with dots between them.
    fn letters_at_ends(&self, path: &Moves) -> String {
        let letters =
            |moves: &[&[Move]]| self.path_args.format(&moves.concat().into_iter().collect());
        let moves: Vec<_> = self.search.metric.split(path).collect();
        let first = letters(&moves[..LETTERS_AT_EACH_END]);
        let last = letters(&moves[moves.len() - LETTERS_AT_EACH_END..]);
        format!("{first}...{last}")
    }
}

/// Returns text that gives the length of a shortest path, or a lower bound if that length is not
/// known.
fn describe_optimum(distance: Answer<u32>) -> String {
    match distance {
        Answer::Found(distance) => format!("optimal is {distance}"),
        Answer::Limit(stop) => {
            format!("optimal is not known, but at least {}", HumanCount(stop.lower_bound.into()))
        }
        Answer::Unreachable => "the oracle knows no path".to_owned(),
    }
}
