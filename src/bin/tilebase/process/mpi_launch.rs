//! Finds out whether this process is part of an MPI job, and connects it to the other processes of
//! that job.
//!
//! A *launcher*, such as `mpirun` or `srun`, starts several copies of the program. Each copy is
//! called an *MPI rank*. The MPI ranks are numbered from 0.

use std::env;

use anyhow::{Result, bail};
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

/// What the launcher says about this process: which MPI rank it is (`rank`), and how many MPI ranks
/// there are (`size`).
#[derive(Clone, Copy)]
struct Launch {
    rank: usize,
    size: usize,
}

/// Returns the MPI ranks of this job. `is_shared` says whether the command can divide its work
/// among MPI ranks. If it cannot, this process runs alone, even if a launcher started it.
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

/// Returns the error for MPI ranks that cannot work together. Only MPI rank 0 prints the `reason`.
fn refuse(launch: Launch, reason: &str) -> Result<Ranks> {
    if launch.rank != 0 {
        bail!(tilebase::Error::OtherRank(0));
    }
    bail!("each of the {} ranks would do all the work: this tilebase {reason}", launch.size)
}
