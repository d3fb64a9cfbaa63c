//! Ranks that MPI has started.

use std::sync::Arc;

use mpi::{
    Threading,
    datatype::{Partition, PartitionMut},
    environment::Universe,
    topology::SimpleCommunicator,
    traits::{Communicator, CommunicatorCollectives},
};

use super::{Ranks, ranks::Network};
use crate::{Result, error::invalid};

struct World(Option<Universe>);

impl Ranks {
    /// Joins the MPI job that started this process. Call it once, and search from the same thread.
    /// MPI ends when the last clone is dropped.
    pub fn mpi() -> Result<Self> {
        let started = mpi::initialize_with_threading(Threading::Funneled);
        let (universe, threading) =
            started.ok_or_else(|| invalid!("MPI has been started already"))?;
        if threading < Threading::Funneled {
            return Err(invalid!("this MPI allows no threads beside it; use one that does"));
        }
        let world = universe.world();
        let on_host = world.split_shared(0).size() as usize;
        let (rank, size) = (world.rank() as usize, world.size() as usize);
        Ok(Self { rank, size, on_host, network: Some(Arc::new(World(Some(universe)))) })
    }
}

impl Network for World {
    fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let world = SimpleCommunicator::world();
        // A round is far below the 2 GiB that MPI can count.
        let sent: Vec<_> = outgoing
            .iter()
            .map(|it| i32::try_from(it.len()).expect("a round is bounded"))
            .collect();
        let mut coming = vec![0; sent.len()];
        world.all_to_all_into(&sent[..], &mut coming[..]);
        let starts = |counts: &[i32]| -> Vec<_> {
            counts
                .iter()
                .scan(0, |start, count| Some(std::mem::replace(start, *start + count)))
                .collect()
        };
        // Neither buffer may be empty: Open MPI takes an empty one's address for `MPI_IN_PLACE`.
        outgoing.push(vec![0]);
        let (all, mut incoming) =
            (outgoing.concat(), vec![0; 1 + coming.iter().sum::<i32>() as usize]);
        drop(outgoing);
        let mut into = PartitionMut::new(&mut incoming[..], &coming[..], starts(&coming));
        world.all_to_all_varcount_into(
            &Partition::new(&all[..], &sent[..], starts(&sent)),
            &mut into,
        );
        let message =
            |(start, &count): (i32, &i32)| incoming[start as usize..][..count as usize].to_vec();
        starts(&coming).into_iter().zip(&coming).map(message).collect()
    }
}

/// Ending MPI waits for the other ranks, which would wait for this one for ever.
impl Drop for World {
    fn drop(&mut self) {
        if let Some(universe) = self.0.take_if(|_| std::thread::panicking()) {
            universe.world().abort(101);
        }
    }
}
