//! Defines the arguments that say where the boards come from, and how to read them.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::Args;
use tilebase::{Columns, Encoding, ReadOptions};

/// A board, or the file that holds the boards.
#[derive(Args)]
pub struct InputArgs {
    /// A board, such as 283104765 or "2 8 3/1 0 4/7 6 5"
    ///
    /// 0 is the blank. If you give neither a board nor --input, tilebase reads boards from standard
    /// input. If standard input is a terminal, tilebase asks you for the board.
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    pub board: Vec<String>,
    /// Read boards from a file: lines, grids, CSV or JSON
    #[arg(short, long, value_name = "FILE", conflicts_with = "board")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

impl InputArgs {
    /// Returns arguments for reading the file at `path`. If `path` is `None`, they read standard
    /// input.
    pub fn for_file(path: Option<PathBuf>, reading: ReadArgs) -> Self {
        Self { board: Vec::new(), input: path, reading }
    }

    /// Returns arguments for reading a second file, such as the file of `--assigned`. They keep
    /// `--encoding`. The other input flags apply only to the main input.
    pub fn for_second_file(&self, path: &Path) -> Self {
        let reading = ReadArgs { encoding: self.encoding(), ..ReadArgs::default() };
        Self::for_file(Some(path.to_owned()), reading)
    }

    pub fn encoding(&self) -> Option<Encoding> {
        self.reading.encoding
    }

    /// Returns whether neither a board nor a file is given.
    pub fn is_absent(&self) -> bool {
        self.board.is_empty() && self.input.is_none()
    }

    /// Returns whether the program must ask the user to type a board. That is so if no board and no
    /// file is given, and standard input is a terminal.
    pub fn is_interactive(&self) -> bool {
        self.is_absent() && io::stdin().is_terminal()
    }
}

/// The flags that say how to read a file. Without them, the reader detects the file's layout and
/// encoding by itself.
#[derive(Args, Clone, Default)]
pub struct ReadArgs {
    /// Read the boards in pairs: a start board, then its goal
    #[arg(long, hide_short_help = true)]
    pairs: bool,
    /// Treat the first line as a header, even if it looks like a board
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// Say which columns of the file to use, such as board=from,goal=to
    ///
    /// Write each entry as ROLE=COLUMN. COLUMN is the name of a column in your file. ROLE says what
    /// that column holds: board, goal, id, moves, distance or h (the value of a heuristic).
    #[arg(long, value_name = "LIST", hide_short_help = true)]
    columns: Option<Columns>,
    /// The character encoding of the input, such as gbk or latin1 [default: detected]
    #[arg(long, value_name = "LABEL", hide_short_help = true)]
    encoding: Option<Encoding>,
}

impl ReadArgs {
    /// Converts these flags to options for the library's reader. The size and the goal are left
    /// unset.
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.pairs = self.pairs;
        options.header = self.header;
        options.columns = self.columns.clone().unwrap_or_default();
        options.encoding = self.encoding;
        options
    }
}
