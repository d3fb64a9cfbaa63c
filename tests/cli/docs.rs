//! Runs every `console` example of the README and of `docs/`, and compares what it prints.
//!
//! A page's examples share one folder. A line `...` stands for any lines.
#![cfg(unix)]

use std::{env, fs, path::Path, process::Command};

use crate::run::{Folder, pipe, run};

/// Each command, with its here-document, and the lines shown after it.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|line| *line != "```");
        while let Some(line) = lines.next() {
            match line.strip_prefix("$ ") {
                Some(command) if command.contains("<<") => {
                    let document: Vec<_> =
                        lines.by_ref().take_while(|line| *line != "END").collect();
                    examples.push((format!("{command}\n{}\nEND", document.join("\n")), Vec::new()));
                }
                Some(command) => examples.push((command.into(), Vec::new())),
                None => examples.last_mut().unwrap().1.push(line),
            }
        }
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    // A line that ends in a time is compared up to it.
    let untimed = |line: &str| {
        line.strip_suffix(" ms")
            .or(line.strip_suffix(" s"))
            .map_or(line, |line| line.trim_end_matches(|c: char| !c.is_whitespace()))
            .split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        ([a, shown @ ..], [b, printed @ ..]) => untimed(a) == untimed(b) && matches(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[test]
fn every_console_example_prints_what_the_page_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let programs = Path::new(env!("CARGO_BIN_EXE_tilebase")).parent().unwrap();
    let search_path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([root.join("README.md")])
    {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), Folder::new());
        for (command, shown) in examples(&text) {
            if command.contains("python3") && Command::new("python3").arg("-V").output().is_err() {
                eprintln!("skipped, for want of Python: {command}");
                continue;
            }
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1\n{command}")])
                .env("PATH", &search_path)
                .env_remove("COLUMNS");
            let printed =
                String::from_utf8(shell.current_dir(folder.path("")).output().unwrap().stdout)
                    .unwrap();
            // Whether progress shows depends on the machine's speed.
            let lines: Vec<_> =
                printed.lines().filter(|line| !line.starts_with("progress: ")).collect();
            if !matches(&shown, &lines) {
                failures.push(format!("{}\n$ {command}\n{printed}", page.display()));
            }
            count += 1;
        }
    }
    assert!(failures.is_empty() && count > 0, "{}", failures.join("\n"));
}

#[test]
fn every_one_line_form_is_the_board_that_the_page_says() {
    let page = include_str!("../../docs/input.md");
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Form"))
        .take_while(|line| !line.is_empty());
    let forms: Vec<_> = table.flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    assert!(forms.len() > 20);
    for form in forms {
        assert_eq!(
            pipe(form, "query --goal spiral --format csv").column("board"),
            ["2 8 3/1 0 4/7 6 5"],
            "{form}"
        );
        if !form.contains('\'') {
            run(&format!("query '{form}' --goal '{form}'")).exits(0).prints("0");
        }
    }
}
