//! `tilebase check answers` grades answers to puzzles, such as the homework of a class. The answers
//! come from a file, or a single answer comes from `--moves` or `--answer`.
//!
//! A *claim* is what an answer states: a path or a distance. A *verdict* is the grade of one
//! answer, such as `optimal` or `illegal`.

use std::{
    collections::HashSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use tilebase::{Claim, Encoding, Exercise, Grade, Gradebook, NotAssigned, Record, Verdict};

use super::{
    grade_report::{AnswerName, GradeReport, GradedAnswer, GradingArgs},
    student_totals,
};
use crate::{
    args::{InputArgs, LimitArgs, OutputArgs, PuzzleArgs},
    batch::{self, Answered, BatchRun},
    context::Context,
    exit_code::Exit,
    input::Input,
    output::Header,
};

/// The size limit for the `--answer` file. The library would refuse a longer path too.
const MAX_ANSWER_BYTES: u64 = 64 << 20;

/// The `moves` column may hold a single number. If that number is below this limit and fails as a
/// path, the student may have meant the number of moves. The user then gets a hint.
const MAX_LIKELY_LENGTH: f64 = 1000.0;

const NO_ANSWERS: &str = "there are no answers to grade; \
    give BOARD --moves M, or a file with a board column and a moves or distance column. \
    If that column has another name, add --columns moves=NAME";

const HINT_NO_NAME: &str = "all rows with no name are totalled as one student";

const HINT_SEVERAL_STUDENTS: &str = "this exercise has an answer already; \
    if the rows come from several students, add --by COLUMN, \
    so that every student must answer every exercise";

const HINT_MOVE_COUNT: &str = "read the number in the moves column as the tiles that move; \
    if it is the number of moves, add --columns distance=moves";

/// Grade the paths or distances in a file of answers
///
/// This grades the column named "moves". If there is no such column, it grades the column named
/// "distance". Any shortest path passes. The exit code is 1 if an answer fails.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv -o grades.csv
  tilebase check answers -i class.csv --assigned exercises.txt --by student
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
    /// exercise, and only the first attempt counts.
    #[arg(long, value_name = "FILE")]
    assigned: Option<PathBuf>,
    /// Give totals for each student; COLUMN holds the students' names
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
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
    pub fn run(mut self, context: &Context) -> Result<()> {
        if let Some(path) = &self.answer {
            self.moves = Some(self.read_answer(context, path)?);
        }
        let mut gradebook = Gradebook::new(self.grading.allow_longer);
        if let Some(path) = &self.assigned {
            gradebook.assign(self.read_exercises(context, path)?);
        }
        let header = match &self.by {
            Some(by) => student_totals::header(by),
            None => Header::of::<GradedAnswer>(),
        };
        let output = self.output.open_for_check(context, header)?;
        let mut run = BatchRun::new(context, &self.puzzle, output)?;
        run.oracle.set_limits(self.limits.limits());
        ensure!(self.moves.is_some() || !self.input.is_interactive(), NO_ANSWERS);
        let mut input = run.open_input(&self.input)?;

        let report = GradeReport::new(self.grading);
        let mut grader = Grader { args: &self, run, report, hints_given: HashSet::new() };
        let mut is_first_batch = true;
        while let Some(records) = grader.run.next_records(&mut input)? {
            if is_first_batch {
                self.expect_columns(&records)?;
                is_first_batch = false;
            }
            grader.grade(&records, &mut gradebook)?;
        }
        grader.finish(&gradebook)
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
        Ok(Encoding::decode(&bytes, self.input.encoding()))
    }

    /// Returns the exercises in the `--assigned` file. Fails if any of them cannot be read.
    fn read_exercises(&self, context: &Context, path: &Path) -> Result<Vec<Exercise>> {
        let mut input = Input::open(context, &self.input.for_second_file(path), &self.puzzle)?;
        input.never_suggest_pairs();
        let mut exercises = Vec::new();
        while let Some(records) = input.next_records()? {
            for record in records {
                let id = record.field("id").map(str::to_owned);
                let Ok(puzzle) = record.puzzle else { continue };
                let mut exercise = Exercise::new(puzzle);
                exercise.id = id;
                exercises.push(exercise);
            }
        }
        ensure!(!input.has_errors(), "some exercises cannot be read; correct {}", path.display());
        Ok(exercises)
    }

    /// Checks the first batch of `records`. Fails if they contain no answer, or lack the column
    /// that `--by` names. Nothing is checked if none of their boards could be read.
    fn expect_columns(&self, records: &[Record]) -> Result<()> {
        if records.iter().all(|record| record.puzzle.is_err()) {
            return Ok(());
        }
        ensure!(records.iter().any(|record| self.claim(record).is_some()), NO_ANSWERS);
        if let Some(by) = &self.by {
            ensure!(
                records.iter().any(|record| record.field(by).is_some()),
                "there is no column {by:?}; give --by a name as the header spells it"
            );
        }
        Ok(())
    }

    /// Returns the answer to grade for `record`. An answer from `--moves` or `--answer` is used if
    /// there is one. Otherwise the answer comes from the record's columns.
    fn claim<'a>(&'a self, record: &'a Record) -> Option<Claim<'a>> {
        let letters = self.grading.letters();
        match &self.moves {
            Some(moves) => Some(Claim::Moves(moves, letters)),
            None => Claim::of(record, letters),
        }
    }

    /// Returns the student who gave the answer in `record`. Without `--by`, the name is empty.
    fn student<'a>(&self, record: &'a Record) -> &'a str {
        let name = self.by.as_ref().and_then(|by| record.field(by));
        name.unwrap_or_default().trim()
    }
}

/// The state of `check answers` while it grades.
struct Grader<'a> {
    args: &'a AnswersArgs,
    run: BatchRun<'a>,
    report: GradeReport,
    /// The hints that have been printed. Each is printed only once.
    hints_given: HashSet<&'static str>,
}

impl Grader<'_> {
    /// Grades a batch of answers, and adds them to the `gradebook` and the report.
    fn grade(&mut self, records: &[Record], gradebook: &mut Gradebook) -> Result<()> {
        let mut claims = Vec::with_capacity(records.len());
        for record in records {
            if let Ok(puzzle) = &record.puzzle {
                // An empty claim gets the verdict `missing`.
                claims.push((puzzle, self.args.claim(record).unwrap_or(Claim::Distance(""))));
            }
        }
        let grades = self.run.oracle.grade(&claims, self.args.grading.allow_longer)?;
        for (record, answered) in batch::with_answers(records, grades) {
            let answer = match answered {
                Some(Answered { puzzle, answer: (grade, distance) }) => GradedAnswer {
                    distance: distance.found(),
                    ..GradedAnswer::new(AnswerName::of_record(record), Some(puzzle), grade)
                },
                None => GradedAnswer::unreadable(record),
            };
            self.add(record, answer, gradebook)?;
        }
        Ok(())
    }

    /// Applies the rules of `--assigned` and `--by` to one answer, and reports it.
    fn add(
        &mut self,
        record: &Record,
        mut answer: GradedAnswer,
        gradebook: &mut Gradebook,
    ) -> Result<()> {
        let has_students = self.args.by.is_some();
        let student = self.args.student(record);
        let attempt = gradebook.add(&[student], answer.puzzle, answer.grade.verdict);
        if let Some(reason) = &attempt.not_assigned {
            answer.grade = Grade::plain(Verdict::Invalid, describe_not_assigned(reason));
        }
        let verdict = answer.grade.verdict;
        // A board that could not be read has been reported already.
        if verdict == Verdict::Invalid && answer.puzzle.is_some() {
            self.run.report_error(record, &answer.grade.note, Exit::BadInput);
        }

        if has_students && student.is_empty() {
            self.hint_once(record, HINT_NO_NAME);
        }
        if attempt.is_repeat {
            if has_students {
                let location = self.run.location(record.line);
                warning!("{location}a second answer to this exercise; only the first counts");
                return Ok(());
            }
            self.hint_once(record, HINT_SEVERAL_STUDENTS);
        }
        self.write(student, answer)?;

        let may_be_length =
            record.number("moves").is_some_and(|number| (0.0..MAX_LIKELY_LENGTH).contains(&number));
        if may_be_length && matches!(verdict, Verdict::Illegal | Verdict::Unfinished) {
            self.hint_once(record, HINT_MOVE_COUNT);
        }
        Ok(())
    }

    fn hint_once(&mut self, record: &Record, hint: &'static str) {
        if self.hints_given.insert(hint) {
            warning!("{}{hint}", self.run.location(record.line));
        }
    }

    /// Adds `answer` to the report, and sets a failing exit code if the answer fails.
    ///
    /// With `--by`, the output rows are totals for each student. Then only the text format lists
    /// single answers, and it lists only the answers that fail.
    fn write<'a>(&mut self, student: &'a str, mut answer: GradedAnswer<'a>) -> Result<()> {
        let outcome = self.args.grading.outcome(answer.grade.verdict);
        self.run.context.raise(outcome);
        if self.args.by.is_some() {
            if outcome == Exit::Success || !self.run.output.is_text() {
                self.report.count(answer.grade.verdict);
                return Ok(());
            }
            answer.name.id = Some(student);
        }
        self.report.write(&mut self.run, answer)
    }

    /// Writes the missing answers, the totals and the summary.
    fn finish(mut self, gradebook: &Gradebook) -> Result<()> {
        for (student, exercise) in gradebook.missing() {
            let name = AnswerName { id: exercise.id.as_deref(), location: "assigned".into() };
            let note = format!("no answer to {}", exercise.puzzle.start());
            let grade = Grade::plain(Verdict::Missing, note);
            self.write(&student[0], GradedAnswer::new(name, Some(&exercise.puzzle), grade))?;
        }
        if let Some(by) = &self.args.by {
            student_totals::write(gradebook, by, &mut self.run.output)?;
        }
        self.run.output.finish_with_summary(&self.report.summary())
    }
}

fn describe_not_assigned(reason: &NotAssigned) -> String {
    match reason {
        NotAssigned::OtherGoal(goal) => format!(
            "this board was assigned with the goal {goal}; give that in a goal column, or as --goal"
        ),
        _ => "this board was not assigned".into(),
    }
}
