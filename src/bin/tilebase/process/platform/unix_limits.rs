//! Changes the limits that Unix sets for this process.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Lets this process open as many files as the system allows. A count on disk can hold thousands of
/// files open, and the usual limit is 1024.
pub fn raise_open_file_limit() {
    /// macOS reports no maximum, but refuses a limit that is higher than this.
    const LIMIT_WITHOUT_MAXIMUM: u64 = 10_240;

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised = current.map(|current| current.max(maximum.unwrap_or(LIMIT_WITHOUT_MAXIMUM)));
    // If this fails, the old limit may still be enough.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: raised, maximum });
}
