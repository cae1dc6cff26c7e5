//! Other programs' files, as people save them, and what is said of the ones that cannot be read.

use teban_engine::formats::{Format, Opened, Reader, Refusal};
use teban_engine::record::Reason;
use teban_engine::{Catalog, ErrorKind, Match, Record};

use crate::support::{force, game, options};

pub const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,7,15\n9,8,120\nAlpha.zip\nBeta.zip\n-1\n";
pub const REC: &str = "Alpha\nBeta\n10,10,703\n9,9,31\n";
pub const SGF: &str = "(;GM[4]FF[4]SZ[15]RU[Renju]PB[Ann]PW[Bo]RE[W+R]AB[aa:ab]AW[oo]C[set \\] up]\n\
    ;W[hh]C[centre];B[hg](;W[ih];B[](;W[jh])(;W[gh]LB[ff:key]))(;W[gg]))\n";
/// Black's last move makes two open threes.
pub const DOUBLE_THREE: &str = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
pub const FIVE: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";

pub fn read_with(pairs: &str, bytes: impl AsRef<[u8]>) -> Result<Opened, Refusal> {
    Reader::new(&Catalog::builtin()).options(options(pairs)).read(bytes.as_ref())
}

pub fn read(bytes: impl AsRef<[u8]>) -> Match {
    read_with("", bytes).unwrap().game
}

pub fn moves(game: &Match) -> String {
    game.record().moves.join(" ")
}

pub fn notes(opened: &Opened) -> String {
    opened.notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

pub fn names(game: &Match) -> [String; 2] {
    [0, 1].map(|seat| game.player_name(seat).to_string())
}

/// Each game of a file, or else why it is refused.
pub fn games(bytes: impl AsRef<[u8]>) -> Vec<Result<Match, Refusal>> {
    let catalog = Catalog::builtin();
    let reader = Reader::new(&catalog);
    let document = reader.open(bytes.as_ref()).unwrap();
    (0..document.count()).map(|index| document.game(index).map(|opened| opened.game)).collect()
}

#[track_caller]
pub fn assert_refused(text: &str, cause: &str, beginning: &str) {
    let refusal = read_with("", text).unwrap_err();
    assert!(refusal.to_string().contains(cause), "{text:?} gave {refusal}");
    assert_eq!(refusal.beginning.as_deref().map(moves).unwrap_or_default(), beginning, "{text:?}");
}

#[test]
fn psq_counts_from_one_at_the_top_and_rec_from_zero() {
    let psq = read(PSQ);
    assert_eq!((moves(&psq), psq.player_name(1).to_string()), ("h8 h9 i8".into(), "Beta.zip".into()));
    let rec = read(REC);
    assert_eq!((moves(&rec), rec.options().int("size")), ("k10 j11".into(), Ok(20)));
}

#[test]
fn sgf_keeps_set_up_stones_passes_variations_comments_and_the_result() {
    let record = read(SGF).record();
    assert_eq!(record.options.to_string(), "black=a15,a14 opening=free passing=true rule=renju size=15 white=o1");
    assert_eq!(record.moves.join(" "), "h8 h9 i8 pass j8");
    let variations: Vec<_> = record.variations.iter().map(|line| (line.from.ply, line.moves.join(" "))).collect();
    assert_eq!(variations, [(2, "g9".into()), (4, "g8".into())]);
    let comments: Vec<&str> = record.comments.iter().map(|comment| comment.text.as_str()).collect();
    assert_eq!(comments, ["set ] up", "centre"]);
    assert_eq!(record.annotations[0].with.labels.get("f10").unwrap(), "key");
    assert_eq!(record.result.map(|result| (result.reason, result.scores)), Some((Reason::Resignation, vec![-1, 1])));
}

#[test]
fn sgf_dialects_open() {
    for (sgf, line) in [
        ("From: a mail\n\n( ;GaMe[1] SiZe[15] ; Black [hh] ; ; White[ih] ;)", "h8 i8"),
        ("(;gm[5];b[HH];w[tt];b[ii])", "h8 pass i7"),
        ("(;SZ[20];B[tt])", "t1"),
        ("(;GM[4];QPR[hh,hg,jf];QSLW[ig];B[gg])", "h8 h9 j10 i9 g9"),
        ("(;B[hh](;W[ih])(;W[ih];B[aa]))", "h8 i8 a15"),
    ] {
        assert_eq!(moves(&read(sgf)), line, "{sgf}");
    }
}

#[test]
fn each_game_of_a_collection_stands_alone() {
    let catalog = Catalog::builtin();
    let reader = Reader::new(&catalog);
    let document = reader.open(b"(;B[hh])\n(;SZ[9];B[aa]\n;W[aa])\n(;SZ[9];B[aa])").unwrap();
    assert_eq!(document.count(), 3);
    assert!(document.game(1).unwrap_err().to_string().starts_with("line 3: step 2: a9 is already taken"));
    assert_eq!(moves(&document.game(2).unwrap().game), "a9");
    assert!(document.game(3).is_err());
}

#[test]
fn the_way_a_file_was_saved_does_not_change_the_game() {
    for text in [PSQ, REC, SGF, "h8 h9\ni8\n", &read(SGF).record().to_json()] {
        let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{text}");
        for saved in [
            marked.clone().into_bytes(),
            utf16(u16::to_le_bytes, &marked),
            utf16(u16::to_be_bytes, &marked),
            utf16(u16::to_le_bytes, text),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\n \n{}", text.replace('\n', " \n\n")).into_bytes(),
            text.trim_end().into(),
            format!("```text\n{text}```\n").into_bytes(),
        ] {
            assert_eq!(read(&saved).record(), read(text).record(), "{:?}", String::from_utf8_lossy(&saved));
        }
    }
    assert_eq!(read(format!("https://example.org/#{}\n", read(SGF).record().to_link())).record(), read(SGF).record());
    assert_eq!(moves(&read(PSQ.to_uppercase())), "h8 h9 i8");
    assert_eq!(moves(&read(r#"{"moves":["H8","h9"],"x":[{}],"rules":1,"game":"Gomoku","format":1}"#)), "h8 h9");
}

#[test]
fn pasted_lists_may_be_joined_numbered_or_punctuated() {
    for list in [
        "h8h9i10j9",
        "H8, H9, I10, J9.",
        "1. h8 h9 2. i10 j9",
        "1.h8 2.h9 3.i10 4.j9",
        "1) h8\n2) h9\n3) i10\n4) j9",
        "1 h8 1... h9 2 i10 j9 *",
        "ｈ８、ｈ９、ｉ１０、ｊ９",
        "[\"h8\", \"h9\", \"i10\", \"j9\"]",
        "h8-h9 -> i10 → j09",
    ] {
        assert_eq!(moves(&read(list)), "h8 h9 i10 j9", "{list}");
    }
    assert_eq!(moves(&read("h8--h9")), "h8 pass h9");
}

#[test]
fn options_supply_only_what_a_file_leaves_out() {
    assert!(notes(&read_with("", "h8").unwrap()).starts_with("assumed rule freestyle, size 15"));
    assert_eq!(notes(&read_with("rule=renju size=20", "t20").unwrap()), "");
    let opened = read_with("rule=standard size=20", PSQ).unwrap();
    assert_eq!(opened.game.options().to_string(), "opening=free rule=standard size=15");
    assert_eq!(notes(&opened), "the file states size 15, so \"20\" is not used");
    assert_eq!(read(format!("{PSQ}2,Renju")).options().text("rule"), Ok("renju"));
    assert_refused(&format!("{PSQ}1,Caro"), "caro", "");
}

#[test]
fn a_game_that_ends_on_a_forbidden_move_is_a_forfeit() {
    let outcome = read_with("rule=renju", DOUBLE_THREE).unwrap().game.outcome().unwrap();
    assert_eq!((outcome.reason, outcome.scores), (Reason::Forfeit, vec![-1, 1]));
    let refusal = read_with("rule=renju", format!("{DOUBLE_THREE} b1")).unwrap_err();
    assert_eq!(refusal.error.step(), Some(9));
}

#[test]
fn no_move_is_skipped_and_the_valid_beginning_is_offered() {
    assert_refused("h8 h9\nh8", "line 2: step 3: h8 is already taken", "h8 h9");
    assert_refused("h8 h9 p16", "not a point on the board", "h8 h9");
    assert_refused("h8h9i", "\"i\" is not a move", "h8 h9");
    assert_refused("h8 9 i8", "a move may be missing", "h8");
    assert_refused("1. h8 2. h9 4. i8", "a move may be missing", "h8 h9");
    assert_refused("1. h8 h9 2.", "cut short", "h8 h9");
    assert_refused(&PSQ.replace("8,7,15", "8,?,15"), "line 3: step 2", "h8");
    assert_refused(&PSQ.replace("8,7,15", "oops"), "line 3: step 2", "h8");
    assert_refused(&PSQ.replace("9,8,120", "?,8,120"), "line 4: step 3", "h8 h9");
    assert_refused(&PSQ.replace("9,8,120", "0,8,120"), "not a point on the board", "h8 h9");
    assert_refused(&PSQ[..PSQ.find(",120").unwrap()], "cut short", "h8 h9");
    assert_refused("8,8,0\n8,7,15\n", "header", "");
    assert_refused("(;B[hh];W[ih];B[i", "cut short", "h8 i8");
    assert_refused("(;B[hh];B[ih])", "out of turn", "h8");
    assert_refused("(;B[hh]);W[ih])", "out of place", "h8");
    assert_refused("(;B[hh];AW[aa];W[ih])", "after play has begun", "h8");
    assert_refused("(;GM[3];B[hh])", "not gomoku", "");
    assert_refused("Dear diary", "this is not a Teban record", "");
    assert_refused(" \n", "empty", "");

    let json = read("h8 h9 i8").record().to_json();
    assert_refused(&json[..json.find("i8").unwrap()], "cut short", "h8 h9");
    assert_refused(&json.replace("\"i8\"", "i8"), "line", "h8 h9");
    assert_refused(&json.replace("i8", "h8"), "step 3", "h8 h9");
    assert_refused(&json.replace("\"format\": 1", "\"format\": 2"), "newer", "");
    assert_refused(&read(SGF).record().to_json().replace("g8", "h8"), "in variation 2, step 5", "h8 h9 i8 pass j8");
}

#[test]
fn a_result_that_contradicts_the_moves_is_reported() {
    let written = |format: Format| format.write(&read(FIVE)).unwrap().text;
    assert_refused(&written(Format::Sgf).replace("B+", "W+"), "(White wins) contradicts the moves (Black wins)", FIVE);
    assert_refused(&written(Format::Psq).replace("1,Free", "0,Free"), "contradicts", FIVE);
    assert_refused(&written(Format::Json).replace("-1", "1"), "contradicts", FIVE);
    assert_refused(&format!("{FIVE} 0-1"), "contradicts", FIVE);
}

#[test]
fn sgf_gives_back_all_that_it_was_given() {
    let mut resigned = game("gomoku", "opening=swap2 size=9", "human,human");
    force(&mut resigned, "e5 e6 f5 take-black d4");
    resigned.set_tag("name1", "a]b\\c");
    resigned.resign(0).unwrap();
    resigned.branch();
    force(&mut resigned, "a1 a2");
    resigned.set_comment("two\nlines");
    for game in [read(SGF), resigned, read(FIVE)] {
        let mut expected = game.record();
        expected.cursor = None;
        assert_eq!(read(Format::Sgf.write(&game).unwrap().text).record(), expected);
    }
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    assert!(Format::Psq.write(&read(SGF)).unwrap_err().to_string().contains("pass"));
    assert_eq!(Format::Moves.write(&read(SGF)).unwrap().notes.len(), 4);
    assert!(Format::Sgf.write(&game("tictactoe", "", "human,human")).is_err());
    assert!(Format::Svg.write(&game("janken", "", "human")).is_err());
}

#[test]
fn names_and_comments_stay_text() {
    let mut game = read("h8");
    game.set_tag("name1", "<script>&\u{1b}[2J];B[aa]");
    game.set_tag("name2", "3,3,0\"");
    game.set_comment("\u{1b}]0;x\u{7}];W[bb]");
    let svg = Format::Svg.write(&game).unwrap().text;
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains(['\u{1b}', '\u{7}']));
    for format in [Format::Sgf, Format::Psq] {
        let text = format.write(&game).unwrap().text;
        assert!(!text.contains(['\u{1b}', '\u{7}']));
        assert_eq!(moves(&read(text)), "h8");
    }
}

#[test]
fn what_is_past_the_limits_is_refused_as_too_large() {
    let record = |moves: String| format!(r#"{{"format":1,"game":"janken","rules":1,"moves":[{moves}"x"]}}"#);
    for text in [
        " ".repeat(Record::MAX_BYTES + 1),
        record("\"a\",".repeat(Record::MAX_MOVES + 20_000)),
        record("[".repeat(100_000)),
        "(;".repeat(100_000),
        format!("(;{})", "AE[aa:ab]".repeat(20_000)),
        format!("(;{})", ";B[aa]".repeat(Record::MAX_MOVES + 1)),
    ] {
        assert_eq!(read_with("", &text).unwrap_err().error.kind(), ErrorKind::TooLarge, "{}", &text[..60]);
    }
}

#[test]
fn a_rule_is_supplied_where_it_is_left_out_and_reported_where_it_is_unknown() {
    let rule = |opened: &Opened| opened.game.options().get("rule").unwrap().to_string();
    let bare = read_with("rule=renju", r#"{"format":1,"rules":1,"game":"gomoku","moves":["h8"]}"#).unwrap();
    assert_eq!((rule(&bare), bare.notes.len()), ("renju".into(), 0));
    assert_eq!(rule(&read_with("", "(;RU[Soosyrv-8];B[hh])").unwrap()), "renju");
    let notes = read_with("", "(;RU[Japanese];B[hh])").unwrap().notes;
    assert!(notes.iter().any(|note| note.to_string().contains("Japanese")), "{notes:?}");
}

#[test]
fn a_damaged_last_move_is_not_a_name() {
    assert_refused("Piskvorky 15x15, 11:11, 0\n8,8,0\n9.9.0\n", "9.9.0", "h8");
}

#[test]
fn a_format_that_cannot_hold_a_resignation_says_so() {
    let resigned = read("(;RE[B+R];B[hh])");
    for (format, notes) in [(Format::Psq, 1), (Format::Moves, 1), (Format::Sgf, 0)] {
        assert_eq!(format.write(&resigned).unwrap().notes.len(), notes, "{format:?}");
    }
}
