//! Computes the position of each vertex in the picture of a search tree. A *vertex* is one node of
//! the search, as it appears in the picture. A vertex's *id* is its index in the list of vertices.
//!
//! Each leaf gets its own column. A parent is centred between its first child and its last child,
//! so it can be halfway between two columns. Horizontal positions are therefore counted in half
//! columns. For example, two leaves are at 0 and 2, and their parent is at 1.

use super::recording::Vertex;

/// The position of a vertex in the grid of the picture.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The distance from the left edge, in half columns.
    pub half_columns: usize,
    /// The number of edges between the vertex and the root.
    pub level: usize,
}

/// Returns the position of each vertex. The result is indexed by the vertex's id.
pub(super) fn positions(vertices: &[Vertex]) -> Vec<Position> {
    // The lists of roots and children are ordered from right to left, so the leftmost vertex is
    // popped from the stack first.
    let mut stack = Vec::new();
    let mut children = vec![Vec::new(); vertices.len()];
    for (id, vertex) in vertices.iter().enumerate().rev() {
        match vertex.parent {
            Some(parent) => children[parent].push(id),
            None => stack.push(id),
        }
    }

    // A depth-first walk sets every level, and gives each leaf the next free column.
    let mut positions = vec![Position::default(); vertices.len()];
    let mut visited = Vec::new();
    let mut leaves = 0;
    while let Some(id) = stack.pop() {
        let level = vertices[id].parent.map_or(0, |parent| positions[parent].level + 1);
        positions[id] = Position { half_columns: 2 * leaves, level };
        if children[id].is_empty() {
            leaves += 1;
        }
        stack.extend(&children[id]);
        visited.push(id);
    }

    // In the reverse order, children come before their parent, which can then be centred over them.
    for id in visited.into_iter().rev() {
        if let (Some(&rightmost), Some(&leftmost)) = (children[id].first(), children[id].last()) {
            positions[id].half_columns =
                positions[leftmost].half_columns.midpoint(positions[rightmost].half_columns);
        }
    }
    positions
}
