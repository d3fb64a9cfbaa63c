//! Implements the priority queue of A* and greedy search.
//!
//! Each node has a priority `f`, and a depth `g`, which is the number of moves from the start. The
//! queue returns the node with the lowest `f` first. If several nodes have that `f`, it returns the
//! deepest node. If there is still a tie, it returns the newest node.
//!
//! A search has thousands of nodes, but only a few dozen different pairs of `f` and `g`. So each
//! pair has a *bucket*, which is a stack of nodes, and only the buckets are kept sorted. Each stack
//! is a linked list, and an element of such a list is called a *link*. One vector stores the links
//! of all the lists.

use std::{iter::successors, mem::replace};

/// The index that marks the bottom of a stack.
const NO_LINK: u32 = u32::MAX;

/// The nodes that wait to be expanded.
pub(super) struct OpenList {
    /// The buckets that are not empty, from the worst to the best.
    buckets: Vec<Bucket>,
    /// An offset for guessing the index of a bucket, which usually avoids a binary search. The
    /// bucket for depth `g` is probably at the index `guess_offset + g`, in wrapping arithmetic.
    /// The guess works for two reasons. Most nodes that are not expanded soon have the same `f`.
    /// And the buckets with the same `f` are next to each other, sorted by `g`.
    guess_offset: usize,
    /// One link for each node that has ever been queued.
    links: Vec<Link>,
}

/// The stack of the queued nodes that have the same `f` and the same `g`.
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
    /// Returns the key by which the buckets are sorted. A better bucket has a larger key. A bucket
    /// is better if it has a lower `f`, or the same `f` and a higher `g`.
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

    /// Adds the bucket `new`, which holds one node. If a bucket with the same `f` and `g` exists,
    /// the node goes on top of that bucket. Otherwise `new` is inserted into the sorted list.
    /// Returns the index of the link that is now below the node.
    #[inline(always)]
    fn merge_bucket(&mut self, new: Bucket) -> u32 {
        let is_worse = |bucket: &Bucket| bucket.sort_key() < new.sort_key();
        if self.buckets.last().is_none_or(is_worse) {
            self.buckets.push(new);
            return NO_LINK;
        }
        let index = self.buckets.partition_point(is_worse);
        if self.buckets.last().is_some_and(|best| best.f != new.f) {
            // This node has a higher `f` than the best node. The next such nodes will probably have
            // the same `f` as this node, so the guess is updated for that `f`.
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

            // About half of the pushes are followed by one pop. After the last push, both queues
            // are emptied.
            let pops = if id == NODES - 1 { NODES } else { pseudo_random / 63 % 2 };
            for _ in 0..pops {
                let expected = heap.pop().map(|(Reverse(f), g, id)| Queued { id, f, g });
                assert_eq!(open.pop(), expected);
            }
        }
    }
}
