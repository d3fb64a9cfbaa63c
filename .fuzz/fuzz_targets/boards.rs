//! Fuzzes the reader of boards. No input may cause a panic, and every board that is
//! read must be the same after it is printed and read again.
#![no_main]

use tilebase::{Board, Goal, ReadOptions, Reader, Shape};

/// Chooses the reader's options from the bits of one byte.
fn options_from(bits: u8) -> ReadOptions {
    let rows = (bits >> 1) & 7;
    let cols = (bits >> 4) & 7;
    let mut options = ReadOptions::default();
    options.pairs = bits & 1 == 1;
    options.size = Shape::new(rows.into(), cols.into()).ok();
    options.header = bits >> 7 == 1;
    options
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&option_bits, bytes)) = input.split_first() else { return };
    let options = options_from(option_bits);

    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Goal>();
    let _ = options.parse(&text);

    for record in Reader::new(bytes, options).flatten() {
        if let Ok(puzzle) = record.puzzle {
            assert_eq!(&puzzle.start().to_string().parse::<Board>().unwrap(), puzzle.start());
        }
    }
});
