//! Checks that the examples in the README and in `docs/` are true.
//!
//! Each command in a `console` block is run in a shell, and must print what the page shows. All
//! commands of one page run in the same folder, so a command can use the files of an earlier one.
//!
//! A page can use these conventions:
//!
//! - A line `...` matches any number of lines.
//! - A line that ends in ` ...` matches any line that starts with the same words.
//! - A time at the end of a line, such as `1.45 ms`, matches any time.
//! - A command must exit with 0, unless it is followed by `$ echo $?` and another exit code.
//! - A here-document must end with the line `END`.
#![cfg(unix)]

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::run::{Folder, pipe, run};

/// A page uses this shell command to show the exit code of the previous command.
const SHOW_EXIT_CODE: &str = "echo $?";

/// A page uses this mark where it omits some output.
const ELLIPSIS: &str = "...";

/// One command from a page, with the result that the page shows for it.
struct Example<'a> {
    /// The shell command, including its here-document if it has one.
    command: String,
    /// The lines that the page shows after the command.
    shown_lines: Vec<&'a str>,
    exit_code: i32,
}

/// Returns the examples in all `console` blocks of a page.
fn examples_in_page(page: &str) -> Vec<Example<'_>> {
    page.split("```console\n").skip(1).flat_map(examples_in_block).collect()
}

/// Returns the examples from the start of `block` up to its closing fence.
fn examples_in_block(block: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut lines = block.lines().take_while(|line| *line != "```");
    while let Some(line) = lines.next() {
        match line.strip_prefix("$ ") {
            Some(SHOW_EXIT_CODE) => {
                let example = examples.last_mut().expect("`echo $?` must follow a command");
                let shown_code = lines.next().and_then(|code| code.parse().ok());
                example.exit_code = shown_code.expect("an exit code must follow `echo $?`");
            }
            Some(first_line) => {
                let command = read_command(first_line, &mut lines);
                examples.push(Example { command, shown_lines: Vec::new(), exit_code: 0 });
            }
            None => {
                let example = examples.last_mut().expect("a block must start with a command");
                example.shown_lines.push(line);
            }
        }
    }
    examples
}

/// Returns a whole command. If the command has a here-document (`<<END`), this function takes the
/// document's lines from `later_lines`.
fn read_command<'a>(first_line: &str, later_lines: impl Iterator<Item = &'a str>) -> String {
    if !first_line.contains("<<") {
        return first_line.to_owned();
    }
    let document: Vec<_> = later_lines.take_while(|line| *line != "END").collect();
    format!("{first_line}\n{}\nEND", document.join("\n"))
}

/// Returns the words of a line, without a final time such as `1.45 ms`.
fn words_without_time(line: &str) -> Vec<&str> {
    let words: Vec<_> = line.split_whitespace().collect();
    match words.as_slice() {
        [before_time @ .., _, "ms" | "s"] => before_time.to_vec(),
        _ => words,
    }
}

/// Returns whether one printed line agrees with the line that the page shows.
fn line_matches(shown: &str, printed: &str) -> bool {
    let shown_words = words_without_time(shown);
    let printed_words = words_without_time(printed);
    match shown_words.strip_suffix(&[ELLIPSIS]) {
        Some(first_words) => printed_words.starts_with(first_words),
        None => printed_words == shown_words,
    }
}

/// Returns whether all printed lines agree with the lines that the page shows.
fn output_matches(shown: &[&str], printed: &[&str]) -> bool {
    let Some((&first_shown, later_shown)) = shown.split_first() else {
        return printed.is_empty();
    };
    if first_shown == ELLIPSIS {
        return (0..=printed.len()).any(|skipped| output_matches(later_shown, &printed[skipped..]));
    }
    let Some((&first_printed, later_printed)) = printed.split_first() else {
        return false;
    };
    line_matches(first_shown, first_printed) && output_matches(later_shown, later_printed)
}

/// Runs an example in `folder`. If the result differs from what the page shows, returns an error
/// that describes the result.
fn check_example(example: &Example, folder: &Path) -> Result<(), String> {
    let program_folder = Path::new(env!("CARGO_BIN_EXE_tilebase")).parent().unwrap();
    let search_path = format!("{}:{}", program_folder.display(), env::var("PATH").unwrap());
    // A page shows standard output and standard error together, as a terminal does.
    let script = format!("exec 2>&1\n{}", example.command);
    let output = Command::new("sh")
        .args(["-c", &script])
        .env("PATH", search_path)
        .env_remove("COLUMNS")
        .current_dir(folder)
        .output()
        .unwrap();

    let printed = String::from_utf8(output.stdout).unwrap();
    // Progress lines appear only if the machine is slow, so the pages do not show them.
    let printed_lines: Vec<_> =
        printed.lines().filter(|line| !line.starts_with("progress: ")).collect();
    let has_shown_exit_code = output.status.code() == Some(example.exit_code);
    if has_shown_exit_code && output_matches(&example.shown_lines, &printed_lines) {
        return Ok(());
    }
    Err(format!(
        "$ {}\n{printed}[{}; the page expects exit code {}]",
        example.command, output.status, example.exit_code
    ))
}

/// Returns the paths of the README and of every page in `docs/`.
fn page_paths() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            paths.push(path);
        }
    }
    paths
}

#[test]
fn every_console_example_gives_the_output_and_exit_code_that_its_page_shows() {
    let has_python = Command::new("python3").arg("-V").output().is_ok();
    let mut examples_run = 0;
    let mut failures = Vec::new();
    for path in page_paths() {
        let page = fs::read_to_string(&path).unwrap();
        let folder = Folder::new();
        for example in examples_in_page(&page) {
            if example.command.contains("python3") && !has_python {
                eprintln!("skipped because Python is not installed: {}", example.command);
                continue;
            }
            if let Err(difference) = check_example(&example, &folder.path("")) {
                failures.push(format!("{}\n{difference}", path.display()));
            }
            examples_run += 1;
        }
    }
    assert!(examples_run > 0, "no console example was found");
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn an_example_fails_if_its_exit_code_differs_from_the_page() {
    let folder = Folder::new();
    let passes = |block: &str| {
        let examples = examples_in_block(block);
        assert_eq!(examples.len(), 1);
        check_example(&examples[0], &folder.path("")).is_ok()
    };
    assert!(passes("$ true"));
    assert!(passes("$ exit 3\n$ echo $?\n3"));
    assert!(!passes("$ exit 3"));
    assert!(!passes("$ true\n$ echo $?\n3"));
}

#[test]
fn only_ellipses_and_times_may_differ_from_the_printed_output() {
    assert!(output_matches(&["first", "...", "last"], &["first", "a", "b", "last"]));
    assert!(output_matches(&["error: ..."], &["error: any cause"]));
    assert!(output_matches(&["bfs 18 1.45 ms"], &["bfs  18  2.01 s"]));
    assert!(!output_matches(&["first"], &["first", "extra"]));
    assert!(!output_matches(&["error: ..."], &["warning: any cause"]));
    assert!(!output_matches(&["bfs 18 1.45 ms"], &["bfs 19 1.45 ms"]));
}

#[test]
fn every_one_line_form_on_the_input_page_is_read_as_the_same_board() {
    let page = include_str!("../../docs/input.md");
    let table_rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| Form"))
        .take_while(|line| !line.is_empty());
    // Each form stands between two backticks.
    let forms: Vec<_> = table_rows.flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    assert!(forms.len() > 20);

    for form in forms {
        let boards = pipe(form, "query --goal spiral --format csv").column("board");
        assert_eq!(boards, ["2 8 3/1 0 4/7 6 5"], "{form}");

        // `run` uses single quotes to group words, so an argument cannot contain one.
        if !form.contains('\'') {
            run(&format!("query '{form}' --goal '{form}'")).exits(0).prints("0");
        }
    }
}
