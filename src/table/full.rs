//! The whole puzzle as a graph for the engine: a plane for each cell of the blank.

use super::{Histogram, TableKind, ledger::Ledger};
use crate::{
    Move, Resources, Result,
    frontier::{Frontier, Graph, InstructionSet, Layout, Plane, Rotation},
    puzzle::Class,
    resources::Buffer,
};

pub(super) fn count(
    class: Class,
    instructions: InstructionSet,
    work: &str,
    resources: &Resources,
) -> Result<Histogram> {
    resources.check(work, engine_bytes(class))?;
    let (graph, planes) = graph(class, class.shape.cells() - 1);
    let frontier = Frontier::start(&graph, planes[class.blank], instructions, work, resources)?;
    frontier.run(class.states(), work, resources, |_| {}).map(Histogram)
}

/// The histogram and the entries, in index order.
pub(super) fn build(
    class: Class,
    kind: TableKind,
    instructions: InstructionSet,
    work: &str,
    resources: &Resources,
) -> Result<(Histogram, Buffer)> {
    let (layout, cells) = (Layout::new(class.shape.cells() - 1), class.shape.cells());
    let (graph, planes) = graph(class, class.shape.cells() - 1);
    let mut entries = Buffer::zeroed(work, Ledger::bytes(layout, kind, cells) as usize, resources)?;
    let mut ledger =
        Ledger::new(layout, kind, planes.chunks(1).collect(), entries.bytes_mut(), instructions);
    let frontier = Frontier::start(&graph, planes[class.blank], instructions, work, resources)?;
    let counts =
        frontier.run(class.states(), work, resources, |frontier| ledger.record(frontier))?;
    ledger.finish();
    Ok((Histogram(counts), entries))
}

/// The memory that [`build`] takes.
pub(super) fn bytes(class: Class, kind: TableKind) -> u128 {
    let cells = class.shape.cells();
    engine_bytes(class) + Ledger::bytes(Layout::new(cells - 1), kind, cells)
}

pub(super) fn engine_bytes(class: Class) -> u128 {
    Frontier::bytes(Layout::new(class.shape.cells() - 1), class.shape.cells())
}

/// The graph, and the plane of each cell. The sides are the colours of a chessboard.
pub(super) fn graph(class: Class, piece_tiles: usize) -> (Graph, Vec<Plane>) {
    let shape = class.shape;
    let side = |cell| shape.steps_between(cell, class.blank) % 2;
    let number = |cell| (0..cell).filter(|&earlier| side(earlier) == side(cell)).count();
    let planes: Vec<_> =
        (0..shape.cells()).map(|cell| Plane { side: side(cell), number: number(cell) }).collect();
    let mut graph = Graph::new(shape.cells() - 1, piece_tiles);
    for cell in 0..shape.cells() {
        let neighbours = Move::ALL.into_iter().filter_map(|step| shape.neighbour(cell, step));
        // The blank arrives from `old`, so the tile goes from `cell` to `old`. A tile's place in
        // the order is its cell, less one if the blank comes before it.
        let sources = neighbours.map(|old| {
            let (from, to) = (cell - usize::from(old < cell), old - usize::from(cell < old));
            (planes[old].number, Rotation { from, to, odd: class.is_odd(old) })
        });
        graph.add_plane(side(cell), sources);
    }
    (graph, planes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn tables_are_the_same_for_any_thread_count_and_instruction_set() {
        use TableKind::{Bit, Byte};
        for (rows, cols, blank, kind) in
            [(2, 2, 1, Bit), (4, 2, 3, Byte), (3, 3, 4, Byte), (5, 2, 9, Bit), (4, 3, 4, Byte)]
        {
            let class = Class { shape: Shape::new(rows, cols).unwrap(), blank };
            let build = |threads, instructions| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| build(class, kind, instructions, "", &Resources::new()).unwrap())
            };
            let (histogram, entries) = build(1, InstructionSet::Portable);
            for (threads, instructions) in [2, 5, 3].into_iter().zip(InstructionSet::all()) {
                let other = build(threads, instructions);
                assert_eq!(histogram, other.0);
                assert!(entries.bytes() == other.1.bytes(), "{class:?} on {instructions:?}");
            }
        }
    }
}
