//! Runs the user's solver program on one board, for `check program`. The solver has a time limit
//! and a limit on the size of its output. Afterwards, every process that it has started is killed.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};

use super::{platform, signals};

/// The maximum size of a solver's standard output. A solver may print every board of its path. This
/// size is enough for that, even for the longest path that depth-first search finds on the 3x3.
pub const MAX_STDOUT_BYTES: usize = 4 << 20;

/// Only this many bytes from the end of the solver's standard error are kept.
pub const KEPT_STDERR_BYTES: usize = 4 << 10;

/// How long to wait for a pipe to close after the solver is killed. A pipe stays open only if a
/// process that writes to it could not be killed.
const PIPE_TIMEOUT: Duration = Duration::from_secs(2);

/// The time between two checks of whether the solver has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// What one run of a solver printed, and how it ended.
pub struct SolverRun {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
}

/// Why a solver stopped running.
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// The solver printed more than [`MAX_STDOUT_BYTES`].
    TooMuchOutput,
}

/// The bytes that were read from the solver's standard output.
struct Printed {
    bytes: Vec<u8>,
    /// The pipe is kept open. A solver that prints too much then blocks until it is killed, and
    /// does not crash on a closed pipe.
    _pipe: ChildStdout,
}

impl Printed {
    fn is_too_much(&self) -> bool {
        self.bytes.len() > MAX_STDOUT_BYTES
    }
}

/// Runs a program with its arguments, and writes `input` to its standard input.
///
/// `input` must fit in the buffer of a pipe. A start board and a goal always fit, whatever their
/// size.
pub fn run(command_line: &[OsString], input: &str, timeout: Duration) -> Result<SolverRun> {
    let mut child = start(command_line)?;
    let started = Instant::now();
    if let Some(mut stdin) = child.stdin.take() {
        // A solver does not have to read its input, so a failed write is not an error.
        let _ = stdin.write_all(input.as_bytes());
    }
    let stdout_pipe = child.stdout.take().expect("standard output is piped");
    let stderr_pipe = child.stderr.take().expect("standard error is piped");
    let stdout = in_background(move || read_stdout(stdout_pipe))?;
    let stderr = in_background(move || read_end_of_stderr(stderr_pipe))?;

    let mut printed = None;
    let ending = loop {
        printed = printed.or_else(|| stdout.try_recv().ok());
        match child.try_wait() {
            Err(cause) => break Err(cause),
            Ok(Some(status)) => break Ok(Ending::Exited(status)),
            Ok(None) if printed.as_ref().is_some_and(Printed::is_too_much) => {
                break Ok(Ending::TooMuchOutput);
            }
            Ok(None) if started.elapsed() >= timeout => break Ok(Ending::TimedOut),
            Ok(None) => thread::sleep(POLL_INTERVAL),
        }
    };
    let time = started.elapsed();

    if child.kill().is_ok() {
        let _ = child.wait();
    }
    // This kills any processes that the solver left running. If a signal such as Ctrl-C is being
    // handled, the call blocks until the program ends.
    platform::kill_solver_then_run(|| ());

    let printed = printed.or_else(|| stdout.recv_timeout(PIPE_TIMEOUT).ok());
    let is_too_much = printed.as_ref().is_some_and(Printed::is_too_much);
    Ok(SolverRun {
        ending: if is_too_much { Ending::TooMuchOutput } else { ending? },
        stdout: printed.map(|printed| printed.bytes).unwrap_or_default(),
        stderr: stderr.recv_timeout(PIPE_TIMEOUT).unwrap_or_default(),
        time,
    })
}

fn start(command_line: &[OsString]) -> Result<Child> {
    let program = Path::new(&command_line[0]);
    let mut command = Command::new(program);
    command.args(&command_line[1..]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    signals::catch_signals();
    platform::spawn_solver(&mut command).map_err(|cause| {
        anyhow!("cannot run {}: {cause}; {}", program.display(), remedy(program, &cause))
    })
}

/// Returns advice for a `program` that could not be started, based on the most likely cause.
fn remedy(program: &Path, cause: &io::Error) -> &'static str {
    if !program.is_file() {
        let has_spaces = program.to_string_lossy().contains(' ');
        if has_spaces { "put no quotes around the whole command" } else { "check its name" }
    } else if program.parent() == Some(Path::new("")) {
        "a program in this folder needs ./ before its name"
    } else if cause.kind() == io::ErrorKind::PermissionDenied {
        "make it executable with chmod +x, or name its interpreter before it"
    } else {
        "its #! line may be wrong, or have a Windows line end; name its interpreter before it"
    }
}

/// Reads standard output to its end. It stops early after [`MAX_STDOUT_BYTES`] bytes and one more,
/// which shows that the solver printed too much.
fn read_stdout(mut pipe: ChildStdout) -> Printed {
    let mut bytes = Vec::new();
    let _ = pipe.by_ref().take(MAX_STDOUT_BYTES as u64 + 1).read_to_end(&mut bytes);
    Printed { bytes, _pipe: pipe }
}

/// Reads standard error to its end, and returns the last [`KEPT_STDERR_BYTES`] bytes.
fn read_end_of_stderr(mut pipe: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut buffer = [0; KEPT_STDERR_BYTES];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        kept.extend(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(KEPT_STDERR_BYTES));
    }
    kept
}

/// Runs `work` on a new thread, and returns a channel that will receive its result.
fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work())).context("cannot start a thread")?;
    Ok(receiver)
}
