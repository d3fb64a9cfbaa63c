//! The flags that say which puzzle is meant.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context as _, Result, anyhow, bail};
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use tilebase::{Board, Goal, Metric, Oracle, ReadOptions, Resources, Shape, Table};

use crate::explain;

/// Reads a goal, or else the file of that name.
fn goal(text: &str) -> Result<GoalValue> {
    match text.parse() {
        Err(_)
            if Path::new(text).exists()
                || text.contains('.') && text.ends_with(char::is_alphabetic) =>
        {
            let file = File::open(text)
                .map_err(|cause| anyhow!("cannot read it: {cause}; check its name"))?;
            Ok(GoalValue { goal: Goal::read(file)?, file: Some(text.into()) })
        }
        goal => Ok(GoalValue { goal: goal?, file: None }),
    }
}

/// Which puzzle is meant.
#[derive(Args)]
pub struct GoalArgs {
    /// The goal: last, first, spiral, any board, or a file that holds one [default: last]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true, value_parser = goal)]
    pub goal: Option<GoalValue>,
    /// The shape, where a flat list of tiles does not show it
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<Shape>,
    /// What counts as one move: a single tile's slide, or a push of any tiles in a line
    #[arg(long, ignore_case = true, default_value = "single", value_parser = metric())]
    pub metric: Metric,
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    let names = [("single", "stm"), ("multi", "mtm")];
    let names = names.map(|(name, alias)| PossibleValue::new(name).alias(alias));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl GoalArgs {
    /// The goal in the size given as an argument or a flag, else in its own, else in the table's.
    pub fn board(&self, argument: Option<Shape>, of_table: Option<Shape>) -> Result<Board> {
        if let (Some(argument), Some(flag)) = (argument, self.size)
            && argument != flag
        {
            bail!("the size is given as both {argument} and {flag}; give it once");
        }
        let goal = self.goal.clone().map(|value| value.goal).unwrap_or_default();
        let shape = match (argument.or(self.size), &goal, of_table) {
            (None, Goal::Board(board), _) => board.shape(),
            (Some(shape), _, _) | (None, _, Some(shape)) => shape,
            (None, Goal::Flat(_), None) => {
                let record = ReadOptions::default().parse(&goal.to_string());
                let fault = explain::fault(&record).unwrap_or_default();
                record.puzzle.ok().with_context(|| format!("--goal: {fault}"))?.shape()
            }
            (None, _, None) => Shape::default(),
        };
        Ok(goal.board(shape)?)
    }
}

/// The puzzle, and a table that knows it.
#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub target: GoalArgs,
    /// Use a table from `build`
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[arg(skip)]
    opened: OnceLock<Table>,
}

impl PuzzleArgs {
    pub fn metric(&self) -> Metric {
        self.target.metric
    }

    /// For a command that counts no moves, a table of either metric will do.
    pub fn in_any_metric(mut self) -> Result<Self> {
        if let Some(table) = self.table.as_ref().map(Table::open).transpose()? {
            (self.target.metric, self.opened) = (table.metric(), table.into());
        }
        Ok(self)
    }

    pub fn table(&self) -> Result<Option<&Table>> {
        if let (Some(path), None) = (&self.table, self.opened.get()) {
            let table = Table::open(path)?;
            table.expect_metric(self.metric())?;
            let _ = self.opened.set(table);
        }
        Ok(self.opened.get())
    }

    /// The goal of a command that takes no board, and perhaps a size as its argument.
    pub fn goal(&self, argument: Option<Shape>) -> Result<Board> {
        let table = self.table()?;
        let goal = self.target.board(argument, table.map(Table::shape))?;
        table.map(|table| table.expect_goal(&goal)).transpose()?;
        Ok(goal)
    }

    pub fn oracle(&self, resources: &Resources) -> Result<Oracle> {
        let mut oracle = Oracle::new(resources.clone());
        oracle.set_metric(self.metric());
        if let Some(table) = self.table()? {
            oracle.use_table(table.clone());
        }
        Ok(oracle)
    }
}

/// The seed that was given, or a fresh one that the user is told.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed =
            std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000_000;
        note!("the seed is {seed}; --seed {seed} repeats this run");
        seed
    })
}

/// The value of `--goal`.
#[derive(Clone)]
pub struct GoalValue {
    pub goal: Goal,
    file: Option<PathBuf>,
}

/// Returns the file that `--goal` named, whichever command it was given to.
pub fn goal_file(matches: &clap::ArgMatches) -> Option<&Path> {
    if let Some((_, inner)) = matches.subcommand() {
        return goal_file(inner);
    }
    let value: &GoalValue = matches.try_get_one("goal").ok()??;
    value.file.as_deref()
}
