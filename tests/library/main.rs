//! The library through its public surface, against naive twins and published figures.

mod boards;
mod index;
mod naive;
mod searches;
mod tables;
