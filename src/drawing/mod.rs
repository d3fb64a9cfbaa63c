//! This module draws pictures of boards, paths and search trees.
//!
//! Every picture includes a white background, so that it can be read on both light and dark pages.
//!
//! | File | Its job |
//! |---|---|
//! | `path` | [`Drawing`]: one board, or the boards along a path, as SVG |
//! | `panel` | one board with its caption; a [`Drawing`] is a grid of such panels |
//! | `tree/` | [`SearchTree`]: the nodes that a search visited, as SVG or for Graphviz |
//! | `style` | the colours, words and SVG markup that all pictures share |

mod panel;
mod path;
mod style;
#[cfg(test)]
mod tests;
mod tree;

pub use path::Drawing;
pub use tree::SearchTree;
