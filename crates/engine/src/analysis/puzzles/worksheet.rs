//! Puzzles as a page to print, with the answers on a sheet of their own.

use super::Puzzle;
use crate::analysis::review::{join_labels, labels};
use crate::base::{Error, Lang, Text};
use crate::catalog::Catalog;
use crate::formats::svg::{diagram, escape};
use crate::rules::Viewer;
use crate::tr;

const STYLE: &str = "body{font:11pt sans-serif;max-width:190mm;margin:auto}\
main{display:grid;grid-template-columns:1fr 1fr;gap:5mm 10mm}\
figure{margin:0;break-inside:avoid}svg{width:100%;max-height:72mm}\
section{break-before:page}li{margin:2mm 0}small{color:#555}";

/// An HTML document that needs no other file.
///
/// # Errors
/// If the catalog cannot set one of the puzzles up.
pub fn worksheet(catalog: &Catalog, puzzles: &[Puzzle], lang: Lang) -> Result<String, Error> {
    let words = |text: &Text| escape(text.get(lang));
    let (mut figures, mut answers) = (String::new(), String::new());
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let game = puzzle.start(catalog)?;
        let scene = game.position().view(Viewer::Spectator);
        let in_words =
            || format!("<pre>{}</pre>", scene.to_text(lang).lines().map(escape).collect::<Vec<_>>().join("\n"));
        let table = diagram(&scene).unwrap_or_else(in_words);
        let task = words(&puzzle.task(game.position()));
        let about = words(&Text::list(puzzle.title.clone().map(Text::from).into_iter().chain([game.variant()])));
        figures += &format!(
            "<figure><figcaption><b>{number}.</b> {task} <small>{about}</small></figcaption>{table}</figure>\n"
        );
        let solution = labels(game.position().clone(), puzzle.solution.iter().map(String::as_str));
        answers += &format!("<li>{}</li>\n", words(&join_labels(&solution)));
    }
    let (code, title, heading) = (lang.code(), words(&tr!("Puzzles")), words(&tr!("Answers")));
    Ok(format!(
        "<!doctype html>\n<html lang=\"{code}\"><meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>\n\
         <h1>{title}</h1><main>\n{figures}</main><section><h1>{heading}</h1><ol>\n{answers}</ol></section></html>\n"
    ))
}
