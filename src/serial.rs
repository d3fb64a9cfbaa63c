//! `serde` for the types that have a text form: each is stored as it prints, and read as it parses.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Algorithm, Board, Goal, Heuristic, Letters, Limit, Metric, Move, MoveOrder, Moves, Shape,
    TableKind, Verdict, Verification,
};

macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )+};
}

as_text!(Shape, Board, Goal, Move, Moves, MoveOrder, Letters, Metric);
as_text!(Algorithm, Heuristic, Limit, TableKind, Verdict, Verification);

/// Two boards of different shapes are refused, as they are everywhere.
impl<'de> Deserialize<'de> for crate::Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Puzzle")]
        struct Unchecked {
            start: Board,
            goal: Board,
        }
        let Unchecked { start, goal } = Unchecked::deserialize(deserializer)?;
        Self::new(start, goal).map_err(Error::custom)
    }
}
