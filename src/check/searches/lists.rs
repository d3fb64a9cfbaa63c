//! Shows a search as textbooks do: the lists OPEN and CLOSED after each step.
//!
//! OPEN holds the nodes that wait to be expanded, and CLOSED holds the boards that have been. A
//! search reports the front of OPEN itself. It reports only the size of CLOSED, so that list is
//! rebuilt here from the expansions.

use std::{collections::BTreeMap, ops::ControlFlow};

use rustc_hash::FxHashMap;

use crate::{
    Answer, Board, Checked, Error, Expansion, Moves, Node, Oracle, Puzzle, Result, Search,
};

/// The lists OPEN and CLOSED after one step of a search, as [`Oracle::lists`] shows them.
///
/// OPEN holds the nodes that wait to be expanded. CLOSED holds the boards that have been expanded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lists {
    /// The number of the step, counted from 1.
    pub step: u64,
    /// The node that was taken from OPEN in this step.
    pub taken: Node,
    /// The first nodes of OPEN, in the order in which they would be taken.
    pub open: Vec<Node>,
    /// The boards that were added to CLOSED most recently, oldest first.
    pub closed: Vec<Board>,
    /// The full sizes of OPEN and of CLOSED, in that order.
    pub sizes: [usize; 2],
}

impl Oracle {
    /// Runs `search` on `puzzle`, and calls `visit` with the lists OPEN and CLOSED after each step.
    /// Returns the search's result, as [`trace`](Self::trace) does.
    ///
    /// At most `longest` entries of each list are shown. If the goal is found, a last step takes it
    /// from OPEN. Iterative deepening keeps no CLOSED, so that list stays empty. If `visit` returns
    /// `Break`, the call fails with [`Error::Cancelled`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilebase::{Algorithm, Oracle, Puzzle, Search};
    ///
    /// let puzzle = Puzzle::parse("123456708", "last")?;
    /// let mut sizes = Vec::new();
    /// Oracle::default().lists(&puzzle, &Search::new(Algorithm::AStar), 10, |lists| {
    ///     sizes.push(lists.sizes);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(sizes, [[3, 1], [2, 2]]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn lists(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        longest: usize,
        mut visit: impl FnMut(Lists) -> ControlFlow<()>,
    ) -> Result<Checked> {
        let mut tracker = Tracker { longest, closed: Closed::default(), last_expansion: None };
        // One more node of OPEN is asked for, because the last step takes the goal from the list.
        let open_nodes = longest.saturating_add(1);
        let checked = self.trace_with_open_list(puzzle, search, open_nodes, |expansion| {
            visit(tracker.after_expansion(expansion))
        })?;

        if let Answer::Found(path) = &checked.outcome.answer {
            let lists = tracker.after_taking_goal(goal_node(puzzle, search, path));
            if visit(lists).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok(checked)
    }
}

/// Returns the node at the end of `path`, which `search` found for `puzzle`.
fn goal_node(puzzle: &Puzzle, search: &Search, path: &Moves) -> Node {
    let g = search.metric.length(path) as u32;
    let h = search.algorithm.is_informed().then_some(0);
    Node { board: puzzle.goal().clone(), g, h, f: g.into() }
}

/// Follows a search, and makes the [`Lists`] for each of its steps.
struct Tracker {
    /// The most entries of each list that are shown.
    longest: usize,
    closed: Closed,
    last_expansion: Option<Expansion>,
}

impl Tracker {
    /// Returns the lists after `expansion`.
    fn after_expansion(&mut self, expansion: &Expansion) -> Lists {
        self.closed.update(expansion);
        self.last_expansion = Some(expansion.clone());
        self.lists(expansion.step, expansion.node.clone(), &expansion.next_in_open, expansion.open)
    }

    /// Returns the lists after the last step, which takes the goal from OPEN. A search does not
    /// expand the goal, so it does not report this step.
    ///
    /// If the goal is among the known nodes of OPEN, that node is shown in place of `goal`.
    fn after_taking_goal(mut self, mut goal: Node) -> Lists {
        let Some(last) = self.last_expansion.take() else {
            // The start is the goal, and was the only node in OPEN.
            self.closed.add(1, &goal);
            return self.lists(1, goal, &[], 0);
        };

        let mut open = last.next_in_open.as_slice();
        let mut nodes_taken = 1;
        if let Some(position) = open.iter().position(|node| node.board == goal.board) {
            // Any nodes that stood before the goal were taken too, and were skipped.
            goal = open[position].clone();
            nodes_taken = position + 1;
            open = &open[nodes_taken..];
        }

        let step = last.step + 1;
        let search_keeps_closed = last.closed > 0;
        if search_keeps_closed {
            self.closed.add(step, &goal);
        }
        self.lists(step, goal, open, last.open.saturating_sub(nodes_taken))
    }

    /// Makes the lists for one step. `open` is the front of OPEN, whose full size is `open_size`.
    fn lists(&self, step: u64, taken: Node, open: &[Node], open_size: usize) -> Lists {
        Lists {
            step,
            taken,
            open: open.iter().take(self.longest).cloned().collect(),
            closed: self.closed.latest(self.longest),
            sizes: [open_size, self.closed.len()],
        }
    }
}

/// A copy of a search's CLOSED list.
#[derive(Default)]
struct Closed {
    /// The boards, by the step in which each was last expanded.
    by_step: BTreeMap<u64, Board>,
    by_board: FxHashMap<Board, ClosedEntry>,
}

/// When a board in CLOSED was expanded, and with what path.
struct ClosedEntry {
    step: u64,
    /// The length of the path from the start.
    g: u32,
}

impl Closed {
    fn len(&self) -> usize {
        self.by_board.len()
    }

    /// Returns the `count` boards that were added last, oldest first.
    fn latest(&self, count: usize) -> Vec<Board> {
        let mut boards: Vec<_> = self.by_step.values().rev().take(count).cloned().collect();
        boards.reverse();
        boards
    }

    /// Makes the changes that the search made to its own list during `expansion`.
    fn update(&mut self, expansion: &Expansion) {
        let search_keeps_closed = expansion.closed > 0;
        if search_keeps_closed {
            self.add(expansion.step, &expansion.node);
        }
        // If the search's list is shorter than this copy, the search has reopened the boards to
        // which it has just found a shorter path.
        for successor in &expansion.successors {
            let entry = self.by_board.get(&successor.board);
            let has_shorter_path = entry.is_some_and(|entry| successor.g < entry.g);
            if has_shorter_path && self.len() > expansion.closed {
                self.remove(&successor.board);
            }
        }
    }

    /// Adds the board of `node` at the end of the list, or moves it there.
    fn add(&mut self, step: u64, node: &Node) {
        let entry = ClosedEntry { step, g: node.g };
        if let Some(earlier) = self.by_board.insert(node.board.clone(), entry) {
            self.by_step.remove(&earlier.step);
        }
        self.by_step.insert(step, node.board.clone());
    }

    fn remove(&mut self, board: &Board) {
        if let Some(entry) = self.by_board.remove(board) {
            self.by_step.remove(&entry.step);
        }
    }
}
