//! Opening and saving the file of a picture.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{context::Context, output::OutputFile};

/// The extensions that promise an image.
pub const IMAGES: [&str; 6] = ["svg", "png", "jpg", "jpeg", "gif", "pdf"];

/// Opens a picture's file, if one was asked for. Do this before the work.
pub fn open(context: &Context, path: Option<&Path>, format: &str) -> Result<Option<OutputFile>> {
    let Some(path) = path else { return Ok(None) };
    let extension = crate::output::extension(path);
    let promises_other =
        extension != format && IMAGES.iter().chain(&["dot", "csv"]).any(|it| *it == extension);
    let (name, better) = (path.display(), path.with_extension(format));
    ensure!(
        !promises_other,
        "{name} would hold {}; name it {}",
        format.to_uppercase(),
        better.display()
    );
    if !["", format, "gv"].contains(&&*extension) {
        warning!("tilebase draws no .{extension}, so {name} holds {}", format.to_uppercase());
    }
    OutputFile::open(&context.files, Some(path), true).map(Some)
}

pub fn save(mut file: OutputFile, picture: &str) -> Result<()> {
    file.write(picture.as_bytes())?;
    file.finish()
}
