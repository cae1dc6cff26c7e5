//! How long a collection takes to import and index, and a position to look up in it.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use teban_engine::formats::{Format, Reader};
use teban_engine::library::{Index, Library};
use teban_engine::{Catalog, Match, Next, Rng};

use super::median;
use crate::shell::{cargo, run as run_command, target_folder};

const SIZES: [usize; 2] = [20_000, 200_000];
const MOVES: usize = 40;
/// The plies of the first game whose positions are looked up.
const LOOKED_UP: [usize; 5] = [0, 1, 3, 10, 39];

pub fn run() -> Result<()> {
    run_command(&mut cargo("build --release --bin teban"))?;
    let (catalog, mut rng) = (Catalog::builtin(), Rng::new(1));
    let games = (0..SIZES[1]).map(|_| Ok(Format::Sgf.write(&random_game(&catalog, &mut rng)?)?.text));
    let games: Vec<String> = games.collect::<Result<_>>()?;
    println!(
        "{:>8}{:>8}{:>10}{:>9}{:>27}{:>21}",
        "games", "MB", "import s", "peak MB", "time a game, to the first", "slowest look-up ms"
    );
    let mut first = None;
    for size in SIZES {
        let file = games[..size].concat();
        let (seconds, peak) = import(&file, size)?;
        let ratio = seconds / size as f64 / *first.get_or_insert(seconds / size as f64);
        let (megabytes, ms) = (file.len() as f64 / 1e6, look_up(&catalog, &file)? * 1e3);
        println!("{size:>8}{megabytes:>8.1}{seconds:>10.2}{peak:>9}{ratio:>27.2}{ms:>21.2}");
    }
    Ok(())
}

/// Stones near the centre, so that games share their openings as real ones do.
fn random_game(catalog: &Catalog, rng: &mut Rng) -> Result<Match> {
    let mut game = Match::builder(catalog.get("gomoku")?).players(["human", "human"]).build()?;
    while game.ply() < MOVES {
        let reach = 1 + game.ply().isqrt() as u64;
        let [column, row] = [(); 2].map(|()| 7 - reach.min(7) + rng.below(2 * reach.min(7) + 1));
        let id =
            if game.ply() == 0 { "h8".to_owned() } else { format!("{}{}", char::from(b'a' + column as u8), row + 1) };
        if game.force(&id).is_ok() && game.next() == Next::Over {
            game.delete();
        }
    }
    Ok(game)
}

/// The seconds that `teban library import` takes, and its peak of memory, which only Linux tells.
fn import(file: &str, games: usize) -> Result<(f64, String)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("games.sgf"), file)?;
    let mut teban = Command::new(target_folder()?.join("release/teban"));
    teban.args(["library", "import", "games.sgf"]).env("TEBAN_DATA_DIR", "data").current_dir(folder.path());
    let start = Instant::now();
    let mut child = teban.stdout(std::process::Stdio::piped()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        peak = peak_kilobytes(child.id()).or(peak);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let seconds = start.elapsed().as_secs_f64();
    let said = String::from_utf8(child.wait_with_output()?.stdout)?;
    ensure!(said.contains(&games.to_string()), "not every game was imported: {said}");
    Ok((seconds, peak.map_or("-".to_owned(), |kilobytes| (kilobytes / 1000).to_string())))
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

fn look_up(catalog: &Catalog, file: &str) -> Result<f64> {
    let reader = Reader::new(catalog);
    let document = reader.open(file.as_bytes())?;
    let mut library = Library::new(catalog.clone());
    library.extend("0", Index::of(&document, 0..document.count()).listings);
    let game = document.game(0)?.game;
    let time = |ply| {
        let position = game.position_at(ply);
        median(&mut [(); 9].map(|()| {
            let start = Instant::now();
            assert!(library.explore(game.entry(), &position, false).games > 0);
            start.elapsed()
        }))
        .as_secs_f64()
    };
    LOOKED_UP.into_iter().map(time).reduce(f64::max).context("there are plies")
}
