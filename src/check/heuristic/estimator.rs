//! Asking a heuristic about many boards.

use crate::{
    Board, Heuristic, Oracle, Result,
    error::invalid,
    query::with_guide,
    search::{Guide, Guided},
};

/// A heuristic to check.
#[non_exhaustive]
pub enum Estimator<'a> {
    /// One of the searches', and whether it counts the blank.
    Named(Heuristic, bool),
    /// One that is best asked about many boards at once, as a learned model is.
    Batches(&'a Batches<'a>),
}

type Batches<'a> = dyn Fn(&[Board]) -> Result<Vec<f64>> + Sync + 'a;

impl Estimator<'_> {
    /// A finite value for each board.
    pub(super) fn values(
        &self,
        oracle: &Oracle,
        goal: &Board,
        boards: &[Board],
    ) -> Result<Vec<f64>> {
        struct Valuing<'a>(&'a [Board]);
        impl Guided for Valuing<'_> {
            type Output = Vec<f64>;

            fn guided_by(self, guide: &impl Guide) -> Vec<f64> {
                self.0.iter().map(|board| guide.estimate(board).into()).collect()
            }
        }
        let values = match *self {
            _ if boards.is_empty() => Vec::new(),
            Self::Batches(estimate) => estimate(boards)?,
            Self::Named(ref heuristic, count_blank) => {
                let table = oracle.table_for(goal, heuristic)?;
                with_guide((heuristic, count_blank), goal, table.as_ref(), Valuing(boards))?
            }
        };
        if values.len() != boards.len() {
            let (given, asked) = (values.len(), boards.len());
            return Err(invalid!(
                "the heuristic gives {given} values for {asked} boards; it must give one each"
            ));
        }
        boards
            .iter()
            .zip(&values)
            .try_for_each(|(board, &value)| super::expect_finite(board, value))?;
        Ok(values)
    }
}
