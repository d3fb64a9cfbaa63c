//! Tests of the pictures. The file `xml` reads an SVG document back, and the others use it.

mod path;
mod tree;
mod xml;
