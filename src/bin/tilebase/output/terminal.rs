//! Writes messages and progress to standard error.
//!
//! The state is kept in static variables for two reasons. The library may call the progress
//! callback on any thread, and a process has only one standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use console::StyledObject;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::output::text;

/// Prints `error: ` and a message. `--quiet` does not turn this off.
macro_rules! error {
    ($($message:tt)*) => {
        crate::output::terminal::print_message(
            console::style("error").red(),
            format_args!($($message)*),
        )
    };
}

/// Prints `warning: ` and a message, unless `--quiet` is given.
macro_rules! warning {
    ($($message:tt)*) => {
        crate::output::terminal::print_unless_quiet(
            console::style("warning").yellow(),
            format_args!($($message)*),
        )
    };
}

/// Prints `note: ` and a message, unless `--quiet` is given.
macro_rules! note {
    ($($message:tt)*) => {
        crate::output::terminal::print_unless_quiet(
            console::style("note"),
            format_args!($($message)*),
        )
    };
}

/// Progress is shown only for work that takes longer than this.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// The time between two updates of the progress bar on a terminal.
const BAR_INTERVAL: Duration = Duration::from_millis(50);

/// The time between two lines of progress, when standard error is not a terminal.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// The width of text, in characters, if it does not go to a terminal and the environment variable
/// `COLUMNS` is not set.
const DEFAULT_WIDTH: usize = 80;
const MIN_WIDTH: usize = 10;

static QUIET: AtomicBool = AtomicBool::new(false);

/// Turns warnings, notes and progress off or on.
pub fn set_quiet(is_quiet: bool) {
    QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

/// Prints `label` and `message`, unless `--quiet` is given.
pub fn print_unless_quiet(label: StyledObject<&str>, message: impl Display) {
    if !is_quiet() {
        print_message(label, message);
    }
}

/// Prints `label` and `message`. On a terminal, the text is wrapped to the terminal's width.
pub fn print_message(label: StyledObject<&str>, message: impl Display) {
    clear_progress();
    let mut line = text::escape_bidi(&format!("{}: {message}\n", label.bold().for_stderr()));
    if let Some((_rows, columns)) = console::Term::stderr().size_checked() {
        line = text::fit(&line, columns.into());
    }
    // If standard error cannot be written, there is nowhere to report that.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Returns the number of characters that fit on one line of standard output.
pub fn width() -> usize {
    let width = match console::Term::stdout().size_checked() {
        Some((_rows, columns)) => Some(columns.into()),
        None => std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()),
    };
    width.unwrap_or(DEFAULT_WIDTH).max(MIN_WIDTH)
}

/// How much of a task is done.
#[derive(Clone, Copy)]
struct TaskProgress<'a> {
    task: &'a str,
    done: u64,
    total: Option<u64>,
}

/// The state of the progress display.
struct ProgressDisplay {
    /// No progress is shown before this time.
    next_update: Instant,
    bar: Option<ProgressBar>,
    /// A long task that consists of shorter tasks. If this is set, its progress is shown, and the
    /// progress of the shorter tasks is hidden.
    outer_task: Option<TaskProgress<'static>>,
}

fn progress_display() -> MutexGuard<'static, ProgressDisplay> {
    static DISPLAY: LazyLock<Mutex<ProgressDisplay>> = LazyLock::new(|| {
        let next_update = Instant::now() + PROGRESS_DELAY;
        Mutex::new(ProgressDisplay { next_update, bar: None, outer_task: None })
    });
    DISPLAY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows progress: as a bar on a terminal, and otherwise as a line every few seconds.
pub fn progress(task: &str, done: u64, total: Option<u64>) {
    let mut display = progress_display();
    let now = Instant::now();
    if now < display.next_update || is_quiet() {
        return;
    }
    let shown = display.outer_task.unwrap_or(TaskProgress { task, done, total });
    if io::stderr().is_terminal() {
        display.next_update = now + BAR_INTERVAL;
        let new_bar = || ProgressBar::no_length().with_elapsed(PROGRESS_DELAY);
        update_bar(display.bar.get_or_insert_with(new_bar), shown);
    } else {
        display.next_update = now + LINE_INTERVAL;
        print_progress_line(shown);
    }
}

fn update_bar(bar: &ProgressBar, progress: TaskProgress<'_>) {
    let template = match progress.total {
        Some(_) => "{msg} {wide_bar} {percent:>3}% {elapsed:>3}",
        None => "{spinner} {wide_msg} {human_pos} {elapsed:>3}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(progress.total.unwrap_or(u64::MAX));
        state.set_pos(progress.done);
    });
    bar.set_message(progress.task.to_owned());
}

fn print_progress_line(progress: TaskProgress<'_>) {
    let amount = match progress.total {
        Some(total) => format!("{:.0}%", 100.0 * progress.done as f64 / total as f64),
        None => HumanCount(progress.done).to_string(),
    };
    let _ = writeln!(io::stderr(), "progress: {}: {amount}", progress.task);
}

/// Shows the progress of a long task that consists of shorter tasks. From now on, the progress of
/// the shorter tasks is hidden.
pub fn outer_progress(task: &'static str, done: u64, total: u64) {
    progress_display().outer_task = Some(TaskProgress { task, done, total: Some(total) });
    progress(task, done, Some(total));
}

/// Removes the progress bar from the screen, so that other output can be written.
pub fn clear_progress() {
    let mut display = progress_display();
    if let Some(bar) = display.bar.take() {
        bar.finish_and_clear();
        display.next_update = Instant::now() + PROGRESS_DELAY;
    }
}

/// Runs `wait`, which waits for the user or for another program. The next progress update is
/// delayed by the time spent waiting, so that waiting does not look like slow work.
pub fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = wait();
    progress_display().next_update += start.elapsed();
    result
}
