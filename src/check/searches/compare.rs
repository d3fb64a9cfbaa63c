//! Runs several searches on the same puzzles, and adds up the cost of each search.
//!
//! The *cost* is the time, the path length and the number of nodes. Puzzles are grouped by their
//! *distance*, which is the length of a shortest path to the goal. Each result is also checked
//! against the *oracle*, the part of tilebase that gives exact distances.

use std::{borrow::Borrow, collections::BTreeMap, time::Duration};

use crate::{Answer, Breach, Checked, Metric, Oracle, Puzzle, Result, Search};

/// The number of puzzles whose results are kept in memory at the same time. It is small, because
/// one path can have more than 100,000 moves.
const PUZZLES_PER_BATCH: usize = 256;

/// The number of bisection steps that are used to compute a branching factor. This many steps give
/// more precision than an `f64` can hold.
const BISECTION_STEPS: u32 = 100;

/// The costs of several searches on the same puzzles. Each search has a separate total for each
/// distance.
///
/// ```
/// use tilebase::{Algorithm, Comparison, Oracle, Puzzle, Search};
///
/// let mut comparison = Comparison::new([Algorithm::Bfs, Algorithm::AStar].map(Search::new));
/// comparison.add(&Oracle::default(), &[Puzzle::parse("724506831", "first")?])?;
/// let costs: Vec<_> = comparison.costs().map(|(_, _, cost)| cost.mean_generated()).collect();
/// assert!(costs[0] > 50.0 * costs[1]);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    searches: Vec<ComparedSearch>,
}

/// One search of a [`Comparison`], with its costs so far.
#[derive(Debug)]
struct ComparedSearch {
    search: Search,
    /// The total cost for each distance. The key is `None` for puzzles whose distance the oracle
    /// could not find.
    cost_by_distance: BTreeMap<Option<u32>, Cost>,
}

/// The totals of one search over all boards at one distance.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cost {
    /// The number of boards that the search ran on.
    pub boards: u64,
    /// The number of boards for which the search found a path. On the other boards, a limit stopped
    /// the search.
    pub solved: u64,
    /// The number of boards for which the search found a path that is known to be optimal.
    pub optimal: u64,
    /// The time that the search took on all the boards together.
    pub time: Duration,
    /// The distance of the boards, or 0 if that is not known.
    distance: u32,
    /// The sum of the lengths of the paths that were found.
    moves: u64,
    /// The total number of expanded nodes.
    expanded: u64,
    /// The total number of generated nodes.
    generated: u64,
}

/// A puzzle on which a search and the oracle disagree, as found by [`Comparison::add`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Caught {
    /// The puzzle's position in the list that was passed to `add`, counted from 0.
    pub place: usize,
    /// The search that disagrees with the oracle.
    pub search: Search,
    /// What is wrong with the search's result.
    pub breach: Breach,
}

impl Comparison {
    /// Starts a comparison of `searches`, with no puzzles yet.
    pub fn new(searches: impl IntoIterator<Item = Search>) -> Self {
        let with_no_costs = |search| ComparedSearch { search, cost_by_distance: BTreeMap::new() };
        Self { searches: searches.into_iter().map(with_no_costs).collect() }
    }

    /// Runs every search on every puzzle, in parallel, and adds the costs to the totals. A puzzle
    /// that has no solution is not counted.
    ///
    /// Returns each case in which a search disagrees with the oracle. Fails if [`Oracle::solve`]
    /// fails.
    pub fn add(&mut self, oracle: &Oracle, puzzles: &[impl Borrow<Puzzle>]) -> Result<Vec<Caught>> {
        let mut caught = Vec::new();
        for (batch_number, batch) in puzzles.chunks(PUZZLES_PER_BATCH).enumerate() {
            let first_position = batch_number * PUZZLES_PER_BATCH;
            let results_by_puzzle = self.run(oracle, batch)?;
            for (search_number, compared) in self.searches.iter().enumerate() {
                for (place, results) in (first_position..).zip(&results_by_puzzle) {
                    if let Some(breach) = results[search_number].breach {
                        caught.push(Caught { place, search: compared.search.clone(), breach });
                    }
                }
            }
        }
        Ok(caught)
    }

    /// Runs the searches and adds their costs, as [`add`](Self::add) does, but returns all results.
    /// `results[p][s]` is the result of search `s` on puzzle `p`.
    pub fn run(
        &mut self,
        oracle: &Oracle,
        puzzles: &[impl Borrow<Puzzle>],
    ) -> Result<Vec<Vec<Checked>>> {
        let mut results_by_puzzle = vec![Vec::new(); puzzles.len()];
        for ComparedSearch { search, cost_by_distance } in &mut self.searches {
            let new_results = oracle.solve(puzzles, search)?;
            for (results, result) in results_by_puzzle.iter_mut().zip(new_results) {
                if result.distance != Answer::Unreachable {
                    let cost = cost_by_distance.entry(result.distance.found()).or_default();
                    cost.add(&result, search.metric);
                }
                results.push(result);
            }
        }
        Ok(results_by_puzzle)
    }

    /// Returns `(search, distance, cost)` for each search and each distance that has boards. The
    /// distance is `None` for the boards whose distance the oracle could not find.
    pub fn costs(&self) -> impl Iterator<Item = (&Search, Option<u32>, &Cost)> {
        self.searches.iter().flat_map(|ComparedSearch { search, cost_by_distance }| {
            cost_by_distance.iter().map(move |(&distance, cost)| (search, distance, cost))
        })
    }
}

impl Cost {
    /// Returns the mean length of the paths that the search found, or `None` if it found none.
    pub fn mean_length(&self) -> Option<f64> {
        (self.solved > 0).then(|| self.moves as f64 / self.solved as f64)
    }

    /// Returns the mean number of [expanded](crate::Counters::expanded) nodes per board.
    pub fn mean_expanded(&self) -> f64 {
        self.expanded as f64 / self.boards as f64
    }

    /// Returns the mean number of [generated](crate::Counters::generated) nodes per board.
    pub fn mean_generated(&self) -> f64 {
        self.generated as f64 / self.boards as f64
    }

    /// Returns the effective branching factor: the `b` for which `b + b² + ... + b^distance` equals
    /// the mean number of generated nodes.
    ///
    /// Returns `None` if the distance is 0 or unknown, if no nodes were counted, or if a limit
    /// stopped the search on any board.
    pub fn branching_factor(&self) -> Option<f64> {
        if self.distance == 0 || self.generated == 0 || self.solved < self.boards {
            return None;
        }
        let nodes = self.mean_generated();
        let mut low = 0.0;
        let mut high = nodes;
        for _ in 0..BISECTION_STEPS {
            let middle = f64::midpoint(low, high);
            if nodes_in_tree(middle, self.distance) < nodes {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(high)
    }

    /// Adds the result of the search on one more board.
    fn add(&mut self, result: &Checked, metric: Metric) {
        let counters = result.outcome.counters.unwrap_or_default();
        self.distance = result.distance.found().unwrap_or(0);
        self.boards += 1;
        self.time += result.outcome.time;
        self.expanded += counters.expanded;
        self.generated += counters.generated;
        if let Answer::Found(path) = &result.outcome.answer {
            let length = metric.length(path);
            self.solved += 1;
            self.moves += length as u64;
            if result.distance == Answer::Found(length as u32) {
                self.optimal += 1;
            }
        }
    }
}

/// Returns the number of nodes in a tree of this `depth`, without the root. Each inner node has `b`
/// children, where `b` is the `branching_factor`. So the result is `b + b² + ... + b^depth`.
fn nodes_in_tree(branching_factor: f64, depth: u32) -> f64 {
    let mut nodes = 0.0;
    for _ in 0..depth {
        nodes = (nodes + 1.0) * branching_factor;
    }
    nodes
}
