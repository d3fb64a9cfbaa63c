//! Finds out whether this process is part of an MPI job, and connects it to the other processes of
//! that job.
//!
//! A *launcher*, such as `mpirun` or `srun`, starts several copies of the program. Each copy is
//! called an *MPI rank*. The MPI ranks are numbered from 0.

use std::env;

use anyhow::{Result, bail};
use clap::{ArgMatches, Id, parser::ValueSource};
use tilebase::Ranks;

/// The environment variables that each launcher sets. The first of each pair holds the number that
/// identifies this MPI rank. The second holds how many MPI ranks there are.
const LAUNCHER_VARIABLES: [(&str, &str); 3] = [
    // Open MPI
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    // MPICH
    ("PMI_RANK", "PMI_SIZE"),
    // Slurm with PMIx
    ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
];

/// The variable in which `srun` says how many copies it has started, with or without MPI.
const SLURM_TASKS: &str = "SLURM_STEP_NUM_TASKS";

/// The flags that may differ between the MPI ranks of one job.
const FLAGS_OF_ONE_RANK: [&str; 3] = ["max_memory", "threads", "quiet"];

/// What the launcher says about this process.
#[derive(Clone, Copy)]
struct Launch {
    /// The number of MPI ranks.
    size: usize,
    /// The variable that gives this process's MPI rank.
    variable: &'static str,
}

/// Returns the MPI ranks of this job. `is_shared` says whether the command can divide its work
/// among MPI ranks. If it cannot, this process runs alone, even if a launcher started it.
pub fn ranks(is_shared: impl FnOnce() -> bool) -> Result<Ranks> {
    match (launch_from_environment(), number_in(SLURM_TASKS)) {
        (Some(launch), _) => {
            if launch.size > 1 && is_shared() {
                return join(launch);
            }
        }
        // Tasks that work alone may be what the user wants, if each has its own arguments.
        (None, Some(tasks @ 2..)) if is_shared() => warning!(
            "srun started {tasks} tasks without MPI, so each does all the work alone; \
             to share the work, give srun --mpi=pmix"
        ),
        (None, _) => {}
    }
    Ok(Ranks::default())
}

fn launch_from_environment() -> Option<Launch> {
    LAUNCHER_VARIABLES.into_iter().find_map(|(variable, size)| {
        number_in(variable)?;
        Some(Launch { size: number_in(size)?, variable })
    })
}

fn number_in(variable: &str) -> Option<usize> {
    env::var(variable).ok()?.parse().ok()
}

/// Returns the command and the arguments that all MPI ranks must have in common.
pub fn describe_job(matches: &ArgMatches) -> String {
    let Some((command, arguments)) = matches.subcommand() else { return String::new() };
    let mut options = Vec::new();
    for name in arguments.ids().map(Id::as_str) {
        let is_given = arguments.value_source(name) == Some(ValueSource::CommandLine);
        // Clap also lists each group of flags, under the name of its type.
        let is_group = name.starts_with(char::is_uppercase);
        if is_given && !is_group && !FLAGS_OF_ONE_RANK.contains(&name) {
            let values = arguments.get_raw(name).into_iter().flatten();
            options.extend(values.map(|value| format!(" {name}={}", value.to_string_lossy())));
        }
    }
    options.sort();
    format!("{command}{}", options.concat())
}

#[cfg(feature = "mpi")]
fn join(launch: Launch) -> Result<Ranks> {
    let ranks = Ranks::mpi()?;
    if ranks.size() != launch.size {
        return refuse(launch, "was built for another MPI; start it with the mpirun of that MPI");
    }
    Ok(ranks)
}

#[cfg(not(feature = "mpi"))]
fn join(launch: Launch) -> Result<Ranks> {
    refuse(launch, "was built without MPI; install it with `--features mpi`, or start it once")
}

/// Returns the error for MPI ranks that cannot work together.
///
/// Every process prints it. A process may have inherited the variables from some other MPI program,
/// and there is then no MPI rank 0 that would report the failure.
fn refuse(launch: Launch, reason: &str) -> Result<Ranks> {
    let Launch { size, variable } = launch;
    bail!(
        "each of the {size} ranks would do all the work: this tilebase {reason}. \
         If another MPI program started it, unset {variable}, and it will run alone"
    )
}
