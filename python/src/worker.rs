//! Runs a slow computation on a pool of worker threads, so that Ctrl-C can stop it.
//!
//! The *calling thread* is the Python thread that called tilebase. It waits for the workers, and
//! releases Python's interpreter lock while it waits. It wakes up for three jobs that the workers
//! must not do: checking for Ctrl-C, showing progress, and calling a user's heuristic.

use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel},
    },
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyKeyboardInterrupt, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tilebase::{Error, Oracle};

use crate::errors::Result;

/// The time between two checks for Ctrl-C, and between two reports of progress.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A thread that waits for a message first checks for it in a busy loop, for this long. Only then
/// does the thread sleep, because going to sleep and waking up take about this long too. The loop
/// does not yield to other threads: on a busy machine, yielding would lose a whole time slice.
const SPIN_TIME: Duration = Duration::from_micros(40);

/// The value of `threads` that asks for one thread for each core.
const ALL_CORES: usize = 0;

/// The thread pools that are not in use. Each call from Python takes a whole pool for itself, so it
/// never waits for threads that another call is using.
static IDLE_POOLS: Mutex<Vec<IdlePool>> = Mutex::new(Vec::new());

struct IdlePool {
    /// The number of threads that was asked for, which may be [`ALL_CORES`].
    threads: usize,
    pool: ThreadPool,
}

/// A function that a worker asks the calling thread to run.
type Request = Box<dyn FnOnce(Python<'_>) + Send>;

/// A worker's connection to Python's calling thread.
#[derive(Clone)]
pub struct Caller {
    requests: Sender<Request>,
    status: Arc<Status>,
}

/// The state that the workers and the calling thread share.
#[derive(Default)]
struct Status {
    is_cancelled: AtomicBool,
    /// The latest progress report. The calling thread removes the report when it shows it.
    progress: Mutex<Option<ProgressReport>>,
}

struct ProgressReport {
    task: String,
    done: u64,
    total: Option<u64>,
}

/// Discards the idle thread pools without shutting them down. A child process calls this after a
/// `fork`, because it inherits the pools but not their threads.
#[pyfunction]
pub fn forget_threads() {
    let pools = std::mem::take(&mut *lock(&IDLE_POOLS));
    std::mem::forget(pools);
}

/// Runs `work` on a pool of `threads` threads, and waits for the result.
///
/// `work` receives a copy of `oracle` that shares the same tables. The copy sends its progress to
/// `on_progress`. It stops when Python raises an exception, such as `KeyboardInterrupt`.
pub fn run<T: Send>(
    py: Python<'_>,
    oracle: &Oracle,
    threads: usize,
    on_progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Oracle, &Caller) -> Result<T> + Send,
) -> PyResult<T> {
    let pool = take_pool(threads)?;
    let status = Arc::new(Status::default());
    let oracle_status = Arc::clone(&status);
    let oracle = oracle.with_progress(move |progress| {
        oracle_status.set_progress(progress.task, progress.done, progress.total)
    });
    let (sender, mut requests) = channel();
    let caller = Caller { requests: sender, status: Arc::clone(&status) };
    let mut result = None;
    let served = pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            result = Some(work(&oracle, &caller));
            // This closes the channel, which tells the calling thread that the work has ended.
            drop(caller);
        });
        let served = serve_requests(py, &mut requests, &status, on_progress);
        // If Python raised an exception, the work is still running. It stops at its next progress
        // report. It also stops if it sends a request, because the loop below drops each request
        // without an answer.
        status.is_cancelled.store(true, Relaxed);
        py.detach(move || {
            for request in requests {
                drop(request);
            }
        });
        served
    });
    lock(&IDLE_POOLS).push(IdlePool { threads, pool });
    served?;
    Ok(result.expect("the scope waits for the work")?)
}

/// Runs `work` as [`run`] does, on all cores, with a new oracle and without showing progress.
pub fn run_with_defaults<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Oracle, &Caller) -> Result<T> + Send,
) -> PyResult<T> {
    run(py, &Oracle::default(), ALL_CORES, None, work)
}

/// Takes an idle pool of this many threads, or starts a new one.
fn take_pool(threads: usize) -> Result<ThreadPool> {
    let mut idle_pools = lock(&IDLE_POOLS);
    if let Some(position) = idle_pools.iter().rposition(|idle| idle.threads == threads) {
        return Ok(idle_pools.remove(position).pool);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    Ok(pool.map_err(|cause| Error::Threads(std::io::Error::other(cause)))?)
}

/// Runs the workers' requests on the calling thread, checks for Ctrl-C, and shows progress. Returns
/// when the work has dropped every [`Caller`], or when Python raises an exception.
fn serve_requests(
    py: Python<'_>,
    requests: &mut Receiver<Request>,
    status: &Status,
    on_progress: Option<&Py<PyAny>>,
) -> PyResult<()> {
    let mut last_shown = Instant::now();
    loop {
        // `detach` needs a closure that is `Send`. A `&mut Receiver` is `Send`, but a `&Receiver`
        // is not.
        let requests = &mut *requests;
        match py.detach(move || receive(requests, POLL_INTERVAL)) {
            Ok(request) => request(py),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return show_progress(py, status, on_progress),
        }
        py.check_signals()?;
        if last_shown.elapsed() >= POLL_INTERVAL {
            show_progress(py, status, on_progress)?;
            last_shown = Instant::now();
        }
    }
}

/// Passes the latest progress to the user's callback, if there is new progress and a callback.
fn show_progress(py: Python<'_>, status: &Status, on_progress: Option<&Py<PyAny>>) -> PyResult<()> {
    let report = lock(&status.progress).take();
    if let Some(report) = report
        && let Some(callback) = on_progress
    {
        callback.call1(py, (report.task, report.done, report.total))?;
    }
    Ok(())
}

/// Waits for a message. It checks in a busy loop for [`SPIN_TIME`], and then sleeps for at most
/// `timeout`.
fn receive<T>(
    receiver: &Receiver<T>,
    timeout: Duration,
) -> std::result::Result<T, RecvTimeoutError> {
    let started = Instant::now();
    loop {
        match receiver.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Empty) if started.elapsed() < SPIN_TIME => std::hint::spin_loop(),
            Err(_) => return receiver.recv_timeout(timeout),
        }
    }
}

impl Caller {
    /// Runs `function` on Python's calling thread, and waits for its result.
    ///
    /// A user's function must run there, because it may depend on settings of that thread, such as
    /// `numpy.errstate`.
    pub fn call<T: Send + 'static>(
        &self,
        function: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (reply_sender, reply_receiver) = channel();
        let request: Request = Box::new(move |py| {
            let _ = reply_sender.send(function(py));
        });
        // If the request cannot be sent, it is dropped together with `reply_sender`. `receive` then
        // returns an error.
        let _ = self.requests.send(request);
        match receive(&reply_receiver, Duration::MAX) {
            Ok(result) => result,
            Err(_) => Err(PyKeyboardInterrupt::new_err(())),
        }
    }

    /// Reports the progress of a loop in this crate. Fails if the call has been cancelled.
    pub fn report_progress(&self, task: &str, done: usize, total: usize) -> Result<()> {
        match self.status.set_progress(task, done as u64, Some(total as u64)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled.into()),
        }
    }
}

impl Status {
    /// Stores the latest progress. Returns `Break` if the call has been cancelled.
    fn set_progress(&self, task: &str, done: u64, total: Option<u64>) -> ControlFlow<()> {
        *lock(&self.progress) = Some(ProgressReport { task: task.to_owned(), done, total });
        if self.is_cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Locks a mutex, even if another thread panicked while holding it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
