//! The folders of the engine and of the terminal depend one way: each uses only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const ENGINE: [&str; 12] = [
    "base",
    "scene",
    "rules",
    "games",
    "opponents",
    "record",
    "catalog",
    "matches",
    "formats",
    "analysis",
    "session",
    "builtin",
];
const TERMINAL: [&str; 6] = ["ui", "scene", "store", "sitting", "screens", "commands"];

/// `tr!` is exported at the crate's root, as any macro is, and `testing` exists only in tests.
const OPEN_TO_ALL: [&str; 2] = ["tr", "testing"];

#[test]
fn the_engines_folders_depend_one_way() {
    assert_one_way("engine", &ENGINE);
}

#[test]
fn the_terminals_folders_depend_one_way() {
    assert_one_way("cli", &TERMINAL);
}

#[test]
fn every_way_of_naming_a_folder_is_read() {
    let source = "
        use crate::rules::{Game, tree::Node};
        use crate::{matches::{Match, Next}, Entry};
        use super::sibling;
        use super::super::session::Purse;
        /// See [`crate::formats`].
        fn f() { crate::record::read(); $crate::Text::new(); }
    ";
    assert_eq!(named_from_root(source, 2), ["rules", "matches", "Entry", "record", "session"]);
}

fn assert_one_way(package: &str, order: &[&str]) {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(package).join("src");
    let mut faults = Vec::new();
    for folder in children(&sources).into_iter().filter(|path| path.is_dir() && !path.ends_with("bin")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let Some(place) = order.iter().position(|&known| known == name) else {
            faults.push(format!("{name} has no place in the order"));
            continue;
        };
        for file in product_files(&folder) {
            let path = file.strip_prefix(&sources).unwrap();
            let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
            let source = fs::read_to_string(&file).unwrap();
            for used in named_from_root(&source, depth) {
                if !order[..=place].contains(&used.as_str()) && !OPEN_TO_ALL.contains(&used.as_str()) {
                    faults.push(format!("{} uses crate::{used}", path.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "the order is {order:?}, but\n{}", faults.join("\n"));
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The Rust files under a folder, but for tests, which may set up anything.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in children(folder) {
        if path.file_stem().unwrap().to_string_lossy().ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(product_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// What a module `depth` below the crate's root takes from that root, by `crate::` or by `super::`.
fn named_from_root(source: &str, depth: usize) -> Vec<String> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> = product.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n").replace("$crate::", "");
    let mut names = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for path in code.split(&root).skip(1) {
            names.extend(first_names(path));
        }
    }
    names
}

/// The first name of a path, or of each path in a group such as `{a::b, c}`.
fn first_names(path: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    if !path.starts_with('{') {
        return vec![word(path)];
    }
    let mut names: Vec<String> = Vec::new();
    let mut nesting = 0;
    for (at, character) in path.char_indices() {
        match character {
            '{' => nesting += 1,
            '}' => nesting -= 1,
            _ => {}
        }
        if nesting == 0 {
            break;
        }
        if nesting == 1 && matches!(character, '{' | ',') {
            names.push(word(&path[at + 1..]));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
