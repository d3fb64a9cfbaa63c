//! The whole puzzle as a graph for the engine: a plane for each cell of the blank.
//!
//! In the single-tile metric a move changes the colour of the blank's cell, and the colours of a
//! chessboard are the engine's two sides.
//!
//! In the multi-tile metric the boards along the blank's row are all one move apart, and so are
//! those along its column. Call each such set a **line**. The boards are one side, and the lines
//! the other, with a plane for each row and each column; a move is two passes, to a line and back.
//!
//! ```text
//! a b c     a b c     a b c
//! . d e     d . e     d e .     one line: a bit in the plane of the middle row
//! f g h     f g h     f g h
//! ```
//!
//! A row's boards share their order. A column's line takes the order of one of them, its **hub**.

use crate::{Histogram, TableKind, table::ledger::Ledger};
use crate::{
    Metric, Move, Resources, Result,
    engine::{Frontier, Graph, InstructionSet, Layout, Plane, Rotation},
    platform::Buffer,
    puzzle::Class,
};

/// All the boards that can reach a goal, and the moves between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateSpace {
    pub class: Class,
    pub metric: Metric,
}

impl StateSpace {
    pub fn count(
        self,
        instructions: InstructionSet,
        work: &str,
        resources: &Resources,
    ) -> Result<Histogram> {
        resources.check(work, self.engine_bytes())?;
        self.search(&self.graph(self.tiles()), instructions, work, resources, |_| {})
    }

    /// The histogram and the entries, in index order.
    pub fn build(
        self,
        kind: TableKind,
        instructions: InstructionSet,
        work: &str,
        resources: &Resources,
    ) -> Result<(Histogram, Buffer)> {
        let (graph, bytes) = (self.graph(self.tiles()), self.ledger_bytes(kind) as usize);
        let mut entries = Buffer::zeroed(work, bytes, resources)?;
        let groups = graph.1.chunks(1).collect();
        let mut ledger =
            Ledger::new(graph.0.layout, kind, groups, entries.bytes_mut(), instructions);
        let histogram =
            self.search(&graph, instructions, work, resources, |frontier| ledger.record(frontier))?;
        ledger.finish(self.passes_per_move());
        Ok((histogram, entries))
    }

    fn search(
        self,
        (graph, planes): &(Graph, Vec<Plane>),
        instructions: InstructionSet,
        work: &str,
        resources: &Resources,
        observe: impl FnMut(&Frontier) + Send,
    ) -> Result<Histogram> {
        let frontier =
            Frontier::start(graph, planes[self.class.blank], instructions, work, resources)?;
        let states = self.class.states() / planes.len() as u64 * self.planes() as u64;
        Ok(self.histogram(&frontier.run(states, work, resources, observe)?))
    }

    /// The memory that [`build`](Self::build) takes.
    pub fn bytes(self, kind: TableKind) -> u128 {
        self.engine_bytes() + self.ledger_bytes(kind)
    }

    pub fn engine_bytes(self) -> u128 {
        Frontier::bytes(Layout::new(self.tiles()), self.planes())
    }

    pub fn ledger_bytes(self, kind: TableKind) -> u128 {
        Ledger::bytes(Layout::new(self.tiles()), kind, self.class.shape.cells())
    }

    pub fn passes_per_move(self) -> usize {
        match self.metric {
            Metric::Single => 1,
            Metric::Multi => 2,
        }
    }

    /// The boards at each distance, from the states that each pass found.
    pub fn histogram(self, passes: &[u64]) -> Histogram {
        Histogram(passes.iter().copied().step_by(self.passes_per_move()).collect())
    }

    fn tiles(self) -> usize {
        self.class.shape.cells() - 1
    }

    fn planes(self) -> usize {
        let shape = self.class.shape;
        match self.metric {
            Metric::Single => shape.cells(),
            Metric::Multi => shape.cells() + shape.rows() + shape.cols(),
        }
    }

    /// The graph, and the plane of each cell.
    pub fn graph(self, piece_tiles: usize) -> (Graph, Vec<Plane>) {
        let mut graph = Graph::new(self.tiles(), piece_tiles);
        let planes = match self.metric {
            Metric::Single => self.join_neighbours(&mut graph),
            Metric::Multi => self.join_lines(&mut graph),
        };
        (graph, planes)
    }

    fn join_neighbours(self, graph: &mut Graph) -> Vec<Plane> {
        let Class { shape, blank } = self.class;
        let side = |cell| shape.steps_between(cell, blank) % 2;
        let number = |cell| (0..cell).filter(|&earlier| side(earlier) == side(cell)).count();
        for cell in 0..shape.cells() {
            let neighbours = Move::ALL.into_iter().filter_map(|step| shape.neighbour(cell, step));
            let sources = neighbours.map(|old| (number(old), self.rotation(old, cell)));
            graph.add_plane(side(cell), sources);
        }
        (0..shape.cells()).map(|cell| Plane { side: side(cell), number: number(cell) }).collect()
    }

    fn join_lines(self, graph: &mut Graph) -> Vec<Plane> {
        let shape = self.class.shape;
        let (rows, cols) = (shape.rows(), shape.cols());
        let column = |col: usize| (col..shape.cells()).step_by(cols);
        // Above this hub every rotation leaves a block or a piece, and below it none does.
        let hubs: Vec<_> = (0..cols)
            .map(|col| column(col).find(|&cell| graph.is_local(cell)))
            .zip((rows - 1) * cols..)
            .map(|(first_local, lowest)| first_local.unwrap_or(lowest))
            .collect();
        for cell in 0..shape.cells() {
            let (row, col) = shape.row_and_col(cell);
            let from_column = (rows + col, self.rotation(hubs[col], cell));
            graph.add_plane(0, [(row, Rotation::NONE), from_column]);
        }
        for row in 0..rows {
            graph.add_plane(1, (row * cols..(row + 1) * cols).map(|cell| (cell, Rotation::NONE)));
        }
        for (col, &hub) in hubs.iter().enumerate() {
            graph.add_plane(1, column(col).map(|cell| (cell, self.rotation(cell, hub))));
        }
        (0..shape.cells()).map(|number| Plane { side: 0, number }).collect()
    }

    /// What becomes of the order when the blank goes from `old` to `new`, in one row or column.
    fn rotation(self, old: usize, new: usize) -> Rotation {
        let cols = self.class.shape.cols();
        let (repeats, odd) = ((old / cols).abs_diff(new / cols), self.class.is_odd(old));
        // The first tile goes to `old`. Its place is its cell, less one if the blank comes before.
        match repeats {
            0 => Rotation::NONE,
            _ if new > old => Rotation { from: old + cols - 1, to: old, repeats, odd },
            _ => Rotation { from: old - cols, to: old - 1, repeats, odd },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn tables_are_the_same_for_any_thread_count_and_instruction_set() {
        use Metric::{Multi, Single};
        use TableKind::{Bit, Byte};
        for (rows, cols, blank, kind, metric) in [
            (2, 2, 1, Bit, Single),
            (4, 2, 3, Byte, Single),
            (3, 3, 4, Byte, Single),
            (5, 2, 9, Bit, Single),
            (4, 3, 4, Byte, Single),
            (3, 3, 1, Byte, Multi),
            (5, 2, 2, Byte, Multi),
        ] {
            let class = Class { shape: Shape::new(rows, cols).unwrap(), blank };
            let (space, resources) = (StateSpace { class, metric }, Resources::new());
            let build = |threads, instructions| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| space.build(kind, instructions, "", &resources).unwrap())
            };
            let (histogram, entries) = build(1, InstructionSet::Portable);
            for (threads, instructions) in [2, 5, 3].into_iter().zip(InstructionSet::all()) {
                let other = build(threads, instructions);
                assert_eq!(histogram, other.0);
                assert!(entries.bytes() == other.1.bytes(), "{space:?} on {instructions:?}");
            }
        }
    }
}
