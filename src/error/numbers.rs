//! Formats numbers for messages. A size prints like `1.5 GiB`, and a large count prints like
//! `181,440`.

use std::fmt;

/// Each unit is 1024 times the one before it.
const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/// A number of bytes that prints in binary units, such as `1.5 GiB`.
///
/// It prints one digit after the decimal point, unless the format string asks for another
/// precision. A size below 1 KiB always prints as a whole number of bytes.
///
/// ```
/// use tilebase::ByteSize;
///
/// assert_eq!(ByteSize::new(1536_u64).to_string(), "1.5 KiB");
/// assert_eq!(format!("{:.2}", ByteSize::new(1_u64 << 30)), "1.00 GiB");
/// assert_eq!(ByteSize::new(512_u64).to_string(), "512 bytes");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ByteSize(pub(crate) u128);

impl ByteSize {
    /// Wraps a number of bytes for printing.
    pub fn new(bytes: impl Into<u128>) -> Self {
        Self(bytes.into())
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0;
        let power = (bytes.max(1).ilog(1024) as usize).min(UNITS.len() - 1);
        let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
        let decimals = if power == 0 { 0 } else { f.precision().unwrap_or(1) };
        write!(f, "{amount:.decimals$} {}", UNITS[power])
    }
}

/// Writes a count with commas between its thousands, such as `181,440`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
