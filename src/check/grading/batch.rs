//! Grades many answers at once, and searches for each distance only as long as its verdict needs.

use super::{
    claim::Claim,
    grade::{Grade, Grader},
    verdict::Verdict,
};
use crate::{Answer, Limit, Oracle, Puzzle, Result, Stop, query::NodeBudget};

/// The answer that stands for a distance about which nothing is known.
const UNKNOWN_DISTANCE: Answer<u32> = Answer::Limit(Stop { limit: Limit::Nodes, lower_bound: 0 });

impl Oracle {
    /// Grades each claim about its puzzle, in the oracle's metric. Returns each grade together with
    /// what was found about the puzzle's distance.
    ///
    /// If `any_path` is true, any path to the goal is accepted. Such a path gets the verdict
    /// [`Reached`](Verdict::Reached) if its puzzle's distance is not found.
    ///
    /// Without a full table, the oracle does not search equally long for every distance. It gives up
    /// early for an answer that cannot be read, and for a path to the goal if `any_path` is true.
    pub fn grade(
        &self,
        claims: &[(&Puzzle, Claim<'_>)],
        any_path: bool,
    ) -> Result<Vec<(Grade, Answer<u32>)>> {
        let batch = Batch { oracle: self, claims, any_path };
        let distances = batch.find_distances()?;
        let grades = claims
            .iter()
            .zip(distances)
            .map(|(&(puzzle, claim), distance)| (batch.grade(puzzle, claim, distance), distance));
        Ok(grades.collect())
    }
}

/// The arguments of one call to [`Oracle::grade`].
struct Batch<'a> {
    oracle: &'a Oracle,
    claims: &'a [(&'a Puzzle, Claim<'a>)],
    any_path: bool,
}

impl Batch<'_> {
    /// Searches for the distance of each claim's puzzle. Puzzles that deserve the same budget are
    /// given to the oracle together.
    fn find_distances(&self) -> Result<Vec<Answer<u32>>> {
        let mut budgets = Vec::with_capacity(self.claims.len());
        for &(puzzle, claim) in self.claims {
            budgets.push(self.budget_for(puzzle, claim)?);
        }

        let mut distances = vec![Answer::Unreachable; self.claims.len()];
        for budget in [NodeBudget::Unlimited, NodeBudget::Large, NodeBudget::Small] {
            let positions = (0..budgets.len()).filter(|&position| budgets[position] == budget);
            let puzzles: Vec<&Puzzle> =
                positions.clone().map(|position| self.claims[position].0).collect();
            let answers = self.oracle.distances_with_budget(&puzzles, budget)?;
            for (position, answer) in positions.zip(answers) {
                distances[position] = answer;
            }
        }
        Ok(distances)
    }

    /// Decides how long to search for the distance of `puzzle`.
    fn budget_for(&self, puzzle: &Puzzle, claim: Claim<'_>) -> Result<NodeBudget> {
        if self.oracle.offers_full_table(puzzle.goal())? {
            return Ok(NodeBudget::Unlimited);
        }
        // Grading without the distance shows whether the verdict depends on it.
        let budget = match self.grade(puzzle, claim, UNKNOWN_DISTANCE).verdict {
            Verdict::Limit => NodeBudget::Unlimited,
            Verdict::Invalid => NodeBudget::Small,
            // In the remaining cases it is settled whether the answer passes. The distance only
            // adds detail to the report.
            _ if !self.oracle.is_in_reach(puzzle.shape()) => NodeBudget::Small,
            _ if self.any_path => NodeBudget::Large,
            _ => NodeBudget::Unlimited,
        };
        Ok(budget)
    }

    /// Grades one claim, given what is known about the `distance` of its puzzle.
    fn grade(&self, puzzle: &Puzzle, claim: Claim<'_>, distance: Answer<u32>) -> Grade {
        let mut grade = Grader { puzzle, distance, metric: self.oracle.metric() }.grade(claim);
        if self.any_path && grade.verdict == Verdict::Limit && grade.path.is_some() {
            grade.verdict = Verdict::Reached;
            grade.note = String::new();
        }
        grade
    }
}
