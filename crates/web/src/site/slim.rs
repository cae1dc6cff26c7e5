//! Makes the page's sources smaller to download.

use super::Files;

/// Drops the comments and the indentation, and joins the style sheets into one.
pub fn slim(files: &mut Files) {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    for (_, script) in files.iter_mut().filter(|(path, _)| path.ends_with(".js")) {
        *script = without_comments(&text(script), "/**").into_bytes().into();
    }
    let imports = files.remove("app/style.css").unwrap_or_default();
    let sheets: String = text(&imports)
        .lines()
        .filter_map(|import| files.remove(&format!("app/{}", import.split('"').nth(1)?)))
        .map(|sheet| without_comments(&text(&sheet), "/*").replace("url(\"../", "url(\""))
        .collect();
    files.insert("app/style.css".to_owned(), sheets.into_bytes().into());
}

/// It does not know strings from code, so a browser test checks that no script's meaning changes.
fn without_comments(source: &str, opening: &str) -> String {
    let mut blocks = source.split(opening);
    let first = blocks.next().into_iter();
    let code: String = first.chain(blocks.filter_map(|block| Some(block.split_once("*/")?.1))).collect();
    code.split_inclusive('\n').map(str::trim_start).filter(|line| !line.starts_with("//")).collect()
}
