//! Defines and parses the range of distances at which a user wants random boards, such as `20..25`.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{Error, Histogram, Result, error::invalid};

/// A range of distances from the goal. It can mean "the greatest distance", even if that distance
/// is not known yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DistanceRange {
    /// The distances in this range. A range with no upper end ends at `u32::MAX`.
    Between(RangeInclusive<u32>),
    /// Only the greatest distance that any board has.
    Max,
}

impl DistanceRange {
    /// Returns the range as numbers. [`Max`](Self::Max) becomes the last distance in `histogram`.
    pub fn resolve(&self, histogram: &Histogram) -> RangeInclusive<u32> {
        match self {
            Self::Between(range) => range.clone(),
            Self::Max => histogram.radius()..=histogram.radius(),
        }
    }
}

/// Reads `20`, `20..25` or `max`. A range includes both its ends, and one of them may be left out,
/// as in `20..` or `..25`.
impl FromStr for DistanceRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        parse_range(text).map(Self::Between).ok_or_else(|| {
            invalid!("write a distance such as 20, a rising range such as 20..25, or max")
        })
    }
}

/// Reads one distance or a range. Returns `None` if `text` is neither, or if the range is empty.
fn parse_range(text: &str) -> Option<RangeInclusive<u32>> {
    if text.is_empty() || text == ".." {
        return None;
    }
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    // Rust's spelling, `20..=25`, is accepted too.
    let end = end.trim_start_matches('=');
    let least = if start.is_empty() { 0 } else { start.parse().ok()? };
    let most = if end.is_empty() { u32::MAX } else { end.parse().ok()? };
    (least <= most).then_some(least..=most)
}
