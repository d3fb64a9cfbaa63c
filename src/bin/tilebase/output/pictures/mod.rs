//! Draws the SVG charts for `--plot`, and joins several drawings into one file (a *gallery*).
//!
//! The library draws boards, paths and search trees. Every picture has a white background, so that
//! it is readable on both light and dark web pages.

mod canvas;
mod chart;
mod comparison_plot;
mod gallery;
mod histogram_plot;

pub use gallery::Gallery;

/// The charts of `--plot`.
pub mod plots {
    pub use super::{comparison_plot::comparison, histogram_plot::histogram};
}
