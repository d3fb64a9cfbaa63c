//! Recognises a size that is written in front of a board, as in `3x3:0,1,3,...` or
//! `(3x3) 0 1 3 ...`.

/// The two numbers of a size in front of a board. Some tools write the width first and others the
/// height, so their order says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizePrefix(pub usize, pub usize);

/// If `text` begins with a size, returns the size and the rest of the text.
pub(super) fn split_size_prefix(text: &str) -> Option<(SizePrefix, &str)> {
    let text = text.trim_start();
    let (size, rest) = match text.strip_prefix('(') {
        Some(inside) => inside.split_once(')')?,
        None => text.split_once(':')?,
    };
    let (first, second) = size.split_once(['x', 'X'])?;
    let read_side = |side: &str| side.trim().parse().ok().filter(|&side| side >= 2);
    // In `(2x3)(145)(678)` each pair of brackets is a row, and the `x` is the blank.
    let next = rest.trim_start_matches([' ', ',']).as_bytes();
    let is_row =
        text.starts_with('(') && (next.is_empty() || matches!(next, [b'(', _, _, _, b')', ..]));
    (!is_row).then_some((SizePrefix(read_side(first)?, read_side(second)?), rest))
}
