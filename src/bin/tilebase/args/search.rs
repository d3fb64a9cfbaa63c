//! The flags that choose and limit a search.

use std::{str::FromStr, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tilebase::{Algorithm, Heuristic, Letters, Limits, Metric, MoveOrder, Moves, Search};

#[derive(Args)]
pub struct LimitArgs {
    /// Give up after generating this many nodes [default: no limit up to the 4x4; in pushes, the 3x4]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.nodes, limits.time) = (self.max_nodes, self.time_limit);
        limits
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("write seconds, such as 0.5 or 60")
}

#[derive(Args, Clone, Copy)]
pub struct LettersArgs {
    /// Whose motion U, D, L and R name
    #[arg(long, ignore_case = true, default_value = "blank", value_parser = named::<Letters>(Letters::NAMES))]
    pub letters: Letters,
}

/// How paths are chosen and written.
#[derive(Args)]
pub struct PathArgs {
    #[command(flatten)]
    pub lettering: LettersArgs,
    /// The order in which the blank's moves are tried; it picks among equally short paths
    #[arg(long, default_value = "UDLR")]
    pub order: MoveOrder,
    /// Write R2U3 for RRUUU
    #[arg(long)]
    pub compact: bool,
}

impl PathArgs {
    pub fn spell(&self, moves: &Moves) -> String {
        let spelled = moves.spelled(self.lettering.letters);
        if self.compact { spelled.compact() } else { spelled.to_string() }
    }
}

/// What `solve` and `compare` apply to every search.
#[derive(Args)]
pub struct SearchArgs {
    /// Let misplaced and manhattan count the blank, as many programs do by mistake
    #[arg(long)]
    pub count_blank: bool,
    /// The states that beam keeps; more buy a shorter path [default: 1400]
    #[arg(long, value_name = "N")]
    pub width: Option<usize>,
    #[command(flatten)]
    pub spelling: PathArgs,
    #[command(flatten)]
    effort: LimitArgs,
    /// Look for no path longer than this
    #[arg(long, value_name = "N")]
    pub max_depth: Option<u32>,
}

impl SearchArgs {
    pub fn search(
        &self,
        algorithm: Algorithm,
        heuristic: Heuristic,
        weight: f64,
        metric: Metric,
    ) -> Search {
        let mut search = Search::new(algorithm);
        (search.heuristic, search.weight, search.count_blank) =
            (heuristic, weight, self.count_blank);
        (search.order, search.limits) = (self.spelling.order, self.effort.limits());
        (search.limits.depth, search.metric) = (self.max_depth, metric);
        search.width = self.width.unwrap_or(search.width);
        search
    }
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    named(Algorithm::NAMES)
}

pub fn heuristic() -> impl TypedValueParser<Value = Heuristic> {
    named(Heuristic::NAMES)
}

/// Offers the library's choices under their own names.
pub fn named<T: FromStr<Err = tilebase::Error> + Clone + Send + Sync + 'static>(
    names: &'static [&str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().copied()).try_map(|name| name.parse())
}

pub fn weight(text: &str) -> Result<f64> {
    let weight = text.trim().parse().unwrap_or(f64::NAN);
    ensure!((0.0..=1000.0).contains(&weight), "write a number from 0 to 1000, such as 1.5");
    Ok(weight)
}
