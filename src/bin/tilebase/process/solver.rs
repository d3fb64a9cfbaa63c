//! Running someone's program for a while, and leaving none of its processes behind.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::{Command, ExitStatus, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};

use super::{children, signals};

/// Enough for the boards of a depth-first search's longest path on the 3x3.
pub const MAX_STDOUT_BYTES: usize = 4 << 20;
/// The last bytes of standard error that are kept.
pub const KEPT_STDERR_BYTES: usize = 4 << 10;

/// A pipe closes once its writers are dead. If one has escaped, it is not waited for longer.
const GRACE: Duration = Duration::from_secs(2);

pub struct SolverRun {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

/// The `input` must fit in a pipe, as any two boards do.
pub fn run(words: &[OsString], input: &str, timeout: Duration) -> Result<SolverRun> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    signals::catch_signals();
    let (mut child, started) = (children::spawn(&mut command), Instant::now());
    let child = child.as_mut().map_err(|cause| {
        let program = Path::new(&words[0]);
        anyhow!("cannot run {}: {cause}; {}", program.display(), remedy(program, cause))
    })?;
    let (stdin, mut stdout, mut stderr) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take());
    // A solver is free not to read it.
    stdin.map(|mut stdin| stdin.write_all(input.as_bytes()));
    let out = in_background(move || {
        let mut bytes = Vec::new();
        stdout.as_mut().map(|it| it.take(MAX_STDOUT_BYTES as u64 + 1).read_to_end(&mut bytes));
        (bytes, stdout)
    })?;
    let err = in_background(move || {
        let (mut tail, mut room) = (Vec::new(), [0; KEPT_STDERR_BYTES]);
        while let Some(Ok(count @ 1..)) = stderr.as_mut().map(|it| it.read(&mut room)) {
            tail.extend(&room[..count]);
            tail.drain(..tail.len().saturating_sub(KEPT_STDERR_BYTES));
        }
        tail
    })?;
    let mut printed = None;
    let is_flood = |printed: &Option<(Vec<u8>, _)>| {
        printed.as_ref().is_some_and(|it| it.0.len() > MAX_STDOUT_BYTES)
    };
    let ending = loop {
        printed = printed.or_else(|| out.try_recv().ok());
        match child.try_wait().transpose() {
            Some(status) => break status.map(Ending::Exited),
            None if is_flood(&printed) => break Ok(Ending::TooMuchOutput),
            None if started.elapsed() >= timeout => break Ok(Ending::TimedOut),
            None => thread::sleep(Duration::from_millis(1)),
        }
    };
    let time = started.elapsed();
    let _ = child.kill().and_then(|()| child.wait());
    // If a signal has stopped the solver, this waits for it to end the program too.
    children::kill_all(|| ());
    let printed = printed.or_else(|| out.recv_timeout(GRACE).ok());
    let ending = if is_flood(&printed) { Ending::TooMuchOutput } else { ending? };
    let (out, err) = (printed.unwrap_or_default().0, err.recv_timeout(GRACE).unwrap_or_default());
    Ok(SolverRun { ending, stdout: out, stderr: err, time })
}

fn remedy(program: &Path, cause: &io::Error) -> &'static str {
    if !program.is_file() {
        let has_spaces = program.to_string_lossy().contains(' ');
        if has_spaces { "put no quotes around the whole command" } else { "check its name" }
    } else if program.parent() == Some(Path::new("")) {
        "a program in this folder needs ./ before its name"
    } else if cause.kind() == io::ErrorKind::PermissionDenied {
        "allow that with chmod +x, or name its interpreter before it"
    } else {
        "its #! line may be wrong, or have a Windows line end; name its interpreter before it"
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<mpsc::Receiver<T>> {
    let (sender, result) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work())).context("cannot start a thread")?;
    Ok(result)
}
