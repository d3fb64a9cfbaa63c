//! Prints the results as Markdown tables. All times are passed in seconds.

/// Prints the name of a section and the header of its table.
pub fn heading(section: &str) {
    println!("\n{section}\n\n| Work | tilebase | Compared with | Ratio |\n|---|---|---|---|");
}

/// Prints a row that compares tilebase with `other`. Its ratio is `other_time / our_time`, as in
/// "3.1 times as fast".
pub fn times_as_fast(work: &str, our_time: f64, other: &str, other_time: f64) {
    let ratio = format!("{:.1} times as fast", other_time / our_time);
    comparison(work, our_time, other, other_time, &ratio);
}

/// Prints a row that compares tilebase with `other`. Its ratio is `our_time / other_time`, as in
/// "1.40 times as long".
pub fn times_as_long(work: &str, our_time: f64, other: &str, other_time: f64) {
    let ratio = format!("{:.2} times as long", our_time / other_time);
    comparison(work, our_time, other, other_time, &ratio);
}

fn comparison(work: &str, our_time: f64, other: &str, other_time: f64, ratio: &str) {
    println!("| {work} | {} | {other}: {} | {ratio} |", duration(our_time), duration(other_time));
}

/// Prints a row with one measured result and no comparison.
pub fn figure(work: &str, figure: &str) {
    println!("| {work} | {figure} | | |");
}

/// Writes a time with three significant digits and a fitting unit, such as `2.65 s` or `243 µs`.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        1e-6.. => (seconds * 1e6, "µs"),
        _ => (seconds * 1e9, "ns"),
    };
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$} {unit}")
}
