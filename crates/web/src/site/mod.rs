//! A site's files, and the program that serves or exports them.

mod command;
mod slim;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};
use teban_engine::Catalog;

pub use command::{command, run, run_with};

const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));
/// The files in which `{{title}}`, `{{app}}` and `{{files}}` are filled in.
const TEMPLATES: [&str; 3] = ["index.html", "manifest.webmanifest", "sw.js"];

/// Each file by its path from the site's root.
pub(crate) type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// The page together with one catalog's wasm. [`site!`](crate::site!) makes one, for [`run`].
#[derive(Clone)]
pub struct Site {
    title: String,
    glue: &'static [u8],
    wasm: &'static [u8],
    missing: &'static str,
    catalog: fn() -> Option<Catalog>,
    parts: &'static [(&'static str, &'static [u8])],
}

impl Site {
    #[doc(hidden)]
    pub fn __new(title: &str, glue: &'static [u8], wasm: &'static [u8], missing: &'static str) -> Site {
        Site { title: title.to_owned(), glue, wasm, missing, catalog: || None, parts: &[] }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn __with_rooms(self, catalog: fn() -> Option<Catalog>) -> Site {
        Site { catalog, ..self }
    }

    /// Adds what the wasm lacks of each game, which the page fetches when that game is opened.
    #[doc(hidden)]
    #[must_use]
    pub fn __with_parts(self, parts: &'static [(&'static str, &'static [u8])]) -> Site {
        Site { parts, ..self }
    }

    /// The code goes in a folder named for its contents, so that no cache can mix two releases.
    fn files(&self) -> Result<Files, &'static str> {
        if !self.missing.is_empty() {
            return Err(self.missing);
        }
        let sources = self.sources();
        let mut hasher = DefaultHasher::new();
        (&self.title, &sources).hash(&mut hasher);
        let app = format!("app-{:016x}", hasher.finish());
        let address = |path: &str| path.strip_prefix("app/").map_or(path.to_owned(), |rest| format!("{app}/{rest}"));
        let mut files: Files = sources.into_iter().map(|(path, bytes)| (address(&path), bytes)).collect();

        let list = files.keys().cloned().collect::<Vec<_>>().join(" ");
        for (path, bytes) in files.iter_mut().filter(|(path, _)| TEMPLATES.contains(&path.as_str())) {
            let text = String::from_utf8_lossy(bytes).replace("{{app}}", &app).replace("{{files}}", &list);
            *bytes = text.replace("{{title}}", &self.title_for(path)).into_bytes().into();
        }
        Ok(files)
    }

    /// The files before the code is moved and the templates are filled in.
    fn sources(&self) -> Files {
        let built = [
            ("app/wasm/teban.js", self.glue),
            ("app/wasm/teban_bg.wasm", self.wasm),
            ("app/data/puzzles.txt", teban_engine::puzzles::STARTER_SET.as_bytes()),
        ];
        let mut sources: Files = PAGE.iter().chain(&built).map(|&(path, bytes)| (path.into(), bytes.into())).collect();
        slim::slim(&mut sources);
        sources.extend(self.parts.iter().map(|&(game, part)| (format!("app/data/{game}.wasm"), part.into())));
        let parted: Vec<&str> = self.parts.iter().map(|&(game, _)| game).collect();
        sources.insert("app/wasm/parts.js".into(), module_of(&json!(parted)));
        sources.insert("app/wasm/translations.js".into(), module_of(&translations()));
        if let Some([only]) = (self.catalog)().as_ref().map(Catalog::entries)
            && let Some(icon) = &only.art().icon
        {
            sources.insert("icon.svg".into(), icon.as_bytes().to_vec().into());
        }
        sources
    }

    fn title_for(&self, path: &str) -> String {
        if path.ends_with(".html") {
            return self.title.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        }
        let quoted = Value::from(self.title.as_str()).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    }
}

/// The page's texts from the language files.
fn translations() -> Value {
    let rows = teban_engine::translations::page().iter();
    let texts: BTreeMap<_, BTreeMap<_, _>> = rows.map(|&(key, row)| (key, row.iter().copied().collect())).collect();
    json!(texts)
}

/// A JavaScript module that exports `value`.
fn module_of(value: &Value) -> Cow<'static, [u8]> {
    format!("export default {value};\n").into_bytes().into()
}

impl std::fmt::Debug for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Site").field(&self.title).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_wasm_moves_all_the_code_to_new_addresses() {
        let files = |wasm| Site::__new("Teban", b"", wasm, "").files().unwrap();
        let (old, new) = (files(b"old"), files(b"new"));
        assert!(new.keys().filter(|path| path.starts_with("app")).all(|path| !old.contains_key(path)));
        assert!(["index.html", "sw.js"].iter().all(|&path| old[path] != new[path]));
    }

    #[test]
    fn a_title_stays_text() {
        let title = "<Four> & \"more\"";
        let files = Site::__new(title, b"", b"", "").files().unwrap();
        assert!(String::from_utf8_lossy(&files["index.html"]).contains("&lt;Four> &amp; &quot;more&quot;"));
        let manifest: Value = serde_json::from_slice(&files["manifest.webmanifest"]).unwrap();
        assert_eq!(manifest["name"], title);
    }

    #[test]
    fn a_site_without_wasm_says_why() {
        assert_eq!(Site::__new("Teban", b"", b"", "add the target").files(), Err("add the target"));
    }
}
