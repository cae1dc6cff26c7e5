//! Nothing is lost when files are damaged, unreadable or out of reach.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::home::{Home, finish};

const LONG_GAME: &str = "play stones -o stones=5000 -o first_max=1 --players human,human";
const JOURNAL: &str = ".g.json.journal";

/// Types moves, and waits until the last has been shown, and so saved. The output stays open.
fn play(child: &mut Child, moves: usize) {
    child.stdin.as_mut().unwrap().write_all("1\n".repeat(moves).as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.filter(|line| line.contains("player: ")).take(moves).count(), moves);
}

/// A game of 520 moves in `g.json`, whose last 20 are only in its journal.
fn killed_game() -> Home {
    let home = Home::new();
    let mut child = home.command(&format!("{LONG_GAME} --save g.json")).spawn().unwrap();
    play(&mut child, 520);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(home.record("g.json").moves.len(), 500);
    home
}

#[test]
fn a_journal_that_cannot_be_read_is_never_erased() {
    let home = killed_game();
    let journal = fs::read(home.path(JOURNAL)).unwrap();
    fs::remove_file(home.path(JOURNAL)).unwrap();
    fs::create_dir(home.path(JOURNAL)).unwrap();
    let run = home.run("resume g.json", "1\n");
    assert!(!run.ok && run.err.contains(JOURNAL), "{}", run.err);
    assert_eq!(home.record("g.json").moves.len(), 500);
    fs::remove_dir(home.path(JOURNAL)).unwrap();

    let mut damaged = journal.clone();
    let place = damaged.len() - 10;
    damaged[place] = 0xff;
    fs::write(home.path(JOURNAL), &damaged).unwrap();
    let run = home.run("resume g.json", "");
    assert!(run.ok && run.err.contains("opens after 517 moves"), "{}", run.err);
    assert_eq!(fs::read(home.path("g.journal.damaged-1")).unwrap(), damaged);
}

#[test]
fn moves_that_could_not_be_saved_are_saved_on_leaving() {
    let home = Home::new();
    fs::create_dir(home.path("games")).unwrap();
    let mut child = home.command(&format!("{LONG_GAME} --save games/g.json")).spawn().unwrap();
    play(&mut child, 1);
    fs::rename(home.path("games"), home.path("away")).unwrap();
    play(&mut child, 5);
    fs::rename(home.path("away"), home.path("games")).unwrap();
    let run = finish(child, "");
    assert!(run.ok && run.err.contains("Cannot save"), "{}", run.err);
    assert_eq!(home.record("games/g.json").moves.len(), 6);
}

#[test]
fn drafts_that_a_killed_copy_left_are_swept_away() {
    let home = Home::new();
    let drafts = [home.path(".g.json.4242.tmp"), home.path(".notes.txt.4242.tmp")];
    drafts.iter().for_each(|draft| fs::write(draft, "{").unwrap());
    home.run(&format!("{LONG_GAME} --save g.json"), "1\n");
    assert_eq!(drafts.map(|draft| draft.exists()), [false, true]);
}

#[test]
fn a_link_is_resumed() {
    let home = Home::new();
    home.run("play tictactoe --players human,human --save t.json", "b2\n");
    let run = home.run(&format!("resume https://example.org/#{}", home.record("t.json").to_link()), "a1\n");
    assert!(run.ok, "{}", run.err);
    assert_eq!(home.shelf("playing")[0].moves, ["b2", "a1"]);
}
