//! Recognises names such as `start`, `goal` and `moves`, which say what a value in the input is
//! for. That purpose is the value's *role*.
//!
//! Such a name can be a column name in a CSV table, a key of a JSON object, or a *label* before a
//! board, such as `Goal:`.
//!
//! Several columns may suggest the same role. So each match has a *penalty*, and the column with
//! the lowest penalty gets the role. For the role of the start board, the name `board` has penalty
//! 0, `start` has 1, and the vague name `puzzle` has 16.

/// What a column, or a labelled board, is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A name for the record, which is copied to the output.
    Id,
    /// The board to solve.
    Board,
    /// The board to reach.
    Goal,
    /// An answer that someone gave. It is usually a path.
    Moves,
    /// A distance that someone gave as an answer.
    Distance,
    /// The value of a heuristic for the board.
    H,
}

impl Role {
    /// Every role. `role as usize` is an index into this array.
    pub const ALL: [Self; 6] =
        [Self::Id, Self::Board, Self::Goal, Self::Moves, Self::Distance, Self::H];

    /// Returns the role's standard name, such as `board`. Callers use this name to select the role.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Returns the words that suggest this role, from the most to the least preferred.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["id"],
            Self::Board => {
                &["board", "start", "state", "initial", "starting", "初始", "puzzle", "scenario"]
            }
            Self::Goal => &["goal", "target", "end", "final", "目标"],
            // A model's `response` may stand beside the `answer` or `solution` that it should have
            // given.
            Self::Moves => &[
                "moves",
                "response",
                "completion",
                "prediction",
                "reply",
                "output",
                "answer",
                "答案",
                "solution",
                "path",
            ],
            Self::Distance => &["distance", "depth", "cost", "length"],
            Self::H => &["h"],
        }
    }

    /// Returns how many entries at the front of [`words`](Self::words) are unambiguous. A column
    /// with such a name almost certainly has this role.
    ///
    /// For a board, three words are unambiguous: `board`, `start` and `state`. For every other
    /// role, only the standard name is unambiguous.
    fn unambiguous_word_count(self) -> usize {
        if self == Self::Board { 3 } else { 1 }
    }
}

/// The nouns that may follow a word for a board or a goal, as in `goal_state`.
const BOARD_SUFFIXES: [&str; 6] = ["state", "board", "puzzle", "configuration", "config", "状态"];

/// The words that may come before a word for a distance, as in `optimal_length`.
const DISTANCE_PREFIXES: [&str; 3] = ["optimal", "solution", "path"];

/// The words that may come before a word for an answer, as in `Your answer`.
const AUTHOR_PREFIXES: [&str; 4] = ["your", "student", "model", "final"];

/// A match with this penalty or more is only a guess. Its name is vague, like `target` or `length`,
/// so the column could hold something else.
pub(crate) const GUESS_PENALTY: usize = 10;

/// The shortest text of a board, in bytes. It is a 2x2 such as `1230`.
const MIN_BOARD_BYTES: usize = 4;

/// The role that a name suggests, and how good the match is.
#[derive(Clone, Copy)]
pub(crate) struct RoleMatch {
    pub role: Role,
    /// If several names suggest one role, the name with the lowest penalty wins. The role's
    /// standard name has penalty 0.
    pub penalty: usize,
}

/// Returns the role that `name` suggests, if any. Letter case, spaces and punctuation do not affect
/// the role, so `Initial State` and `initial_state` have the same role.
pub(crate) fn match_role(name: &str) -> Option<RoleMatch> {
    let bare_name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let without_suffix = BOARD_SUFFIXES.iter().find_map(|suffix| bare_name.strip_suffix(suffix));
    let without_prefix = DISTANCE_PREFIXES.iter().find_map(|prefix| bare_name.strip_prefix(prefix));
    let without_author = AUTHOR_PREFIXES.iter().find_map(|prefix| bare_name.strip_prefix(prefix));
    for role in Role::ALL {
        let stem = match role {
            Role::Board => bare_name.strip_prefix("your").or(without_suffix),
            Role::Goal => without_suffix,
            Role::Distance => without_prefix,
            Role::Moves => without_author,
            Role::Id | Role::H => None,
        };
        let words = role.words();
        let Some(position) = words.iter().position(|&word| word == bare_name || Some(word) == stem)
        else {
            continue;
        };
        let is_exact = words[position].eq_ignore_ascii_case(name);
        let penalty = if is_exact && position < role.unambiguous_word_count() {
            position
        } else if role == Role::Goal && stem.is_some() {
            // `target` alone is vague, but `target_state` is clearly a goal. Adding 1 lets a column
            // that is named just `goal` win over `goal_state`.
            1 + position
        } else {
            GUESS_PENALTY + position
        };
        return Some(RoleMatch { role, penalty });
    }
    None
}

/// If a line begins with a label such as `Start:` or `goal`, returns the label's role and the rest
/// of the line. The role is always [`Role::Board`] or [`Role::Goal`].
pub(crate) fn split_label(text: &str) -> Option<(Role, &str)> {
    let text = text.trim_start();
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }

    // Before a colon or an equals sign, the label may have a number, as in `Start 2:`.
    if let Some((name, rest)) = text.split_once([':', '：', '='])
        && let Some(role) = label_role(name.trim_end_matches(|c: char| !c.is_alphabetic()))
    {
        return Some((role, rest));
    }

    // With no colon or equals sign, the label must be alone on its line, or come directly before a
    // text that is long enough to be a board. So `Puzzle 7` is a title, not a label. A comma or
    // semicolon before the board, as in `start,283104765`, makes the line a row of a CSV table.
    let name_end = text.find(|c: char| !c.is_alphabetic() && c != ' ' && c != '_');
    let (name, after_name) = text.split_at(name_end.unwrap_or(text.len()));
    let rest = after_name.trim_start_matches([',', ';']);
    let is_alone = rest.trim_matches([',', ';', ' ']).is_empty();
    let has_delimiter = rest.len() < after_name.len();
    let is_before_board = rest.len() >= MIN_BOARD_BYTES && !has_delimiter;
    if is_alone || is_before_board { Some((label_role(name)?, rest)) } else { None }
}

/// Returns the role of `name` if it is a word for a start or for a goal.
fn label_role(name: &str) -> Option<Role> {
    let role = match_role(name)?.role;
    matches!(role, Role::Board | Role::Goal).then_some(role)
}
