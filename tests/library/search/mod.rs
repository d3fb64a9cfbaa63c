//! Tests the classic searches in the single-tile metric.
//!
//! - `optimality` tests that no search finds a longer path than it promises.
//! - `limits` tests the limits on depth, nodes, time and memory.
//! - `heuristics` tests linear conflict, and heuristics that a user supplies.
//! - `beam` tests the beam search, which finds a path at any size, but usually not the shortest.

mod beam;
mod heuristics;
mod limits;
mod optimality;

use tilebase::{Algorithm, Heuristic, Search};

use crate::support::{informed_search, weighted_search};

/// Returns every kind of search except beam search. Searches that use a heuristic appear with each
/// heuristic. A* and IDA* also appear with the weights 0.5, 1 and 2.5, and A* in batches.
fn every_search() -> Vec<Search> {
    use Algorithm::{AStar, Bfs, Dfs, Greedy, IdaStar, Iddfs, Oracle};
    use Heuristic::{Exact, LinearConflict, Manhattan, Misplaced, Patterns};
    let mut searches = [Oracle, Bfs, Dfs, Iddfs].map(Search::new).to_vec();
    for heuristic in [Misplaced, Manhattan, LinearConflict, Patterns, Exact] {
        searches.push(informed_search(Greedy, heuristic.clone()));
        for weight in [0.5, 1.0, 2.5] {
            searches.push(weighted_search(AStar, heuristic.clone(), weight));
            searches.push(weighted_search(IdaStar, heuristic.clone(), weight));
        }
    }
    for (batch, heuristic) in [(1, Manhattan), (5, Patterns), (1000, Misplaced)] {
        let mut batched = informed_search(AStar, heuristic);
        batched.batch = std::num::NonZero::new(batch);
        searches.push(batched);
    }
    searches
}
