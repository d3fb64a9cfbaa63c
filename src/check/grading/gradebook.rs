//! Records which student answered which exercise, and counts the answers that passed.

use std::collections::{HashMap, HashSet};

use super::verdict::Verdict;
use crate::{Board, Puzzle};

/// The answers of a group of students, with totals for each student.
///
/// If exercises are [assigned](Self::assign), every student must answer every exercise. A missing
/// answer fails, and so does an answer to any other puzzle. Only the first attempt counts. If no
/// exercises are assigned, every answer counts, even a repeated one.
///
/// A student is identified by a list of strings, such as `["Ada"]` or `["Group 2", "Ada"]`. The
/// strings are compared exactly. The gradebook learns of a student only from an answer, so a
/// student who gives no answers is not listed.
///
/// ```
/// use tilebase::{Exercise, Gradebook, Puzzle, Verdict};
///
/// let easy = Puzzle::parse("123456708", "last")?;
/// let hard = Puzzle::parse("867254301", "last")?;
/// let mut gradebook = Gradebook::new(false);
/// gradebook.assign([Exercise::new(easy.clone()), Exercise::new(hard.clone())]);
///
/// gradebook.add(&["Ada"], Some(&easy), Verdict::Optimal);
/// assert!(gradebook.add(&["Ada"], Some(&easy), Verdict::Longer).is_repeat);
///
/// let (student, exercise) = gradebook.missing().next().unwrap();
/// assert_eq!(student, ["Ada"]);
/// assert_eq!(exercise.puzzle, hard);
///
/// let totals = gradebook.totals().next().unwrap();
/// assert_eq!((totals.passed, totals.answers), (1, 2));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gradebook {
    /// Whether a path that reaches the goal passes even if it is not a shortest one.
    any_path: bool,
    /// The exercises, or `None` if any puzzle may be answered.
    assignment: Option<Assignment>,
    /// The students, in the order of their first answers.
    students: Vec<Student>,
    /// The position of each student in `students`.
    position_by_name: HashMap<Vec<String>, usize>,
}

/// A puzzle that is assigned to the students of a [`Gradebook`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// The board to solve, and its goal.
    pub puzzle: Puzzle,
    /// The teacher's name or number for the exercise. It is kept only for use in reports.
    pub id: Option<String>,
}

impl Exercise {
    /// Returns an exercise that has no id.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, id: None }
    }
}

/// How [`Gradebook::add`] treated one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// True if exercises are assigned and the student has answered this puzzle before. Such an
    /// answer is not counted in the totals.
    pub is_repeat: bool,
    /// If the puzzle is not one of the assigned exercises, this gives the reason. Such an answer
    /// fails, even if its verdict is good.
    pub not_assigned: Option<NotAssigned>,
}

/// The reason why an answered puzzle is not one of the assigned exercises.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotAssigned {
    /// No exercise starts from this board.
    UnknownBoard,
    /// An exercise starts from this board, but has a different goal. The variant holds that goal.
    /// If several such exercises exist, it holds the goal whose text sorts first.
    OtherGoal(Board),
}

/// One student's results in a [`Gradebook`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StudentTotals<'a> {
    /// The strings that identify the student.
    pub student: &'a [String],
    /// The number of answers that count. This includes missing answers, but not repeated ones.
    pub answers: u64,
    /// The number of those answers that passed.
    pub passed: u64,
}

/// The assigned exercises, without duplicates.
#[derive(Clone, Debug, Default)]
struct Assignment {
    /// The exercises, in the order in which they were assigned.
    exercises: Vec<Exercise>,
    /// The puzzles of `exercises`, for quick lookup.
    puzzles: HashSet<Puzzle>,
}

/// A summary of the answers that one student has given so far.
#[derive(Clone, Debug, Default)]
struct Student {
    name: Vec<String>,
    /// The number of answers given, without repeated ones.
    given: u64,
    passed: u64,
    /// The puzzles that the student has answered. This stays empty if no exercises are assigned.
    answered: HashSet<Puzzle>,
}

impl Gradebook {
    /// Returns an empty gradebook. If `any_path` is true, a path that reaches the goal passes even
    /// if it is not a shortest one, as in [`Verdict::passes`].
    pub fn new(any_path: bool) -> Self {
        Self { any_path, assignment: None, students: Vec::new(), position_by_name: HashMap::new() }
    }

    /// Assigns more exercises to every student. A puzzle that is already assigned is skipped.
    ///
    /// Call this before adding answers. After the first call, even with no exercises, only an
    /// answer to an assigned exercise can pass.
    pub fn assign(&mut self, exercises: impl IntoIterator<Item = Exercise>) {
        let assignment = self.assignment.get_or_insert_default();
        for exercise in exercises {
            if assignment.puzzles.insert(exercise.puzzle.clone()) {
                assignment.exercises.push(exercise);
            }
        }
    }

    /// Records that `student` answered `puzzle` and earned `verdict`. Returns how the answer was
    /// treated.
    ///
    /// Pass `None` if the puzzle could not be read. Such an answer is always counted in the totals,
    /// but it does not complete any exercise.
    pub fn add(
        &mut self,
        student: &[impl AsRef<str>],
        puzzle: Option<&Puzzle>,
        verdict: Verdict,
    ) -> Attempt {
        let position = self.find_or_add_student(student);
        let student = &mut self.students[position];

        let mut attempt = Attempt { is_repeat: false, not_assigned: None };
        if let Some(assignment) = &self.assignment
            && let Some(puzzle) = puzzle
        {
            attempt.is_repeat = !student.answered.insert(puzzle.clone());
            attempt.not_assigned = assignment.why_not_assigned(puzzle);
        }

        if !attempt.is_repeat {
            student.given += 1;
            if attempt.not_assigned.is_none() && verdict.passes(self.any_path) {
                student.passed += 1;
            }
        }
        attempt
    }

    /// Returns each exercise that a student has not answered, together with that student.
    /// Students come in the order of their first answers, and exercises in the assigned order.
    pub fn missing(&self) -> impl Iterator<Item = (&[String], &Exercise)> {
        self.students.iter().flat_map(|student| {
            self.unanswered_by(student).map(|exercise| (student.name.as_slice(), exercise))
        })
    }

    /// Returns the totals of each student, in the order of their first answers.
    pub fn totals(&self) -> impl Iterator<Item = StudentTotals<'_>> {
        self.students.iter().map(|student| {
            let missing = self.unanswered_by(student).count() as u64;
            StudentTotals {
                student: &student.name,
                answers: student.given + missing,
                passed: student.passed,
            }
        })
    }

    /// Returns the position in `students` of the student with this name. A new student is added to
    /// the list first.
    fn find_or_add_student(&mut self, name: &[impl AsRef<str>]) -> usize {
        let name: Vec<String> = name.iter().map(|part| part.as_ref().to_owned()).collect();
        *self.position_by_name.entry(name).or_insert_with_key(|name| {
            self.students.push(Student { name: name.clone(), ..Student::default() });
            self.students.len() - 1
        })
    }

    /// Returns the assigned exercises that `student` has not answered.
    fn unanswered_by(&self, student: &Student) -> impl Iterator<Item = &Exercise> {
        let exercises = match &self.assignment {
            Some(assignment) => assignment.exercises.as_slice(),
            None => &[],
        };
        exercises.iter().filter(|exercise| !student.answered.contains(&exercise.puzzle))
    }
}

impl Assignment {
    /// Returns the reason why `puzzle` is not an assigned exercise, or `None` if it is assigned.
    fn why_not_assigned(&self, puzzle: &Puzzle) -> Option<NotAssigned> {
        if self.puzzles.contains(puzzle) {
            return None;
        }
        let same_start = self.puzzles.iter().filter(|other| other.start() == puzzle.start());
        match same_start.map(Puzzle::goal).min_by_key(ToString::to_string) {
            Some(goal) => Some(NotAssigned::OtherGoal(goal.clone())),
            None => Some(NotAssigned::UnknownBoard),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "123456708";
    const SECOND: &str = "123456078";

    fn puzzle(board: &str) -> Puzzle {
        Puzzle::parse(board, "last").unwrap()
    }

    /// Returns a gradebook in which these boards are assigned, and only shortest paths pass.
    fn assigned(boards: &[&str]) -> Gradebook {
        let mut gradebook = Gradebook::new(false);
        gradebook.assign(boards.iter().map(|board| Exercise::new(puzzle(board))));
        gradebook
    }

    /// Returns each student's totals as `name passed/answers`.
    fn totals(gradebook: &Gradebook) -> Vec<String> {
        let describe = |totals: StudentTotals| {
            format!("{} {}/{}", totals.student.join("+"), totals.passed, totals.answers)
        };
        gradebook.totals().map(describe).collect()
    }

    #[test]
    fn without_exercises_every_answer_counts() {
        let mut gradebook = Gradebook::new(false);
        gradebook.add(&["Bo"], Some(&puzzle(FIRST)), Verdict::Wrong);
        gradebook.add(&["Ada"], Some(&puzzle(SECOND)), Verdict::Optimal);
        let again = gradebook.add(&["Bo"], Some(&puzzle(FIRST)), Verdict::Optimal);
        assert_eq!(again, Attempt { is_repeat: false, not_assigned: None });
        assert_eq!(totals(&gradebook), ["Bo 1/2", "Ada 1/1"]);
        assert_eq!(gradebook.missing().count(), 0);
    }

    #[test]
    fn only_the_first_attempt_at_an_exercise_counts() {
        let mut gradebook = assigned(&[FIRST]);
        assert!(!gradebook.add(&["Ada"], Some(&puzzle(FIRST)), Verdict::Wrong).is_repeat);
        assert!(gradebook.add(&["Ada"], Some(&puzzle(FIRST)), Verdict::Optimal).is_repeat);
        assert!(!gradebook.add(&["Bo"], Some(&puzzle(FIRST)), Verdict::Optimal).is_repeat);
        assert_eq!(totals(&gradebook), ["Ada 0/1", "Bo 1/1"]);
    }

    #[test]
    fn a_missing_answer_fails_once_even_if_its_exercise_is_assigned_twice() {
        let mut gradebook = assigned(&[FIRST, SECOND, SECOND]);
        gradebook.add(&["Ada"], Some(&puzzle(FIRST)), Verdict::Optimal);
        let missing: Vec<_> = gradebook.missing().collect();
        assert_eq!(missing, [(&["Ada".to_owned()][..], &Exercise::new(puzzle(SECOND)))]);
        assert_eq!(totals(&gradebook), ["Ada 1/2"]);
    }

    #[test]
    fn an_answer_to_another_puzzle_fails_with_its_cause() {
        let mut gradebook = assigned(&[FIRST]);
        let other_board = gradebook.add(&["Ada"], Some(&puzzle(SECOND)), Verdict::Optimal);
        assert_eq!(other_board.not_assigned, Some(NotAssigned::UnknownBoard));

        let with_other_goal = Puzzle::parse(FIRST, "first").unwrap();
        let other_goal = gradebook.add(&["Ada"], Some(&with_other_goal), Verdict::Optimal);
        let assigned_goal = puzzle(FIRST).goal().clone();
        assert_eq!(other_goal.not_assigned, Some(NotAssigned::OtherGoal(assigned_goal)));
        assert_eq!(totals(&gradebook), ["Ada 0/3"]);
    }

    #[test]
    fn an_unreadable_puzzle_counts_but_answers_no_exercise() {
        let mut gradebook = assigned(&[FIRST]);
        gradebook.add(&["Ada"], None, Verdict::Invalid);
        assert!(!gradebook.add(&["Ada"], None, Verdict::Invalid).is_repeat);
        assert_eq!(totals(&gradebook), ["Ada 0/3"]);
    }

    #[test]
    fn a_longer_path_passes_only_if_any_path_is_accepted() {
        for (any_path, expected) in [(false, "Ada 0/1"), (true, "Ada 1/1")] {
            let mut gradebook = Gradebook::new(any_path);
            gradebook.add(&["Ada"], Some(&puzzle(FIRST)), Verdict::Longer);
            assert_eq!(totals(&gradebook), [expected]);
        }
    }

    #[test]
    fn students_differ_if_any_part_of_their_names_does() {
        let mut gradebook = Gradebook::new(false);
        for group in ["A", "B", "A"] {
            gradebook.add(&[group, "Ada"], Some(&puzzle(FIRST)), Verdict::Optimal);
        }
        assert_eq!(totals(&gradebook), ["A+Ada 2/2", "B+Ada 1/1"]);
    }
}
