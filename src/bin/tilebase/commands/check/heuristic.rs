use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use tilebase::{
    Answer, Counterexample, Heuristic, HeuristicCheck, HeuristicValues, Oracle, Resources,
};

use crate::{
    explain::Explainer,
    input::Source,
    options::Setting,
    output::Destination,
    rows::Cell,
    search_options::{self, Effort},
    status::Exit,
    terminal, text,
};

/// Test whether a heuristic is admissible and consistent, on every board
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check heuristic --heuristic linear-conflict --size 2x5
  tilebase check heuristic -i values.csv")]
pub struct CheckHeuristic {
    /// One of the searches' heuristics
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = search_options::heuristic())]
    heuristic: Option<Heuristic>,
    /// Let misplaced and manhattan count the blank
    #[arg(long)]
    count_blank: bool,
    /// Read your own values from the `board` and `h` columns [default: standard input]
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["heuristic", "count_blank"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
}

impl CheckHeuristic {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let mut output = self.destination.open(&[
            "boards",
            "overestimates",
            "inconsistent",
            "mean_error",
            "counterexample",
        ])?;
        let mut oracle = self.setting.oracle(resources)?;
        oracle.set_limits(self.effort.limits());
        let (check, states, exit) = if self.heuristic.is_some() || self.count_blank {
            let (goal, heuristic) = (self.setting.goal(None)?, self.heuristic.unwrap_or_default());
            let check =
                HeuristicCheck::of_heuristic(&mut oracle, &goal, heuristic, self.count_blank)?;
            let states = check.boards();
            (check, states, Exit::Yes)
        } else {
            let (values, exit) = self.read_values(&mut oracle)?;
            (values.check().clone(), values.states(), exit)
        };
        let mut rows = output.rows();
        if rows.is_text() {
            rows.line(format_args!("{}", page(&check, states, &mut oracle, output.width())?))?;
        } else {
            if check.boards() < states {
                terminal::note(format_args!(
                    "the values cover {} of {} boards",
                    HumanCount(check.boards()),
                    HumanCount(states)
                ));
            }
            let [boards, overestimates, inconsistent] =
                [check.boards(), check.overestimates, check.inconsistent].map(Cell::Number);
            let counterexample =
                Cell::shown(check.counterexample.as_ref().map(|example| example.puzzle.start()));
            rows.row(&[
                boards,
                overestimates,
                inconsistent,
                Cell::real(check.mean_error()),
                counterexample,
            ])?;
        }
        output.write(rows)?;
        output.finish()?;
        Ok(exit.max(if check.overestimates == 0 { Exit::Yes } else { Exit::No }))
    }

    fn read_values(&self, oracle: &mut Oracle) -> Result<(HeuristicValues, Exit)> {
        let (source, remedy) = (
            Source::file(self.input.clone(), false),
            "give --heuristic NAME, or a table with board and h columns",
        );
        ensure!(!source.is_interactive(), "there is no heuristic to check; {remedy}");
        let (mut input, mut values) = (source.open(&self.setting)?, HeuristicValues::default());
        let (mut exit, mut explainer, mut unreachable) = (Exit::Yes, Explainer::default(), 0);
        while let Some(records) = input.batch()? {
            let with_h = records.iter().filter_map(|record| {
                let text = record.field("h").map(str::trim).filter(|text| !text.is_empty())?;
                // Some spreadsheets write a decimal comma.
                let value = text.replace(',', ".").parse().unwrap_or(f64::NAN);
                Some((record, (record.puzzle.as_ref().ok()?, value)))
            });
            let (records, batch): (Vec<_>, Vec<_>) = with_h.unzip();
            for (record, added) in records.into_iter().zip(values.add(oracle, &batch)?) {
                match added {
                    Ok(Answer::Unreachable) => unreachable += 1,
                    Ok(answer) => {
                        exit.raise(Exit::of(Some(&answer)));
                        explainer.explain(&input, record, Some(&answer), oracle);
                    }
                    Err(cause) => {
                        terminal::error(format_args!("{}{cause}", input.place(record)));
                        exit.raise(Exit::Bad);
                    }
                }
            }
        }
        if unreachable > 0 {
            terminal::warning(format_args!(
                "left out {} that cannot reach the goal; is --goal right?",
                text::counted(unreachable, "board")
            ));
        }
        ensure!(
            values.check().boards() > 0 || exit == Exit::Limit,
            "there is no value to check; {remedy}"
        );
        Ok((values, exit.max(input.exit)))
    }
}

fn page(check: &HeuristicCheck, states: u64, oracle: &mut Oracle, width: usize) -> Result<String> {
    let mut table = vec![["distance", "boards", "mean h", "mean error"].map(String::from).to_vec()];
    for (distance, boards, value) in check.by_distance() {
        let error = f64::from(distance) - value;
        table.push(vec![
            distance.to_string(),
            HumanCount(boards).to_string(),
            format!("{value:.2}"),
            format!("{error:.2}"),
        ]);
    }
    let (boards, states) = (HumanCount(check.boards()), HumanCount(states));
    let (scope, so_far) = if boards.0 == states.0 {
        (format!("all {boards}"), "")
    } else {
        (format!("{boards} of {states}"), " on these")
    };
    let admissible = match check.overestimates {
        0 => format!("admissible{so_far}: it never overestimates"),
        count => format!("not admissible: it overestimates {}", text::counted(count, "board")),
    };
    let consistent = match check.inconsistent {
        0 => format!("consistent{so_far}: no move changes it by more than 1"),
        count => format!(
            "not consistent: {} of neighbours differ by more than 1",
            text::counted(count, "pair")
        ),
    };
    let error = check.mean_error().unwrap_or(0.0);
    let mut parts = vec![
        text::table(&table, 0, width),
        format!(
            "checked {scope} boards; mean error (distance - h) {error:.2}\n{admissible}\n{consistent}"
        ),
    ];
    if let Some(Counterexample { puzzle, value, distance, .. }) = &check.counterexample {
        let words = format!(
            "The nearest counterexample is {}: h is {value}, but it is {} from the goal.",
            puzzle.start(),
            text::moves(*distance as usize)
        );
        parts.push(text::wrap("", &words, width));
        let path = oracle.path(puzzle)?.found().unwrap_or_default();
        parts.push(text::strip(
            &text::steps(puzzle.start(), &path, tilebase::Letters::Blank).collect::<Vec<_>>(),
            width,
        ));
    }
    Ok(parts.join("\n\n"))
}
