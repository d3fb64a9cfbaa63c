//! Decides where each vertex of a search tree stands.
//!
//! Each leaf has a column of its own, and a parent stands midway between its first and its last
//! child. So horizontal positions are counted in half columns.

use super::recording::Vertex;

/// The place of a vertex in the grid of the picture.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The distance from the left edge, in half columns.
    pub half_columns: usize,
    /// The number of edges between the vertex and the root.
    pub level: usize,
}

/// Returns the position of each vertex, by its id.
pub(super) fn positions(vertices: &[Vertex]) -> Vec<Position> {
    // The lists of roots and children run from right to left, so the stack gives the leftmost
    // first.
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
