//! Tests the pictures. The module `xml` parses an SVG document, so that the other modules can check
//! its elements.

mod path;
mod tree;
mod xml;
