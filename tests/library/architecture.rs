//! Tests that the library's modules form layers, as `docs/how-it-works.md` describes. A module may
//! not use a module of a higher layer. The `mod` lines in `src/lib.rs` list the lowest layer first.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// This module and all modules before it share the lowest layer. They need each other: an error can
/// contain a board, and making a board can return an error.
const LAST_OF_LOWEST_LAYER: &str = "table_kind";

/// The top-level modules, as `src/lib.rs` declares and re-exports them.
struct Modules {
    /// The names of the modules, lowest first.
    names: Vec<String>,
    /// The identifiers in each `pub use` statement. The first identifier names a module.
    exports: Vec<Vec<String>>,
}

impl Modules {
    fn read() -> Self {
        let mut names = Vec::new();
        let mut exports = Vec::new();
        for statement in code_of(Path::new("src/lib.rs")).split(';') {
            if let Some((_, name)) = statement.split_once("\nmod ") {
                names.push(name.to_owned());
            } else if let Some((_, path)) = statement.split_once("\npub use ") {
                exports.push(words(path).map(str::to_owned).collect());
            }
        }
        Self { names, exports }
    }

    /// Returns the layer of `crate::name`, which is a module or a re-exported item.
    fn layer_of(&self, name: &str) -> usize {
        let export = self.exports.iter().find(|export| export.iter().any(|word| word == name));
        let module = match export {
            Some(export) if self.position(name).is_none() => &export[0],
            _ => name,
        };
        let position = self.position(module).unwrap_or_else(|| panic!("{name} is not in lib.rs"));
        position.max(self.position(LAST_OF_LOWEST_LAYER).unwrap())
    }

    fn position(&self, module: &str) -> Option<usize> {
        self.names.iter().position(|name| name == module)
    }
}

/// Returns every source file of a top-level module.
fn files_of(module: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut unvisited = vec![Path::new("src").join(module), format!("src/{module}.rs").into()];
    while let Some(path) = unvisited.pop() {
        if path.is_dir() {
            unvisited.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.is_file() {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "{module} has no files");
    files
}

/// Returns a file's text without its comment lines.
fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// Returns the first name of every path that begins with `crate::`.
fn names_used_from_root(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.extend(words(path).next());
        if !path.starts_with('{') {
            continue;
        }
        // In `{a::{b, c}, d}`, another path begins after each comma of the outer braces.
        let mut depth = 0;
        for (position, letter) in path.char_indices() {
            let rest = &path[position + letter.len_utf8()..];
            match letter {
                '{' => depth += 1,
                '}' if depth == 1 => break,
                '}' => depth -= 1,
                ',' if depth == 1 && !rest.trim_start().starts_with('}') => {
                    names.extend(words(rest).next());
                }
                _ => {}
            }
        }
    }
    names
}

#[test]
fn the_scanner_finds_the_first_name_of_each_path() {
    let code = "use crate::{Board, table::{file, read},\n Oracle,\n}; crate::query::run(a, b);";
    assert_eq!(names_used_from_root(code), ["Board", "table", "Oracle", "query"]);
}

#[test]
fn no_module_uses_a_higher_layer() {
    let modules = Modules::read();
    let mut violations = Vec::new();
    for module in &modules.names {
        for file in files_of(module) {
            for name in names_used_from_root(&code_of(&file)) {
                if modules.layer_of(name) > modules.layer_of(module) {
                    violations.push(format!("{} uses {name}", file.display()));
                }
            }
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn the_library_names_no_flag_of_the_command_line() {
    for module in Modules::read().names {
        for file in files_of(&module) {
            assert!(!code_of(&file).contains(" --"), "{} names a flag", file.display());
        }
    }
}
