//! The flags that limit a search, and say how its path is chosen and written.

use std::time::Duration;

use clap::Args;
use tilebase::{Letters, Limits, Metric, MoveOrder, Moves, SearchRequest};

use super::values;

/// The limits on the search for each board.
#[derive(Args)]
pub struct LimitArgs {
    /// Give up on a board after generating this many nodes
    ///
    /// By default there is no limit up to 16 cells, or 12 with --metric multi. Above that, the
    /// default is 200 million nodes, or 10 million for a search that stores them.
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_nodes: Option<u64>,
    /// Give up on a board after searching for this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, hide_short_help = true)]
    time_limit: Option<Duration>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.nodes = self.max_nodes;
        limits.time = self.time_limit;
        limits
    }
}

/// The meaning of the letters in a path.
#[derive(Args, Clone, Copy)]
pub struct LettersArgs {
    /// Whether U means that the blank moves up, or that a tile does
    #[arg(long, ignore_case = true, default_value = "blank", value_parser = values::letters())]
    #[arg(hide_short_help = true)]
    pub letters: Letters,
}

/// The flags that choose among equally short paths, and say how a path is written.
#[derive(Args)]
pub struct PathArgs {
    #[command(flatten)]
    letters: LettersArgs,
    /// The order in which a search tries the moves of the blank
    ///
    /// This decides which of several equally short paths is found.
    #[arg(long, default_value = "UDLR", hide_short_help = true)]
    pub order: MoveOrder,
    /// Write repeated moves with a count, such as R2U3 for RRUUU
    #[arg(long, hide_short_help = true)]
    compact: bool,
}

impl PathArgs {
    pub fn letters(&self) -> Letters {
        self.letters.letters
    }

    /// Returns `moves` as letters, in the way that the flags ask for.
    pub fn format(&self, moves: &Moves) -> String {
        let spelled = moves.spelled(self.letters());
        if self.compact { spelled.compact() } else { spelled.to_string() }
    }
}

/// The flags that `solve` and `compare` apply to every search.
#[derive(Args)]
pub struct SearchArgs {
    /// Let the heuristics misplaced and manhattan count the blank as a tile
    ///
    /// Many programs do this by mistake. The heuristic can then overestimate, so the path may not
    /// be the shortest.
    #[arg(long, hide_short_help = true)]
    count_blank: bool,
    /// The number of boards that beam search keeps at each depth [default: 1400]
    ///
    /// A wider beam is slower, and usually finds a shorter path.
    #[arg(long, value_name = "N", hide_short_help = true)]
    width: Option<usize>,
    #[command(flatten)]
    pub path: PathArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Look only for paths of at most N moves
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub max_depth: Option<u32>,
}

impl SearchArgs {
    /// Returns a request with these flags. The caller adds the algorithm, heuristic and weight.
    pub fn request(&self, metric: Metric) -> SearchRequest {
        let mut request = SearchRequest::default();
        request.metric = metric;
        request.count_blank = self.count_blank;
        request.width = self.width;
        request.order = self.path.order;
        request.limits = self.limits.limits();
        request.limits.depth = self.max_depth;
        request
    }
}
