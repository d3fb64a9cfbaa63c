//! Clocks, child processes, and rows of the report.

use std::{
    env,
    hint::black_box,
    io::Write,
    process::{Command, Stdio},
    time::Instant,
};

const TILEBASE: &str = env!("CARGO_BIN_EXE_tilebase");

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median time of each piece of work. They take turns, so that noise falls on all alike.
pub fn medians<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        works.iter_mut().zip(&mut times).for_each(|(work, times)| times.push(seconds(work)));
    }
    times.map(median)
}

/// Runs the program to its end. Words are set off by spaces; `_` stands for a space in a word.
pub fn tilebase(args: &str) {
    run(TILEBASE, args);
}

/// The same for the last release.
pub fn released(args: &str) {
    run(&env::var("RELEASED").expect("start this with scripts/bench"), args);
}

fn run(program: &str, args: &str) {
    let mut command = arguments(Command::new(program), &format!("-q {args}"));
    assert!(command.status().unwrap().success(), "{args}");
}

/// Runs the program, and gives its peak resident memory.
pub fn peak_memory(args: &str) -> String {
    watch("", &format!("-q {args}")).memory
}

/// What a run of the program took, and said.
pub struct Watched {
    pub seconds: f64,
    /// The peak resident size of its largest process.
    pub memory: String,
    notes: String,
}

impl Watched {
    /// The size in the note that has these `words`, in GiB.
    pub fn gib(&self, words: &str) -> f64 {
        let note = self.notes.lines().find(|line| line.contains(words)).expect(&self.notes);
        note.split(" GiB").next().and_then(|it| it.rsplit(' ').next()?.parse().ok()).expect(note)
    }
}

/// Runs the program behind the words of a `launcher`, if it has any.
pub fn watch(launcher: &str, args: &str) -> Watched {
    let mut time = Command::new("time");
    time.args(["-f", "%e %M"]).args(launcher.split_whitespace()).arg(TILEBASE);
    let done = arguments(time, args).stderr(Stdio::piped()).output().expect("GNU time is needed");
    assert!(done.status.success(), "{done:?}");
    let notes = String::from_utf8_lossy(&done.stderr).into_owned();
    let figure = |at| notes.split_whitespace().nth_back(at).unwrap().parse::<f64>().unwrap();
    Watched { seconds: figure(1), memory: format!("{:.0} MiB", figure(0) / 1024.0), notes }
}

fn arguments(mut command: Command, args: &str) -> Command {
    let word =
        |word: &str| if word.starts_with('/') { word.into() } else { word.replace('_', " ") };
    command.args(args.split(' ').map(word)).stdout(Stdio::null());
    command
}

/// The numbers that the peer prints for a job.
pub fn peer(job: &str, input: &str) -> Vec<f64> {
    let mut peer = Command::new(env::var("PEER").expect("start this with scripts/bench"));
    let mut child = peer.arg(job).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// A row that says how many times faster `ours` is.
pub fn faster(work: &str, ours: f64, beside: &str, theirs: f64) {
    row(work, ours, beside, theirs, &format!("{:.1} times as fast", theirs / ours));
}

/// A row that says how many times longer `ours` takes.
pub fn longer(work: &str, ours: f64, beside: &str, theirs: f64) {
    row(work, ours, beside, theirs, &format!("{:.2} times as long", ours / theirs));
}

fn row(work: &str, ours: f64, beside: &str, theirs: f64, ratio: &str) {
    println!("| {work} | {} | {beside}: {} | {ratio} |", time(ours), time(theirs));
}

pub fn alone(work: &str, figure: &str) {
    println!("| {work} | {figure} | | |");
}

/// A folder on the same disk as the build: the system's own may be in memory.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}
