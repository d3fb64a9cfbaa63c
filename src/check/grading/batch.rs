//! Grades many answers to puzzles in one call.
//!
//! A *claim* is the answer that someone gave, and a *verdict* is its grade, such as "optimal". To
//! grade a claim, the oracle looks for the puzzle's true distance. That is quick with a *full
//! table*, which holds the distance of every board. Otherwise the oracle must search, which can be
//! slow. So each search gets a *node budget*: a limit on the nodes that it may generate. The budget
//! is smaller if the verdict does not depend on the distance.

use super::{
    claim::Claim,
    grade::{Grade, Grader},
    verdict::Verdict,
};
use crate::{Answer, Limit, Oracle, Puzzle, Result, Stop, query::NodeBudget};

/// The value that is used when nothing is known about a distance.
const UNKNOWN_DISTANCE: Answer<u32> = Answer::Limit(Stop { limit: Limit::Nodes, lower_bound: 0 });

impl Oracle {
    /// Grades each claim, and counts moves in the oracle's metric. Returns each grade together with
    /// what the oracle found out about the puzzle's distance.
    ///
    /// If `any_path` is true, any path to the goal is accepted. Such a path gets the verdict
    /// [`Reached`](Verdict::Reached) if its puzzle's distance is not found.
    ///
    /// If the oracle has no table of all distances, it must search for each distance. It stops that
    /// search early if the answer cannot be read. It also stops early if `any_path` is true and the
    /// answer is a path to the goal.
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
    /// Searches for the distance of each claim's puzzle. Puzzles that have the same node budget are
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

    /// Chooses the node budget of the search for the distance of `puzzle`.
    fn budget_for(&self, puzzle: &Puzzle, claim: Claim<'_>) -> Result<NodeBudget> {
        if self.oracle.offers_full_table(puzzle.goal())? {
            return Ok(NodeBudget::Unlimited);
        }
        // Grade the claim without the distance first. The verdict is then `Limit` only if the
        // distance is needed.
        let budget = match self.grade(puzzle, claim, UNKNOWN_DISTANCE).verdict {
            Verdict::Limit => NodeBudget::Unlimited,
            Verdict::Invalid => NodeBudget::Small,
            // In the remaining cases, we already know whether the answer passes. The distance only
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
