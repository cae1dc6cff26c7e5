//! Showing games: on the full screen, or as text.

use std::path::Path;

use teban_cli::__private::{Studio, at_main_end, open_input};
use teban_engine::record::clock_face;
use teban_engine::review::{Row, Study};
use teban_engine::{Lang, Match, Player, Text, Viewer, tr};

use crate::output::{Failure, Output};
use crate::source::{self, Reading};

/// Moves are told in batches, so that a long game starts at once and takes little memory.
const BATCH: usize = 4096;

pub(crate) fn show(studio: &mut Studio, reading: &Reading, path: &Path) -> Result<(), Failure> {
    let in_file = |cause: &Text| source::in_file(&source::name(path), cause);
    let bytes = source::bytes(studio.catalog(), path).map_err(|error| in_file(error.message()))?;
    let catalog = studio.catalog().clone();
    let reader = reading.reader(&catalog);
    let document = open_input(&reader, &bytes, path).map_err(|error| in_file(error.message()))?;
    let index = reading.file.index.map(|number| number.get() - 1);
    Ok(studio.show(&document, index, path).map_err(|cause| in_file(&cause))?)
}

pub(crate) fn board(studio: &mut Studio, reading: &Reading, plain: bool) -> Result<(), Failure> {
    let catalog = studio.catalog();
    let entry = match (reading.game.as_deref(), catalog.entries()) {
        (None, [only]) => only,
        (id, _) => catalog.get(id.unwrap_or("gomoku"))?,
    };
    let people = vec![Player::Human; entry.start(&reading.options())?.seats()];
    let game = Match::builder(entry).options(reading.options()).players(people).build()?;
    if plain {
        return Err(tr!("the analysis board needs a terminal; `review` and `teban query` work without one").into());
    }
    Ok(studio.analyse(game)?)
}

pub(crate) fn list(studio: &Studio) -> Result<(), Failure> {
    let (mut out, games) = (Output::new(), studio.saved_games());
    for (path, about) in &games {
        out.line(&format!("{}  {}", path.display(), about.get(studio.lang())))?;
    }
    if games.is_empty() {
        let none = tr!("No saved games yet. Name a file to watch, or - for standard input.");
        out.line(none.get(studio.lang()))?;
    }
    out.finish()
}

pub(crate) fn print(studio: &Studio, reading: &Reading, path: &Path, boards: bool) -> Result<(), Failure> {
    let (lang, mut out) = (studio.lang(), Output::new());
    let end = at_main_end(reading.load(studio, path)?);
    let mut study = Study::new(end.clone());
    heading(&mut out, &end, lang)?;
    out.line("")?;
    study.seek(0);
    print_comment(&mut out, study.game().comment())?;
    let mut table = study.game().clone();
    for first in (0..end.ply()).step_by(BATCH) {
        for row in study.rows(first..first + BATCH) {
            print_row(&mut out, &row, lang)?;
            if boards && row.step.number < end.ply() {
                table.seek(row.step.number);
                out.line(&format!("\n{}", table.scene(Viewer::Spectator).to_text(lang)))?;
                out.line("")?;
            }
        }
    }
    out.line(&format!("\n{}", end.scene(Viewer::Spectator).to_text(lang)))?;
    out.line(end.outcome().map_or_else(unfinished, |outcome| outcome.text).get(lang))?;
    out.finish()
}

fn print_row(out: &mut Output, row: &Row, lang: Lang) -> std::io::Result<()> {
    let others = Text::list(row.others.iter().map(|(_, label)| label.clone()));
    let others = (!row.others.is_empty()).then(|| tr!("  (also {others})"; others));
    let time = row.step.ms.map(|ms| format!("  ({})", clock_face(ms.into()))).unwrap_or_default();
    let (number, what) = (row.step.number, row.step.summary());
    out.line(&format!("{number:>4}. {}{time}{}", what.get(lang), others.unwrap_or_default().get(lang)))?;
    print_comment(out, row.comment.as_deref())
}

fn print_comment(out: &mut Output, comment: Option<&str>) -> std::io::Result<()> {
    comment.unwrap_or_default().lines().try_for_each(|line| out.line(&format!("      | {line}")))
}

/// The game and its options on one line, and who played on the next.
pub(crate) fn heading(out: &mut Output, game: &Match, lang: Lang) -> std::io::Result<()> {
    let clock = game.clock().map(|clock| format!("  {clock}")).unwrap_or_default();
    out.line(&format!("{}  {}{clock}", game.entry().info().name.get(lang), game.options()))?;
    let seat = |seat| {
        let (side, who) = (game.position().seat_name(seat), game.player_name(seat));
        tr!("{side}: {who}"; side, who)
    };
    out.line(Text::list((0..game.players().len()).map(seat)).get(lang))
}

pub(crate) fn unfinished() -> Text {
    tr!("The game is unfinished.")
}
