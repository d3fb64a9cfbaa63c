//! Defines the flags that `check answers` and `check program` share.

use clap::{Args, ValueEnum};
use tilebase::{AnswerPattern, GradeOptions, Letters};

use crate::args::LettersArgs;

/// The flags that decide how answers are read, which answers pass, and what is reported.
#[derive(Args)]
pub struct GradingArgs {
    /// Accept any path to the goal, even if it is not a shortest path
    ///
    /// A path then also passes when tilebase cannot find the length of a shortest path.
    #[arg(long)]
    pub allow_longer: bool,
    /// Fail an answer that gives only a length
    ///
    /// Such an answer gets the verdict "missing". A true "no solution" still passes.
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    require: Option<Required>,
    /// Grade only the text that this regular expression matches, such as 'RESULT=(\w+)'
    ///
    /// The last match is graded. If the expression has a group in parentheses, only its first group
    /// is graded. An answer with no match gets the verdict "missing".
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    extract: Option<AnswerPattern>,
    /// Give totals for each student; COLUMNS hold the students' names
    ///
    /// Put commas between several columns, as in --by group,name.
    #[arg(long, value_name = "COLUMNS")]
    pub by: Vec<String>,
    /// Copy these columns of the input to the output, such as model,seed
    #[arg(long, value_name = "COLUMNS", hide_short_help = true)]
    pub keep: Vec<String>,
    /// Add the column "losses", which lists the steps that waste moves
    ///
    /// For example, "2:2 7:2" means that steps 2 and 7 each lose 2 moves. Text output shows these
    /// steps without this flag.
    #[arg(long, hide_short_help = true)]
    pub losses: bool,
    #[command(flatten)]
    letters: LettersArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Required {
    Path,
}

impl GradingArgs {
    pub fn letters(&self) -> Letters {
        self.letters.letters
    }

    /// Converts these flags to options for the library.
    pub fn options(&self) -> GradeOptions {
        let mut options = GradeOptions::default();
        options.any_path = self.allow_longer;
        options.require_path = self.require == Some(Required::Path);
        options.extract.clone_from(&self.extract);
        options
    }
}
