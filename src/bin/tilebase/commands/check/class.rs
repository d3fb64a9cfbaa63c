//! A class's work: who answered which of the exercises, and how many passed.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use tilebase::{Puzzle, Record};

use crate::{output::Output, output::encoder::Value, output::text};

#[derive(Default)]
pub struct Roll {
    /// The exercises, each once, if any were assigned.
    exercises: Option<(Vec<Record>, HashSet<Puzzle>)>,
    /// In the order in which they first appear.
    students: Vec<Student>,
    places: HashMap<String, usize>,
}

#[derive(Default)]
struct Student {
    name: String,
    answers: u64,
    passed: u64,
    answered: HashSet<Puzzle>,
}

impl Roll {
    pub fn assign(&mut self, records: Vec<Record>) {
        let (listed, known) = self.exercises.get_or_insert_default();
        let is_new =
            |record: &Record| record.puzzle.as_ref().is_ok_and(|it| known.insert(it.clone()));
        listed.extend(records.into_iter().filter(is_new));
    }

    /// Why an answer to this puzzle cannot count, if it cannot.
    pub fn objection(&self, puzzle: &Puzzle) -> Option<String> {
        let (_, known) = self.exercises.as_ref().filter(|(_, known)| !known.contains(puzzle))?;
        let goals =
            known.iter().filter(|it| it.start() == puzzle.start()).map(|it| it.goal().to_string());
        Some(goals.min().map_or("this board was not assigned".into(), |goal| {
            format!("this board was assigned with the goal {goal}; give that in a goal column, or as --goal")
        }))
    }

    /// Counts an answer, unless it is a student's second to an exercise. Says whether it did.
    pub fn count(&mut self, name: &str, puzzle: Option<&Puzzle>, has_passed: bool) -> bool {
        let place = *self.places.entry(name.to_owned()).or_insert_with(|| {
            self.students.push(Student { name: name.to_owned(), ..Student::default() });
            self.students.len() - 1
        });
        let (student, exercise) =
            (&mut self.students[place], puzzle.filter(|_| self.exercises.is_some()));
        let is_first = exercise.is_none_or(|puzzle| student.answered.insert(puzzle.clone()));
        student.answers += u64::from(is_first);
        student.passed += u64::from(is_first && has_passed);
        is_first
    }

    /// Counts each exercise that a student has left out, and gives it with the name.
    pub fn missing(&mut self) -> Vec<(&str, &Record)> {
        let (exercises, mut missing) = (self.exercises.iter().flat_map(|it| &it.0), Vec::new());
        for Student { name, answers, answered, .. } in &mut self.students {
            let is_left = |it: &&Record| it.puzzle.as_ref().is_ok_and(|it| !answered.contains(it));
            let before = missing.len();
            missing.extend(exercises.clone().filter(is_left).map(|it| (name.as_str(), it)));
            *answers += (missing.len() - before) as u64;
        }
        missing
    }

    pub fn write_totals(&self, column: &str, output: &mut Output) -> Result<()> {
        if output.is_text() {
            let row = |it: &Student| {
                vec![
                    it.name.replace(char::is_control, " "),
                    it.answers.to_string(),
                    it.passed.to_string(),
                ]
            };
            if self.students.iter().any(|it| it.passed < it.answers) {
                output.line("")?;
            }
            let rows = self.students.iter().map(row);
            return output.line(text::table(
                &[column, "answers", "passed"],
                rows,
                1,
                output.width(),
            ));
        }
        self.students.iter().try_for_each(|Student { name, answers, passed, .. }| {
            output.row(&[Value::Text(name), Value::Number(*answers), Value::Number(*passed)])
        })
    }
}
