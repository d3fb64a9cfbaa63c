//! Going through a whole table in index order, on all threads.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{Distances, Solutions, path_counts::PathCounts, replay::Replay};
use crate::{Board, Error, Index, MoveOrder, Resources, frontier::Layout, index::Walker};

/// The boards that one thread takes at a time: half a block.
const STRETCH: usize = Layout::BLOCK_WORDS * Layout::WORD_STATES / 2;

/// A run of boards in a [list](Distances::list), whose indices follow each other.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// The number of the first under [`Index::new`].
    pub first: u64,
    /// The boards.
    pub boards: &'a [Board],
    /// The distance of each.
    pub distances: &'a [u8],
    /// The shortest paths of each, or nothing if they were not asked for.
    pub solutions: &'a [Solutions],
}

/// Some distances that a table has, in the form in which a test of many entries vectorises.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub least: u8,
    pub most: u8,
}

impl Band {
    #[inline(always)]
    pub fn has(self, distance: u8) -> bool {
        distance.wrapping_sub(self.least) <= self.most - self.least
    }

    #[inline(always)]
    pub fn count(self, entries: &[u8]) -> usize {
        let in_run = |run: &[u8]| run.iter().map(|&entry| u8::from(self.has(entry))).sum::<u8>();
        entries.chunks(128).map(|run| usize::from(in_run(run))).sum()
    }
}

/// Consecutive entries, of which some are in the band. The others may be false.
pub(crate) struct Stretch<'a> {
    pub first: u64,
    pub entries: &'a [u8],
    pub band: Band,
}

impl Stretch<'_> {
    /// Each word that has an entry in the band, with its first number.
    #[inline(always)]
    pub fn words(&self, index: &Index) -> impl Iterator<Item = (u64, &[u8])> {
        let len = index.word_len();
        let words = (self.first..).step_by(len).zip(self.entries.chunks(len));
        words.filter(|(_, word)| self.band.has(word[0]) || self.band.count(word) > 0)
    }
}

impl Distances {
    /// Lists the boards at the `wanted` distances, in index order. Threads `add` runs of them to
    /// `new` batches, and `keep` gets the batches in order. With an order for `solutions`, each
    /// board comes with [those](Self::solutions).
    ///
    /// ```
    /// use tilebase::{Error, Oracle};
    ///
    /// let oracle = Oracle::default();
    /// let mut hardest = Vec::new();
    /// oracle.all_distances(&"123456780".parse()?)?.list::<_, Error>(
    ///     31..=31,
    ///     None,
    ///     oracle.resources(),
    ///     Vec::new,
    ///     |batch, run| Ok(batch.extend(run.boards.iter().map(ToString::to_string))),
    ///     |batch| Ok(hardest.extend(batch)),
    /// )?;
    /// assert_eq!(hardest, ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn list<T: Send, E: From<Error> + Send>(
        &self,
        wanted: RangeInclusive<u32>,
        solutions: Option<MoveOrder>,
        resources: &Resources,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Listed<'_>) -> Result<(), E> + Sync,
        keep: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let index = Index::new(self.goal())?;
        let counts = solutions.map(|_| PathCounts::new(self, &index, &wanted, resources));
        let counts = counts.transpose()?.flatten();
        let list_stretch = |stretch: Stretch| {
            let (mut batch, mut walker, mut all) = (new(), Walker::new(&index), Vec::new());
            for (first, entries) in stretch.words(&index) {
                let (boards, mut end) = (walker.word(first), 0);
                let is_wanted = |at: &usize| stretch.band.has(entries[*at]);
                if let Some(order) = solutions {
                    all.resize(boards.len(), Solutions::new(0, [0; 4], order));
                    if let Some(counts) = &counts {
                        counts.of_word(first, order, &mut all);
                    }
                    for at in (0..boards.len()).filter(is_wanted) {
                        if counts.is_none() || all[at].count == u64::from(PathCounts::MANY) {
                            self.solutions(&boards[at], order)?
                                .into_iter()
                                .for_each(|it| all[at] = it);
                        }
                    }
                }
                let is_whole = stretch.band.count(entries) == entries.len();
                while let Some(start) = (end..entries.len()).find(is_wanted) {
                    let gap =
                        (start..entries.len()).take_while(|_| !is_whole).find(|it| !is_wanted(it));
                    end = gap.unwrap_or(entries.len());
                    let run = Listed {
                        first: first + start as u64,
                        boards: &boards[start..end],
                        distances: &entries[start..end],
                        solutions: all.get(start..end).unwrap_or_default(),
                    };
                    add(&mut batch, run)?;
                }
            }
            Ok(batch)
        };
        self.sweep("listing the boards", &wanted, resources, list_stretch, keep)
    }

    /// Gives `keep`, in order, what `work` makes of each stretch that has a `wanted` entry.
    pub(crate) fn sweep<T: Send, E: From<Error> + Send>(
        &self,
        task: &str,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
        work: impl Fn(Stretch) -> Result<T, E> + Sync,
        mut keep: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (least, most) = (*wanted.start(), self.histogram().radius().min(*wanted.end()));
        if least > most {
            return Ok(());
        }
        let band = Band { least: least as u8, most: most as u8 };
        let block = Layout::new(self.goal().shape().cells() - 1).block_states;
        let (len, states) = (block.min(STRETCH) as u64, Index::new(self.goal())?.states());
        let (mut replay, mut start) = (Replay::new(self, resources)?, 0);
        while start < states {
            let end = replay.as_mut().map_or(Ok(states), |it| it.search(start, band, resources))?;
            let stretch = |number: u64| {
                let (first, numbers) = (number * len, number * len..(number + 1) * len);
                let entries = match &replay {
                    Some(replay) => Cow::from(replay.entries(numbers)),
                    None => self.by_index(numbers)?,
                };
                let is_any = entries.chunks(1024).any(|run| band.count(run) > 0);
                is_any.then(|| work(Stretch { first, entries: &entries, band })).transpose()
            };
            let keep = |made: Option<T>| made.map_or(Ok(()), &mut keep);
            resources.in_order(task, start / len..end / len, states / len, stretch, keep)?;
            start = end;
        }
        Ok(())
    }

    /// Whether a sweep need not walk from each board to the goal.
    pub(crate) fn is_quick_to_sweep(&self, resources: &Resources) -> Result<bool, Error> {
        Ok(self.is_in_index_order() || Replay::new(self, resources)?.is_some())
    }
}
