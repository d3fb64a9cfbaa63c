//! The oracle's policy: which table to build when, and how long a search may run. Every threshold
//! is here. The functions are pure: they hold no state, and build nothing.
//!
//! The oracle starts with no table, and *upgrades* to ever stronger tables. It builds the next one
//! once the searches without it have cost about as much as building it will. So the total cost is
//! never far above that of the best choice in hindsight. A table that does not fit in memory is
//! skipped.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::{
    Algorithm, Metric, Search, Shape, TableKind, puzzle::MAX_PATTERN_CELLS, table::Strength,
};

/// The most cells for which the oracle builds a full table without being asked. A larger one takes
/// so long that the user must decide.
const MAX_FULL_TABLE_CELLS: usize = 12;

/// The most cells for which pattern tables solve every board quickly. On a larger board, a search
/// could run for years.
const MAX_QUICKLY_SOLVED_CELLS: usize = 16;

/// Starting a search takes about as long as generating this many nodes.
pub(super) const SET_UP_NODES: u64 = 100;

/// The nodes to search before a user's pattern tables are read into memory.
const NODES_BEFORE_READING_STORED: u64 = 200_000;

/// The share of an upgrade's nodes that a batch may always use, however many puzzles it has left.
const MIN_TRIAL_SHARE: f64 = 1.0 / 32.0;

/// The most nodes to spend on checking a search, where a full check could take a long time.
const SHORT_CHECK_NODES: u64 = 20_000_000;

/// A table that the oracle can get for a goal. The order of the variants matters: a later one is
/// a stronger table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TableChoice {
    /// The user's pattern tables, read into memory.
    StoredPatterns,
    /// Pattern tables that the oracle builds.
    Patterns(Strength),
    /// A full table, which holds the distance of every board.
    Full,
    /// A byte table whose entries are in the index order of the goal itself, and not of a mirror
    /// image. It serves callers that read every entry: building it is far quicker than reading all
    /// of a bit table or of a mirrored table.
    FullInIndexOrder {
        /// The cell of the goal's blank, once the board is transposed to be no wider than tall.
        upright_blank: usize,
    },
}

/// The description of a table to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableSpec {
    pub kind: TableKind,
    /// The size of the patterns. Full tables ignore it.
    pub strength: Strength,
}

impl TableChoice {
    /// Returns the tables that could be built for this choice, the best first. There are none for
    /// the user's pattern tables, which are read and not built.
    pub fn specs(self, shape: Shape, metric: Metric) -> Vec<TableSpec> {
        let full = |kind| TableSpec { kind, strength: Strength::Large };
        match self {
            Self::StoredPatterns => Vec::new(),
            Self::Patterns(strength) => vec![TableSpec { kind: TableKind::Patterns, strength }],
            Self::Full if builds_full_table(shape) && metric == Metric::Single => {
                vec![full(TableKind::Byte), full(TableKind::Bit)]
            }
            Self::Full | Self::FullInIndexOrder { .. } => vec![full(TableKind::Byte)],
        }
    }

    /// Returns whether the cache may drop the tables that it holds to make room for this one. It
    /// may not for a table in index order, which is only a second copy of the same distances.
    pub fn may_evict_others(self) -> bool {
        !matches!(self, Self::FullInIndexOrder { .. })
    }
}

/// Returns whether the oracle builds a full table for `shape` without being asked.
pub(super) fn builds_full_table(shape: Shape) -> bool {
    shape.cells() <= MAX_FULL_TABLE_CELLS
}

/// Returns whether the oracle can solve every board of `shape` within seconds. The limit is lower
/// in the multi-tile metric, which has no pattern tables.
pub(super) fn solves_every_board_quickly(shape: Shape, metric: Metric) -> bool {
    builds_full_table(shape)
        || (metric == Metric::Single && shape.cells() <= MAX_QUICKLY_SOLVED_CELLS)
}

/// A step to a stronger table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Upgrade {
    /// The table to get.
    pub to: TableChoice,
    /// The number of nodes to search before getting it.
    pub after_nodes: u64,
}

/// Returns the tables that the oracle builds for boards of `shape`, the weakest first.
pub(super) fn upgrades(shape: Shape, metric: Metric) -> &'static [Upgrade] {
    const SMALL: TableChoice = TableChoice::Patterns(Strength::Small);
    const LARGE: TableChoice = TableChoice::Patterns(Strength::Large);
    const FULL: TableChoice = TableChoice::Full;
    // A search with no table seldom ends unless it ends soon. So the first upgrade comes earlier
    // than the cost of its table alone would justify.
    match (metric, shape.cells()) {
        (_, ..=10) => &[Upgrade { to: FULL, after_nodes: 0 }],
        (Metric::Multi, 11..=MAX_FULL_TABLE_CELLS) => {
            &[Upgrade { to: FULL, after_nodes: 2_000_000 }]
        }
        (Metric::Single, 11..=MAX_FULL_TABLE_CELLS) => &[
            Upgrade { to: SMALL, after_nodes: 100_000 },
            Upgrade { to: FULL, after_nodes: 10_000_000 },
        ],
        (Metric::Single, 13..=15) => &[
            Upgrade { to: SMALL, after_nodes: 100_000 },
            Upgrade { to: LARGE, after_nodes: 20_000_000 },
        ],
        (Metric::Single, MAX_QUICKLY_SOLVED_CELLS) => &[
            Upgrade { to: SMALL, after_nodes: 200_000 },
            Upgrade { to: LARGE, after_nodes: 60_000_000 },
        ],
        (Metric::Single, 17..=20) => &[
            Upgrade { to: SMALL, after_nodes: 2_000_000 },
            Upgrade { to: LARGE, after_nodes: 60_000_000 },
        ],
        (Metric::Single, 21..=MAX_PATTERN_CELLS) => {
            &[Upgrade { to: LARGE, after_nodes: 50_000_000 }]
        }
        _ => &[],
    }
}

/// Returns the first of `upgrades` that is stronger than the `current` table and is not known to be
/// `too_large` for the memory budget. Returns `None` if there is no such upgrade.
///
/// If the user has given pattern tables, reading those takes the place of all building, unless they
/// are too large themselves.
pub(super) fn next_upgrade(
    upgrades: &[Upgrade],
    has_stored_patterns: bool,
    current: Option<TableChoice>,
    too_large: &BTreeSet<TableChoice>,
) -> Option<Upgrade> {
    if current == Some(TableChoice::StoredPatterns) {
        return None;
    }
    let is_possible = |upgrade: &Upgrade| {
        current.is_none_or(|current| upgrade.to > current) && !too_large.contains(&upgrade.to)
    };
    let read_stored =
        Upgrade { to: TableChoice::StoredPatterns, after_nodes: NODES_BEFORE_READING_STORED };
    if has_stored_patterns && is_possible(&read_stored) {
        return Some(read_stored);
    }
    upgrades.iter().copied().find(is_possible)
}

/// How far a batch of puzzles has come with its current table.
#[derive(Clone, Copy)]
pub(super) struct BatchProgress {
    /// The nodes that the batch has searched with this table.
    pub nodes_spent: u64,
    /// The number of puzzles that were answered with this table.
    pub answered: u64,
    /// The number of puzzles that have no answer yet, including the next one to be searched.
    pub unanswered: u64,
}

/// Returns the nodes that the next puzzle of a batch may use before the oracle upgrades its table.
/// `allowance` is the number of nodes that the upgrade was waiting for when the batch began to use
/// its current table.
///
/// A batch need not spend the whole allowance to show that it would. The oracle upgrades as soon as
/// the unanswered puzzles, at the average cost so far, would need all of it.
pub(super) fn nodes_before_upgrade(allowance: u64, progress: BatchProgress) -> u64 {
    let share = (progress.answered + 1) as f64 / progress.unanswered as f64;
    let usable_nodes = (allowance as f64 * share.clamp(MIN_TRIAL_SHARE, 1.0)) as u64;
    usable_nodes.saturating_sub(progress.nodes_spent)
}

/// How far the oracle's next search for one puzzle may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    /// The search runs to its own limits, and its result is the answer.
    Final,
    /// The search runs for `max_nodes` nodes. If that is not enough, the puzzle is tried again with
    /// a stronger table.
    Trial { max_nodes: u64 },
}

/// Decides whether the next search is a trial or the final attempt. `nodes_before_upgrade` is
/// `None` if no stronger table will come.
///
/// If the user's node limit would be reached before the upgrade, the attempt is final. But a full
/// table answers without any search, so no node limit rules it out.
pub(super) fn next_attempt(
    nodes_before_upgrade: Option<u64>,
    user_node_limit: Option<u64>,
    full_table_is_coming: bool,
) -> Attempt {
    let Some(max_nodes) = nodes_before_upgrade else { return Attempt::Final };
    let upgrade_comes_first = user_node_limit.is_none_or(|limit| max_nodes < limit);
    if upgrade_comes_first || full_table_is_coming {
        Attempt::Trial { max_nodes }
    } else {
        Attempt::Final
    }
}

/// Returns the node limit for `search` on a board of `shape`. It is the user's limit if there is
/// one. Otherwise, large boards get a limit that ends a hopeless search within a minute.
pub(super) fn node_limit(search: &Search, shape: Shape) -> u64 {
    use Algorithm::{AStar, Beam, Bfs, Dfs, Greedy, IdaStar, Iddfs, Oracle};
    if let Some(nodes) = search.limits.nodes {
        return nodes;
    }
    if solves_every_board_quickly(shape, search.metric) {
        return u64::MAX;
    }
    match search.algorithm {
        Oracle | Iddfs | IdaStar => 200_000_000,
        Bfs | Dfs | AStar | Greedy => 10_000_000,
        Beam => u64::MAX,
    }
}

/// How many nodes the oracle may search for one distance. The caller chooses by how much it needs
/// the answer. The user's own limits apply as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeBudget {
    /// One million nodes, for a distance that would only be nice to know.
    Small,
    /// Ten million nodes, for a distance that would make a message more helpful.
    Medium,
    /// 500 million nodes, which take some seconds, for a distance that checks a path.
    Large,
    /// No further limit, for a distance that the user asked for.
    Unlimited,
}

impl NodeBudget {
    /// Returns the node limit of this budget, or `None` if it has none.
    pub(super) fn max_nodes(self) -> Option<u64> {
        match self {
            Self::Small => Some(1_000_000),
            Self::Medium => Some(10_000_000),
            Self::Large => Some(500_000_000),
            Self::Unlimited => None,
        }
    }
}

/// Returns the node limit for finding the distance against which the outcome of `search` is
/// checked. A check does not justify a long wait, least of all when the search found no path.
pub(super) fn check_node_limit(shape: Shape, search: &Search, found_path: bool) -> Option<u64> {
    let is_quick = solves_every_board_quickly(shape, search.metric);
    if is_quick && found_path {
        NodeBudget::Large.max_nodes()
    } else if !is_quick && search.algorithm == Algorithm::Beam {
        // A user who chooses beam search for a large board does not want to wait.
        Some(0)
    } else {
        Some(SHORT_CHECK_NODES)
    }
}

/// Returns the length of the longest move sequences to prune in a search on pattern tables of
/// `table_bytes` bytes. Finding those sequences takes a small share of the time and the memory that
/// building such tables takes.
pub(super) fn move_pruning_length(table_bytes: u64) -> usize {
    const LARGE_TABLE_BYTES: u64 = 200 << 20;
    if table_bytes < LARGE_TABLE_BYTES { 8 } else { 12 }
}

impl TableKind {
    /// Returns the most useful kind of table that one machine can build for `shape`.
    ///
    /// In the single-tile metric, that is a byte table up to 12 cells, pattern tables for 15 to 25
    /// cells, and otherwise a bit table. The multi-tile metric has only byte tables.
    pub fn default_for(shape: Shape, metric: Metric) -> Self {
        if metric == Metric::Multi {
            return Self::Byte;
        }
        match shape.cells() {
            ..=MAX_FULL_TABLE_CELLS => Self::Byte,
            15..=MAX_PATTERN_CELLS => Self::Patterns,
            _ => Self::Bit,
        }
    }
}
