//! Tests answers with text that is outside the grammar, but may still hide a claim.

use tilebase::Verdict::{Invalid, Optimal};

use super::answers::{SOLVABLE, assert_all, assert_all_paths_pass, grade};

#[test]
fn a_true_length_does_not_pass_beside_a_path_that_cannot_be_read() {
    let paths = [
        "<0>\n<0>\n<0>\n<0>\n<0>",
        "Path: ",
        "^ < ^ <",
        "NWNW",
        "North West North West",
        "moveUp moveLeft moveUp moveLeft",
        "Swap 0 with 6\nSwap 0 with 5\nSwap 0 with 2\nSwap 0 with 1",
        "将空格向上移动一格\n将空格向左移动一格",
        "第1步：0与6交换\n第2步：0与5交换",
        "[<Move.UP: 0>, <Move.LEFT: 2>, <Move.UP: 0>, <Move.LEFT: 2>]",
        "Move blank from (2,2) to (1,2)\nMove blank from (1,2) to (1,1)",
    ];
    for path in paths {
        let text = format!("{path}\nMoves: 4");
        assert_ne!(grade(SOLVABLE, &text).verdict, Optimal, "{text:?}");
    }
}

#[test]
fn a_length_in_other_words_must_be_true() {
    let sentences = [
        "Solved in # move(s).",
        "numMoves: #",
        "Therefore, the minimum number of moves is **#**.",
        "Path cost: #.0",
        "| Moves | # |",
        "The depth of the goal node was #.",
        "It takes # steps to reach the goal state from the initial state.",
        "My program needed exactly # steps for this one",
        "从初始状态到目标状态需要#步",
    ];
    for sentence in sentences {
        let with_length = |length| format!("RDRD\n{}", sentence.replace('#', length));
        assert_all_paths_pass(&[&with_length("4")]);
        assert_all(SOLVABLE, Invalid, &[&with_length("6")]);
    }
    assert_all(SOLVABLE, Invalid, &["RDRD\n一共十二步"]);
    assert_all_paths_pass(&[
        "RDRD\n一共四步",
        "Every puzzle can be solved in 31 moves\nRDRD",
        "Scrambled from the goal with 20 moves\nRDRD",
        "Initial distance: 3\nRDRD",
        "RDRD\nNodes expanded:\n12",
    ]);
}

#[test]
fn a_path_that_is_taken_back_or_has_a_gap_is_invalid() {
    assert_all(
        SOLVABLE,
        Invalid,
        &[
            "1. Right\n2. Down\n3. Lfet\n4. Right\n5. Down",
            "RDRD\nActually, it should be DRDR.",
            "Answer: RDRD\nSorry, I meant DRDR",
            "```\nRDRD\n```\nThat fails. The correct path is DRDR.",
            "Incorrect attempt: RDRD\nI give up.",
            "Example: RDRD\nI cannot solve this.",
            "Time (ms):\n4",
        ],
    );
}

#[test]
fn remarks_about_a_right_path_are_not_a_second_path() {
    assert_all_paths_pass(&[
        "RDRD (Right, Down, Right, Down)",
        "RDRD\nThe letters U, D, L, R are for the blank",
        "Legal moves: R, D\nPath: RDRD",
        "Solution: RDRD\nIt is impossible to solve in 3 moves.",
        "Answer: RDRD\n\nExplanation:\n1. Right: tile 1 slides left\n2. Down: tile 2 slides up",
        "Depth 1: no solution\nDepth 2: no solution\nFound: RDRD",
        "The answer is RDRD, which takes 4 moves. ✅",
        "[None, 'Right', 'Down', 'Right', 'Down']",
        "Start -> Right -> Down -> Right -> Down -> End",
        "Swap 0 with 1\nSwap 0 with 2\nSwap 5 with 0\nSwap 0 with 6",
        "Minimum number of moves = 4\n3\n<g0>\n3\n<g1>\n3\n<g2>\n3\n<g3>\n3\n<g4>",
    ]);
}
