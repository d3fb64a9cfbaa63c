//! This process and others: threads, signals, running a solver, and MPI launch.

mod children;
pub mod mpi_launch;
pub mod signals;
pub mod solver;
pub mod threads;
