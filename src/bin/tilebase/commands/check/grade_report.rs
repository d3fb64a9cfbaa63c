//! Writes graded answers to the output, and counts their verdicts for a summary. Both
//! `check answers` and `check program` use this file.
//!
//! - A *verdict* is the grade of one answer, such as `optimal` or `illegal`.
//! - A step of a path *loses* moves if it does not bring the board nearer to the goal. For example,
//!   a step away from the goal loses 2 moves: the step itself, and one move to come back.

use std::{collections::BTreeMap, fmt::Write, time::Duration};

use anyhow::Result;
use clap::Args;
use console::Alignment;
use indicatif::HumanCount;
use tilebase::{Grade, Letters, Metric, Oracle, Puzzle, Record, Verdict};

use crate::{
    args::LettersArgs,
    batch::BatchRun,
    exit_code::Exit,
    explain,
    output::{Columns, Row, Value, text},
};

/// For a path that is too long, the text format lists the steps that lose moves. It lists at most
/// this many steps.
const MAX_LOSSES_NAMED: usize = 8;

/// The width of each of the first two columns in the text format. They hold the answer's name and
/// its verdict.
const COLUMN_WIDTH: usize = 10;

/// The flags that decide which answers pass, and what the letters in an answer mean.
#[derive(Args, Clone, Copy)]
pub struct GradingArgs {
    /// Accept any path to the goal, even if it is not a shortest path
    ///
    /// A path then also passes when tilebase cannot find the length of a shortest path.
    #[arg(long)]
    pub allow_longer: bool,
    #[command(flatten)]
    letters: LettersArgs,
}

impl GradingArgs {
    pub fn letters(self) -> Letters {
        self.letters.letters
    }

    /// Returns the exit code for an answer with this `verdict`.
    pub fn outcome(self, verdict: Verdict) -> Exit {
        match verdict {
            _ if verdict.passes(self.allow_longer) => Exit::Success,
            Verdict::Invalid => Exit::BadInput,
            Verdict::Limit => Exit::Limit,
            _ => Exit::Negative,
        }
    }
}

/// What identifies an answer in the report.
pub struct AnswerName<'a> {
    pub id: Option<&'a str>,
    /// Where the answer came from, such as `line 3`. The text format shows this if there is no id.
    pub location: String,
}

impl<'a> AnswerName<'a> {
    pub fn of_record(record: &'a Record) -> Self {
        Self { id: record.field("id"), location: format!("line {}", record.line) }
    }
}

/// One answer with its grade.
pub struct GradedAnswer<'a> {
    pub name: AnswerName<'a>,
    /// This is `None` if the board could not be read.
    pub puzzle: Option<&'a Puzzle>,
    pub grade: Grade,
    /// The length of a shortest path, if it is known.
    pub distance: Option<u32>,
    /// How long the solver ran, for `check program`.
    pub time: Option<Duration>,
}

impl Row for GradedAnswer<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("id", |row| Value::user_text(row.name.id));
        columns.add("board", |row| row.puzzle.map(Puzzle::start).into());
        columns.add("goal", |row| row.puzzle.map(Puzzle::goal).into());
        columns.add("verdict", |row| Value::Display(&row.grade.verdict));
        columns.add("length", |row| row.grade.length.into());
        columns.add("distance", |row| row.distance.into());
        columns.add("step", |row| row.grade.step.into());
        // A note may quote the student's answer, so it needs the same care as any text from the
        // input.
        columns.add("note", |row| Value::user_text(row.note()));
        columns.add_optional("seconds", |row| row.time.into());
    }
}

impl<'a> GradedAnswer<'a> {
    /// Returns an answer with no distance or time.
    pub fn new(name: AnswerName<'a>, puzzle: Option<&'a Puzzle>, grade: Grade) -> Self {
        Self { name, puzzle, grade, distance: None, time: None }
    }

    /// Returns an answer with the verdict `invalid`, for a record whose board could not be read.
    pub fn unreadable(record: &'a Record) -> Self {
        let grade =
            Grade::plain(Verdict::Invalid, explain::unreadable_board(record).unwrap_or_default());
        Self::new(AnswerName::of_record(record), None, grade)
    }

    fn note(&self) -> Option<&str> {
        Some(self.grade.note.as_str()).filter(|note| !note.is_empty())
    }

    /// If the path may be longer than a shortest path, this extends the note with the steps that
    /// lose moves.
    fn note_losses(&mut self, oracle: &Oracle) -> Result<()> {
        if let Verdict::Longer | Verdict::Limit = self.grade.verdict
            && let Some(puzzle) = self.puzzle
            && let Some(path) = &self.grade.path
        {
            let excess = match (self.grade.length, self.distance) {
                (Some(length), Some(distance)) => length.saturating_sub(distance.into()),
                _ => 0,
            };
            if let Some(losses) = describe_losses(&oracle.losses(puzzle, path)?, excess) {
                append(&mut self.grade.note, "; ", &losses);
            }
        }
        Ok(())
    }

    /// Returns the answer as text: its name, its verdict, and the reason, wrapped to `width`.
    fn as_text(&self, metric: Metric, width: usize) -> String {
        let name = self.name.id.filter(|id| !id.is_empty()).unwrap_or(&self.name.location);
        let name = name.replace(char::is_control, " ");
        let name = console::pad_str(&name, COLUMN_WIDTH, Alignment::Left, None);
        let mut reason = self.describe_result(metric);
        if let Some(note) = self.note() {
            append(&mut reason, ": ", note);
        }
        text::wrap(&format!("{name}  {:COLUMN_WIDTH$}  ", self.grade.verdict), &reason, width)
    }

    /// Returns text that names the step at which the answer went wrong. If there is no such step,
    /// the text gives the length of the answer.
    fn describe_result(&self, metric: Metric) -> String {
        let grade = &self.grade;
        if let Some(step) = grade.step {
            return format!("step {step}");
        }
        let Some(length) = grade.length else {
            let is_rightly_unsolvable =
                grade.verdict == Verdict::Optimal && self.distance.is_none();
            return if is_rightly_unsolvable { "no solution".into() } else { String::new() };
        };
        let moves = match &grade.path {
            Some(path) => text::both_lengths(path, metric),
            None => text::moves(length as usize),
        };
        match self.distance {
            Some(distance) if length != u64::from(distance) => {
                format!("{moves}; optimal is {distance}")
            }
            _ => moves,
        }
    }
}

/// Appends `more` to `text`. If `text` is not empty, `separator` goes between them.
fn append(text: &mut String, separator: &str, more: &str) {
    if !text.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}

/// Returns text such as "lost 2 at step 2, 2 at step 7", or `None` if no loss is known.
///
/// `losses` has one entry for each step of a path: the number of moves that the step loses. The
/// first entries may be `None`, which means unknown. `excess` is the length of the path minus the
/// length of a shortest path.
fn describe_losses(losses: &[Option<u8>], excess: u64) -> Option<String> {
    let unknown_steps = losses.iter().take_while(|loss| loss.is_none()).count();
    if unknown_steps == losses.len() {
        return None;
    }
    let mut parts = Vec::new();
    let known_total: u64 = losses.iter().flatten().map(|&loss| u64::from(loss)).sum();
    if excess > known_total {
        parts.push(format!("{} in steps 1 to {unknown_steps}", excess - known_total));
    }

    let mut named = 0;
    let mut lost_later = 0;
    for (step, loss) in (1_u64..).zip(losses) {
        let Some(loss @ 1..) = *loss else { continue };
        if named < MAX_LOSSES_NAMED {
            parts.push(format!("{loss} at step {step}"));
            named += 1;
        } else {
            lost_later += u64::from(loss);
        }
    }
    if lost_later > 0 {
        parts.push(format!("and {} later", HumanCount(lost_later)));
    }
    if parts.is_empty() { None } else { Some(format!("lost {}", parts.join(", "))) }
}

/// Writes graded answers, and counts them by verdict.
pub struct GradeReport {
    allow_longer: bool,
    counts: BTreeMap<Verdict, u64>,
}

impl GradeReport {
    pub fn new(grading: GradingArgs) -> Self {
        Self { allow_longer: grading.allow_longer, counts: BTreeMap::new() }
    }

    /// Counts a verdict for the summary, and writes nothing.
    pub fn count(&mut self, verdict: Verdict) {
        *self.counts.entry(verdict).or_insert(0) += 1;
    }

    /// Writes `answer`, and counts its verdict for the summary.
    pub fn write(&mut self, run: &mut BatchRun, mut answer: GradedAnswer) -> Result<()> {
        self.count(answer.grade.verdict);
        if let Some(letters) = answer.grade.works_as {
            write!(answer.grade.note, ": try --letters {letters}")?;
        }
        if !run.output.is_text() {
            return run.output.row(&answer);
        }
        answer.note_losses(&run.oracle)?;
        let line = answer.as_text(run.oracle.metric(), run.output.width());
        run.output.line(line)
    }

    /// Returns text such as "2 of 3 answers passed: 2 optimal, 1 longer".
    pub fn summary(&self) -> String {
        let mut passed = 0;
        let mut parts = Vec::new();
        for (verdict, count) in &self.counts {
            if verdict.passes(self.allow_longer) {
                passed += count;
            }
            parts.push(format!("{count} {verdict}"));
        }
        let answers = text::counted(self.counts.values().sum(), "answer");
        format!("{} of {answers} passed: {}", HumanCount(passed), parts.join(", "))
    }
}
