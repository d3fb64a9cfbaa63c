//! Words for answers that are not a number.

use std::fmt::Write;

use tilebase::{
    Algorithm, Answer, Board, Breach, Goal, Limit, Oracle, Puzzle, Record, Search, Stop,
};

use crate::{input::Input, terminal, text::moves};

/// A long batch explains only its first few.
const MOST_NOTES: u64 = 10;

#[derive(Default)]
pub struct Explainer {
    notes: u64,
}

impl Explainer {
    /// Says why there is no path, or what stopped the search for one.
    pub fn explain<T>(
        &mut self,
        input: &Input,
        record: &Record,
        answer: Option<&Answer<T>>,
        oracle: &mut Oracle,
    ) {
        let (Ok(puzzle), Some(answer)) = (&record.puzzle, answer) else { return };
        let words = match answer {
            Answer::Unreachable if self.has_room() => unreachable(puzzle, oracle),
            Answer::Limit(stop) if self.has_room() => limit(puzzle, *stop),
            _ => return,
        };
        terminal::note(format_args!("{}{words}", input.place(record)));
    }

    fn has_room(&mut self) -> bool {
        self.notes += 1;
        if self.notes == MOST_NOTES + 1 {
            terminal::note("further boards are not explained; their rows give their status");
        }
        self.notes <= MOST_NOTES && !terminal::QUIET.load(std::sync::atomic::Ordering::Relaxed)
    }
}

fn unreachable(puzzle: &Puzzle, oracle: &mut Oracle) -> String {
    let (start, goal, shape) = (puzzle.start(), puzzle.goal(), puzzle.shape());
    let by_row = shape.cols() % 2 == 0;
    let parity = |board: &Board| {
        let (inversions, row) = (board.inversions(), board.blank() / shape.cols() + 1);
        let word = |number: usize| ["even", "odd"][number % 2];
        if by_row {
            format!("{inversions} + {row} ({})", word(inversions + row))
        } else {
            format!("{inversions} ({})", word(inversions))
        }
    };
    let measure = if by_row { "inversions plus the blank's row" } else { "inversions" };
    let mut text = format!(
        "{start} cannot reach {goal}.\n  No move changes the parity of {measure}: \
         the board has {}, the goal {}.\n  ",
        parity(start),
        parity(goal)
    );
    let reachable = [Goal::Last, Goal::First, Goal::Spiral].into_iter().find_map(|name| {
        let other = Puzzle::new(start.clone(), name.board(shape).ok()?).ok()?;
        other.is_solvable().then_some((name, other))
    });
    let Some((name, other)) = reachable else {
        return text + "Swapping any two tiles makes it solvable.";
    };
    let _ = write!(text, "It can reach the goal \"{name}\", {}", other.goal());
    // A hint is not worth a long wait.
    let mut search = Search::new(Algorithm::Oracle);
    search.limits.nodes = Some(10_000_000);
    let solved = oracle.solve(&[&other], &search).ok();
    if let Some(distance) = solved.and_then(|solved| solved.first()?.distance.found()) {
        let _ = write!(text, ", in {}", moves(distance as usize));
    }
    text + &format!(": try --goal {name}.")
}

fn limit(puzzle: &Puzzle, Stop { limit, lower_bound, .. }: Stop) -> String {
    let flag = match limit {
        Limit::Time => "--time-limit",
        Limit::Depth => "--max-depth",
        Limit::Memory => "--max-memory",
        _ => "--max-nodes",
    };
    let bound = moves(lower_bound as usize);
    let mut text = format!(
        "the {limit} limit ended the search; any path takes at least {bound}.\n  Raise {flag}"
    );
    if limit == Limit::Depth {
        return text + ".";
    }
    let doubt = if puzzle.shape().rows().max(puzzle.shape().cols()) > 7 {
        " (on a board this long, that can fail too)"
    } else {
        ""
    };

    let _ = write!(
        text,
        ", or settle for a path that may be longer{doubt}:\n  tilebase solve \"{}\"{} \
         --algorithm astar --heuristic linear-conflict --weight 10",
        puzzle.start(),
        match Goal::of(puzzle.goal()) {
            Goal::Last => String::new(),
            goal => format!(" --goal \"{goal}\""),
        }
    );
    text
}

/// Reports a search that the oracle caught out.
pub fn breach(puzzle: &Puzzle, search: &Search, breach: Breach) {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    terminal::error(format_args!(
        "the oracle disagrees with {search} on {start}, goal {goal}: {breach}.\n  \
         Verify the table, if you gave one; otherwise this is a bug in tilebase, so please report it."
    ));
}
