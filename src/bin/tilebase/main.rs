//! The command line: arguments become options, a command runs, and its outcome is the exit code.

#[macro_use]
mod terminal;

mod commands;
mod explain;
mod formats;
mod input;
mod interrupt;
mod job;
mod options;
mod output;
mod pictures;
mod prompt;
mod search_options;
mod sink;
mod status;
mod text;

use std::{io, process::ExitCode};

use clap::Parser;

use crate::{
    commands::Command,
    formats::Value,
    input::{Boards, Reading},
    job::{Inquiry, Job},
    options::{Machine, Setting},
    output::{Destination, Output},
    search_options::Tuning,
    sink::Sink,
    status::Exit,
};

/// Exact distances for every state of a sliding-tile puzzle
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    machine: Machine,
}

const AFTER_HELP: &str = "\
Examples:
  tilebase histogram 3x3
  tilebase query 867254301

Exit codes: 0 yes; 1 no (unreachable, or a check failed); 2 bad usage, input or file; \
3 a limit stopped it; 4 the oracle caught one of tilebase's own searches out.";

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = cli.machine.resources().and_then(|resources| cli.command.run(&resources));
    terminal::clear_progress();
    ExitCode::from(outcome.err().and_then(|error| fail(&error)).unwrap_or_else(Exit::highest))
}

/// Reports an error and gives its code, unless it is only that nobody reads the output any more.
fn fail(error: &anyhow::Error) -> Option<u8> {
    let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    let cause = error.downcast_ref();
    if matches!(cause, Some(tilebase::Error::File { cause, .. }) if is_closed_pipe(cause))
        || error.downcast_ref().is_some_and(is_closed_pipe)
    {
        return None;
    }
    error!("{error:#}{}", cause.map(explain::remedy).unwrap_or_default());
    Some(cause.map_or(Exit::Bad, Exit::of_error) as u8)
}
