//! Verdicts as rows or lines, and their sum.

use std::{collections::BTreeMap, fmt::Write};

use anyhow::Result;
use clap::Args;
use tilebase::{Grade, Metric, Puzzle, Record, Verdict};

use crate::{
    args::LettersArgs, batch::BatchRun, exit_code::Exit, output::encoder::Value, output::text,
};

pub const COLUMNS: &str = "id,board,goal,verdict,length,distance,step,note";

/// A line names this many of the steps that lose moves.
const MOST_LOSSES: usize = 8;

#[derive(Args, Clone, Copy)]
pub struct Grading {
    /// Pass a path that reaches the goal but is not shortest, or not known to be
    #[arg(long)]
    pub allow_longer: bool,
    #[command(flatten)]
    pub lettering: LettersArgs,
}

/// An answer's id, and its place for want of one.
pub type Who<'a> = (Option<&'a str>, String);

pub fn who(record: &Record) -> Who<'_> {
    (record.field("id"), format!("line {}", record.line))
}

pub struct Mark<'a> {
    pub who: Who<'a>,
    pub puzzle: Option<&'a Puzzle>,
    pub grade: Grade,
    pub distance: Option<u32>,
    pub seconds: Option<f64>,
}

impl<'a> Mark<'a> {
    pub fn unsearched(who: Who<'a>, puzzle: Option<&'a Puzzle>, grade: Grade) -> Self {
        Self { who, puzzle, grade, distance: None, seconds: None }
    }
}

pub struct Marks {
    allow_longer: bool,
    counts: BTreeMap<Verdict, u64>,
}

impl Marks {
    pub fn new(grading: Grading) -> Self {
        Self { allow_longer: grading.allow_longer, counts: BTreeMap::new() }
    }

    pub fn count(&mut self, verdict: Verdict) {
        *self.counts.entry(verdict).or_insert(0) += 1;
    }

    /// Counts it too.
    pub fn write(&mut self, job: &mut BatchRun, mark: Mark) -> Result<()> {
        let Mark { who, puzzle, mut grade, distance, seconds } = mark;
        self.count(grade.verdict);
        if let Some(other) = grade.works_as {
            write!(grade.note, ": try --letters {other}")?;
        }
        if job.output.is_text() {
            if let (Verdict::Longer | Verdict::Limit, Some(puzzle), Some(path)) =
                (grade.verdict, puzzle, &grade.path)
            {
                let lengths = grade.length.zip(distance);
                let wasted = lengths.map_or(0, |(all, least)| all.saturating_sub(least.into()));
                let mut notes = vec![grade.note, lost(&job.oracle.losses(puzzle, path)?, wasted)];
                notes.retain(|note| !note.is_empty());
                grade.note = notes.join("; ");
            }
            let line = line(&who, &grade, distance, job.oracle.metric(), job.output.width());
            return job.output.line(line);
        }
        let [board, goal] =
            puzzle.map_or([Value::Empty; 2], |it| [it.start(), it.goal()].map(Value::Board));
        let (id, verdict) = (who.0.map_or(Value::Empty, Value::Text), Value::Shown(&grade.verdict));
        let note = if grade.note.is_empty() { Value::Empty } else { Value::Text(&grade.note) };
        let (length, step, seconds) =
            (grade.length.into(), grade.step.into(), seconds.map_or(Value::Empty, Value::Seconds));
        job.output.row(&[id, board, goal, verdict, length, distance.into(), step, note, seconds])
    }

    pub fn exit(&self, verdict: Verdict) -> Exit {
        match verdict {
            _ if verdict.passes(self.allow_longer) => Exit::Yes,
            Verdict::Invalid => Exit::Bad,
            Verdict::Limit => Exit::Limit,
            _ => Exit::No,
        }
    }

    pub fn summary(&self) -> String {
        let good = self.counts.iter().filter(|(verdict, _)| verdict.passes(self.allow_longer));
        let passed = indicatif::HumanCount(good.map(|(_, all)| all).sum());
        let parts: Vec<_> =
            self.counts.iter().map(|(verdict, all)| format!("{all} {verdict}")).collect();
        let answers = text::counted(self.counts.values().sum(), "answer");
        format!("{passed} of {answers} passed: {}", parts.join(", "))
    }
}

/// Who, the verdict, and why.
fn line(
    (id, place): &Who,
    grade: &Grade,
    distance: Option<u32>,
    metric: Metric,
    width: usize,
) -> String {
    let who = id.filter(|id| !id.is_empty()).unwrap_or(place).replace(char::is_control, " ");
    let moves = |length: u64| match &grade.path {
        Some(path) => text::both_lengths(path, metric),
        None => text::moves(length as usize),
    };
    let mut why = match (grade.step, grade.length, distance) {
        (Some(step), _, _) => format!("step {step}"),
        (_, Some(length), Some(distance)) if length != u64::from(distance) => {
            format!("{}; optimal is {distance}", moves(length))
        }
        (_, Some(length), _) => moves(length),
        (_, None, None) if grade.verdict == Verdict::Optimal => "no solution".into(),
        _ => String::new(),
    };
    if !grade.note.is_empty() {
        let _ = write!(why, "{}{}", if why.is_empty() { "" } else { ": " }, grade.note);
    }
    let who = console::pad_str(&who, 10, console::Alignment::Left, None);
    text::wrap(&format!("{who}  {:10}  ", grade.verdict), &why, width)
}

/// Where the `wasted` moves went, as far as the `losses` of each step are known.
fn lost(losses: &[Option<u8>], wasted: u64) -> String {
    let unknown = losses.iter().take_while(|loss| loss.is_none()).count();
    let known =
        (1..).zip(losses).filter_map(|(step, loss)| Some((step, loss.filter(|&it| it > 0)?)));
    let early = wasted.saturating_sub(known.clone().map(|(_, loss)| u64::from(loss)).sum());
    let mut parts = Vec::from_iter((early > 0).then(|| format!("{early} in steps 1 to {unknown}")));
    parts.extend(
        known
            .clone()
            .take(MOST_LOSSES)
            .map(|(step, loss): (u64, _)| format!("{loss} at step {step}")),
    );
    let later: u64 = known.skip(MOST_LOSSES).map(|(_, loss)| u64::from(loss)).sum();
    parts.extend((later > 0).then(|| format!("and {} later", indicatif::HumanCount(later))));
    if unknown == losses.len() || parts.is_empty() {
        String::new()
    } else {
        format!("lost {}", parts.join(", "))
    }
}
