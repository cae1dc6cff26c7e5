//! The data folder under stress.

use std::fs;
use std::io::Write;

use teban_engine::{Catalog, Match};
use tempfile::TempDir;

use super::{GameFile, Shelf, Store, load_game};
use crate::store::settings::Settings;
use crate::testing::game;

#[test]
fn updates_from_many_copies_all_count() {
    let folder = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            let store = Store::at(folder.path());
            scope
                .spawn(move || (0..10).for_each(|_| _ = store.update(|settings: &mut Settings| settings.beat_ms += 1)));
        }
    });
    assert_eq!(Store::at(folder.path()).read::<Settings>().beat_ms, Settings::default().beat_ms + 40);
}

#[test]
fn each_damaged_file_is_kept_and_a_newer_one_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let (store, path) = (Store::at(folder.path()), folder.path().join("settings.json"));
    for (damage, number) in [&b"{\"format\":1,"[..], b"\xff\xfe"].into_iter().zip(1..) {
        fs::write(&path, damage).unwrap();
        store.update(|settings: &mut Settings| settings.bell = false);
        assert_eq!(fs::read(folder.path().join(format!("settings.json.damaged-{number}"))).unwrap(), damage);
        assert_eq!((store.take_notices().len(), store.read::<Settings>().bell), (1, false));
    }
    fs::write(&path, r#"{"format":2}"#).unwrap();
    store.update(|settings: &mut Settings| settings.bell = false);
    assert_eq!(fs::read_to_string(&path).unwrap(), r#"{"format":2}"#);
    assert!(store.take_notices()[0].to_string().contains("newer"));
}

#[test]
fn a_long_game_is_seldom_rewritten_and_loses_no_move() {
    let (folder, catalog) = (TempDir::new().unwrap(), Catalog::builtin());
    let path = folder.path().join("long.json");
    let mut game = game(&catalog, "stones", "stones=100000 first_max=1", "human,human");
    let take = |game: &mut Match| game.force("1").unwrap();
    (0..1000).for_each(|_| _ = take(&mut game));
    let mut file = GameFile::new(&path);
    file.write(&game).unwrap();
    let mut rewrites = 0;
    for _ in 0..9000 {
        take(&mut game);
        file.append(&game, "1").unwrap();
        rewrites += usize::from(!file.is_behind());
    }
    assert!((1..12).contains(&rewrites) && file.is_behind(), "{rewrites}");
    // As a process that is killed in the middle of a line leaves it.
    file.claim().unwrap().write_all(b"\"1").unwrap();
    drop(file);
    assert_eq!(load_game(&catalog, &path).ok().unwrap().record(), game.record());

    game.undo();
    super::write_atomically(&path, game.record().to_json().as_bytes(), false).unwrap();
    assert_eq!(load_game(&catalog, &path).ok().unwrap().ply(), game.ply(), "a stale journal is ignored");
}

#[test]
fn an_open_game_is_neither_listed_nor_taken() {
    let (folder, catalog) = (TempDir::new().unwrap(), Catalog::builtin());
    let store = Store::at(folder.path());
    let path = store.shelf(Shelf::Unfinished).join("open.json");
    let mut file = GameFile::new(&path);
    file.write(&game(&catalog, "tictactoe", "", "")).unwrap();
    assert_eq!(store.games(Shelf::Unfinished, &catalog).count(), 0);
    assert!(GameFile::new(&path).claim().is_err());
    drop(file);
    assert_eq!(store.games(Shelf::Unfinished, &catalog).count(), 1);
    assert_eq!(store.games(Shelf::Unfinished, &Catalog::new()).count(), 0);
    assert!(path.exists(), "another program's game is not damaged");
}
