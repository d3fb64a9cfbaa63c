//! Prints a message for each board of the input that could not be read, or that had to be repaired.
//!
//! There is one kind of repair. A spreadsheet turns `013425786` into `13425786`, and the reader
//! puts the leading zero back.
//!
//! A file often has the same problem on every line, so a message is repeated only a few times.

use tilebase::{Mistake, Record};

use crate::explain;

/// If consecutive bad records have the same mistake, only this many of them get the full message.
const MAX_REPEATED_MISTAKES: u64 = 3;

/// Only this many boards get the full message about a missing leading zero.
const MAX_RESTORED_ZEROS: u64 = 5;

/// Counts the messages that have been printed for one input.
#[derive(Default)]
pub(super) struct RecordWarnings {
    /// The mistake of the last bad record, if it is one that a flag can correct.
    last_mistake: Option<Mistake>,
    /// The number of consecutive bad records that had `last_mistake`.
    repeats: u64,
    restored_zeros: u64,
}

impl RecordWarnings {
    /// Reports why `record` could not be read. `location` is the start of the message, such as
    /// `boards.txt, line 3: `.
    pub(super) fn report_bad_record(&mut self, location: &str, record: &Record) {
        let mistake = record.mistake().filter(|mistake| explain::mistake(mistake).is_some());
        if mistake.is_some() && mistake == self.last_mistake.as_ref() {
            self.repeats += 1;
        } else {
            self.last_mistake = mistake.cloned();
            self.repeats = 1;
        }
        if self.repeats <= MAX_REPEATED_MISTAKES {
            error!("{location}{}", explain::unreadable_board(record).unwrap_or_default());
        } else if self.repeats == MAX_REPEATED_MISTAKES + 1 {
            error!("{location}the same error again; further rows like it are only marked invalid");
        }
    }

    /// Warns that the reader put back the leading zero of a board. `name` is the name of the input,
    /// and `line` is the board's line number.
    pub(super) fn report_restored_zero(&mut self, name: Option<&str>, line: u64) {
        self.restored_zeros += 1;
        if self.restored_zeros <= MAX_RESTORED_ZEROS {
            warning!(
                "{}put back a leading zero that a spreadsheet seems to have dropped; \
                 format the column as text",
                explain::location(name, line)
            );
        } else if self.restored_zeros == MAX_RESTORED_ZEROS + 1 {
            warning!(
                "{}put back another leading zero, and will do so silently from now on",
                explain::location(name, line)
            );
        }
    }
}
