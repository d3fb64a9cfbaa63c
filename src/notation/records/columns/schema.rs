//! Decides from the column names what each column of a CSV-like table holds.
//!
//! - A *role* is what a column holds, such as the board or the goal.
//! - A *run* is a group of adjacent columns with names like `c0` to `c8`. It holds a board, with
//!   one column for each cell.
//! - A *candidate* is a run, or a column whose name suggests a role.
//! - A candidate's *penalty* is low if its name is a clear sign of the role, and high if the name
//!   is vague.
//!
//! Each role goes to the candidate with the lowest penalty. For example, in the header
//! `puzzle,start`, both columns are candidates for the board, and `start` wins.

use std::{ops::Range, sync::Arc};

use super::choice::{Columns, NO_COLUMN, comparable_name};
use crate::notation::text::{
    mistake::{Mistake, malformed, quote_column_names},
    numbers::parse_number,
    role::{GUESS_PENALTY, Role, RoleMatch, match_role},
};

/// The fewest columns that a run can have. The smallest board, the 2x2, needs four.
const MIN_RUN_COLUMNS: usize = 4;

/// A run with fewer columns than this is more likely something other than a board.
const MIN_LONG_RUN_COLUMNS: usize = 6;

/// The penalty of a long run. It is higher than the penalty of the name `initial`. It is lower than
/// the penalty of the name `puzzle`, because a column with that name often holds only a serial
/// number.
const LONG_RUN_PENALTY: usize = GUESS_PENALTY + 5;

/// The penalty of a short run. It is higher than the penalty of any column name.
const SHORT_RUN_PENALTY: usize = 2 * GUESS_PENALTY;

/// A column, or a run of columns, that could have a role.
#[derive(Clone, Debug, PartialEq)]
struct Candidate {
    role: Role,
    columns: Range<usize>,
    /// The candidate with the lowest penalty gets the role. A column that the caller chose has
    /// penalty 0.
    penalty: usize,
}

/// How clearly the name of the goal's column says that it holds goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalName {
    /// The name has the word `goal`, or the caller chose the column.
    Plain,
    /// The name has another word, such as `target`.
    Other,
    /// The name has the word `end` or `final`, and the table has answers. The column may then show
    /// where each answer ended.
    MayBeEndOfAnswer,
}

/// The names of a table's columns, and the columns that each role was given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schema {
    pub names: Vec<String>,
    /// The winning candidate for each role, indexed by the role.
    roles: [Option<Candidate>; Role::ALL.len()],
    /// Every run of columns that could hold a board, including the runs that got no role.
    pub cell_runs: Vec<Range<usize>>,
    /// This has no meaning if no column has the role of the goal.
    pub goal_name: GoalName,
}

impl Schema {
    /// Gives roles to columns with these names. The columns that the caller has `chosen` have
    /// priority.
    ///
    /// Names that are only numbers, such as `0` to `8`, could also be the tiles of a board. They
    /// count as a run in only two cases: `is_header` says that the line is certainly a header, or
    /// another name in the line suggests a role.
    pub fn new(names: Vec<String>, chosen: &Columns, is_header: bool) -> Self {
        let mut candidates = candidates_by_name(&names, chosen);
        let is_header = is_header || !candidates.is_empty();
        let runs = cell_run_candidates(&names, is_header);
        let cell_runs = runs.iter().map(|run| run.columns.clone()).collect();
        candidates.extend(runs);

        candidates.retain(|candidate| {
            let is_guess = candidate.penalty > 0;
            // A caller who chooses the column of distances wants that column to be graded.
            let is_overruled = chosen.name_for(candidate.role).is_some()
                || (candidate.role == Role::Moves && chosen.is_column_chosen(Role::Distance));
            !(is_guess && is_overruled)
        });

        let roles = Role::ALL.map(|role| {
            let rivals = candidates.iter().filter(|candidate| candidate.role == role);
            rivals.min_by_key(|candidate| candidate.penalty).cloned()
        });
        let mut schema = Self { names, roles, cell_runs, goal_name: GoalName::Plain };
        schema.goal_name = schema.judge_goal_name();
        schema
    }

    fn judge_goal_name(&self) -> GoalName {
        let Some((name, penalty)) = self.name_and_penalty(Role::Goal) else {
            return GoalName::Plain;
        };
        let name = name.to_lowercase();
        let is_end = name.contains("end") || name.contains("final");
        if penalty == 0 || name.contains("goal") {
            GoalName::Plain
        } else if is_end && self.columns(Role::Moves).is_some() {
            GoalName::MayBeEndOfAnswer
        } else {
            GoalName::Other
        }
    }

    /// Returns the name of the first column that has `role`, and the penalty with which it won.
    pub fn name_and_penalty(&self, role: Role) -> Option<(&str, usize)> {
        let winner = self.roles[role as usize].as_ref()?;
        Some((&self.names[winner.columns.start], winner.penalty))
    }

    /// Makes a schema for input that has no column names. `names` gives the role of each column,
    /// such as `board` or `distance`.
    pub fn from_role_names(names: &[&str]) -> Arc<Self> {
        let names = names.iter().map(ToString::to_string).collect();
        Arc::new(Self::new(names, &Columns::default(), false))
    }

    /// Returns the columns that have `role`. There are several only for a board with a column for
    /// each cell.
    pub fn columns(&self, role: Role) -> Option<Range<usize>> {
        Some(self.roles[role as usize].as_ref()?.columns.clone())
    }

    /// Returns the number of roles that have a column.
    pub fn role_count(&self) -> usize {
        self.roles.iter().flatten().count()
    }

    /// Returns whether `column` has any role.
    pub fn is_used(&self, column: usize) -> bool {
        self.roles.iter().flatten().any(|winner| winner.columns.contains(&column))
    }

    /// Returns whether the column for `role` is more than a guess. This is true if the caller chose
    /// the column, if its name is unambiguous, or if it is a run of columns.
    pub fn is_certain(&self, role: Role) -> bool {
        self.roles[role as usize]
            .as_ref()
            .is_some_and(|winner| winner.penalty < GUESS_PENALTY || winner.columns.len() > 1)
    }

    /// Fails if a column that the caller chose is missing, or if no column holds the boards.
    pub fn expect_board_column(&self, chosen: &Columns) -> Result<(), Mistake> {
        self.expect_chosen_columns(chosen)?;
        match self.columns(Role::Board) {
            Some(_) => Ok(()),
            None => Err(Mistake::NoBoardColumn(self.names.clone())),
        }
    }

    /// Fails if a column that the caller chose is missing. Also fails if a column with a role has
    /// the same name as another column. The name of the id may be repeated. So may a name such as
    /// `answer`, because a command that only reads the boards does not use that column.
    pub fn validate(&self, chosen: &Columns) -> Result<(), Mistake> {
        self.expect_chosen_columns(chosen)?;
        let may_repeat = |winner: &Candidate| {
            winner.role == Role::Id || (winner.role == Role::Moves && winner.penalty > 0)
        };
        for winner in self.roles.iter().flatten().filter(|winner| !may_repeat(winner)) {
            let name = self.names[winner.columns.start].to_lowercase();
            if self.count_named(&name) > 1 {
                return Err(malformed(format!("two columns are named {name}; rename one")));
            }
        }
        Ok(())
    }

    /// Fails if a column that the caller chose is missing.
    fn expect_chosen_columns(&self, chosen: &Columns) -> Result<(), Mistake> {
        for name in Role::ALL.into_iter().filter_map(|role| chosen.name_for(role)) {
            if name != NO_COLUMN && self.count_named(name) == 0 {
                let names = quote_column_names(&self.names);
                return Err(malformed(format!(
                    "no column is named {name:?}; choose among {names}"
                )));
            }
        }
        Ok(())
    }

    /// Returns the number of columns that have this name, which must be in lower case.
    fn count_named(&self, name: &str) -> usize {
        self.names.iter().filter(|other| comparable_name(other) == name).count()
    }
}

/// Returns a candidate for each column that the caller chose, or whose name suggests a role.
fn candidates_by_name(names: &[String], chosen: &Columns) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let candidate = |role, penalty| Candidate { role, columns: column..column + 1, penalty };
        let comparable = comparable_name(name);
        let mut is_chosen = false;
        for role in Role::ALL {
            if chosen.name_for(role) == Some(&comparable) {
                candidates.push(candidate(role, 0));
                is_chosen = true;
            }
        }
        if !is_chosen
            && let Some(RoleMatch { role, penalty }) = match_role(name)
            && chosen.name_for(role).is_none()
        {
            candidates.push(candidate(role, penalty));
        }
    }
    candidates
}

/// Returns a candidate for each run of columns whose names differ only in their digits, such as
/// `c0` to `c8`. If the names are only numbers, they must increase by one each time, and
/// `is_header` must be true.
fn cell_run_candidates(names: &[String], is_header: bool) -> Vec<Candidate> {
    let without_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_same_run =
        |name: &String, next: &String| name != next && without_digits(name) == without_digits(next);

    let mut candidates = Vec::new();
    let mut start = 0;
    for run in names.chunk_by(is_same_run) {
        let columns = start..start + run.len();
        start = columns.end;
        if run.len() < MIN_RUN_COLUMNS {
            continue;
        }
        let stem = without_digits(&run[0]);
        let is_named = stem.contains(char::is_alphabetic);
        let is_numbered = is_header && stem.is_empty() && counts_upward(run);
        if is_named || is_numbered {
            let is_goal =
                stem == "g" || match_role(&stem).is_some_and(|found| found.role == Role::Goal);
            let role = if is_goal { Role::Goal } else { Role::Board };
            let penalty = if run.len() >= MIN_LONG_RUN_COLUMNS {
                LONG_RUN_PENALTY
            } else {
                SHORT_RUN_PENALTY
            };
            candidates.push(Candidate { role, columns, penalty });
        }
    }
    candidates
}

/// Returns whether each name is a number that is one more than the name before it.
fn counts_upward(names: &[String]) -> bool {
    names
        .windows(2)
        .all(|pair| parse_number(&pair[0]).map(|value| value + 1.0) == parse_number(&pair[1]))
}
