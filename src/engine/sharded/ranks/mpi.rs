//! This file connects the processes of a job through MPI, which calls each process a **rank**. It
//! is the only file that calls the MPI library.

use std::sync::Arc;

use mpi::{
    Threading,
    datatype::{Partition, PartitionMut},
    environment::Universe,
    topology::SimpleCommunicator,
    traits::{Communicator, CommunicatorCollectives},
};

use super::{Network, Ranks};
use crate::{Result, error::invalid};

/// The exit code of a Rust program that panics.
const PANIC_EXIT_CODE: i32 = 101;

/// This process's connection to an MPI job. Dropping the value shuts MPI down.
struct MpiNetwork {
    /// The handle of the MPI library. It is `None` only while a panic aborts the job.
    universe: Option<Universe>,
}

impl Ranks {
    /// Joins the MPI job that started this process, and returns its ranks.
    ///
    /// Call this function only once. Run every count and every table build from the thread that
    /// called it. MPI shuts down when the last clone of the result is dropped.
    ///
    /// It fails if MPI has been started already, or if the MPI library does not allow a process to
    /// have other threads.
    pub fn mpi() -> Result<Self> {
        let started = mpi::initialize_with_threading(Threading::Funneled);
        let (universe, threading) =
            started.ok_or_else(|| invalid!("MPI has been started already"))?;
        if threading < Threading::Funneled {
            return Err(invalid!(
                "this MPI library allows no threads; use one that supports MPI_THREAD_FUNNELED"
            ));
        }
        let world = universe.world();
        let on_this_machine = world.split_shared(0).size() as usize;
        let rank = world.rank() as usize;
        let size = world.size() as usize;
        let network = MpiNetwork { universe: Some(universe) };
        Ok(Self { rank, size, on_this_machine, network: Some(Arc::new(network)) })
    }
}

impl Network for MpiNetwork {
    fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let world = SimpleCommunicator::world();

        // First the ranks tell each other how long their messages are. MPI stores a length as an
        // `i32`, which allows 2 GiB. The search sends its data in rounds that are much smaller.
        let send_lengths: Vec<i32> = outgoing
            .iter()
            .map(|message| i32::try_from(message.len()).expect("a round is bounded"))
            .collect();
        let mut receive_lengths = vec![0i32; send_lengths.len()];
        world.all_to_all_into(&send_lengths[..], &mut receive_lengths[..]);

        // Then the ranks send the messages, joined into one buffer. The send buffer and the receive
        // buffer each get one extra byte, so that they are never empty. Open MPI would mistake the
        // address of an empty buffer for the special value `MPI_IN_PLACE`.
        outgoing.push(vec![0]);
        let send_buffer = outgoing.concat();
        drop(outgoing);
        let mut receive_buffer = vec![0u8; 1 + receive_lengths.iter().sum::<i32>() as usize];
        let source = Partition::new(&send_buffer[..], &send_lengths[..], offsets(&send_lengths));
        let mut destination = PartitionMut::new(
            &mut receive_buffer[..],
            &receive_lengths[..],
            offsets(&receive_lengths),
        );
        world.all_to_all_varcount_into(&source, &mut destination);

        let mut incoming = Vec::with_capacity(receive_lengths.len());
        for (offset, &length) in offsets(&receive_lengths).into_iter().zip(&receive_lengths) {
            incoming.push(receive_buffer[offset as usize..][..length as usize].to_vec());
        }
        incoming
    }
}

/// Returns the position of each message in a buffer that joins messages of these `lengths`.
fn offsets(lengths: &[i32]) -> Vec<i32> {
    let mut offsets = Vec::with_capacity(lengths.len());
    let mut next = 0;
    for length in lengths {
        offsets.push(next);
        next += length;
    }
    offsets
}

impl Drop for MpiNetwork {
    /// Aborts the whole job if this rank is panicking. A normal shutdown would cause a deadlock:
    /// this rank would wait for the other ranks, and they would wait for this rank's next message.
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Some(universe) = self.universe.take()
        {
            universe.world().abort(PANIC_EXIT_CODE);
        }
    }
}
