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

use console::style;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Shorter work shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub static QUIET: AtomicBool = AtomicBool::new(false);

struct Meter {
    /// When progress may next be shown.
    due: Instant,
    bar: Option<ProgressBar>,
    /// A task that hides the progress of its parts.
    outer: Option<(&'static str, u64, u64)>,
}

fn meter() -> MutexGuard<'static, Meter> {
    static METER: LazyLock<Mutex<Meter>> = LazyLock::new(|| {
        Mutex::new(Meter { due: Instant::now() + PATIENCE, bar: None, outer: None })
    });
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a bar on a terminal, and a line now and then elsewhere.
pub fn progress(task: &str, done: u64, total: Option<u64>) {
    let (mut meter, now) = (meter(), Instant::now());
    if now < meter.due || QUIET.load(Relaxed) {
        return;
    }
    let (task, done, total) =
        meter.outer.map_or((task, done, total), |(task, done, total)| (task, done, Some(total)));
    if !io::stderr().is_terminal() {
        meter.due = now + BETWEEN_LINES;
        let _ = match total {
            Some(total) => {
                writeln!(
                    io::stderr(),
                    "progress: {task}: {:.0}%",
                    100.0 * done as f64 / total as f64
                )
            }
            None => writeln!(io::stderr(), "progress: {task}: {}", HumanCount(done)),
        };
        return;
    }
    meter.due = now + Duration::from_millis(50);
    let template = match total {
        Some(_) => "{msg} {wide_bar} {percent:>3}% {elapsed:>3}",
        None => "{spinner} {wide_msg} {human_pos} {elapsed:>3}",
    };
    let bar = meter.bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(PATIENCE));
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
    meter().outer = Some((task, done, total));
    progress(task, done, Some(total));
}

/// Takes the bar off the screen, to make way for other output.
pub fn clear_progress() {
    let mut meter = meter();
    if let Some(bar) = meter.bar.take() {
        bar.finish_and_clear();
        meter.due = Instant::now() + PATIENCE;
    }
}

/// Waits for the user or another program. That time is not work, and earns no progress bar.
pub fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = wait();
    meter().due += start.elapsed();
    result
}

pub fn error(message: impl Display) {
    say(style("error").red().bold().for_stderr(), message);
}

pub fn warning(message: impl Display) {
    if !QUIET.load(Relaxed) {
        say(style("warning").yellow().bold().for_stderr(), message);
    }
}

pub fn note(message: impl Display) {
    if !QUIET.load(Relaxed) {
        say(style("note").bold().for_stderr(), message);
    }
}

fn say(label: impl Display, message: impl Display) {
    clear_progress();
    let mut text = format!("{label}: {message}\n");
    if let Some((_, columns)) = console::Term::stderr().size_checked() {
        text = crate::text::fit(&text, columns.into());
    }
    // There is nowhere left to report a failure to write here.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The columns that text may fill.
pub fn width() -> usize {
    let of_terminal = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    of_terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80).max(10)
}
