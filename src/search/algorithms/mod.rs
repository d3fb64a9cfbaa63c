//! This module holds the search algorithms and their data structures.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`bfs`] | breadth-first search |
//! | [`dfs`] | depth-first search |
//! | [`visited`] | the set of states that BFS or DFS has seen |
//! | [`astar`] | A* and greedy best-first search |
//! | [`idastar`] | IDA* and plain iterative deepening |
//! | [`beam`] | beam search for the outer rows and columns of a large board |
//! | [`job`] | the entry point, which starts the algorithm that the user chose |
//!
//! Every algorithm except beam search assumes that the puzzle is solvable. So when such an
//! algorithm has no more nodes to expand, the cause must be the depth limit.

mod astar;
mod beam;
mod bfs;
mod dfs;
mod idastar;
mod job;
mod visited;

pub(crate) use beam::{PartialSolution, place_outer_lines};
pub(crate) use job::{Observers, SearchJob};
