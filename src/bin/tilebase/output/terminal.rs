//! Standard error: messages and progress.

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

macro_rules! error {
    ($($words:tt)*) => { crate::output::terminal::say(console::style("error").red(), format_args!($($words)*)) };
}

macro_rules! warning {
    ($($words:tt)*) => { crate::output::terminal::mention(console::style("warning").yellow(), format_args!($($words)*)) };
}

macro_rules! note {
    ($($words:tt)*) => { crate::output::terminal::mention(console::style("note"), format_args!($($words)*)) };
}

/// Shorter work shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(5);

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(is_quiet: bool) {
    QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

struct Gauge {
    /// When progress may next be shown.
    due: Instant,
    bar: Option<ProgressBar>,
    /// A task that hides the progress of its parts.
    outer: Option<(&'static str, u64, u64)>,
}

fn gauge() -> MutexGuard<'static, Gauge> {
    static GAUGE: LazyLock<Mutex<Gauge>> = LazyLock::new(|| {
        Mutex::new(Gauge { due: Instant::now() + PATIENCE, bar: None, outer: None })
    });
    GAUGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a bar on a terminal, and a line now and then elsewhere.
pub fn progress(task: &str, done: u64, total: Option<u64>) {
    let (mut gauge, now) = (gauge(), Instant::now());
    if now < gauge.due || is_quiet() {
        return;
    }
    let (task, done, total) =
        gauge.outer.map_or((task, done, total), |(task, done, total)| (task, done, Some(total)));
    if !io::stderr().is_terminal() {
        gauge.due = now + BETWEEN_LINES;
        let share = total.map(|total| format!("{:.0}%", 100.0 * done as f64 / total as f64));
        let done = share.unwrap_or_else(|| HumanCount(done).to_string());
        let _ = writeln!(io::stderr(), "progress: {task}: {done}");
        return;
    }
    gauge.due = now + Duration::from_millis(50);
    let template = match total {
        Some(_) => "{msg} {wide_bar} {percent:>3}% {elapsed:>3}",
        None => "{spinner} {wide_msg} {human_pos} {elapsed:>3}",
    };
    let bar = gauge.bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(PATIENCE));
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(total.unwrap_or(u64::MAX));
        state.set_pos(done);
    });
    bar.set_message(task.to_owned());
}

/// Shows this task from now on, whichever of its parts reports.
pub fn outer_progress(task: &'static str, done: u64, total: u64) {
    gauge().outer = Some((task, done, total));
    progress(task, done, Some(total));
}

/// Takes the bar off the screen, to make way for other output.
pub fn clear_progress() {
    let mut gauge = gauge();
    if let Some(bar) = gauge.bar.take() {
        bar.finish_and_clear();
        gauge.due = Instant::now() + PATIENCE;
    }
}

/// Waits for the user or another program. That time is not work, and earns no progress bar.
pub fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = wait();
    gauge().due += start.elapsed();
    result
}

/// Says it, unless the user wants only errors.
pub fn mention(label: StyledObject<&str>, message: impl Display) {
    if !is_quiet() {
        say(label, message);
    }
}

pub fn say(label: StyledObject<&str>, message: impl Display) {
    let label = label.bold().for_stderr();
    clear_progress();
    let mut text = format!("{label}: {message}\n");
    if let Some((_, columns)) = console::Term::stderr().size_checked() {
        text = crate::output::text::fit(&text, columns.into());
    }
    // There is nowhere left to report a failure to write here.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The columns that text may fill.
pub fn width() -> usize {
    let of_terminal = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    of_terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80).max(10)
}
