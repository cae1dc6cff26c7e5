//! Plays each game in the terminal: by lines, and on the full screen at 80x24.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

#[path = "../../../xtask/tests/common/terminal.rs"]
mod terminal;
use terminal::Terminal;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gallery");

fn run(args: &str, input: &str) -> String {
    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(args.split(' ')).env("TEBAN_DATA_DIR", data.path()).env("LC_ALL", "C.UTF-8");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn play(args: &str) -> Terminal {
    Terminal::start(PROGRAM.as_ref(), &format!("play {args} --seed 1"))
}

#[test]
fn every_game_is_played_to_its_end_in_line_mode() {
    for game in ["draughts", "hex", "poker-dice", "leduc", "goofspiel"] {
        let played = run(&format!("play {game} --players easy,easy --seed 1"), "");
        assert!(played.contains(" wins") || played.contains("Draw"), "{played}");
    }
    let played = run("play hex -o size=2 --players human,human", "a1\nb1\na2\n");
    assert!(played.contains("Red wins"), "{played}");
}

#[test]
fn a_man_is_moved_by_its_squares_numbers() {
    let mut terminal = play("draughts --players human,human");
    terminal.wait_for("Black to move");
    terminal.send("11-15\r");
    terminal.wait_for("White to move");
    terminal.send("22-18\r");
    terminal.wait_for("A capture is compulsory");
}

#[test]
fn hex_is_won_on_the_full_screen() {
    let mut terminal = play("hex -o size=2 --players human,human");
    for (prompt, keys) in [("Red to move", "a1\r"), ("Blue to move", "b1\r"), ("Red to move", "a2\r")] {
        terminal.wait_for(prompt);
        terminal.send(keys);
    }
    terminal.wait_for("Red wins");
}

#[test]
fn a_query_with_a_viewer_holds_no_secret_of_the_other_seat() {
    let ask = |game: &str, moves: &[&str]| -> Value {
        serde_json::from_str(&run("query", &json!({"game": game, "moves": moves, "viewer": 1}).to_string())).unwrap()
    };
    let facing = |card| ask("leduc", &[card, "deal:qh", "bet"]);
    assert_eq!(facing("deal:js"), facing("deal:ks"));
    assert_eq!(facing("deal:js")["turn"], 1);
    assert_eq!(ask("goofspiel", &["prize:3", "1"]), ask("goofspiel", &["prize:3", "13"]));
}
