//! This module holds a table's contents, and reads and writes the file that stores them.
//!
//! The file has three parts: a **header**, a list of checksums, and the **payload**. The payload is
//! the table's entries. Each checksum covers one **chunk**, which is 4096 bytes of the payload.
//! `docs/file-format.md` describes the format byte by byte.
//!
//! | File | Its job |
//! |---|---|
//! | [`header`] | says which table this is, and where the parts of its file lie |
//! | [`checksums`] | computes and checks the checksums of chunks |
//! | [`payload`] | reads entries, whether they are in memory or in a file |
//! | [`reader`] | reads and checks chunks of a file as they are needed |
//! | [`save`] | opens, loads and saves whole tables |
//! | [`shared`] | lets several processes (MPI ranks) write one file |

mod checksums;
mod header;
mod payload;
mod reader;
mod save;
mod shared;

pub(crate) use header::Header;
pub(super) use payload::Payload;
pub(super) use shared::SharedFile;
