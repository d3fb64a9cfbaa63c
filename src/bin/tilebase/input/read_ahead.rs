//! Reads the input in *batches*, which are groups of boards. If the input is long, the reading
//! moves to a separate thread. That thread parses the next batch while the main thread answers the
//! current batch.

use std::{
    io::Read,
    sync::mpsc::{self, Receiver},
    thread,
};

use tilebase::{Batch, Mistake, Notice, Reader, Record};

use crate::process::threads;

/// A batch with at least this many records starts the separate thread. Such a batch was not typed
/// by hand, so much more input is likely to follow.
const LONG_BATCH: usize = 256;

type InputReader = Reader<Box<dyn Read + Send>>;

/// The records that were read in one step.
pub enum InputBatch {
    Records(Vec<Record>),
    /// A *matrix*: boards that share one goal, with all their tiles in one array. The oracle finds
    /// distances fastest for boards in this form.
    Matrix(Batch),
}

impl InputBatch {
    /// Wraps `batch` unchanged if it is a matrix. Otherwise this takes out its records.
    fn new(batch: Batch) -> Self {
        if batch.matrix().is_some() {
            Self::Matrix(batch)
        } else {
            Self::Records(batch.into_records())
        }
    }

    /// Returns the number of records.
    pub fn count(&self) -> usize {
        match self {
            Self::Records(records) => records.len(),
            Self::Matrix(batch) => batch.count(),
        }
    }
}

/// A batch, together with a copy of the reader's state after reading that batch. The copy is needed
/// because the reader may be on another thread.
pub struct ReadResult {
    /// The batch, or `None` at the end of the input.
    pub batch: tilebase::Result<Option<InputBatch>>,
    /// See [`Reader::notices`].
    pub notices: Vec<(u64, Notice)>,
    /// See [`Reader::mistake`].
    pub mistake: Option<Mistake>,
    /// See [`Reader::has_open_fields`].
    pub has_open_fields: bool,
}

impl ReadResult {
    fn read(reader: &mut InputReader, allow_matrix: bool) -> Self {
        let batch = if allow_matrix {
            reader.next_batch().map(|batch| batch.map(InputBatch::new))
        } else {
            reader.batch().map(|records| records.map(InputBatch::Records))
        };
        Self {
            batch,
            notices: reader.notices().to_vec(),
            mistake: reader.mistake().cloned(),
            has_open_fields: reader.has_open_fields(),
        }
    }
}

/// A source of batches.
pub enum BatchReader {
    OnThisThread(Box<InputReader>),
    OnOwnThread(Receiver<ReadResult>),
}

impl BatchReader {
    pub fn new(reader: InputReader) -> Self {
        Self::OnThisThread(Box::new(reader))
    }

    /// Returns the next batch. `allow_matrix` says whether the caller accepts an
    /// [`InputBatch::Matrix`], and must be the same in every call.
    pub fn next(&mut self, allow_matrix: bool) -> ReadResult {
        match self {
            Self::OnOwnThread(results) => results.recv().expect("the reading thread never stops"),
            Self::OnThisThread(reader) => {
                let result = ReadResult::read(reader, allow_matrix);
                if matches!(&result.batch, Ok(Some(batch)) if batch.count() >= LONG_BATCH) {
                    self.move_to_own_thread(allow_matrix);
                }
                result
            }
        }
    }

    /// Moves the reader to a new thread. The reader stays on the current thread if only one thread
    /// is allowed, or if the new thread cannot start.
    fn move_to_own_thread(&mut self, allow_matrix: bool) {
        if threads::start(None).is_err() || rayon::current_num_threads() == 1 {
            return;
        }
        // The reader is sent through a channel after the thread has started. If the closure owned
        // the reader, the reader would be lost when the thread fails to start.
        let (reader_sender, reader_receiver) = mpsc::channel();
        let (result_sender, result_receiver) = mpsc::sync_channel(0);
        let read_all = move || {
            if let Ok(Self::OnThisThread(mut reader)) = reader_receiver.recv() {
                while result_sender.send(ReadResult::read(&mut reader, allow_matrix)).is_ok() {}
            }
        };
        if thread::Builder::new().spawn(read_all).is_ok() {
            let reader = std::mem::replace(self, Self::OnOwnThread(result_receiver));
            let _ = reader_sender.send(reader);
        }
    }
}
