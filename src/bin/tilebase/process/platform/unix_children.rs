//! Starts the user's solver program on Unix. Later it kills the solver, together with every process
//! that the solver has started (its *descendants*).
//!
//! The solver gets its own process group, so one signal reaches all its descendants. But a
//! descendant can leave that group. On Linux, tilebase *adopts* such a descendant: when the
//! descendant's parent dies, tilebase becomes its new parent. tilebase then finds it in `/proc`, by
//! listing its own children.
//!
//! SIGKILL gives tilebase no chance to do that. So the group also has a *guard*, which is a shell
//! that kills the group when tilebase has ended.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::{Mutex, PoisonError},
};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
};

/// The solver that is running now. This is a static variable because the thread that handles
/// signals needs it.
static RUNNING_SOLVER: Mutex<Option<RunningSolver>> = Mutex::new(None);

struct RunningSolver {
    process_group: Pid,
    guard: Option<Child>,
    /// The children that this process had before it started the solver. They are not killed.
    unrelated_children: Vec<Pid>,
}

/// Starts a solver, and records it so that [`kill_solver_then_run`] can kill it.
pub fn spawn_solver(command: &mut Command) -> io::Result<Child> {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    // A signal could arrive after the solver starts but before it is recorded. Holding the lock
    // makes the signal handler wait until the solver is recorded.
    let mut running = RUNNING_SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
    let unrelated_children = own_children();
    // A system that has no shell can still run the solver.
    let guard = spawn_guard().ok();
    let group_of_guard = guard.as_ref().map(Pid::from_child);
    let child = command.process_group(Pid::as_raw(group_of_guard)).spawn()?;
    let process_group = group_of_guard.unwrap_or(Pid::from_child(&child));
    *running = Some(RunningSolver { process_group, guard, unrelated_children });
    Ok(child)
}

/// Starts a guard in a new process group. The guard waits for the end of a pipe that only this
/// process holds open.
fn spawn_guard() -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", "read -r line; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}

/// Kills the running solver and all its descendants, and then calls `action`. If no solver is
/// running, this only calls `action`.
///
/// A lock is held during `action`, so no new solver can start until `action` returns. The signal
/// handler needs that: its `action` ends the program, and must leave no solver running.
pub fn kill_solver_then_run(action: impl FnOnce()) {
    let mut running = RUNNING_SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(solver) = running.take() {
        let _ = kill_process_group(solver.process_group, Signal::KILL);
        if let Some(mut guard) = solver.guard {
            let _ = guard.wait();
        }
        kill_adopted_children(solver.unrelated_children);
    }
    action();
}

/// Kills every child of this process, except the children in `spared`. When a process is killed,
/// tilebase adopts the children of that process. So this repeats until no child is left to kill.
fn kill_adopted_children(mut spared: Vec<Pid>) {
    loop {
        let mut adopted = own_children();
        adopted.retain(|child| !spared.contains(child));
        if adopted.is_empty() {
            return;
        }
        let mut killed = Vec::new();
        for child in adopted {
            match kill_process(child, Signal::KILL) {
                Ok(()) => killed.push(child),
                // The child cannot be killed, because it now runs as another user. It is skipped,
                // since it might never end.
                Err(_) => spared.push(child),
            }
        }
        for child in killed {
            let _ = waitpid(Some(child), WaitOptions::empty());
        }
    }
}

/// Lists the children of this process. The list is empty on a system that has no `/proc`.
fn own_children() -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let processes = entries.flatten().filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    processes.filter(|&process| parent_of(process) == Some(getpid())).collect()
}

fn parent_of(process: Pid) -> Option<Pid> {
    // The file begins `pid (name) state parent`. The name may contain any bytes, even `)`.
    let stat = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    parse_pid(str::from_utf8(after_name).ok()?.split_whitespace().nth(1)?)
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}
