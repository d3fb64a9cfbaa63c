//! Could these boards have been drawn uniformly?

use crate::Histogram;

/// Pearson's test is sound only for groups that expect at least this many boards.
const LEAST_EXPECTED: f64 = 5.0;

impl Histogram {
    /// How many of `boards` uniform draws lie at each distance, on average.
    pub fn expected(&self, boards: u64) -> Vec<f64> {
        self.states()
            .iter()
            .map(|&states| boards as f64 * states as f64 / self.total() as f64)
            .collect()
    }

    /// The chance that uniform draws stray as far from this histogram as the `observed` counts at
    /// each distance do, by Pearson's chi-squared test. `None` if the boards are too few to tell.
    pub fn p_value(&self, observed: &[u64]) -> Option<f64> {
        // Neighbouring distances are pooled, as (observed, expected), until they expect enough.
        let mut groups: Vec<(f64, f64)> = Vec::new();
        for (distance, expected) in self.expected(observed.iter().sum()).into_iter().enumerate() {
            let boards = observed.get(distance).copied().unwrap_or(0) as f64;
            match groups.last_mut() {
                Some(group) if group.1 < LEAST_EXPECTED => {
                    *group = (group.0 + boards, group.1 + expected)
                }
                _ => groups.push((boards, expected)),
            }
        }
        // An odd number of groups has an even number of degrees of freedom, whose tail is a plain sum.
        while groups.len().is_multiple_of(2) || groups.last()?.1 < LEAST_EXPECTED {
            let (last, group) = (groups.pop()?, groups.last_mut()?);
            *group = (group.0 + last.0, group.1 + last.1);
        }
        let half = groups
            .iter()
            .map(|(boards, expected)| (boards - expected).powi(2) / expected)
            .sum::<f64>()
            / 2.0;
        let terms = (1..=groups.len() / 2)
            .scan((-half).exp(), |term, i| Some(std::mem::replace(term, *term * half / i as f64)));
        (groups.len() > 1).then(|| terms.sum::<f64>().min(1.0))
    }
}
