//! Tests the plots of histograms and comparisons, and the drawings of paths and search trees.
//!
//! In the assertions, `says` looks for a text in standard error. `says_nothing` checks that
//! standard error is empty.

use crate::run::{Folder, Outcome, run};

/// Returns how often `text` occurs in a file.
fn count_in(folder: &Folder, file: &str, text: &str) -> usize {
    folder.read(file).matches(text).count()
}

#[track_caller]
fn assert_contains_all(folder: &Folder, file: &str, texts: &[&str]) {
    let contents = folder.read(file);
    for text in texts {
        assert!(contents.contains(text), "no {text:?} in {file}");
    }
}

#[test]
fn a_histogram_plot_has_a_bar_for_each_distance_and_names_its_figures() {
    let folder = Folder::new();
    folder.run("histogram --log --plot h.svg").exits(0);
    // There is a bar for each distance from 0 to 31, and one bar in the legend.
    assert_eq!(count_in(&folder, "h.svg", "fill=\"#0072B2\""), 32 + 1);
    assert_contains_all(&folder, "h.svg", &["mean 21.97", "radius 31", "log scale", "distance"]);
}

#[test]
fn a_plot_of_a_users_boards_shows_the_expected_counts_even_with_no_solvable_board() {
    let folder = Folder::new();
    folder.pipe("123456870\n", "histogram -i - --log --plot h.svg").exits(1);
    assert_contains_all(&folder, "h.svg", &["expected"]);
}

#[test]
fn a_png_plot_is_refused_and_svg_is_suggested() {
    run("histogram --plot h.png").exits(2).says("h.svg");
}

#[test]
fn a_comparison_plot_names_each_search() {
    let folder = Folder::new();
    for boards in ["--all --size 2x3", "123456780"] {
        folder.run(&format!("compare {boards} --plot c.svg")).exits(0);
        let searches = ["bfs", "dfs", "astar, misplaced", "astar, manhattan"];
        assert_contains_all(&folder, "c.svg", &searches);
    }
}

#[test]
fn a_comparison_of_one_board_is_plotted_as_bars_with_their_values() {
    let folder = Folder::new();
    folder.run("compare 216408753 --goal spiral --plot bars.svg").exits(0);
    assert_contains_all(&folder, "bars.svg", &["39,978", "46,702", "optimal is 18"]);
}

#[test]
fn a_comparison_of_weights_is_plotted_as_lines_with_a_point_for_each_weight() {
    let folder = Folder::new();
    folder.run("compare 867254301 --weight 1,2,5 --plot k.svg").exits(0);
    // Each of the two charts has one point for each of the three weights. The legend has one point.
    assert_eq!(count_in(&folder, "k.svg", "<circle"), 2 * 3 + 1);
}

#[test]
fn the_drawings_of_a_path_and_of_a_tree_mark_the_solution() {
    let folder = Folder::new();
    let args = "solve 283164705 --goal spiral --heuristic misplaced --draw p.svg --tree t.dot";
    folder.run(args).exits(0).says_nothing();
    // Each of the five moves has one highlighted tile.
    assert_eq!(count_in(&folder, "p.svg", "fill=\"#D55E00\""), 5);

    let nodes = count_in(&folder, "t.dot", "label=<");
    let edges = count_in(&folder, "t.dot", "->");
    let nodes_on_the_path = count_in(&folder, "t.dot", "style=filled");
    let numbered_nodes = count_in(&folder, "t.dot", "<b>#");
    assert_eq!([nodes, edges, nodes_on_the_path, numbered_nodes], [14, 13, 6, 7]);
    assert_contains_all(&folder, "t.dot", &["g=0 h=4 f=4"]);
}

#[test]
fn the_drawing_of_a_long_path_says_how_many_moves_it_leaves_out() {
    run("solve 216408753 --goal spiral --algorithm dfs --draw p.svg")
        .exits(0)
        .says("leaves out 46,672 moves");
}

#[test]
fn a_large_tree_is_cut_short_but_keeps_the_whole_solution() {
    let folder = Folder::new();
    for algorithm in ["bfs", "iddfs", "astar"] {
        let args = format!("solve 216408753 --goal spiral --algorithm {algorithm} --tree t.dot");
        folder.run(&format!("{args} --tree-size 150")).exits(0).says("too large");
        assert_contains_all(&folder, "t.dot", &["Cut short"]);
        assert!(count_in(&folder, "t.dot", "label=<") < 175, "{algorithm}");
        // The solution has 19 nodes and 18 edges.
        assert_eq!(count_in(&folder, "t.dot", "style=filled"), 19, "{algorithm}");
        assert_eq!(count_in(&folder, "t.dot", "penwidth"), 19 + 18, "{algorithm}");
    }
}

#[test]
fn an_unsolvable_board_gets_no_drawing() {
    let folder = Folder::new();
    folder.run("solve 123456870 --draw none.svg").exits(1).says("no path");
    assert!(!folder.path("none.svg").exists());
}

/// Runs A* on three boards: a board at distance 1, an unsolvable board, and a board at distance 31.
fn solve_batch(folder: &Folder, flags: &str) -> Outcome {
    let boards = "123456708\n123456870\n867254301\n";
    folder.pipe(boards, &format!("solve --algorithm astar {flags}")).exits(1)
}

#[test]
fn a_batch_gets_a_path_and_a_tree_for_each_solvable_board() {
    let folder = Folder::new();
    solve_batch(&folder, "--draw p.svg --tree t.svg --tree-size 1").says("first 1 boards");
    assert_eq!(count_in(&folder, "p.svg", ">start<"), 2);
    assert_eq!(count_in(&folder, "t.svg", "g=0 "), 2);
    // Each of the two roots has edges to its three children. The solution of 31 moves adds 30 more
    // edges.
    assert_eq!(count_in(&folder, "t.svg", "<path"), 3 + 3 + 30);
}

#[test]
fn a_graphviz_file_has_a_graph_for_each_solvable_board_with_the_moves_on_its_edges() {
    let folder = Folder::new();
    solve_batch(&folder, "--tree t.dot --letters tile");
    assert_eq!(count_in(&folder, "t.dot", "digraph"), 2);
    assert_contains_all(&folder, "t.dot", &["n0 -> n3 [label=\" L\", color"]);
}

/// Returns the width and the height of an SVG file.
fn size_of_picture(folder: &Folder, file: &str) -> [u32; 2] {
    let svg = folder.read(file);
    let attribute =
        |name| svg.split(name).nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
    [" width=\"", " height=\""].map(attribute)
}

#[test]
fn a_default_tree_fits_a_page() {
    let folder = Folder::new();
    for algorithm in ["dfs", "bfs", "astar", "idastar", "greedy"] {
        let solve = format!("solve 867254301 --algorithm {algorithm} --tree t.svg");
        folder.run(&solve).exits(0).says("--tree-size");
        let [width, height] = size_of_picture(&folder, "t.svg");
        assert!(width <= 1750 && height <= 2475, "{algorithm}: {width} by {height}");
        assert!(count_in(&folder, "t.svg", "<path") > 12, "{algorithm}");
    }
}

#[test]
fn a_tree_numbers_its_goal_and_a_title_names_each_option_of_the_search() {
    let folder = Folder::new();
    let options = "--weight 2 --count-blank --order RDLU --max-depth 9";
    folder.run(&format!("solve 123456708 {options} --tree t.svg --draw p.svg")).exits(0);
    assert_contains_all(&folder, "t.svg", &[">#1<", ">#2<"]);
    for file in ["t.svg", "p.svg"] {
        let names = ["weight 2", "counting the blank", "order RDLU", "depth at most 9"];
        assert_contains_all(&folder, file, &names);
    }
}

#[test]
fn the_labels_of_a_weight_plot_reach_the_largest_weight() {
    let folder = Folder::new();
    for (weights, last_label) in [("1,1.7", "2"), ("0,1,7", "8"), ("1,2,1000", "1000")] {
        folder.run(&format!("compare 013425786 --weight {weights} --plot w.svg")).exits(0);
        let svg = folder.read("w.svg");
        let mut x_labels =
            svg.split("<text").filter(|text| text.contains("text-anchor=\"middle\""));
        assert!(x_labels.any(|text| text.contains(&format!("\n{last_label}\n"))), "{weights}");
    }
}
