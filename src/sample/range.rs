//! The distances that someone asks for.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{Error, Histogram, Result, error::invalid};

/// Some distances, which may be named before the radius is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DistanceRange {
    /// These.
    Between(RangeInclusive<u32>),
    /// The greatest that there is.
    Max,
}

impl DistanceRange {
    /// What they are, for the goal that has this histogram.
    pub fn resolve(&self, histogram: &Histogram) -> RangeInclusive<u32> {
        match self {
            Self::Between(range) => range.clone(),
            Self::Max => histogram.radius()..=histogram.radius(),
        }
    }
}

/// Reads `20`, `20..25` (both ends count, and either may be left open), or `max`.
impl FromStr for DistanceRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let end =
            |end: &str, open| if end.is_empty() && text.len() > 2 { Ok(open) } else { end.parse() };
        match (end(least, 0), end(most.trim_start_matches('='), u32::MAX)) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self::Between(least..=most)),
            _ => {
                Err(invalid!("write a distance such as 20, a rising range such as 20..25, or max"))
            }
        }
    }
}
