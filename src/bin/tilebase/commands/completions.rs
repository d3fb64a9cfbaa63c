//! `tilebase completions` prints a script for a shell. With that script, the Tab key completes
//! tilebase's commands and flags.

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
        // `clap_complete` panics if it writes to a closed pipe, so the script goes to memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "tilebase", &mut script);
        io::stdout().write_all(&script)?;
        Ok(())
    }
}
