//! A place in the text that has come so far. To look ahead is to read from a copy.

use super::{Mistake, mistake::malformed};

pub(super) const MAX_LINE: usize = 1 << 20;

/// Why a reader cannot take its next step. It has then changed nothing.
pub(super) enum Stall {
    /// It depends on text that has not come yet.
    Wait,
    End,
    /// The input cannot be read on from this line.
    Fail(u64, Mistake),
}

pub(super) type Step<T> = Result<T, Stall>;

#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    /// That of the line which `rest` begins, from 1.
    pub number: u64,
    pub is_all: bool,
    /// Whether an LF here would be the second half of a line end.
    pub after_cr: bool,
}

/// For two places in one text.
impl PartialEq for Lines<'_> {
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.rest.len(), it.number, it.after_cr);
        place(self) == place(other)
    }
}

impl<'a> Lines<'a> {
    /// The next line, which ends at LF, CRLF or CR.
    #[inline]
    pub fn take(&mut self) -> Step<&'a str> {
        self.rest = self.rest.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(self.rest);
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        if line.len() > MAX_LINE {
            return Err(self.fail("the line is longer than 1 MiB; give each board its own line"));
        } else if end.is_none() && (line.is_empty() || !self.is_all) {
            return Err(self.lack());
        }
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        self.after_cr = rest == "\r";
        self.number += 1;
        Ok(line)
    }

    /// The same, with the end as `None`.
    pub fn next(&mut self) -> Step<Option<&'a str>> {
        match self.take() {
            Err(Stall::End) => Ok(None),
            line => line.map(Some),
        }
    }

    pub fn peek(mut self) -> Step<Option<&'a str>> {
        self.next()
    }

    /// The next line, where that is known to have come.
    pub fn text(self) -> &'a str {
        self.peek().ok().flatten().unwrap_or("")
    }

    pub fn skip(&mut self, bytes: usize) {
        for byte in self.rest[..bytes].bytes() {
            self.number += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
            self.after_cr = byte == b'\r';
        }
        self.rest = &self.rest[bytes..];
    }

    /// The text from here to a later place, without the line ends around it.
    pub fn up_to(self, later: Self) -> &'a str {
        self.rest[..self.rest.len() - later.rest.len()].trim_matches(['\r', '\n'])
    }

    /// What it means that the text has run out.
    pub fn lack(self) -> Stall {
        if self.is_all { Stall::End } else { Stall::Wait }
    }

    pub fn fail(self, cause: impl std::fmt::Display) -> Stall {
        Stall::Fail(self.number, malformed(cause))
    }
}
