//! Parsers for the values of flags. Those for a choice also describe each option in `--help`.

use std::{
    hash::{BuildHasher, RandomState},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilebase::{Algorithm, Heuristic, Letters, Metric, TableKind};

/// A seed that the program chooses is below this, so that it is easy to type again.
const FRESH_SEED_LIMIT: u64 = 1_000_000_000;

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    choice(Algorithm::NAMES, |name| match name {
        "oracle" => "The fastest exact method; it gives a shortest path, but no node counts",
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

pub fn heuristic() -> impl TypedValueParser<Value = Heuristic> {
    choice(Heuristic::NAMES, |name| match name {
        "manhattan" => "The sum of each tile's distance from its goal cell",
        "misplaced" => "The number of tiles that are not in their goal cell",
        "linear-conflict" => "Manhattan distance, plus moves for tiles that must pass each other",
        "patterns" => "Additive pattern databases",
        "crossings" => "A bound for --metric multi, from the tiles that must change row or column",
        "exact" => "The true distance, from a full table",
        _ => "",
    })
}

pub fn table_kind() -> impl TypedValueParser<Value = TableKind> {
    choice(TableKind::NAMES, |name| match name {
        "byte" => "The distance of every board, in one byte each; the fastest to query",
        "bit" => "One bit for every board; a query finds the distance by walking to the goal",
        "patterns" => "Pattern databases; a query finds the distance by searching with them",
        _ => "",
    })
}

pub fn letters() -> impl TypedValueParser<Value = Letters> {
    choice(Letters::NAMES, |_| "")
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    let single = PossibleValue::new("single").alias("stm").help("Each slide of one tile is a move");
    let multi = PossibleValue::new("multi")
        .alias("mtm")
        .help("A push of any number of tiles in one row or column is a move");
    PossibleValuesParser::new([single, multi]).try_map(|name| name.parse())
}

/// Returns a parser that accepts the library's `names` for the options of a choice. `describe`
/// gives the help for a name, or an empty string for none.
fn choice<T>(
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

/// Parses a number of seconds, which may end with `s`.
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

/// Returns the value of `--seed`. If none was `given`, this chooses one and tells the user.
pub fn seed_or_fresh(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % FRESH_SEED_LIMIT;
        note!("the seed is {seed}; --seed {seed} repeats this run");
        seed
    })
}
