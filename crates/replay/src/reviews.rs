//! `teban-replay review`, of many games at once: on all cores, written out, and summed up for each player.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use teban_cli::__private::{Studio, at_main_end, columns, complain, write_file};
use teban_engine::formats::Format;
use teban_engine::review::{Kind, Review};
use teban_engine::{Error, Lang, Match, Text, Turn, Verdict, Viewer, tr};

use crate::gathering::{Found, Meant, with_games};
use crate::output::{self, Failure, Output};
use crate::review;
use crate::source::{self, Reading};

/// A game, and where it is from.
struct Listed {
    path: PathBuf,
    /// Its number in a collection.
    index: Option<usize>,
    game: Match,
}

/// What a player's games come to.
#[derive(Default, Serialize)]
struct Tally {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    moves: usize,
    blunders: usize,
    mistakes: usize,
    inaccuracies: usize,
    missed_wins: usize,
    missed_defences: usize,
}

/// Where reviewed games are written, and how.
pub(crate) struct Destination {
    pub folder: PathBuf,
    pub format: Format,
}

pub(crate) fn run(
    studio: &Studio,
    reading: &Reading,
    files: &[Found],
    how: &review::ReviewArgs,
) -> Result<(), Failure> {
    let lang = studio.lang();
    let (games, mut faults) = read(studio, reading, files);
    if games.is_empty() && faults.is_empty() {
        return Err(tr!("no game was found to review").into());
    }
    let destination = how.destination()?;
    let bar = output::progress(games.len(), &tr!("Reviewing"), lang);
    let review_one = |(listed, name): (&Listed, String)| -> Result<Review, Text> {
        let in_file = |cause: &Text| source::in_file(&listed.name(), cause);
        let review = review::reviewer(&listed.game, how.nodes).map_err(|error| in_file(error.message()))?.finish();
        if let Some(destination) = &destination {
            destination.write(&name, &listed.game, &review, lang).map_err(|cause| in_file(&cause))?;
        }
        bar.inc(1);
        Ok(review)
    };
    let reviews: Vec<_> = games.par_iter().zip(file_names(&games)).map(review_one).collect();
    bar.finish_and_clear();
    let mut reviewed = Vec::new();
    for (listed, review) in games.iter().zip(reviews) {
        match review {
            Ok(review) => reviewed.push((listed, review)),
            Err(fault) => faults.push(fault),
        }
    }
    faults.iter().for_each(|cause| complain(&tr!("error: {cause}"; cause), lang));
    print(&reviewed, how.json, lang)?;
    if faults.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn read(studio: &Studio, reading: &Reading, files: &[Found]) -> (Vec<Listed>, Vec<Text>) {
    let (reader, mut games, mut faults) = (reading.reader(studio.catalog()), Vec::new(), Vec::new());
    for file @ (path, meant) in files {
        let mut refuse = |index, error: &Error| faults.push(source::in_file(&name(path, index), error.message()));
        let read = with_games(studio.catalog(), &reader, file, |document| {
            let wanted = reading.file.index.map_or(0..document.count(), |number| number.get() - 1..number.get());
            for at in wanted {
                let index = (document.count() > 1).then_some(at + 1);
                match document.game(at) {
                    Ok(opened) => games.push(Listed { path: path.clone(), index, game: at_main_end(opened.game) }),
                    Err(_) if *meant == Ok(Meant::Perhaps) => {}
                    Err(refusal) => refuse(index, &refusal.error),
                }
            }
        });
        if let Err(error) = read {
            refuse(None, &error);
        }
    }
    (games, faults)
}

fn name(path: &Path, index: Option<usize>) -> String {
    source::numbered(&source::name(path), index)
}

impl Listed {
    fn name(&self) -> String {
        name(&self.path, self.index)
    }
}

/// A name for each game's file, no two alike.
fn file_names(games: &[Listed]) -> Vec<String> {
    let mut used = BTreeMap::<String, usize>::new();
    let name = |listed: &Listed| {
        let stem = listed
            .path
            .file_stem()
            .filter(|_| listed.path.is_file())
            .map_or("game".into(), |stem| stem.to_string_lossy());
        let name = stem.into_owned() + &listed.index.map(|index| format!("-{index}")).unwrap_or_default();
        let count = used.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { format!("{name}.reviewed") } else { format!("{name}.reviewed-{count}") }
    };
    games.iter().map(name).collect()
}

impl Destination {
    /// A game that SGF cannot hold is written as a record.
    fn write(&self, name: &str, game: &Match, review: &Review, lang: Lang) -> Result<(), Text> {
        let mut game = game.clone();
        review.annotate(&mut game, lang);
        let format = if game.entry().info().id == "gomoku" { self.format } else { Format::Json };
        let written = format.export(&game).map_err(|error| error.message().clone())?;
        let path = self.folder.join(format!("{name}.{}", format.extension()));
        write_file(&path, &written.bytes)
            .map_err(|cause| source::in_file(&source::name(&path), &cause.to_string().into()))
    }
}

fn tallies(reviewed: &[(&Listed, Review)], lang: Lang) -> BTreeMap<String, Tally> {
    let mut tallies = BTreeMap::<String, Tally>::new();
    for (Listed { game, .. }, review) in reviewed {
        let (steps, outcome) = (game.steps(0..game.ply(), Viewer::Spectator), game.outcome());
        for seat in 0..game.players().len() {
            let tally = tallies.entry(game.player_name(seat).get(lang).to_owned()).or_default();
            let verdict = outcome.as_ref().map(|outcome| outcome.verdicts[seat]);
            let count = |fits: &dyn Fn(Kind) -> bool| {
                review.remarks.iter().filter(|remark| remark.seat == seat && fits(remark.kind)).count()
            };
            tally.games += 1;
            tally.wins += usize::from(verdict == Some(Verdict::Win));
            tally.draws += usize::from(verdict == Some(Verdict::Draw));
            tally.losses += usize::from(verdict == Some(Verdict::Loss));
            tally.moves += steps.iter().filter(|step| step.mover == Turn::Seat(seat) && !step.automated).count();
            tally.blunders += count(&|kind| kind.symbol() == Kind::Blunder.symbol());
            tally.mistakes += count(&|kind| kind == Kind::Mistake);
            tally.inaccuracies += count(&|kind| kind == Kind::Inaccuracy);
            tally.missed_wins += count(&|kind| kind == Kind::MissedWin);
            tally.missed_defences += count(&|kind| kind == Kind::MissedDefence);
        }
    }
    tallies
}

fn print(reviewed: &[(&Listed, Review)], json: bool, lang: Lang) -> Result<(), Failure> {
    let (mut out, tallies) = (Output::new(), tallies(reviewed, lang));
    if json {
        let describe = |(listed, review): &(&Listed, Review)| {
            let mut json = review::to_json(&listed.game, review, lang);
            json["file"] = source::name(&listed.path).into();
            json["index"] = listed.index.into();
            json
        };
        let games: Vec<_> = reviewed.iter().map(describe).collect();
        // The first game's fields stand at the top too, where a program that asks about one file reads them.
        let mut json = games.first().cloned().unwrap_or_else(|| json!({}));
        json["games"] = games.into();
        json["players"] = json!(tallies);
        out.json(&json.to_string())?;
        return out.finish();
    }
    for (listed, review) in reviewed {
        out.line(source::in_file(&listed.name(), &review.summary.first().cloned().unwrap_or_default()).get(lang))?;
    }
    let headings = [
        tr!("Player"),
        tr!("Won"),
        tr!("Drawn"),
        tr!("Lost"),
        tr!("Moves"),
        "??".into(),
        "?".into(),
        "?!".into(),
        Kind::MissedWin.name(),
        Kind::MissedDefence.name(),
    ];
    let row = |(name, tally): (String, Tally)| {
        let Tally {
            wins, draws, losses, moves, blunders, mistakes, inaccuracies, missed_wins, missed_defences, ..
        } = tally;
        let counts = [0, wins, draws, losses, moves, blunders, mistakes, inaccuracies, missed_wins, missed_defences];
        let mut row = counts.map(|count| count.to_string());
        row[0] = name;
        row
    };
    let rows: Vec<_> = [headings.map(|heading| heading.get(lang).to_owned())]
        .into_iter()
        .chain(tallies.into_iter().map(row))
        .collect();
    out.line("")?;
    columns(&rows, 1).iter().try_for_each(|line| out.line(line))?;
    out.finish()
}
