//! This is the `tilebase` program. It parses the arguments, runs one command, and turns the outcome
//! into an exit code. The library has all the puzzle logic. The program adds only the flags and the
//! presentation of results.
//!
//! | Module | Its job |
//! |---|---|
//! | `process` | threads, signals, running a user's solver, and joining an MPI job |
//! | `output` | destinations, formats, text layout, messages and pictures |
//! | `exit_code` | the exit codes |
//! | `context` | the state that a whole run shares |
//! | `explain` | messages that add the right flag to the library's errors |
//! | `args` | the groups of flags that commands share, and the layout of the help |
//! | `input` | boards from the arguments, a file, a pipe or a prompt |
//! | `batch` | the loop that reads boards, answers them and writes the results |
//! | `commands` | a file or a folder for each command |
//!
//! Each module uses only the modules above it in this table.
//!
//! With MPI, several copies of this program work on one job. Each copy is called an *MPI rank*.

// This module comes first, so that the other modules can use its macros `error!`, `warning!` and
// `note!`.
#[macro_use]
mod output;

mod args;
mod batch;
mod commands;
mod context;
mod exit_code;
mod explain;
mod input;
mod process;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use tilebase::{Error, Ranks};

use crate::{
    commands::{Cli, Command},
    context::Context,
    exit_code::{Exit, Quit},
    output::{OpenFiles, terminal},
    process::mpi_launch,
};

fn main() -> ExitCode {
    // MPI shuts down when `ranks` is dropped. A failure must be printed before that, so `run`
    // prints it and returns only an exit code.
    let code = match mpi_launch::ranks(is_shared_among_ranks) {
        Ok(ranks) => run(&ranks),
        Err(error) => report_failure(&error).unwrap_or(0),
    };
    terminal::clear_progress();
    ExitCode::from(code)
}

/// Returns whether the arguments name a command that divides its work among MPI ranks.
fn is_shared_among_ranks() -> bool {
    let Ok(matches) = Cli::command().ignore_errors(true).try_get_matches() else { return false };
    matches!(matches.subcommand_name(), Some("histogram" | "build"))
}

/// Runs the command that the arguments name, and returns the exit code.
fn run(ranks: &Ranks) -> u8 {
    let (command, context) = match prepare(ranks) {
        Ok(prepared) => prepared,
        Err(error) => return report_failure(&error).unwrap_or(0),
    };
    if let Err(error) = command.run(&context)
        && let Some(code) = report_failure(&error)
    {
        return code;
    }
    context.exit_code()
}

/// Returns the command to run, and its context. If this fails on one MPI rank, it fails on all MPI
/// ranks.
fn prepare(ranks: &Ranks) -> Result<(Command, Context)> {
    let files = OpenFiles::default();
    let matches = ranks.agree(parse_arguments(&files))?;
    if ranks.size() > 1 {
        ranks.expect_same_job(&mpi_launch::describe_job(&matches))?;
    }
    let cli = Cli::from_arg_matches(&matches)?;
    let resources = ranks.agree(cli.resources.apply(ranks))?;
    Ok((cli.command, Context::new(ranks.clone(), resources, files)))
}

/// Parses the arguments. If `--goal` names a file, this adds that file to the inputs in `files`.
fn parse_arguments(files: &OpenFiles) -> Result<ArgMatches> {
    let matches = args::help::arrange(Cli::command()).try_get_matches()?;
    if let Some(path) = args::goal_file(&matches) {
        files.note_input(path);
    }
    Ok(matches)
}

/// Prints the message for `error`, and returns its exit code.
///
/// Returns `None`, and prints nothing, in two cases where this process is not at fault:
///
/// - The program that reads the output has closed the pipe.
/// - Another MPI rank has failed. That MPI rank prints the message.
fn report_failure(error: &anyhow::Error) -> Option<u8> {
    // Clap delivers `--help` and `--version` as errors too.
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return u8::try_from(usage.exit_code()).ok();
    }
    if let Some(quit) = error.downcast_ref::<Quit>() {
        return Some(quit.exit_code);
    }
    if error.downcast_ref().is_some_and(is_closed_pipe) {
        return None;
    }
    match error.downcast_ref::<Error>() {
        Some(Error::OtherRank(_)) => None,
        Some(Error::File { cause, .. }) if is_closed_pipe(cause) => None,
        Some(cause) => {
            error!("{error:#}{}", explain::remedy(cause));
            Some(Exit::of_error(cause) as u8)
        }
        None => {
            error!("{error:#}");
            Some(Exit::BadInput as u8)
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
