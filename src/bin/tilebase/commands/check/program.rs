use std::{ffi::OsString, time::Duration};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{
    Answer, Board, Claim, DistanceRange, Encoding, Grade, Metric, Oracle, Puzzle, Sample, Verdict,
};

use super::marks::{self, Grading, Mark, Marks};
use crate::{
    args::seconds, batch::BatchRun, batch::OracleArgs, context::Context, exit_code::Exit, explain,
    input::InputArgs, output::board_style::BoardStyle, output::terminal, process::solver,
    process::solver::Ending, process::solver::SolverRun,
};

/// The lines of a solver's output that are shown for the board that it fails.
const LINES_SHOWN: usize = 6;

/// Run a solver on each board, and grade what it prints
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check program -- python3 solver.py
  tilebase check program -i boards.txt --with-goal --timeout 2 -- ./solver

The solver runs with all your rights: this is no sandbox.")]
#[command(mut_arg("board", |board| board.help("One board [default: seeded boards, the easiest first]")))]
#[command(mut_arg("time_limit", |limit| limit.help("Give up finding the optimum after this long")))]
#[command(override_usage = "tilebase check program [OPTIONS] [BOARD]... -- <COMMAND>...")]
// An argument that is changed moves to the end, where this one must stay.
#[command(mut_arg("command", |command| command))]
pub struct Program {
    #[command(flatten)]
    boards: InputArgs,
    /// The solver and its arguments, which no shell reads
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// How a board is written to the solver's input
    #[arg(long, value_enum, ignore_case = true, default_value = "grid")]
    style: BoardStyle,
    /// Write the goal after the board
    #[arg(long)]
    with_goal: bool,
    /// Stop the solver after this long on one board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The seeded boards at each distance
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, conflicts_with_all = ["board", "input"], value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Their distances, such as 5,10,20..25 [default: all; with no full table, 0..30]
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["board", "input"])]
    distance: Vec<DistanceRange>,
    /// Their seed
    #[arg(long, value_name = "S", default_value_t = 1, conflicts_with_all = ["board", "input"])]
    seed: u64,
    #[command(flatten)]
    grading: Grading,
    #[command(flatten)]
    inquiry: OracleArgs,
}

/// A board that the solver has failed.
struct Failed {
    /// Its distance; those with none come last.
    rank: u32,
    puzzle: Puzzle,
    verdict: Verdict,
    ran: SolverRun,
}

impl Program {
    pub fn run(self, context: &Context) -> Result<()> {
        ensure!(
            !self.command.is_empty(),
            "no solver is given; put it after --, as in: -- python3 solver.py"
        );
        ensure!(!self.timeout.is_zero(), "--timeout 0 leaves the solver no time; give it some");
        if self.inquiry.effort.limits().time.is_some() {
            note!("--time-limit holds for finding the optimum; the solver's is --timeout");
        }
        let mut output = self.inquiry.destination.open_for_check(context, marks::COLUMNS)?;
        output.offer_column("seconds", true);
        let mut job = self.inquiry.start(output, context)?;
        let (mut marks, mut easiest) = (Marks::new(self.grading), None);
        if self.boards.is_absent() {
            let goal = self.inquiry.setting.goal(None)?;
            for (number, (board, _)) in (1..).zip(self.sample(&job.oracle, &goal)?) {
                let (puzzle, place) =
                    (Puzzle::new(board, goal.clone())?, format!("board {number}"));
                self.try_on(&mut job, &puzzle, (None, place), &mut marks, &mut easiest)?;
            }
        } else {
            job.read(&self.boards, |job, records| {
                records.iter().try_for_each(|record| {
                    if let Ok(puzzle) = &record.puzzle {
                        return self.try_on(
                            job,
                            puzzle,
                            marks::who(record),
                            &mut marks,
                            &mut easiest,
                        );
                    }
                    let grade =
                        Grade::plain(Verdict::Invalid, explain::fault(record).unwrap_or_default());
                    marks.write(job, Mark::unsearched(marks::who(record), None, grade))
                })
            })?;
        }
        let shown = easiest.map(|failed| self.show(&failed, &job.oracle)).transpose()?;
        job.output.conclude(&(marks.summary() + &shown.unwrap_or_default()))
    }

    fn sample(&self, oracle: &Oracle, goal: &Board) -> Result<Sample> {
        let farthest = match oracle.known_distances(goal)? {
            Some(all) => all.histogram().radius(),
            None if oracle.metric() == Metric::Single => 30,
            None => 10,
        };
        let usual = [DistanceRange::Between(0..=farthest)];
        let wanted = if self.distance.is_empty() { &usual[..] } else { &self.distance };
        Ok(Sample::each(oracle, goal, wanted, self.count, self.seed)?)
    }

    fn input(&self, puzzle: &Puzzle) -> Result<String> {
        self.style.expect_shape(puzzle.shape())?;
        let boards = [puzzle.start(), puzzle.goal()].map(|board| self.style.format(board) + "\n");
        let gap = if self.style == BoardStyle::Grid { "\n" } else { "" };
        Ok(boards[..=usize::from(self.with_goal)].join(gap))
    }

    fn try_on(
        &self,
        job: &mut BatchRun,
        puzzle: &Puzzle,
        who: marks::Who,
        marks: &mut Marks,
        easiest: &mut Option<Failed>,
    ) -> Result<()> {
        let input = self.input(puzzle)?;
        let ran = terminal::waiting(|| solver::run(&self.command, &input, self.timeout))?;
        let (grade, distance) = self.grade(&job.oracle, puzzle, &ran)?;
        let (verdict, rank, seconds) =
            (grade.verdict, distance.found().unwrap_or(u32::MAX), ran.time.as_secs_f64());
        marks.write(
            job,
            Mark {
                who,
                puzzle: Some(puzzle),
                grade,
                distance: distance.found(),
                seconds: Some(seconds),
            },
        )?;
        // What cannot be read is the solver's failure here, and no fault of the user's input.
        if matches!(marks.exit(verdict), Exit::No | Exit::Bad) {
            job.context.raise(Exit::No);
            if easiest.as_ref().is_none_or(|other| rank < other.rank) {
                *easiest = Some(Failed { rank, puzzle: puzzle.clone(), verdict, ran });
            }
        } else {
            job.context.raise(marks.exit(verdict));
        }
        job.output.flush()
    }

    fn grade(
        &self,
        oracle: &Oracle,
        puzzle: &Puzzle,
        ran: &SolverRun,
    ) -> Result<(Grade, Answer<u32>)> {
        let grade = |claim| {
            anyhow::Ok(oracle.grade(&[(puzzle, claim)], self.grading.allow_longer)?.remove(0))
        };
        let (verdict, note) = match ran.ending {
            Ending::Exited(status) if status.success() => {
                let printed = Encoding::decode(&ran.stdout, self.boards.encoding());
                let mut as_path = grade(Claim::Moves(&printed, self.grading.lettering.letters))?;
                // A lone number is a length, unless it names tiles that lead to the goal.
                let bare = printed.trim().rsplit([':', '：', '=']).next().unwrap_or("").trim();
                let is_length = printed.trim().lines().count() == 1
                    && bare.parse::<u16>().is_ok_and(|number| number < 1000)
                    && matches!(
                        as_path.0.verdict,
                        Verdict::Illegal | Verdict::Unfinished | Verdict::Invalid
                    );
                if as_path.0.verdict == Verdict::Invalid {
                    as_path.0.note += ". Other words belong on standard error";
                }
                return if is_length { grade(Claim::Distance(bare)) } else { Ok(as_path) };
            }
            Ending::Exited(status) => {
                let last_words = lines(&ran.stderr, 76).pop().map(|line| format!(": {line}"));
                (
                    Verdict::Crashed,
                    format!("it ended with {status}{}", last_words.unwrap_or_default()),
                )
            }
            Ending::TimedOut => {
                (Verdict::Timeout, format!("it was stopped after {:?}", self.timeout))
            }
            Ending::TooMuchOutput => (
                Verdict::Timeout,
                format!("it was stopped after printing {} MiB", solver::MAX_STDOUT_BYTES >> 20),
            ),
        };
        Ok((Grade::plain(verdict, note), grade(Claim::Distance(""))?.1))
    }

    fn show(
        &self,
        Failed { puzzle, verdict, ran, .. }: &Failed,
        oracle: &Oracle,
    ) -> Result<String> {
        let (out, err) = (lines(&ran.stdout, 76), lines(&ran.stderr, 400));
        let right = match oracle.path(puzzle)? {
            Answer::Found(path) if path.is_empty() => vec!["nothing, or 0".into()],
            Answer::Found(path) => vec![path.spelled(self.grading.lettering.letters).to_string()],
            Answer::Unreachable => vec!["unsolvable".into()],
            Answer::Limit(_) => Vec::new(),
        };
        let input: Vec<_> = self.input(puzzle)?.lines().map(str::to_owned).collect();
        let parts = [
            (format!("The easiest board that it fails ({verdict}) is this input"), &input[..]),
            ("It printed".into(), &out[..out.len().min(LINES_SHOWN)]),
            ("Its standard error ended with".into(), &err[err.len().saturating_sub(LINES_SHOWN)..]),
            ("A right answer is".into(), &right),
        ];
        let shown = parts.iter().filter(|(_, lines)| !lines.is_empty());
        Ok(shown
            .map(|(words, lines)| format!("\n\n{words}:\n  {}", lines.join("\n  ")))
            .collect::<Vec<_>>()
            .concat())
    }
}

/// The lines that have some words, made safe for a terminal and cut to a `width`.
fn lines(bytes: &[u8], width: usize) -> Vec<String> {
    let text = Encoding::decode(&bytes[..bytes.len().min(solver::KEPT_STDERR_BYTES)], None);
    let tidy = |line: &str| {
        console::truncate_str(&line.replace(char::is_control, " "), width, "...").into_owned()
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(tidy).collect()
}
