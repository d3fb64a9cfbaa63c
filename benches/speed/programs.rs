//! Runs the programs that are timed: this build of tilebase, its last release, and its peers.
//!
//! A command line is given as one string whose arguments are separated by spaces. In an argument
//! that is not an absolute path, `_` stands for a space.

use std::{
    env,
    io::Write,
    process::{Command, Stdio},
};

use tilebase::Board;

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_tilebase");

/// Runs this build quietly, and discards its output.
pub fn tilebase(arguments: &str) {
    run_quietly(THIS_BUILD, arguments);
}

/// Runs the last release quietly, and discards its output.
pub fn released(arguments: &str) {
    run_quietly(&path_from_script("RELEASED"), arguments);
}

fn run_quietly(program: &str, arguments: &str) {
    let mut command = Command::new(program);
    command.arg("-q").args(split_arguments(arguments)).stdout(Stdio::null());
    assert!(command.status().unwrap().success(), "{arguments}");
}

/// Returns a path that `scripts/bench` has put in an environment variable.
pub fn path_from_script(variable: &str) -> String {
    env::var(variable).expect("start this with scripts/bench")
}

/// Writes a board as one argument of a command line.
pub fn board_argument(board: &Board) -> String {
    board.to_string().replace(' ', "_")
}

fn split_arguments(arguments: &str) -> impl Iterator<Item = String> {
    arguments.split(' ').map(|argument| {
        if argument.starts_with('/') { argument.to_owned() } else { argument.replace('_', " ") }
    })
}

/// The time and memory that one run of this build took.
pub struct Measurement {
    pub seconds: f64,
    /// The peak resident size of its largest process, with the unit.
    pub memory: String,
    standard_error: String,
}

impl Measurement {
    /// Returns the number of GiB in the program's message that contains `word`.
    pub fn reported_gib(&self, word: &str) -> f64 {
        let mut messages = self.standard_error.lines();
        let message = messages.find(|line| line.contains(word)).expect(&self.standard_error);
        let (before_unit, _) = message.split_once(" GiB").expect(message);
        before_unit.rsplit(' ').next().and_then(|number| number.parse().ok()).expect(message)
    }
}

/// Runs this build under GNU time.
pub fn measure(arguments: &str) -> Measurement {
    measure_with_launcher("", arguments)
}

/// Runs this build under GNU time, started by a `launcher` command such as `mpirun -n 2`.
pub fn measure_with_launcher(launcher: &str, arguments: &str) -> Measurement {
    let mut command = Command::new("time");
    command.args(["-f", "%e %M"]).args(launcher.split_whitespace());
    command.arg(THIS_BUILD).args(split_arguments(arguments)).stdout(Stdio::null());
    let output = command.stderr(Stdio::piped()).output().expect("GNU time is needed");
    assert!(output.status.success(), "{output:?}");
    let standard_error = String::from_utf8_lossy(&output.stderr).into_owned();
    // The two figures of GNU time are the last words of standard error.
    let mut words = standard_error.split_whitespace().rev();
    let kibibytes: f64 = words.next().unwrap().parse().unwrap();
    let seconds = words.next().unwrap().parse().unwrap();
    Measurement { seconds, memory: format!("{:.0} MiB", kibibytes / 1024.0), standard_error }
}

/// Runs this build, and returns its peak resident size, with the unit.
pub fn peak_memory(arguments: &str) -> String {
    measure(&format!("-q {arguments}")).memory
}

/// Runs a job of the program that times slidy, and returns the numbers that it prints.
pub fn slidy(job: &str, input: &str) -> Vec<f64> {
    run_peer("slidy", &[job], input)
}

/// Runs the program that times the crate `pathfinding`, and returns the numbers that it prints.
pub fn pathfinding(input: &str) -> Vec<f64> {
    run_peer("astar", &[], input)
}

/// Runs one of the programs in `benches/peer/examples`.
fn run_peer(program: &str, arguments: &[&str], input: &str) -> Vec<f64> {
    let mut command = Command::new(format!("{}/{program}", path_from_script("PEERS")));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    parse_numbers(&child.wait_with_output().unwrap().stdout)
}

/// Parses a program's output that has one number on each line.
pub fn parse_numbers(output: &[u8]) -> Vec<f64> {
    str::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// A temporary folder on the same disk as the build. The system's own may be held in memory.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// Returns the absolute path of a file in this folder.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Writes a file in this folder, and returns its absolute path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}
