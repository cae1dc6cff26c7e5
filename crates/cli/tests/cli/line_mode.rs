//! Line mode and the other commands, through pipes.

use std::fs;

use crate::home::{Home, finish};

const TWO: &str = "--players human,human";
const QUICK_WIN: &str = "play stones -o stones=2 -o first_max=2 --players human,best";

#[test]
fn moves_are_taken_as_people_type_them() {
    let home = Home::new();
    let run = home.run(&format!("play gomoku {TWO} --save g.json"), "H8\n h9 \r\nｈ１０\nh8\nz99\n\nundo\nredo\ng7");
    assert!(run.ok && run.out.contains("not a point on the board") && run.out.contains("resume g.json"), "{}", run.out);
    assert_eq!(home.record("g.json").moves, ["h8", "h9", "h10", "g7"]);

    let run = home.run("play stones -o stones=3 -o first_max=3 --lang ja", "先手\n４\n３\n");
    assert!(run.out.contains("上限は3個です") && run.out.contains("あなたの勝ち"), "{}", run.out);
}

#[test]
fn with_no_terminal_it_asks_for_a_game_in_the_language_of_the_locale() {
    let home = Home::new();
    let run = finish(home.command("").env("LC_ALL", "zh_CN.UTF-8").spawn().unwrap(), "chess\ntictactoe\nhint\n");
    assert!(
        run.ok && run.out.contains("没有游戏") && run.out.contains("提示：") && !run.out.contains('\x1b'),
        "{}",
        run.out
    );
}

#[test]
fn a_save_file_is_resumed_and_nothing_else_is_overwritten() {
    let home = Home::new();
    home.run(&format!("play tictactoe {TWO} --save t.json"), "a1\na2\n");
    home.run("play tictactoe --save t.json", "b1\nb2\n");
    fs::write(home.path("notes.txt"), "my notes").unwrap();
    for name in ["t.json", "notes.txt", "."] {
        let before = fs::read(home.path(name)).ok();
        let run = home.run(&format!("play gomoku --save {name}"), "h8\n");
        assert!(!run.ok && run.err.contains("left as it is"), "{}", run.err);
        assert_eq!(fs::read(home.path(name)).ok(), before);
    }
    assert!(home.run("resume t.json", "c1\n").out.contains("X wins"));
    assert_eq!((home.record("t.json").moves.len(), home.shelf("records").len()), (5, 1));
}

#[test]
fn a_game_in_another_format_is_played_on_and_its_file_is_kept() {
    let home = Home::new();
    let sgf = b"(;GM[4]SZ[15]CA[gb2312]PB[\xce\xe5\xd7\xd3];B[hh];W[ii])";
    fs::write(home.path("g.sgf"), sgf).unwrap();
    let run = home.run("resume g.sgf", "a1\n");
    assert!(run.ok, "{}", run.err);
    assert_eq!(home.shelf("playing")[0].moves, ["h8", "i7", "a1"]);
    assert_eq!(fs::read(home.path("g.sgf")).unwrap(), sgf);
}

#[test]
fn the_same_seed_plays_the_same_game() {
    let home = Home::new();
    for name in ["a", "b"] {
        assert!(home.run(&format!("play shephy --players random --seed 9 --save {name}"), "").ok);
    }
    assert!(home.record("a").moves.len() > 5 && home.record("a").moves == home.record("b").moves);
}

#[test]
fn copies_that_finish_together_are_all_counted() {
    let home = Home::new();
    let copies: Vec<_> = (0..6).map(|_| home.command(QUICK_WIN).spawn().unwrap()).collect();
    std::thread::scope(|scope| copies.into_iter().for_each(|copy| _ = scope.spawn(|| assert!(finish(copy, "2\n").ok))));
    let table = home.run("stats", "").out;
    assert!(table.lines().any(|row| row.split_whitespace().take(3).eq(["Stones", "Best", "6"])), "{table}");
    assert_eq!((home.shelf("records").len(), home.shelf("playing").len()), (6, 0));
}

#[test]
fn a_flag_falls_while_the_input_is_silent() {
    let home = Home::new();
    let mut child = home.command("play gomoku --players human,easy --clock 0.01+0").spawn().unwrap();
    let _open = child.stdin.take();
    let out = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(out.contains("Black is out of time.") && out.contains("You lose. On time."), "{out}");
}

#[test]
fn a_timed_game_keeps_each_moves_time() {
    let home = Home::new();
    let run = home.run(&format!("play tictactoe {TWO} --clock 600+60 --save t.json"), "a1\nb2\n");
    assert!(run.out.contains("Clocks: X 10:0"), "{}", run.out);
    let record = home.record("t.json");
    assert_eq!((record.clock.unwrap().to_string(), record.times.len()), ("600+60".into(), 2));
}

#[test]
fn a_seat_is_named_to_resign_or_offer_a_draw() {
    let home = Home::new();
    let run = home.run(&format!("play gomoku {TWO}"), "resign white\n");
    assert!(run.out.contains("White resigns.") && run.out.contains("Black wins."), "{}", run.out);
    let run = home.run(&format!("play gomoku {TWO}"), "draw\ndecline\nh8\ndraw\naccept\n");
    assert!(run.out.contains("White declines the draw.") && run.out.contains("A draw. By agreement."), "{}", run.out);
}

#[test]
fn bad_arguments_name_their_cause() {
    let home = Home::new();
    for (arguments, cause) in [
        ("play chess", "no game"),
        ("play gomoku -o size=99", "5 to 26"),
        ("play gomoku -o size", "key=value"),
        ("play gomoku --players human", "2 players"),
        ("play gomoku --players human,wizard", "no opponent"),
        ("play gomoku --preset fancy", "no preset"),
        ("play gomoku --lang fr", "en, ja, zh"),
        ("play gomoku --clock soon", "such as 5+3"),
        ("play gomoku --clock -1+0", "such as 5+3"),
        ("play shephy --clock 5+3", "one seat"),
        ("resume", "no unfinished game"),
        ("resume missing.json", "missing.json"),
    ] {
        let run = home.run(arguments, "");
        assert!(!run.ok && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn bytes_that_are_no_text_and_a_closed_pipe_are_no_panic() {
    let home = Home::new();
    let input = [&b"\xff\xfe\x1b[2J\n"[..], &[b'x'; 20_000], b"\nb2\n"].concat();
    let run = home.run(&format!("play tictactoe {TWO}"), input);
    assert!(run.ok && !run.out.contains('\x1b'));
    assert_eq!(home.shelf("playing")[0].moves, ["b2"]);

    for arguments in ["play janken --players best", "games", "stats"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(home.command(arguments).stdout(writer).spawn().unwrap(), "");
        assert!(run.ok && run.err.is_empty(), "{arguments}: {}", run.err);
    }
}

#[test]
fn play_goes_on_where_nothing_can_be_saved() {
    let run = Home::unwritable().run(QUICK_WIN, "2\n");
    assert!(run.ok && run.out.contains("You win!") && !run.out.contains("record is in"), "{}", run.out);
    assert!(run.err.contains("Cannot save"), "{}", run.err);
}

#[test]
fn help_comes_in_the_players_language() {
    let home = Home::new();
    assert!(home.run("--help", "").out.contains("Start a game"));
    assert!(home.run("play --lang ja --help", "").out.contains("乱数"));
}
