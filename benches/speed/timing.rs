//! Measures the running time of a function.

use std::{hint::black_box, time::Instant};

/// Returns the seconds that one run of `work` takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs each job `rounds` times, and returns the median time of each job, in seconds.
///
/// The jobs take turns, so that other activity on the machine affects all jobs equally.
pub fn median_seconds<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, job_times) in jobs.iter_mut().zip(&mut times) {
            job_times.push(seconds(job));
        }
    }
    times.map(median)
}
