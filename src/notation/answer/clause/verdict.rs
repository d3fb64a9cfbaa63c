//! Recognises a statement of whether the puzzle has a solution, and the words that cast doubt on a
//! statement. All texts must be in lower case.

use crate::notation::answer::pattern;

/// What a statement says about the puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Solvability {
    NoSolution,
    Solvable,
    AlreadySolved,
}

/// The words that may come before or after the core of a statement, as in "So this board is ...".
const SUBJECT: &str = "so|thus|hence|therefore|sorry|unfortunately|the|this|that|your|its|given|\
    input|initial|start|goal|target|final|state|board|puzzle|measurement|problem|configuration|\
    instance|position|it|one|there|is|are|was|s|has|for|from|to|at|in|exists|exist|found|possible|\
    after|all|exploring|expanding|searching|visiting|checking";

const NO_SOLUTION: &str = "unsolvable(?: true| yes)?|insolvable|unreachable|impossible(?: to solve)?\
    |(?:not|isn t) (?:solvable|reachable|possible(?: to solve)?)\
    |(?:cannot|can not|can t) (?:be solved|be reached|solve|reach)\
    |(?:does not|doesn t) have a solution\
    |no (?:possible |valid )?(?:solutions?|path)\
    |(?:solution|path) (?:not found|does not exist)\
    |solvable (?:no|false)";

const SOLVABLE: &str = "solvable(?: true| yes)?|unsolvable (?:no|false)|can be solved";

const ALREADY_SOLVED: &str = "already(?: solved| at the goal| the goal| in the goal)|\
    no moves (?:are )?(?:needed|required)";

const CHINESE_SUBJECT: &str =
    "所以|因此|故|该|此|这个|本|题|问题|八数码|谜题|初始|目标|状态|是|的| ";
const CHINESE_NO_SOLUTION: &str =
    "无解|不可解|没有解|不存在解|不可达|(?:找不到|没有找到|未找到)(?:解|路径)|无法到达|无法求解";

/// Returns what `text` says about the puzzle, if the whole text is such a statement.
pub(super) fn read_solvability(text: &str) -> Option<Solvability> {
    fn statement(core: &str) -> String {
        format!("(?:(?:{SUBJECT}) )*(?:{core})(?: (?:{SUBJECT}))*")
    }
    // Most texts have none of these, and are dismissed without compiling the large patterns.
    let hints = ["solv", "reach", "possible", "no", "sn't", "already", "解", "路径", "达"];
    if !hints.iter().any(|hint| text.contains(hint)) {
        return None;
    }
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let text = words.collect::<Vec<_>>().join(" ");

    let no_solution = pattern!(&format!(
        "^(?:{}|(?:{CHINESE_SUBJECT})*(?:{CHINESE_NO_SOLUTION})(?:{CHINESE_SUBJECT})*)$",
        statement(NO_SOLUTION)
    ));
    if no_solution.is_match(&text) {
        Some(Solvability::NoSolution)
    } else if pattern!(&format!("^{}$", statement(SOLVABLE))).is_match(&text) {
        Some(Solvability::Solvable)
    } else if pattern!(&format!("^{}$", statement(ALREADY_SOLVED))).is_match(&text) {
        Some(Solvability::AlreadySolved)
    } else {
        None
    }
}

/// Returns whether `text` is a value that programs print for "no solution".
pub(super) fn is_null(text: &str) -> bool {
    let is_padding = |c: char| c.is_whitespace() || ".,;\"'`*$[]{}".contains(c);
    matches!(text.trim_matches(is_padding), "-1" | "-1.0" | "none" | "null")
}

/// Removes the reason from the end of a sentence, as in "unsolvable, because the parity is odd".
pub(super) fn without_reason(sentence: &str) -> &str {
    let reason = pattern!(r"[^ ] *(?<reason> (?:because|since|due to) |,? ?因为)");
    let start = reason.captures(sentence).and_then(|found| found.name("reason"));
    &sentence[..start.map_or(sentence.len(), |reason| reason.start())]
}

/// Returns whether a sentence asks, supposes or estimates, so that it makes no claim.
pub(super) fn has_doubt(sentence: &str) -> bool {
    pattern!(
        r"(?x) \? | 如果 | 若 | 否则 | 可能 | 是否 | (?-u:\b) (?:
            if | whether | unless | otherwise | or | but | maybe | perhaps | might | would
          | not\ (?:sure|true) | don't | do\ not | at\ (?:least|most)
        ) (?-u:\b)"
    )
    .is_match(sentence)
}

/// Returns whether a line says that the search was stopped. "No solution found" then says nothing
/// about the puzzle.
pub(super) fn has_given_up(line: &str) -> bool {
    pattern!(
        r"(?x) time\ ?out | timed\ out | limit | g[ai]ve\ up | giving\ up | out\ of\ (?:time|memory)
             | (?:depth|bound)\ [0-9] | 超时 | 超过"
    )
    .is_match(line)
}
