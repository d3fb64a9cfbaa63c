//! One pattern as a graph for the engine.

use super::sets::{self, SetNumbers, cells};
use crate::{
    Move,
    engine::{Graph, Layout, Plane, Rotation},
    puzzle::Class,
};

/// Every set of cells that a pattern can occupy, with the regions that it leaves free.
pub(super) struct Placements {
    pub layout: Layout,
    class: Class,
    home: u32,
    /// The cells beside each cell.
    neighbours: Vec<u32>,
    /// Each set, and where its regions begin and end in `regions`.
    sets: Vec<(u32, usize, usize)>,
    numbers: SetNumbers,
    regions: Vec<u32>,
    /// For each set: a plane for each region with an even order, then for each with an odd one.
    planes: Vec<Plane>,
}

impl Placements {
    pub fn new(class: Class, home: u32) -> Self {
        let (shape, tiles) = (class.shape, home.count_ones());
        let beside =
            |cell| Move::ALL.into_iter().filter_map(move |step| shape.neighbour(cell, step));
        let neighbours: Vec<u32> =
            (0..shape.cells()).map(|cell| beside(cell).map(|next| 1 << next).sum()).collect();
        let dark: u32 =
            (0..shape.cells()).map(|cell| (shape.steps_between(0, cell) as u32 % 2) << cell).sum();
        let all = (1 << shape.cells()) - 1;
        let (mut sets, mut regions, mut planes, mut counts) =
            (Vec::new(), Vec::new(), Vec::new(), [0; 2]);
        for set in sets::all(shape.cells(), tiles) {
            let (first, mut free) = (regions.len(), all & !set);
            while free != 0 {
                let (mut region, mut edge) = (0, 1 << free.trailing_zeros());
                while edge != 0 {
                    region |= edge;
                    edge =
                        cells(edge).fold(0, |next, cell| next | neighbours[cell]) & free & !region;
                }
                regions.push(region);
                free &= !region;
            }
            // Each move takes one tile to a cell of the other colour.
            let side = ((set ^ home) & dark).count_ones() as usize % 2;
            let count = 2 * (regions.len() - first);
            planes
                .extend((counts[side]..counts[side] + count).map(|number| Plane { side, number }));
            counts[side] += count;
            sets.push((set, first, regions.len()));
        }
        let (layout, numbers) = (Layout::new(tiles as usize), SetNumbers::new(tiles));
        Self { layout, class, home, neighbours, sets, numbers, regions, planes }
    }

    pub fn planes(&self) -> usize {
        self.planes.len()
    }

    /// A generous bound on the memory of these lists, the graph and the ledger's tallies.
    pub fn graph_bytes(&self) -> u128 {
        160 * self.planes.len() as u128
    }

    /// The planes behind each plane of the table, in the table's order.
    pub fn groups(&self) -> impl Iterator<Item = &[Plane]> {
        self.sets
            .iter()
            .flat_map(|&(_, first, end)| self.planes[2 * first..2 * end].chunks(end - first))
    }

    /// The graph, and the goal's plane. Starting from every region would give weaker bounds.
    pub fn graph(&self) -> (Graph, Plane) {
        let mut graph = Graph::new(self.layout.tiles, self.layout.tiles);
        let place = |set: u32, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        for &(set, first, end) in &self.sets {
            for odd in [false, true] {
                for &region in &self.regions[first..end] {
                    // A tile has come to `cell` from `old`, and the blank the other way.
                    let slides = cells(region).flat_map(|old| {
                        cells(self.neighbours[old] & set).map(move |cell| (old, cell))
                    });
                    let sources = slides.map(|(old, cell)| {
                        let before = set ^ 1 << cell ^ 1 << old;
                        let (from, to) = (place(before, old), place(set, cell));
                        let odd = odd ^ (from.abs_diff(to) % 2 == 1);
                        (
                            self.plane(before, cell, odd).number,
                            Rotation { from, to, repeats: 1, odd },
                        )
                    });
                    graph.add_plane(self.planes[2 * first].side, sources);
                }
            }
        }
        (graph, self.plane(self.home, self.class.blank, false))
    }

    fn plane(&self, set: u32, blank: usize, odd: bool) -> Plane {
        let (_, first, end) = self.sets[self.numbers.of(set)];
        let region =
            self.regions[first..end].iter().take_while(|&&region| region >> blank & 1 == 0).count();
        self.planes[2 * first + usize::from(odd) * (end - first) + region]
    }
}
