//! Runs one iteration of IDA* on several threads, with the same result as on one thread. An
//! *iteration* is one depth-first search under a fixed bound.
//!
//! The caller divides the iteration into numbered tasks, and the threads take the tasks in order. A
//! task may end the iteration, for example by finding the goal. If several tasks end it, the task
//! with the lowest number decides the result.
//!
//! For example, suppose that task 5 finds the goal. Task 6 and all later tasks are then
//! *abandoned*: they stop early, or never start. Tasks 0 to 4 still run to their end, because a
//! single thread would have run them first.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

/// A search must have generated about this many nodes before more threads make it faster.
pub(crate) const MIN_PARALLEL_NODES: u64 = 50_000;

/// The state that the threads share.
struct Schedule {
    /// The number of the next task to start.
    next_task: AtomicUsize,
    /// Among the tasks that have ended the iteration, the lowest task number. While no task has
    /// ended the iteration, this is the total count of tasks.
    deciding_task: AtomicUsize,
    /// The total number of nodes that the finished tasks generated.
    finished_nodes: AtomicU64,
}

/// A task that a thread is running.
pub(crate) struct Task<'a> {
    /// The number of the task, from 0.
    pub number: usize,
    /// The number of nodes that earlier tasks generated. It includes only the tasks that had
    /// finished when this task began. A single thread would have generated at least this many nodes
    /// before this task.
    pub earlier_nodes: u64,
    schedule: &'a Schedule,
}

/// Calls `work` for the tasks `0..task_count` on all threads, and returns the results in the order
/// of the tasks. `work` must call [`Task::finish`] before it returns.
///
/// If a task ends the iteration, the caller must ignore any results after that task's result.
pub(crate) fn run_ordered_tasks<T: Send>(
    task_count: usize,
    work: impl Fn(Task<'_>) -> T + Sync,
) -> Vec<T> {
    let schedule = Schedule {
        next_task: AtomicUsize::new(0),
        deciding_task: AtomicUsize::new(task_count),
        finished_nodes: AtomicU64::new(0),
    };
    let run_next_task = || {
        let task = schedule.start_next_task()?;
        let number = task.number;
        Some((number, work(task)))
    };
    let mut numbered_results: Vec<_> = (0..rayon::current_num_threads())
        .into_par_iter()
        .flat_map_iter(|_thread| std::iter::from_fn(run_next_task))
        .collect();
    numbered_results.sort_unstable_by_key(|(number, _)| *number);
    numbered_results.into_iter().map(|(_, result)| result).collect()
}

impl Schedule {
    /// Returns the next task, or `None` if no more tasks are needed.
    fn start_next_task(&self) -> Option<Task<'_>> {
        // The node total is read before the task is taken, so that the total includes no later
        // task.
        let earlier_nodes = self.finished_nodes.load(Relaxed);
        let number = self.next_task.fetch_add(1, Relaxed);
        let is_needed = number < self.deciding_task.load(Relaxed);
        is_needed.then_some(Task { number, earlier_nodes, schedule: self })
    }
}

impl Task<'_> {
    /// Returns whether an earlier task has ended the iteration, so that this task can stop.
    #[inline]
    pub fn is_abandoned(&self) -> bool {
        self.schedule.deciding_task.load(Relaxed) < self.number
    }

    /// Records how many nodes the task generated, and whether its result ends the iteration.
    pub fn finish(self, nodes: u64, ends_iteration: bool) {
        if ends_iteration {
            self.schedule.deciding_task.fetch_min(self.number, Relaxed);
        }
        self.schedule.finished_nodes.fetch_add(nodes, Relaxed);
    }
}
