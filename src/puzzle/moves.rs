//! Defines a move, a path of moves, and the order in which a search tries the four moves.

use std::{fmt, ops::Deref, str::FromStr};

use crate::{Error, Result, enum_names::names, error::invalid};

/// The direction in which the **blank** moves by one cell.
///
/// The tile that the blank swaps with slides the opposite way. A move prints as, and parses from,
/// one of the letters `U`, `D`, `L` and `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The blank moves up, and the tile above it slides down. Written `U`.
    Up,
    /// The blank moves down, and the tile below it slides up. Written `D`.
    Down,
    /// The blank moves left, and the tile on its left slides right. Written `L`.
    Left,
    /// The blank moves right, and the tile on its right slides left. Written `R`.
    Right,
}

impl Move {
    /// All four moves, in the default order `UDLR`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the move that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        // As integers, Up and Down are 0 and 1, and Left and Right are 2 and 3. So opposite moves
        // differ only in their lowest bit.
        Self::ALL[self as usize ^ 1]
    }
}

names!(Move, "move": Up = "U", Down = "D", Left = "L", Right = "R");

/// The meaning of the letters in a written path. `U` means either that the blank moves up, or that
/// a tile moves up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Letters {
    /// Each letter gives the direction of the blank, as a [`Move`] does.
    #[default]
    Blank,
    /// Each letter gives the direction of the tile that slides. The blank moves the opposite way.
    Tile,
}

impl Letters {
    /// Returns the opposite convention.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Blank => Self::Tile,
            Self::Tile => Self::Blank,
        }
    }
}

names!(pub Letters, "lettering": Blank = "blank", Tile = "tile");

/// A path: a sequence of moves that prints as letters, such as `ULDR`.
///
/// It dereferences to a slice of [`Move`]. Make a path by parsing text, or by collecting moves.
///
/// ```
/// use tilebase::{Letters, Moves};
///
/// let path: Moves = "right right up".parse()?;
/// assert_eq!(path.to_string(), "RRU");
/// assert_eq!(path.compact(), "R2U");
/// assert_eq!(path.spelled(Letters::Tile).to_string(), "LLD");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moves(pub(crate) Vec<Move>);

impl Moves {
    /// Rewrites a path from the blank's directions to the convention `letters`. The same call also
    /// converts such a path back to the blank's directions.
    ///
    /// [`Letters::Tile`] replaces each move by its opposite, and [`Letters::Blank`] changes
    /// nothing.
    #[must_use]
    pub fn spelled(&self, letters: Letters) -> Self {
        self.iter()
            .map(|&step| if letters == Letters::Tile { step.opposite() } else { step })
            .collect()
    }

    /// Returns the path as text with a count in place of repeated letters, such as `R2U` for `RRU`.
    /// Parsing that text gives the same path again.
    pub fn compact(&self) -> String {
        let write_run = |run: &[Move]| match run.len() {
            1 => run[0].to_string(),
            count => format!("{}{count}", run[0]),
        };
        self.chunk_by(Move::eq).map(write_run).collect()
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

/// Writes one letter for each move, such as `ULDR`.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = self.iter().map(|&step| char::from(b"UDLR"[step as usize])).collect();
        f.pad(&letters)
    }
}

/// The order in which a search tries the four moves of the blank.
///
/// When several paths are equally short, the order decides which one is found. It prints as, and
/// parses from, four letters such as `ULRD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub(crate) [Move; 4]);

/// The default order is `UDLR`.
impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Moves(self.0.into()).fmt(f)
    }
}

/// Parses the letters `U`, `D`, `L` and `R` in any order. Fails unless each appears exactly once.
impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let moves: Option<Vec<Move>> =
            text.chars().map(|letter| letter.to_string().parse().ok()).collect();
        if let Some(moves) = moves
            && let Ok(order) = <[Move; 4]>::try_from(moves)
            && Move::ALL.iter().all(|step| order.contains(step))
        {
            return Ok(Self(order));
        }
        Err(invalid!("{text:?} is not an order; give U, D, L and R once each"))
    }
}
