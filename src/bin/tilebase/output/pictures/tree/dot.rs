//! A tree for Graphviz.

use std::fmt::{self, Write};

use super::{Tree, Vertex};
use crate::output::text;

impl Tree {
    pub fn dot(&self) -> Result<String, fmt::Error> {
        let label = self.headings().join("\\n");
        let mut dot = format!(
            r##"digraph search {{
  graph [bgcolor=white, fontname=Helvetica, labelloc=t, pad=0.2, nodesep=0.15, ranksep=0.3, label="{label}"]
  node [shape=box, fontname=Helvetica, fontsize=11, margin=0.05, color="#777777"]
  edge [arrowsize=0.6, color="#777777", fontname=Helvetica, fontsize=11]
"##
        );
        for (place, vertex) in self.vertices.iter().enumerate() {
            let marked = ", color=\"#d55e00\", penwidth=2";
            let filled = format!(", style=filled, fillcolor=\"#fde8d7\"{marked}");
            let (style, edge) = match (self.is_on_solution(&vertex.node), vertex.step) {
                (true, _) => (&*filled, marked),
                (false, None) => (", style=dashed", ""),
                (false, Some(_)) => ("", ""),
            };
            writeln!(dot, "  n{place} [label=<{}>{style}]", grid(vertex))?;
            if let Some(parent) = vertex.parent {
                writeln!(
                    dot,
                    "  n{parent} -> n{place} [label=\" {}\"{edge}]",
                    self.step_to(vertex)
                )?;
            }
        }
        Ok(dot + "}\n")
    }
}

fn grid(vertex: &Vertex) -> String {
    let (board, cols) = (&vertex.node.board, vertex.node.board.shape().cols());
    let line = |words: String| {
        format!("<tr><td colspan=\"{cols}\"><font point-size=\"9\">{words}</font></td></tr>")
    };
    let tile = |&tile: &u8| if tile == 0 { "&#183;".into() } else { tile.to_string() };
    let cell = |text| format!("<td width=\"18\">{text}</td>");
    let row = |row: &[u8]| row.iter().map(tile).map(cell).collect::<String>();
    let mut text = String::from("<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">");
    text.extend(vertex.step.map(|step| line(format!("<b>#{step}</b>"))));
    text.extend(board.tiles().chunks(cols).map(|tiles| format!("<tr>{}</tr>", row(tiles))));
    text + &line(text::node_values(&vertex.node)) + "</table>"
}
