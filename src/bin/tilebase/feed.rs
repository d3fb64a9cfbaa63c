//! Batches from a reader. A long input is read on a thread of its own, one batch ahead.

use std::{
    io::Read,
    sync::mpsc::{self, Receiver},
    thread,
};

use tilebase::{Batch, Mistake, Notice, Reader};

/// A batch of this many records shows that more is coming faster than anyone types.
const LONG_BATCH: usize = 256;

type Source = Reader<Box<dyn Read + Send>>;

/// A batch, and what the reader had to say after it.
pub struct Delivery {
    pub batch: tilebase::Result<Option<Batch>>,
    pub notices: Vec<(u64, Notice)>,
    pub mistake: Option<Mistake>,
    pub has_open_fields: bool,
}

impl Delivery {
    fn read(reader: &mut Source) -> Self {
        Self {
            batch: reader.next_batch(),
            notices: reader.notices().to_vec(),
            mistake: reader.mistake().cloned(),
            has_open_fields: reader.has_open_fields(),
        }
    }
}

pub enum Feed {
    Here(Box<Source>),
    Ahead(Receiver<Delivery>),
}

impl Feed {
    pub fn next(&mut self) -> Delivery {
        let delivery = match self {
            Self::Ahead(deliveries) => return deliveries.recv().expect("the reader never stops"),
            Self::Here(reader) => Delivery::read(reader),
        };
        if matches!(&delivery.batch, Ok(Some(batch)) if batch.count() >= LONG_BATCH) {
            self.go_ahead();
        }
        delivery
    }

    fn go_ahead(&mut self) {
        if crate::options::start_threads(None).is_err() || rayon::current_num_threads() == 1 {
            return;
        }
        // The reader is handed over only once the thread is known to have started.
        let ((hand_over, handed), (deliver, deliveries)) = (mpsc::channel(), mpsc::sync_channel(0));
        let read = move || {
            if let Ok(Self::Here(mut reader)) = handed.recv() {
                while deliver.send(Delivery::read(&mut reader)).is_ok() {}
            }
        };
        if thread::Builder::new().spawn(read).is_ok() {
            let _ = hand_over.send(std::mem::replace(self, Self::Ahead(deliveries)));
        }
    }
}
