//! Opens and saves the file for a picture. It also checks that the file's extension matches the
//! picture's format.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{file::OutputFile, format::extension, open_files::OpenFiles};

const IMAGE_EXTENSIONS: [&str; 6] = ["svg", "png", "jpg", "jpeg", "gif", "pdf"];

/// Returns whether `path` has the extension of a common image format, such as `.svg` or `.png`.
pub fn is_image_name(path: &Path) -> bool {
    IMAGE_EXTENSIONS.contains(&extension(path).as_str())
}

/// Opens the file for a picture in `format`, which is `svg` or `dot`. Returns `None` if no `path`
/// is given. Call this before the work starts, so that the user learns of a bad path without
/// waiting.
///
/// Fails if the extension belongs to another well-known format, such as `.png`. Warns if the
/// extension is unknown.
pub fn open(files: &OpenFiles, path: Option<&Path>, format: &str) -> Result<Option<OutputFile>> {
    let Some(path) = path else { return Ok(None) };
    let extension = extension(path);
    // Graphviz files are also named `.gv`.
    if !["", format, "gv"].contains(&extension.as_str()) {
        let name = path.display();
        let contents = format.to_uppercase();
        let is_well_known = is_image_name(path) || extension == "dot" || extension == "csv";
        let better = path.with_extension(format);
        ensure!(!is_well_known, "{name} would hold {contents}; name it {}", better.display());
        warning!("tilebase draws no .{extension} files, so {name} holds {contents}");
    }
    OutputFile::open(files, Some(path), true).map(Some)
}

/// Writes `picture` to `file`, and finishes the file.
pub fn save(mut file: OutputFile, picture: &str) -> Result<()> {
    file.write(picture.as_bytes())?;
    file.finish()
}
