//! Words for answers that are not a number.

use std::fmt::Write;

use tilebase::{Answer, Board, Goal, Oracle, Puzzle};

use crate::terminal;

/// A long batch explains only its first few.
const MOST_NOTES: u64 = 10;

#[derive(Default)]
pub struct Explainer {
    notes: u64,
}

impl Explainer {
    /// Says why there is no path, and which goal may have been meant.
    pub fn unreachable(
        &mut self,
        place: impl Fn() -> String,
        puzzle: &Puzzle,
        oracle: &mut Oracle,
    ) {
        if self.has_room() {
            terminal::note(format_args!("{}{}", place(), unreachable(puzzle, oracle)));
        }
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
    if let Ok(Answer::Found(distance)) = oracle.distance(&other) {
        let _ = write!(text, ", in {}", moves(distance as usize));
    }
    text + &format!(": try --goal {name}.")
}

/// "1 move", "46,702 moves".
pub fn moves(count: usize) -> String {
    format!("{} move{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}
