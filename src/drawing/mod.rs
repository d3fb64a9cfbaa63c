//! Pictures of boards, paths and search trees.
//!
//! Every picture has a white background of its own, so that it can be read on light and dark pages
//! alike.
//!
//! | File | Its job |
//! |---|---|
//! | `path` | [`Drawing`]: one board, or the boards along a path, as SVG |
//! | `panel` | one board with its caption, of which a [`Drawing`] is made |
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
