//! This file simulates an MPI job with threads, so that tests can run without MPI. Each thread acts
//! as one **rank**, which is MPI's name for a process of the job.

use std::sync::{
    Arc, Mutex,
    mpsc::{self, Receiver, Sender},
};

use super::{Network, Ranks};

/// The channels of one rank. `senders[r]` sends to rank `r`, and `receivers[r]` receives from rank
/// `r`.
#[derive(Default)]
struct Channels {
    senders: Vec<Sender<Vec<u8>>>,
    receivers: Mutex<Vec<Receiver<Vec<u8>>>>,
}

impl Network for Channels {
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        for (sender, message) in self.senders.iter().zip(outgoing) {
            sender.send(message).unwrap();
        }
        let receivers = self.receivers.lock().unwrap();
        receivers.iter().map(|receiver| receiver.recv().unwrap()).collect()
    }
}

/// Runs `work` on `size` ranks, and returns the result of each rank. Each rank is a thread that
/// behaves as if it were alone on its machine.
pub(crate) fn simulate_ranks<T: Send>(size: usize, work: impl Fn(Ranks) -> T + Sync) -> Vec<T> {
    let mut networks: Vec<_> = (0..size).map(|_| Channels::default()).collect();
    for from in 0..size {
        for to in 0..size {
            let (sender, receiver) = mpsc::channel();
            networks[from].senders.push(sender);
            networks[to].receivers.get_mut().unwrap().push(receiver);
        }
    }
    let work = &work;
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for (rank, network) in networks.into_iter().enumerate() {
            let ranks = Ranks { rank, size, on_this_machine: 1, network: Some(Arc::new(network)) };
            threads.push(scope.spawn(move || work(ranks)));
        }
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// A network that changes one bit in each long message that arrives.
struct Damaging(Arc<dyn Network>);

impl Network for Damaging {
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        /// Only messages with shards are longer than this.
        const DAMAGED_BYTE: usize = 200;

        let mut incoming = self.0.exchange(outgoing);
        for byte in incoming.iter_mut().filter_map(|message| message.get_mut(DAMAGED_BYTE)) {
            *byte ^= 1;
        }
        incoming
    }
}

impl Ranks {
    /// Returns this rank with a network that damages the shards which the rank receives.
    pub(crate) fn with_damaging_network(self) -> Self {
        let network = self.network.map(|network| Arc::new(Damaging(network)) as Arc<dyn Network>);
        Self { network, ..self }
    }
}
