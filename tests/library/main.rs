//! The library through its public surface, against naive twins and published figures.

mod analysis;
mod beyond;
mod boards;
mod census;
mod files;
mod forms;
mod index;
mod listing;
mod multi;
mod naive;
mod oracle;
mod patterns;
mod reading;
mod searches;
mod tables;
