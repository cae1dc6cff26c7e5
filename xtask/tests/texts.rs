//! Every text in the code is in every language's files, with the right arguments, and no other is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use teban_engine::Lang;

const STRING: &str = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#;

/// A text's context and its English.
type Key = (String, String);

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The code of the source files under a folder, without comments.
fn sources(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|name| name == "tests" || name == "node_modules") {
            continue;
        }
        if path.is_dir() {
            found.extend(sources(&path, extension));
        } else if path.extension().is_some_and(|end| end == extension) {
            let code = fs::read_to_string(&path).unwrap();
            let is_comment = |line: &&str| ["//", "/*", "* "].iter().any(|start| line.trim_start().starts_with(start));
            found.push((path, code.lines().filter(|line| !is_comment(line)).collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

fn unquote(literal: Option<regex_lite::Match<'_>>) -> String {
    let Some(literal) = literal.map(|literal| literal.as_str()) else { return String::new() };
    let mut characters = literal[1..literal.len() - 1].chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => characters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }).unwrap(),
            plain => plain,
        });
    }
    text
}

fn arguments(text: &str) -> BTreeSet<String> {
    let text = text.replace("{{", "");
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.to_owned())).collect()
}

/// The texts that `call` finds, each with the arguments that its English names.
fn used(files: &[(PathBuf, String)], call: &str) -> BTreeMap<Key, BTreeSet<String>> {
    let call = Regex::new(call).unwrap();
    let found = files.iter().flat_map(|(_, code)| call.captures_iter(code)).map(|call| {
        let [english, context, plural] = ["english", "context", "plural"].map(|part| unquote(call.name(part)));
        let names = arguments(&format!("{english}{plural}"));
        ((context, english), names)
    });
    found.collect()
}

fn check(file: &str, used: &BTreeMap<Key, BTreeSet<String>>) {
    assert!(used.len() > 50, "the texts of {file} were not found");
    let mut faults = Vec::new();
    for lang in Lang::ALL.iter().filter(|&&lang| lang != Lang::En).map(|lang| lang.code()) {
        let path = root().join(format!("crates/engine/locales/{lang}/{file}.po"));
        let mut missing = used.clone();
        for message in polib::po_file::parse(&path).unwrap().messages().filter(|message| message.is_translated()) {
            let key = (message.msgctxt().unwrap_or_default().to_owned(), message.msgid().to_owned());
            let translation = message.msgstr().map_or_else(|_| message.msgstr_plural().unwrap().concat(), Into::into);
            match missing.remove(&key) {
                None => faults.push(format!("{lang}/{file}.po: no code uses {key:?}")),
                Some(names) if names != arguments(&translation) => {
                    faults.push(format!("{lang}/{file}.po: {key:?} needs the arguments {names:?}"));
                }
                Some(_) => {}
            }
        }
        faults.extend(missing.keys().map(|key| format!("{lang}/{file}.po lacks {key:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_programs_texts_are_all_translated() {
    let files = sources(&root().join("crates"), "rs");
    let call = format!(r"\btr!\(\s*(?<english>{STRING})(?:\s+in (?<context>{STRING}))?(?:\s+\| (?<plural>{STRING}))?");
    check("programs", &used(&files, &call));
    let inline = Regex::new(r"\btext!\(").unwrap();
    let with_inline: Vec<_> = files.iter().filter(|(_, code)| inline.is_match(code)).map(|(path, _)| path).collect();
    assert!(with_inline.is_empty(), "use tr! and the language files in {with_inline:?}");
}

#[test]
fn the_pages_texts_are_all_translated() {
    let files = sources(&root().join("assets/site"), "js");
    let call = format!(r"\b(?:text\(|textIn\(\s*(?<context>{STRING}),)\s*(?<english>{STRING})");
    check("page", &used(&files, &call));
}
