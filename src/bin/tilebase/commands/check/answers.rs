//! `tilebase check answers` grades answers to puzzles, such as the homework of a class. The answers
//! come from a file, or a single answer comes from `--moves` or `--answer`.
//!
//! A *claim* is what an answer states: a path or a distance. A *verdict* is the grade of one
//! answer, such as `optimal` or `illegal`.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::Args;
use tilebase::{AnswerColumns, Claim, Encoding, Record, Reservation, Verdict};

use super::grading::{Author, GradeReport, GradedAnswer, GradingArgs};
use crate::{
    args::{InputArgs, LimitArgs, OutputArgs, PuzzleArgs},
    batch::{self, Answered, BatchRun},
    context::Context,
    input::Input,
};

/// The size limit for the `--answer` file. The library would refuse a longer path too.
const MAX_ANSWER_BYTES: u64 = 64 << 20;

/// Reading an answer takes about this many times its size in memory.
const COPIES_OF_ANSWER: usize = 6;

/// The memory for one record of the `--assigned` file, with a few short fields.
const BYTES_PER_EXERCISE: usize = 768;

/// The `moves` column may hold a single number. If that number is below this limit and fails as a
/// path, the student may have meant the number of moves. The user then gets a hint.
const MAX_LIKELY_LENGTH: f64 = 1000.0;

const NO_ANSWERS: &str = "there are no answers to grade; \
    give BOARD --moves M, or a file with a board column and a moves or distance column. \
    If that column has another name, add --columns moves=NAME";

const HINT_MOVE_COUNT: &str = "read the number in the moves column as the tiles that move; \
    if it is the number of moves, add --columns distance=moves";

/// Grade the paths or distances in a file of answers
///
/// This grades the column named "moves". If there is no such column, it grades a column such as
/// "answer" or "response", and the column "distance". Every claim in an answer must be true, and
/// any shortest path passes. The exit code is 1 if an answer fails.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv -o grades.csv
  tilebase check answers -i class.csv --assigned exercises.txt --by student
  tilebase check answers -i responses.jsonl --require path --keep model -o grades.csv
  tilebase check answers 013425786 --moves RDRD")]
pub struct AnswersArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The answer to grade for BOARD, such as RDRD
    ///
    /// You can write the moves as letters, as words, as arrows, or as the numbers on the tiles that
    /// move. The answer -1 means that the board has no solution.
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read the answer for BOARD from a file, instead of --moves
    #[arg(long, value_name = "FILE", conflicts_with = "moves", hide_short_help = true)]
    answer: Option<PathBuf>,
    /// A file of the boards that were assigned as exercises
    ///
    /// An exercise with no answer fails with the verdict "missing". An answer to a board that was
    /// not assigned fails with the verdict "invalid". With --by, every student must answer every
    /// exercise, and only the first attempt counts. If this file also has the column of --by, each
    /// student is given only the rows with their name.
    #[arg(long, value_name = "FILE")]
    assigned: Option<PathBuf>,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl AnswersArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let report = GradeReport::new(&self.grading, Author::Input, &context.resources)?;
        let answer_file =
            self.answer.as_ref().map(|path| self.read_answer(context, path)).transpose()?;
        let exercises =
            self.assigned.as_ref().map(|path| self.read_exercises(context, path)).transpose()?;
        let output = self.output.open_for_check(context, report.header())?;
        let mut run = BatchRun::new(context, &self.puzzle, output)?;
        run.oracle.set_limits(self.limits.limits());

        let letters = self.grading.letters();
        let given = match (&self.moves, &answer_file) {
            (Some(moves), _) => Some(Claim::Moves(moves, letters)),
            (None, Some(text)) => Some(Claim::Text(text, letters)),
            (None, None) => None,
        };
        ensure!(given.is_some() || !self.input.is_interactive(), NO_ANSWERS);
        let mut input = run.open_input(&self.input)?;

        let mut grader = Grader { args: &self, run, report, given, columns: None, exercises };
        let mut has_started = false;
        while let Some(records) = grader.run.next_records(&mut input)? {
            // Rows whose boards cannot be read say little about the columns of the file.
            if !has_started && records.iter().any(|record| record.puzzle.is_ok()) {
                grader.start(&records)?;
                has_started = true;
            }
            grader.grade(&records)?;
        }
        grader.finish()
    }

    /// Returns the text of the `--answer` file.
    fn read_answer(&self, context: &Context, path: &Path) -> Result<String> {
        context.files.note_input(path);
        let name = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_ANSWER_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name} (check its name)"))?;
        ensure!(
            bytes.len() as u64 <= MAX_ANSWER_BYTES,
            "{name} is too long for one answer; check its name"
        );
        Reservation::new(&context.resources, "reading the file of --answer")
            .grow_to(bytes.len() * COPIES_OF_ANSWER)?;
        Ok(Encoding::decode(&bytes, self.input.encoding()))
    }

    /// Returns the records of the `--assigned` file. Fails if any of them cannot be read.
    fn read_exercises(&self, context: &Context, path: &Path) -> Result<Vec<Record>> {
        let mut input = Input::open(context, &self.input.for_second_file(path), &self.puzzle)?;
        input.never_suggest_pairs();
        let mut exercises = Vec::new();
        let mut memory = Reservation::new(&context.resources, "reading the file of --assigned");
        while let Some(records) = input.next_records()? {
            exercises.extend(records);
            memory.grow_to(exercises.len() * BYTES_PER_EXERCISE)?;
        }
        ensure!(!input.has_errors(), "some exercises cannot be read; correct {}", path.display());
        Ok(exercises)
    }
}

/// The state of `check answers` while it grades.
struct Grader<'a> {
    args: &'a AnswersArgs,
    run: BatchRun<'a>,
    report: GradeReport<'a>,
    /// The answer from `--moves` or `--answer`. It is used for every board.
    given: Option<Claim<'a>>,
    /// The columns that hold the answers, if no answer is `given`.
    columns: Option<AnswerColumns>,
    /// The exercises of `--assigned`, until they are passed to the report.
    exercises: Option<Vec<Record>>,
}

impl Grader<'_> {
    /// Chooses the columns from the first `records`, and says which were chosen. Fails if a column
    /// is missing.
    fn start(&mut self, records: &[Record]) -> Result<()> {
        if self.given.is_none() {
            let columns = AnswerColumns::choose(records).context(NO_ANSWERS)?;
            explain_columns(&columns);
            self.columns = Some(columns);
        }
        self.report.find_columns(&mut self.run, records)?;
        self.assign_exercises();
        Ok(())
    }

    fn assign_exercises(&mut self) {
        if let Some(exercises) = self.exercises.take()
            && self.report.assign(&exercises)
        {
            note!("the file of --assigned names students, so each is given only their own rows");
        }
    }

    /// Grades a batch of answers, and adds them to the report.
    fn grade(&mut self, records: &[Record]) -> Result<()> {
        let mut claims = Vec::with_capacity(records.len());
        for record in records {
            if let Ok(puzzle) = &record.puzzle {
                claims.push((puzzle, self.claim(record)?));
            }
        }
        let grades = self.run.oracle.grade_with(&claims, &self.args.grading.options())?;

        for (record, answered) in batch::with_answers(records, grades) {
            let Some(Answered { answer: (grade, distance), .. }) = answered else {
                self.report.add(&mut self.run, GradedAnswer::unreadable(record))?;
                continue;
            };
            let may_be_length = matches!(grade.verdict, Verdict::Illegal | Verdict::Unfinished)
                && record
                    .number("moves")
                    .is_some_and(|number| (0.0..MAX_LIKELY_LENGTH).contains(&number));
            let mut answer = GradedAnswer::of_record(record, grade);
            answer.distance = distance.found();
            self.report.add(&mut self.run, answer)?;
            if may_be_length {
                self.report.hint_once(&self.run.location(record.line), HINT_MOVE_COUNT);
            }
        }
        Ok(())
    }

    /// Returns the answer to grade for `record`.
    fn claim<'r>(&'r self, record: &'r Record) -> Result<Claim<'r>> {
        let Some(columns) = &self.columns else { return self.given.context(NO_ANSWERS) };
        columns.claim(record, self.args.grading.letters()).map_err(|cause| {
            anyhow!("{}{cause} with --columns moves=NAME", self.run.location(record.line))
        })
    }

    fn finish(mut self) -> Result<()> {
        self.assign_exercises();
        let summary = self.report.finish(&mut self.run)?;
        self.run.output.finish_with_summary(&summary)
    }
}

/// Says which columns are graded, unless that is just `moves`. Warns of other columns of answers.
fn explain_columns(columns: &AnswerColumns) {
    match columns.graded()[..] {
        [name] if !name.eq_ignore_ascii_case("moves") => note!("grading the column {name:?}"),
        [answer, distance] => note!("grading the columns {answer:?} and {distance:?}"),
        _ => {}
    }
    for name in columns.ignored() {
        warning!("the column {name:?} is not graded; to grade it, add --columns moves=NAME");
    }
}
