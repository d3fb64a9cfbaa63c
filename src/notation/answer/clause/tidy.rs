//! Removes the decoration from an answer, and writes its common forms in one way. No line is added
//! or removed.

use std::borrow::Cow;

use regex::{Captures, Regex};

use super::vocabulary::{MEASUREMENT, chinese_number_of};
use crate::notation::answer::pattern;

/// Returns `text` in the form that the grammar expects. The text must be in lower case.
pub(super) fn tidy(text: &str) -> String {
    let mut text = with_chinese_counts_as_digits(text);
    let mut replace = |pattern: &Regex, replacement: &str| {
        if let Cow::Owned(changed) = pattern.replace_all(&text, replacement) {
            text = changed;
        }
    };
    replace(pattern!(r"(?<last>[0-9])\*\*\."), "$last.");
    replace(markup(), " ");
    replace(prompts(), "");
    replace(pattern!(r"(?<unit>move|step)\(s\)"), "${unit}s");
    replace(moves_of_python(), "$name$first");
    replace(swaps_with_blank(), "slide $second$first");
    replace(measurements(), &format!(" {MEASUREMENT} "));
    replace(pattern!(r"(?-u:\b)no\.? of(?-u:\b)|# of"), "number of");
    replace(named_steps(), " step $english$move$chinese: ");
    replace(numbered_lines(), "step $number: $next");
    replace(numbered_moves(), " step $number: $next");
    text
}

/// Writes the number in `四步` as `4`. In `向右移动一步`, the number is only a part of the move, and
/// is removed.
fn with_chinese_counts_as_digits(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let counts = pattern!(
        r"(?x) (?<move>[上下左右](?:移动?|走)) [一1][步格] | 下一步
             | (?<number>[一二两三四五六七八九十]+) (?<unit>[步次])"
    );
    let rewrite = |found: &Captures| {
        let number = found.name("number").and_then(|number| chinese_number_of(number.as_str()));
        match (found.name("move"), number) {
            (Some(step), _) => step.as_str().to_owned(),
            (None, Some(number)) => format!("{number}{}", &found["unit"]),
            (None, None) => found[0].to_owned(),
        }
    };
    counts.replace_all(text, rewrite).into_owned()
}

/// Matches a member of an enum as Python prints it, such as `<Move.UP: 0>`. Also matches the `None`
/// that begins a list of moves, because no move leads to the start.
fn moves_of_python() -> &'static Regex {
    pattern!(r"<[a-z]+\.(?<name>[a-z]+): [^<>\n]*>|\[none, *(?<first>')")
}

/// Matches a move that is written as a swap, such as `swap 0 with 5`.
fn swaps_with_blank() -> &'static Regex {
    pattern!(
        r"(?x)
          (?: swap\ (?:0|the\ blank|blank)\ (?:with|and)\ (?:tile\ )? | (?-u:\b)0[与和] )
              (?<second>[0-9]+) (?:交换)?
        | swap\ (?:tile\ )? (?<first>[0-9]+) \ (?:with|and)\ (?:0|the\ blank|blank) (?-u:\b)"
    )
}

/// Matches the commands of Markdown and LaTeX, and arrows that are drawn with ASCII characters.
fn markup() -> &'static Regex {
    pattern!(
        r"(?mx)
          ^\#{4,} | ```(?:text|txt|plaintext|json|python|markdown)? | \*\* | </?answer>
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
