//! What a release stored must always open whole. The files in `assets/frozen` never change.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use teban_engine::review::Review;
use teban_engine::{Catalog, Match, Record};

use crate::home::Home;

const RENJU: &str = "playing/20261225-100151-gomoku-5c9f4b7f.json";
const KILLED_JANKEN: &str = "playing/20261225-100152-janken-2408df1e.json";

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/frozen").join(name)
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

fn old_home() -> Home {
    let home = Home::new();
    copy_folder(&frozen("0.1.0/data"), &home.data);
    home
}

/// What a command prints, with single spaces. It must have nothing to complain of.
fn words(home: &Home, arguments: &str) -> String {
    let run = home.run(arguments, "");
    assert!(run.ok && run.err.is_empty(), "{}", run.err);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn records_autosaves_and_studies_keep_every_field() {
    let shelves =
        ["0.1.0/data/records", "0.1.0/data/playing", "0.1.0/data/studies", "0.2.0/data/records", "0.2.0/data/studies"];
    let files = shelves.into_iter().flat_map(|shelf| fs::read_dir(frozen(shelf)).unwrap());
    let mut paths: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "json"));
    assert_eq!(paths.len(), 12);
    for path in paths {
        let json = fs::read_to_string(&path).unwrap();
        let game = Match::load(&Catalog::builtin(), &Record::from_json(&json).unwrap()).unwrap();
        let [before, after] = [json, game.record().to_json()].map(|json| serde_json::from_str::<Value>(&json).unwrap());
        for (key, value) in before.as_object().unwrap() {
            assert_eq!(&after[key], value, "{key} of {}", path.display());
        }
    }
}

#[test]
fn a_link_holds_its_record() {
    let link = fs::read_to_string(frozen("0.1.0/link.txt")).unwrap();
    let record = fs::read_to_string(frozen("0.1.0/data").join(RENJU)).unwrap();
    assert_eq!(Record::from_link(link.trim()).unwrap(), Record::from_json(&record).unwrap());
}

#[test]
fn autosaves_go_on_with_their_journals() {
    let home = old_home();
    assert!(home.run(&format!("resume data/{RENJU}"), "f6\n").ok);
    assert_eq!(home.record(&format!("data/{RENJU}")).moves, ["h8", "h9", "i9", "g7", "f6"]);

    let janken = format!("data/{KILLED_JANKEN}");
    assert!(home.record(&janken).moves.len() < 521);
    assert!(home.run(&format!("resume {janken}"), "").ok);
    assert_eq!(home.record(&janken).moves.len(), 521);
}

#[test]
fn the_statistics_the_memory_and_the_purse_open() {
    let home = old_home();
    assert!(words(&home, "stats").ends_with("Stones Easy 1 0 0 0 - Janken Fever Solo 1 0 0 0 14"));
    assert_eq!(
        words(&home, "memory"),
        "N:0 Y:1 X:1 N:1 Y:0 X:0 N:2 Y:2 X:2 N:3 Y:0 X:1 N:4 Y:0 X:2 N:5 Y:1 X:2 N:6 Y:2 X:0"
    );
    assert_eq!(words(&home, "purse"), "Your purse holds 14 medals.");
}

#[cfg(unix)]
#[test]
fn the_settings_hold() {
    let home = old_home();
    let mut pty = crate::pty::Pty::start(&home, "");
    pty.click("Settings");
    pty.see("0.25 s a step");
    pty.see("+- Settings -");
    let mut pty = crate::pty::Pty::start(&home, "");
    pty.click("  Gomoku  ");
    pty.see("Computer (Easy)");
}

#[test]
fn a_kept_review_opens() {
    let json = fs::read_to_string(frozen("0.2.0/data/studies/20261229-045813-tictactoe-28a5dd2f.json")).unwrap();
    let game = Match::load(&Catalog::builtin(), &Record::from_json(&json).unwrap()).unwrap();
    assert_eq!(Review::kept_in(&game).unwrap().losing_step, Some(2));
}

#[test]
fn puzzles_and_collections_open_from_a_data_folder_and_from_a_backup() {
    let (copied, restored) = (Home::new(), Home::new());
    copy_folder(&frozen("0.2.0/data"), &copied.data);
    fs::copy(frozen("0.2.0/backup.json"), restored.path("backup.json")).unwrap();
    assert_eq!(words(&restored, "restore backup.json"), "Games added: 4. Collections added: 1.");
    for home in [copied, restored] {
        assert!(words(&home, "library").ends_with("Games: 6 of 6"));
        assert!(words(&home, "library search player:ando result:won").ends_with("Games: 1 of 1"));
        let mut worksheet = home.command("puzzle --due --worksheet sheet.html");
        assert!(worksheet.env("TEBAN_TODAY", "2026-12-30").output().unwrap().status.success());
        assert_eq!(fs::read_to_string(home.path("sheet.html")).unwrap().matches("<svg").count(), 2);
        assert!(words(&home, "puzzle --daily").contains("to play"));
    }
}
