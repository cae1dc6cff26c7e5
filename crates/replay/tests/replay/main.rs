//! The real binary, with no terminal.

mod collections;
mod help;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use insta::assert_snapshot;
use serde_json::{Value, json};
use tempfile::TempDir;

const STUDY: &[u8] = include_bytes!("../files/study.sgf");
const LOST: &str = "b2 b1 b3 a1 c1 a2 a3";

struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_teban-replay"));
    command.args(args.split_whitespace()).current_dir(folder);
    command.env("TEBAN_DATA_DIR", folder).env("LC_ALL", "C.UTF-8").env_remove("TEBAN_ASCII");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, args: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(folder, args).spawn().unwrap();
    // A command that reads no input may be gone already.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &str, input: impl AsRef<[u8]>) -> Ran {
    run_in(TempDir::new().unwrap().path(), args, input)
}

#[track_caller]
fn output(args: &str, input: impl AsRef<[u8]>) -> String {
    let ran = run(args, input);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[test]
fn conversions() {
    for format in ["json", "sgf", "psq", "moves", "svg"] {
        assert_snapshot!(format!("convert-{format}"), output(&format!("convert --to {format}"), STUDY));
    }
}

#[test]
fn a_killed_game_is_read_with_its_journal() {
    let playing = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/frozen/0.1.0/data/playing");
    let verified = run_in(&playing, "verify 20261225-100152-janken-2408df1e.json", "");
    assert!(verified.out.contains("521 moves"), "{}{}", verified.out, verified.err);
}

#[test]
fn a_conversion_never_replaces_its_input() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), STUDY).unwrap();
    assert!(run_in(folder.path(), "convert a.sgf --output ./a.sgf", "").err.contains("would replace the input"));
    assert_eq!(fs::read(folder.path().join("a.sgf")).unwrap(), STUDY);
}

#[test]
fn any_game_s_moves_stand_in_place_of_a_file() {
    assert_eq!(output("convert --to moves h8", ""), "h8\n");
    assert_eq!(output("convert --to moves --game janken insert,rock", ""), "insert rock\n");
}

#[test]
fn watching() {
    assert_snapshot!("watch", output("-", STUDY));
    assert_eq!(output("- --boards", "h8 h9").matches("a b c").count(), 2);
}

#[test]
fn reviews() {
    assert_snapshot!("review-tictactoe", output("review --game tictactoe", LOST));
    assert_snapshot!("review-tictactoe-ja", output("review --game tictactoe --lang ja --ascii", LOST));
    let stones = "review --game stones -o stones=11 -o first_max=2 -o addition=3";
    assert_snapshot!("review-stones", output(stones, "1 4 6"));
    // Each side has one point that makes five, which no change to the evaluation can alter.
    let gomoku = "review -o black=e8,f8,g8,h8 -o white=d8,e3,f3,g3,h3 -o to_move=black --rule freestyle --size 15";
    assert_snapshot!("review-gomoku", output(gomoku, "a15 i3"));

    let review: Value = serde_json::from_str(&output("review --game tictactoe --json", LOST)).unwrap();
    assert_eq!((&review["losing_step"], &review["losing_move"]), (&json!(6), &json!("a2")));
    assert_eq!(
        (&review["remarks"][2]["kind"], &review["remarks"][2]["better"]),
        (&json!("missed-defence"), &json!(["a3"]))
    );
}

#[test]
fn the_slashes_of_a_draw_do_not_make_a_list_of_moves_a_path() {
    assert!(output("convert h8,h7,1/2-1/2 --to sgf", "").contains("RE[0]"));
}

#[test]
fn what_was_assumed_is_said_apart_from_the_output() {
    let ran = run("convert h8h9i10 --to moves", "");
    assert_eq!(ran.out, "h8 h9 i10\n");
    assert!(ran.err.contains("assumed rule freestyle, size 15"), "{}", ran.err);
    assert_eq!(run("convert --to sgf --rule Renju --size 20", "t20").err, "");
    let bare = run("convert --to moves --rule Renju --size 20", "t20");
    assert_eq!(bare.err, "note: <stdin>: the rule and the size are left out; open it as renju, size 20\n");
}

#[test]
fn a_link_opens_in_place_of_a_file() {
    let link = output("convert --to link", STUDY);
    assert_eq!(
        output(&format!("convert https://example.org/#{link} --to json"), ""),
        output("convert --to json", STUDY)
    );
}

#[test]
fn a_declared_encoding_is_read() {
    // The second byte of the first name's character is a backslash.
    assert!(output("-", b"(;CA[Shift_JIS]PB[\x95\\];B[hh])").contains("Black: 表"));
    assert!(output("-", b"(;CA[gb2312]PB[\xce\xe5\xd7\xd3];B[hh])").contains("Black: 五子"));
}

#[test]
fn an_encoding_may_be_named() {
    assert!(output("- --encoding koi8-r", b"(;CA[latin1]PB[\xe0\xc7];B[hh])").contains("Black: Юг"));
    assert!(run("- --encoding klingon", "h8").err.contains("there is no encoding"));
}

#[test]
fn a_book_is_written_and_read_as_lib() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run_in(folder.path(), "convert --output a.lib", "(;B[hh](;W[hg]C[五])(;W[ig]))").code, 0);
    assert!(run_in(folder.path(), "convert a.lib --to sgf", "").out.ends_with(";B[hh]\n(;W[hg]C[五])\n(;W[ig]))\n"));
}

#[test]
fn a_file_s_name_is_read_too() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("0304AlBe02.rec"), "Alpha\nBeta\n1,1,5\n").unwrap();
    assert!(run_in(folder.path(), "0304AlBe02.rec", "").out.contains("Black: Beta"));
    assert_eq!(output("convert https://www.gomocalc.com/#/h8i9 --to moves", ""), "h8 i9\n");
    let missing = command(folder.path(), "convert --to moves").arg("my game").output().unwrap();
    assert_eq!(String::from_utf8(missing.stderr).unwrap(), "error: my game: there is no such file\n");
}

#[test]
fn verify_skips_the_other_files_of_a_data_folder() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/frozen/0.1.0/data");
    let verified = run_in(&data, "verify .", "");
    assert!(verified.code == 0 && verified.out.contains("other files skipped: 4"), "{}", verified.out);
}

#[test]
fn a_damaged_game_is_refused_until_its_beginning_is_asked_for() {
    let refused = run("convert --to moves", "h8 h9\nh8 i9");
    assert_eq!((refused.code, refused.out.as_str()), (1, ""));
    assert!(refused.err.contains("<stdin>: line 2: step 3: h8 is already taken\nThe game is valid up to move 2"));
    assert_eq!(output("convert --to moves --beginning", "h8 h9\nh8 i9"), "h8 h9\n");
}

#[test]
fn verify_reports_every_bad_game_in_a_folder() {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("games/more")).unwrap();
    for (name, content) in [
        ("a.sgf", STUDY),
        ("b.sgf", b"(;SZ[9]RU[0];B[aa])\n(;SZ[9]RU[0];B[aa];W[aa])"),
        ("c.json", b"{\"format\": 2}"),
        ("notes.md", b"Not a game."),
        ("more/d.PSQ", b""),
    ] {
        fs::write(folder.path().join("games").join(name), content).unwrap();
    }
    let text = run_in(folder.path(), "verify games", "");
    assert_eq!(text.code, 1);
    assert_snapshot!("verify", text.out.replace('\\', "/"));
    let report: Value = serde_json::from_str(&run_in(folder.path(), "verify --json games missing", "").out).unwrap();
    assert_eq!((&report["bad"], &report["results"][2]["step"]), (&json!(4), &json!(2)));
    assert_eq!(run_in(folder.path(), "verify games/a.sgf", "").code, 0);
}

#[test]
fn help_is_translated() {
    let help = output("review --help --lang ja", "");
    assert!(help.contains("敗着") && !help.contains("[default"), "{help}");
}

#[test]
fn saved_games_are_listed() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("records")).unwrap();
    assert_eq!(run_in(folder.path(), "convert --game tictactoe --output records/a.json", LOST).code, 0);
    assert!(run_in(folder.path(), "", "").out.contains("a.json  Tic-tac-toe  Person, Person; move 7  X wins."));
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let nasty = "\u{1b}[2J\u{9b}1m\u{7}";
    let record = json!({
        "format": 1, "game": "gomoku", "rules": 1, "tags": { "name1": nasty }, "moves": ["a1", "a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1"],
        "comments": [{ "at": { "line": 0, "ply": 1 }, "text": nasty }],
    });
    let illegal = json!({ "format": 1, "game": "gomoku", "rules": 1, "moves": [nasty] });
    for args in ["-", "verify", "verify --json", "review --nodes 1", "convert --to json", "convert --to sgf"] {
        for input in [&record, &illegal] {
            let ran = run(args, input.to_string());
            assert!(!(ran.out + &ran.err).contains(|c: char| c.is_control() && c != '\n'), "{args}");
        }
    }
    let kept: Value = serde_json::from_str(&output("convert --to json", record.to_string())).unwrap();
    assert_eq!(kept["comments"], record["comments"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = TempDir::new().unwrap();
    for args in ["-", "verify", "convert --to svg"] {
        let mut child = command(folder.path(), args).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(STUDY).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args}");
    }
}
