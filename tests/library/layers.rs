//! The source keeps to the map in `docs/how-it-works.md`.

use std::{collections::HashMap, fs, path::Path};

/// Each file's path below `src`, and its words without the comments.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (
            path.strip_prefix("src").unwrap().display().to_string(),
            code.collect::<Vec<_>>().join("\n"),
        )
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![read(&path)] }).collect()
}

fn words(code: &str) -> Vec<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

#[test]
fn each_module_uses_only_those_above_it_and_no_two_types_share_a_name() {
    let (sources, mut homes) = (sources(Path::new("src")), HashMap::new());
    let root = words(&sources.iter().find(|(path, _)| path == "lib.rs").unwrap().1);
    let modules: Vec<_> = root.windows(2).filter(|two| two[0] == "mod").map(|two| two[1]).collect();
    let vocabulary = modules.iter().position(|&module| module == "puzzle");
    let layer = |name: &str| {
        modules
            .iter()
            .position(|&module| module == words(name)[0])
            .map(|at| Some(at).max(vocabulary))
    };
    for (path, code) in &sources {
        for two in
            words(code).windows(2).filter(|two| ["struct", "enum", "trait"].contains(&two[0]))
        {
            assert_eq!(homes.insert(two[1], path), None, "{} is in {path} too", two[1]);
        }
    }
    for (path, code) in sources.iter().filter(|(path, _)| layer(path).is_some()) {
        for after in code.split("crate::").skip(1) {
            let end = after.find(if after.starts_with('{') { ';' } else { ' ' });
            for name in words(&after[..end.unwrap()]) {
                let used = layer(homes.get(name).map_or(name, |home| home));
                assert!(used <= layer(path), "{path} uses {name}");
            }
        }
        assert!(!code.contains(" --"), "{path} names a flag");
    }
}
