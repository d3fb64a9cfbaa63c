//! The flags that say which puzzle is meant: its goal, size and metric, and a stored table for it.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result, anyhow, bail};
use clap::{ArgMatches, Args};
use tilebase::{Board, Goal, Metric, Oracle, ReadOptions, Resources, Shape, Table};

use super::values;
use crate::explain;

/// The goal, size and metric of a puzzle.
#[derive(Args)]
pub struct GoalArgs {
    /// The goal: last (default), first, spiral or a board
    ///
    /// On the 3x3, last is 123456780, first is 012345678, and spiral is 123804765. You can also
    /// name a file that holds the goal.
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true, value_parser = parse_goal)]
    goal: Option<GoalValue>,
    /// The size of the board, such as 3x4
    ///
    /// By default it comes from the board, the goal or the table, and is otherwise 3x3. A list of
    /// tiles with no / between its rows may need this flag.
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<Shape>,
    /// What counts as one move
    #[arg(long, ignore_case = true, default_value = "single", value_parser = values::metric())]
    #[arg(hide_short_help = true)]
    pub metric: Metric,
}

impl GoalArgs {
    /// Returns the value of `--goal`, if the flag is given.
    pub fn given_goal(&self) -> Option<Goal> {
        self.goal.as_ref().map(|value| value.goal.clone())
    }

    /// Returns the goal as a board. Its shape is the first of these that is known: the command's
    /// `size_argument` or `--size`, the goal's own, `table_shape`, the one that the goal's number of
    /// tiles implies, and 3x3.
    pub fn board(&self, size_argument: Option<Shape>, table_shape: Option<Shape>) -> Result<Board> {
        if let Some(argument) = size_argument
            && let Some(flag) = self.size
            && argument != flag
        {
            bail!("the size is given as both {argument} and {flag}; give it once");
        }
        let goal = self.given_goal().unwrap_or_default();
        let own_shape = match &goal {
            Goal::Board(board) => Some(board.shape()),
            _ => None,
        };
        let shape = match size_argument.or(self.size).or(own_shape).or(table_shape) {
            Some(shape) => shape,
            None if matches!(goal, Goal::Flat(_)) => shape_of_flat_goal(&goal)?,
            None => Shape::default(),
        };
        Ok(goal.board(shape)?)
    }
}

/// Returns the shape of a goal that is a list of tiles with no rows. Fails if several would fit.
fn shape_of_flat_goal(goal: &Goal) -> Result<Shape> {
    let record = ReadOptions::default().parse(&goal.to_string());
    let fault = explain::fault(&record).unwrap_or_default();
    let puzzle = record.puzzle.ok().with_context(|| format!("--goal: {fault}"))?;
    Ok(puzzle.shape())
}

/// The value of `--goal`.
#[derive(Clone)]
struct GoalValue {
    goal: Goal,
    /// The file that the goal was read from, if any.
    file: Option<PathBuf>,
}

/// Parses `text` as a goal. If it is none, but looks like the name of a file, this reads that file.
fn parse_goal(text: &str) -> Result<GoalValue> {
    let cause = match text.parse() {
        Ok(goal) => return Ok(GoalValue { goal, file: None }),
        Err(cause) => cause,
    };
    let has_extension = text.contains('.') && text.ends_with(char::is_alphabetic);
    if !has_extension && !Path::new(text).exists() {
        return Err(cause.into());
    }
    let file =
        File::open(text).map_err(|cause| anyhow!("cannot read it: {cause}; check its name"))?;
    Ok(GoalValue { goal: Goal::read(file)?, file: Some(text.into()) })
}

/// Returns the file that `--goal` named, whichever command the flag was given to.
pub fn goal_file(matches: &ArgMatches) -> Option<&Path> {
    if let Some((_, command_matches)) = matches.subcommand() {
        return goal_file(command_matches);
    }
    let value: Option<&GoalValue> = matches.try_get_one("goal").ok()?;
    value?.file.as_deref()
}

/// A puzzle, and perhaps a stored table of its distances.
#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub goal_args: GoalArgs,
    /// Use a table that `tilebase build` has stored
    ///
    /// A table serves the goal that it was built for, and every goal that differs from it only by
    /// turning the board, mirroring it or renaming the tiles.
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    table: Option<PathBuf>,
    /// The table, once it has been opened.
    #[arg(skip)]
    opened_table: OnceLock<Table>,
}

impl PuzzleArgs {
    pub fn metric(&self) -> Metric {
        self.goal_args.metric
    }

    /// Opens the table, if one is given, and replaces `--metric` by the table's. This is for
    /// commands that count no moves, and so can use a table of either metric.
    pub fn with_metric_of_table(mut self) -> Result<Self> {
        if let Some(path) = &self.table {
            let table = Table::open(path)?;
            self.goal_args.metric = table.metric();
            self.opened_table = table.into();
        }
        Ok(self)
    }

    /// Returns the table from `--table`, which is opened on the first call. Fails if it cannot be
    /// opened, or is for the other metric.
    pub fn table(&self) -> Result<Option<&Table>> {
        let Some(path) = &self.table else { return Ok(None) };
        if let Some(table) = self.opened_table.get() {
            return Ok(Some(table));
        }
        let table = Table::open(path)?;
        table.expect_metric(self.metric())?;
        Ok(Some(self.opened_table.get_or_init(|| table)))
    }

    /// Returns the goal for a command that reads no boards, but may have a size as its argument.
    /// Fails if the table does not serve that goal.
    pub fn goal(&self, size_argument: Option<Shape>) -> Result<Board> {
        let table = self.table()?;
        let goal = self.goal_args.board(size_argument, table.map(Table::shape))?;
        if let Some(table) = table {
            table.expect_goal(&goal)?;
        }
        Ok(goal)
    }

    /// Returns an oracle for this metric, which uses the table if there is one.
    pub fn oracle(&self, resources: &Resources) -> Result<Oracle> {
        let mut oracle = Oracle::new(resources.clone());
        oracle.set_metric(self.metric());
        if let Some(table) = self.table()? {
            oracle.use_table(table.clone());
        }
        Ok(oracle)
    }
}
