//! Defines `--output` and `--format`, which say where the results go and in which format.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{
    context::Context,
    output::{Format, Header, Output},
};

/// The destination and format of a command's results.
#[derive(Args)]
pub struct OutputArgs {
    /// Write the results to a file
    ///
    /// An existing file is replaced only when the new file is complete. The name - means standard
    /// output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The output format
    ///
    /// By default, the extension of the --output file chooses the format. If there is no such file
    /// or extension, the format is text.
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

impl OutputArgs {
    /// Returns the format that `--format` names.
    pub fn requested_format(&self) -> Option<Format> {
        self.format
    }

    /// Opens the output for rows with this `header`. Fails for the `.npy` format. Call this before
    /// the work starts, so that the user learns of a bad path without waiting.
    pub fn open(&self, context: &Context, header: Header) -> Result<Output> {
        let output = self.open_allowing_npy(context, header)?;
        ensure!(!output.is_matrix(), "only export and generate write .npy; use .csv or .json here");
        Ok(output)
    }

    /// Does the same as [`open`](Self::open), but also accepts the `.npy` format, a NumPy matrix.
    /// The rows must have a board and a distance.
    pub fn open_allowing_npy(&self, context: &Context, header: Header) -> Result<Output> {
        Output::open(&context.files, self.output.as_deref(), self.format, header)
    }

    /// Opens the output for a command whose exit code says whether a check passed. Such a command
    /// must check everything, so it continues even if the reader of the output closes the pipe.
    pub fn open_for_check(&self, context: &Context, header: Header) -> Result<Output> {
        let mut output = self.open(context, header)?;
        output.ignore_closed_pipe();
        Ok(output)
    }
}
