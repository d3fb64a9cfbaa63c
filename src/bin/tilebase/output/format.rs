//! Lists the output formats, and chooses a format from `--format` or from the name of the file.

use std::{fmt, path::Path};

use clap::ValueEnum;

/// A format in which results can be written.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Text for a person to read
    Text,
    /// Comma-separated values, with a header line
    Csv,
    /// One JSON object on each line
    Jsonl,
    /// One JSON array of objects
    Json,
    /// A `NumPy` matrix. Only `export` and `generate` write it, so only their help mentions it.
    #[value(hide = true)]
    Npy,
}

impl Format {
    /// Returns the format for an output. The `requested` format is used if there is one. Otherwise
    /// the extension of `path` decides, and the default is text. Warns if the extension is unknown.
    pub fn choose(requested: Option<Self>, path: Option<&Path>) -> Self {
        let Some(path) = path else { return requested.unwrap_or(Self::Text) };
        let extension = extension(path);
        let by_extension = match extension.as_str() {
            "txt" => Some(Self::Text),
            name => Self::from_str(name, true).ok(),
        };
        let format = requested.or(by_extension).unwrap_or(Self::Text);
        if by_extension.is_none() && !extension.is_empty() {
            warning!(
                "tilebase writes no .{extension} files, so {} holds {format}; \
                 the known extensions are .txt, .csv, .json and .jsonl",
                path.display()
            );
        }
        format
    }
}

impl fmt::Display for Format {
    /// Writes the name that `--format` accepts.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_possible_value().expect("every format has a name");
        f.write_str(value.get_name())
    }
}

/// Returns the extension of `path` in lower case, or an empty string if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
