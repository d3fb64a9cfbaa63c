//! Replaces full-width and typographic characters by ASCII characters. For example, `３` becomes
//! `3`, and `“` becomes `"`. Such characters come from Chinese keyboards, from word processors, and
//! from programs that draw a box around a board.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Returns `text` with its digits and punctuation in ASCII. Other characters, such as Chinese
/// words, stay as they are.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    // Unicode's NFKC form already handles the full-width digits, letters and commas.
    text.nfkc().map(ascii_equivalent).collect::<String>().into()
}

/// Returns the ASCII character that has the same meaning in a board as `character`. If there is
/// none, returns `character` itself.
fn ascii_equivalent(character: char) -> char {
    match character {
        '、' => ',',
        '。' | '·' | '□' => '.',
        // The minus sign, and the hyphens and dashes.
        '−' | '‐'..='―' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        // The vertical lines of a box, and then all other box-drawing characters.
        '│' | '┃' | '║' => '|',
        '─'..='╿' => '=',
        '×' => 'x',
        // Characters of no width, including the byte-order mark.
        '\u{200b}'..='\u{200f}' | '\u{feff}' => ' ',
        other => other,
    }
}
