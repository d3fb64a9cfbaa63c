//! Reports the records that could not be read, or were repaired. A file often has the same problem
//! in every row, so a repeated message stops after a few times.

use tilebase::{Mistake, Record};

use crate::explain;

/// The number of times in a row that the same mistake is described.
const MAX_REPEATED_MISTAKES: u64 = 3;

/// The number of times that a restored leading zero is described.
const MAX_RESTORED_ZEROS: u64 = 5;

/// Remembers what has been said about the records of one input.
#[derive(Default)]
pub(super) struct RecordWarnings {
    /// The mistake of the last bad record, if it is one that a flag can correct.
    last_mistake: Option<Mistake>,
    /// The number of consecutive bad records that had `last_mistake`.
    repeats: u64,
    restored_zeros: u64,
}

impl RecordWarnings {
    /// Reports why `record` could not be read. `place` is the start of the message.
    pub(super) fn report_bad_record(&mut self, place: &str, record: &Record) {
        let mistake = record.mistake().filter(|mistake| explain::mistake(mistake).is_some());
        if mistake.is_some() && mistake == self.last_mistake.as_ref() {
            self.repeats += 1;
        } else {
            self.last_mistake = mistake.cloned();
            self.repeats = 1;
        }
        if self.repeats <= MAX_REPEATED_MISTAKES {
            error!("{place}{}", explain::fault(record).unwrap_or_default());
        } else if self.repeats == MAX_REPEATED_MISTAKES + 1 {
            error!("{place}the same error again; further rows like it are only marked invalid");
        }
    }

    /// Warns that the board on `line` of the input `name` had lost its leading zero.
    pub(super) fn report_restored_zero(&mut self, name: Option<&str>, line: u64) {
        self.restored_zeros += 1;
        if self.restored_zeros <= MAX_RESTORED_ZEROS {
            warning!(
                "{}put back a leading zero that a spreadsheet seems to have dropped; \
                 format the column as text",
                explain::place(name, line)
            );
        } else if self.restored_zeros == MAX_RESTORED_ZEROS + 1 {
            warning!(
                "{}put back another leading zero, and will do so silently from now on",
                explain::place(name, line)
            );
        }
    }
}
