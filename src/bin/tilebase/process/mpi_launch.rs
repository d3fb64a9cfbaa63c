//! Finding out whether `mpirun` or `srun` started this process as one of several.

use std::env;

use anyhow::Result;
use tilebase::Ranks;

/// Where Open MPI, MPICH and Slurm's `PMIx` put a process's number, and the count of them all.
const VARIABLES: [[&str; 2]; 3] = [
    ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"],
    ["PMI_RANK", "PMI_SIZE"],
    ["PMIX_RANK", "SLURM_STEP_NUM_TASKS"],
];

/// The ranks of this job. `is_shared` says whether the command divides its work among them;
/// any other command runs alone.
pub fn ranks(is_shared: impl FnOnce() -> bool) -> Result<Ranks> {
    let numbers = |names: [&str; 2]| names.map(|name| env::var(name).ok()?.parse::<usize>().ok());
    let place = VARIABLES.map(numbers).into_iter().find_map(|[rank, size]| rank.zip(size));
    match place {
        Some((rank, size @ 2..)) if is_shared() => join(rank, size),
        _ => Ok(Ranks::default()),
    }
}

#[cfg(feature = "mpi")]
fn join(rank: usize, size: usize) -> Result<Ranks> {
    let ranks = Ranks::mpi()?;
    if ranks.size() != size {
        return alone(rank, size, "was built for another MPI; start it with that one's mpirun");
    }
    Ok(ranks)
}

#[cfg(not(feature = "mpi"))]
fn join(rank: usize, size: usize) -> Result<Ranks> {
    alone(rank, size, "was built without MPI; install it with `--features mpi`, or start it once")
}

/// The first process speaks for all.
fn alone(rank: usize, size: usize, why: &str) -> Result<Ranks> {
    anyhow::ensure!(rank == 0, tilebase::Error::OtherRank(0));
    anyhow::bail!("each of the {size} ranks would do all the work: this tilebase {why}")
}
