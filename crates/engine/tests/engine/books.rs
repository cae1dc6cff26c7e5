//! Opening books: RenLib's files, and trees that hold more than the rules allow.

use proptest::prelude::*;
use teban_engine::formats::{Format, Reader};
use teban_engine::record::Shape;
use teban_engine::{Catalog, ErrorKind, Match, Record, Rng};

use crate::formats::{DOUBLE_THREE, FIVE, moves, notes, read, read_with};
use crate::support::{force, game, seeded};

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
/// h8 with a comment; then h9 (marked and labelled) and a pass, a label alone on a15, or i9 with an old comment.
pub const LIB: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x78\x08Title\x08one\r\ntwo\0\0\x68\x91\0\x01a\0\0\x40\x01\xc3\0\x01xy\0\0\x69\x60p\xfd";

/// A book of one line.
fn lib_of(line: &str) -> Vec<u8> {
    let place = |id: &str| 16 * (15 - id[1..].parse::<u8>().unwrap()) + (id.as_bytes()[0] - b'a') + 1;
    let mut bytes = [HEADER.to_vec(), line.split(' ').flat_map(|id| [place(id), 0]).collect()].concat();
    *bytes.last_mut().unwrap() = 0x40;
    bytes
}

fn comments(record: &Record) -> Vec<&str> {
    record.comments.iter().map(|comment| comment.text.as_str()).collect()
}

#[test]
fn a_lib_keeps_its_tree_comments_labels_and_marked_moves() {
    let record = read(LIB).record();
    assert_eq!((record.moves.join(" "), &record.variations[0].moves), ("h8 h9 pass".into(), &vec!["i9".to_owned()]));
    assert_eq!(record.options.text("rule"), Ok("renju"));
    assert_eq!(comments(&record), ["Title\none\ntwo", "på"]);
    let labels: Vec<_> =
        record.annotations[0].with.labels.iter().map(|(point, text)| format!("{point} {text}")).collect();
    assert_eq!((record.annotations[0].at.ply, labels.join(", ")), (1, "a15 xy, h9 a".into()));
    assert_eq!((record.annotations[1].at.ply, record.annotations[1].with.sgf.as_str()), (2, "HO[1]"));
}

#[test]
fn a_lib_is_written_as_renlib_writes_it() {
    assert_eq!(Format::Lib.export(&read("h8 i9 g6")).unwrap().bytes, lib_of("h8 i9 g6"));
    assert!(Format::Lib.write(&read("h8")).is_err());
    assert!(Format::Lib.export(&read("(;SZ[19];B[aa])")).unwrap_err().to_string().contains("15x15"));
    let problem = Format::Lib.export(&read("(;RU[4]AB[aa][bb]PL[B];B[hh])")).unwrap();
    assert_eq!((moves(&read(&problem.bytes)), problem.notes.len()), ("b14 pass a15 pass h8".into(), 1));
}

#[test]
fn a_lib_may_end_untidily() {
    let whole = lib_of("h8 i9 g6");
    let without_last_flag = [&whole[..whole.len() - 1], b"\0"].concat();
    for (bytes, is_noted) in [
        (without_last_flag, false),
        ([&whole[..], b"\x1a"].concat(), false),
        ([&whole[..], &[0; 6]].concat(), false),
        ([HEADER, b"\x78\x80\x69\x80\x97\x40"].concat(), true),
        ([HEADER, b"\x78\x00\x69\x00\x97\x48no end"].concat(), true),
    ] {
        let opened = read_with("", &bytes).unwrap();
        assert_eq!((moves(&opened.game), notes(&opened).contains("cut short")), ("h8 i9 g6".into(), is_noted));
    }
    assert!(read_with("", &HEADER[..12]).unwrap_err().to_string().contains("cut short"));
    let refusal = read_with("", [HEADER, b"\x78\x00\xf5\x40"].concat()).unwrap_err();
    assert_eq!((refusal.error.step(), moves(&refusal.beginning.unwrap())), (Some(2), "h8".into()));
}

#[test]
fn a_lib_with_forbidden_moves_opens_whole() {
    let ending = read_with("", lib_of(DOUBLE_THREE)).unwrap();
    assert_eq!((moves(&ending.game), ending.game.outcome().unwrap().scores), (DOUBLE_THREE.into(), vec![-1, 1]));
    let line = format!("{DOUBLE_THREE} b1 b2");
    let going_on = read_with("", lib_of(&line)).unwrap();
    assert_eq!((moves(&going_on.game), going_on.game.options().text("rule")), (line.clone(), Ok("freestyle")));
    assert!(notes(&going_on).contains("forbidden"));

    let as_renju = read_with("rule=renju", lib_of(&line)).unwrap();
    assert_eq!(moves(&as_renju.game), DOUBLE_THREE);
    assert!(as_renju.game.comment().unwrap().ends_with("b1 b2") && notes(&as_renju).contains("only in comments: 2"));
}

#[test]
fn what_a_book_cannot_play_stays_as_a_comment() {
    let after_five = read_with("", lib_of(&format!("{FIVE} h8 h9"))).unwrap();
    assert_eq!(moves(&after_five.game), FIVE);
    assert!(after_five.game.comment().unwrap().ends_with(": h8 h9") && notes(&after_five).contains("comments: 2"));

    let sgf = "(;RU[4];B[gh];W[aa];B[ih];W[ac];B[hi];W[ae];B[hg];W[ag](;B[bb])(;B[hh](;W[cc]C[why])(;W[dd]))(;B[ee]))";
    let opened = read_with("", sgf).unwrap();
    let record = opened.game.record();
    assert_eq!((record.moves.len(), &record.variations[0].moves), (9, &vec!["e11".to_owned()]));
    assert!(comments(&record)[0].ends_with("h8 ( c13 {why} ) ( d12 )"), "{:?}", comments(&record));
    assert!(notes(&opened).contains("comments: 3"));
}

#[test]
fn sgf_passes_through_what_teban_does_not_use() {
    let sgf = "(;GM[4]RU[Taraguchi-10]BR[3d]WR[1k]AN[Ann]SO[a book]TM[900];TE[1]B[hh]TR[aa][bb]MA[cc]SQ[dd:de]CR[hh]\
        (;W[hg]BM[2]XY[a\\:b:c\\]][d])(;W[ig]LB[aa:x\\]]))";
    let written = Format::Sgf.write(&read(read(sgf).record().to_json())).unwrap();
    for part in [
        "RU[Taraguchi-10]BR[3d]WR[1k]AN[Ann]SO[a book]TM[900]",
        ";B[hh]TR[aa][bb]SQ[de][dd]CR[hh]MA[cc]TE[1]",
        ";W[hg]BM[2]XY[a\\:b:c\\]][d]",
        ";W[ig]LB[aa:x\\]]",
    ] {
        assert!(written.text.contains(part), "{part} in {}", written.text);
    }
    assert_eq!(read(&written.text).record(), read(sgf).record());
}

#[test]
fn what_a_record_passes_through_cannot_change_the_game() {
    let mut game = read("h8");
    game.annotate(|annotation| annotation.sgf = "TE[1];W[aa])(AB[bb]SZ[9]XX[cut".into());
    game.set_label("z99", "off the board");
    game.set_comment("as in ;W[hi");
    let again = read(Format::Sgf.write(&game).unwrap().text);
    assert_eq!((moves(&again), again.annotation().unwrap().sgf.as_str()), ("h8".into(), "TE[1]"));
    assert_eq!(again.comment(), game.comment());
}

#[test]
fn books_have_limits_too() {
    let lib = [HEADER.to_vec(), b"\x78\xc0".repeat(Record::MAX_MOVES + 1)].concat();
    assert_eq!(read_with("", lib).unwrap_err().error.kind(), ErrorKind::TooLarge);
    let marks = format!("(;SZ[5]{})", "TR[ff:zz]".repeat(5_000));
    assert_eq!(read_with("", marks).unwrap_err().error.kind(), ErrorKind::TooLarge);
}

#[test]
fn what_could_not_be_read_again_is_not_written() {
    let mut game = read("h8");
    game.set_comment(&"]".repeat(Record::MAX_BYTES / 2));
    assert_eq!(Format::Sgf.write(&game).unwrap_err().kind(), ErrorKind::TooLarge);
}

fn random_book(rng: &mut Rng) -> Match {
    let mut book = game("gomoku", "rule=renju passing=true", "human,human");
    force(&mut book, "h8 pass");
    book.branch();
    for _ in 0..60 {
        let point = format!("{}{}", ["f", "h", "j"][rng.below(3) as usize], 1 + 2 * rng.below(7));
        match rng.below(8) {
            0 => book.seek(rng.below(book.ply() as u64 + 1) as usize),
            1 => book.set_comment(["a]b\\", "五子\nline\nand line", "odd"][rng.below(3) as usize]),
            2 => book.set_label(&point, ["A", "b:c", "妙"][rng.below(3) as usize]),
            _ => drop(book.force(&point)),
        }
    }
    book
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_book_survives_every_format_that_holds_a_tree(seed: u64) {
        let (catalog, mut book) = (Catalog::builtin(), random_book(&mut Rng::new(seed)));
        for format in [Format::Lib, Format::Sgf, Format::Json] {
            let mut expected = book.record();
            let mut again = Reader::new(&catalog).read(&format.export(&book)?.bytes)?.game.record();
            (expected.cursor, again.cursor) = (None, None);
            prop_assert_eq!(again, expected, "{:?}", format);
            book.set_mark("a1", Some(Shape::Square));
        }
    }
}
