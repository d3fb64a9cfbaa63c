//! Tests how the claims in an answer are found among other text, and how they are checked against
//! each other.

use tilebase::{
    Answer, Claim, Grade, GradeOptions, Graded, Letters, Metric, Oracle, Verdict,
    Verdict::{Illegal, Invalid, Longer, Missing, Optimal, Unfinished, Wrong},
};

use crate::support::puzzle_to_last;

/// A board whose only shortest path is `RDRD`. That path moves the tiles 1, 2, 5 and 6.
pub(super) const SOLVABLE: &str = "013425786";
const UNSOLVABLE: &str = "123456870";
const SOLVED: &str = "123456780";

/// The boards along the path of [`SOLVABLE`].
const BOARDS: [&str; 5] = ["013425786", "103425786", "123405786", "123450786", "123456780"];

/// Grades `text` as the output of a solver. In the text, `<0>` to `<4>` stand for [`BOARDS`], and
/// `<g0>` to `<g4>` stand for the same boards as grids.
pub(super) fn grade(start: &str, text: &str) -> Grade {
    let mut text = text.to_owned();
    for (index, board) in BOARDS.iter().enumerate() {
        let cells: Vec<_> = board.chars().map(String::from).collect();
        let rows: Vec<_> = cells.chunks(3).map(|row| row.join(" ")).collect();
        text = text
            .replace(&format!("<{index}>"), board)
            .replace(&format!("<g{index}>"), &rows.join("\n"));
    }
    let distance = match start {
        SOLVABLE => Answer::Found(4),
        SOLVED => Answer::Found(0),
        _ => Answer::Unreachable,
    };
    Grade::new(&puzzle_to_last(start), Claim::Text(&text, Letters::Blank), distance)
}

/// Asserts that each text gets `verdict`. A failure lists all the texts that do not.
#[track_caller]
pub(super) fn assert_all(start: &str, verdict: Verdict, texts: &[&str]) {
    let grades = texts.iter().map(|text| (text, grade(start, text)));
    let others: Vec<_> = grades
        .filter(|(_, grade)| grade.verdict != verdict)
        .map(|(text, grade)| format!("{text:?} is {}: {}", grade.verdict, grade.note))
        .collect();
    assert!(others.is_empty(), "not {verdict}:\n{}", others.join("\n"));
}

/// Asserts that each text passes, and that its path was graded.
#[track_caller]
pub(super) fn assert_all_paths_pass(texts: &[&str]) {
    assert_all(SOLVABLE, Optimal, texts);
    for text in texts {
        assert_eq!(grade(SOLVABLE, text).graded, Some(Graded::Path), "{text:?}");
    }
}

#[test]
fn directions_may_be_decorated_numbered_or_in_a_sentence() {
    assert_all_paths_pass(&[
        "**RDRD**",
        "`RDRD`",
        "\x1b[32mRDRD\x1b[0m",
        "R→D→R→D",
        "Right -> Down -> Right -> Down",
        "RD\nRD",
        "- Right\n- Down\n- Right\n- Down",
        "1. Right\n2. Down\n3. Right\n4. Down",
        "1) R (Right)\n2) D (Down)\n3) R (Right)\n4) D (Down)",
        "1. Right 2. Down 3. Right 4. Down",
        "1 Right\n2 Down\n3 Right\n4 Down",
        "Step 1/4: R\nStep 2/4: D\nStep 3/4: R\nStep 4/4: D",
        "Move: Right\nMove: Down\nMove: Right\nMove: Down",
        "[Direction.RIGHT, Direction.DOWN, Direction.RIGHT, Direction.DOWN]",
        "Move the blank right, then down, then right, and finally down.",
        "The shortest path is RDRD.",
        "Solution RDRD",
        "Path:\nRDRD",
        "BFS: RDRD",
        "空格右移，空格下移，空格右移，空格下移",
        "第1步：右\n第2步：下\n第3步：右\n第4步：下",
        "路径如下：\n右 下 右 下",
    ]);
}

#[test]
fn tiles_may_be_listed_or_named_in_steps() {
    assert_all_paths_pass(&[
        "1256",
        "1→2→5→6",
        "1\n2\n5\n6",
        "4\n1\n2\n5\n6",
        "Tiles: 1, 2, 5, 6",
        "Mine: 1 2 5 6",
        "The tiles are 1, 2, 5, 6.",
        "Step 1: 1\nStep 2: 2\nStep 3: 5\nStep 4: 6",
        "Move 1\nMove 2\nMove 5\nMove 6",
        "Slide tile 1 left\nSlide tile 2 up\nSlide tile 5 left\nSlide tile 6 up",
        "1. Move blank right (swap with 1)\n2. Move blank down (swap with 2)\n3. Right\n4. Down",
    ]);
}

#[test]
fn boards_may_have_notes_moves_and_arrows_among_them() {
    assert_all_paths_pass(&[
        "<g0>\n\n<g1>\n\n<g2>\n\n<g3>\n\n<g4>",
        "<g0>\n  ↓\n<g1>\n  ↓\n<g2>\n  ↓\n<g3>\n  ↓\n<g4>",
        "<0> → <1> → <2> → <3> → <4>",
        "<0> h=4 moves: 0\n<1> h=3 moves: 1\n<2> h=2 moves: 2\n<3> h=1 moves: 3\n<4> h=0 moves: 4",
        "Step 0:\n<g0>\nStep 1: Right\n<g1>\nStep 2: Down\n<g2>\nStep 3: Right\n<g3>\nStep 4: Down\n<g4>",
        "Move: None\n<g0>\n\nMove: R\n<g1>\n\nMove: D\n<g2>\n\nMove: R\n<g3>\n\nMove: D\n<g4>",
        "Right:\n<1>\nDown:\n<2>\nRight:\n<3>\nDown:\n<4>",
        "R <1>\nD <2>\nR <3>\nD <4>",
        "Depth: 0\n<0>\nDepth: 1\n<1>\nDepth: 2\n<2>\nDepth: 3\n<3>\nDepth: 4\n<4>",
        "  1 3\n4 2 5\n7 8 6\n\n1   3\n4 2 5\n7 8 6\n\n1 2 3\n4   5\n7 8 6\n\n1 2 3\n4 5\n7 8 6\n\n<4>",
        "+---+---+---+\n| 1 |   | 3 |\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |\n+---+---+---+\n<2>\n<3>\n<4>",
        "<1>\n<2>\n<3>\n<4>\nFinal state:\n<4>",
    ]);
}

#[test]
fn an_echo_of_the_start_or_the_goal_is_not_a_path() {
    assert_all_paths_pass(&[
        "Initial state:\n<g0>\nGoal state:\n<g4>\nRDRD",
        "Start: <0>\nGoal: <4>\n<0>\n<1>\n<2>\n<3>\n<4>",
        "RDRD\n<g4>",
        "{\"board\": \"<0>\", \"moves\": \"RDRD\", \"length\": 4, \"nodes\": 17}",
    ]);
    assert_all(SOLVABLE, Optimal, &["Start:\n<g0>\nGoal:\n<g4>\n4 moves"]);
    assert_all(SOLVABLE, Invalid, &["Start:\n<g0>\nGoal:\n<g4>", "<0>"]);
    assert_all(SOLVABLE, Illegal, &["<0>\n<4>\n4 moves"]);
}

#[test]
fn banners_prompts_and_measurements_are_skipped_and_counted() {
    assert_all_paths_pass(&[
        "Enter the board: RDRD",
        "Enter row 1: Enter row 2: Enter row 3: Solution: RDRD",
        "=== 8-puzzle (3x3) ===\n2026-12-01 10:30:00\nRDRD\n0.003",
        "Path: RDRD, time: 0.003 s, nodes: 17",
        "RDRD (0.003 s)",
        "Solvable: True\nSolution found!\nRDRD",
        "Depth: 2, nodes: 5\nDepth: 4, nodes: 17\nRDRD",
        "Limit: 31 moves\nManhattan distance: 7\nU = up, D = down\nRDRD",
        "path_to_goal: ['Right', 'Down', 'Right', 'Down']\ncost_of_path: 4\nnodes_expanded: 17\n\
         search_depth: 4\nmax_search_depth: 5\nrunning_time: 0.0018",
    ]);
    let text = "8-puzzle solver v2\n\nEnter the board:\nRDRD\n-----\nTime: 0.003 s\nNodes expanded: 3\n4 moves";
    assert_eq!(grade(SOLVABLE, text).skipped, 4);
    assert_eq!(grade(SOLVABLE, "Let me think.\nIt is easy.\nAnswer:\nRDRD").skipped, 2);
}

/// The ways to state a length beside a path. `N` stands for the length.
const WITH_LENGTH: [&str; 20] = [
    "RDRD (N moves)",
    "RDRD, N moves",
    "RDRD in N steps",
    "RDRD N",
    "N RDRD",
    "N\nRDRD",
    "RDRD\nN",
    "RDRD\nMoves: N",
    "RDRD length: N",
    "Path: RDRD, length: N",
    "Steps: N, path: RDRD",
    "Solution found in N moves: RDRD",
    "Solution (N moves): R D R D",
    "A* solved the puzzle in N moves and 0.01 s.\nRDRD",
    "Great, it takes N moves.\nRDRD",
    "No. of moves = N\nRDRD",
    "Path length:\nN\nRDRD",
    "右下右下，共N步",
    "N\n1 2 5 6",
    "<g0>\n\n<g1>\n\n<g2>\n\n<g3>\n\n<g4>\nTotal steps: N",
];

#[test]
fn a_stated_length_must_be_the_length_of_the_path() {
    for (length, verdict) in [("4", Optimal), ("99", Invalid), ("6", Invalid)] {
        let texts = WITH_LENGTH.map(|text| text.replace("No.", "no.").replace('N', length));
        assert_all(SOLVABLE, verdict, &texts.each_ref().map(String::as_str));
    }
    assert_all(SOLVABLE, Invalid, &["RDRD in five moves", "RLRDRD\n4 moves"]);
    assert_all(SOLVABLE, Longer, &["RLRDRD\n6 moves"]);
}

#[test]
fn a_true_length_does_not_save_a_false_path() {
    assert_all(
        SOLVABLE,
        Illegal,
        &["Path: UUUUUU, length: 4", "Path: UUUU\nAnswer: 4", "Moves: 4\n<4>\n<3>\n<2>\n<1>\n<0>"],
    );
    assert_all(SOLVABLE, Unfinished, &["RD\n4 moves", "Path:\nLength: 4", "Moves: []\nLength: 4"]);
    assert_all(
        SOLVABLE,
        Invalid,
        &["Path: oops\nLength: 4", "RDXD\n4 moves", "I went UUUU to win\n4 moves", "R' D R D\n4"],
    );
}

#[test]
fn a_length_alone_is_graded_as_a_length() {
    let texts = [
        "4",
        "4 moves",
        "Moves: 4",
        "Result: 4",
        "The answer is 4.",
        "最少步数：4",
        "请输入初始状态，用0表示空格\n4",
    ];
    assert_all(SOLVABLE, Optimal, &texts);
    for text in texts {
        assert_eq!(grade(SOLVABLE, text).graded, Some(Graded::Length), "{text:?}");
    }
    assert_all(SOLVABLE, Wrong, &["6", "Steps: 6"]);
    assert_all(
        SOLVABLE,
        Invalid,
        &[
            "Nodes expanded: 4",
            "-4",
            "Steps: -4",
            "4 moves or 6 moves",
            "At least 4 moves",
            "6 moves\n4 moves",
        ],
    );
}

#[test]
fn only_the_last_marked_answer_counts() {
    assert_all_paths_pass(&[
        "It could be unsolvable.\nTry: UU\nAnswer: RDRD",
        "**Final Answer:** RDRD",
        "Answer: UU\nNo, wait.\nFinal answer: RDRD",
        "So the answer is \\boxed{\\text{RDRD}}.",
        "$\\boxed{R \\rightarrow D \\rightarrow R \\rightarrow D}$",
        "Write <answer>moves</answer>.\n<answer>RDRD</answer>\nUU",
        "<think>\nUU\n</think>\nRDRD",
        "UU\n```text\nRDRD\n```",
        "Answer: RDRD\nIt ends at:\n```\n<g4>\n```",
        "先试试：上上\n答案是：右下右下",
    ]);
    assert_all(SOLVABLE, Unfinished, &["First try: RD\nFinal answer: RD", "RDRD\nAnswer: RD"]);
    assert_all(
        SOLVABLE,
        Invalid,
        &["I do not think the answer is RDRD", "RDRD\nFinal answer: I give up"],
    );
}

#[test]
fn two_paths_are_never_joined_and_must_agree() {
    assert_all(
        SOLVABLE,
        Invalid,
        &[
            "BFS: RD\nDFS: RD",
            "BFS: RDRD\nDFS: RDRD",
            "BFS:\nR\nD\nDFS:\nR\nD",
            "Path: RD\nPath: RD",
            "Solution 1: RD\nSolution 2: RD",
            "RD\nOnce more!\nRD",
            "1. R\n2. D\n1. R\n2. D",
            "RDRD\n\nRLRDRD",
            "RLRDRD\n<1>\n<2>\n<3>\n<4>",
            "1. R\n2. D\n3. R\n4. D\n5. Up, I suppose",
        ],
    );
    assert_all_paths_pass(&[
        "Path: RDRD\n1. Right\n2. Down\n3. Right\n4. Down",
        "R\nD\nR\nD\nRDRD",
    ]);
    assert_all(SOLVABLE, Illegal, &["UU\n<1>\n<2>\n<3>\n<4>", "RDRD\n<1>\n<3>\n<4>"]);
}

const NO_SOLUTION: [&str; 20] = [
    "No solution found after exploring 181440 states.",
    "未找到解",
    "-1",
    "None",
    "Impossible",
    "UNSOLVABLE!",
    "Unsolvable puzzle",
    "No solution found",
    "No solution exists for this puzzle.",
    "There is no solution.",
    "This puzzle is not solvable, because the inversion count is odd.",
    "The board isn’t solvable (odd parity)",
    "The number of inversions is odd, so the puzzle cannot be solved.",
    "Solvable: False",
    "Moves: -1",
    "Result: no_solution\nMoves: 0\nPath: []\nTime: 0.1 s",
    "Initial state:\n<g0>\nUnsolvable",
    "无解",
    "逆序数奇偶性不同，该问题无解。",
    "It looks easy.\nAnswer: unsolvable",
];

#[test]
fn no_solution_is_a_whole_statement() {
    assert_all(SOLVABLE, Wrong, &NO_SOLUTION);
    let without_echo: Vec<_> =
        NO_SOLUTION.into_iter().filter(|text| !text.contains("<g0>")).collect();
    assert_all(UNSOLVABLE, Optimal, &without_echo);
    assert_eq!(grade(UNSOLVABLE, "-1").graded, Some(Graded::NoSolution));
}

#[test]
fn a_doubt_a_denial_or_giving_up_is_no_claim() {
    assert_all(
        UNSOLVABLE,
        Invalid,
        &[
            "I do not think this is unsolvable.",
            "This is not unsolvable",
            "Is it unsolvable?",
            "Maybe, unsolvable",
            "If the count is odd, it is unsolvable.",
            "Unsolvable: false",
            "Unsolvable: 3",
            "Error: no solution found in time",
            "Timed out. No solution found.",
            "No solution within 20 moves",
            "Parent: None",
            "如果逆序数为奇数，则无解",
        ],
    );
}

#[test]
fn no_solution_beside_a_solution_is_invalid() {
    let texts = [
        "UL\nNo solution",
        "Path: UL, unsolvable",
        "Unsolvable\n4 moves",
        "It is solvable.\nNo solution",
    ];
    assert_all(UNSOLVABLE, Invalid, &texts);
    assert_all(SOLVABLE, Invalid, &["RDRD\nNo solution"]);
}

#[test]
fn a_solved_board_needs_some_sign_of_the_empty_path() {
    let texts =
        ["", "0", "[]", "Already solved!", "Solver v2\n\nTime: 0 s", "Moves: \nTime: 0 s", "<g4>"];
    assert_all(SOLVED, Optimal, &texts);
    assert_all(SOLVED, Invalid, &["hello"]);
    assert_all(SOLVABLE, Wrong, &["Already solved!"]);
}

#[test]
fn words_that_name_the_blank_overrule_the_meaning_of_letters() {
    let puzzle = puzzle_to_last(SOLVABLE);
    let claim = Claim::Text("Move the blank right, down, right, down", Letters::Tile);
    assert_eq!(Grade::new(&puzzle, claim, Answer::Found(4)).verdict, Optimal);
}

fn verdicts_with(options: &GradeOptions, start: &str, texts: &[&str]) -> Vec<Verdict> {
    let puzzle = puzzle_to_last(start);
    let claims: Vec<_> =
        texts.iter().map(|text| (&puzzle, Claim::Text(text, Letters::Blank))).collect();
    let grades = Oracle::default().grade_with(&claims, options).unwrap();
    grades.into_iter().map(|(grade, _)| grade.verdict).collect()
}

#[test]
fn a_required_path_fails_a_length_but_not_a_true_no_solution() {
    let mut options = GradeOptions::default();
    options.require_path = true;
    assert_eq!(verdicts_with(&options, SOLVABLE, &["4", "RDRD (4 moves)"]), [Missing, Optimal]);
    assert_eq!(verdicts_with(&options, UNSOLVABLE, &["-1"]), [Optimal]);
}

#[test]
fn a_pattern_selects_its_last_match_or_that_matchs_first_group() {
    let mut options = GradeOptions::default();
    options.extract = Some(r"OUT=(\w+)".parse().unwrap());
    let texts = ["OUT=UU; OUT=RDRD;", "OUT=RDRD OUT=RD\nAnswer: RDRD", "RDRD"];
    assert_eq!(verdicts_with(&options, SOLVABLE, &texts), [Optimal, Unfinished, Missing]);

    options.extract = Some("[UDLR]*".parse().unwrap());
    assert_eq!(verdicts_with(&options, SOLVABLE, &["go RDRD now"]), [Optimal]);
}

#[test]
fn a_path_to_the_goal_says_so_when_the_optimum_is_not_known() {
    let puzzle = puzzle_to_last("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
    let mut oracle = Oracle::default();
    oracle.set_metric(Metric::Multi);
    oracle.set_limits(crate::support::node_limit(0));
    let (grade, _) =
        oracle.grade(&[(&puzzle, Claim::Moves("UDR", Letters::Blank))], false).unwrap().remove(0);
    assert_eq!(grade.verdict, Verdict::Limit);
    assert!(grade.note.starts_with("it reaches the goal"), "{}", grade.note);
}
