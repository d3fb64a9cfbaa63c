//! Defines the types that describe a search: its algorithm, its options and its limits.
//!
//! The *oracle* is the part of tilebase that gives exact distances and shortest paths. A *metric*
//! is a rule for counting moves. The single-tile metric counts each tile that slides. In the
//! multi-tile metric, several tiles of one row or column can slide together as one move.

use std::{fmt, num::NonZeroUsize, time::Duration};

use super::{heuristics::Heuristic, priority::Priority};
use crate::{Metric, MoveOrder, Result, enum_names::names, error::invalid};

/// A method of finding a path from a board to its goal.
///
/// Below, `g` is the number of moves from the start to a node, and `h` is the [`Heuristic`]'s
/// estimate of the moves from that node to the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Asks the [`Oracle`](crate::Oracle) for a shortest path. The oracle chooses its own method,
    /// and reports no node counts.
    #[default]
    Oracle,
    /// Breadth-first search, which finds a shortest path.
    Bfs,
    /// Depth-first search. It returns the first path that it finds, which may be very long.
    Dfs,
    /// Iterative-deepening depth-first search, which finds a shortest path without a heuristic.
    Iddfs,
    /// A*, which always expands the node with the lowest `f = g + weight * h`.
    AStar,
    /// IDA*, which repeats a depth-first search under a rising bound on `f = g + weight * h`.
    IdaStar,
    /// Greedy best-first search, which always expands the node with the lowest `h`. Its path may
    /// not be the shortest.
    Greedy,
    /// Beam search, which finds a path for a solvable board of any size, though usually not the
    /// shortest. It first brings the tiles of the outer rows and columns to their goal cells. Then
    /// the [`Oracle`](crate::Oracle) solves the small board that is left.
    Beam,
}

names!(pub Algorithm, "algorithm":
    Oracle = "oracle", Bfs = "bfs", Dfs = "dfs", Iddfs = "iddfs", AStar = "astar",
    IdaStar = "idastar", Greedy = "greedy", Beam = "beam");

impl Algorithm {
    /// Returns the algorithm to use when the user did not name an algorithm. It is A* if the user
    /// gave a heuristic or a weight. Otherwise it is beam search if the user gave a beam width.
    /// Otherwise it is the oracle.
    ///
    /// [`SearchRequest`](crate::SearchRequest) applies this rule together with the other defaults.
    pub fn implied(has_heuristic_or_weight: bool, has_width: bool) -> Self {
        if has_heuristic_or_weight {
            Self::AStar
        } else if has_width {
            Self::Beam
        } else {
            Self::Oracle
        }
    }

    /// Returns whether the algorithm uses [`Search::heuristic`], as A*, IDA* and greedy search do.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar | Self::Greedy)
    }

    /// Returns whether the algorithm uses [`Search::weight`], as A* and IDA* do.
    pub fn is_weighted(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }
}

/// The limits of the search for one board. When the search reaches a limit, it stops and returns
/// [`Answer::Limit`](crate::Answer::Limit).
///
/// The limit on memory is not here, but in [`Resources`](crate::Resources).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    /// The maximum number of nodes that the search may generate.
    ///
    /// `None` means no limit for boards of up to 16 cells, or up to 12 cells in the multi-tile
    /// metric. For larger boards it means a default node limit, which stops a search within about a
    /// minute if the search cannot finish. Beam search has no default limit.
    pub nodes: Option<u64>,
    /// The longest time that the search may take. `None` means no limit.
    pub time: Option<Duration>,
    /// The maximum number of moves in the path. `None` means no limit.
    pub depth: Option<u32>,
}

/// A search algorithm together with its options.
///
/// [`Search::run`] runs the search without tables, and does not check the result.
/// [`Oracle::solve`](crate::Oracle::solve) supplies any table that the search needs, and checks the
/// result.
///
/// ```
/// use tilebase::{Algorithm, Heuristic, Puzzle, Resources, Search};
///
/// let mut search = Search::new(Algorithm::AStar);
/// search.heuristic = Heuristic::LinearConflict;
/// let outcome = search.run(&Puzzle::parse("867254301", "last")?, &Resources::new())?;
/// assert_eq!(outcome.answer.found().unwrap().len(), 31);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Search {
    /// The algorithm to run.
    pub algorithm: Algorithm,
    /// The heuristic `h` of A*, IDA* and greedy search. The other algorithms ignore it.
    pub heuristic: Heuristic,
    /// The weight in `f = g + weight * h`, for A* and IDA*. It must be from 0 to 1000, and is
    /// rounded to six decimals.
    pub weight: f64,
    /// Whether [`Heuristic::Misplaced`] and [`Heuristic::Manhattan`] count the blank as a tile.
    /// Counting the blank is a common mistake: the heuristics can then overestimate, so the path
    /// may not be the shortest.
    pub count_blank: bool,
    /// The order in which the search tries the blank's moves.
    pub order: MoveOrder,
    /// The limits at which the search gives up.
    pub limits: Limits,
    /// The rule for counting moves. An [`Oracle`](crate::Oracle) runs and checks a search only if
    /// the search and the oracle have the same metric.
    pub metric: Metric,
    /// The number of states that [`Algorithm::Beam`] keeps at each depth, from 1 to 10,000,000. A
    /// wider beam takes longer, and usually gives a shorter path.
    pub width: usize,
    /// If this is set, [`Algorithm::AStar`] expands this many nodes at a time. It then asks for the
    /// estimates of all their children in one call of
    /// [`Estimate::try_estimate_batch`](crate::Estimate::try_estimate_batch).
    ///
    /// The search keeps its [promise](Self::promise), but expands some more nodes. It cannot be
    /// traced.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub batch: Option<NonZeroUsize>,
}

impl Search {
    const DEFAULT_WIDTH: usize = 1400;
    const MAX_WIDTH: usize = 10_000_000;
    const MAX_WEIGHT: f64 = 1000.0;

    /// Returns a search that runs `algorithm` with the default options: the Manhattan distance,
    /// weight 1, width 1400, the move order `UDLR`, no limits and the single-tile metric.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: Heuristic::default(),
            weight: 1.0,
            count_blank: false,
            order: MoveOrder::default(),
            limits: Limits::default(),
            metric: Metric::default(),
            width: Self::DEFAULT_WIDTH,
            batch: None,
        }
    }

    /// Checks the options without searching. Every run makes the same check.
    ///
    /// Fails if the weight or the width is out of range, or if the algorithm uses a built-in
    /// heuristic that overestimates in the search's metric. Also fails if a batch is set for any
    /// algorithm but A*.
    pub fn validate(&self) -> Result<()> {
        let Self { heuristic, weight, metric, width, .. } = self;
        if !(0.0..=Self::MAX_WEIGHT).contains(weight) {
            return Err(invalid!("the weight is {weight}; give a number from 0 to 1000"));
        }
        if !(1..=Self::MAX_WIDTH).contains(width) {
            return Err(invalid!("the width is {width}; give a number from 1 to 10,000,000"));
        }
        if self.batch.is_some() && self.algorithm != Algorithm::AStar {
            return Err(invalid!(
                "{} has no batches; choose astar, or give no batch",
                self.algorithm
            ));
        }
        let is_built_in = !matches!(heuristic, Heuristic::Custom(_));
        if self.algorithm.is_informed() && is_built_in && !heuristic.is_admissible(*metric) {
            return Err(invalid!(
                "{heuristic} counts tiles, so it overestimates in the multi-tile metric; \
                 choose the heuristic crossings or exact"
            ));
        }
        Ok(())
    }

    /// Returns whether [`count_blank`](Self::count_blank) is set and has an effect on this search.
    pub fn counts_blank(&self) -> bool {
        let can_count_blank = matches!(self.heuristic, Heuristic::Misplaced | Heuristic::Manhattan);
        self.count_blank && can_count_blank && self.algorithm.is_informed()
    }

    /// Returns the search's guarantee: its path is at most this many times as long as a shortest
    /// path. `Some(1.0)` means that the path is a shortest one.
    ///
    /// Returns `None` if there is no guarantee. DFS, greedy search and beam search give no
    /// guarantee. Neither does a search whose heuristic may overestimate.
    pub fn promise(&self) -> Option<f64> {
        match self.algorithm {
            Algorithm::Oracle | Algorithm::Bfs | Algorithm::Iddfs => Some(1.0),
            Algorithm::Dfs | Algorithm::Greedy | Algorithm::Beam => None,
            Algorithm::AStar | Algorithm::IdaStar => {
                let is_admissible =
                    self.heuristic.is_admissible(self.metric) && !self.counts_blank();
                is_admissible.then_some(self.priority().suboptimality_factor())
            }
        }
    }

    /// Returns the name of the search, followed by every other option that changes which nodes it
    /// visits, such as `astar, manhattan, counting the blank, order RDLU, depth at most 9`.
    pub fn description(&self) -> String {
        let mut parts = vec![self.to_string()];
        if self.counts_blank() {
            parts.push("counting the blank".to_owned());
        }
        if self.order != MoveOrder::default() {
            parts.push(format!("order {}", self.order));
        }
        parts.extend(self.batch.map(|batch| format!("batch {batch}")));
        parts.extend(self.limits.depth.map(|depth| format!("depth at most {depth}")));
        parts.join(", ")
    }

    /// Returns the formula for `f` that this search uses.
    pub(super) fn priority(&self) -> Priority {
        use Algorithm::{AStar, Beam, Bfs, Dfs, Greedy, IdaStar, Iddfs, Oracle};
        match self.algorithm {
            Greedy => Priority::GREEDY,
            AStar | IdaStar => Priority::weighted(self.weight),
            Oracle | Bfs | Dfs | Iddfs | Beam => Priority::UNWEIGHTED,
        }
    }
}

/// Writes the name of the search, such as `astar, manhattan, weight 2`. The name omits the options
/// that the algorithm ignores. It also omits the weight and the beam width if they have their
/// default values.
impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        if self.algorithm.is_informed() {
            write!(f, ", {}", self.heuristic)?;
        }
        if self.algorithm.is_weighted() && !self.priority().has_unit_weight() {
            write!(f, ", weight {}", self.weight)?;
        }
        if self.algorithm == Algorithm::Beam && self.width != Self::DEFAULT_WIDTH {
            write!(f, ", width {}", self.width)?;
        }
        Ok(())
    }
}
