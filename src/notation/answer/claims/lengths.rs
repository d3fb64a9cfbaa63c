//! Decides which numbers in an answer are claims about its length.
//!
//! Two kinds of number need the rest of the answer to be understood:
//!
//! - A *lone* number, such as `8` or `Moves: 8`, may be a length or a tile.
//! - A *counter* changes from step to step, as in `Depth: 0`, `Depth: 1`, and so on. It is no
//!   claim.

use std::collections::{BTreeMap, HashSet};

use super::parts::Part;
use crate::notation::answer::{AnswerReader, LoneNumber, replay::WrittenPath};

/// A lone number of this size or more is never a length. It is a list of tiles, such as `1256`.
const MAX_LONE_LENGTH: u64 = 1000;

/// A number that may be a length.
pub(super) struct Stated {
    pub value: u64,
    /// The index of its line, counted from 0.
    pub line: usize,
    /// Its label or its unit. The values of one counter all have the same name.
    pub name: String,
    /// For a lone number, the tiles that it would move. It is `None` for a certain length.
    pub as_tiles: Option<Vec<u64>>,
}

/// What the numbers of an answer turn out to be.
#[derive(Default)]
pub(super) struct Resolved {
    pub lengths: Vec<Stated>,
    /// The paths that lone numbers make.
    pub paths: Vec<Part>,
}

/// Resolves the numbers of an answer that has a path. `path_lines` are the lines of that path.
pub(super) fn resolve_beside_path(
    numbers: Vec<Stated>,
    path_lines: &HashSet<usize>,
    reader: &AnswerReader,
) -> Resolved {
    let mut groups: BTreeMap<String, Vec<Stated>> = BTreeMap::new();
    for number in numbers {
        groups.entry(number.name.clone()).or_default().push(number);
    }
    let cells = reader.start.shape().cells() as u64;
    let is_tile = |number: &Stated| number.as_tiles.is_some() && (1..cells).contains(&number.value);

    let mut resolved = Resolved::default();
    for group in groups.into_values().filter(|group| !is_counter(group)) {
        let is_note_on_each_step = group.len() > 1
            && group.iter().all(|number| path_lines.contains(&number.line))
            && group.windows(2).all(|pair| pair[0].line != pair[1].line);
        if group.iter().all(is_tile) && !are_all_equal(&group) {
            resolved.paths.push(tiles_of(&group));
        } else if !is_note_on_each_step {
            resolved.lengths.extend(group);
        }
    }
    resolved
}

/// Resolves the numbers of an answer that has no other path. Its lone numbers may then be the path.
pub(super) fn resolve_alone(numbers: Vec<Stated>, reader: &AnswerReader) -> Resolved {
    let (lone, lengths): (Vec<_>, Vec<_>) =
        numbers.into_iter().partition(|number| number.as_tiles.is_some());
    let mut resolved = Resolved { lengths, paths: Vec::new() };
    let Some((first, rest)) = lone.split_first() else { return resolved };

    let solves =
        |part: &Part| part.path.replay(reader).is_ok_and(|path| reader.reaches_goal(&path));
    let all = tiles_of(&lone);
    let may_be_length = are_all_equal(&lone) && first.value < MAX_LONE_LENGTH;
    let is_length = match reader.lone_number {
        LoneNumber::Tile => may_be_length && first.value == 0,
        LoneNumber::Length => may_be_length,
        LoneNumber::Either => may_be_length && !solves(&all),
    };
    // Many judges ask for the number of moves, and then one tile on each line.
    let has_count = !rest.is_empty() && first.value == rest.len() as u64 && !solves(&all);
    if is_length {
        resolved.lengths.extend(lone);
    } else if has_count && solves(&tiles_of(rest)) {
        resolved.paths.push(tiles_of(rest));
    } else {
        resolved.paths.push(all);
    }
    resolved
}

/// Returns whether numbers of one name count the steps of the path, or the rounds of a search.
fn is_counter(group: &[Stated]) -> bool {
    let [first, second, ..] = group else { return false };
    let rises = second.value > first.value;
    let increment = second.value.abs_diff(first.value);
    let is_regular = group.windows(2).all(|pair| {
        pair[1].value.abs_diff(pair[0].value) == increment
            && (pair[1].value > pair[0].value) == rises
    });
    // The depth of an iterative search may begin anywhere, and may rise by two.
    let is_depth = first.name == "depth" && rises && increment <= 2;
    let counts_steps = increment == 1 && group.iter().any(|number| number.value <= 1);
    is_regular && (is_depth || counts_steps)
}

fn are_all_equal(numbers: &[Stated]) -> bool {
    numbers.windows(2).all(|pair| pair[0].value == pair[1].value)
}

/// Returns the path that moves the tiles which `numbers` name. There must be at least one number.
fn tiles_of(numbers: &[Stated]) -> Part {
    let tiles = match numbers {
        [only] => only.as_tiles.clone().unwrap_or_default(),
        _ => numbers.iter().map(|number| number.value).collect(),
    };
    Part::unlabelled(WrittenPath::of_tiles(tiles), numbers[0].line)
}
