//! Tests [`Drawing`], which is the picture of a board or a path.

use super::xml::{Element, parse_svg, texts};
use crate::{
    Board, Letters, Metric,
    Move::{self, Down, Left, Right, Up},
    drawing::{Drawing, panel::CELL_SIZE},
};

/// The title and the legend come before all other text in the picture of a path.
const HEADING_LINES: usize = 2;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Draws a single-tile `path` on the 2x2.
fn draw_2x2(path: &[Move], letters: Letters, search: &str) -> Drawing {
    Drawing::of_path(&board("1 2/3 0"), path, letters, Metric::Single, search, None)
}

/// Returns a path of this `length` that moves the blank in circles on the 2x2.
fn circling_path(length: usize) -> Vec<Move> {
    [Up, Left, Down, Right].into_iter().cycle().take(length).collect()
}

fn parse(drawing: &Drawing) -> Vec<Element> {
    parse_svg(&drawing.to_string())
}

/// Returns the tiles that are highlighted because they have just moved. Only these tiles have white
/// numbers.
fn highlighted_tiles(elements: &[Element]) -> Vec<&str> {
    let numbers = elements.iter().filter(|element| element.name == "text");
    let white = numbers.filter(|element| element.attribute("fill") == Some("white"));
    white.map(|element| element.text.as_str()).collect()
}

#[test]
fn a_board_shows_each_tile_in_its_cell_and_nothing_in_the_blank() {
    let board = board("5 11 0 3/8 1 10 7/2 9 4 6");
    let mut drawn = [0; 12];
    for element in parse(&Drawing::of_board(&board)) {
        if element.name == "text" && !element.text.is_empty() {
            let row = element.number("y") / CELL_SIZE;
            let col = element.number("x") / CELL_SIZE;
            drawn[row * 4 + col] = element.text.parse::<std::num::NonZero<u8>>().unwrap().get();
        }
    }
    assert_eq!(drawn, board.tiles());
}

#[test]
fn a_path_shows_every_move_and_the_board_after_it() {
    let elements = parse(&draw_2x2(&[Up, Left], Letters::Blank, "bfs"));
    let panels = [["start", "1", "2", "3"], ["1 U", "1", "3", "2"], ["2 L", "1", "3", "2"]];
    assert_eq!(texts(&elements)[HEADING_LINES..], panels.concat());
    assert_eq!(highlighted_tiles(&elements), ["2", "1"]);
}

#[test]
fn the_captions_can_name_the_moves_of_the_tiles() {
    let elements = parse(&draw_2x2(&[Up, Left], Letters::Tile, "bfs"));
    let texts = texts(&elements);
    assert!(texts[1].contains("where the tile goes"));
    assert!(texts.contains(&"1 D") && texts.contains(&"2 R"));
}

#[test]
fn a_push_is_one_move_that_highlights_all_its_tiles() {
    let start = board("1 2 3/4 5 0");
    let drawing =
        Drawing::of_path(&start, &[Left, Left], Letters::Blank, Metric::Multi, "bfs", Some(1));
    let elements = parse(&drawing);
    assert_eq!(texts(&elements)[0], "bfs, multi-tile metric: 1 move; optimal is 1");
    assert_eq!(highlighted_tiles(&elements), ["4", "5"]);
}

#[test]
fn the_name_of_the_search_is_escaped() {
    let name = "</text><script>a && b &lt; \"c\"\0\n</script>";
    let elements = parse(&draw_2x2(&[Up], Letters::Blank, name));
    assert_eq!(texts(&elements)[0], "</text><script>a && b &lt; \"c\"  </script>: 1 move");
    assert!(elements.iter().all(|element| element.name != "script"));
}

#[test]
fn a_path_of_100_moves_is_drawn_whole() {
    let drawing = draw_2x2(&circling_path(100), Letters::Blank, "dfs");
    assert_eq!(drawing.left_out(), 0);
    let panels = parse(&drawing).into_iter().filter(|element| element.name == "g");
    assert_eq!(panels.count(), 101);
}

#[test]
fn a_longer_path_is_drawn_without_its_middle() {
    let drawing = draw_2x2(&circling_path(101), Letters::Blank, "dfs");
    assert_eq!(drawing.left_out(), 71);
    let elements = parse(&drawing);
    let texts = texts(&elements);
    assert!(texts[1].ends_with("71 moves left out."));
    for shown in ["start", "14 L", "· · ·", "86 L", "101 U"] {
        assert!(texts.contains(&shown), "{shown}");
    }
    assert!(!texts.contains(&"15 D") && !texts.contains(&"85 U"));
}

#[test]
fn a_path_that_leaves_the_board_is_drawn_as_far_as_it_is_legal() {
    let elements = parse(&draw_2x2(&[Up, Up, Left], Letters::Blank, "bfs"));
    assert_eq!(elements.iter().filter(|element| element.name == "g").count(), 2);
}

#[test]
fn the_size_is_that_of_the_document() {
    let single = Drawing::of_board(&board("1 2 3/4 5 0"));
    let path = draw_2x2(&circling_path(40), Letters::Blank, "dfs");
    for drawing in [single, path] {
        let root = &parse(&drawing)[0];
        assert_eq!(drawing.size(), (root.number("width"), root.number("height")));
    }
}
