//! Many games at once: `review` and `explore`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run_in;

const CLUB: &str = "(;PB[Ando]PW[Baba]RE[B+R];B[hh];W[hg];B[ih];W[ig];B[jh];W[aa];B[kh])\
(;PB[Baba]PW[Ando]RE[W+R];B[hh];W[gh];B[gg])";

fn club() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/club.sgf"), CLUB).unwrap();
    fs::write(folder.path().join("games/notes.md"), "# Bring tea").unwrap();
    folder
}

#[test]
fn a_folder_with_no_game_to_review_is_an_error() {
    let folder = club();
    fs::remove_file(folder.path().join("games/club.sgf")).unwrap();
    let ran = run_in(folder.path(), "review games", "");
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (1, "", "error: no game was found to review\n"));
}

#[test]
fn a_folder_is_reviewed_written_out_and_summed_up_for_each_player() {
    let folder = club();
    let ran = run_in(folder.path(), "review games --nodes 5000 --output out --json", "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!([&report["players"]["Ando"]["wins"], &report["players"]["Baba"]["missed_defences"]], [2, 1]);
    assert_eq!(report["games"].as_array().unwrap().len(), 2);
    assert_eq!(report["chart"], report["games"][0]["chart"]);
    let annotated = fs::read_to_string(folder.path().join("out/club-1.reviewed.sgf")).unwrap();
    assert!(annotated.contains("C[Missed defence: a15") && annotated.matches('(').count() > 2, "{annotated}");
    assert_eq!(run_in(folder.path(), "verify out", "").code, 0);
    assert!(run_in(folder.path(), "review games/club.sgf --nodes 500", "").out.contains("club.sgf #2: "));
}

#[test]
fn a_position_is_explored_in_any_mirror_image() {
    let folder = club();
    let explore = |at| {
        serde_json::from_str::<Value>(&run_in(folder.path(), &format!("explore games --json --at {at}"), "").out)
            .unwrap()
    };
    let found = explore("h8");
    assert_eq!(
        [&found["games"], &found["moves"][0]["games"], &found["moves"][0]["score"]],
        [&json!(2), &json!(2), &json!(0.5)]
    );
    assert_eq!(explore("h8,h7")["moves"].as_array().unwrap().len(), 2);
    assert_eq!(explore("a1"), json!({"games": 0, "moves": []}));
    assert!(run_in(folder.path(), "explore games --at h8,h8", "").err.contains("--at: "));
    assert!(run_in(folder.path(), "explore games --index 1", "").err.contains("takes no --index"));
}
