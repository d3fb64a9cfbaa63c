//! Fuzzes the reader of table files. No file may cause a panic, a hang or a large allocation, even
//! if its checksums are correct.
#![no_main]

use tilebase::{Index, Oracle, Puzzle, Resources, Sample, Table};

/// Where a table's file stores the length of its header. `docs/file-format.md` has the layout.
const HEADER_LENGTH_OFFSET: usize = 12;

/// Corrects the checksums of the header and of the first chunk, so that a changed file gets past
/// them. Returns `None` if the file is too short to hold them.
fn correct_checksums(bytes: &mut [u8]) -> Option<()> {
    let length_field = bytes.get(HEADER_LENGTH_OFFSET..)?.first_chunk()?;
    let header_end = u32::from_le_bytes(*length_field) as usize;
    let header_checksum = crc32fast::hash(bytes.get(..header_end.checked_sub(4)?)?);
    let chunk_checksum = crc32fast::hash(bytes.get(header_end + 4..)?);
    bytes[header_end - 4..header_end].copy_from_slice(&header_checksum.to_le_bytes());
    bytes[header_end..header_end + 4].copy_from_slice(&chunk_checksum.to_le_bytes());
    Some(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut bytes = input.to_vec();
    correct_checksums(&mut bytes);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(table) = Table::open(&file) else { return };

    let goal = table.goal();
    let resources = Resources::new().max_memory(1 << 24);
    let _ = table.verify(&resources);
    if let Ok(distances) = table.distances(&goal) {
        let _ = Sample::at_distance(&distances, 2..=4, 3, 0, &resources);
    }

    let index = Index::new(&goal).unwrap();
    let mut oracle = Oracle::new(resources);
    oracle.use_table(table);
    for number in (0..index.states()).step_by(index.states() as usize / 8) {
        let puzzle = Puzzle::new(index.unrank(number).unwrap(), goal.clone()).unwrap();
        let _ = oracle.distance(&puzzle);
        let _ = oracle.path(&puzzle);
    }
});
