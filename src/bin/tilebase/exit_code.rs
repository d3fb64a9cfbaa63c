//! How a board or a whole run turned out.

use tilebase::{Answer, Error};

/// The exit code. A batch ends with its highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes = 0,
    No = 1,
    Bad = 2,
    Limit = 3,
    Caught = 4,
}

impl Exit {
    pub fn of<T>(answer: &Answer<T>) -> Self {
        match answer {
            Answer::Found(_) => Self::Yes,
            Answer::Unreachable => Self::No,
            Answer::Limit(_) => Self::Limit,
        }
    }

    /// What it means when the library refuses.
    pub fn of_error(error: &Error) -> Self {
        match error {
            Error::Memory { .. } | Error::TooLarge { .. } | Error::OutOfReach(_) => Self::Limit,
            _ => Self::Bad,
        }
    }

    /// The word for the `status` column.
    pub fn status(self) -> &'static str {
        match self {
            Self::Yes => "ok",
            Self::No => "unreachable",
            Self::Bad | Self::Caught => "invalid",
            Self::Limit => "limit",
        }
    }
}
