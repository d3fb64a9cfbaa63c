//! Describes a whole puzzle as a graph for the engine.
//!
//! The engine searches planes of bits, with one bit for each order (a board's tiles without the
//! blank). Its graph has two sides, and each pass crosses from one to the other. Here each cell of
//! the blank gets a plane.
//!
//! In the single-tile metric, colour the cells like a chessboard. Every move changes the colour of
//! the blank's cell, so the two colours are the two sides, and a move is one pass.
//!
//! In the multi-tile metric, the boards that differ only in the blank's place along its row are all
//! one move apart. So are those along its column. Call each such set of boards a **line**. The
//! boards are one side of the graph. The lines are the other, with a plane for each row and each
//! column. A move is two passes: from a board to a line, and back to a board.
//!
//! ```text
//! a b c     a b c     a b c
//! . d e     d . e     d e .     one line: a bit in the plane of the middle row
//! f g h     f g h     f g h
//! ```
//!
//! The boards of a row's line all have the same order, so the line has that order too. The boards
//! of a column's line do not. That line takes the order of the board whose blank is in one chosen
//! cell of the column, its **reference cell**.

use crate::{
    Board, Metric, Move, Resources, Result,
    engine::{DenseSearch, Graph, InstructionSet, Layout, Plane, Rotation},
    puzzle::{Class, Frame},
};

/// In the multi-tile metric, the side of the graph that holds the boards.
const BOARD_SIDE: usize = 0;
/// In the multi-tile metric, the side of the graph that holds the lines: first rows, then columns.
const LINE_SIDE: usize = 1;

/// All the boards that can reach a goal, and the moves between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateSpace {
    /// The upright shape, and the cell of the goal's blank.
    pub class: Class,
    pub metric: Metric,
}

/// A state space in the form that the engine searches.
pub(crate) struct PuzzleGraph {
    pub graph: Graph,
    /// The plane of the boards whose blank is in each cell.
    pub cell_planes: Vec<Plane>,
}

impl StateSpace {
    /// Returns the space of the boards that can reach `goal`. It fails if the shape has too many
    /// cells for its boards to be indexed.
    pub fn new(goal: &Board, metric: Metric) -> Result<Self> {
        Ok(Self { class: Frame::plain(goal)?.class, metric })
    }

    /// Returns the number of boards at each distance, from a dense search. It fails at once if the
    /// search does not fit in memory. `task` names the work in progress reports and errors.
    pub fn count(
        self,
        instructions: InstructionSet,
        task: &str,
        resources: &Resources,
    ) -> Result<Vec<u64>> {
        resources.check(task, self.dense_search_bytes())?;
        self.dense_search(&self.dense_graph(), instructions, task, resources, |_| {})
    }

    /// Searches the [`dense_graph`](Self::dense_graph) from the goal, and returns the number of
    /// boards at each distance. `observe` sees the search at its start and after each pass.
    pub fn dense_search(
        self,
        puzzle: &PuzzleGraph,
        instructions: InstructionSet,
        task: &str,
        resources: &Resources,
        observe: impl FnMut(&DenseSearch) + Send,
    ) -> Result<Vec<u64>> {
        let goal_plane = puzzle.cell_planes[self.class.blank];
        let search = DenseSearch::start(&puzzle.graph, goal_plane, instructions, task, resources)?;
        let plane_states = self.class.states() / puzzle.cell_planes.len() as u64;
        let graph_states = plane_states * self.planes() as u64;
        let pass_counts = search.run(graph_states, task, resources, observe)?;
        Ok(self.boards_by_distance(&pass_counts))
    }

    /// Returns the memory that a dense search takes.
    pub fn dense_search_bytes(self) -> u128 {
        DenseSearch::bytes(self.layout(), self.planes())
    }

    /// Returns how each plane divides into blocks and words.
    pub fn layout(self) -> Layout {
        Layout::new(self.tiles())
    }

    /// Returns the number of the engine's passes that make up one move.
    pub fn passes_per_move(self) -> usize {
        match self.metric {
            Metric::Single => 1,
            Metric::Multi => 2,
        }
    }

    /// Returns the number of boards at each distance, given the states that each pass found. The
    /// passes that found lines are left out.
    pub fn boards_by_distance(self, pass_counts: &[u64]) -> Vec<u64> {
        pass_counts.iter().copied().step_by(self.passes_per_move()).collect()
    }

    fn tiles(self) -> usize {
        self.class.shape.cells() - 1
    }

    /// Returns the number of planes on both sides together.
    fn planes(self) -> usize {
        let shape = self.class.shape;
        match self.metric {
            Metric::Single => shape.cells(),
            Metric::Multi => shape.cells() + shape.rows() + shape.cols(),
        }
    }

    /// Returns the graph for a dense search, which holds each plane in one piece.
    pub fn dense_graph(self) -> PuzzleGraph {
        self.graph(self.tiles())
    }

    /// Returns the graph for a search whose pieces are the orders that differ only in their last
    /// `piece_tiles` tiles.
    pub fn graph(self, piece_tiles: usize) -> PuzzleGraph {
        let mut graph = Graph::new(self.tiles(), piece_tiles);
        let cell_planes = match self.metric {
            Metric::Single => self.add_single_tile_planes(&mut graph),
            Metric::Multi => self.add_multi_tile_planes(&mut graph),
        };
        PuzzleGraph { graph, cell_planes }
    }

    /// Adds a plane for each cell, with an edge from each neighbouring cell. Returns those planes.
    fn add_single_tile_planes(self, graph: &mut Graph) -> Vec<Plane> {
        let Class { shape, blank } = self.class;
        let mut cell_planes = Vec::new();
        let mut planes_on_side = [0; 2];
        for cell in 0..shape.cells() {
            let side = shape.steps_between(cell, blank) % 2;
            cell_planes.push(Plane { side, number: planes_on_side[side] });
            planes_on_side[side] += 1;
        }
        for (cell, plane) in cell_planes.iter().enumerate() {
            let neighbours = Move::ALL.into_iter().filter_map(|step| shape.neighbour(cell, step));
            let edges =
                neighbours.map(|from| (cell_planes[from].number, self.rotation(from, cell)));
            graph.add_plane(plane.side, edges);
        }
        cell_planes
    }

    /// Adds a plane for each cell, each row and each column, with edges both ways between a cell
    /// and its row and column. Returns the planes of the cells.
    fn add_multi_tile_planes(self, graph: &mut Graph) -> Vec<Plane> {
        let shape = self.class.shape;
        let rows = shape.rows();
        let cols = shape.cols();
        let reference_cells: Vec<_> =
            (0..cols).map(|col| self.reference_cell(graph, col)).collect();
        for cell in 0..shape.cells() {
            let (row, col) = shape.row_and_col(cell);
            let from_row = (row, Rotation::NONE);
            let from_column = (rows + col, self.rotation(reference_cells[col], cell));
            graph.add_plane(BOARD_SIDE, [from_row, from_column]);
        }
        for row in 0..rows {
            let cells = row * cols..(row + 1) * cols;
            graph.add_plane(LINE_SIDE, cells.map(|cell| (cell, Rotation::NONE)));
        }
        for (col, &reference) in reference_cells.iter().enumerate() {
            let edges = self.column_cells(col).map(|cell| (cell, self.rotation(cell, reference)));
            graph.add_plane(LINE_SIDE, edges);
        }
        (0..shape.cells()).map(|number| Plane { side: BOARD_SIDE, number }).collect()
    }

    /// Returns the cell of a column whose board gives its order to the column's line.
    ///
    /// The cell is chosen so that every rotation above it leaves its block or piece, and no rotation
    /// below it does.
    fn reference_cell(self, graph: &Graph, col: usize) -> usize {
        let shape = self.class.shape;
        let bottom_cell = (shape.rows() - 1) * shape.cols() + col;
        self.column_cells(col).find(|&cell| graph.is_local(cell)).unwrap_or(bottom_cell)
    }

    /// Returns the cells of a column, from the top down.
    fn column_cells(self, col: usize) -> impl Iterator<Item = usize> {
        let shape = self.class.shape;
        (col..shape.cells()).step_by(shape.cols())
    }

    /// Returns how the order changes when the blank goes from the cell `old` to the cell `new`,
    /// which must be in the same row or column.
    fn rotation(self, old: usize, new: usize) -> Rotation {
        let cols = self.class.shape.cols();
        // One tile moves for each row that the blank crosses.
        let repeats = (old / cols).abs_diff(new / cols);
        let odd = self.class.is_odd(old);
        // The first of those tiles goes to the cell `old`. A tile's place in the order is its cell,
        // less one if the blank comes before it.
        if repeats == 0 {
            Rotation::NONE
        } else if new > old {
            Rotation { from: old + cols - 1, to: old, repeats, odd }
        } else {
            Rotation { from: old - cols, to: old - 1, repeats, odd }
        }
    }
}
