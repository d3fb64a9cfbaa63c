//! Words for what is no answer. The library gives the cause, and this adds the flag that mends it.

use tilebase::{
    Checked, Error, Fault, Goal, Limit, Metric, Mistake, Notice, Oracle, Puzzle, Record, Search,
    Stop,
};

use crate::{context::Context, exit_code::Exit, output::text::moves};

/// Where a record stands, to go before a message.
pub fn place(name: Option<&str>, line: u64) -> String {
    name.map_or(String::new(), |name| format!("{name}, line {line}: "))
}

/// What to add to the library's message.
pub fn remedy(error: &Error) -> String {
    match error {
        Error::WrongTable { kind, metric, goal, .. } => format!(
            ". Give a --goal that it serves, or build a table for this one:\n  \
             tilebase build {} --goal \"{}\" --kind {kind}{} -o FILE",
            goal.shape(),
            Goal::of(goal),
            metric_flag(*metric)
        ),
        Error::WrongMetric { metric, wanted, .. } => {
            format!("; give --metric {metric}, or build a table with --metric {wanted}")
        }
        Error::Table { fault: Fault::NotATable, .. } => "; `tilebase build` makes one".into(),
        Error::Threads(_) => " with --threads".into(),
        _ => String::new(),
    }
}

/// Why a record has no puzzle, if it has none.
pub fn fault(record: &Record) -> Option<String> {
    let error = record.puzzle.as_ref().err()?;
    Some(record.mistake().and_then(mistake).unwrap_or_else(|| format!("{error}{}", remedy(error))))
}

/// The words for a mistake that a flag mends.
pub fn mistake(mistake: &Mistake) -> Option<String> {
    let remedy = match mistake {
        Mistake::OpenShape(_) => "say which with --size, or put / between the rows",
        Mistake::OtherSize(..) => "correct the board, or --size",
        Mistake::OtherGoal(..) => "leave out that goal, or --goal",
        Mistake::NoGoal => "with --pairs or labels, give each start its goal",
        Mistake::SpareBoard => "give each its own line, or add --pairs for a start and its goal",
        Mistake::Undecodable => "name it with --encoding, or save the file as UTF-8",
        Mistake::NoBoardColumn(_) => "say which with --columns board=NAME",
        _ => return None,
    };
    Some(format!("{mistake}; {remedy}"))
}

pub fn notice(place: &str, notice: &Notice) {
    match notice {
        Notice::TwoBoards => note!("{place}{notice}; if they are, add --pairs"),
        Notice::Encoding(_) => note!("{place}{notice}; if names come out wrong, give --encoding"),
        Notice::NoHeader(_) => note!("{place}{notice}"),
        Notice::ZeroBytes => {
            warning!("{place}{notice}; if names come out wrong, give --encoding utf-16le")
        }
        Notice::UnusedBoards(_) => {
            warning!("{place}{notice}; if they are goals, add --columns goal=NAME")
        }
        Notice::CountingLine => warning!("{place}{notice}; --header skips it"),
        _ => warning!("{place}{notice}"),
    }
}

pub fn unreachable(puzzle: &Puzzle, oracle: &Oracle) -> String {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let (ours, theirs) = (start.parity(), goal.parity());
    let row = if ours.blank_row.is_some() { " plus the blank's row" } else { "" };
    let hint = match oracle.reachable_goal(start) {
        Some((name, distance)) => {
            let board =
                name.board(start.shape()).map_or(String::new(), |board| format!(", {board}"));
            let length =
                distance.map_or(String::new(), |length| format!(", in {}", moves(length as usize)));
            format!("It can reach the goal \"{name}\"{board}{length}: try --goal {name}.")
        }
        None => "Swapping any two tiles makes it solvable.".into(),
    };
    format!(
        "{start} cannot reach {goal}.\n  No move changes the parity of inversions{row}: \
         the board has {ours}, the goal {theirs}.\n  {hint}"
    )
}

pub fn limit(
    puzzle: &Puzzle,
    Stop { limit, lower_bound, .. }: Stop,
    metric: Metric,
    by_beam: bool,
) -> String {
    let bound = moves(lower_bound as usize);
    let cause = format!("the {limit} limit ended the search; any path takes at least {bound}.");
    let flag = match limit {
        Limit::Depth => "--max-depth",
        Limit::Time => "--time-limit",
        Limit::Memory => "--max-memory",
        _ => "--max-nodes",
    };
    if by_beam {
        let width = if limit == Limit::Depth { "larger" } else { "smaller" };
        return format!("{cause}\n  Raise {flag}, or try a {width} --width.");
    }
    let goal = match Goal::of(puzzle.goal()) {
        Goal::Last => String::new(),
        goal => format!(" --goal \"{goal}\""),
    };
    format!(
        "{cause}\n  Raise {flag}, or settle for a path that may be longer, with no limit:\n  \
         tilebase solve \"{}\"{goal}{} --algorithm beam",
        puzzle.start(),
        metric_flag(metric)
    )
}

fn metric_flag(metric: Metric) -> String {
    if metric == Metric::Single { String::new() } else { format!(" --metric {metric}") }
}

/// Reports a search, if the oracle caught it out.
pub fn breach(context: &Context, puzzle: &Puzzle, search: &Search, checked: &Checked) {
    let Some(breach) = checked.breach else { return };
    context.raise(Exit::Caught);
    let (start, goal) = (puzzle.start(), puzzle.goal());
    error!(
        "the oracle disagrees with {search} on {start}, goal {goal}: {breach}.\n  \
         Verify the table, if you gave one; otherwise this is a bug in tilebase, so please report it."
    );
}
