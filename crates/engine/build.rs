//! Compiles the gettext files under `locales` into sorted tables, so that nothing is parsed at run time.
#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a build script is not the engine")]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Each file of a language, and the table that it goes into.
const TABLES: [(&str, &str); 3] = [("programs", "PROGRAMS"), ("help", "HELP"), ("page", "PAGE")];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut code = String::new();
    for (file, name) in TABLES {
        writeln!(code, "pub(super) const {name}: &[Row] = &[")?;
        for (key, translations) in read_all(file)? {
            writeln!(code, "({key:?}, &{:?}),", Vec::from_iter(translations))?;
        }
        writeln!(code, "];")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("translations.rs"), code)?)
}

/// The translations of each text, by language code.
fn read_all(file: &str) -> Result<BTreeMap<String, BTreeMap<String, String>>, Box<dyn Error>> {
    let mut texts: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for folder in fs::read_dir("locales")? {
        let folder = folder?;
        let path = folder.path().join(format!("{file}.po"));
        let catalog = polib::po_file::parse(&path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        for message in catalog.messages().filter(|message| message.is_translated() && !message.is_fuzzy()) {
            let key = match message.msgctxt() {
                Some(context) => format!("{context}\u{4}{}", message.msgid()),
                None => message.msgid().to_owned(),
            };
            let translation = match message.msgstr_plural() {
                Ok(forms) if forms.len() == 1 => forms[0].clone(),
                Ok(_) => return Err(format!("{}: only one plural form is supported", path.display()).into()),
                Err(_) => message.msgstr()?.to_owned(),
            };
            texts.entry(key).or_default().insert(folder.file_name().to_string_lossy().into_owned(), translation);
        }
    }
    Ok(texts)
}
