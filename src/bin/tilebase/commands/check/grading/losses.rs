//! Describes the steps of a path that lose moves.
//!
//! A step *loses* moves if it does not bring the board nearer to the goal. For example, a step away
//! from the goal loses 2 moves: the step itself, and one move to come back.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Grade, Oracle, Puzzle, Verdict};

/// The text format lists at most this many steps that lose moves.
const MAX_STEPS_NAMED: usize = 8;

/// What is known about the losses of one path.
#[derive(Default)]
pub struct Losses {
    /// The number of steps at the start of the path whose losses were not found.
    unknown_steps: usize,
    /// The moves that those steps lose together, if that is known.
    lost_in_unknown_steps: Option<u64>,
    /// The number of each later step that loses moves, counted from 1, and the moves that it loses.
    steps: Vec<(usize, u8)>,
}

impl Losses {
    /// Finds the losses of the path in `grade`. `distance` is the length of a shortest path, if it
    /// is known. There are no losses if the answer has no legal path, or the puzzle has no
    /// solution.
    pub fn find(
        oracle: &Oracle,
        puzzle: &Puzzle,
        grade: &Grade,
        distance: Option<u32>,
    ) -> Result<Self> {
        let Some(path) = &grade.path else { return Ok(Self::default()) };
        if grade.verdict == Verdict::Optimal || !puzzle.is_solvable() {
            return Ok(Self::default());
        }
        let losses = oracle.losses(puzzle, path)?;
        let mut steps = Vec::new();
        for (step, loss) in (1..).zip(&losses) {
            if let Some(loss @ 1..) = *loss {
                steps.push((step, loss));
            }
        }

        // The losses of a whole solution add up to the moves that it has too many.
        let known_total: u64 = steps.iter().map(|&(_, loss)| u64::from(loss)).sum();
        let lost_in_unknown_steps = match distance {
            Some(distance) if grade.verdict == Verdict::Longer => {
                (losses.len() as u64).checked_sub(u64::from(distance) + known_total)
            }
            _ => None,
        };
        let unknown_steps = losses.iter().take_while(|loss| loss.is_none()).count();
        Ok(Self { unknown_steps, lost_in_unknown_steps, steps })
    }

    /// Returns the text for the column `losses`, such as `2:2 7:2`. Steps whose losses were not
    /// found are one range, such as `1-5:2`, or `1-5:?` if even their sum is unknown.
    pub fn as_column(&self) -> String {
        let mut parts = Vec::new();
        match self.lost_in_unknown_steps {
            _ if self.unknown_steps == 0 => {}
            Some(0) => {}
            Some(lost) => parts.push(format!("1-{}:{lost}", self.unknown_steps)),
            None => parts.push(format!("1-{}:?", self.unknown_steps)),
        }
        parts.extend(self.steps.iter().map(|(step, loss)| format!("{step}:{loss}")));
        parts.join(" ")
    }

    /// Returns text such as "lost 2 at step 2, 2 at step 7", or `None` if no such step is known.
    pub fn as_sentence(&self) -> Option<String> {
        let mut parts = Vec::new();
        if let Some(lost @ 1..) = self.lost_in_unknown_steps {
            parts.push(format!("{lost} in steps 1 to {}", self.unknown_steps));
        }
        let (named, later) = self.steps.split_at(self.steps.len().min(MAX_STEPS_NAMED));
        parts.extend(named.iter().map(|(step, loss)| format!("{loss} at step {step}")));
        if !later.is_empty() {
            let lost: u64 = later.iter().map(|&(_, loss)| u64::from(loss)).sum();
            parts.push(format!("and {} later", HumanCount(lost)));
        }
        if parts.is_empty() { None } else { Some(format!("lost {}", parts.join(", "))) }
    }
}
