use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use tilebase::{
    Answer, Counterexample, Estimator, Heuristic, HeuristicCheck, HeuristicValues, Oracle,
};

use crate::{
    args, batch::BatchRun, batch::OracleArgs, context::Context, exit_code::Exit, input::InputArgs,
    input::ReadArgs, output::encoder::Value, output::text,
};

const COLUMNS: &str = "boards,overestimates,inconsistent,mean_error,counterexample,\
    mae,rmse,worst_overestimate,best_move_accuracy,pairs";

const UNTESTED: &str = "consistency not tested: no two of these boards are neighbours";

/// Test whether a heuristic is admissible and consistent: on every board, where a table fits
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check heuristic --heuristic linear-conflict --size 2x5
  tilebase check heuristic -i values.csv")]
pub struct CheckHeuristic {
    /// One of the searches' heuristics
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = args::heuristic())]
    heuristic: Option<Heuristic>,
    /// Let misplaced and manhattan count the blank
    #[arg(long)]
    count_blank: bool,
    /// Where no table fits, check this many scrambled boards
    #[arg(long, value_name = "N", default_value_t = 1000, conflicts_with = "input", value_parser = clap::value_parser!(u64).range(1..))]
    sample: u64,
    /// The seed of that sample [default: a fresh one]
    #[arg(long, value_name = "S", conflicts_with = "input")]
    seed: Option<u64>,
    /// Read your own values from the `board` and `h` columns [default: standard input]
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["heuristic", "count_blank"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    inquiry: OracleArgs,
}

impl CheckHeuristic {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.inquiry.destination.open_for_check(context, COLUMNS)?;
        let mut job = self.inquiry.start(output, context)?;
        let (states, check) = if self.heuristic.is_some() || self.count_blank {
            let (goal, seed) = (self.inquiry.setting.goal(None)?, || args::seed(self.seed));
            let estimator = Estimator::Named(self.heuristic.unwrap_or_default(), self.count_blank);
            let check =
                HeuristicCheck::of_space(&job.oracle, &goal, &estimator, self.sample, seed)?;
            ((!check.is_sample).then(|| check.boards()), check)
        } else {
            let values = read_values(&InputArgs::file(self.input, self.reading), &mut job)?;
            (Some(values.states()), values.check().clone())
        };
        let boards = HumanCount(check.boards());
        if states.is_none() {
            note!(
                "no table fits, so this sampled {boards} boards; a sample can miss those that fail"
            );
        }
        if job.output.is_text() {
            job.output.line(page(&check, states, &job.oracle, job.output.width())?)?;
        } else {
            if let Some(states) = states.filter(|&states| check.boards() < states) {
                note!("the values cover {boards} of {} boards", HumanCount(states));
            }
            let [boards, overestimates, inconsistent] =
                [check.boards(), check.overestimates, check.inconsistent].map(Value::Number);
            let example = check.counterexample.as_ref().map(|example| example.puzzle.start());
            let (error, example) = (Value::real(check.mean_error()), Value::shown(example));
            let [mae, rmse, worst, best] = [
                check.mean_absolute_error(),
                check.root_mean_square_error(),
                Some(check.worst_overestimate),
                check.best_move_accuracy(),
            ]
            .map(Value::real);
            if check.pairs == 0 {
                note!("{UNTESTED}");
            }
            job.output.row(&[
                boards,
                overestimates,
                inconsistent,
                error,
                example,
                mae,
                rmse,
                worst,
                best,
                Value::Number(check.pairs),
            ])?;
        }
        if check.overestimates > 0 {
            context.raise(Exit::No);
        }
        job.output.finish()
    }
}

fn read_values(boards: &InputArgs, job: &mut BatchRun<'_>) -> Result<HeuristicValues> {
    let remedy = "give --heuristic NAME, or a table with board and h columns";
    ensure!(!boards.is_interactive(), "there is no heuristic to check; {remedy}");
    let (mut values, mut unreachable) = (HeuristicValues::default(), 0);
    job.read(boards, |job, records| {
        let with_h = records.iter().filter_map(|record| {
            Some((record, (record.puzzle.as_ref().ok()?, record.number("h")?)))
        });
        let (records, batch): (Vec<_>, Vec<_>) = with_h.unzip();
        let added = values.add(&job.oracle, &batch)?;
        for ((record, (puzzle, _)), added) in records.into_iter().zip(batch).zip(added) {
            match added {
                Ok(Answer::Unreachable) => unreachable += 1,
                Ok(answer) => _ = job.settle(record.line, puzzle, &answer),
                Err(cause) => _ = job.refuse(record, cause, Exit::Bad),
            }
        }
        Ok(())
    })?;
    if unreachable > 0 {
        let boards = text::counted(unreachable, "board");
        warning!("left out {boards} that cannot reach the goal; is --goal right?");
    }
    let is_checked = values.check().boards() > 0 || job.context.exit_code() == Exit::Limit as u8;
    ensure!(is_checked, "there is no value to check; {remedy}");
    Ok(values)
}

/// With no count of all the `states`, the boards are a sample.
fn page(
    check: &HeuristicCheck,
    states: Option<u64>,
    oracle: &Oracle,
    width: usize,
) -> Result<String> {
    let row = |(distance, boards, value): (u32, u64, f64)| {
        let [h, error] = [value, f64::from(distance) - value].map(|mean| format!("{mean:.2}"));
        vec![distance.to_string(), HumanCount(boards).to_string(), h, error]
    };
    let table = text::table(
        &["distance", "boards", "mean h", "distance - h"],
        check.by_distance().map(row),
        0,
        width,
    );
    let (boards, is_whole) = (HumanCount(check.boards()), Some(check.boards()) == states);
    let scope = match states {
        _ if is_whole => format!("all {boards}"),
        Some(all) => format!("{boards} of {}", HumanCount(all)),
        None => format!("{boards} sampled"),
    };
    let so_far = if is_whole { "" } else { " on these" };
    let admissible = match check.overestimates {
        0 => format!("admissible{so_far}: it never overestimates"),
        count => format!(
            "not admissible: it overestimates {}, by up to {:.2}",
            text::counted(count, "board"),
            check.worst_overestimate
        ),
    };
    let pairs = text::counted(check.inconsistent, "pair");
    let consistent = match check.inconsistent {
        _ if check.pairs == 0 => UNTESTED.to_owned(),
        0 => format!("consistent{so_far}: no move changes it by more than 1"),
        _ => format!("not consistent: {pairs} of neighbours differ by more than 1"),
    };
    let [mae, rmse, mean] =
        [check.mean_absolute_error(), check.root_mean_square_error(), check.mean_error()]
            .map(Option::unwrap_or_default);
    let errors = format!(
        "mean absolute error {mae:.2}, root mean square {rmse:.2}; mean of distance - h {mean:.2}"
    );
    let best = match check.best_move_accuracy() {
        Some(share) => format!(
            "the move to the lowest h is optimal {:.1}% of the time",
            (1000.0 * share).floor() / 10.0
        ),
        None if is_whole => "best moves not judged: that takes a byte table in memory".to_owned(),
        None => "best moves not judged: no board has values for all its neighbours".to_owned(),
    };
    let verdicts = [format!("checked {scope} boards"), errors, best, admissible, consistent];
    let mut parts = vec![table, verdicts.join("\n")];
    if let Some(Counterexample { puzzle, value, distance, .. }) = &check.counterexample {
        let (board, moves) = (puzzle.start(), text::moves(*distance as usize));
        let fault = format!("h is {value}, but it is {moves} from the goal.");
        parts.push(text::wrap(
            "",
            &format!("The nearest counterexample is {board}: {fault}"),
            width,
        ));
        let path = oracle.path(puzzle)?.found().unwrap_or_default();
        let steps = board.steps(&path, tilebase::Letters::Blank, oracle.metric());
        parts.push(text::board_strip(steps, width));
    }
    Ok(parts.join("\n\n"))
}
