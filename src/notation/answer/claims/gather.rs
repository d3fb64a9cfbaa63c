//! Goes through the clauses of an answer in order, and collects what they claim.

use std::collections::HashSet;

use super::{
    Claims, TOO_LONG,
    boards::{FoundBoard, path_of_boards},
    lengths::{Stated, resolve_alone, resolve_beside_path},
    parts::{Part, Paths},
};
use crate::notation::answer::{
    AnswerReader,
    clause::{Announces, Clause, Item, Label, Likeness, Numbers},
    replay::WrittenPath,
    select::Document,
};

const UNREADABLE_STEP: &str = "this step cannot be read; write only its move, such as Right";

/// The state of collecting the claims of one answer.
pub(super) struct Gatherer<'a> {
    reader: &'a AnswerReader<'a>,
    document: &'a Document,
    claims: Claims,
    paths: Paths,
    numbers: Vec<Stated>,
    /// Lists of tiles under a label that does not announce a path, such as `Mine: 1 2 5`. They are
    /// used only if the answer has no other path.
    doubtful_paths: Vec<Part>,
    /// The label of the heading just before the current clause.
    heading: Option<Label>,
    /// The number of the step that a heading has just announced.
    step: Option<u64>,
    /// Whether any heading announces a path.
    has_path_heading: bool,
    /// The line of a numbered step that cannot be read. It is a fault if the list goes on.
    unreadable_step: Option<usize>,
    /// Whether a skipped clause could be one move. Two such clauses could be a path.
    has_possible_move: bool,
    /// The lines that hold a part of a path.
    pub path_lines: HashSet<usize>,
    /// The lines that make a claim, or are the heading of one.
    pub used_lines: HashSet<usize>,
}

impl<'a> Gatherer<'a> {
    pub fn new(reader: &'a AnswerReader<'a>, document: &'a Document) -> Self {
        Self {
            reader,
            document,
            claims: Claims::default(),
            paths: Paths::default(),
            numbers: Vec::new(),
            doubtful_paths: Vec::new(),
            heading: None,
            step: None,
            has_path_heading: false,
            unreadable_step: None,
            has_possible_move: false,
            path_lines: HashSet::new(),
            used_lines: HashSet::new(),
        }
    }

    pub fn add(&mut self, Item { line, label, clause }: Item) {
        match clause {
            Clause::Heading => return self.add_heading(line, label),
            Clause::Part(WrittenPath::Boards(_)) => {
                self.paths.note_board();
                self.note_path_line(line);
            }
            Clause::Part(path) => self.add_part(line, label, path),
            Clause::Numbers(numbers) => self.add_numbers(line, label, &numbers),
            Clause::Length { moves, name } => self.add_number(line, moves, name, None),
            Clause::NoSolution => {
                self.claims.says_no_solution = true;
                self.used_lines.insert(line);
            }
            Clause::Solvable => self.claims.says_solvable = true,
            Clause::Unreadable(message) => self.fail(line, &message),
            Clause::Other(likeness) => self.add_other(line, &label, likeness),
        }
        self.heading = None;
        self.step = None;
    }

    fn add_heading(&mut self, line: usize, label: Label) {
        if label.announces != Announces::Unknown {
            self.used_lines.insert(line);
        }
        self.has_path_heading |= label.announces == Announces::Path;
        self.claims.has_room_for_empty_path |= label.promises_path;
        match label.step {
            Some(step) => self.step = Some(step),
            None => self.heading = Some(label),
        }
    }

    /// Makes a part of a path, with the label and the step number that apply to it.
    fn make_part(&mut self, line: usize, label: Label, path: WrittenPath) -> Part {
        let step = label.step.or(self.step);
        let heading = self.heading.take().unwrap_or_default();
        let name = [&label, &heading].into_iter().find(|label| label.is_name);
        let name = name.map(|label| label.text.clone());
        let has_own_label = !label.text.is_empty();
        Part { path, line, label: if has_own_label { label } else { heading }, name, step }
    }

    fn add_part(&mut self, line: usize, label: Label, path: WrittenPath) {
        let part = self.make_part(line, label, path);
        if let Some(unreadable) = self.unreadable_step.take()
            && part.step.is_some_and(|step| self.paths.expects_step(step.saturating_sub(1)))
        {
            self.fail(unreadable, UNREADABLE_STEP);
        }
        self.note_path_line(line);
        if self.paths.add(part).is_none() {
            self.claims.fault = Some(TOO_LONG.to_owned());
        }
    }

    fn note_path_line(&mut self, line: usize) {
        self.path_lines.insert(line);
        self.used_lines.insert(line);
    }

    /// Adds numbers that are no board. Their label says whether they are tiles or a length.
    fn add_numbers(&mut self, line: usize, label: Label, numbers: &Numbers) {
        let shape = self.reader.start.shape();
        let (Some(values), Some(tiles)) = (numbers.values(), numbers.tiles(shape)) else { return };
        let heading = self.heading.as_ref().filter(|heading| {
            heading.announces == Announces::Length || heading.names_measurement()
        });
        let label = match heading {
            Some(heading) if label.announces == Announces::Anything => heading.clone(),
            _ => label,
        };
        let is_numbered_step = label.step.or(self.step).is_some() && label.text.is_empty();
        let are_tiles = values.iter().all(|&value| (1..shape.cells() as u64).contains(&value));

        match (&values[..], label.announces) {
            ([_], Announces::Unknown) => {}
            (&[value], Announces::Length) => self.add_number(line, value, label.text, None),
            (&[value], announces) if announces != Announces::Path && !is_numbered_step => {
                self.add_number(line, value, label.text, Some(tiles));
            }
            (_, Announces::Unknown | Announces::Length) if are_tiles => {
                let part = self.make_part(line, label, WrittenPath::of_tiles(tiles));
                self.doubtful_paths.push(part);
            }
            (_, Announces::Unknown | Announces::Length) => {}
            _ => self.add_part(line, label, WrittenPath::of_tiles(tiles)),
        }
    }

    fn add_number(&mut self, line: usize, value: u64, name: String, as_tiles: Option<Vec<u64>>) {
        self.numbers.push(Stated { value, line, name, as_tiles });
        self.used_lines.insert(line);
    }

    fn add_other(&mut self, line: usize, label: &Label, likeness: Likeness) {
        self.claims.first_skipped.get_or_insert_with(|| self.document.quote(line));
        let is_next_step = label.step.is_some_and(|step| self.paths.expects_step(step));
        match likeness {
            Likeness::None if is_next_step => self.unreadable_step = Some(line),
            Likeness::None => {}
            _ if is_next_step => self.fail(line, UNREADABLE_STEP),
            Likeness::OneMove if !self.has_possible_move => self.has_possible_move = true,
            Likeness::OneMove | Likeness::Path => {
                self.claims.possible_path.get_or_insert_with(|| self.document.quote(line));
            }
        }
    }

    /// Records the first thing that makes the answer invalid.
    fn fail(&mut self, line: usize, message: &str) {
        if self.claims.fault.is_none() {
            self.claims.fault = Some(format!("in {}, {message}", self.document.quote(line)));
        }
    }

    /// Returns the claims, after all clauses have been added.
    pub fn finish(&mut self, boards: Vec<FoundBoard>) -> Claims {
        let mut claims = std::mem::take(&mut self.claims);
        let mut paths = std::mem::take(&mut self.paths).into_parts();
        let has_empty_list = paths.iter().any(|part| part.path.written_moves() == 0);
        paths.retain(|part| part.path.written_moves() > 0);
        let board_path = path_of_boards(boards, !paths.is_empty(), self.reader);
        paths.extend(board_path.map(|path| Part::unlabelled(path, 0)));

        let numbers = std::mem::take(&mut self.numbers);
        let has_lone_number =
            numbers.iter().any(|number| number.as_tiles.is_some() && number.name.is_empty());
        if paths.is_empty() {
            self.used_lines.extend(self.doubtful_paths.iter().map(|part| part.line));
            paths.append(&mut self.doubtful_paths);
        }
        let resolved = if paths.is_empty() {
            resolve_alone(numbers, self.reader)
        } else {
            resolve_beside_path(numbers, &self.path_lines, self.reader)
        };
        paths.extend(resolved.paths);

        // `Path:` with nothing after it claims that no move is needed.
        let claims_empty_path = has_empty_list || (self.has_path_heading && !has_lone_number);
        if paths.is_empty() && claims_empty_path && !claims.says_no_solution {
            paths.push(Part::unlabelled(WrittenPath::empty(), 0));
        }
        claims.paths = paths;
        claims.lengths = resolved.lengths.into_iter().map(|length| length.value).collect();
        claims.lengths.dedup();
        claims
    }
}
