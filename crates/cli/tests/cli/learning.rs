//! Lessons, puzzles, the library and backups, from the command line.

use std::fs;

use teban_engine::session::Backup;

use crate::home::{Home, finish};

const PROBLEMS: &str = "(;AB[hh][ih][jh]AW[aa][ac][ao]PL[B];B[kh])(;AB[hh]AW[aa]PL[B])";
const CLUB: &str = "(;PB[Ando]PW[Baba]RE[B+R];B[hh];W[hg])(;PB[Chen]PW[Ando];B[hh];W[ig])(;B[aa];W[aa])";

fn on_day(home: &Home, date: &str, arguments: &str, input: &str) -> String {
    let run = finish(home.command(arguments).env("TEBAN_TODAY", date).spawn().unwrap(), input);
    run.out + &run.err
}

#[test]
fn a_lesson_is_played_in_lines_and_takes_no_other_move() {
    let run = Home::new().run("lesson tictactoe", "a1\nb2\na1\na3\nc1\n");
    assert!(
        run.ok && run.out.contains("For this lesson, choose: b2") && run.out.contains("a fork is how"),
        "{}",
        run.out
    );
}

#[test]
fn an_imported_problem_is_failed_and_met_again_on_a_later_day() {
    let home = Home::new();
    fs::write(home.path("problems.sgf"), PROBLEMS).unwrap();
    let imported = on_day(&home, "2027-01-01", "puzzle problems.sgf", "");
    assert!(imported.contains("Problem 2: no forced win") && imported.contains("Puzzles added: 1."), "{imported}");
    assert!(on_day(&home, "2027-01-01", "puzzle --due", "o15\n").contains("It comes back tomorrow."));
    assert!(on_day(&home, "2027-01-01", "puzzle --due", "").contains("None is due until tomorrow."));
    let solved = on_day(&home, "2027-01-02", "puzzle --due", "k8\ng8\nl8\n");
    assert!(solved.contains("Solved!") && solved.contains("in 3 days"), "{solved}");
    assert!(home.run("puzzle --theme fours --worksheet sheet.html --count 3", "").ok);
    assert_eq!(fs::read_to_string(home.path("sheet.html")).unwrap().matches("<svg").count(), 3);
}

#[test]
fn a_collection_is_searched_outlives_its_index_and_moves_in_a_backup() {
    let (home, other) = (Home::new(), Home::new());
    fs::write(home.path("club.sgf"), CLUB).unwrap();
    let imported = home.run("library import club.sgf", "").out;
    assert!(imported.contains("Games read: 2.") && imported.contains("game 3: "), "{imported}");
    home.run("library import club.sgf", "");
    home.run("play tictactoe --players human,human", "a1\nb1\na2\nb2\na3\n");
    home.run("puzzle --daily", "answer\n");
    let folder = fs::read_dir(home.data.join("library")).unwrap().next().unwrap().unwrap().path();
    fs::write(folder.join("index.jsonl"), "{").unwrap();
    assert!(home.run("library search player:ando result:won", "").out.ends_with("Games: 1 of 1\n"));

    assert!(home.run("backup all.json", "").ok);
    fs::copy(home.path("all.json"), other.path("all.json")).unwrap();
    assert!(other.run("restore all.json", "").out.starts_with("Games added: 1. Collections added: 1."));
    assert_eq!(other.run("restore all.json", "").out, "Games added: 0. Collections added: 0.\n");
    assert_eq!(other.run("library", "").out, home.run("library", "").out);
    assert_eq!(fs::read(other.data.join("puzzles.json")).unwrap(), fs::read(home.data.join("puzzles.json")).unwrap());
    assert!(other.run("library remove club.sgf", "").ok && other.run("library", "").out.ends_with("1 of 1\n"));
    assert!(home.run("restore club.sgf", "").err.contains("not a backup"));
}

#[test]
fn the_library_does_not_guess_which_games_are_meant() {
    let home = Home::new();
    for player in ["Ando", "Sato"] {
        fs::write(home.path("club.sgf"), format!("(;GM[4]SZ[15]PB[{player}];B[hh])")).unwrap();
        assert!(home.run("library import club.sgf --index 1", "").err.contains("takes no --index"));
        assert!(home.run("library import club.sgf", "").ok);
    }
    let refused = home.run("library remove club.sgf", "");
    assert!(!refused.ok && home.run("library", "").out.ends_with("2 of 2\n"));
    let folder = fs::read_dir(home.data.join("library")).unwrap().next().unwrap().unwrap().path();
    assert!(refused.err.contains(folder.to_str().unwrap()), "{}", refused.err);
    assert!(home.run(&format!("library remove {}", folder.display()), "").ok);
    assert!(home.run("library", "").out.ends_with("1 of 1\n"));
}

#[test]
fn a_damaged_file_does_not_spoil_a_backup() {
    let (home, other) = (Home::new(), Home::new());
    home.run("play tictactoe --players human,human", "a1\n");
    for file in ["statistics.json", "purse.json", "memory.json", "puzzles.json"] {
        fs::write(home.data.join(file), "{").unwrap();
    }
    let backed_up = home.run("backup all.json", "");
    assert!(backed_up.ok, "{}", backed_up.err);
    assert_eq!(backed_up.err.matches("set aside").count(), 4);

    fs::copy(home.path("all.json"), other.path("all.json")).unwrap();
    assert_eq!(other.run("restore all.json", "").out, "Games added: 1. Collections added: 0.\n");
}

#[test]
fn damaged_settings_in_a_backup_replace_nothing() {
    let (home, settings) = (Home::new(), r#"{"format":1,"bell":false}"#);
    fs::create_dir(&home.data).unwrap();
    fs::write(home.data.join("settings.json"), settings).unwrap();
    let mut backup = Backup::default();
    backup.kept.insert("terminal/settings".to_owned(), "{".to_owned());
    fs::write(home.path("all.json"), backup.to_json()).unwrap();

    assert!(!home.run("restore all.json --replace", "").ok);
    assert_eq!(fs::read_to_string(home.data.join("settings.json")).unwrap(), settings);
}

#[test]
fn a_worksheet_never_replaces_its_problems() {
    let home = Home::new();
    fs::write(home.path("problems.sgf"), PROBLEMS).unwrap();
    assert!(home.run("puzzle problems.sgf --worksheet ./problems.sgf", "").err.contains("would replace the input"));
    assert_eq!(fs::read_to_string(home.path("problems.sgf")).unwrap(), PROBLEMS);
}
