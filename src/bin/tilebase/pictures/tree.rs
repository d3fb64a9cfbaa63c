//! A search tree, for Graphviz.

use std::{collections::HashMap, fmt};

use tilebase::{Board, Expansion, Node};

/// The tree stops growing at about this many boards, besides those of the solution.
pub const MAX_BOARDS: usize = 150;

pub struct Tree {
    title: String,
    /// The solution's boards from the start, as far as they are drawn.
    solution: Vec<Board>,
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
    pub fn new(title: String, solution: Vec<Board>) -> Self {
        Self { title, solution, vertices: Vec::new(), places: HashMap::new(), is_cut: false }
    }

    pub fn record(&mut self, Expansion { step, node, parent, successors, .. }: &Expansion) {
        // Iterative deepening starts over at each bound. The last tree is the one to show.
        if parent.is_none() {
            *self = Self::new(std::mem::take(&mut self.title), std::mem::take(&mut self.solution));
        }
        let parent = parent.as_ref().and_then(|parent| self.places.get(parent).copied());
        let has_room = self.vertices.len() < MAX_BOARDS;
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

    fn is_on_solution(&self, node: &Node) -> bool {
        self.solution.get(node.g as usize) == Some(&node.board)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cut = format!("\\nCut short: the first {MAX_BOARDS} boards, and the solution's.");
        let key = "#n is the order of expansion. Orange: the solution. Dashed: never expanded.";
        let label = format!("{}\\n{key}{}", self.title, if self.is_cut { &cut } else { "" });
        writeln!(
            f,
            r##"digraph search {{
  graph [bgcolor=white, fontname=Helvetica, labelloc=t, pad=0.2, nodesep=0.15, ranksep=0.3, label="{label}"]
  node [shape=box, fontname=Helvetica, fontsize=11, margin=0.05, color="#777777"]
  edge [arrowsize=0.6, color="#777777"]"##
        )?;
        for (place, Vertex { node, parent, step }) in self.vertices.iter().enumerate() {
            let marked = "color=\"#d55e00\", penwidth=2";
            let filled = format!(", style=filled, fillcolor=\"#fde8d7\", {marked}");
            let (style, edge) = match (self.is_on_solution(node), step) {
                (true, _) => (&*filled, format!(" [{marked}]")),
                (false, None) => (", style=dashed", String::new()),
                (false, Some(_)) => Default::default(),
            };
            writeln!(f, "  n{place} [label=<{}>{style}]", grid(node, *step))?;
            parent.map(|parent| writeln!(f, "  n{parent} -> n{place}{edge}")).transpose()?;
        }
        writeln!(f, "}}")
    }
}

fn grid(Node { board, g, h, f, .. }: &Node, step: Option<u64>) -> String {
    let cols = board.shape().cols();
    let line = |words: String| {
        format!("<tr><td colspan=\"{cols}\"><font point-size=\"9\">{words}</font></td></tr>")
    };
    let tile = |&tile: &u8| if tile == 0 { "&#183;".into() } else { tile.to_string() };
    let cell = |text| format!("<td width=\"18\">{text}</td>");
    let row = |row: &[u8]| row.iter().map(tile).map(cell).collect::<String>();
    let mut text = String::from("<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">");
    text.extend(step.map(|step| line(format!("<b>#{step}</b>"))));
    text.extend(board.tiles().chunks(cols).map(|tiles| format!("<tr>{}</tr>", row(tiles))));
    text + &line(h.map_or(format!("g={g}"), |h| format!("g={g} h={h} f={f}"))) + "</table>"
}
