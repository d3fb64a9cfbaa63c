//! What searches cost, by the distance of the board.

use std::{borrow::Borrow, collections::BTreeMap, time::Duration};

use crate::{Answer, Breach, Checked, Metric, Oracle, Puzzle, Result, Search};

/// Paths can pass 100,000 moves, so only this many are held at once.
const PUZZLES_AT_ONCE: usize = 256;

/// Searches side by side, on as many puzzles as are added.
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
    searches: Vec<(Search, BTreeMap<Option<u32>, Cost>)>,
}

/// One search's totals over the boards at one distance.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cost {
    /// The boards that it ran on.
    pub boards: u64,
    /// Those for which it found a path; a limit stopped the rest.
    pub solved: u64,
    /// Those for which its path is known to be shortest.
    pub optimal: u64,
    /// The time that it took on all of them.
    pub time: Duration,
    distance: u32,
    moves: u64,
    expanded: u64,
    generated: u64,
}

/// A search that broke its promise on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Caught {
    /// The puzzle's place among those added.
    pub place: usize,
    /// The search.
    pub search: Search,
    /// What it did.
    pub breach: Breach,
}

impl Comparison {
    /// A comparison with no puzzles yet.
    pub fn new(searches: impl IntoIterator<Item = Search>) -> Self {
        Self { searches: searches.into_iter().map(|search| (search, BTreeMap::new())).collect() }
    }

    /// Runs every search on every puzzle, in parallel; one with no path counts for nothing.
    /// Returns each broken promise.
    pub fn add(&mut self, oracle: &Oracle, puzzles: &[impl Borrow<Puzzle>]) -> Result<Vec<Caught>> {
        let mut breaches = Vec::new();
        for (first, puzzles) in (0..).step_by(PUZZLES_AT_ONCE).zip(puzzles.chunks(PUZZLES_AT_ONCE))
        {
            let results = self.run(oracle, puzzles)?;
            for (at, (search, _)) in self.searches.iter().enumerate() {
                let caught = |(place, results): (usize, &Vec<Checked>)| {
                    Some(Caught { place, breach: results[at].breach?, search: search.clone() })
                };
                breaches.extend((first..).zip(&results).filter_map(caught));
            }
        }
        Ok(breaches)
    }

    /// Like [`add`](Self::add), and returns for each puzzle the result of each search.
    pub fn run(
        &mut self,
        oracle: &Oracle,
        puzzles: &[impl Borrow<Puzzle>],
    ) -> Result<Vec<Vec<Checked>>> {
        let mut results = vec![Vec::new(); puzzles.len()];
        for (search, costs) in &mut self.searches {
            for (results, checked) in results.iter_mut().zip(oracle.solve(puzzles, search)?) {
                if checked.distance != Answer::Unreachable {
                    costs.entry(checked.distance.found()).or_default().add(&checked, search.metric);
                }
                results.push(checked);
            }
        }
        Ok(results)
    }

    /// Each search's cost at each distance, which is `None` where the oracle could not find it.
    pub fn costs(&self) -> impl Iterator<Item = (&Search, Option<u32>, &Cost)> {
        let searches = self.searches.iter();
        searches.flat_map(|(search, costs)| {
            costs.iter().map(move |(&distance, cost)| (search, distance, cost))
        })
    }
}

impl Cost {
    fn add(&mut self, Checked { outcome, distance, .. }: &Checked, metric: Metric) {
        let counters = outcome.counters.unwrap_or_default();
        self.distance = distance.found().unwrap_or(0);
        self.boards += 1;
        self.time += outcome.time;
        self.expanded += counters.expanded;
        self.generated += counters.generated;
        if let Answer::Found(path) = &outcome.answer {
            let length = metric.length(path);
            self.solved += 1;
            self.optimal += u64::from(*distance == Answer::Found(length as u32));
            self.moves += length as u64;
        }
    }

    /// The mean length of the paths that it found.
    pub fn mean_length(&self) -> Option<f64> {
        (self.solved > 0).then(|| self.moves as f64 / self.solved as f64)
    }

    /// The mean of [`Counters::expanded`](crate::Counters::expanded).
    pub fn mean_expanded(&self) -> f64 {
        self.expanded as f64 / self.boards as f64
    }

    /// The mean of [`Counters::generated`](crate::Counters::generated).
    pub fn mean_generated(&self) -> f64 {
        self.generated as f64 / self.boards as f64
    }

    /// The `b` with `b + b² + ... + b^distance` equal to the mean generated, if every search ended.
    pub fn branching_factor(&self) -> Option<f64> {
        if self.distance == 0 || self.generated == 0 || self.solved < self.boards {
            return None;
        }
        let nodes = self.mean_generated();
        let (mut low, mut high) = (0.0, nodes);
        for _ in 0..100 {
            let b = f64::midpoint(low, high);
            let tree = (0..self.distance).fold(0.0, |tree, _| (tree + 1.0) * b);
            *(if tree < nodes { &mut low } else { &mut high }) = b;
        }
        Some(high)
    }
}
