//! The full screen, in a pseudo-terminal.

use std::fs;

use crate::home::Home;
use crate::pty::Pty;

const GOMOKU_FOR_TWO: &str = "play gomoku --players human,human";

#[test]
fn a_newcomer_plays_from_the_menu_to_the_end() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "");
    pty.click("Stones");
    pty.see("Addition");
    pty.keys("jjj5\rj5\rs");
    pty.see("Choose your seat");
    pty.click("First player");
    pty.see("Your move");
    pty.keys("5\r");
    pty.see("You win!");
    pty.keys("q");
    assert!(pty.ends_restored());
    assert_eq!(home.shelf("records")[0].moves, ["5"]);
}

#[test]
fn clicks_land_on_their_points_before_and_after_a_resize() {
    let home = Home::new();
    let mut pty = Pty::start(&home, GOMOKU_FOR_TWO);
    let place = (pty.see("c d e f").0, pty.see(" 12 ").1);
    pty.click_at(place);
    pty.see("1 Black: c12");
    pty.resize(20, 5);
    pty.see("enlarge");
    pty.resize(120, 40);
    let (column, row) = (pty.see("k   l   m").0, pty.see(" 13 ").1);
    pty.click_at((column + 1, row));
    pty.see("2 White: k13");
}

#[test]
fn undo_and_quit_work_while_the_computer_thinks() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play gomoku --players human,best");
    pty.see("Your move");
    pty.keys("\r");
    pty.see("is thinking");
    pty.keys("u");
    pty.see("r Redo");
    pty.keys("/a1\rq");
    assert!(pty.ends_restored());
    assert_eq!(home.shelf("playing")[0].moves, ["a1"]);
}

#[test]
fn the_terminal_is_restored_on_ctrl_c_and_on_signals() {
    let home = Home::new();
    for signal in [None, Some("TERM"), Some("INT"), Some("HUP")] {
        let mut pty = Pty::start(&home, GOMOKU_FOR_TWO);
        pty.see("to move");
        assert!(pty.screen().alternate_screen());
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.keys("\x03"),
        }
        assert!(pty.ends_restored(), "{signal:?}");
    }
}

#[test]
fn a_killed_game_is_offered_with_every_move_shown() {
    let home = Home::new();
    let mut pty = Pty::start(&home, GOMOKU_FOR_TWO);
    pty.see("to move");
    pty.keys("\r\x1b[A\r");
    pty.see("2 White: h9");
    pty.signal("KILL");
    assert!(!pty.ends_restored());
    let mut pty = Pty::start(&home, "");
    pty.click("Continue");
    pty.see("2 White: h9");
}

#[test]
fn two_copies_keep_to_their_own_games() {
    let home = Home::new();
    let mut copies = ["a1", "b2"].map(|point| (Pty::start(&home, GOMOKU_FOR_TWO), point));
    for (pty, point) in &mut copies {
        pty.see("to move");
        pty.keys(&format!("/{point}\r"));
        pty.see("White to move");
    }
    let mut firsts: Vec<String> = home.shelf("playing").iter().map(|record| record.moves.concat()).collect();
    firsts.sort();
    assert_eq!(firsts, ["a1", "b2"]);
    assert!(home.run("resume", "").err.contains("no unfinished game"));

    let mut owner = Pty::start(&home, "play gomoku --save mine.json");
    owner.see("Your move");
    assert!(home.run("resume mine.json", "h8\n").err.contains("another copy"));
}

#[test]
fn a_damaged_game_is_reported_and_set_aside() {
    let home = Home::new();
    fs::create_dir_all(home.data.join("playing")).unwrap();
    fs::write(home.data.join("playing/cut.json"), r#"{"format":1,"ga"#).unwrap();
    Pty::start(&home, "").see("set aside as cut.json.damaged-1");
    assert_eq!(fs::read_to_string(home.data.join("playing/cut.json.damaged-1")).unwrap(), r#"{"format":1,"ga"#);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let home = Home::unwritable();
    let mut pty = Pty::start(&home, "play tictactoe --players human,human");
    pty.see("to move");
    pty.keys("1");
    pty.see("Cannot save");
    pty.keys("4253");
    pty.see("X wins");
    pty.see("not saved");
}

#[test]
fn no_color_ascii_and_plain_are_honoured() {
    let home = Home::new();
    let mut pty = Pty::with_variables(&home, &format!("{GOMOKU_FOR_TWO} --ascii"), &[("NO_COLOR", "1")]);
    pty.see("to move");
    pty.keys("/a1\r/b1\r");
    pty.see("X(O)");
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let mut colours = cells
        .filter_map(|(row, column)| pty.screen().cell(row, column))
        .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
    assert!(colours.all(|colour| colour == vt100::Color::Default) && pty.screen().contents().is_ascii());

    let mut pty = Pty::start(&home, &format!("{GOMOKU_FOR_TWO} --plain"));
    pty.keys("h8\r");
    pty.see("Black: h8");
    assert!(!pty.screen().alternate_screen());
}

#[test]
fn wide_characters_leave_no_holes_in_the_background() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play tictactoe --players human,human --lang ja");
    pty.see("終了");
    pty.keys("?");
    pty.see("マウス");
    pty.keys("?5");
    pty.see("Oの番です");
    pty.keys("u");
    pty.see("やり直し");
    pty.see("終了");
    let cells = (0..23).flat_map(|row| (0..80).map(move |column| (row, column)));
    let mut shown =
        cells.filter_map(|(row, column)| pty.screen().cell(row, column)).filter(|cell| !cell.is_wide_continuation());
    assert!(shown.all(|cell| cell.bgcolor() != vt100::Color::Default));
}
