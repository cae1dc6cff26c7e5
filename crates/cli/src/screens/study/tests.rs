use std::fs;
use std::path::Path;

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use teban_engine::formats::Reader;
use teban_engine::{Catalog, Record};
use tempfile::TempDir;

use super::{Board, LibraryScreen, screen_for};
use crate::store::Shelf;
use crate::testing::{Rig, game};
use crate::ui::Key;

const LOST: &str = r#"{"format": 1, "game": "tictactoe", "rules": 1, "players": ["best", "human"],
    "moves": ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]}"#;

fn opening(path: &Path, content: &str) -> Rig {
    fs::write(path, content).unwrap();
    Rig::new(Catalog::builtin(), |context| {
        let reader = Reader::new(&context.catalog);
        screen_for(context, &reader.open(content.as_bytes()).unwrap(), None, path).unwrap()
    })
}

fn studying(moves: &str) -> Rig {
    let mut gomoku = game(&Catalog::builtin(), "gomoku", "", "human,human");
    for id in moves.split_whitespace() {
        gomoku.force(id).unwrap();
    }
    Rig::new(Catalog::builtin(), |context| Box::new(Board::new(context, gomoku)))
}

fn record_in(path: &Path) -> Record {
    Record::from_json(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn a_lost_game_is_reviewed_retried_and_saved_with_both_lines() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("lost.json");
    let mut rig = opening(&path, LOST);
    rig.keys("v");
    rig.wait_for("O lost the game at move 2, b1.");
    rig.keys("t/a1\n");
    rig.wait_for("3/3");
    assert_eq!(fs::read_to_string(&path).unwrap(), LOST);
    assert_eq!(rig.saved(Shelf::Studies)[0].record().variations.len(), 1);
    rig.keys("q\n");
    let record = record_in(&path);
    assert_eq!((record.moves.len(), &*record.variations[0].moves[0], record.variations[0].moves.len()), (7, "a1", 2));
    assert!(!rig.app.is_running());
}

#[test]
fn a_record_that_changed_while_it_was_studied_is_not_saved_over() {
    let folder = TempDir::new().unwrap();
    let (path, changed) = (folder.path().join("game.json"), LOST.replace("best", "hard"));
    let mut rig = opening(&path, LOST);
    fs::write(&path, &changed).unwrap();
    rig.keys("cmine\ns");
    rig.find("changed elsewhere");
    rig.keys("\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), changed);
    assert_eq!(record_in(&folder.path().join("game-2.json")).comments[0].text, "mine");
}

#[test]
fn saving_on_the_way_out_offers_another_name_if_the_record_has_just_changed() {
    let folder = TempDir::new().unwrap();
    let (path, changed) = (folder.path().join("game.json"), LOST.replace("best", "hard"));
    let mut rig = opening(&path, LOST);
    rig.keys("cmine\nq");
    rig.find("Save to game.json");
    fs::write(&path, &changed).unwrap();
    rig.keys("\n");
    assert!(rig.app.is_running());
    rig.find("changed elsewhere");
    rig.keys("\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), changed);
    assert_eq!(record_in(&folder.path().join("game-2.json")).comments[0].text, "mine");
}

#[test]
fn a_finished_game_is_one_key_from_its_review() {
    let mut rig = Rig::playing("tictactoe", "", "human,human");
    rig.keys("5219743v");
    rig.wait_for("O lost the game at move 2");
}

#[test]
fn variations_are_walked_commented_promoted_and_deleted() {
    let folder = TempDir::new().unwrap();
    let mut rig =
        opening(&folder.path().join("a.sgf"), "(;SZ[9]PB[\u{1b}[31mAnn];B[ee](;W[ed];B[aa])(;W[dd]C[\u{1b}[2Jhm]))");
    rig.keys(" ");
    rig.wait_for("3/3");
    rig.click("└ d6");
    rig.find("2/2");
    assert!(!rig.screen().contains('\u{1b}'));
    rig.keys("c");
    rig.press(Key::Delete);
    rig.keys("better\nu");
    rig.press(Key::Down);
    rig.keys("dj\ns\n");
    let record = record_in(&folder.path().join("a.json"));
    assert_eq!(
        (record.moves.join(" "), record.variations.len(), &*record.comments[0].text),
        ("e5 d6".into(), 0, "better")
    );
}

#[test]
fn a_damaged_file_opens_at_its_valid_beginning_and_is_not_saved_over() {
    let folder = TempDir::new().unwrap();
    let (path, damaged) = (folder.path().join("cut.json"), &LOST[..LOST.find("c3").unwrap()]);
    let mut rig = opening(&path, damaged);
    rig.find("cut short");
    rig.keys("s\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    assert_eq!(record_in(&folder.path().join("cut-2.json")).moves, ["b2", "b1", "a1"]);
}

#[test]
fn stones_set_by_hand_are_analysed() {
    let empty = game(&Catalog::builtin(), "gomoku", "size=9", "human,human");
    let mut rig = Rig::new(Catalog::builtin(), |context| Box::new(Board::new(context, empty)));
    rig.keys("e/b5\n/c5\n/d5\n/e5\nwel");
    rig.wait_for("win in 1");
    assert_eq!(rig.saved(Shelf::Studies).len(), 1);
}

#[test]
fn a_comment_outlasts_escape_and_ctrl_c() {
    let mut rig = studying("h8");
    rig.keys("cfirst");
    rig.press(Key::Esc);
    rig.find("The comment has changed");
    rig.keys("\nc, second");
    rig.send(Event::Key(KeyEvent::new(Key::Char('c'), KeyModifiers::CONTROL)));
    assert_eq!(rig.saved(Shelf::Studies)[0].comment(), Some("first, second"));
}

#[test]
fn a_study_that_cannot_be_kept_is_not_left_without_a_question() {
    let mut rig = studying("h8");
    fs::write(rig.context.store.shelf(Shelf::Studies), "in the way").unwrap();
    rig.keys("cmine\nq");
    rig.find("Leave, and lose them");
}

#[test]
fn a_board_is_marked_turned_and_merged_into() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("other.sgf");
    fs::write(&path, "(;SZ[15];B[hh];W[ig];B[ii])").unwrap();
    let mut rig = studying("h8 h9 h10");
    rig.find("Freestyle");
    rig.find("Kansei");
    rig.keys(&format!("a\n/a1\nrM{}\n", path.display()));
    rig.find("New moves: 2.");
    let record = rig.saved(Shelf::Studies)[0].record();
    assert_eq!((record.variations.len(), record.annotations[0].with.labels.get("a1")), (1, Some(&"A".into())));
}

#[test]
fn looking_for_help_in_an_unfinished_game_marks_it() {
    let unfinished = game(&Catalog::builtin(), "tictactoe", "", "human,best");
    let mut rig = Rig::new(Catalog::builtin(), |context| {
        let shelf = context.store.shelf(Shelf::Unfinished);
        fs::create_dir_all(&shelf).unwrap();
        fs::write(shelf.join("game.json"), unfinished.record().to_json()).unwrap();
        Box::new(LibraryScreen::saved(context))
    });
    rig.keys("\n");
    assert!(!rig.saved(Shelf::Unfinished)[0].is_assisted());
    rig.keys("l");
    assert!(rig.saved(Shelf::Unfinished)[0].is_assisted());
}

#[test]
fn pasted_moves_open_from_the_list_and_draw_at_any_size() {
    let mut rig = Rig::new(Catalog::builtin(), |context| Box::new(LibraryScreen::saved(context)));
    rig.keys("oh8 h9 h8x\n");
    rig.find("already taken");
    rig.press(Key::End);
    rig.find("2 White: h9");
    rig.keys("/a1\n");
    for (width, height) in [(40, 12), (41, 60), (76, 13), (200, 12), (80, 24)] {
        rig.resize(width, height);
        rig.find("3/3");
    }
    rig.press(Key::Esc);
    rig.find("Your games");
    assert_eq!(rig.saved(Shelf::Studies)[0].ply(), 3);
}

#[test]
fn only_a_whole_record_in_the_data_folder_is_saved_over() {
    let cut_short = &LOST[..LOST.find("c3").unwrap()];
    for shelf in [Shelf::Studies, Shelf::Finished] {
        for (name, content) in [("club.sgf", "(;B[hh];W[ig])"), ("cut.txt", cut_short)] {
            let mut rig = Rig::new(Catalog::builtin(), |context| {
                let path = context.store.shelf(shelf).join(name);
                fs::create_dir_all(context.store.shelf(shelf)).unwrap();
                fs::write(&path, content).unwrap();
                let reader = Reader::new(&context.catalog);
                screen_for(context, &reader.open(content.as_bytes()).unwrap(), None, &path).unwrap()
            });
            rig.keys("cmine\n");
            rig.send(Event::Key(KeyEvent::new(Key::Char('c'), KeyModifiers::CONTROL)));
            assert_eq!(fs::read_to_string(rig.context.store.shelf(shelf).join(name)).unwrap(), content);
            assert_eq!(rig.saved(Shelf::Studies)[0].record().comments[0].text, "mine");
        }
    }
}

#[test]
fn full_width_characters_are_keys_on_the_board_and_stay_in_comments_and_paths() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("棋譜（１）.json");
    let mut rig = studying("h8");
    rig.keys("ｃ好棋，Ａ！\nｓ");
    rig.press(Key::Delete);
    rig.keys(&format!("{}\n", path.display()));
    assert_eq!(record_in(&path).comments[0].text, "好棋，Ａ！");
}
