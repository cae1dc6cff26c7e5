//! What the screens say, and what they make of typed words.

use teban_engine::{Catalog, Lang};

use super::Menu;
use crate::testing::Rig;
use crate::ui::Key;

fn menu() -> Rig {
    Rig::new(Catalog::builtin(), |context| Box::new(Menu::new(context)))
}

#[test]
fn the_help_lists_only_the_keys_of_its_game() {
    let phrases = ["Pick stones", "Choose by number", "Look into the piles", "keypad", "Leap up", "Winning table"];
    for (game, expected) in [
        ("gomoku", &["Leap up"][..]),
        ("stones", &["Pick stones", "Winning table"]),
        ("shephy", &["Choose by number", "Look into the piles"]),
        ("tictactoe", &["keypad"]),
    ] {
        let mut rig = Rig::playing(game, "", "");
        rig.resize(100, 70);
        rig.keys("?");
        let page = rig.screen();
        let listed: Vec<&str> = phrases.into_iter().filter(|phrase| page.contains(phrase)).collect();
        assert_eq!(listed, expected, "{page}");
        assert!(page.contains("Quit"), "{page}");
    }
}

#[test]
fn options_that_are_not_set_read_as_what_they_do() {
    let mut rig = menu();
    rig.resize(80, 40);
    rig.click("Gomoku");
    rig.click("More options");
    let screen = rig.screen();
    for (label, value) in [("Allow passing", "Off"), ("Black stones", "Not set")] {
        assert!(screen.lines().any(|line| line.contains(label) && line.contains(value)), "{screen}");
    }
}

#[test]
fn the_columns_of_unfinished_games_stay_apart() {
    let mut rig = menu();
    rig.click("Janken Fever");
    rig.keys("s\n");
    rig.press(Key::Esc);
    rig.click("Unfinished games");
    rig.context.look.lang = Lang::Ja;
    rig.frame();
    rig.find("ジャンケンマンフィーバー  ");
    for width in 40..50 {
        rig.resize(width, 24);
        let screen = rig.screen();
        let row = screen.lines().find(|line| line.contains('…')).unwrap_or_else(|| panic!("{screen}"));
        assert!(row.contains("… "), "{row}");
    }
}

#[test]
fn a_point_typed_without_its_slash_plays_that_point_or_nothing() {
    for (game, keys, expected) in
        [("tictactoe", "b2\n", "1 X: b2"), ("gomoku", "j10\n", "1 Black: j10"), ("gomoku", "u10\n", "No choice here")]
    {
        let mut rig = Rig::playing(game, "", "human,human");
        rig.keys(keys);
        rig.find(expected);
    }
}
