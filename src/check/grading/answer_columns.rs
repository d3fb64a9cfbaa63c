//! Defines [`AnswerColumns`], which chooses the columns of a file that hold the answers.

use super::claim::Claim;
use crate::{
    Letters, Record, Result,
    error::invalid,
    notation::{AnswerColumn, is_only_directions, says_no_solution},
};

/// The number of records in which to look for a column that holds moves but is not graded.
const RECORDS_SEARCHED: usize = 8;

/// A field with this many spaces is longer than a name or a status, and may be an answer in words.
const MIN_SPACES_IN_TEXT: usize = 3;

/// The columns of a file that are graded. They are chosen once, so that every row is graded on the
/// same columns.
///
/// | The file has | What is graded |
/// |---|---|
/// | a column named `moves`, or chosen for that [role](crate::Columns) | that column alone |
/// | another column of answers, such as `response` | that column, and also any column named `distance` |
/// | a column `path` or `solution`, and a column such as `length` | both |
/// | only a column of distances | that column |
///
/// ```
/// use tilebase::{AnswerColumns, Letters, Oracle, ReadOptions, Reader, Verdict};
///
/// let text = "board,distance,response\n013425786,4,UUUU\n";
/// let records = Reader::new(text.as_bytes(), ReadOptions::default()).batch()?.unwrap();
/// let columns = AnswerColumns::choose(&records).unwrap();
/// assert_eq!(columns.graded(), ["response", "distance"]);
///
/// let claim = columns.claim(&records[0], Letters::Blank)?;
/// let puzzle = records[0].puzzle.as_ref().unwrap();
/// let (grade, _distance) = Oracle::default().grade(&[(puzzle, claim)], false)?.remove(0);
/// assert_eq!(grade.verdict, Verdict::Illegal);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnswerColumns {
    /// The column of paths, or of other answers in words.
    answer: Option<Chosen>,
    distance: Option<Chosen>,
    ignored: Vec<String>,
}

/// A column that is graded.
#[derive(Clone, Debug)]
struct Chosen {
    name: String,
    /// If several columns could be graded, the one with the lowest penalty is chosen.
    penalty: usize,
}

impl Chosen {
    fn best_of<'a>(columns: impl Iterator<Item = AnswerColumn<'a>>) -> Option<Self> {
        let best = columns.min_by_key(|column| column.penalty)?;
        Some(Self { name: best.name.to_owned(), penalty: best.penalty })
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.trim().eq_ignore_ascii_case(name)
    }

    /// Returns whether this column of distances is graded beside the column `answer`. A `cost`, or
    /// the `length` of a `response`, may measure something other than moves.
    fn is_claim_beside(&self, answer: &Self) -> bool {
        let is_length_of_path = self.name.to_lowercase().ends_with("length")
            && (answer.is_named("path") || answer.is_named("solution"));
        answer.penalty > 0 && (self.penalty == 0 || is_length_of_path)
    }

    /// Returns the text of this column in `record`. It is empty if the record lacks the column.
    fn text_in<'a>(&self, record: &'a Record) -> &'a str {
        let mut columns = record.columns();
        columns.find(|(name, _)| name.eq_ignore_ascii_case(&self.name)).map_or("", |(_, text)| text)
    }
}

impl AnswerColumns {
    /// Chooses the columns from the first `records` of a file. Returns `None` if they have no
    /// column of answers or distances.
    pub fn choose<'a>(records: impl IntoIterator<Item = &'a Record>) -> Option<Self> {
        let records: Vec<_> = records.into_iter().collect();
        let records = || records.iter().copied();
        let answer = Chosen::best_of(records().filter_map(Record::answer_column));
        let mut distance = Chosen::best_of(records().filter_map(Record::distance_column));
        if let Some(answer) = &answer {
            distance = distance.filter(|distance| distance.is_claim_beside(answer));
        }
        let has_status =
            records().any(|record| record.field("status").is_some_and(says_no_solution));
        if answer.is_none() && distance.is_none() && !has_status {
            return None;
        }

        let mut columns = Self { answer, distance, ignored: Vec::new() };
        for record in records().take(RECORDS_SEARCHED) {
            columns.note_ignored(record);
        }
        Some(columns)
    }

    /// Remembers the columns of `record` that look like answers, but are not graded.
    fn note_ignored(&mut self, record: &Record) {
        let mut graded: Vec<_> = self.graded().into_iter().map(str::to_owned).collect();
        let mut is_after_graded = false;
        for (name, text) in record.columns() {
            // A second column with the name of a graded one is ignored too.
            if let Some(position) = graded.iter().position(|graded| graded == name) {
                graded.remove(position);
                is_after_graded = true;
                continue;
            }
            // A model's words may have been added after the columns of the exercise.
            let is_added_text = is_after_graded
                && text.matches(' ').count() >= MIN_SPACES_IN_TEXT
                && text.contains(char::is_alphabetic);
            let is_path = text.len() > 3 && is_only_directions(text);
            let may_be_answer = self.answer.is_none() && (is_path || is_added_text);
            let is_known = self.ignored.iter().any(|seen| seen == name);
            if (AnswerColumn::has_name_of_answer(name) || may_be_answer) && !is_known {
                self.ignored.push(name.to_owned());
            }
        }
    }

    /// Returns the names of the columns that are graded, as the file spells them.
    pub fn graded(&self) -> Vec<&str> {
        [&self.answer, &self.distance].into_iter().flatten().map(|column| &*column.name).collect()
    }

    /// Returns the names of the other columns that seem to hold answers. Show them to the user, who
    /// may have meant one of them.
    pub fn ignored(&self) -> &[String] {
        &self.ignored
    }

    /// Returns the answer in `record`. If the record lacks the graded column, the answer is empty,
    /// and its verdict will be [`Missing`](crate::Verdict::Missing).
    ///
    /// Fails if the record has a column of answers that would have been chosen, had the first
    /// records had it. That can happen in JSON, where each object has its own keys.
    pub fn claim<'a>(&self, record: &'a Record, letters: Letters) -> Result<Claim<'a>> {
        if let Some(column) = record.answer_column()
            && self.answer.as_ref().is_none_or(|chosen| column.penalty < chosen.penalty)
        {
            let name = column.name;
            return Err(invalid!(
                "{name:?} holds an answer here, but is absent from the first rows; choose the column to grade"
            ));
        }

        // tilebase's own output says in the column `status` that there is no solution.
        let status = record.field("status").filter(|status| says_no_solution(status));
        let distance = status.or(self.distance.as_ref().map(|column| column.text_in(record)));
        let distance = distance.unwrap_or("");
        let Some(answer) = &self.answer else { return Ok(Claim::Distance(distance)) };

        let text = answer.text_in(record);
        let is_path_column = answer.is_named("moves") || answer.is_named("path");
        if distance.trim().is_empty() {
            return Ok(if is_path_column {
                Claim::Moves(text, letters)
            } else {
                Claim::Text(text, letters)
            });
        }
        // If there is no solution, a column of paths is left empty. But an empty `response` beside
        // a true distance is no answer, because the distance may be the teacher's key.
        let may_be_empty = is_path_column
            || answer.is_named("solution")
            || !AnswerColumn::has_name_of_answer(&answer.name);
        if may_be_empty && is_placeholder(text) && says_no_solution(distance) {
            return Ok(Claim::Distance(distance));
        }
        Ok(Claim::WithDistance { text, letters, distance })
    }
}

/// Returns whether a field only shows that it has no value.
fn is_placeholder(text: &str) -> bool {
    let letters = text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    matches!(letters.as_str(), "" | "na" | "nan")
}
