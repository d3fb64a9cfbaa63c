//! Turns the options that a user gave into a complete [`Search`], so that the command-line program
//! and the Python package have the same defaults.

use std::{collections::HashSet, num::NonZeroUsize};

use super::{
    heuristics::Heuristic,
    options::{Algorithm, Limits, Search},
};
use crate::{Metric, MoveOrder, Result, enum_names::names};

/// The options that a user gave for a search. An option that was not given is `None`.
///
/// [`to_search`](Self::to_search) fills in the defaults, and
/// [`ignored_options`](Self::ignored_options) lists the options that have no effect, so that the
/// caller can warn the user.
///
/// ```
/// use tilebase::{Algorithm, SearchOption, SearchRequest};
///
/// let mut request = SearchRequest::default();
/// request.weight = Some(2.0);
/// assert_eq!(request.to_search().to_string(), "astar, manhattan, weight 2");
///
/// request.algorithm = Some(Algorithm::Bfs);
/// assert_eq!(request.ignored_options(), [SearchOption::Weight]);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The algorithm to run. The default is A* if a heuristic, a weight, a batch or `count_blank`
    /// is given. Otherwise it is beam search if a width is given. Otherwise it is the oracle.
    pub algorithm: Option<Algorithm>,
    /// The heuristic. The default depends on the metric: see [`Heuristic::default_for`].
    pub heuristic: Option<Heuristic>,
    /// The weight of the heuristic, as in [`Search::weight`]. The default is 1.
    pub weight: Option<f64>,
    /// The width of the beam, as in [`Search::width`]. The default is 1400.
    pub width: Option<usize>,
    /// The number of nodes that A* expands at a time, as in [`Search::batch`].
    pub batch: Option<NonZeroUsize>,
    /// Whether the heuristic counts the blank as a tile, as in [`Search::count_blank`].
    pub count_blank: bool,
    /// The rule for counting moves.
    pub metric: Metric,
    /// The order in which the search tries the blank's moves.
    pub order: MoveOrder,
    /// The limits at which the search gives up.
    pub limits: Limits,
}

/// An option of a [`SearchRequest`] that only some searches use.
///
/// The options print as `heuristic`, `weight`, `count-blank` and `width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SearchOption {
    /// The heuristic, which only A*, IDA* and greedy search use.
    Heuristic,
    /// The weight, which only A* and IDA* use.
    Weight,
    /// The option to count the blank as a tile. Only the misplaced-tiles and Manhattan heuristics
    /// use it.
    CountBlank,
    /// The width, which only the beam search uses.
    Width,
}

names!(SearchOption, "search option":
    Heuristic = "heuristic", Weight = "weight", CountBlank = "count-blank", Width = "width");

impl SearchRequest {
    /// Returns the requested search, with a default for each option that was not given.
    ///
    /// The values are not checked here. [`Search::validate`] checks them, and so does every run.
    pub fn to_search(&self) -> Search {
        let mut search = Search::new(self.algorithm_or_default());
        search.heuristic = self.heuristic.clone().unwrap_or(Heuristic::default_for(self.metric));
        search.weight = self.weight.unwrap_or(search.weight);
        search.width = self.width.unwrap_or(search.width);
        search.batch = self.batch;
        search.count_blank = self.count_blank;
        search.metric = self.metric;
        search.order = self.order;
        search.limits = self.limits;
        search
    }

    /// Returns the searches for a comparison. There is one search for each combination of an
    /// algorithm, a heuristic and a weight. The three lists replace those three fields of the
    /// request.
    ///
    /// An empty list gets a default: A* for `algorithms`, the metric's default heuristic for
    /// `heuristics`, and 1 for `weights`. If all three lists are empty, the result is the searches
    /// that textbooks compare: BFS, DFS and A*. In the single-tile metric, A* then appears twice:
    /// with the misplaced-tiles heuristic, and with the Manhattan distance.
    ///
    /// Combinations that differ only in an ignored option give one search. Fails if a search does
    /// not pass [`Search::validate`].
    ///
    /// ```
    /// use tilebase::{Algorithm, SearchRequest};
    ///
    /// let algorithms = [Algorithm::Bfs, Algorithm::AStar];
    /// let searches = SearchRequest::default().to_searches(&algorithms, &[], &[1.0, 2.0])?;
    /// // BFS has no weight, so it is listed once.
    /// assert_eq!(searches.len(), 3);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn to_searches(
        &self,
        algorithms: &[Algorithm],
        heuristics: &[Heuristic],
        weights: &[f64],
    ) -> Result<Vec<Search>> {
        let is_textbook = algorithms.is_empty() && heuristics.is_empty() && weights.is_empty();
        let algorithms = match algorithms {
            [] if is_textbook => &[Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar],
            [] => &[Algorithm::AStar][..],
            given => given,
        };
        let heuristics = match heuristics {
            [] if is_textbook && self.metric == Metric::Single => {
                vec![Heuristic::Misplaced, Heuristic::Manhattan]
            }
            [] => vec![Heuristic::default_for(self.metric)],
            given => given.to_vec(),
        };
        let weights = if weights.is_empty() { &[1.0] } else { weights };

        let mut request = self.clone();
        let mut searches = Vec::new();
        let mut names = HashSet::new();
        for &algorithm in algorithms {
            for heuristic in &heuristics {
                for &weight in weights {
                    request.algorithm = Some(algorithm);
                    request.heuristic = Some(heuristic.clone());
                    request.weight = Some(weight);
                    let search = request.to_search();
                    // The name of a search leaves out the options that it ignores.
                    if names.insert(search.to_string()) {
                        search.validate()?;
                        searches.push(search);
                    }
                }
            }
        }
        Ok(searches)
    }

    /// Returns the options that were given but have no effect on the requested search, in the
    /// order in which [`SearchOption`] declares them.
    pub fn ignored_options(&self) -> Vec<SearchOption> {
        let search = self.to_search();
        let mut ignored = Vec::new();
        if self.heuristic.is_some() && !search.algorithm.is_informed() {
            ignored.push(SearchOption::Heuristic);
        }
        if self.weight.is_some() && !search.algorithm.is_weighted() {
            ignored.push(SearchOption::Weight);
        }
        if self.count_blank && !search.counts_blank() {
            ignored.push(SearchOption::CountBlank);
        }
        if self.width.is_some() && search.algorithm != Algorithm::Beam {
            ignored.push(SearchOption::Width);
        }
        ignored
    }

    /// Returns the algorithm that was given, or else the algorithm that the other options imply.
    fn algorithm_or_default(&self) -> Algorithm {
        let is_informed = self.heuristic.is_some()
            || self.weight.is_some()
            || self.batch.is_some()
            || self.count_blank;
        self.algorithm.unwrap_or(Algorithm::implied(is_informed, self.width.is_some()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_imply_the_algorithm() {
        let implied = |request: SearchRequest| request.to_search().algorithm;
        let empty = SearchRequest::default;
        assert_eq!(implied(empty()), Algorithm::Oracle);
        assert_eq!(implied(SearchRequest { width: Some(9), ..empty() }), Algorithm::Beam);
        assert_eq!(implied(SearchRequest { count_blank: true, ..empty() }), Algorithm::AStar);
        let weight_and_width = SearchRequest { weight: Some(2.0), width: Some(9), ..empty() };
        assert_eq!(implied(weight_and_width), Algorithm::AStar);
    }

    #[test]
    fn the_default_heuristic_depends_on_the_metric() {
        let mut request =
            SearchRequest { algorithm: Some(Algorithm::AStar), ..SearchRequest::default() };
        assert_eq!(request.to_search().to_string(), "astar, manhattan");
        request.metric = Metric::Multi;
        assert_eq!(request.to_search().to_string(), "astar, crossings");
    }

    #[test]
    fn only_options_that_were_given_and_are_unused_are_ignored() {
        use SearchOption::{CountBlank, Weight, Width};
        assert_eq!(SearchRequest::default().ignored_options(), []);

        let mut request = SearchRequest {
            heuristic: Some(Heuristic::Manhattan),
            weight: Some(2.0),
            width: Some(9),
            count_blank: true,
            ..SearchRequest::default()
        };
        assert_eq!(request.ignored_options(), [Width]);
        request.heuristic = Some(Heuristic::LinearConflict);
        assert_eq!(request.ignored_options(), [CountBlank, Width]);
        request.algorithm = Some(Algorithm::Beam);
        assert_eq!(request.ignored_options(), [SearchOption::Heuristic, Weight, CountBlank]);
    }
}
