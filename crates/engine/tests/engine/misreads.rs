//! Files that look like another game than they hold, and whole ones that look broken.

use teban_engine::Catalog;
use teban_engine::formats::{Format, Reader};
use teban_engine::record::Reason;

use crate::formats::{PSQ, REC, assert_refused, games, moves, names, notes, read, read_with};

fn lines(text: &str) -> Vec<String> {
    games(text).iter().map(|game| moves(game.as_ref().unwrap())).collect()
}

#[test]
fn the_name_of_a_rec_says_who_moved_first() {
    let catalog = Catalog::builtin();
    let reader = Reader::new(&catalog);
    for (name, black, is_assumed) in
        [("0304AlBe02.REC", "Beta", false), ("0304AlBe01.rec", "Alpha", false), ("a2.rec", "Alpha", true)]
    {
        let opened = reader.open_named(REC.as_bytes(), name).unwrap().game(0).unwrap();
        assert_eq!((&*names(&opened.game)[0], notes(&opened).contains("first name")), (black, is_assumed));
    }
}

#[test]
fn a_psq_that_breaks_off_or_ends_on_time_is_not_just_unfinished() {
    let moves_only = &PSQ[..PSQ.find("Alpha").unwrap()];
    for cut in ["10,7,", "10,7", "10,", "10", "15"] {
        assert_refused(&format!("{moves_only}{cut}"), "cut short", "h8 h9 i8");
    }
    assert!(notes(&read_with("", format!("{moves_only}10,7,1")).unwrap()).contains("may be cut short"));
    let late = read(PSQ.replace("-1", "15"));
    for game in [read(Format::Psq.write(&late).unwrap().text), late] {
        let outcome = game.outcome().unwrap();
        assert_eq!(
            (outcome.reason, outcome.scores, game.record().times),
            (Reason::Time, vec![1, -1], vec![0, 15, 120])
        );
    }
}

#[test]
fn one_opening_a_line_is_a_collection_and_a_wrapped_game_is_not() {
    assert_eq!(lines("h8h9j10\nh8i9\nh8g7f6g6\n"), ["h8 h9 j10", "h8 i9", "h8 g7 f6 g6"]);
    assert_eq!(lines("f5 g6 c5\nl12 l13 k13 j12\n"), ["f5 g6 c5", "l12 l13 k13 j12"]);
    assert_eq!(lines("g7 h8 i8\ni9 h8 g8\n"), ["g7 h8 i8", "i9 h8 g8"]);
    assert_eq!(lines("Game one\n1. h8 h9\n2. i8\n\nGame two\n1. g7 g8\n"), ["h8 h9 i8", "g7 g8"]);
    let wrapped = "h8 h9 i8 i9 j9 j8 k7 g7 g6 f6 e5\na1 o15 a3\n";
    assert_eq!(lines(wrapped), [wrapped.replace('\n', " ").trim()]);
    assert!(notes(&read_with("", "h8 h9 i8\ng7 g8 f6\n").unwrap()).contains("2 lines as one game"));
}

#[test]
fn offers_for_the_fifth_move_are_not_stones() {
    for list in [
        "1 H8 2 H9 3 J10 4 I9 5 G9,I7",
        "1.h8 2.h9 3.j10 4.i9 5.g9 i7 6.g8",
        "1. h8 h9 2. j10 i9 3. g9/i7 g8",
        "h8 h9 j10 i9 g9(i7) g8",
    ] {
        assert_refused(list, "several offers", "h8 h9 j10 i9");
    }
    for list in ["h8,h9 j10,i9 g9,i7", "1. h8, h9 2. j10, i9 3. g9, i7", "(h8)(h9)(j10)(i9)(g9)(i7)"] {
        assert_eq!(moves(&read(list)), "h8 h9 j10 i9 g9 i7");
    }
}

#[test]
fn words_around_a_list_are_kept_and_words_within_it_are_not_skipped() {
    let table =
        read("Club night, board B2\n     Ann Lee   Bo\n-----------\n1.   H8   H9\n2.   I8   resigns\nAnn wins.\n");
    assert_eq!((moves(&table), names(&table)), ("h8 h9 i8".into(), ["Ann Lee".into(), "Bo".into()]));
    assert_eq!((table.outcome().unwrap().reason, table.outcome().unwrap().scores), (Reason::Resignation, vec![1, -1]));
    let comments: Vec<String> = table.record().comments.into_iter().map(|comment| comment.text).collect();
    assert_eq!(comments, ["Club night, board B2", "Ann wins."]);
    for list in ["Moves: h8 h9 i8", "h8_h9_i8", "2025-03-01\n第一局\nh8 h9 i8", "h8 h9 i8\nBlack wins"] {
        assert_eq!(moves(&read(list)), "h8 h9 i8", "{list}");
    }
    assert_refused("h8 h9\noops\ni8", "line 2: step 3: \"oops\"", "h8 h9");
    assert_refused("h8\nh9\nib", "\"ib\" is not a move", "h8 h9");
    assert_refused("first h8\nh9 i8", "this is not", "");
}

#[test]
fn go_is_not_gomoku() {
    for sgf in [
        "(;GM[1]SZ[19]KM[6.5];B[qd];W[qc])",
        "(;GM[1]SZ[19];B[qd];W[dc];B[pq])",
        "(;SZ[9]RU[Chinese];B[ee];W[ed])",
        "(;RE[W+0.5];B[qd];W[dc])",
    ] {
        assert_refused(sgf, "a game of Go", "");
    }
    assert!(read_with("rule=freestyle", "(;GM[1]SZ[19]KM[6.5];B[qd];W[qc])").is_ok());
    for sgf in [
        "(;GM[1]SZ[15]KM[6.5]RU[Japanese];B[hh];W[aa])",
        "(;GM[1]SZ[19];B[jj];W[kk])",
        "(;GM[1]SZ[19]KM[6.5];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])",
    ] {
        assert!(read_with("", sgf).is_ok(), "{sgf}");
    }
}

#[test]
fn untidy_sgf_opens_unless_a_move_would_be_lost() {
    for sgf in
        ["(;B[hh];W[ih]))", "(;B[hh];W[ih])AP[x]", "(B[hh];W[ih])", "(SZ[15];B[hh];W[ih])", "(;PB[A[2d]];B[hh];W[ih])"]
    {
        assert_eq!(moves(&read(sgf)), "h8 i8", "{sgf}");
    }
    assert_refused("(;B[hh]C[no end;W[ih])", "closing bracket", "h8");
    assert_refused("(;B[hh]C[C:\\];W[ih])", "closing bracket", "h8");
    assert_refused("(;B[hh]));W[ih]", "out of place", "h8");
    assert!(read("(;B[hh](;W[ih])(;W[aa]RE[B+R]))").outcome().is_none());
}
