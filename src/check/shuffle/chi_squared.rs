//! Uses Pearson's chi-squared test to decide whether some boards could be a uniform random sample.
//!
//! The test compares two lists. One list has the number of *observed* boards at each distance. The
//! other list has the number that is *expected*, according to the histogram of all boards.
//! Distances with few expected boards are joined into one *bin*.

use crate::Histogram;

/// Pearson's test is reliable only if the expected number of boards in every bin is at least this.
const MIN_EXPECTED_PER_BIN: f64 = 5.0;

/// The observed and the expected number of boards, for one or more consecutive distances.
#[derive(Clone, Copy)]
struct Bin {
    observed: f64,
    expected: f64,
}

impl Bin {
    fn merge(&mut self, other: Self) {
        self.observed += other.observed;
        self.expected += other.expected;
    }

    fn is_too_small(&self) -> bool {
        self.expected < MIN_EXPECTED_PER_BIN
    }
}

impl Histogram {
    /// Returns how many boards lie at each distance, on average, if `boards` are drawn uniformly.
    pub fn expected(&self, boards: u64) -> Vec<f64> {
        let total = self.total() as f64;
        self.states().iter().map(|&states| boards as f64 * states as f64 / total).collect()
    }

    /// Returns the p-value of Pearson's chi-squared test. `observed` is the number of boards at
    /// each distance in a sample. The p-value is the chance that a uniform sample differs from this
    /// histogram at least as much as `observed` does.
    ///
    /// Consecutive distances are joined into bins, so that at least five boards are expected in
    /// each bin. Returns `None` if there are too few boards to fill three such bins.
    pub fn p_value(&self, observed: &[u64]) -> Option<f64> {
        let expected = self.expected(observed.iter().sum());
        let bins = pool_into_bins(observed, &expected)?;
        let degrees_of_freedom = bins.len() - 1;
        (degrees_of_freedom > 0).then(|| upper_tail(statistic(&bins), degrees_of_freedom))
    }
}

/// Joins consecutive distances into bins, so that enough boards are expected in each bin. Returns
/// `None` if there are too few boards for even one bin.
///
/// The number of bins is always odd. The number of degrees of freedom is then even, as
/// [`upper_tail`] requires.
fn pool_into_bins(observed: &[u64], expected: &[f64]) -> Option<Vec<Bin>> {
    let mut bins: Vec<Bin> = Vec::new();
    for (distance, &expected) in expected.iter().enumerate() {
        let observed = observed.get(distance).copied().unwrap_or(0) as f64;
        let bin = Bin { observed, expected };
        match bins.last_mut() {
            Some(last) if last.is_too_small() => last.merge(bin),
            _ => bins.push(bin),
        }
    }
    // Merge from the end until the number of bins is odd and the last bin is large enough. If only
    // one bin is left to merge, there are too few boards, and a `?` returns `None`.
    while bins.len().is_multiple_of(2) || bins.last()?.is_too_small() {
        let last = bins.pop()?;
        bins.last_mut()?.merge(last);
    }
    Some(bins)
}

/// Returns Pearson's statistic, the sum of `(observed - expected)² / expected`.
fn statistic(bins: &[Bin]) -> f64 {
    bins.iter().map(|bin| (bin.observed - bin.expected).powi(2) / bin.expected).sum()
}

/// Returns the chance that a chi-squared variable is at least `statistic`.
///
/// `degrees_of_freedom` must be an even number, `2k`. With `x = statistic / 2`, the chance is then
/// the sum of `exp(-x) * x^i / i!` for `i` from 0 to `k - 1`.
fn upper_tail(statistic: f64, degrees_of_freedom: usize) -> f64 {
    let x = statistic / 2.0;
    let mut term = (-x).exp();
    let mut sum = 0.0;
    for i in 1..=degrees_of_freedom / 2 {
        sum += term;
        term = term * x / i as f64;
    }
    sum.min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(actual: f64, expected: f64, tolerance: f64) {
        assert!((actual - expected).abs() < tolerance, "{actual} is not {expected}");
    }

    #[test]
    fn the_tail_matches_the_usual_critical_values() {
        assert_near(upper_tail(5.991, 2), 0.05, 1e-4);
        assert_near(upper_tail(13.277, 4), 0.01, 1e-5);
        assert_near(upper_tail(29.588, 10), 0.001, 1e-6);
    }

    #[test]
    fn the_p_value_equals_one_computed_naively() {
        let histogram = Histogram(vec![10, 20, 40, 20, 10]);
        let observed = [14, 15, 46, 18, 7];
        let statistic: f64 = 16.0 / 10.0 + 25.0 / 20.0 + 36.0 / 40.0 + 4.0 / 20.0 + 9.0 / 10.0;

        // Integrate the density for four degrees of freedom, from 0 up to the statistic.
        let density = |x: f64| x * (-x / 2.0).exp() / 4.0;
        let steps = 10_000;
        let width = statistic / f64::from(steps);
        let below: f64 = (0..steps).map(|i| density((f64::from(i) + 0.5) * width) * width).sum();
        assert_near(histogram.p_value(&observed).unwrap(), 1.0 - below, 1e-7);
    }

    #[test]
    fn rare_distances_are_pooled_into_an_odd_number_of_bins() {
        let expected = [1.0, 2.0, 4.0, 30.0, 40.0, 20.0, 3.0];
        let bins = pool_into_bins(&[0, 3, 5, 28, 44, 20], &expected).unwrap();
        let pairs: Vec<_> = bins.iter().map(|bin| (bin.observed, bin.expected)).collect();
        assert_eq!(pairs, [(8.0, 7.0), (28.0, 30.0), (64.0, 63.0)]);
    }

    #[test]
    fn too_few_boards_give_no_p_value() {
        let histogram = Histogram(vec![1, 1, 1]);
        assert_eq!(histogram.p_value(&[]), None);
        assert_eq!(histogram.p_value(&[4, 4, 4]), None);
        assert_eq!(histogram.p_value(&[5, 5, 5]), Some(1.0));
    }
}
