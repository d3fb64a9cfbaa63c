//! Visits the distances of all boards in a table, in index order and on all threads. This is called
//! a **scan**. A board's **index** is its position in the numbering of all solvable boards, from 0.
//!
//! The table is divided into **segments** of consecutive entries, and each thread works on one
//! segment at a time. The distances usually come from the table itself. If it is faster, they come
//! from a [`Replay`], which repeats the engine's search.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    distances::Distances,
    replay::Replay,
    segment::{DistanceFilter, Segment},
};
use crate::{Error, Index, Resources, engine::Layout};

/// The maximum number of boards in a segment: 10,080. That is half of a block, which is the
/// engine's unit of work.
const SEGMENT_BOARDS: usize = Layout::BLOCK_WORDS * Layout::WORD_STATES / 2;

/// To find out whether a segment has a wanted entry, the scan tests this many entries at a time. It
/// stops at the first group that has such an entry.
const SEARCHED_RUN: usize = 1024;

impl Distances {
    /// Calls `process` with each segment that has a board at one of the `wanted` distances. These
    /// calls run on all threads. Their results are passed to `consume`, in index order.
    ///
    /// `task` names the work in progress reports. The first error ends the scan.
    pub(crate) fn scan<T: Send, E: From<Error> + Send>(
        &self,
        task: &str,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
        process: impl Fn(Segment) -> Result<T, E> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let min = *wanted.start();
        let max = self.histogram().radius().min(*wanted.end());
        if min > max {
            return Ok(());
        }
        let wanted = DistanceFilter { min: min as u8, max: max as u8 };
        let block_boards = Layout::new(self.goal().shape().cells() - 1).block_states;
        let segment_len = block_boards.min(SEGMENT_BOARDS) as u64;
        let all_boards = Index::new(self.goal())?.states();

        let mut replay = Replay::new(self, resources)?;
        let mut start = 0;
        // A replay may cover only a part of the table at a time. Without a replay, this loop runs
        // only once.
        while start < all_boards {
            let end = match &mut replay {
                Some(replay) => replay.search_from(start, wanted, resources)?,
                None => all_boards,
            };
            let process_segment = |number: u64| {
                let first = number * segment_len;
                let indices = first..first + segment_len;
                let entries = match &replay {
                    Some(replay) => Cow::from(replay.entries(indices)),
                    None => self.by_index(indices)?,
                };
                if !entries.chunks(SEARCHED_RUN).any(|run| wanted.count(run) > 0) {
                    return Ok(None);
                }
                process(Segment { first, entries: &entries, wanted }).map(Some)
            };
            let consume_result = |result: Option<T>| match result {
                Some(result) => consume(result),
                None => Ok(()),
            };
            let segments = start / segment_len..end / segment_len;
            let all_segments = all_boards / segment_len;
            resources.run_in_order(
                task,
                segments,
                all_segments,
                process_segment,
                consume_result,
            )?;
            start = end;
        }
        Ok(())
    }

    /// Returns whether a scan can get many distances at a time. If it cannot, it has to look up
    /// each board separately, which is far slower.
    pub(crate) fn is_quick_to_scan(&self, resources: &Resources) -> Result<bool, Error> {
        Ok(self.is_in_index_order() || Replay::new(self, resources)?.is_some())
    }
}
