//! A search's tree, as far as it is drawn.

mod dot;
mod svg;

use std::collections::HashMap;

use tilebase::{Board, Expansion, Letters, Move, Moves, Node};

pub struct Tree {
    title: String,
    /// The solution's boards from the start, as far as they are drawn.
    solution: Vec<Board>,
    letters: Letters,
    /// It stops growing at about this many boards, besides those of the solution.
    most_boards: usize,
    vertices: Vec<Vertex>,
    places: HashMap<Board, usize>,
    pub is_cut: bool,
}

struct Vertex {
    node: Node,
    parent: Option<usize>,
    /// Its place in the order of expansion.
    step: Option<u64>,
}

impl Tree {
    pub fn new(title: String, solution: Vec<Board>, letters: Letters, most_boards: usize) -> Self {
        Self {
            title,
            solution,
            letters,
            most_boards,
            vertices: Vec::new(),
            places: HashMap::new(),
            is_cut: false,
        }
    }

    pub fn record(&mut self, Expansion { step, node, parent, successors, .. }: &Expansion) {
        // Iterative deepening starts over at each bound. The last tree is the one to show.
        if parent.is_none() {
            (self.vertices, self.places, self.is_cut) = Default::default();
        }
        let parent = parent.as_ref().and_then(|parent| self.places.get(parent).copied());
        let has_room = self.vertices.len() < self.most_boards;
        self.is_cut |= !has_room;
        let Some(place) = self.place(node, parent, has_room) else { return };
        self.vertices[place].step.get_or_insert(*step);
        for successor in successors {
            self.place(successor, Some(place), has_room);
        }
    }

    /// Finds or adds a node. One that is on the solution, or has a shorter way, moves there.
    fn place(&mut self, node: &Node, parent: Option<usize>, has_room: bool) -> Option<usize> {
        let follows_solution = self.is_on_solution(node)
            && parent.is_none_or(|parent| self.is_on_solution(&self.vertices[parent].node));
        if let Some(&place) = self.places.get(&node.board) {
            let known = &self.vertices[place].node;
            if follows_solution
                || node.g < known.g && parent.is_some() && !self.is_on_solution(known)
            {
                (self.vertices[place].node, self.vertices[place].parent) = (node.clone(), parent);
            }
            return Some(place);
        }
        (has_room || follows_solution && parent.is_some()).then(|| {
            self.places.insert(node.board.clone(), self.vertices.len());
            self.vertices.push(Vertex { node: node.clone(), parent, step: None });
            self.vertices.len() - 1
        })
    }

    /// The title, and the lines below it.
    fn headings(&self) -> Vec<String> {
        let key = format!(
            "#n is the order of expansion. Orange: the solution. Dashed: never expanded. Letters: where the {} goes.",
            self.letters
        );
        let cut = format!("Cut short: the first {} boards, and the solution's.", self.most_boards);
        let is_later = self.vertices.first().is_some_and(|root| root.step > Some(1));
        let title = self.title.clone() + if is_later { "; the last iteration" } else { "" };
        [title, key].into_iter().chain(self.is_cut.then_some(cut)).collect()
    }

    /// The move from its parent.
    fn step_to(&self, vertex: &Vertex) -> String {
        let before = &self.vertices[vertex.parent.unwrap_or(0)].node.board;
        let push = Move::ALL.into_iter().find_map(|step| {
            let tiles = before.along(&[step; 15]).position(|board| board == vertex.node.board)?;
            Some(std::iter::repeat_n(step, tiles).collect::<Moves>())
        });
        push.unwrap_or_default().spelled(self.letters).compact()
    }

    fn is_on_solution(&self, node: &Node) -> bool {
        self.solution.get(node.g as usize) == Some(&node.board)
    }
}
