//! Tests the help pages and the shell completions.
//!
//! In the assertions, `shows` looks for a text in standard output.

use crate::run::run;

const COMMANDS: [&str; 14] = [
    "histogram",
    "query",
    "solve",
    "compare",
    "check",
    "check answers",
    "check heuristic",
    "generate",
    "export",
    "build",
    "verify",
    "rank",
    "unrank",
    "completions",
];

#[test]
fn the_help_of_each_command_has_an_example() {
    for command in COMMANDS {
        run(&format!("{command} --help")).exits(0).shows(&format!("\n  tilebase {command}"));
    }
}

#[test]
fn the_completions_name_each_command() {
    let script = run("completions bash").exits(0).stdout;
    for command in COMMANDS {
        let last_word = command.split(' ').next_back().unwrap();
        assert!(script.contains(last_word), "{command}");
    }
}
