//! `tilebase check heuristic` compares a heuristic with the true distances. The heuristic is a
//! built-in one, or the user's own values from a file. `report` writes the findings.

mod report;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use indicatif::HumanCount;
use tilebase::{Answer, Estimator, Heuristic, HeuristicCheck, HeuristicValues, Oracle, Record};

use self::report::Findings;
use crate::{
    args::{InputArgs, LimitArgs, OutputArgs, PuzzleArgs, ReadArgs, values},
    batch::BatchRun,
    context::Context,
    exit_code::Exit,
    output::{Header, text},
};

const HOW_TO_GIVE_A_HEURISTIC: &str = "give --heuristic NAME, or a file with board and h columns";

/// Test whether a heuristic is admissible and consistent
///
/// A heuristic is admissible if it never overestimates the distance, and consistent if no move
/// changes it by more than 1. A built-in heuristic is tested on every board if a full table fits in
/// memory, and otherwise on a sample. The exit code is 1 if it overestimates.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check heuristic --heuristic linear-conflict --size 2x5
  tilebase check heuristic -i values.csv")]
pub struct HeuristicArgs {
    /// The built-in heuristic to test
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::heuristic())]
    heuristic: Option<Heuristic>,
    /// Let the heuristics misplaced and manhattan count the blank as a tile
    #[arg(long, hide_short_help = true)]
    count_blank: bool,
    /// The number of scrambled boards to test, if no full table fits in memory
    #[arg(long, value_name = "N", default_value_t = 1000, conflicts_with = "input")]
    #[arg(value_parser = value_parser!(u64).range(1..), hide_short_help = true)]
    sample: u64,
    /// The random seed for --sample [default: chosen at random, and printed]
    #[arg(long, value_name = "S", conflicts_with = "input", hide_short_help = true)]
    seed: Option<u64>,
    /// Test your own values: a file with board and h columns
    ///
    /// With no --heuristic and no --input, the values are read from standard input.
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["heuristic", "count_blank"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl HeuristicArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.output.open_for_check(context, Header::of::<Findings>())?;
        let mut run = BatchRun::new(context, &self.puzzle, output)?;
        run.oracle.set_limits(self.limits.limits());
        let findings = if self.heuristic.is_some() || self.count_blank {
            self.check_built_in(&run.oracle)?
        } else {
            self.check_values(&mut run)?
        };
        findings.write(&run.oracle, &mut run.output)?;
        if findings.check.overestimates > 0 {
            context.raise(Exit::No);
        }
        run.output.finish()
    }

    fn check_built_in(&self, oracle: &Oracle) -> Result<Findings> {
        let goal = self.puzzle.goal(None)?;
        let heuristic = self.heuristic.clone().unwrap_or_default();
        let estimator = Estimator::Named(heuristic, self.count_blank);
        // A seed is chosen and printed only if a sample turns out to be needed.
        let seed = || values::seed_or_fresh(self.seed);
        let check = HeuristicCheck::of_space(oracle, &goal, &estimator, self.sample, seed)?;
        if check.is_sample {
            note!(
                "no table fits in memory, so this sampled {} boards; \
                 a sample can miss the boards on which the heuristic fails",
                HumanCount(check.boards())
            );
            return Ok(Findings { check, all_boards: None });
        }
        Ok(Findings { all_boards: Some(check.boards()), check })
    }

    /// Checks the values in the `h` column of the input.
    fn check_values(&self, run: &mut BatchRun) -> Result<Findings> {
        let input_args = InputArgs::for_file(self.input.clone(), self.reading.clone());
        ensure!(
            !input_args.is_interactive(),
            "there is no heuristic to check; {HOW_TO_GIVE_A_HEURISTIC}"
        );
        let mut input = run.open_input(&input_args)?;
        let mut user_values = UserValues::default();
        while let Some(records) = run.next_records(&mut input)? {
            user_values.add(run, &records)?;
        }

        let UserValues { values, unreachable, has_hit_limit } = user_values;
        if unreachable > 0 {
            let boards = text::counted(unreachable, "board");
            warning!("left out {boards} that cannot reach the goal; is --goal right?");
        }
        ensure!(
            values.check().boards() > 0 || has_hit_limit,
            "there is no value to check; {HOW_TO_GIVE_A_HEURISTIC}"
        );
        Ok(Findings { check: values.check().clone(), all_boards: Some(values.states()) })
    }
}

/// The user's values so far, and what became of those that could not be checked.
#[derive(Default)]
struct UserValues {
    values: HeuristicValues,
    /// The number of boards that were left out because they cannot reach the goal.
    unreachable: u64,
    /// Whether a board was left out because a limit stopped the search for its distance.
    has_hit_limit: bool,
}

impl UserValues {
    /// Adds the records that have both a board and a value.
    fn add(&mut self, run: &mut BatchRun, records: &[Record]) -> Result<()> {
        let mut used_records = Vec::with_capacity(records.len());
        let mut values = Vec::with_capacity(records.len());
        for record in records {
            if let Ok(puzzle) = &record.puzzle
                && let Some(value) = record.number("h")
            {
                used_records.push(record);
                values.push((puzzle, value));
            }
        }
        let distances = self.values.add(&run.oracle, &values)?;
        for ((record, (puzzle, _)), distance) in used_records.into_iter().zip(values).zip(distances)
        {
            match distance {
                Ok(Answer::Found(_)) => {}
                Ok(Answer::Unreachable) => self.unreachable += 1,
                Ok(limit @ Answer::Limit(_)) => {
                    self.has_hit_limit = true;
                    run.note_answer(record.line, puzzle, &limit);
                }
                Err(cause) => run.report_error(record, cause, Exit::Bad),
            }
        }
        Ok(())
    }
}
