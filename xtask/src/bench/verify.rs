//! How fast files are read and checked, as `teban-replay verify` does it on one thread, and how
//! long a seek in a long game takes.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use teban_engine::formats::{Format, Reader};
use teban_engine::review::Study;
use teban_engine::{Catalog, Match, Options, Record, Rng};

use super::median;

const ROUNDS: usize = 5;
/// The moves in each set of short games.
const CORPUS_MOVES: usize = 200_000;
const SEEK_GAME: usize = 100_000;
const SEEKS: usize = 1000;
/// The rows of a move list that are drawn after a seek.
const SHOWN_ROWS: usize = 40;

pub fn run() -> Result<()> {
    let (catalog, mut rng) = (Catalog::builtin(), Rng::new(1));
    let reader = Reader::new(&catalog);
    println!("{:<34}{:>8}{:>11}{:>14}", "Input", "files", "moves", "moves/s");
    let mut long_games = Vec::new();
    for length in [SEEK_GAME, Record::MAX_MOVES] {
        let game = long_janken(&catalog, length, &mut rng)?;
        measure(&reader, "janken, one record", std::slice::from_ref(&game), Format::Json)?;
        long_games.push(game);
    }
    for (id, options) in [
        ("shephy", Options::new()),
        ("stones", Options::new()),
        ("tictactoe", Options::new()),
        ("gomoku", Options::new().with("rule", "renju")),
    ] {
        let games = short_games(&catalog, id, &options, &mut rng)?;
        let formats: &[Format] =
            if id == "gomoku" { &[Format::Json, Format::Sgf, Format::Psq] } else { &[Format::Json] };
        for &format in formats {
            measure(&reader, &format!("{id} {options}"), &games, format)?;
        }
    }
    seek(reader.read(long_games[0].record().to_json().as_bytes())?.game, &mut rng);
    Ok(())
}

fn measure(reader: &Reader<'_>, name: &str, games: &[Match], format: Format) -> Result<()> {
    let files = games.iter().map(|game| Ok(format.write(game)?.text)).collect::<Result<Vec<String>>>()?;
    let moves: usize = games.iter().map(Match::ply).sum();
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for file in &files {
            black_box(reader.read(file.as_bytes())?);
        }
        times.push(start.elapsed());
    }
    let name = format!("{}, {}", name.trim_end(), format.id());
    println!("{name:<34}{:>8}{moves:>11}{:>14.0}", files.len(), moves as f64 / median(&mut times).as_secs_f64());
    Ok(())
}

fn seek(game: Match, rng: &mut Rng) {
    let mut study = Study::new(game);
    let mut time_one = |_| {
        let (ply, start) = (rng.below(SEEK_GAME as u64) as usize, Instant::now());
        study.seek(ply);
        black_box((study.scene(), study.rows(ply..ply + SHOWN_ROWS)));
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..SEEKS).map(&mut time_one).collect();
    let (middle, longest) = (median(&mut times), times[SEEKS - 1]);
    println!(
        "\nA seek in {SEEK_GAME} moves, with its scene and {SHOWN_ROWS} rows: median {middle:.2?}, longest {longest:.2?}"
    );
}

fn long_janken(catalog: &Catalog, length: usize, rng: &mut Rng) -> Result<Match> {
    let rich = Options::new().with("medals", 1_000_000_000).with("hopper", 1_000_000_000);
    random_game(catalog, "janken", &rich, length, rng)
}

fn short_games(catalog: &Catalog, id: &str, options: &Options, rng: &mut Rng) -> Result<Vec<Match>> {
    let (mut games, mut moves) = (Vec::new(), 0);
    while moves < CORPUS_MOVES {
        let game = random_game(catalog, id, options, usize::MAX, rng)?;
        moves += game.ply();
        games.push(game);
    }
    Ok(games)
}

/// Random moves to the end or up to `length`, never leaving a Janken machine.
fn random_game(catalog: &Catalog, id: &str, options: &Options, length: usize, rng: &mut Rng) -> Result<Match> {
    let mut position = catalog.get(id)?.start(options)?;
    let mut record = Record::new(id, options.clone());
    while let Some(id) = position.draw(rng).filter(|_| record.moves.len() < length) {
        if id != "cash-out" {
            position.play(&id)?;
            record.moves.push(id);
        }
    }
    Ok(Match::load(catalog, &record)?)
}
