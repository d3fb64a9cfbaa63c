//! Going through a whole table in index order, on all threads.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{Distances, replay::Replay};
use crate::{Error, Index, Resources, engine::Layout};

/// The boards that one thread takes at a time: half a block.
const STRETCH: usize = Layout::BLOCK_WORDS * Layout::WORD_STATES / 2;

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
