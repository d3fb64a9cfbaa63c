//! Reads boards from JSON. The JSON may be on one line or on many lines.
//!
//! The input may be objects such as `{"id": 1, "board": "1230"}`, either one after another or in an
//! array. Each object is treated like a row of a CSV table, and its keys are the column names. The
//! input may also be an array of boards, such as `["1230", "1203"]`.
//!
//! The module `detect` decides whether a text is such JSON. The module `scanner` finds where each
//! value begins and ends. The crate `serde_json` parses the objects.

mod detect;
mod scanner;

use std::{collections::BTreeMap, sync::Arc};

use scanner::{Scanner, Value};
use serde_json::value::RawValue;

use crate::notation::{
    records::{Collector, Fields, ReadOptions, Schema},
    text::{
        lines::{Lines, ReadResult, Stop},
        mistake::{EXCERPT_CHARS, Mistake, excerpt, malformed},
    },
};

/// The state of reading JSON.
#[derive(Clone, PartialEq)]
pub(crate) struct JsonReader {
    scanner: Scanner,
    /// The keys of the most recent object, and what each key means. They are kept because the next
    /// object usually has the same keys.
    schema: Arc<Schema>,
    /// Whether the input began with an object. If it did, every later value must also be an object.
    pub has_objects: bool,
}

impl JsonReader {
    /// Reads one value, and adds it to `records`.
    pub fn read(&mut self, lines: &mut Lines, records: &mut Collector) -> ReadResult<()> {
        // A copy of the scanner is used, because `self` must stay unchanged if the value has not
        // fully arrived.
        let mut scanner = self.scanner;
        match scanner.next_value(lines)? {
            Some(value) => self.add_value(&value, records)?,
            None if scanner.in_array => {
                let message = "the JSON ends before it is complete; the file may be cut short";
                records.add_board(lines.number, Err(malformed(message)), None);
                scanner.in_array = false;
            }
            None => return Err(Stop::End),
        }
        self.scanner = scanner;
        Ok(())
    }

    /// Adds an object, or a board that is an element of an array, to `records`.
    fn add_value(&mut self, value: &Value, records: &mut Collector) -> ReadResult<()> {
        let row = if self.has_objects || value.text.starts_with('{') {
            self.parse_object(value.text, &records.options)
        } else {
            let schema = Schema::from_role_names(&["board"]);
            Ok(Fields { schema, values: vec![field_text(value.text)] })
        };
        match row {
            Ok(fields) => records.add_row(value.line, fields, None)?,
            Err(mistake) => records.add_board(value.line, Err(mistake), None),
        }
        Ok(())
    }

    /// Parses one object into a row whose columns are its keys, in sorted order.
    fn parse_object(&mut self, text: &str, options: &ReadOptions) -> Result<Fields, Mistake> {
        let object: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(|cause| invalid_object(text, &cause))?;
        if !object.keys().eq(&self.schema.names) {
            let names = object.keys().cloned().collect();
            self.schema = Arc::new(Schema::new(names, &options.columns, false));
        }
        let values = object.into_values().map(|value| field_text(value.get())).collect();
        Ok(Fields { schema: Arc::clone(&self.schema), values })
    }
}

/// Makes the mistake for an object whose `text` is not valid JSON.
fn invalid_object(text: &str, cause: &serde_json::Error) -> Mistake {
    // The line number in `serde_json`'s message is dropped, because it counts from the start of the
    // object and not from the start of the input.
    let cause = cause.to_string();
    let cause = cause.split(" at line").next().unwrap_or("");
    let quoted = excerpt(text.trim(), EXCERPT_CHARS);
    malformed(format!("the object is not valid JSON ({cause}); correct {quoted}"))
}

/// Converts a JSON value to the text of a field. A string loses its quotes, and `null` is empty.
/// Anything else stays as it was written, so that a long number keeps all its digits.
fn field_text(value: &str) -> String {
    match serde_json::from_str::<Option<String>>(value) {
        Ok(string) => string.unwrap_or_default(),
        Err(_) => on_one_line(value),
    }
}

/// Replaces the line ends in `text` by spaces.
fn on_one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}
