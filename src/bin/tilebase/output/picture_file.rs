//! Opening and saving the file of a picture, and checking that its name suits its contents.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{file::OutputFile, format::extension, open_files::OpenFiles};

const IMAGE_EXTENSIONS: [&str; 6] = ["svg", "png", "jpg", "jpeg", "gif", "pdf"];

/// Returns whether the extension of `path` is that of an image, in any format.
pub fn is_image_name(path: &Path) -> bool {
    IMAGE_EXTENSIONS.contains(&extension(path).as_str())
}

/// Opens the file for a picture in `format`, which is `svg` or `dot`. Returns `None` if no `path`
/// is given. Call it before the work, so that a bad path is found at once.
///
/// Fails if the extension is that of another well-known format, and warns if it is an unknown one.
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

/// Writes `picture` to `file`, and puts the file in place.
pub fn save(mut file: OutputFile, picture: &str) -> Result<()> {
    file.write(picture.as_bytes())?;
    file.finish()
}
