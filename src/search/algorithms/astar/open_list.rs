//! The priority queue of A* and greedy search. It gives the node with the lowest `f` first, among
//! those the deepest, and among those the newest.
//!
//! Thousands of nodes share a few dozen pairs of `f` and `g`. So each pair has a *bucket*, which is
//! a stack of nodes, and only the buckets are kept in order. Each stack is a linked list, and the
//! links of all the lists lie in one vector.

use std::{iter::successors, mem::replace};

/// The index that marks the bottom of a stack.
const NO_LINK: u32 = u32::MAX;

/// The nodes that wait to be expanded.
pub(super) struct OpenList {
    /// The buckets that are not empty, from the worst to the best.
    buckets: Vec<Bucket>,
    /// A guess that usually saves a binary search: the bucket for depth `g` is probably at the
    /// index `guess_offset + g`, in wrapping arithmetic. The guess works because most nodes that
    /// have to wait share one `f`, and the buckets of one `f` lie side by side in order of `g`.
    guess_offset: usize,
    /// One link for each node that has ever been queued.
    links: Vec<Link>,
}

/// The stack of the queued nodes that have one `f` and one `g`.
struct Bucket {
    f: u64,
    g: u32,
    /// The index of the link on top of the stack.
    top: u32,
}

/// One element of a bucket's stack.
#[derive(Clone, Copy)]
struct Link {
    /// The id of the queued node.
    id: u32,
    /// The index of the link below this one, or [`NO_LINK`].
    below: u32,
}

/// The id of a queued node, with the `f` and the `g` that it had when it was queued.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Queued {
    pub id: u32,
    pub f: u64,
    pub g: u32,
}

impl Bucket {
    /// Returns the key by which the buckets are sorted. It is larger for a better bucket: one with
    /// a lower `f`, or with the same `f` and a higher `g`.
    #[inline(always)]
    fn sort_key(&self) -> u128 {
        (u128::from(!self.f) << 32) | u128::from(self.g)
    }
}

impl OpenList {
    /// The memory to reserve for each node: two links, since a node may be queued again.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<Link>();

    /// Returns an empty list with room for `nodes` nodes.
    pub fn with_capacity(nodes: usize) -> Self {
        Self { guess_offset: 0, buckets: Vec::with_capacity(64), links: Vec::with_capacity(nodes) }
    }

    /// Queues the node that has the given id.
    #[inline(always)]
    pub fn push(&mut self, id: u32, f: u64, g: u32) {
        let new_top = self.links.len() as u32;
        let guess = self.guess_offset.wrapping_add(g as usize);
        let below = match self.buckets.get_mut(guess) {
            Some(bucket) if bucket.f == f && bucket.g == g => replace(&mut bucket.top, new_top),
            _ => self.merge_bucket(Bucket { f, g, top: new_top }),
        };
        self.links.push(Link { id, below });
    }

    /// Inserts a bucket of one node at its place in the order, or puts that node on top of the
    /// bucket that already has the same `f` and `g`. Returns the link that is now below the node.
    #[inline(always)]
    fn merge_bucket(&mut self, new: Bucket) -> u32 {
        let is_worse = |bucket: &Bucket| bucket.sort_key() < new.sort_key();
        if self.buckets.last().is_none_or(is_worse) {
            self.buckets.push(new);
            return NO_LINK;
        }
        let index = self.buckets.partition_point(is_worse);
        if self.buckets.last().is_some_and(|best| best.f != new.f) {
            // This node has to wait, and the next nodes that wait will probably share its `f`.
            self.guess_offset = index.wrapping_sub(new.g as usize);
        }
        if self.buckets[index].sort_key() == new.sort_key() {
            return replace(&mut self.buckets[index].top, new.top);
        }
        self.buckets.insert(index, new);
        NO_LINK
    }

    /// Removes and returns the best node, or returns `None` if the list is empty.
    #[inline]
    pub fn pop(&mut self) -> Option<Queued> {
        let bucket = self.buckets.last_mut()?;
        let link = self.links[bucket.top as usize];
        let best = Queued { id: link.id, f: bucket.f, g: bucket.g };
        bucket.top = link.below;
        // This drops the bucket if it is now empty, and needs no branch to do so.
        self.buckets.truncate(self.buckets.len() - usize::from(link.below == NO_LINK));
        Some(best)
    }

    /// Returns the queued nodes in the order in which [`pop`](Self::pop) would return them.
    pub fn iter(&self) -> impl Iterator<Item = Queued> {
        self.buckets.iter().rev().flat_map(|bucket| {
            let link_at = |index: u32| self.links.get(index as usize);
            let stack = successors(link_at(bucket.top), move |link| link_at(link.below));
            stack.map(|link| Queued { id: link.id, f: bucket.f, g: bucket.g })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{cmp::Reverse, collections::BinaryHeap};

    use super::*;

    #[test]
    fn nodes_are_popped_in_the_same_order_as_from_a_binary_heap() {
        const NODES: u32 = 5000;
        let mut open = OpenList::with_capacity(0);
        let mut heap = BinaryHeap::new();
        for id in 0..NODES {
            let pseudo_random = id.wrapping_mul(2_654_435_761) >> 8;
            let f = u64::from(pseudo_random % 7);
            let g = pseudo_random / 7 % 9;
            open.push(id, f, g);
            heap.push((Reverse(f), g, id));

            // About half the pushes are followed by a pop, and the last by enough to empty both.
            let pops = if id == NODES - 1 { NODES } else { pseudo_random / 63 % 2 };
            for _ in 0..pops {
                let expected = heap.pop().map(|(Reverse(f), g, id)| Queued { id, f, g });
                assert_eq!(open.pop(), expected);
            }
        }
    }
}
