//! `histogram -i`: a file's boards beside the exact distribution.

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use tilebase::{Answer, Board, Histogram, Resources};

use super::exact;
use crate::{
    input::{self, Source},
    options::Setting,
    status::Exit,
    text,
};

/// A fair shuffler is called biased this often.
const SIGNIFICANCE: f64 = 0.001;

pub struct Shuffler {
    pub goal: Board,
    pub exact: Histogram,
    /// The file's solvable boards at each distance.
    pub boards: Vec<u64>,
    unsolvable: u64,
    exit: Exit,
}

impl Shuffler {
    pub fn read(source: &Source, setting: &Setting, resources: &Resources) -> Result<Self> {
        let (mut input, mut oracle) = (source.open(setting)?, setting.oracle(resources)?);
        let mut found: Option<Self> = None;
        while let Some(records) = input.batch()? {
            let puzzles = input::puzzles(&records);
            if let (None, Some(first)) = (&found, puzzles.first()) {
                let (goal, exact) =
                    (first.goal().clone(), exact(first.goal(), setting, resources)?);
                found = Some(Self {
                    goal,
                    boards: vec![0; exact.states().len()],
                    exact,
                    unsolvable: 0,
                    exit: Exit::Yes,
                });
            }
            let Some(found) = &mut found else { continue };
            for record in &records {
                let goal = record.puzzle.as_ref().map_or(&found.goal, |puzzle| puzzle.goal());
                let is_alike =
                    (goal.shape(), goal.blank()) == (found.goal.shape(), found.goal.blank());
                ensure!(
                    is_alike,
                    "{}the goal is {goal}, after {}; give one shape and goal a file",
                    input.place(record),
                    found.goal
                );
            }
            for answer in oracle.distances(&puzzles)? {
                match answer {
                    Answer::Found(distance) => {
                        *found
                            .boards
                            .get_mut(distance as usize)
                            .context("the table is wrong; verify it")? += 1
                    }
                    _ => found.unsolvable += 1,
                }
            }
        }
        Ok(Self { exit: input.exit, ..found.context("none of the boards could be read")? })
    }

    pub fn solvable(&self) -> u64 {
        self.boards.iter().sum()
    }

    pub fn exit(&self) -> Exit {
        let is_biased = self.exact.p_value(&self.boards).is_some_and(|p| p < SIGNIFICANCE);
        self.exit.max(if is_biased || self.unsolvable > 0 { Exit::No } else { Exit::Yes })
    }

    pub fn verdict(&self) -> String {
        let solvable = self.solvable();
        let counts = format!(
            "{}, {} unsolvable",
            text::counted(solvable + self.unsolvable, "board"),
            HumanCount(self.unsolvable)
        );
        if solvable == 0 {
            return format!("{counts}\nnone can reach {}; is --goal right?", self.goal);
        }
        let mean =
            (0u64..).zip(&self.boards).map(|(distance, boards)| distance * boards).sum::<u64>()
                as f64
                / solvable as f64;
        let bias = match self.exact.p_value(&self.boards) {
            None => "too few solvable boards to judge bias".to_owned(),
            Some(p) if p < SIGNIFICANCE => format!(
                "biased: these distances are not a fair shuffle's (chi-squared, p < {SIGNIFICANCE})"
            ),
            Some(p) => format!(
                "no sign of bias in the solvable boards' distances (chi-squared, p = {p:.3})"
            ),
        };
        format!("{counts}; mean distance {mean:.2}, expected {:.2}\n{bias}", self.exact.mean())
    }
}
