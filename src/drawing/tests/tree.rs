//! Tests [`SearchTree`], which is the picture of the nodes that a search visited.
//!
//! The tests run no real search. They construct each expansion (one step of a search) directly, so
//! that the expected tree is easy to see.

use super::xml::{Element, parse_svg, texts};
use crate::{
    Algorithm, Board, Expansion, Letters, Metric,
    Move::{self, Down, Left, Right, Up},
    Node, Puzzle, Search,
    drawing::{SearchTree, style::HIGHLIGHT_COLOUR},
};

/// A value for `max_boards` that is so large that no test reaches it.
const HIGH_BOARD_LIMIT: usize = 100;

/// The path from the start to the goal of [`puzzle`].
const SOLUTION: [Move; 2] = [Right, Down];

fn puzzle() -> Puzzle {
    Puzzle::parse("0 1/3 2", "last").unwrap()
}

fn empty_tree(letters: Letters, max_boards: usize) -> SearchTree {
    SearchTree::new(&puzzle(), &Search::new(Algorithm::Bfs), Some(&SOLUTION), letters, max_boards)
}

fn node(board: Board, g: usize) -> Node {
    Node { board, g: g as u32, h: None, f: g as f64 }
}

/// Returns an expansion with the given `step`. The expanded board is the board that `path` leads to
/// from the start.
fn expansion(step: u64, path: &[Move]) -> Expansion {
    let after = |path: &[Move]| puzzle().start().after(path).unwrap();
    let board = after(path);
    let successors = Move::ALL.into_iter().filter_map(|direction| board.moved(direction));
    Expansion {
        step,
        successors: successors.map(|successor| node(successor, path.len() + 1)).collect(),
        parent: path.split_last().map(|(_, earlier)| after(earlier)),
        node: node(board, path.len()),
        open: 0,
        closed: 0,
        next_in_open: Vec::new(),
    }
}

/// Records a breadth-first search that expands the start and its two neighbours.
fn breadth_first_tree(letters: Letters, max_boards: usize) -> SearchTree {
    let mut tree = empty_tree(letters, max_boards);
    tree.record(&expansion(1, &[]));
    tree.record(&expansion(2, &[Down]));
    tree.record(&expansion(3, &[Right]));
    tree
}

/// Returns the box of each vertex in the SVG. Only those rectangles have rounded corners.
fn boxes(tree: &SearchTree) -> Vec<Element> {
    let mut elements = parse_svg(&tree.svg());
    elements.retain(|element| element.attribute("rx").is_some());
    elements
}

/// Returns the edges of the DOT graph, each as its two ends and its label.
fn dot_edges(tree: &SearchTree) -> Vec<String> {
    let dot = tree.dot();
    let edges = dot.lines().filter_map(|line| line.trim().split_once(" [label=\" "));
    edges.map(|(ends, rest)| format!("{ends} {}", rest.split('"').next().unwrap())).collect()
}

#[test]
fn the_svg_shows_each_board_once_with_its_move_and_values() {
    let elements = parse_svg(&breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT).svg());
    let texts = texts(&elements);
    assert_eq!(texts[0], "bfs: 0 1/3 2 to 1 2/3 0");
    // Each vertex has the move that leads to it, its tiles, the step of its expansion, and its `g`.
    let vertices =
        ["1 3 2 #1 g=0", "D 3 1 2 #2 g=1", "R 1 3 2 #3 g=1", "R 3 1 2 g=2", "D 1 2 3 #4 g=2"];
    assert_eq!(texts[2..].join(" "), vertices.join(" "));
}

#[test]
fn the_solution_is_highlighted_and_other_unexpanded_nodes_are_dashed() {
    let boxes = boxes(&breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT));
    let ids_with = |attribute: &str, value: &str| -> Vec<usize> {
        (0..boxes.len()).filter(|&id| boxes[id].attribute(attribute) == Some(value)).collect()
    };
    assert_eq!(ids_with("stroke", HIGHLIGHT_COLOUR), [0, 2, 4]);
    assert_eq!(ids_with("stroke-dasharray", "4 3"), [3]);
}

#[test]
fn a_parent_stands_midway_above_its_children() {
    let boxes = boxes(&breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT));
    let [root, left, right, ..] = &boxes[..] else { panic!("the tree has too few boxes") };
    assert_eq!(root.number("x"), left.number("x").midpoint(right.number("x")));
    assert!(root.number("y") + root.number("height") < left.number("y"));
    assert!(left.number("x") + left.number("width") < right.number("x"));
}

#[test]
fn the_size_is_that_of_the_document_and_holds_every_box() {
    let tree = breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT);
    let (width, height) = tree.size();
    let root = &parse_svg(&tree.svg())[0];
    assert_eq!((root.number("width"), root.number("height")), (width, height));
    for rectangle in boxes(&tree) {
        assert!(rectangle.number("x") + rectangle.number("width") < width);
        assert!(rectangle.number("y") + rectangle.number("height") < height);
    }
}

#[test]
fn the_dot_graph_has_an_edge_for_each_move() {
    let tree = breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT);
    assert!(tree.dot().starts_with("digraph search {\n") && tree.dot().ends_with("}\n"));
    assert_eq!(dot_edges(&tree), ["n0 -> n1 D", "n0 -> n2 R", "n1 -> n3 R", "n2 -> n4 D"]);
}

#[test]
fn the_dot_graph_shows_the_cells_of_each_board() {
    let dot = breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT).dot();
    let cells = dot.split("<td width=\"18\">").skip(1).map(|rest| rest.split('<').next().unwrap());
    let tiles = cells.collect::<String>().replace("&#183;", "0");
    assert_eq!(tiles, ["0132", "3102", "1032", "3120", "1230"].concat());
}

#[test]
fn the_edges_can_name_the_moves_of_the_tiles() {
    let tree = breadth_first_tree(Letters::Tile, HIGH_BOARD_LIMIT);
    assert_eq!(dot_edges(&tree)[..2], ["n0 -> n1 U", "n0 -> n2 L"]);
}

#[test]
fn the_title_names_the_multi_tile_metric() {
    let mut search = Search::new(Algorithm::Bfs);
    search.metric = Metric::Multi;
    let tree = SearchTree::new(&puzzle(), &search, None, Letters::Blank, HIGH_BOARD_LIMIT);
    assert!(tree.svg().contains("bfs, multi-tile metric: "));
}

#[test]
fn a_full_tree_adds_only_the_boards_of_the_solution() {
    assert!(!breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT).is_cut_short());
    let tree = breadth_first_tree(Letters::Blank, 3);
    assert!(tree.is_cut_short());
    assert!(tree.svg().contains("Cut short: the first 3 boards"));
    assert_eq!(dot_edges(&tree), ["n0 -> n1 D", "n0 -> n2 R", "n2 -> n3 D"]);
}

#[test]
fn a_board_moves_to_a_shorter_path_that_is_found_later() {
    // The 2x2 is a cycle of 12 boards. This path follows the cycle in the longer direction. It
    // would reach the start's other neighbour after 11 moves, although 1 move is enough.
    let long_way: Vec<_> = [Down, Right, Up, Left].into_iter().cycle().take(10).collect();
    let search = Search::new(Algorithm::Dfs);
    let mut tree = SearchTree::new(&puzzle(), &search, None, Letters::Blank, HIGH_BOARD_LIMIT);
    for length in 0..long_way.len() {
        tree.record(&expansion(length as u64 + 1, &long_way[..length]));
    }
    assert_eq!(dot_edges(&tree).last().unwrap(), "n10 -> n11 R");

    // The board after 10 moves is only 2 moves away through that neighbour.
    tree.record(&expansion(11, &[Right]));
    assert_eq!(dot_edges(&tree).last().unwrap(), "n2 -> n11 D");
}

#[test]
fn only_the_last_iteration_of_a_deepening_search_is_kept() {
    let mut tree = breadth_first_tree(Letters::Blank, HIGH_BOARD_LIMIT);
    tree.record(&expansion(4, &[]));
    assert_eq!(boxes(&tree).len(), 3);
    assert!(tree.svg().contains("; the last iteration"));
}

#[test]
fn a_tree_with_no_boards_has_only_its_headings() {
    for tree in
        [empty_tree(Letters::Blank, HIGH_BOARD_LIMIT), breadth_first_tree(Letters::Blank, 0)]
    {
        assert!(boxes(&tree).is_empty());
        assert!(dot_edges(&tree).is_empty());
    }
}
