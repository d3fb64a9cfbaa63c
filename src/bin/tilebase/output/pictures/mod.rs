//! The program's SVG pictures: the charts of `--plot`, and a gallery of several drawings in one file.
//!
//! Boards, paths and search trees are drawn by the library. Every picture has a white background, so
//! that it can be read on light and dark pages alike.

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
