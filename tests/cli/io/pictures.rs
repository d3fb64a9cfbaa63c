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
    assert_eq!([nodes, edges, nodes_on_the_path, numbered_nodes], [14, 13, 6, 6]);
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
        folder.run(&args).exits(0).says("too large");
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
