use std::{collections::HashSet, fs::File, io::Read, path::PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use tilebase::{Answer, Claim, Encoding, Grade, Record, Verdict};

use super::{
    class::Roll,
    marks::{self, Grading, Mark, Marks},
};
use crate::{
    batch, batch::BatchRun, batch::Case, batch::OracleArgs, context::Context, exit_code::Exit,
    explain, input::InputArgs, input::read_ahead::InputBatch,
};

/// No path that can be read is longer.
const MOST_BYTES: u64 = 64 << 20;

const NO_ANSWERS: &str = "there are no answers to grade; \
    give BOARD --moves M, or a table with a board column and a moves or distance column, \
    or name that with --columns moves=NAME";

const SHARED_EXERCISE: &str = "this exercise has an answer already; \
    if the rows are several students', add --by COLUMN, so that each owes every exercise";

const COUNTED_MOVES: &str = "took the number under moves for the tiles moved; \
    if the column counts them, add --columns distance=moves";

/// Grade the `moves` column of a file, or else its `distance` column
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv -o grades.csv
  tilebase check answers -i class.csv --assigned exercises.txt --by student
  tilebase check answers 013425786 --moves RDRD")]
pub struct Answers {
    #[command(flatten)]
    boards: InputArgs,
    /// The answer for the board: letters, words, arrows or tile numbers; -1 for no solution
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read that answer from a file
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    answer: Option<PathBuf>,
    /// The exercises: one that is not answered is missing, and any other board invalid
    #[arg(long, value_name = "FILE")]
    assigned: Option<PathBuf>,
    /// Give totals for each value of this column, such as each student
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    grading: Grading,
    #[command(flatten)]
    inquiry: OracleArgs,
}

impl Answers {
    pub fn run(mut self, context: &Context) -> Result<()> {
        // No format has to quote such a name.
        let by =
            self.by.as_ref().map(|by| by.replace(|c: char| !c.is_alphanumeric() && c != ' ', "_"));
        let columns =
            by.as_ref().map_or(marks::COLUMNS, |by| format!("{by},answers,passed").leak());
        self.moves = self.read_answer(context)?.or(self.moves);
        let mut roll = self.read_exercises(context)?;
        let output = self.inquiry.destination.open_for_check(context, columns)?;
        let mut job = self.inquiry.start(output, context)?;
        ensure!(self.moves.is_some() || !self.boards.is_interactive(), NO_ANSWERS);
        let (mut marks, mut is_first) = (Marks::new(self.grading), true);
        let mut hints = HashSet::new();
        let mut hint = |place: String, words: &'static str| {
            if hints.insert(words) {
                warning!("{place}{words}");
            }
        };
        job.read(&self.boards, |job, records| {
            if std::mem::take(&mut is_first) && records.iter().any(|record| record.puzzle.is_ok()) {
                ensure!(records.iter().any(|record| self.claim(record).is_some()), NO_ANSWERS);
                if let Some(by) = &self.by {
                    let is_there = records.iter().any(|record| record.field(by).is_some());
                    ensure!(
                        is_there,
                        "there is no column {by:?}; give --by a name as the header spells it"
                    );
                }
            }
            let claims = records.iter().filter_map(|record| {
                Some((
                    record.puzzle.as_ref().ok()?,
                    self.claim(record).unwrap_or(Claim::Distance("")),
                ))
            });
            let grades =
                job.oracle.grade(&claims.collect::<Vec<_>>(), self.grading.allow_longer)?;
            for (record, case) in batch::paired(records, grades) {
                let mark = Self::mark(job, record, case, &roll);
                let verdict = mark.grade.verdict;
                let name = self.by.as_ref().and_then(|by| record.field(by)).unwrap_or("").trim();
                if by.is_some() && name.is_empty() {
                    hint(job.place(record), "rows with no name are totalled as one student's");
                }
                match roll.count(name, mark.puzzle, marks.exit(verdict) == Exit::Yes) {
                    true => {}
                    false if by.is_none() => hint(job.place(record), SHARED_EXERCISE),
                    false => {
                        let place = job.place(record);
                        warning!("{place}a second answer to this exercise; the first counts");
                        continue;
                    }
                }
                self.enter(job, &mut marks, name, mark)?;
                let is_count = record.number("moves").is_some_and(|it| (0.0..1000.0).contains(&it));
                if is_count && matches!(verdict, Verdict::Illegal | Verdict::Unfinished) {
                    hint(job.place(record), COUNTED_MOVES);
                }
            }
            Ok(())
        })?;
        for (name, record) in roll.missing() {
            let (puzzle, who) =
                (record.puzzle.as_ref().ok(), (record.field("id"), "assigned".into()));
            let note = puzzle.map(|puzzle| format!("no answer to {}", puzzle.start()));
            let grade = Grade::plain(Verdict::Missing, note.unwrap_or_default());
            self.enter(&mut job, &mut marks, name, Mark::unsearched(who, puzzle, grade))?;
        }
        by.map(|by| roll.write_totals(&by, &mut job.output)).transpose()?;
        job.output.conclude(&marks.summary())
    }

    fn read_answer(&self, context: &Context) -> Result<Option<String>> {
        let Some(path) = &self.answer else { return Ok(None) };
        let mut bytes = Vec::new();
        context.files.note_input(path);
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {} (check its name)", path.display()))?;
        ensure!(
            bytes.len() as u64 <= MOST_BYTES,
            "{} is too long for one answer; check its name",
            path.display()
        );
        Ok(Some(Encoding::decode(&bytes, self.boards.encoding())))
    }

    fn read_exercises(&self, context: &Context) -> Result<Roll> {
        let mut roll = Roll::default();
        if let Some(path) = &self.assigned {
            let mut input = self.boards.beside(path).open(context, &self.inquiry.setting)?;
            input.is_never_paired = true;
            while let Some(InputBatch::Records(records)) = input.next(context, false)? {
                roll.assign(records);
            }
            ensure!(!input.has_errors, "some exercises cannot be read; correct {}", path.display());
        }
        Ok(roll)
    }

    fn claim<'a>(&'a self, record: &'a Record) -> Option<Claim<'a>> {
        let letters = self.grading.lettering.letters;
        self.moves
            .as_deref()
            .map(|moves| Claim::Moves(moves, letters))
            .or_else(|| Claim::of(record, letters))
    }

    fn mark<'a>(
        job: &BatchRun,
        record: &'a Record,
        case: Case<'a, (Grade, Answer<u32>)>,
        roll: &Roll,
    ) -> Mark<'a> {
        let (who, invalid) = (marks::who(record), |note| Grade::plain(Verdict::Invalid, note));
        let Some((puzzle, (grade, distance))) = case else {
            return Mark::unsearched(
                who,
                None,
                invalid(explain::fault(record).unwrap_or_default()),
            );
        };
        let grade = roll.objection(puzzle).map_or(grade, invalid);
        if grade.verdict == Verdict::Invalid {
            job.refuse(record, &grade.note, Exit::Bad);
        }
        Mark { distance: distance.found(), ..Mark::unsearched(who, Some(puzzle), grade) }
    }

    /// Beside totals, only the text has room to say what each student has failed.
    fn enter(&self, job: &mut BatchRun, marks: &mut Marks, name: &str, mark: Mark) -> Result<()> {
        let exit = marks.exit(mark.grade.verdict);
        job.context.raise(exit);
        if self.by.is_none() {
            return marks.write(job, mark);
        }
        if exit != Exit::Yes && job.output.is_text() {
            return marks.write(job, Mark { who: (Some(name), mark.who.1), ..mark });
        }
        marks.count(mark.grade.verdict);
        Ok(())
    }
}
