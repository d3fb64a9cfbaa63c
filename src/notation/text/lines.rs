//! Reads lines from text that may still be arriving.
//!
//! [`Lines`] is a position in the text, and is cheap to copy. To look ahead, read from a copy. To
//! move past what the copy has read, assign the copy to the original.
//!
//! A line ends with a line feed (LF), a carriage return (CR), or both (CRLF).

use std::fmt::Display;

use super::mistake::{Mistake, malformed};

/// The length of the longest line that is accepted. This size limit keeps the reader's memory
/// bounded.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// The reason why reading cannot continue. When a function returns a `Stop`, it has added no
/// record. The caller can therefore try again from the same position.
pub(crate) enum Stop {
    /// The result depends on input that has not arrived yet.
    NeedMoreInput,
    /// The whole input has been read.
    End,
    /// The input has a mistake at this line, and nothing after the mistake can be read.
    Failed { line: u64, mistake: Mistake },
}

impl Stop {
    /// Makes a [`Stop::Failed`] with this message.
    pub fn malformed(line: u64, message: impl Display) -> Self {
        Self::Failed { line, mistake: malformed(message) }
    }
}

/// The result of trying to read something from input that may be incomplete.
pub(crate) type ReadResult<T> = Result<T, Stop>;

/// A position in the text that has arrived so far.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    /// The text after this position.
    pub rest: &'a str,
    /// The number of the line in which `rest` begins, counted from 1.
    pub number: u64,
    /// Whether `rest` runs to the end of the input, so that no more text will arrive.
    pub is_complete: bool,
    /// Whether the last byte read was a CR. An LF that comes next is then part of the same line
    /// end.
    pub after_cr: bool,
}

/// Compares two positions, which must be in the same text.
impl PartialEq for Lines<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.rest.len() == other.rest.len()
            && self.number == other.number
            && self.after_cr == other.after_cr
    }
}

impl<'a> Lines<'a> {
    /// Reads the next line, and returns it without its LF, CRLF or CR. At the end of the input it
    /// returns [`Stop::End`].
    #[inline]
    pub fn take(&mut self) -> ReadResult<&'a str> {
        if self.after_cr {
            self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        }
        let line_end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(line_end.unwrap_or(self.rest.len()));
        if line.len() > MAX_LINE_BYTES {
            return Err(self.fail("the line is longer than 1 MiB; give each board its own line"));
        }
        if line_end.is_none() {
            if !self.is_complete {
                return Err(Stop::NeedMoreInput);
            }
            if line.is_empty() {
                return Err(Stop::End);
            }
        }
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        self.after_cr = rest == "\r";
        self.number += 1;
        Ok(line)
    }

    /// Reads the next line as [`take`](Self::take) does, but returns `None` at the end of the
    /// input.
    pub fn next(&mut self) -> ReadResult<Option<&'a str>> {
        match self.take() {
            Err(Stop::End) => Ok(None),
            line => line.map(Some),
        }
    }

    /// Returns the next line without moving past it, or `None` at the end of the input.
    pub fn peek(mut self) -> ReadResult<Option<&'a str>> {
        self.next()
    }

    /// Returns the next line without moving past it, or an empty string if there is none. Use this
    /// where the line is known to have arrived.
    pub fn peek_or_empty(self) -> &'a str {
        self.peek().ok().flatten().unwrap_or("")
    }

    /// Moves forward by a number of bytes, and counts the line ends among them.
    pub fn skip(&mut self, bytes: usize) {
        for byte in self.rest[..bytes].bytes() {
            let ends_line = byte == b'\r' || (byte == b'\n' && !self.after_cr);
            self.number += u64::from(ends_line);
            self.after_cr = byte == b'\r';
        }
        self.rest = &self.rest[bytes..];
    }

    /// Returns the text from this position to the position `later`. Line ends at the start and at
    /// the end of that text are left out.
    pub fn up_to(self, later: Self) -> &'a str {
        self.rest[..self.rest.len() - later.rest.len()].trim_matches(['\r', '\n'])
    }

    /// Makes a [`Stop::Failed`] with this message, for the line at this position.
    pub fn fail(self, message: impl Display) -> Stop {
        Stop::malformed(self.number, message)
    }
}

/// Fails at `position` if `text` has control characters that show it to be binary data.
///
/// Use this check only for a list of boards. A field of a CSV table may hold any character.
pub(crate) fn expect_text(position: Lines, text: &str) -> ReadResult<()> {
    // White space, the end-of-file mark of DOS (0x1a) and the escape (0x1b) all occur in real text.
    let is_binary = |byte| matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    if text.bytes().any(is_binary) {
        let message = "this is binary data, not text; save the boards as plain text or CSV";
        return Err(position.fail(message));
    }
    Ok(())
}
