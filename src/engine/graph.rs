//! The engine's input: planes on two sides, joined by rotations.

use super::rotation::{Compiled, Far, Rotation};
use crate::index::FACTORIAL;

/// How the plane for a number of tiles divides into blocks and words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub tiles: usize,
    pub blocks: usize,
    pub block_words: usize,
    pub block_states: usize,
}

impl Layout {
    /// The tiles whose orders fill a word, and the bits that they take.
    pub const WORD_TILES: usize = 5;
    pub const WORD_STATES: usize = 60;
    /// The tiles whose orders fill a block, and the words that they take.
    pub const BLOCK_TILES: usize = 8;
    pub const BLOCK_WORDS: usize = 336;

    /// Fewer tiles than a block or a word has room for fill a part of one.
    pub fn new(tiles: usize) -> Self {
        let block_states = FACTORIAL[tiles.min(Self::BLOCK_TILES)] as usize / 2;
        let blocks = FACTORIAL[tiles] as usize / 2 / block_states;
        Self { tiles, blocks, block_words: block_states.div_ceil(Self::WORD_STATES), block_states }
    }

    /// The bits of a word that stand for states.
    pub fn word_mask(self) -> u64 {
        (1 << self.block_states.min(Self::WORD_STATES)) - 1
    }
}

/// A node of the graph. Each side numbers its planes from 0, in the order they were added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub side: usize,
    pub number: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    source: u32,
    rotation: u16,
}

pub(crate) struct Graph {
    pub layout: Layout,
    /// The tiles whose orders make a piece, and its blocks. A dense search has one piece.
    piece_tiles: usize,
    pub piece_blocks: usize,
    /// The edges into each side, plane after plane.
    edges: [Vec<Edge>; 2],
    /// Where each plane's edges begin, and where the last plane's end.
    starts: [Vec<u32>; 2],
    compiled: Vec<Compiled>,
    /// Each rotation's place in `compiled`, once an edge has used it.
    places: Vec<Option<u16>>,
}

impl Graph {
    pub fn new(tiles: usize, piece_tiles: usize) -> Self {
        Self {
            layout: Layout::new(tiles),
            piece_tiles,
            piece_blocks: Layout::new(piece_tiles).blocks,
            edges: Default::default(),
            starts: [vec![0], vec![0]],
            compiled: Vec::new(),
            places: vec![None; 2 * tiles.pow(3)],
        }
    }

    /// Adds the next plane of `side`, with the planes of the other side that lead to it.
    pub fn add_plane(&mut self, side: usize, sources: impl IntoIterator<Item = (usize, Rotation)>) {
        for (source, rotation) in sources {
            let (Rotation { from, to, repeats, odd }, tiles) = (rotation, self.layout.tiles);
            let key = ((repeats * tiles + from) * tiles + to) * 2 + usize::from(odd);
            let rotation = *self.places[key].get_or_insert_with(|| {
                self.compiled.push(rotation.compile(self.layout, self.piece_tiles));
                self.compiled.len() as u16 - 1
            });
            self.edges[side].push(Edge { source: source as u32, rotation });
        }
        self.starts[side].push(self.edges[side].len() as u32);
    }

    pub fn planes(&self, side: usize) -> usize {
        self.starts[side].len() - 1
    }

    pub fn pieces(&self) -> usize {
        self.layout.blocks / self.piece_blocks
    }

    /// Whether a rotation from `place` on stays in a piece; or, with one piece, in a block.
    pub fn is_local(&self, place: usize) -> bool {
        let local = if self.pieces() > 1 { self.piece_tiles } else { Layout::BLOCK_TILES };
        place + local >= self.layout.tiles
    }

    /// The planes that lead to `target` from other pieces, each with its rotation.
    pub fn far_edges(&self, target: Plane) -> impl Iterator<Item = (usize, &Far)> {
        self.edges(target).filter_map(|(plane, rotation)| match rotation {
            Compiled::Far(far) => Some((plane, far)),
            Compiled::Within(_) | Compiled::Across(..) => None,
        })
    }

    /// The rotations that lead from `source` to other pieces.
    pub fn far_edges_from(&self, source: Plane) -> impl Iterator<Item = &Far> {
        let side = 1 - source.side;
        let all =
            (0..self.planes(side)).flat_map(move |number| self.far_edges(Plane { side, number }));
        all.filter(move |(plane, _)| *plane == source.number).map(|(_, far)| far)
    }

    /// The planes that lead to `target`, each with its rotation.
    #[inline]
    pub(super) fn edges(&self, target: Plane) -> impl Iterator<Item = (usize, &Compiled)> {
        let starts = &self.starts[target.side][target.number..];
        let edges = &self.edges[target.side][starts[0] as usize..starts[1] as usize];
        edges.iter().map(|edge| (edge.source as usize, &self.compiled[usize::from(edge.rotation)]))
    }
}
