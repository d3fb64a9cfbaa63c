//! Computes distances and estimates in the slow and obvious way. Tests compare the library's
//! results with these.

use rustc_hash::{FxHashMap, FxHashSet};
use tilebase::{Board, Metric, Puzzle, Shape};

use super::boards::puzzle;

/// Maps each board that can reach a goal to its distance.
pub type DistanceMap = FxHashMap<Board, u32>;

/// Returns the distance of every board that can reach `goal`. The goal may have at most 16 cells.
pub fn distances(goal: &Board, metric: Metric) -> DistanceMap {
    breadth_first(goal, metric).collect()
}

/// Every solvable puzzle with one goal. `distances[i]` is the single-tile distance of `puzzles[i]`.
pub struct AllPuzzles {
    pub puzzles: Vec<Puzzle>,
    pub distances: Vec<u32>,
}

/// Returns every solvable puzzle with this goal. The order is the same in every run, and is not
/// sorted by distance.
pub fn all_puzzles(goal: &Board) -> AllPuzzles {
    let mut all = AllPuzzles { puzzles: Vec::new(), distances: Vec::new() };
    for (start, distance) in distances(goal, Metric::Single) {
        all.puzzles.push(puzzle(&start, goal));
        all.distances.push(distance);
    }
    all
}

/// Returns every board that can reach `goal`, together with its distance. Nearer boards come first.
pub fn breadth_first(goal: &Board, metric: Metric) -> impl Iterator<Item = (Board, u32)> + use<> {
    let shape = goal.shape();
    let tiles_per_move = if metric == Metric::Single { 1 } else { usize::MAX };
    let origin = PackedBoard::new(goal);
    let mut seen = FxHashSet::from_iter([origin.tiles]);
    let mut queue = vec![(origin, 0)];
    let mut expanded = 0;
    while let Some(&(board, distance)) = queue.get(expanded) {
        expanded += 1;
        for direction in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let mut current = board;
            for _ in 0..tiles_per_move {
                let Some(next) = current.moved(shape, direction) else { break };
                if seen.insert(next.tiles) {
                    queue.push((next, distance + 1));
                }
                current = next;
            }
        }
    }
    queue.into_iter().map(move |(board, distance)| (board.unpack(shape), distance))
}

/// A board of up to 16 cells, with four bits for each cell.
#[derive(Clone, Copy)]
struct PackedBoard {
    tiles: u64,
    blank: usize,
}

impl PackedBoard {
    fn new(board: &Board) -> Self {
        let mut tiles = 0;
        for (cell, &tile) in board.tiles().iter().enumerate() {
            tiles |= u64::from(tile) << (4 * cell);
        }
        Self { tiles, blank: board.blank() }
    }

    fn tile(self, cell: usize) -> u64 {
        (self.tiles >> (4 * cell)) & 0xf
    }

    /// Moves the blank by one cell. Returns `None` if the blank would leave the board.
    fn moved(self, shape: Shape, (down, right): (isize, isize)) -> Option<Self> {
        let row = (self.blank / shape.cols()).checked_add_signed(down)?;
        let col = (self.blank % shape.cols()).checked_add_signed(right)?;
        if row >= shape.rows() || col >= shape.cols() {
            return None;
        }
        let cell = row * shape.cols() + col;
        let tile = self.tile(cell);
        let tiles = self.tiles - (tile << (4 * cell)) + (tile << (4 * self.blank));
        Some(Self { tiles, blank: cell })
    }

    fn unpack(self, shape: Shape) -> Board {
        let tiles: [u8; 16] = std::array::from_fn(|cell| self.tile(cell) as u8);
        Board::new(shape, &tiles[..shape.cells()]).unwrap()
    }
}

/// A tile's current cell, and its cell in the goal (its home). Each cell is `[row, column]`.
pub struct TilePlace {
    pub current: [usize; 2],
    pub home: [usize; 2],
}

/// Returns a [`TilePlace`] for each tile, in the order of the board's cells. The blank is skipped.
pub fn tile_places(board: &Board, goal: &Board) -> Vec<TilePlace> {
    let cols = board.shape().cols();
    let coordinates = |cell: usize| [cell / cols, cell % cols];
    let mut places = Vec::new();
    for (cell, &tile) in board.tiles().iter().enumerate() {
        if tile != 0 {
            let home = goal.tiles().iter().position(|&other| other == tile).unwrap();
            places.push(TilePlace { current: coordinates(cell), home: coordinates(home) });
        }
    }
    places
}

/// Returns the Manhattan distance: the sum of the rows and columns between each tile and its home.
pub fn manhattan(places: &[TilePlace]) -> usize {
    let mut moves = 0;
    for place in places {
        moves += place.current[0].abs_diff(place.home[0]);
        moves += place.current[1].abs_diff(place.home[1]);
    }
    moves
}
