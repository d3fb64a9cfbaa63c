//! The textbook's table of a search: OPEN and CLOSED after each step.

use std::{collections::BTreeMap, ops::ControlFlow};

use rustc_hash::FxHashMap;

use crate::{Answer, Board, Checked, Error, Expansion, Node, Oracle, Puzzle, Result, Search};

/// One row of that table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lists {
    /// Its number, from 1.
    pub step: u64,
    /// The state that was taken from OPEN.
    pub taken: Node,
    /// The states of OPEN that come first, in their order.
    pub open: Vec<Node>,
    /// The states of CLOSED that came last, in their order.
    pub closed: Vec<Board>,
    /// The whole sizes of OPEN and CLOSED.
    pub sizes: [usize; 2],
}

#[derive(Default)]
struct Closed {
    by_step: BTreeMap<u64, Board>,
    /// Each one's step and `g`.
    places: FxHashMap<Board, (u64, u32)>,
}

impl Oracle {
    /// Like [`trace`](Self::trace), and shows `visit` up to the `longest` so many states of each
    /// list. The last step takes the goal, if it is found. Iterative deepening keeps no CLOSED.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilebase::{Algorithm, Oracle, Puzzle, Search};
    ///
    /// let (puzzle, mut sizes) = (Puzzle::parse("123456708", "last")?, Vec::new());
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
        let (mut closed, mut last) = (Closed::default(), None);
        let mut show = |closed: &Closed, step, taken: &Node, open: &[Node], open_size| {
            let mut latest: Vec<_> = closed.by_step.values().rev().take(longest).cloned().collect();
            latest.reverse();
            let (open, sizes) =
                (open[..open.len().min(longest)].to_vec(), [open_size, closed.places.len()]);
            visit(Lists { step, taken: taken.clone(), open, closed: latest, sizes })
        };
        let checked = self.watch(puzzle, search, longest.saturating_add(1), |expansion| {
            closed.follow(expansion);
            let Expansion { step, node, front, open, .. } = last.insert(expansion.clone());
            show(&closed, *step, node, front, *open)
        })?;
        let Answer::Found(path) = &checked.outcome.answer else { return Ok(checked) };
        let (g, h) =
            (search.metric.length(path) as u32, search.algorithm.is_informed().then_some(0));
        let (step, front, size) =
            last.as_ref().map_or((1, &[][..], 1), |it| (it.step + 1, &it.front, it.open));
        // Whatever stood before the goal was taken and passed over.
        let place = front.iter().position(|node| node.board == *puzzle.goal());
        let unseen = Node { board: puzzle.goal().clone(), g, h, f: g.into() };
        let (goal, taken) = place.map_or((&unseen, 0), |place| (&front[place], place + 1));
        if last.as_ref().is_none_or(|last| last.closed > 0) {
            closed.add(step, goal);
        }
        match show(&closed, step, goal, &front[taken..], size.saturating_sub(taken.max(1))) {
            ControlFlow::Continue(()) => Ok(checked),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}

impl Closed {
    fn follow(&mut self, Expansion { step, node, successors, closed, .. }: &Expansion) {
        if *closed > 0 {
            self.add(*step, node);
        }
        // If the search holds fewer, it has reopened those to which it found a shorter way.
        for next in successors {
            let is_shorter = self.places.get(&next.board).is_some_and(|&(_, g)| next.g < g);
            if is_shorter && self.places.len() > *closed {
                self.places.remove(&next.board).map(|(step, _)| self.by_step.remove(&step));
            }
        }
    }

    fn add(&mut self, step: u64, node: &Node) {
        if let Some((earlier, _)) = self.places.insert(node.board.clone(), (step, node.g)) {
            self.by_step.remove(&earlier);
        }
        self.by_step.insert(step, node.board.clone());
    }
}
