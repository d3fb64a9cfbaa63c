//! Asks a Unix terminal about its input.

/// Returns whether a whole line has been typed or pasted at standard input, and has not been read.
pub fn is_line_waiting() -> bool {
    rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0)
}

/// Calls `read`, and makes its reads of standard input fail if no input has arrived.
pub fn without_waiting<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    rustix::io::ioctl_fionbio(std::io::stdin(), true).ok()?;
    let result = read();
    rustix::io::ioctl_fionbio(std::io::stdin(), false).ok()?;
    result
}
