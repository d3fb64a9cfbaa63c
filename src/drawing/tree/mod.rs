//! Draws the tree of nodes that a search visited.
//!
//! | File | Its job |
//! |---|---|
//! | `mod.rs` | [`SearchTree`], the public type |
//! | `recording` | builds the tree from a search's expansions, and supplies its labels |
//! | `layout` | gives each node a column and a level |
//! | `svg` | writes the tree as SVG, using that layout |
//! | `dot` | writes the tree for Graphviz, which does its own layout |

mod dot;
mod layout;
mod recording;
mod svg;

use self::{dot::Dot, recording::Tree, svg::Svg};
use super::style::metric_suffix;
use crate::{Expansion, Letters, Move, Puzzle, Search};

/// A picture of the nodes that a search visited, as SVG or for Graphviz.
///
/// Each node shows its board, its values of `g`, `h` and `f`, and when it was expanded. The
/// solution is highlighted. A board appears only once, however often the search reached it. For a
/// search that deepens iteratively, the picture shows the last iteration.
///
/// Run the search twice: once to find the solution, and once more to [`record`](Self::record) its
/// expansions. A tree that knows the solution beforehand can keep it, and still stay small.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilebase::{Algorithm, Letters, Oracle, Puzzle, Search, SearchTree};
///
/// let puzzle = Puzzle::parse("283104765", "spiral")?;
/// let search = Search::new(Algorithm::AStar);
/// let oracle = Oracle::default();
/// let solution = oracle.solve(&[&puzzle], &search)?.remove(0).outcome.answer.found();
///
/// let mut tree = SearchTree::new(&puzzle, &search, solution.as_deref(), Letters::Blank, 200);
/// oracle.trace(&puzzle, &search, |expansion| {
///     tree.record(expansion);
///     ControlFlow::Continue(())
/// })?;
/// assert!(tree.svg().starts_with("<svg"));
/// assert!(tree.dot().starts_with("digraph"));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree {
    tree: Tree,
}

impl SearchTree {
    /// The number of moves at the start of a solution that a tree highlights, and keeps even when
    /// it is full. Later moves of a longer solution are treated like any other node.
    pub const MAX_SOLUTION_MOVES: usize = 100;

    /// Creates an empty tree for running `search` on `puzzle`.
    ///
    /// `solution` is the path that the search finds, or `None` if it finds none. `letters` decides
    /// how the edges name the moves. The tree stops growing at about `max_boards` boards, and after
    /// that adds only the boards of the solution.
    pub fn new(
        puzzle: &Puzzle,
        search: &Search,
        solution: Option<&[Move]>,
        letters: Letters,
        max_boards: usize,
    ) -> Self {
        let start = puzzle.start();
        let title =
            format!("{search}{}: {start} to {}", metric_suffix(search.metric), puzzle.goal());
        let mut solution_boards = Vec::new();
        if let Some(path) = solution {
            let boards = start.steps(path, letters, search.metric).map(|(_, board)| board);
            solution_boards.extend(boards.take(Self::MAX_SOLUTION_MOVES + 1));
        }
        Self { tree: Tree::new(title, solution_boards, letters, max_boards) }
    }

    /// Adds one expanded node and its successors. Call it with each expansion that
    /// [`Oracle::trace`](crate::Oracle::trace) reports, in order.
    pub fn record(&mut self, expansion: &Expansion) {
        self.tree.record(expansion);
    }

    /// Returns whether the search went on after the tree had reached its limit of boards, so that
    /// the picture shows only a part of it.
    pub fn is_cut_short(&self) -> bool {
        self.tree.is_cut_short
    }

    /// Returns the picture as an SVG document. If nothing was recorded, it has only the headings.
    pub fn svg(&self) -> String {
        Svg::new(&self.tree).to_string()
    }

    /// Returns the width and the height of the picture that [`svg`](Self::svg) gives, in pixels.
    pub fn size(&self) -> (usize, usize) {
        Svg::new(&self.tree).size()
    }

    /// Returns the tree as a graph in DOT, the language of Graphviz.
    pub fn dot(&self) -> String {
        Dot::new(&self.tree).to_string()
    }
}
