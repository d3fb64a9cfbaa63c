//! Converts a memory size from text, such as `4GiB`, to a number of bytes.

use super::Resources;
use crate::{Result, error::invalid};

/// The prefixes of the units in rising order: kilo, mega, giga and tera.
const PREFIXES: &str = "kmgt";

impl Resources {
    /// Reads a size such as `512MiB` or `1.5G`, and returns it in bytes.
    ///
    /// `4GiB`, `4Gi` and `4G` use powers of 1024, and `4GB` uses powers of 1000. The prefixes are
    /// K, M, G and T, in upper or lower case. A number with no unit, or with the unit `B`, is a
    /// number of bytes.
    ///
    /// Fails if the unit is unknown, or if the number is missing or not above zero.
    pub fn parse_bytes(text: &str) -> Result<u64> {
        let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
        let (number, unit) = text.split_at(unit_start);
        match (number.trim().parse::<f64>(), bytes_per_unit(&unit.to_ascii_lowercase())) {
            (Ok(number), Some(scale)) if number > 0.0 => Ok((number * scale as f64) as u64),
            _ => Err(invalid!("write a size such as 512MiB or 4GiB")),
        }
    }
}

/// Returns the number of bytes in one `unit`, or `None` if the unit is unknown. `unit` must be in
/// lower case.
fn bytes_per_unit(unit: &str) -> Option<u64> {
    if matches!(unit, "" | "b") {
        return Some(1);
    }
    let (prefix, suffix) = unit.split_at_checked(1)?;
    let power = PREFIXES.find(prefix)? as u32 + 1;
    match suffix {
        "" | "i" | "ib" => Some(1024u64.pow(power)),
        "b" => Some(1000u64.pow(power)),
        _ => None,
    }
}
