//! Dresses right and wrong answers in random noise. No wrong answer may pass, and no right one may
//! fail.

use tilebase::{Board, Claim, Grade, Letters, Move, Moves, Oracle, Puzzle, Verdict};

use crate::support::{Random, shape};

/// Lines that solvers print, and that claim nothing.
const NOISE: [&str; 22] = [
    "",
    "8-puzzle solver v2",
    "==== A* search ====",
    "------------",
    "Enter the board:",
    "请输入初始状态，用0表示空格",
    "Solving...",
    "Solution found!",
    "Done.",
    "Time: 0.003 s",
    "Elapsed 12 ms",
    "Nodes expanded: 3",
    "Expanded 1,204 nodes in 0.2 seconds",
    "Max frontier size = 17",
    "Memory: 12 MB",
    "h(start) = 9",
    "Inversions: 4",
    "[INFO] 2026-12-01 10:30:00 started",
    "0.25",
    "I do not think this is unsolvable",
    "Warning: no limit was set",
    "Thanks for playing!",
];

fn word_of(step: Move) -> &'static str {
    match step {
        Move::Up => "Up",
        Move::Down => "Down",
        Move::Left => "Left",
        Move::Right => "Right",
    }
}

fn as_grid(board: &Board) -> String {
    board.to_string().replace('/', "\n") + "\n"
}

/// Writes a legal `path` from `start` in a random way.
fn write_path(random: &mut Random, start: &Board, path: &Moves) -> String {
    let words: Vec<_> = path.iter().map(|&step| word_of(step)).collect();
    let boards: Vec<_> = start.along(path).collect();
    let tiles: Vec<_> =
        boards.windows(2).map(|pair| pair[0].tiles()[pair[1].blank()].to_string()).collect();
    let numbered = |prefix: &str, mark: &str| {
        let lines =
            (1..).zip(&words).map(|(number, word)| format!("{prefix}{number}{mark} {word}"));
        lines.collect::<Vec<_>>().join("\n")
    };
    match random.below(12) {
        0 => path.to_string(),
        1 => format!("Path: {}", path.compact()),
        2 => format!("Solution: {words:?}"),
        3 => words.join(" -> "),
        4 => words.join("\n").to_lowercase(),
        5 => numbered("", "."),
        6 => numbered("Step ", ":"),
        7 => format!("**{path}**"),
        8 => format!("Path: {}", tiles.join(" ")),
        9 => boards.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
        10 => boards.iter().map(as_grid).collect::<Vec<_>>().join("\n"),
        _ => {
            let steps = words.iter().zip(&boards[1..]);
            steps
                .map(|(word, board)| format!("Move: {word}\n{}", as_grid(board)))
                .collect::<Vec<_>>()
                .join("\n")
        }
    }
}

fn write_length(random: &mut Random, length: usize) -> String {
    let forms =
        ["N moves", "Steps: N", "Total moves = N", "Solved in N moves.", "Path length: N", "共N步"];
    random.choose(&forms).replace('N', &length.to_string())
}

/// Returns `parts` in a random order, each on its own lines, with noise before, between and after
/// them.
fn dress(random: &mut Random, mut parts: Vec<String>) -> String {
    for _ in 0..random.below(5) {
        parts.push(random.choose(&NOISE).to_owned());
    }
    let mut text = String::new();
    while !parts.is_empty() {
        text += &parts.swap_remove(random.below(parts.len()));
        text += random.choose(&["\n", "\r\n"]);
    }
    text
}

/// A solvable puzzle that is at least three moves from its goal, with a shortest path.
struct Case {
    puzzle: Puzzle,
    path: Moves,
}

fn random_case(random: &mut Random, oracle: &Oracle) -> Case {
    loop {
        let size = shape(random.choose(&["3x3", "2x3", "4x2"]));
        let puzzle = random.solvable_puzzle(size);
        let path = oracle.path(&puzzle).unwrap().found().unwrap();
        if path.len() >= 3 {
            return Case { puzzle, path };
        }
    }
}

fn grade(oracle: &Oracle, puzzle: &Puzzle, text: &str) -> Grade {
    oracle.grade(&[(puzzle, Claim::Text(text, Letters::Blank))], false).unwrap().remove(0).0
}

#[test]
fn a_right_answer_passes_in_any_noise() {
    let mut random = Random::new();
    let oracle = Oracle::default();
    for _ in 0..1000 {
        let Case { puzzle, path } = random_case(&mut random, &oracle);
        let written = write_path(&mut random, puzzle.start(), &path);
        let length = write_length(&mut random, path.len());
        let parts =
            random.choose(&[vec![written.clone()], vec![length.clone()], vec![written, length]]);
        let text = dress(&mut random, parts);
        let grade = grade(&oracle, &puzzle, &text);
        assert_eq!(grade.verdict, Verdict::Optimal, "{puzzle:?}\n{text}\n{}", grade.note);
    }
}

/// Returns a wrong answer to `case`.
fn wrong_answer(random: &mut Random, Case { puzzle, path }: &Case) -> String {
    let start = puzzle.start();
    let backwards: Moves = path.iter().rev().map(|step| step.opposite()).collect();
    match random.below(8) {
        0 => write_path(random, start, &path[..path.len() - 1].iter().copied().collect()),
        1 => {
            let detour = [path[0], path[0].opposite()].into_iter().chain(path.iter().copied());
            write_path(random, start, &detour.collect())
        }
        2 => puzzle
            .goal()
            .along(&backwards)
            .map(|board| as_grid(&board))
            .collect::<Vec<_>>()
            .join("\n"),
        3 => format!("Path: {}", "U".repeat(path.len().max(5))),
        4 => format!("{}X{}", &path.to_string()[..2], &path.to_string()[2..]),
        5 => write_length(random, path.len() + 2),
        6 => {
            format!("{}\n{}", write_path(random, start, path), write_length(random, path.len() + 2))
        }
        _ => random.choose(&["No solution", "-1", "Unsolvable"]).to_owned(),
    }
}

#[test]
fn a_wrong_answer_fails_whatever_noise_and_true_claims_are_added() {
    let mut random = Random::new();
    let oracle = Oracle::default();
    for _ in 0..1000 {
        let case = random_case(&mut random, &oracle);
        let mut parts = vec![wrong_answer(&mut random, &case)];
        if random.coin() {
            parts.push(write_length(&mut random, case.path.len()));
        }
        if random.coin() {
            parts.push("The puzzle is solvable.".into());
        }
        let text = dress(&mut random, parts);
        let verdict = grade(&oracle, &case.puzzle, &text).verdict;
        assert!(!verdict.passes(false), "{:?}\n{text}", case.puzzle);
    }
}

#[test]
fn noise_alone_is_never_an_answer() {
    let mut random = Random::new();
    let oracle = Oracle::default();
    for start in ["013425786", "123456870"] {
        let puzzle = Puzzle::parse(start, "last").unwrap();
        for _ in 0..200 {
            let text = dress(&mut random, Vec::new());
            let grade = grade(&oracle, &puzzle, &text);
            assert_eq!(grade.graded, None, "{text}");
        }
    }
}

/// A text of letters alone has a fast path. A space in front makes the reader use the grammar.
#[test]
fn the_fast_path_for_letters_equals_the_general_path() {
    let mut random = Random::new();
    let oracle = Oracle::default();
    let puzzle = Puzzle::parse("123405786", "last").unwrap();
    for _ in 0..300 {
        let length = random.within(1..=6);
        let letters = random.text("UDLRudlr", length);
        assert_eq!(
            grade(&oracle, &puzzle, &letters),
            grade(&oracle, &puzzle, &format!(" {letters}"))
        );
    }
}
