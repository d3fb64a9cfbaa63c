//! How a board or a whole run turned out.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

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

static HIGHEST: AtomicU8 = AtomicU8::new(0);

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

    /// Makes the run end with this code at least, however it ends.
    pub fn raise(self) {
        HIGHEST.fetch_max(self as u8, Relaxed);
    }

    pub fn highest() -> u8 {
        HIGHEST.load(Relaxed)
    }
}
