//! Chooses the part of a long text that is the answer.
//!
//! The user may give an [`AnswerPattern`]. Otherwise the answer is what follows a *mark*, such as
//! `Final answer:`, or what a mark encloses, such as `\boxed{...}`.

use std::{ops::Range, str::FromStr};

use regex::Regex;

use super::{directions::is_arrow, pattern};
use crate::{
    Error, Result,
    error::invalid,
    notation::text::{
        mistake::{EXCERPT_CHARS, excerpt},
        normalize::normalize,
    },
};

/// A regular expression that finds the answer in a longer text.
///
/// The answer is the last match. If the expression has a group in parentheses, the answer is the
/// first group of that match. The syntax is that of the crate [`regex`]. Parse a pattern from a
/// string such as `RESULT=(\w+)`, and put it in
/// [`GradeOptions::extract`](crate::GradeOptions::extract).
#[derive(Clone, Debug)]
pub struct AnswerPattern(Regex);

impl FromStr for AnswerPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Regex::new(text).map(Self).map_err(|cause| {
            // The earlier lines of the message repeat the pattern.
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or("").trim_start_matches("error: ");
            invalid!(
                "this is not a regular expression ({cause}); write one such as RESULT=(\\w+), \
                 with \\ before any bracket that is meant as text"
            )
        })
    }
}

impl AnswerPattern {
    /// Returns the answer in `text`, and the number of lines with text before and after the match.
    pub(super) fn last_match<'a>(&self, text: &'a str) -> Option<(&'a str, u64)> {
        // A pattern such as `[UDLR]*` also matches the empty text after the real answer.
        let captures = self.0.captures_iter(text).filter(|found| !found[0].is_empty()).last()?;
        // In `A=(\w+)|B=(\w+)`, only one of the groups takes part in a match.
        let group = captures.iter().skip(1).flatten().next();
        let whole = captures.get(0)?;
        let answer = if captures.len() > 1 { group? } else { whole };
        Some((answer.as_str(), count_lines_outside(text, whole.range())))
    }
}

/// A part of a [`Document`] that is marked as the answer.
pub(super) struct Mark {
    pub range: Range<usize>,
    /// Whether the mark is Markdown's three backticks.
    pub is_code_block: bool,
}

/// The text of an answer, prepared for reading.
pub(super) struct Document {
    /// The text as it was written, except that every line ends with a line feed.
    original: String,
    /// The same lines in lower case, with ASCII digits and punctuation, and without the codes that
    /// colour a terminal.
    pub text: String,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let original = text.replace("\r\n", "\n").replace('\r', "\n");
        // `normalize` would turn these into double quotes. But they may be the prime of `R'`.
        let text = original.replace(['‘', '’'], "'");
        // A name such as `numMoves` is two words.
        let text = pattern!("(?<first>[a-z]{2})(?<second>[A-Z][a-z])")
            .replace_all(&text, "$first $second");
        let mut text = normalize(&text).to_lowercase();
        if text.contains('\x1b') {
            text = pattern!(r"\x1b\[[0-9;?]*[a-z]").replace_all(&text, "").into_owned();
        }
        Self { original, text }
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.text.len()
    }

    /// Returns the index of the line that holds the byte at `offset`, counted from 0.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count()
    }

    /// Quotes the beginning of a line for a message. `index` is counted from 0.
    pub fn quote(&self, index: usize) -> String {
        let line = self.original.split('\n').nth(index).unwrap_or("");
        excerpt(line.trim(), 2 * EXCERPT_CHARS)
    }

    /// Returns the last few marked parts, in the order in which they begin.
    pub fn marks(&self) -> Vec<Mark> {
        /// Each block is read in turn, so their number must be limited.
        const MAX_CODE_BLOCKS: usize = 16;

        let mut marks = self.code_blocks();
        marks.drain(..marks.len().saturating_sub(MAX_CODE_BLOCKS));
        let last_explicit = self.last_explicit_mark();
        marks.extend(last_explicit.map(|range| Mark { range, is_code_block: false }));
        marks.sort_by_key(|mark| mark.range.start);
        marks
    }

    /// Returns what stands between each pair of three backticks.
    fn code_blocks(&self) -> Vec<Mark> {
        let fences: Vec<_> = self.text.match_indices("```").map(|(offset, _)| offset).collect();
        let mut blocks = Vec::new();
        for pair in fences.chunks_exact(2) {
            let mut start = pair[0] + "```".len();
            // The name of a language may follow the opening backticks.
            let language = pattern!(r"^(?:text|txt|plaintext|json|python|markdown)? *\n");
            start += language.find(&self.text[start..pair[1]]).map_or(0, |name| name.len());
            blocks.push(Mark { range: start..pair[1], is_code_block: true });
        }
        blocks
    }

    /// Returns the part that the last mark in words or tags gives as the answer.
    fn last_explicit_mark(&self) -> Option<Range<usize>> {
        let marks = pattern!(
            r#"(?mx)
              <answer> | \\boxed\ *\{ | </think>
            | (?-u:\b) answer [*"'\ ]* [:=]
            | (?-u:\b) the\ (?:final\ |correct\ )? answer\ is (?-u:\b) [*\ ]* :?
            | ^ [\#*\ ]* (?:final\ )? answer [*\ ]* $
            | 答案 (?: 是 | 为 | 如下 | [*\ ]*: | \ | $ ) :?"#
        );
        let found: Vec<_> = marks.find_iter(&self.text).collect();
        let mark = found.iter().rev().find(|mark| !self.is_denied(mark.start()))?;
        let rest = &self.text[mark.end()..];
        let is_boxed = mark.as_str().starts_with("\\boxed");
        let length = if is_boxed { find_closing_brace(rest) } else { find_end_of_answer(rest) };
        Some(mark.end()..mark.end() + length.unwrap_or(rest.len()))
    }

    /// Returns whether the words just before `offset` deny what follows, as in "I do not think the
    /// answer is".
    fn is_denied(&self, offset: usize) -> bool {
        /// Only this many bytes before the mark are examined.
        const MAX_BYTES: usize = 40;

        let start = (offset.saturating_sub(MAX_BYTES)..=offset)
            .find(|&start| self.text.is_char_boundary(start))
            .unwrap_or(offset);
        let clause = self.text[start..offset].rsplit(['\n', '.', ',', ';', ':', '>']).next();
        pattern!(r"(?-u:\b)(?:not|no|never|doubt|if|whether|wrong|incorrect)(?-u:\b)|n't|不|错误")
            .is_match(clause.unwrap_or(""))
    }
}

/// Returns the offset of the closing tag, or of a heading such as `Explanation:`, that ends the
/// answer at the front of `text`.
fn find_end_of_answer(text: &str) -> Option<usize> {
    let ends = pattern!(r"</answer>|\n[#* ]*(?:explanation|reasoning|verification|解释)[* ]*[:\n]");
    ends.find(text).map(|end| end.start())
}

/// Returns the offset of the `}` that closes a brace which was opened before `text`.
fn find_closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (offset, brace) in text.match_indices(['{', '}']) {
        match brace {
            "{" => depth += 1,
            _ if depth == 0 => return Some(offset),
            _ => depth -= 1,
        }
    }
    None
}

/// Returns whether a line has any letter, digit or arrow. Other lines are empty, or only decorate.
pub(super) fn has_text(line: &str) -> bool {
    line.contains(|c: char| c.is_alphanumeric() || is_arrow(c))
}

/// Counts the lines with text that lie wholly before or wholly after `range`.
pub(super) fn count_lines_outside(text: &str, range: Range<usize>) -> u64 {
    let before = text[..range.start].rsplit('\n').skip(1);
    let after = text[range.end..].split('\n').skip(1);
    before.chain(after).filter(|line| has_text(line) && !line.starts_with("```")).count() as u64
}
