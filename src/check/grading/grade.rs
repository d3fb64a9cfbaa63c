//! Grading someone's answer.

use std::cmp::Ordering;

use crate::{
    Answer, Letters, Limit, Metric, Moves, Oracle, Puzzle, Record, Result, Stop,
    names::names,
    notation::{Written, excerpt, means_no_solution, number},
    query::Worth,
};

/// An answer, as its author wrote it. In either kind, `-1`, `unreachable` or `unsolvable` says
/// that there is no solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// A path: directions in any spelling that [`Moves`] reads, the numbers of the tiles moved, or the
    /// boards along it.
    Moves(&'a str, Letters),
    /// The length of the shortest path.
    Distance(&'a str),
}

impl<'a> Claim<'a> {
    /// The answer in a table's row: a `status` that says there is no solution, or else `moves`, or
    /// else `distance`. `None` if the table has no such column.
    pub fn of(record: &'a Record, letters: Letters) -> Option<Self> {
        let by_status = record.field("status").map(Self::Distance);
        let by_moves = record.field("moves").map(|moves| Self::Moves(moves, letters));
        let by_distance = record.field("distance").map(Self::Distance);
        by_status.filter(|claim| claim.is_no_solution()).or(by_moves).or(by_distance)
    }

    /// Whether it says that there is no solution.
    pub fn is_no_solution(self) -> bool {
        let (Self::Moves(text, _) | Self::Distance(text)) = self;
        means_no_solution(text)
    }
}

/// What an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest path, the true distance, or a right claim that there is no solution.
    Optimal,
    /// A path to the goal, but not a shortest one.
    Longer,
    /// Legal moves that end elsewhere than at the goal.
    Unfinished,
    /// A move that cannot be made.
    Illegal,
    /// A false distance, or a false claim that there is no solution.
    Wrong,
    /// No answer.
    Missing,
    /// An answer that cannot be read.
    Invalid,
    /// It may be right, but the optimum is out of reach.
    Limit,
    /// A path to the goal, where any will do and the optimum is not cheap to know.
    Reached,
    /// A solver did not end by itself.
    Timeout,
    /// A solver ended with a failure.
    Crashed,
}

names!(Verdict, "verdict":
    Optimal = "optimal", Longer = "longer", Unfinished = "unfinished", Illegal = "illegal",
    Wrong = "wrong", Missing = "missing", Invalid = "invalid", Limit = "limit", Reached = "reached",
    Timeout = "timeout", Crashed = "crashed");

impl Verdict {
    /// Whether the answer is good enough, where `any_path` to the goal will do or not.
    pub fn passes(self, any_path: bool) -> bool {
        matches!(self, Self::Optimal | Self::Reached) || any_path && self == Self::Longer
    }
}

/// A verdict with its reasons.
///
/// ```
/// use tilebase::{Claim, Grade, Letters, Oracle, Puzzle, Verdict};
///
/// let puzzle = Puzzle::parse("013425786", "last")?;
/// let distance = Oracle::default().distance(&puzzle)?;
/// let grade = Grade::new(&puzzle, Claim::Moves("R3", Letters::Blank), distance);
/// assert_eq!((grade.verdict, grade.step), (Verdict::Illegal, Some(3)));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Grade {
    /// What the answer is worth.
    pub verdict: Verdict,
    /// The moves given, or the distance claimed.
    pub length: Option<u64>,
    /// The first illegal move, from 1.
    pub step: Option<u64>,
    /// An explanation for a person; empty where there is nothing to add.
    pub note: String,
    /// The other lettering, if a path that fails would reach the goal in that.
    pub works_as: Option<Letters>,
    /// The blank's path, if the answer is one and all its moves can be made.
    pub path: Option<Moves>,
}

impl Grade {
    /// Grades `claim`, given what the oracle says the `distance` is.
    pub fn new(puzzle: &Puzzle, claim: Claim<'_>, distance: Answer<u32>) -> Self {
        Self::in_metric(puzzle, claim, distance, Metric::Single)
    }

    /// The same, with the distance, lengths and steps all in `metric`.
    fn in_metric(puzzle: &Puzzle, claim: Claim<'_>, distance: Answer<u32>, metric: Metric) -> Self {
        let (Claim::Moves(text, _) | Claim::Distance(text)) = claim;
        match claim {
            _ if claim.is_no_solution() && distance == Answer::Unreachable => {
                Self::plain(Verdict::Optimal, "")
            }
            _ if claim.is_no_solution() => {
                Self::plain(Verdict::Wrong, "the board can reach its goal")
            }
            Claim::Moves(_, letters)
                if !text.trim().is_empty() || puzzle.start() == puzzle.goal() =>
            {
                match Written::parse(text, puzzle.shape().cells(), metric) {
                    Ok(written) => Self::of_path(puzzle, &written, letters, distance, metric),
                    Err(cause) => Self::plain(Verdict::Invalid, cause.to_string()),
                }
            }
            _ if text.trim().is_empty() => Self::plain(Verdict::Missing, ""),
            _ => match (number(text), Written::parse(text, 0, metric)) {
                (Some(length), _) if length >= 0.0 && length.fract() == 0.0 => {
                    Self::of_distance(length as u64, distance)
                }
                (_, Ok(Written::Length(length))) => Self::of_distance(length, distance),
                _ => {
                    let why = format!(
                        "{} is no distance; write a whole number, or -1",
                        excerpt(text, 24)
                    );
                    Self::plain(Verdict::Invalid, why)
                }
            },
        }
    }

    fn of_distance(length: u64, distance: Answer<u32>) -> Self {
        Self { length: Some(length), ..Self::of_length(length, distance, Verdict::Wrong) }
    }

    /// A verdict with no figures.
    pub fn plain(verdict: Verdict, note: impl Into<String>) -> Self {
        Self { verdict, length: None, step: None, note: note.into(), works_as: None, path: None }
    }

    fn of_length(length: u64, distance: Answer<u32>, if_longer: Verdict) -> Self {
        match distance {
            Answer::Unreachable => Self::plain(Verdict::Wrong, UNREACHABLE),
            Answer::Found(distance) if length == u64::from(distance) => {
                Self::plain(Verdict::Optimal, "")
            }
            Answer::Found(_) => Self::plain(if_longer, ""),
            Answer::Limit(Stop { limit, lower_bound }) => {
                let why = format!(
                    "the optimum is at least {lower_bound}; the {limit} limit ended the search"
                );
                match length.cmp(&lower_bound.into()) {
                    Ordering::Less => Self::plain(Verdict::Wrong, why),
                    // A path as short as the bound is itself the proof that was missing.
                    Ordering::Equal if if_longer == Verdict::Longer => {
                        Self::plain(Verdict::Optimal, "")
                    }
                    _ => Self::plain(Verdict::Limit, why),
                }
            }
        }
    }

    fn of_path(
        puzzle: &Puzzle,
        written: &Written,
        letters: Letters,
        distance: Answer<u32>,
        metric: Metric,
    ) -> Self {
        let (start, goal, mut length) = (puzzle.start(), puzzle.goal(), written.len(metric));
        let end = |path: &Moves| start.after(path).unwrap_or_else(|_| start.clone());
        let mut grade = match written.follow(start, letters, metric) {
            None => return Self::of_distance(length, distance),
            Some(Err((step, why))) => {
                if let Written::Boards(boards) = written {
                    length -= u64::from(boards[0] == start.tiles());
                }
                Self { step: Some(step), ..Self::plain(Verdict::Illegal, why) }
            }
            Some(Ok(path)) => {
                length = metric.length(&path) as u64;
                let grade = match end(&path) {
                    end if end == *goal => Self::of_length(length, distance, Verdict::Longer),
                    _ if distance == Answer::Unreachable => {
                        Self::plain(Verdict::Unfinished, UNREACHABLE)
                    }
                    end => Self::plain(Verdict::Unfinished, format!("it ends at {end}")),
                };
                Self { path: Some(path), ..grade }
            }
        };
        let other = letters.other();
        if matches!(grade.verdict, Verdict::Unfinished | Verdict::Illegal)
            && let Some(Ok(path)) = written.follow(start, other, metric)
            && end(&path) == *goal
        {
            grade.note = format!("it works if the letters name where the {other} goes");
            grade.works_as = Some(other);
        }
        Self { length: Some(length), ..grade }
    }
}

const UNREACHABLE: &str = "the board cannot reach its goal";

impl Oracle {
    /// Grades each claim, and gives beside it what is known of the distance. It searches long only
    /// where the verdict depends on that: never for an answer that cannot be read, nor, where
    /// `any_path` will do, for a path to the goal.
    pub fn grade(
        &self,
        claims: &[(&Puzzle, Claim<'_>)],
        any_path: bool,
    ) -> Result<Vec<(Grade, Answer<u32>)>> {
        let grade = |&(puzzle, claim): &(&Puzzle, Claim<'_>), distance| {
            let grade = Grade::in_metric(puzzle, claim, distance, self.metric());
            if any_path && grade.verdict == Verdict::Limit && grade.path.is_some() {
                return Grade { verdict: Verdict::Reached, note: String::new(), ..grade };
            }
            grade
        };
        let worth = |claim: &(&Puzzle, Claim<'_>)| {
            if self.offers_full_table(claim.0.goal())? {
                return Ok(Worth::Full);
            }
            let unknown = Answer::Limit(Stop { limit: Limit::Nodes, lower_bound: 0 });
            Ok(match grade(claim, unknown).verdict {
                Verdict::Limit => Worth::Full,
                Verdict::Invalid => Worth::Glance,
                _ if !self.is_in_reach(claim.0.shape()) => Worth::Glance,
                _ if any_path => Worth::Check,
                _ => Worth::Full,
            })
        };
        let worths: Vec<_> = claims.iter().map(worth).collect::<Result<_>>()?;
        let mut distances = vec![Answer::Unreachable; claims.len()];
        for worth in [Worth::Full, Worth::Check, Worth::Glance] {
            let places = (0..claims.len()).filter(|&place| worths[place] == worth);
            let puzzles: Vec<_> = places.clone().map(|place| claims[place].0).collect();
            for (place, distance) in places.zip(self.distances_with(&puzzles, worth)?) {
                distances[place] = distance;
            }
        }
        Ok(claims
            .iter()
            .zip(distances)
            .map(|(claim, found)| (grade(claim, found), found))
            .collect())
    }
}
