//! A tree as SVG. Each leaf has a column of its own, and a parent stands midway above its children.

use std::fmt::{self, Write};

use tilebase::Drawing;

use super::Tree;
use crate::output::{pictures::open_svg, text};

const MARGIN: usize = 10;
/// The height of a line of text, and the room for the edges between two levels.
const LINE: usize = 18;
const EDGES: usize = 56;

impl Tree {
    /// The picture, and its width and height.
    pub fn svg(&self) -> Result<(String, (usize, usize)), fmt::Error> {
        let (board_width, board_height) = Drawing::of_board(&self.vertices[0].node.board).size();
        let values =
            self.vertices.iter().map(|vertex| 6 * text::node_values(&vertex.node).len() + 10);
        let (wide, tall) = (values.fold(board_width + 4, usize::max), board_height + 2 * LINE);
        let (headings, places) = (self.headings(), self.places());
        let top = (headings.len() + 1) * (LINE + 4);
        let corner = |at: usize| {
            (MARGIN + places[at].0 * (wide + MARGIN) / 2, top + places[at].1 * (tall + EDGES))
        };
        let words = (10 * headings[0].len()).max(7 * headings[1].len()) + 2 * MARGIN;
        let size = (0..places.len()).map(corner).fold((words, 0), |(width, height), (x, y)| {
            (width.max(x + wide + MARGIN), height.max(y + tall + MARGIN))
        });
        let mut svg = open_svg(size);
        for (line, words) in headings.iter().enumerate() {
            let font = if line == 0 {
                r#"font-size="16" font-weight="bold""#
            } else {
                r#"font-size="13""#
            };
            writeln!(
                svg,
                r#"<text x="{MARGIN}" y="{}" {font}>{words}</text>"#,
                (line + 1) * (LINE + 4)
            )?;
        }
        for (at, vertex) in self.vertices.iter().enumerate() {
            let ((x, y), is_marked) = (corner(at), self.is_on_solution(&vertex.node));
            let stroke = if is_marked {
                r##"stroke="#D55E00" stroke-width="2.5""##
            } else {
                r##"stroke="#777777""##
            };
            let (middle, dashes) =
                (x + wide / 2, if is_marked || vertex.step.is_some() { "none" } else { "4 3" });
            writeln!(svg, r#"<g text-anchor="middle" font-size="11">"#)?;
            if let Some((above, from)) = vertex.parent.map(corner) {
                let (above, from, bend) = (above + wide / 2, from + tall, y - EDGES / 2 - 6);
                let step = self.step_to(vertex);
                writeln!(
                    svg,
                    r#"<path d="M{above} {from}V{bend}H{middle}V{y}" fill="none" {stroke}/>"#
                )?;
                writeln!(
                    svg,
                    r#"<text x="{}" y="{}" text-anchor="start" font-size="14">{step}</text>"#,
                    middle + 6,
                    y - 12
                )?;
            }
            let (inset, board) =
                (x + (wide - board_width) / 2, Drawing::of_board(&vertex.node.board));
            let step = vertex.step.map(|step| format!("#{step}")).unwrap_or_default();
            writeln!(
                svg,
                r#"<g transform="translate({inset} {})" text-anchor="start">{board}</g>
<rect x="{x}" y="{y}" width="{wide}" height="{tall}" rx="4" fill="none" {stroke} stroke-dasharray="{dashes}"/>
<text x="{middle}" y="{}" font-weight="bold">{step}</text><text x="{middle}" y="{}">{}</text></g>"#,
                y + LINE,
                y + LINE,
                y + tall - LINE / 2,
                text::node_values(&vertex.node)
            )?;
        }
        Ok((svg + "</svg>\n", size))
    }

    /// Each vertex's place across, in half columns, and its level.
    fn places(&self) -> Vec<(usize, usize)> {
        let (mut children, mut stack) = (vec![Vec::new(); self.vertices.len()], Vec::new());
        for (at, vertex) in self.vertices.iter().enumerate().rev() {
            vertex.parent.map_or(&mut stack, |parent| &mut children[parent]).push(at);
        }
        let (mut places, mut order, mut leaves) = (vec![(0, 0); children.len()], Vec::new(), 0);
        while let Some(at) = stack.pop() {
            places[at] =
                (2 * leaves, self.vertices[at].parent.map_or(0, |parent| places[parent].1 + 1));
            leaves += usize::from(children[at].is_empty());
            stack.extend(&children[at]);
            order.push(at);
        }
        for at in order.into_iter().rev() {
            if let Some((&last, &first)) = children[at].first().zip(children[at].last()) {
                places[at].0 = places[first].0.midpoint(places[last].0);
            }
        }
        places
    }
}
