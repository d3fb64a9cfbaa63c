//! Tests the rules for missing, repeated and unassigned answers.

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

#[test]
fn names_that_differ_only_in_unicode_form_or_in_spaces_are_one_student() {
    let mut gradebook = Gradebook::new(false);
    for name in ["Jos\u{e9} Li", "Jose\u{301}\u{a0}Li", " Jos\u{e9}\u{3000} Li ", "jos\u{e9} li"] {
        gradebook.add(&[name], Some(&puzzle(FIRST)), Verdict::Optimal);
    }
    assert_eq!(totals(&gradebook), ["Jos\u{e9} Li 3/3", "jos\u{e9} li 1/1"]);
}

/// Returns an exercise for the students whose names have these parts.
fn exercise_for(student: &[Option<&str>], board: &str) -> Exercise {
    let student = student.iter().map(|part| part.map(str::to_owned)).collect();
    Exercise { student, ..Exercise::new(puzzle(board)) }
}

#[test]
fn a_student_is_given_only_the_exercises_that_name_them_or_nobody() {
    let mut gradebook = Gradebook::new(false);
    gradebook.assign([
        exercise_for(&[Some("Ada")], FIRST),
        exercise_for(&[Some("Bo")], SECOND),
        exercise_for(&[Some("Cy")], SECOND),
        exercise_for(&[None], SECOND),
    ]);
    gradebook.add(&["Ada"], Some(&puzzle(FIRST)), Verdict::Optimal);
    let copied = gradebook.add(&["Bo"], Some(&puzzle(FIRST)), Verdict::Optimal);
    assert_eq!(copied.not_assigned, Some(NotAssigned::UnknownBoard));
    assert_eq!(totals(&gradebook), ["Ada 1/2", "Bo 0/2", "Cy 0/1"]);
}

#[test]
fn an_exercise_may_name_a_group_and_a_group_with_no_answers_is_listed() {
    let mut gradebook = Gradebook::new(false);
    gradebook.assign([
        exercise_for(&[Some("A"), None], FIRST),
        exercise_for(&[Some("B"), None], SECOND),
    ]);
    gradebook.add(&["A", "Ada"], Some(&puzzle(FIRST)), Verdict::Optimal);
    assert_eq!(totals(&gradebook), ["B+ 0/1", "A+Ada 1/1"]);
}
