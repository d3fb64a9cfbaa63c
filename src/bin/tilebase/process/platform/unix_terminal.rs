//! Asks a Unix terminal about its input.

/// Returns whether a whole line has been typed or pasted at standard input, and has not been read.
pub fn is_line_waiting() -> bool {
    rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0)
}
