//! Keys on the table, and the moves that they come to.

use teban_engine::{Catalog, Turn, Viewer};

use super::{Marks, Pick, SceneView};
use crate::testing::game;
use crate::ui::{Input, Key};

fn table(id: &str, options: &str) -> SceneView {
    let game = game(&Catalog::builtin(), id, options, "");
    assert_eq!(game.position().turn(), Turn::Seat(0));
    SceneView::new(game.position().scene(Viewer::Seat(0)))
}

fn pile() -> SceneView {
    table("stones", "stones=60 first_max=7")
}

fn hint(table: &mut SceneView, best: &str) {
    table.set_marks(Marks { best: Some(best.to_owned()), ..Marks::default() });
}

/// The moves that keys ask for. A line end is Enter, `<` is Backspace and `>` is the right arrow.
fn played(table: &mut SceneView, keys: &str) -> Vec<String> {
    let key = |key| match key {
        '\n' => Key::Enter,
        '<' => Key::Backspace,
        '>' => Key::Right,
        _ => Key::Char(key),
    };
    let picks = keys.chars().filter_map(|typed| table.input(Input::Key(key(typed))));
    picks.filter_map(|pick| if let Pick::Move(id) = pick { Some(id) } else { None }).collect()
}

#[test]
fn a_number_past_the_limit_takes_nothing() {
    for keys in ["12\n", "123\n", "81\n", "１２\n", ">>9\n", "99999999999999999993\n"] {
        assert_eq!(played(&mut pile(), keys), [""; 0], "{keys:?}");
    }
    assert_eq!(played(&mut pile(), "12\n3\n"), ["3"]);
    assert_eq!(played(&mut pile(), "12<\n"), ["1"]);
    assert_eq!(played(&mut pile(), "０６\n"), ["6"]);
}

#[test]
fn a_hint_is_played_only_if_nothing_else_was_typed() {
    for (before, after, expected) in
        [("", "\n", &["5"][..]), ("", "9\n", &[]), ("", "2\n", &["2"]), ("3", "\n", &["3"]), ("3h", "\n", &["5"])]
    {
        let mut table = pile();
        played(&mut table, before);
        hint(&mut table, "5");
        assert_eq!(played(&mut table, after), expected, "{before:?}, the hint, {after:?}");
    }
}

#[test]
fn enter_after_a_number_that_chose_nothing_does_not_play_the_cursor() {
    for keys in ["j10\n", "8h\n", "0\n"] {
        assert_eq!(played(&mut table("gomoku", ""), keys), [""; 0], "{keys:?}");
    }
    assert_eq!(played(&mut table("gomoku", ""), "8>\n"), ["i8"]);
    assert_eq!(played(&mut table("gomoku", ""), "8\n\n"), ["h8"]);

    let mut hand = table("shephy", "hand=multiply,storm,wolves,slump,plague");
    hint(&mut hand, "play:multiply");
    assert_eq!(played(&mut hand, "9\n"), [""; 0]);
}
