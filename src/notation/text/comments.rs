//! Recognises comments, and other lines that hold no data.

/// The texts that a spreadsheet leaves in a cell whose formula failed.
const FORMULA_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

/// The words that people write after the last board of a list.
const CLOSING_WORDS: [&str; 3] = ["end", "eof", "end of file"];

/// The character that DOS programs write at the end of a text file.
pub(crate) const DOS_END_OF_FILE: char = '\u{1a}';

/// Returns whether `text` begins with `#` or `//`. A spreadsheet's error value also begins with
/// `#`, but it is bad data and not a comment.
pub(crate) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    (text.starts_with('#') && !is_formula_error(text)) || text.starts_with("//")
}

/// Returns whether `text` begins with a spreadsheet's error value, such as `#N/A`.
pub(crate) fn is_formula_error(text: &str) -> bool {
    FORMULA_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Returns whether a field is the `####` that a spreadsheet shows in a column that is too narrow.
pub(crate) fn is_hidden_by_hashes(field: &str) -> bool {
    let field = field.trim();
    field.len() >= 3 && field.bytes().all(|byte| byte == b'#')
}

/// Returns whether a line only marks where the data begins or ends. There are three kinds of
/// marker: a closing word such as `END`, the three backticks around a Markdown code block, and a
/// line such as `sep=;`, which tells Excel the delimiter.
pub(crate) fn is_marker_line(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let is_code_fence =
        text.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    let is_closing_word = CLOSING_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word));
    let is_delimiter_hint = text.starts_with("sep=") && text.len() <= "sep=;".len();
    is_code_fence || is_closing_word || is_delimiter_hint
}
