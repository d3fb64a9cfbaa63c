//! `tilebase completions` prints a script with which a shell completes commands and flags.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

/// Print a tab-completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:
  tilebase completions bash > ~/.local/share/bash-completion/completions/tilebase")]
pub struct CompletionsArgs {
    /// The shell that will run the script
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script for `program`, which is the definition of all the commands.
    pub fn run(self, mut program: Command) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "tilebase", &mut script);
        io::stdout().write_all(&script)?;
        Ok(())
    }
}
