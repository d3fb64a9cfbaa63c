//! Tests that many threads can use one oracle (the exact solver) at the same time.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, OnceLock},
    thread,
};

use tilebase::{
    Answer, Comparison, Distances, Error, HeuristicValues, Oracle, Puzzle, Reader, Record,
    Resources, Sample, Search, Table,
};

use crate::support::{
    hardest_3x3, in_current_pool, last_goal, on_threads, oracle_with_log, random_puzzles,
};

/// The compiler makes this check. If a type is not `Send` and `Sync`, the test does not compile.
#[test]
fn the_main_types_can_be_sent_and_shared_between_threads() {
    fn assert_send_and_sync<T: Send + Sync>() {}
    assert_send_and_sync::<(Oracle, Table, Distances, Search, Resources, Error)>();
    assert_send_and_sync::<(Comparison, HeuristicValues, Sample, Record, Reader<&[u8]>)>();
}

fn ask_in_order(oracle: &Oracle, puzzles: &[Puzzle]) -> Vec<Answer<u32>> {
    puzzles.iter().map(|puzzle| oracle.distance(puzzle).unwrap()).collect()
}

/// Asks for each distance in a separate task, in the current `rayon` pool.
fn ask_in_pool(oracle: &Oracle, puzzles: &[Puzzle]) -> Vec<Answer<u32>> {
    let answers = vec![OnceLock::new(); puzzles.len()];
    in_current_pool(puzzles.len(), &|position| {
        answers[position].set(oracle.distance(&puzzles[position]).unwrap()).unwrap();
    });
    answers.into_iter().map(|answer| answer.into_inner().unwrap()).collect()
}

fn ask_in_new_pool(oracle: &Oracle, puzzles: &[Puzzle]) -> Vec<Answer<u32>> {
    on_threads(5, || ask_in_pool(oracle, puzzles))
}

/// Asks one oracle for distances from three callers at the same time: a plain thread, the global
/// `rayon` pool and another pool. Asserts that they share the tables that the oracle builds.
fn check_threads_share_each_build(size: &str, expected_builds: usize) {
    let goal = last_goal(size);
    let puzzles = random_puzzles(&goal, 4000);
    let (oracle, log) = oracle_with_log(Resources::new());
    let answers_by_caller = thread::scope(|scope| {
        let callers = [ask_in_order, ask_in_pool, ask_in_new_pool].map(|ask| {
            let oracle = &oracle;
            let puzzles = &puzzles;
            scope.spawn(move || ask(oracle, puzzles))
        });
        callers.map(|caller| caller.join().unwrap())
    });
    let distances = oracle.all_distances(&goal).unwrap();
    for answers in answers_by_caller {
        assert_eq!(answers.len(), puzzles.len());
        for (puzzle, answer) in puzzles.iter().zip(answers) {
            assert_eq!(answer, Answer::Found(distances.get(puzzle.start()).unwrap().unwrap()));
        }
    }
    assert_eq!(log.tasks().len(), expected_builds, "{:?}", log.tasks());
}

#[test]
fn threads_of_any_kind_share_one_build_of_a_full_table() {
    check_threads_share_each_build("2x5", 1);
}

#[test]
#[ignore = "slow: builds the table of the 3x4"]
fn threads_of_any_kind_share_the_builds_of_two_patterns_and_then_a_full_table() {
    check_threads_share_each_build("3x4", 3);
}

#[test]
fn waiting_for_a_table_that_another_thread_builds_can_be_cancelled() {
    let oracle = Oracle::default();
    let waiter = oracle.with_progress(|_| ControlFlow::Break(()));
    let cancellations = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&cancellations);
    // `builder` pauses its build inside this progress callback. Meanwhile, `waiter` asks for a
    // distance that needs the same table.
    let builder = oracle.with_progress(move |_| {
        let ask = || waiter.distance(&hardest_3x3());
        let answer = thread::scope(|scope| scope.spawn(ask).join().unwrap());
        log.lock().unwrap().push(matches!(answer, Err(Error::Cancelled)));
        ControlFlow::Continue(())
    });
    assert_eq!(builder.distance(&hardest_3x3()).unwrap(), Answer::Found(31));
    assert_eq!(cancellations.lock().unwrap().first(), Some(&true));
}

#[test]
fn with_progress_shares_the_tables_but_not_the_cancellation() {
    let puzzle = hardest_3x3();
    let (oracle, log) = oracle_with_log(Resources::new());
    let cancelling = oracle.with_progress(|_| ControlFlow::Break(()));
    assert!(matches!(cancelling.distance(&puzzle), Err(Error::Cancelled)));
    assert_eq!(oracle.look_up(&puzzle), None);

    assert_eq!(oracle.distance(&puzzle).unwrap(), Answer::Found(31));
    assert_eq!(cancelling.distance(&puzzle).unwrap(), Answer::Found(31));
    assert_eq!(oracle.look_up(&puzzle), Some(Answer::Found(31)));
    assert_eq!(log.tasks().len(), 1);
}
