//! Turns the text that follows a flag into a value, such as `0.5` after `--time-limit` into a
//! `Duration`.
//!
//! Some flags accept only a fixed list of names. For example, `--algorithm` accepts `bfs`, `astar`
//! and a few more. The parser for such a flag also holds the description that `--help` shows beside
//! each name.

use std::{
    hash::{BuildHasher, RandomState},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilebase::{Algorithm, Heuristic, Letters, Metric, TableKind};

/// A seed that the program chooses has at most nine digits, so that it is easy to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

/// Returns the parser for `--algorithm`.
pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    one_of(Algorithm::NAMES, |name| match name {
        "oracle" => "The fastest exact method; it finds a shortest path, but counts no nodes",
        "bfs" => "Breadth-first search",
        "dfs" => "Depth-first search; the path may be very long",
        "iddfs" => "Iterative deepening depth-first search",
        "astar" => "A*",
        "idastar" => "Iterative deepening A*",
        "greedy" => "Greedy best-first search; the path may not be the shortest",
        "beam" => "Beam search, for boards of any size; the path may not be the shortest",
        _ => "",
    })
}

/// Returns the parser for `--heuristic`.
pub fn heuristic() -> impl TypedValueParser<Value = Heuristic> {
    one_of(Heuristic::NAMES, |name| match name {
        "manhattan" => "The sum of each tile's distance from its goal cell",
        "misplaced" => "The number of tiles that are not in their goal cell",
        "linear-conflict" => "Manhattan distance, plus moves for tiles that must pass each other",
        "patterns" => "Additive pattern databases",
        "crossings" => "For --metric multi; it counts tiles that must change their row or column",
        "exact" => "The true distance, from a table of all distances",
        _ => "",
    })
}

/// Returns the parser for `--kind`, the kind of table that `build` writes.
pub fn table_kind() -> impl TypedValueParser<Value = TableKind> {
    one_of(TableKind::NAMES, |name| match name {
        "byte" => "The distance of every board, in one byte each; the fastest to query",
        "bit" => "One bit for every board; a query finds the distance by walking to the goal",
        "patterns" => "Pattern databases; a query finds the distance by searching with them",
        _ => "",
    })
}

/// Returns the parser for `--letters`.
pub fn letters() -> impl TypedValueParser<Value = Letters> {
    one_of(Letters::NAMES, |_| "")
}

/// Returns the parser for `--metric`.
pub fn metric() -> impl TypedValueParser<Value = Metric> {
    let single = PossibleValue::new("single").alias("stm").help("Sliding one tile is one move");
    let multi = PossibleValue::new("multi")
        .alias("mtm")
        .help("Sliding any number of tiles together, in one row or column, is one move");
    PossibleValuesParser::new([single, multi]).try_map(|name| name.parse())
}

/// Returns a parser that accepts only the given `names`, and converts the chosen name to a `T`.
/// `describe` returns the help text for a name, or an empty string if the name needs no help.
fn one_of<T>(
    names: &'static [&str],
    describe: fn(&str) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = tilebase::Error> + Clone + Send + Sync + 'static,
{
    let options = names.iter().map(|&name| match describe(name) {
        "" => PossibleValue::new(name),
        help => PossibleValue::new(name).help(help),
    });
    PossibleValuesParser::new(options).try_map(|name| name.parse())
}

/// Parses the weight of a heuristic.
pub fn weight(text: &str) -> Result<f64> {
    let weight = text.trim().parse().unwrap_or(f64::NAN);
    ensure!((0.0..=1000.0).contains(&weight), "write a number from 0 to 1000, such as 1.5");
    Ok(weight)
}

/// Parses a number of seconds, such as `0.5` or `60s`.
pub fn seconds(text: &str) -> Result<Duration> {
    duration(text.trim_end_matches('s'), 1.0)
        .context("write a number of seconds, such as 0.5 or 60")
}

/// Parses a number of minutes.
pub fn minutes(text: &str) -> Result<Duration> {
    duration(text, 60.0).context("write a number of minutes, such as 30, 0.5 or 0")
}

fn duration(number: &str, seconds_per_unit: f64) -> Option<Duration> {
    let units: f64 = number.parse().ok()?;
    Duration::try_from_secs_f64(units * seconds_per_unit).ok()
}

/// Returns the `given` value of `--seed`. If there is none, this chooses a random seed and prints
/// it, so that the user can repeat the run.
pub fn given_or_random_seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % RANDOM_SEED_LIMIT;
        note!("the seed is {seed}; --seed {seed} repeats this run");
        seed
    })
}
