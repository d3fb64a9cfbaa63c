//! Replays a written path from its start board, to turn it into moves of the blank and to find the
//! first illegal move.
//!
//! A path may be written as directions, as the tiles that slide, or as the boards along the way.

use super::moves::WrittenPath;
use crate::{Board, Letters, Metric, Move, MoveOrder, Moves, Result, error::invalid, puzzle::Push};

/// The moves of the blank, or else the number of the first illegal move, counted from 1, and a
/// message that says what is wrong with it.
type ReplayResult = Result<Moves, (u64, String)>;

impl WrittenPath {
    /// Replays this path from `start`. Returns `None` if the answer is only a length.
    pub fn replay(&self, start: &Board, letters: Letters, metric: Metric) -> Option<ReplayResult> {
        match self {
            Self::Length(_) => None,
            Self::Directions(written) => Some(replay_directions(start, written, letters, metric)),
            Self::Tiles(tiles) => Some(replay_tiles(start, tiles, metric)),
            Self::Boards(boards) => Some(replay_boards(start, boards, metric)),
        }
    }
}

/// Replays a path of directions that are written in the convention `letters`.
fn replay_directions(
    start: &Board,
    written: &Moves,
    letters: Letters,
    metric: Metric,
) -> ReplayResult {
    let path = written.spelled(letters);
    let mut board = start.clone();
    let mut steps_done = 0;
    for (number, steps) in (1..).zip(metric.split(&path)) {
        let Ok(next) = board.after(steps) else {
            // The message names the move as the user wrote it.
            let name = Moves(written[steps_done..][..steps.len()].into()).compact();
            return Err((number, format!("there is no move {name} from {board}")));
        };
        board = next;
        steps_done += steps.len();
    }
    Ok(path)
}

/// Replays a path that names each tile to slide, perhaps with the direction in which it slides.
fn replay_tiles(start: &Board, tiles: &[(usize, Option<Move>)], metric: Metric) -> ReplayResult {
    let mut replay = Replay::new(start, metric);
    for &(tile, direction) in tiles {
        let was_made = replay.make_move(|board, push, next| {
            // The blank ends in the cell where the named tile was.
            usize::from(board.tiles()[next.blank()]) == tile
                && direction.is_none_or(|direction| direction == push.step.opposite())
        });
        if !was_made {
            let problem = match (direction, metric) {
                (Some(direction), _) => format!("cannot move {direction}"),
                (None, Metric::Single) => "is not beside the blank".to_owned(),
                (None, Metric::Multi) => "is not in line with the blank".to_owned(),
            };
            let message = format!("tile {tile} {problem} in {}", replay.board);
            return Err((replay.next_move_number(), message));
        }
    }
    Ok(Moves(replay.path))
}

/// Replays a path that lists the tiles of each board along it. It may begin with the start itself.
fn replay_boards(start: &Board, boards: &[Vec<u8>], metric: Metric) -> ReplayResult {
    let later_boards = if boards[0] == start.tiles() { &boards[1..] } else { boards };
    let mut replay = Replay::new(start, metric);
    for tiles in later_boards {
        if !replay.make_move(|_, _, next| next.tiles() == tiles) {
            let message = format!("the next board is not one move from {}", replay.board);
            return Err((replay.next_move_number(), message));
        }
    }
    Ok(Moves(replay.path))
}

/// A replay in progress, for a path whose moves must be found among the legal ones.
struct Replay {
    metric: Metric,
    /// The board that has been reached.
    board: Board,
    /// The moves of the blank so far.
    path: Vec<Move>,
}

impl Replay {
    fn new(start: &Board, metric: Metric) -> Self {
        Self { metric, board: start.clone(), path: Vec::new() }
    }

    /// Makes the first legal move that `is_wanted` accepts, and returns whether there was one.
    /// `is_wanted` is given the board before the move, the move, and the board after it.
    fn make_move(&mut self, is_wanted: impl Fn(&Board, Push, &Board) -> bool) -> bool {
        let found = self
            .metric
            .neighbours(&self.board, MoveOrder::default())
            .find(|(push, next)| is_wanted(&self.board, *push, next));
        let Some((push, next)) = found else { return false };
        push.append_to(&mut self.path);
        self.board = next;
        true
    }

    /// Returns the number of the move that comes next, counted from 1.
    fn next_move_number(&self) -> u64 {
        self.metric.length(&self.path) as u64 + 1
    }
}

impl Board {
    /// Parses a path that starts at this board, and returns it as moves of the blank.
    ///
    /// The text may give directions in the convention `letters`, or the numbers of the tiles that
    /// slide, or each board along the path. In the multi-tile metric, naming a tile also pushes the
    /// tiles between it and the blank.
    ///
    /// Fails if the text is not a path, or if one of its moves cannot be made. The error gives the
    /// number of the first such move.
    ///
    /// ```
    /// use tilebase::{Board, Letters, Metric};
    ///
    /// let goal: Board = "123456780".parse()?;
    /// assert_eq!(goal.read_path("R2D", Letters::Tile, Metric::Single)?.to_string(), "LLU");
    /// assert_eq!(goal.read_path("7 4", Letters::Blank, Metric::Multi)?.to_string(), "LLU");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read_path(&self, text: &str, letters: Letters, metric: Metric) -> Result<Moves> {
        let written = WrittenPath::parse(text, self.shape().cells(), metric)?;
        match written.replay(self, letters, metric) {
            Some(Ok(path)) => Ok(path),
            Some(Err((number, message))) => Err(invalid!("step {number}: {message}")),
            None => Err(invalid!("that is a length, not a path; write the moves, such as R2U")),
        }
    }
}
