//! JSON objects: one a line, or in one array, however it is laid out.
//!
//! This only finds where each object ends, so that an array streams and a bad object spoils no
//! other. `serde_json` reads them.

use serde_json::{Map, Value};

use super::{columns::Fields, decode::MAX_LINE, draft::Slip, excerpt};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Objects {
    /// The object so far, and its braces that are open.
    text: String,
    depth: usize,
    first_line: u64,
    in_array: bool,
}

impl Objects {
    /// Whether the line has a quoted name and a colon where an object could begin or go on.
    pub fn begin_at(text: &str) -> bool {
        let name = text.trim_start_matches(['[', '{', ' ', '\t']).strip_prefix('"');
        name.and_then(|name| name.split_once('"'))
            .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
    }

    pub fn push(
        &mut self,
        line: u64,
        text: &str,
        take: &mut impl FnMut(Result<Fields, Slip>),
    ) -> Result<()> {
        // A line that was cut short must not swallow the next.
        if self.depth == 1 && text.starts_with('{') && !self.text.trim_end().ends_with([':', '[']) {
            take(self.close());
        }
        let (mut in_string, mut escaped) = (false, false);
        for (at, character) in text.char_indices() {
            match character {
                _ if self.depth > 0 => {}
                '{' => self.first_line = line,
                '[' | ']' => {
                    self.in_array = character == '[';
                    continue;
                }
                ',' | ' ' | '\t' | '\u{1a}' => continue,
                '#' | '/' => break,
                _ => {
                    take(Err((
                        line,
                        format!(
                            "{} is not a JSON object; write {{\"board\": ...}}",
                            excerpt(&text[at..])
                        ),
                    )));
                    break;
                }
            }
            self.text.push(character);
            match character {
                '"' if !escaped => in_string = !in_string,
                '{' if !in_string => self.depth += 1,
                '}' if !in_string => self.depth -= 1,
                _ => {}
            }
            escaped = character == '\\' && !escaped;
            if self.depth == 0 {
                take(self.close());
            }
        }
        if self.text.len() > MAX_LINE {
            return Err(Error::Unreadable {
                line: self.first_line,
                cause: "the object is larger than 1 MiB; give each board an object of its own"
                    .into(),
            });
        }
        Ok(())
    }

    /// What is wrong with input that ends here, on `line`.
    pub fn finish(&mut self, line: u64) -> Option<Slip> {
        let place =
            if self.depth > 0 { Some(self.first_line) } else { self.in_array.then_some(line) };
        place.map(|line| {
            (line, "the JSON ends before it is complete; the file may be cut short".into())
        })
    }

    fn close(&mut self) -> Result<Fields, Slip> {
        let (line, text) = (self.first_line, std::mem::take(&mut self.text));
        self.depth = 0;
        let object: Map<_, _> = serde_json::from_str(&text).map_err(|cause| {
            let cause = cause.to_string();
            (
                line,
                format!(
                    "the object is not valid JSON ({}); correct it",
                    cause.split(" at line").next().unwrap_or("")
                ),
            )
        })?;
        let field = |(name, value): (String, Value)| match value {
            Value::String(text) => (name.to_lowercase(), text),
            Value::Null => (name.to_lowercase(), String::new()),
            other => (name.to_lowercase(), other.to_string()),
        };
        let (names, values): (Vec<_>, _) = object.into_iter().map(field).unzip();
        Ok(Fields { line, names: names.into(), values, fault: None })
    }
}
