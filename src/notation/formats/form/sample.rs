//! Defines [`Sample`], the first lines of a text, from which the text's form is decided.

use crate::notation::text::{
    lexer::lex,
    lines::{Lines, Stop},
};

/// The most lines in a sample. The first board must come within them.
const MAX_LINES: usize = 100;

/// A sample of very long lines ends after this many bytes, so that trying each layout stays quick.
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub(super) struct SampleLine<'a> {
    /// The position at which the line begins.
    pub start: Lines<'a>,
    pub text: &'a str,
    /// Whether the line is more than an empty line, a comment or a horizontal rule.
    pub is_filled: bool,
}

impl SampleLine<'_> {
    pub fn number(&self) -> u64 {
        self.start.number
    }
}

#[derive(Clone)]
pub(super) struct Sample<'a> {
    pub lines: Vec<SampleLine<'a>>,
    pub start: Lines<'a>,
    /// The position after the last line.
    pub end: Lines<'a>,
    /// Whether the sample is as long as it can get. If not, more lines may still arrive.
    pub is_full: bool,
}

impl<'a> Sample<'a> {
    /// Takes the lines from `start` on, as far as they have arrived.
    pub fn new(start: Lines<'a>) -> Self {
        let mut sample = Self { lines: Vec::new(), start, end: start, is_full: true };
        while sample.lines.len() < MAX_LINES && start.rest.len() - sample.end.rest.len() < MAX_BYTES
        {
            let mut after = sample.end;
            match after.take() {
                Ok(text) => {
                    let is_filled = !lex(0, text, true).is_empty();
                    sample.lines.push(SampleLine { start: sample.end, text, is_filled });
                    sample.end = after;
                }
                Err(stop) => {
                    sample.is_full = !matches!(stop, Stop::NeedMoreInput);
                    break;
                }
            }
        }
        sample
    }

    /// Returns the part of the sample that comes before `position`.
    pub fn before(&self, position: Lines<'a>) -> Self {
        let lines = self.lines.iter().take_while(|line| line.number() < position.number);
        Self { lines: lines.copied().collect(), start: self.start, end: position, is_full: true }
    }

    pub fn filled_lines(&self) -> impl Iterator<Item = &SampleLine<'a>> {
        self.lines.iter().filter(|line| line.is_filled)
    }
}
