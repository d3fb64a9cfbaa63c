use std::{collections::BTreeMap, fmt::Write};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{Answer, Claim, Grade, Record, Resources, Verdict};

use crate::{
    input::{self, Source},
    options::Setting,
    output::Destination,
    rows::Cell,
    search_options::{Effort, Lettering},
    status::Exit,
    terminal, text,
};

const COLUMNS: [&str; 8] = ["id", "board", "goal", "verdict", "length", "distance", "step", "note"];

/// Grade the `moves` column of a file, or else its `distance` column
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv -o grades.csv
  tilebase check answers 013425786 --moves RDRD")]
pub struct Answers {
    #[command(flatten)]
    source: Source,
    /// The answer for the board: letters, words, arrows or tile numbers; -1 for no solution
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Pass a path that reaches the goal but is not shortest
    #[arg(long)]
    allow_longer: bool,
    #[command(flatten)]
    lettering: Lettering,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
}

impl Answers {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let mut output = self.destination.open(&COLUMNS)?;
        let mut oracle = self.setting.oracle(resources)?;
        oracle.set_limits(self.effort.limits());
        let remedy =
            "give BOARD --moves M, or a table with a board column and a moves or distance column";
        ensure!(
            self.moves.is_some() || !self.source.is_interactive(),
            "there are no answers to grade; {remedy}"
        );
        let mut input = self.source.open(&self.setting)?;
        let mut counts = BTreeMap::new();
        while let Some(records) = input.batch()? {
            let has_answers = records.iter().any(|record| self.claim(record).is_some())
                || records.iter().all(|record| record.puzzle.is_err());
            ensure!(has_answers || !counts.is_empty(), "there are no answers to grade; {remedy}");
            let (distances, mut rows) =
                (oracle.distances(&input::puzzles(&records))?, output.rows());
            for (record, distance) in input::paired(&records, distances) {
                let grade = match (&record.puzzle, self.claim(record).zip(distance)) {
                    (Err(cause), _) => Grade::plain(Verdict::Invalid, cause.to_string()),
                    (Ok(puzzle), Some((claim, distance))) => Grade::new(puzzle, claim, distance),
                    (Ok(_), None) => Grade::plain(Verdict::Missing, ""),
                };
                if grade.verdict == Verdict::Invalid && record.puzzle.is_ok() {
                    terminal::error(format_args!("{}{}", input.place(record), grade.note));
                }
                *counts.entry(grade.verdict).or_insert(0) += 1;
                let distance = distance.and_then(Answer::found);
                if rows.is_text() {
                    rows.line(format_args!("{}", line(record, &grade, distance, output.width())))?;
                } else {
                    let [id, board, goal] = input::cells(record);
                    let note =
                        if grade.note.is_empty() { Cell::Empty } else { Cell::Text(&grade.note) };
                    rows.row(&[
                        id,
                        board,
                        goal,
                        Cell::Shown(&grade.verdict),
                        grade.length.into(),
                        distance.into(),
                        grade.step.into(),
                        note,
                    ])?;
                }
            }
            output.write(rows)?;
        }
        output.conclude(&self.summary(&counts))?;
        Ok(counts.into_keys().map(|verdict| self.exit(verdict)).fold(input.exit, Exit::max))
    }

    fn claim<'a>(&'a self, record: &'a Record) -> Option<Claim<'a>> {
        let by_status =
            record.field("status").map(Claim::Distance).filter(|claim| claim.is_no_solution());
        let path = |moves| Claim::Moves(moves, self.lettering.letters);
        self.moves
            .as_deref()
            .map(path)
            .or(by_status)
            .or(record.field("moves").map(path))
            .or(record.field("distance").map(Claim::Distance))
    }

    fn exit(&self, verdict: Verdict) -> Exit {
        match verdict {
            Verdict::Optimal => Exit::Yes,
            Verdict::Longer if self.allow_longer => Exit::Yes,
            Verdict::Invalid => Exit::Bad,
            Verdict::Limit => Exit::Limit,
            _ => Exit::No,
        }
    }

    fn summary(&self, counts: &BTreeMap<Verdict, u64>) -> String {
        let passed: u64 = counts
            .iter()
            .filter(|(verdict, _)| self.exit(**verdict) == Exit::Yes)
            .map(|(_, count)| count)
            .sum();
        let parts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        format!(
            "{passed} of {} passed: {}",
            text::counted(counts.values().sum(), "answer"),
            parts.join(", ")
        )
    }
}

/// Who, the verdict, and why.
fn line(record: &Record, grade: &Grade, distance: Option<u32>, width: usize) -> String {
    let id =
        record.field("id").filter(|id| !id.is_empty()).map(|id| id.replace(char::is_control, " "));
    let who = id.unwrap_or_else(|| format!("line {}", record.line));
    let mut why = match (grade.step, grade.length, distance) {
        (Some(step), _, _) => format!("step {step}"),
        (_, Some(length), Some(distance)) if length != u64::from(distance) => {
            format!("{}; optimal is {distance}", text::moves(length as usize))
        }
        (_, Some(length), _) => text::moves(length as usize),
        (_, None, None) if grade.verdict == Verdict::Optimal => "no solution".into(),
        _ => String::new(),
    };
    if !grade.note.is_empty() {
        let _ = write!(why, "{}{}", if why.is_empty() { "" } else { ": " }, grade.note);
    }
    let who = console::pad_str(&who, 10, console::Alignment::Left, None);
    text::wrap(&format!("{who}  {:10}  ", grade.verdict), &why, width)
}
