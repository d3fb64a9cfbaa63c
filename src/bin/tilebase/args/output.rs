//! The flags that say where the results go, and in which format.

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
    /// An existing file is replaced only when the new one is complete. - means standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The output format
    ///
    /// By default the extension of the --output file chooses it. Otherwise it is text.
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

impl OutputArgs {
    /// Opens the output for rows with this `header`. Call it before the work, so that a bad path is
    /// found at once.
    pub fn open(&self, context: &Context, header: Header) -> Result<Output> {
        let output = self.open_allowing_npy(context, header)?;
        ensure!(!output.is_matrix(), "only export and generate write .npy; use .csv or .json here");
        Ok(output)
    }

    /// Opens the output for rows of boards and distances, which may also form a `.npy` matrix.
    pub fn open_allowing_npy(&self, context: &Context, header: Header) -> Result<Output> {
        Output::open(&context.files, self.output.as_deref(), self.format, header)
    }

    /// Opens the output for a check. A check runs to its end even if the reader closes the pipe,
    /// because its verdict is the exit code.
    pub fn open_for_check(&self, context: &Context, header: Header) -> Result<Output> {
        let mut output = self.open(context, header)?;
        output.ignore_closed_pipe();
        Ok(output)
    }
}
