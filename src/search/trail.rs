//! The moves that lead to a node.

use crate::{Moves, puzzle::Push};

#[derive(Clone, Default)]
pub(super) struct Trail(pub Vec<Push>);

impl Trail {
    /// The way to node `end` of a tree, given each node's last move and its parent.
    pub fn backwards(mut end: usize, link: impl Fn(usize) -> (Option<Push>, usize)) -> Self {
        let mut pushes = Vec::new();
        while let (Some(push), parent) = link(end) {
            pushes.push(push);
            end = parent;
        }
        pushes.reverse();
        Self(pushes)
    }

    /// Backs up a depth-first search, so that it has made `len` moves and ends in `last`.
    #[inline]
    pub fn branch(&mut self, len: u32, last: Option<Push>) {
        if let Some(last) = last {
            self.0.truncate(len as usize - 1);
            self.0.push(last);
        }
    }

    pub fn moves(&self) -> Moves {
        self.0.iter().flat_map(|push| push.steps()).collect()
    }
}
