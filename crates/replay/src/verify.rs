//! `teban-replay verify`: every game of every file, on all cores.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use teban_cli::__private::{Studio, at_main_end};
use teban_engine::formats::{Document, Format, Opened, Reader, Refusal};
use teban_engine::{Catalog, Error, Lang, Options, Outcome, Text, tr};

use crate::gathering::{Found, Meant, gather, with_games};
use crate::output::{self, Failure, Output};
use crate::source::{self, Reading};

#[derive(Serialize)]
struct Report {
    ok: bool,
    games: usize,
    bad: usize,
    moves: usize,
    /// Files in the folders that are not games and are not named as games.
    skipped: Vec<String>,
    results: Vec<Checked>,
}

#[derive(Default, Serialize)]
struct Checked {
    file: String,
    /// Its number in a collection.
    index: Option<usize>,
    ok: bool,
    format: Option<Format>,
    game: Option<&'static str>,
    options: Option<Options>,
    /// The length of the main line, or of its valid beginning.
    moves: usize,
    last: Option<String>,
    result: Option<serde_json::Value>,
    notes: Vec<String>,
    error: Option<String>,
    step: Option<usize>,
}

pub(crate) fn run(studio: &Studio, reading: &Reading, paths: &[PathBuf], json: bool) -> Result<(), Failure> {
    let files = gather(paths)?;
    let (reader, lang) = (reading.reader(studio.catalog()), studio.lang());
    let bar = output::progress(files.len(), &tr!("Verifying"), lang);
    let catalog = studio.catalog();
    let check = |file| check_file(catalog, &reader, file, lang);
    let checked: Vec<Vec<Checked>> = files.par_iter().map(check).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let skipped = files.iter().zip(&checked).filter(|(_, games)| games.is_empty());
    let skipped = skipped.map(|((path, _), _)| source::name(path)).collect();
    let results: Vec<Checked> = checked.into_iter().flatten().collect();
    let bad = results.iter().filter(|game| !game.ok).count();
    let moves = results.iter().map(|game| game.moves).sum();
    let report = Report { ok: bad == 0 && !results.is_empty(), games: results.len(), bad, moves, skipped, results };
    match print(&report, json, lang) {
        // The exit status is the answer, whether or not anyone read the report.
        Ok(()) | Err(Failure::ClosedPipe) if !report.ok => Err(Failure::Reported),
        printed => printed,
    }
}

/// A result for each game in a file; none if it is no game and need not be.
fn check_file(catalog: &Catalog, reader: &Reader<'_>, found: &Found, lang: Lang) -> Vec<Checked> {
    match with_games(catalog, reader, found, |document| check_games(document, found, lang)) {
        Ok(games) => games.unwrap_or_default(),
        Err(error) => vec![Checked { file: source::name(&found.0), ..summarise(Err(error.into()), lang) }],
    }
}

fn check_games(document: &Document<'_>, (path, meant): &Found, lang: Lang) -> Vec<Checked> {
    let file = source::name(path);
    let check_game = |index: usize| Checked {
        file: file.clone(),
        index: (document.count() > 1).then_some(index + 1),
        format: Some(document.format()),
        ..summarise(document.game(index), lang)
    };
    let mut games: Vec<Checked> = (0..document.count()).into_par_iter().map(check_game).collect();
    let has_signature = matches!(document.format(), Format::Psq | Format::Lib | Format::Rif | Format::C5);
    games.retain(|game| *meant != Ok(Meant::Perhaps) || game.game.is_some() || has_signature);
    games
}

fn summarise(read: Result<Opened, Refusal>, lang: Lang) -> Checked {
    let (game, notes, error) = match read {
        Ok(opened) => (Some(opened.game), opened.notes, None),
        Err(refusal) => (refusal.beginning.map(|game| *game), refusal.notes, Some(refusal.error)),
    };
    let checked = Checked {
        ok: error.is_none(),
        notes: notes.iter().map(|note| note.get(lang).to_owned()).collect(),
        step: error.as_ref().and_then(Error::step),
        error: error.map(|error| error.message().get(lang).to_owned()),
        ..Checked::default()
    };
    let Some(game) = game.map(at_main_end) else { return checked };
    let result = |Outcome { reason, scores, .. }| serde_json::json!({ "reason": reason, "scores": scores });
    Checked {
        game: Some(game.entry().info().id),
        options: Some(game.options().clone()),
        moves: game.ply(),
        last: game.last_step(teban_engine::Viewer::Spectator).and_then(|step| step.id),
        result: game.outcome().map(result),
        ..checked
    }
}

fn print(report: &Report, json: bool, lang: Lang) -> Result<(), Failure> {
    let mut out = Output::new();
    if json {
        out.json(&serde_json::to_string_pretty(report).expect("a report has only string keys"))?;
        return out.finish();
    }
    for checked in &report.results {
        let name = source::numbered(&checked.file, checked.index);
        let (game, moves) = (checked.game.unwrap_or_default(), checked.moves);
        let verdict: Text = match &checked.error {
            None => tr!("ok ({game}, {moves} move)" | "ok ({game}, {moves} moves)" for moves, game, moves),
            Some(error) if moves == 0 => error.clone().into(),
            Some(error) => tr!("{error} (valid up to move {moves})", error, moves),
        };
        out.line(source::in_file(&name, &verdict).get(lang))?;
        checked.notes.iter().try_for_each(|note| out.line(&format!("    {note}")))?;
    }
    let Report { games, bad, moves, .. } = report;
    let skipped = report.skipped.len();
    if *games != 1 || skipped > 0 {
        let total = tr!(
            "Games: {games}, bad: {bad}, moves: {moves}, other files skipped: {skipped}",
            games,
            bad,
            moves,
            skipped
        );
        out.line(total.get(lang))?;
    }
    out.finish()
}
