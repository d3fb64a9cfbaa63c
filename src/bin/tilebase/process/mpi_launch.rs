//! Finds out whether `mpirun` or `srun` started this process as one of several, and joins them.

use std::env;

use anyhow::{Result, bail};
use tilebase::Ranks;

/// The environment variables in which a launcher puts a process's rank and the number of ranks.
const LAUNCHER_VARIABLES: [(&str, &str); 3] = [
    // Open MPI
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    // MPICH
    ("PMI_RANK", "PMI_SIZE"),
    // Slurm with PMIx
    ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
];

/// This process's place in a launcher's job.
#[derive(Clone, Copy)]
struct Launch {
    rank: usize,
    size: usize,
}

/// Returns the ranks of this job. `is_shared` says whether the command divides its work among the
/// ranks. Any other command runs alone, even under a launcher.
pub fn ranks(is_shared: impl FnOnce() -> bool) -> Result<Ranks> {
    match launch_from_environment() {
        Some(launch) if launch.size > 1 && is_shared() => join(launch),
        _ => Ok(Ranks::default()),
    }
}

fn launch_from_environment() -> Option<Launch> {
    let number = |variable: &str| env::var(variable).ok()?.parse().ok();
    LAUNCHER_VARIABLES
        .into_iter()
        .find_map(|(rank, size)| Some(Launch { rank: number(rank)?, size: number(size)? }))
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

/// Fails because the ranks cannot work together. Only rank 0 prints the reason.
fn refuse(launch: Launch, reason: &str) -> Result<Ranks> {
    if launch.rank != 0 {
        bail!(tilebase::Error::OtherRank(0));
    }
    bail!("each of the {} ranks would do all the work: this tilebase {reason}", launch.size)
}
