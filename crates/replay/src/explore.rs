//! `teban-replay explore`.

use std::path::PathBuf;

use serde_json::{Value, json};
use teban_cli::__private::{Studio, continuations, index};
use teban_engine::library::{Continuation, Index, Library};
use teban_engine::{Match, Options, Position};

use crate::gathering::{Meant, gather, with_games};
use crate::output::{Failure, Output};
use crate::source::{self, Reading};

pub(crate) fn run(studio: &Studio, reading: &Reading, paths: &[PathBuf], at: &str, json: bool) -> Result<(), Failure> {
    reading.file.expect_every_game()?;
    let (catalog, lang) = (studio.catalog(), studio.lang());
    let reader = reading.reader(catalog);
    let mut library = Library::new(catalog.clone());
    let mut first_game = None;
    for file in gather(paths)? {
        let name = source::name(&file.0);
        let read = with_games(catalog, &reader, &file, |document| {
            first_game = first_game.take().or_else(|| Some(document.game(0).ok()?.game));
            index(document, &drop)
        });
        let runs = read.map_err(|error| source::in_file(&name, error.message()))?.unwrap_or_default();
        if runs.iter().any(|run| run.refused > 0) && file.1 != Ok(Meant::Perhaps) {
            source::tell_notes(&name, &Index::report(runs.iter()), lang);
        }
        library.extend(&name, runs.into_iter().flat_map(|run| run.listings));
    }
    let (game, position) = position_at(studio, reading, &library, first_game, at)?;
    let found = library.explore(game.entry(), &position, true);
    let mut out = Output::new();
    if json {
        let moves: Vec<Value> = found.moves.iter().map(to_json).collect();
        out.json(&json!({ "games": found.games, "moves": moves }).to_string())?;
    } else {
        out.line(found.summary().get(lang))?;
        continuations(&found, lang).iter().try_for_each(|line| out.line(line))?;
    }
    out.finish()
}

fn to_json(mv: &Continuation) -> Value {
    json!({
        "id": mv.id, "games": mv.games,
        "wins": mv.wins, "draws": mv.draws, "losses": mv.losses, "score": mv.score(),
    })
}

/// The position after some moves: in the game and on the board that the files have, unless the switches say.
fn position_at(
    studio: &Studio,
    reading: &Reading,
    library: &Library,
    first: Option<Match>,
    at: &str,
) -> Result<(Match, Position), Failure> {
    let catalog = studio.catalog();
    let given = reading.game.as_deref().map(|id| catalog.get(id)).transpose().map_err(Failure::from)?;
    let fallback = || catalog.get("gomoku").or_else(|error| catalog.entries().first().ok_or(error));
    let entry = given.or(first.as_ref().map(Match::entry)).map_or_else(fallback, Ok)?;
    let mut options = match (&first, library.usual_size()) {
        (_, Some(size)) if entry.info().id == "gomoku" => Options::new().with("size", size as i64),
        (Some(first), _) if first.entry().info().id == entry.info().id => first.options().clone(),
        _ => Options::new(),
    };
    reading.options().iter().for_each(|(key, value)| options.set(key, value.clone()));
    let game = if at.trim().is_empty() {
        Match::builder(entry).options(options).build()?
    } else {
        let read = reading.file.reader(catalog).game(entry.info().id).options(options).read(at.as_bytes());
        read.map_err(|refusal| source::in_file("--at", refusal.error.message()))?.game
    };
    let position = game.position().clone();
    Ok((game, position))
}
