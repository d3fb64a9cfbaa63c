//! Writes the results of `check heuristic`. CSV and JSON get one output row. The text format gets a
//! report for a person to read.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Board, Counterexample, HeuristicCheck, Letters, Oracle};

use crate::output::{Columns, Output, Row, text};

const CONSISTENCY_UNTESTED: &str = "consistency not tested: no two of these boards are neighbours";

/// The result of checking a heuristic.
pub struct Findings {
    pub check: HeuristicCheck,
    /// The total number of solvable boards, or `None` if the check used a random sample of boards.
    pub all_boards: Option<u64>,
}

impl Row for Findings {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("boards", |row| row.check.boards().into());
        columns.add("overestimates", |row| row.check.overestimates.into());
        columns.add("inconsistent", |row| row.check.inconsistent.into());
        columns.add("mean_error", |row| row.check.mean_error().into());
        columns.add("counterexample", |row| row.counterexample().into());
        columns.add("mae", |row| row.check.mean_absolute_error().into());
        columns.add("rmse", |row| row.check.root_mean_square_error().into());
        columns.add("worst_overestimate", |row| row.check.worst_overestimate.into());
        columns.add("best_move_accuracy", |row| row.check.best_move_accuracy().into());
        columns.add("pairs", |row| row.check.pairs.into());
    }
}

impl Findings {
    pub fn write(&self, oracle: &Oracle, output: &mut Output) -> Result<()> {
        if output.is_text() {
            return output.line(self.page(oracle, output.width())?);
        }
        let boards = self.check.boards();
        if let Some(all_boards) = self.all_boards
            && boards < all_boards
        {
            note!("the values cover {} of {} boards", HumanCount(boards), HumanCount(all_boards));
        }
        if self.check.pairs == 0 {
            note!("{CONSISTENCY_UNTESTED}");
        }
        output.row(self)
    }

    /// Returns a board for which the heuristic is too high. If there are several, it is the board
    /// nearest to the goal.
    fn counterexample(&self) -> Option<&Board> {
        self.check.counterexample.as_ref().map(|example| example.puzzle.start())
    }

    fn covers_all_boards(&self) -> bool {
        self.all_boards == Some(self.check.boards())
    }

    /// Returns the report for the text format. It has a table with a line for each distance, then
    /// the conclusions, and then a counterexample if there is one.
    fn page(&self, oracle: &Oracle, width: usize) -> Result<String> {
        let verdicts = [
            self.describe_coverage(),
            self.describe_errors(),
            self.describe_best_moves(),
            self.describe_admissibility(),
            self.describe_consistency(),
        ];
        let mut paragraphs = vec![self.table_by_distance(width), verdicts.join("\n")];
        if let Some(example) = &self.check.counterexample {
            paragraphs.push(describe_counterexample(example, oracle, width)?);
        }
        Ok(paragraphs.join("\n\n"))
    }

    fn table_by_distance(&self, width: usize) -> String {
        let headings = ["distance", "boards", "mean h", "distance - h"];
        let lines = self.check.by_distance().map(|(distance, boards, mean_h)| {
            vec![
                distance.to_string(),
                HumanCount(boards).to_string(),
                format!("{mean_h:.2}"),
                format!("{:.2}", f64::from(distance) - mean_h),
            ]
        });
        text::table(&headings, lines, 0, width)
    }

    fn describe_coverage(&self) -> String {
        let boards = HumanCount(self.check.boards());
        match self.all_boards {
            _ if self.covers_all_boards() => format!("checked all {boards} boards"),
            Some(all_boards) => format!("checked {boards} of {} boards", HumanCount(all_boards)),
            None => format!("checked {boards} sampled boards"),
        }
    }

    fn describe_errors(&self) -> String {
        format!(
            "mean absolute error {:.2}, root mean square {:.2}; mean of distance - h {:.2}",
            self.check.mean_absolute_error().unwrap_or_default(),
            self.check.root_mean_square_error().unwrap_or_default(),
            self.check.mean_error().unwrap_or_default()
        )
    }

    fn describe_best_moves(&self) -> String {
        match self.check.best_move_accuracy() {
            Some(share) => {
                // This rounds down, so that only a heuristic that is never wrong shows 100.0%.
                let percent = (1000.0 * share).floor() / 10.0;
                format!("the move to the lowest h is optimal {percent:.1}% of the time")
            }
            None if self.covers_all_boards() => {
                "best moves not judged: that needs a byte table in memory".to_owned()
            }
            None => "best moves not judged: no board has values for all its neighbours".to_owned(),
        }
    }

    fn describe_admissibility(&self) -> String {
        if self.check.overestimates == 0 {
            return format!("admissible{}: it never overestimates", self.scope());
        }
        let boards = text::counted(self.check.overestimates, "board");
        let worst = self.check.worst_overestimate;
        format!("not admissible: it overestimates {boards}, by up to {worst:.2}")
    }

    fn describe_consistency(&self) -> String {
        if self.check.pairs == 0 {
            return CONSISTENCY_UNTESTED.to_owned();
        }
        if self.check.inconsistent == 0 {
            return format!("consistent{}: no move changes it by more than 1", self.scope());
        }
        let pairs = text::counted(self.check.inconsistent, "pair");
        format!("not consistent: {pairs} of neighbours differ by more than 1")
    }

    /// Returns " on these" if only some boards were checked, as in "admissible on these". Otherwise
    /// returns an empty string.
    fn scope(&self) -> &'static str {
        if self.covers_all_boards() { "" } else { " on these" }
    }
}

/// Returns a sentence about the counterexample. Below it are the boards along a shortest path from
/// that board to the goal.
fn describe_counterexample(
    example: &Counterexample,
    oracle: &Oracle,
    width: usize,
) -> Result<String> {
    let board = example.puzzle.start();
    let sentence = format!(
        "The nearest counterexample is {board}: h is {}, but it is {} from the goal.",
        example.value,
        text::moves(example.distance as usize)
    );
    let path = oracle.path(&example.puzzle)?.found().unwrap_or_default();
    let strip = text::board_strip(board.steps(&path, Letters::Blank, oracle.metric()), width);
    Ok(format!("{}\n\n{strip}", text::wrap("", &sentence, width)))
}
