//! Tests how the library reads text in different encodings and with different line ends. It also
//! tests binary files.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use tilebase::{Mistake, ReadOptions};

use super::reading::{
    BOARD_A, BOARD_B, assert_boards, read_boards, read_boards_in_chunks, read_contents, reader,
};

const BYTE_ORDER_MARK: char = '\u{feff}';

fn utf16_little_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf16_big_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, ..) = encoding.encode(text);
    bytes.into_owned()
}

#[test]
fn every_encoding_and_line_end_reads_the_same_however_the_bytes_arrive() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = |title: &str| [title, "id;board", "a;123456708", "", "b;1234"].join(line_end);
        let marked = |title: &str| format!("{BYTE_ORDER_MARK}{}", text(title));
        let files = [
            marked("表").into_bytes(),
            utf16_little_endian(&marked("T 表")),
            utf16_big_endian(&marked("T 表")),
            utf16_little_endian(&text("T 表")),
            encode(GBK, &text("初始状态")),
            encode(WINDOWS_1252, &text("Übung à côté")),
        ];
        for file in files {
            for chunk_size in [1, 3, 999] {
                let found = read_boards_in_chunks(&file, chunk_size, &ReadOptions::default());
                assert_boards(&found, &[BOARD_A, "1 2/3 0"]);
            }
        }
    }
}

#[test]
fn utf16_without_a_byte_order_mark_may_begin_in_chinese() {
    assert_boards(&read_boards(&utf16_big_endian("# 表\n123456708")), &[BOARD_A]);
    assert_boards(&read_boards(&utf16_little_endian("棋盘\nboard\n123456708")), &[BOARD_A]);
}

/// Returns a CSV file in this encoding, with the same board for each id.
fn class_file(encoding: &'static Encoding, ids: &[&str]) -> Vec<u8> {
    let mut text = String::from("id,board\n");
    for id in ids {
        text.push_str(id);
        text.push_str(",123456708\n");
    }
    encode(encoding, &text)
}

/// Returns five encodings that are older than Unicode, each with three people's names.
fn names_by_encoding() -> [(&'static Encoding, [&'static str; 3]); 5] {
    [
        (WINDOWS_1252, ["Müller", "Süß", "Renée"]),
        (GBK, ["张三", "陆平", "欧阳修"]),
        (WINDOWS_1251, ["Иванов", "Петрова", "Сидоров"]),
        (SHIFT_JIS, ["さくら", "田中", "ひろし"]),
        (EUC_KR, ["김민준", "이서연", "박지훈"]),
    ]
}

#[test]
fn a_legacy_encoding_is_guessed_from_three_names() {
    for (encoding, ids) in names_by_encoding() {
        let contents = read_contents(&class_file(encoding, &ids), &ReadOptions::default());
        assert_eq!(contents.records, ids.map(|id| format!("{id}: {BOARD_A}")));
    }
}

#[test]
fn gbk_and_latin_1_are_guessed_from_one_or_two_names() {
    for (encoding, ids) in
        [(GBK, ["陆平", "张三"]), (WINDOWS_1252, ["Müller", "x"]), (WINDOWS_1252, ["Größe", "x"])]
    {
        let file = class_file(encoding, &ids);
        let records = reader(&file, &ReadOptions::default()).batch().unwrap().unwrap();
        assert_eq!(records[0].field("ID"), Some(ids[0]));
    }
}

#[test]
fn text_that_is_not_in_the_chosen_encoding_is_a_mistake() {
    let mut options = ReadOptions::default();
    options.encoding = Some("utf-8".parse().unwrap());
    for (encoding, ids) in names_by_encoding() {
        let first = reader(&class_file(encoding, &ids), &options).next().unwrap().unwrap();
        assert_eq!(first.mistake(), Some(&Mistake::Undecodable));
    }
}

#[test]
fn a_spreadsheet_file_is_recognised_and_refused() {
    let zip_header = b"PK\x03\x04\x14\0";
    assert_boards(&read_boards(zip_header), &["end, line 1: this is a spreadsheet file"]);
}

/// Reads a NumPy file with these header fields and this data.
fn read_npy(element_type: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<String> {
    let header = format!(
        "{{'descr': '{element_type}', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}\n"
    );
    let mut file = b"\x93NUMPY\x01\x00".to_vec();
    file.extend((header.len() as u16).to_le_bytes());
    file.extend(header.as_bytes());
    file.extend(data);
    read_contents(&file, &ReadOptions::default()).records
}

#[test]
fn a_numpy_array_of_any_integer_type_and_order_is_read() {
    let with_distance = [1, 2, 3, 4, 5, 6, 7, 0, 8, 9];
    assert_eq!(read_npy("|u1", "False", "1, 10", &with_distance), [format!("{BOARD_A} = 9")]);

    let big_endian = [0, 1, 0, 2, 255, 255, 0, 3];
    assert_eq!(read_npy(">i2", "False", "1, 2, 2", &big_endian), ["1 2/0 3"]);

    let by_columns = [1, 0, 2, 2, 0, 1, 3, 3];
    assert_eq!(read_npy("|i1", "True", "2, 4", &by_columns), ["1 2/0 3", "0 2/1 3"]);

    let one_grid = [1, 2, 255, 3];
    assert_eq!(read_npy("|i1", "False", "2, 2", &one_grid), ["1 2/0 3"]);

    let packed_boards = [123_456_708, 123_405_786].map(u32::to_le_bytes);
    assert_eq!(read_npy("<i4", "False", "2,", packed_boards.as_flattened()), [BOARD_A, BOARD_B]);
}

#[test]
fn a_numpy_array_that_is_cut_short_or_holds_text_is_refused() {
    let cut_short = read_npy("|u1", "False", "99, 4", &[1, 2, 0]);
    assert_boards(&cut_short, &["error: line 1: the array is cut short"]);
    let text = read_npy("<U9", "False", "1,", &[]);
    assert_boards(&text, &["error: line 1: this NumPy array holds no boards"]);
}

#[test]
fn a_negative_number_in_a_numpy_array_does_not_wrap() {
    let rows = [1, 2, 0, 3, 1, 2, 0, 253];
    assert_boards(
        &read_npy("|i1", "False", "2, 4", &rows),
        &["1 2/0 3", "error: -3 is not a tile"],
    );
}

#[test]
fn a_numpy_array_of_whole_floats_is_read() {
    let doubles = [1.0, 2.0, -0.0, 3.0, 1.0, 2.5, 0.0, 3.0].map(f64::to_le_bytes);
    let found = read_npy("<f8", "False", "2, 4", doubles.as_flattened());
    assert_boards(&found, &["1 2/0 3", "error: 2.5 is not a tile"]);

    let halves = [0x3c00, 0x4000, 0, 0x4200].map(u16::to_le_bytes);
    assert_eq!(read_npy("<f2", "False", "2, 2", halves.as_flattened()), ["1 2/0 3"]);
}
