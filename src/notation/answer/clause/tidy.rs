//! Removes the decoration from an answer, and writes its common forms in one way. No line is added
//! or removed.

use std::borrow::Cow;

use regex::Regex;

use super::vocabulary::MEASUREMENT;
use crate::notation::answer::pattern;

/// Returns `text` in the form that the grammar expects. The text must be in lower case.
pub(super) fn tidy(text: &str) -> String {
    let mut text = text.to_owned();
    let mut replace = |pattern: &Regex, replacement: &str| {
        if let Cow::Owned(changed) = pattern.replace_all(&text, replacement) {
            text = changed;
        }
    };
    replace(markup(), " ");
    replace(prompts(), "");
    replace(measurements(), &format!(" {MEASUREMENT} "));
    replace(pattern!(r"(?-u:\b)no\.? of(?-u:\b)|# of"), "number of");
    replace(named_steps(), " step $english$move$chinese: ");
    replace(numbered_lines(), "step $number: $next");
    replace(numbered_moves(), " step $number: $next");
    text
}

/// Matches the commands of Markdown and LaTeX, and arrows that are drawn with ASCII characters.
fn markup() -> &'static Regex {
    pattern!(
        r"(?x)
          ```(?:text|txt|plaintext|json|python|markdown)? | \*\* | </?answer>
        | \\(?:text[a-z]*|math[a-z]*|boxed|q?quad|rightarrow|to)(?-u:\b) | \\[()\[\],;\ \\]
        | -+> | =+>"
    )
}

/// Matches the prompts at the start of a line, such as `Enter the board:`. A solver prints no line
/// end after a prompt, so its answer may follow on the same line.
fn prompts() -> &'static Regex {
    pattern!(r"(?m)^(?: *(?:please |enter |请)[^:>?\n]*[:>?])+")
}

/// Matches a number that is no length and no tile: a time, a count of nodes, a date, or the `8` of
/// `8-puzzle`.
fn measurements() -> &'static Regex {
    pattern!(
        r"(?x)
          [0-9]+ (?:[.,][0-9]+)* (?:e-?[0-9]+)? \ * (?:
              (?: [mμn]?s | secs? | (?:milli)?seconds? | nodes? | states | iterations | [kmg]i?b )
              (?-u:\b)
            | 毫?秒 | 个?[节结]点 )
        | [0-9]+ [\ -]? (?:puzzle|数码)
        | [0-9]{4} [-/] [0-9]{2} [-/] [0-9]{2} (?-u:\b)
        | [0-9]+ : [0-9]{2} : [0-9]{2}"
    )
}

/// Matches the number of a step that is named as one, such as `Step 2` or `Move 2 of 4 -`.
fn named_steps() -> &'static Regex {
    pattern!(
        r"(?x)
          (?-u:\b) step \ * \#? (?<english>[0-9]{1,7}) (?-u:\b) (?:\ *(?:/|of)\ *[0-9]+)? \ * [:.]?
        | (?-u:\b) move \ * \#? (?<move>[0-9]{1,7}) (?:\ *(?:/|of)\ *[0-9]+)? \ * (?: : | -\  )
        | 第 \ * (?<chinese>[0-9]{1,7}) \ * 步 \ * :?"
    )
}

/// Matches the number that begins a line of a list, such as `2.` or `2)`.
fn numbered_lines() -> &'static Regex {
    pattern!(r"(?m)^ *(?:move +)?(?<number>[0-9]{1,7})[.)](?: +|(?<next>[^0-9\s]))")
}

/// Matches the number before a move in a list that is written on one line.
fn numbered_moves() -> &'static Regex {
    pattern!(
        r" (?<number>[0-9]{1,7})[.)] +(?<next>(?:up|down|left|right|[udlr]|move|slide)(?-u:\b))"
    )
}
