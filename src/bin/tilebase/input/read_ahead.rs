//! Batches from a reader. A long input is read on a thread of its own, one batch ahead.

use std::{
    io::Read,
    sync::mpsc::{self, Receiver},
    thread,
};

use tilebase::{Batch, Mistake, Notice, Reader, Record};

/// A batch of this many records shows that more is coming faster than anyone types.
const LONG_BATCH: usize = 256;

type Source = Reader<Box<dyn Read + Send>>;

pub enum InputBatch {
    Records(Vec<Record>),
    /// A batch that is a matrix.
    Matrix(Batch),
}

impl InputBatch {
    pub fn count(&self) -> usize {
        match self {
            Self::Records(records) => records.len(),
            Self::Matrix(batch) => batch.count(),
        }
    }
}

/// A batch, and what the reader had to say after it.
pub struct ReadResult {
    pub batch: tilebase::Result<Option<InputBatch>>,
    pub notices: Vec<(u64, Notice)>,
    pub mistake: Option<Mistake>,
    pub has_open_fields: bool,
}

impl ReadResult {
    fn read(reader: &mut Source, takes_matrix: bool) -> Self {
        let sorted = |batch: Batch| match batch.matrix() {
            Some(_) => InputBatch::Matrix(batch),
            None => InputBatch::Records(batch.into_records()),
        };
        Self {
            batch: if takes_matrix {
                reader.next_batch().map(|batch| batch.map(sorted))
            } else {
                reader.batch().map(|records| records.map(InputBatch::Records))
            },
            notices: reader.notices().to_vec(),
            mistake: reader.mistake().cloned(),
            has_open_fields: reader.has_open_fields(),
        }
    }
}

pub enum BatchReader {
    Here(Box<Source>),
    Ahead(Receiver<ReadResult>),
}

impl BatchReader {
    pub fn new(reader: Source) -> Self {
        Self::Here(Box::new(reader))
    }

    pub fn next(&mut self, takes_matrix: bool) -> ReadResult {
        let delivery = match self {
            Self::Ahead(deliveries) => return deliveries.recv().expect("the reader never stops"),
            Self::Here(reader) => ReadResult::read(reader, takes_matrix),
        };
        if matches!(&delivery.batch, Ok(Some(batch)) if batch.count() >= LONG_BATCH) {
            self.go_ahead(takes_matrix);
        }
        delivery
    }

    fn go_ahead(&mut self, takes_matrix: bool) {
        if crate::process::threads::start(None).is_err() || rayon::current_num_threads() == 1 {
            return;
        }
        // The reader is handed over only once the thread is known to have started.
        let ((hand_over, handed), (deliver, deliveries)) = (mpsc::channel(), mpsc::sync_channel(0));
        let read = move || {
            if let Ok(Self::Here(mut reader)) = handed.recv() {
                while deliver.send(ReadResult::read(&mut reader, takes_matrix)).is_ok() {}
            }
        };
        if thread::Builder::new().spawn(read).is_ok() {
            let _ = hand_over.send(std::mem::replace(self, Self::Ahead(deliveries)));
        }
    }
}
