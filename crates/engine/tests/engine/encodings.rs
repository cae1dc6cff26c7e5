//! Names and comments that are not Unicode. A bad byte may spoil a name, and never a move.

use proptest::prelude::*;
use teban_engine::Catalog;
use teban_engine::formats::Reader;

use crate::formats::{games, moves, names, notes, read, read_with};
use crate::support::seeded;

fn encoded(label: &str, text: &str) -> Vec<u8> {
    encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into_owned()
}

#[test]
fn names_are_read_whether_or_not_their_encoding_is_declared() {
    for (label, black, comment) in [
        ("windows-1252", "Jürgen Müller", "Très bien joué"),
        ("windows-1251", "Ольга Иванова", "Сильный ход, белые защищаются"),
        ("big5", "陳大文", "這是黑棋的好手，白棋沒有辦法"),
        ("euc-kr", "김민수", "흑의 좋은 수입니다"),
        ("gbk", "王小明", "这是黑棋的好手，白棋没有办法"),
        ("shift_jis", "山田の代表", "この手の評価は高いです。予想は可能"),
    ] {
        for declaration in [String::new(), format!("CA[{label}]")] {
            let sgf = format!("(;{declaration}PB[{black}];B[hh];W[hi]C[{comment}])");
            let game = read(encoded(label, &sgf));
            assert_eq!((moves(&game), &*names(&game)[0], game.comment()), ("h8 h7".into(), black, Some(comment)));
        }
        let psq = format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{black}\n{comment}\n-1\n");
        assert_eq!(names(&read(encoded(label, &psq)))[0], black);
        let lib = [b"\xffRenLib\xff\x03\x00..........\x78\x48", &encoded(label, comment)[..], b"\0\0"].concat();
        assert_eq!(read(lib).comment(), Some(comment));
    }
    assert_eq!(names(&read(encoded("euc-kr", "(;CA[CP949]PB[돌];B[hh])")))[0], "돌");
    assert_eq!(names(&read("(;CA[gb2312]PB[五子棋];B[hh])"))[0], "五子棋");
    assert_eq!(moves(&read(encoded("gbk", "ｈ８，ｈ９，ｉ１０"))), "h8 h9 i10");
    assert_eq!(moves(&read(encoded("gbk", "h8，h9、i10"))), "h8 h9 i10");
    assert_eq!(moves(&read(encoded("windows-1252", "h8 – h9\u{a0}i10"))), "h8 h9 i10");
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    let game = |label: &str, declared: &str, name: &str| encoded(label, &format!("(;{declared}PB[{name}];B[hh])\n"));
    let file = [
        game("shift_jis", "CA[Shift_JIS]", "表(ゾ"),
        game("utf-8", "", "五子棋"),
        game("big5", "CA[Big5]", "許功"),
        game("windows-1251", "", "Ольга Иванова"),
    ];
    let read: Vec<String> = games(file.concat()).iter().map(|game| names(game.as_ref().unwrap())[0].clone()).collect();
    assert_eq!(read, ["表(ゾ", "五子棋", "許功", "Ольга Иванова"]);
}

#[test]
fn the_person_may_overrule_the_encoding() {
    let catalog = Catalog::builtin();
    let sgf = encoded("koi8-r", "(;CA[ISO-8859-1]PB[Юг];B[hh])");
    assert!(notes(&read_with("", &sgf).unwrap()).contains("windows-1252"));
    assert_eq!(names(&Reader::new(&catalog).encoding("KOI8-R").read(&sgf).unwrap().game)[0], "Юг");
    let refusal = Reader::new(&catalog).encoding("klingon").read(&sgf).unwrap_err();
    assert!(refusal.to_string().contains("no encoding \"klingon\""));
}

#[test]
fn a_callers_decoder_is_given_the_label() {
    let catalog = Catalog::builtin();
    let reader = Reader::new(&catalog).decoder(|label, _| Some(format!("(;PB[{label}];B[hh])")));
    assert_eq!(names(&reader.read(b"(;CA[Big5]PB[\xa4\xad];B[hh])").unwrap().game)[0], "Big5");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_bytes_in_a_name_or_a_comment_cost_a_move(
        texts in prop::array::uniform4(prop::collection::vec(prop_oneof![0x80..=0xff_u8, b'a'..=b'c'], 0..6)),
        label in prop::sample::select(vec!["", "gbk", "shift_jis", "big5", "euc-kr", "utf-8", "utf-16", "nonsense"]),
    ) {
        let [a, b, c, d] = texts.each_ref().map(Vec::as_slice);
        let sgf = [b"(;CA[", label.as_bytes(), b"]PB[", a, b"]SZ[9];C[", b, b"]B[ee]C[", c, b"]\n(;W[aa]C[", d, b"])(;W[bb]))"];
        let record = read_with("", sgf.concat())?.game.record();
        prop_assert_eq!((record.moves.join(" "), record.variations.len()), ("e5 a9".into(), 1));
    }
}
