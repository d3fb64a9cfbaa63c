//! Removes the brackets and quotes from a board that a program printed. Slashes then separate the
//! rows, as in a board that a person typed. For example, `array([[1, 2], [3, 0]])` becomes
//! `1, 2/3, 0`.

use std::borrow::Cow;

use crate::notation::text::comments::DOS_END_OF_FILE;

/// The deepest nesting of brackets that one line may have.
pub(crate) const MAX_BRACKET_DEPTH: i32 = 8;

/// The message for brackets that nest deeper than [`MAX_BRACKET_DEPTH`].
pub(crate) const BRACKETS_TOO_DEEP: &str =
    "the brackets nest too deeply; a board needs two levels at most";

/// The message for a bracket that is still open where the text ends.
pub(crate) const BRACKET_NOT_CLOSED: &str = "a bracket is never closed; the input may be cut short";

const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

/// The characters that are treated as spaces.
const IGNORED: [char; 3] = ['"', '\'', DOS_END_OF_FILE];

/// A line from which the brackets have been removed.
pub(super) struct Unbracketed<'a> {
    pub text: Cow<'a, str>,
    /// The number of brackets that the line opens, minus the number that it closes.
    pub depth_change: i32,
}

/// Replaces the brackets by slashes between the rows, and replaces each quote by a space. Returns
/// `None` if the brackets nest too deeply.
pub(super) fn remove_brackets(text: &str) -> Option<Unbracketed<'_>> {
    let text = remove_numpy_words(text);
    if !text.contains(BRACKETS) && !text.contains(IGNORED) {
        return Some(Unbracketed { text, depth_change: 0 });
    }

    let mut depth_change = 0i32;
    for bracket in text.matches(BRACKETS) {
        depth_change += if "[({".contains(bracket) { 1 } else { -1 };
        if depth_change.abs() > MAX_BRACKET_DEPTH {
            return None;
        }
    }

    let text = text.replace(IGNORED, " ");
    let has_cells =
        |group: &&str| group.contains(|c: char| !c.is_whitespace() && !",;=".contains(c));
    let groups: Vec<_> = text.split(BRACKETS).filter(has_cells).collect();
    // In `[1] [2] [3]`, each pair of brackets holds a cell and not a row.
    let groups_are_cells = groups.len() > 1 && groups.iter().all(|group| group.trim().len() == 1);
    let separator = if groups_are_cells { " " } else { "/" };
    Some(Unbracketed { text: groups.join(separator).into(), depth_change })
}

/// Removes the `array` and the `dtype=...` that NumPy, JAX and PyTorch print around a board. The
/// parentheses stay, so that each opening parenthesis is still closed.
fn remove_numpy_words(text: &str) -> Cow<'_, str> {
    let arguments = ["np.array", "jnp.array", "array", "Array", "DeviceArray", "tensor"]
        .iter()
        .find_map(|function| {
            text.trim_start().strip_prefix(function).filter(|rest| rest.starts_with('('))
        });
    let text = arguments.unwrap_or(text);
    match text.split_once("dtype=") {
        Some((before, _)) => format!("{before})").into(),
        None => text.into(),
    }
}
