//! Recognises the words that say what a piece of input is for, such as `start`, `goal` and `moves`.
//!
//! The same words serve as the names of a table's columns, as the keys of a JSON object, and as
//! labels before a board, such as `Goal:`.

/// What a column, or a labelled board, is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A name for the record, which is copied to the output.
    Id,
    /// The board to solve.
    Board,
    /// The board to reach.
    Goal,
    /// A path that someone gave as an answer.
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

    /// Returns the role's own name, by which a caller refers to it.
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
            Self::Moves => &["moves", "solution", "path"],
            Self::Distance => &["distance", "depth", "cost", "length"],
            Self::H => &["h"],
        }
    }

    /// Returns how many of the role's first words can hardly mean anything else.
    fn certain_words(self) -> usize {
        if self == Self::Board { 3 } else { 1 }
    }
}

/// The nouns that may follow a word for a board or a goal, as in `goal_state`.
const BOARD_SUFFIXES: [&str; 6] = ["state", "board", "puzzle", "configuration", "config", "状态"];

/// The words that may come before a word for a distance, as in `optimal_length`.
const DISTANCE_PREFIXES: [&str; 3] = ["optimal", "solution", "path"];

/// A rank of this or more is only a guess, because a column of something else could have that name.
pub(crate) const GUESS_RANK: usize = 10;

/// The role that a name suggests, and how strongly.
#[derive(Clone, Copy)]
pub(crate) struct RoleMatch {
    pub role: Role,
    /// Of several names that suggest one role, that with the lowest rank wins. A role's own name
    /// has rank 0.
    pub rank: usize,
}

/// Returns the role that `name` suggests, if any. Letter case, spaces and punctuation do not affect
/// the role, so `Initial State` and `initial_state` are alike.
pub(crate) fn match_role(name: &str) -> Option<RoleMatch> {
    let bare_name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let without_suffix = BOARD_SUFFIXES.iter().find_map(|suffix| bare_name.strip_suffix(suffix));
    let without_prefix = DISTANCE_PREFIXES.iter().find_map(|prefix| bare_name.strip_prefix(prefix));
    for role in Role::ALL {
        let stem = match role {
            Role::Board | Role::Goal => without_suffix,
            Role::Distance => without_prefix,
            Role::Id | Role::Moves | Role::H => None,
        };
        let words = role.words();
        let Some(position) = words.iter().position(|&word| word == bare_name || Some(word) == stem)
        else {
            continue;
        };
        let is_exact = words[position].eq_ignore_ascii_case(name);
        let rank = if is_exact && position < role.certain_words() {
            position
        } else if role == Role::Goal && stem.is_some() {
            // `target` alone could be anything, but `target_state` is plainly a goal.
            1 + position
        } else {
            GUESS_RANK + position
        };
        return Some(RoleMatch { role, rank });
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

    // Otherwise the label must be alone on its line, or come straight before a board. So `Puzzle 7`
    // is a title, and `start,283104765` is a row of a table.
    let name_end = text.find(|c: char| !c.is_alphabetic() && c != ' ' && c != '_');
    let (name, after_name) = text.split_at(name_end.unwrap_or(text.len()));
    let rest = after_name.trim_start_matches([',', ';']);
    let is_alone = rest.trim_matches([',', ';', ' ']).is_empty();
    let has_delimiter = rest.len() < after_name.len();
    let is_before_board = rest.len() > 3 && !has_delimiter;
    if is_alone || is_before_board { Some((label_role(name)?, rest)) } else { None }
}

/// Returns the role of `name` if it is a word for a start or for a goal.
fn label_role(name: &str) -> Option<Role> {
    let role = match_role(name)?.role;
    matches!(role, Role::Board | Role::Goal).then_some(role)
}
