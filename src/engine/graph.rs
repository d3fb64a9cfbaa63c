//! The graph that the engine searches.
//!
//! Its nodes are planes, which hold one bit for each order of the tiles. The planes form two sides.
//! Each edge leads from one side to the other, and carries a rotation: the permutation of bits that
//! one move causes.
//!
//! The sharded search also cuts the planes into pieces. A piece is the orders that share all but
//! their last few tiles. A rotation that leads from one piece to another is called far.

use super::{
    layout::Layout,
    rotation::{CompiledRotation, FarRotation, Rotation},
};

/// Identifies a plane, which is a node of the graph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    /// The plane's side: 0 or 1.
    pub side: usize,
    /// The plane's number in its side. Each side counts from 0, in the order of adding.
    pub number: usize,
}

/// An edge, as its target plane stores it.
#[derive(Clone, Copy)]
struct Edge {
    /// The number of the source plane, which lies on the other side.
    source: u32,
    /// The position of the edge's rotation in [`Graph::rotations`].
    rotation: u16,
}

/// The planes of both sides, each with the edges that lead into it.
pub(crate) struct Graph {
    /// The sizes that all planes share.
    pub layout: Layout,
    /// The orders of a piece differ only in this many last tiles. The dense search uses all tiles,
    /// and so has one piece.
    piece_tiles: usize,
    /// The number of blocks that one plane has in one piece.
    pub piece_blocks: usize,
    /// For each side, the edges into its planes, one plane after another.
    edges: [Vec<Edge>; 2],
    /// For each side, where each plane's edges begin in `edges`, and where the last plane's end.
    edge_starts: [Vec<u32>; 2],
    /// The distinct rotations. Many edges share each one.
    rotations: Vec<CompiledRotation>,
    /// For every possible rotation, its position in `rotations` once an edge has used it.
    rotation_ids: Vec<Option<u16>>,
}

impl Graph {
    /// Creates a graph with no planes, for orders of `tiles` tiles. The orders of a piece differ
    /// only in their last `piece_tiles` tiles.
    pub fn new(tiles: usize, piece_tiles: usize) -> Self {
        Self {
            layout: Layout::new(tiles),
            piece_tiles,
            piece_blocks: Layout::new(piece_tiles).blocks,
            edges: Default::default(),
            edge_starts: [vec![0], vec![0]],
            rotations: Vec::new(),
            rotation_ids: vec![None; 2 * tiles.pow(3)],
        }
    }

    /// Adds the next plane of `side`. `sources` gives the edges that lead into it: for each, the
    /// number of a plane of the other side, and the rotation.
    pub fn add_plane(&mut self, side: usize, sources: impl IntoIterator<Item = (usize, Rotation)>) {
        for (source, rotation) in sources {
            let edge = Edge { source: source as u32, rotation: self.rotation_id(rotation) };
            self.edges[side].push(edge);
        }
        self.edge_starts[side].push(self.edges[side].len() as u32);
    }

    /// Returns the position of `rotation` in `rotations`. A new rotation is first compiled and
    /// added.
    #[inline]
    fn rotation_id(&mut self, rotation: Rotation) -> u16 {
        let Rotation { from, to, repeats, odd } = rotation;
        let tiles = self.layout.tiles;
        // Each of the three numbers is less than `tiles`, so no two rotations share a key.
        let key = ((repeats * tiles + from) * tiles + to) * 2 + usize::from(odd);
        *self.rotation_ids[key].get_or_insert_with(|| {
            self.rotations.push(CompiledRotation::new(rotation, self.layout, self.piece_tiles));
            self.rotations.len() as u16 - 1
        })
    }

    /// Returns the number of planes on `side`.
    pub fn planes(&self, side: usize) -> usize {
        self.edge_starts[side].len() - 1
    }

    /// Returns the number of pieces into which each plane is cut.
    pub fn pieces(&self) -> usize {
        self.layout.blocks / self.piece_blocks
    }

    /// Returns whether a rotation that changes only `place` and later places of the order stays
    /// inside a piece. If there is only one piece, returns whether it stays inside a block.
    pub fn is_local(&self, place: usize) -> bool {
        let local_tiles = if self.pieces() > 1 { self.piece_tiles } else { Layout::BLOCK_TILES };
        place + local_tiles >= self.layout.tiles
    }

    /// Returns the edges into `target`: for each, the number of its source plane and its rotation.
    #[inline]
    pub(super) fn edges(&self, target: Plane) -> impl Iterator<Item = (usize, &CompiledRotation)> {
        let starts = &self.edge_starts[target.side][target.number..];
        let edges = &self.edges[target.side][starts[0] as usize..starts[1] as usize];
        edges.iter().map(|edge| (edge.source as usize, &self.rotations[usize::from(edge.rotation)]))
    }

    /// Returns the edges into `target` that come from other pieces: for each, the number of its
    /// source plane and its rotation.
    pub fn far_edges(&self, target: Plane) -> impl Iterator<Item = (usize, &FarRotation)> {
        self.edges(target).filter_map(|(source, rotation)| match rotation {
            CompiledRotation::Far(far) => Some((source, far)),
            CompiledRotation::WithinBlock(_) | CompiledRotation::AcrossBlocks(..) => None,
        })
    }

    /// Returns the rotations of the edges that lead from `source` to other pieces.
    pub fn far_edges_from(&self, source: Plane) -> impl Iterator<Item = &FarRotation> {
        let side = 1 - source.side;
        let targets = (0..self.planes(side)).map(move |number| Plane { side, number });
        let far_edges = targets.flat_map(|target| self.far_edges(target));
        far_edges.filter(move |(number, _)| *number == source.number).map(|(_, far)| far)
    }
}
