//! Reports grades. Both `check answers` and `check program` use these modules.
//!
//! A *verdict* is the grade of one answer, such as `optimal` or `illegal`.
//!
//! - `args` defines the flags that the two commands share.
//! - `row` is the output row of one graded answer.
//! - `losses` describes the steps of a path that waste moves.
//! - `totals` writes the totals of each student, for `--by`.
//! - `report` receives each grade, and writes the rows and the summary.

mod args;
mod losses;
mod report;
mod row;
mod totals;

pub use args::GradingArgs;
pub use report::{Author, GradeReport};
pub use row::GradedAnswer;
