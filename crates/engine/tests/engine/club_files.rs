//! The files and links of the sites and programs that a renju club uses.

use std::io::Write;

use flate2::write::GzEncoder;
use teban_engine::formats::{Format, Reader};
use teban_engine::record::Reason;
use teban_engine::{Catalog, ErrorKind, Record};

use crate::formats::{DOUBLE_THREE, assert_refused, games, moves, names, notes, read, read_with};
use crate::support::{force, game};

pub const POS: &[u8] = &[3, 112, 98, 141];
pub const C5: &str = "{[C5][红队][蓝队][后手胜][2025.03.01 某市][校赛];B(H,8)MARK[1];W(I,9);B(J,10)}";
pub const PLAYOK_GOMOKU: &str = "[Site \"PlayOK\"]\n[Date \"2025.03.01\"]\n[Round \"-\"]\n[Black \"ann\"]\n[White \"bo\"]\n\
    [Result \"1-0\"]\n[GameType \"61,15\"]\n\n1. d4 d5 2. e5 black 3. f6 f7\n4. g8 1-0\n";
pub const PLAYOK_RENJU: &str =
    "[Black \"ann\"] [White \"bo\"]\n1. h8 -- 2. h9 -- 3. j10 black 4. i9 g9 5. -- i7 6. i7 -- 7. g8 f7 0-1\n";
pub const RIF: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<database>
<rules><rule id="1" name="Soosyrv-8" category="1"><info>Text</info></rule><rule id="2" name="Gomoku - Swap2"/></rules>
<games>
<game id="7" tournament="3" round="2" rule="1" black="2" white="1" bresult="0" alt="g9,i7" swap="R-">
<move>h8 h9 j10</move><info>Lost &amp; found</info></game>
<game id="8" rule="2" black="1" white="9" bresult="0.5"><move/></game>
</games>
<players><player id="1" name="Ann" surname="O&apos;Lee"/><player id="2" name="Bo" surname="Väin"/></players>
<tournaments><tournament id="3" name="Spring Cup" start="2025-03-01"/></tournaments>
</database>
"#;
pub const TARAGUCHI: &str = "h8 take-black h9 take-black j10 take-white i9 offers:10 offer:a1 offer:a2 offer:a3 offer:a4 \
    offer:a5 offer:a6 offer:a7 offer:a8 offer:a9 offer:g9 keep:g9 i7";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_pos_is_told_by_its_shape_or_its_name() {
    let catalog = Catalog::builtin();
    let reader = Reader::new(&catalog);
    let named = |bytes| reader.open_named(bytes, "A.POS").unwrap().game(0);
    assert_eq!(moves(&read(POS)), "h8 i9 g6");
    assert_eq!(moves(&named(b"h8i9").unwrap().game), "h8 i9");
    assert_eq!(moves(&named(&[2, 112, 98, 0, 0]).unwrap().game), "h8 i9");
    let cut = named(&POS[..3]).unwrap_err();
    assert_eq!(
        (cut.to_string(), moves(&cut.beginning.unwrap())),
        ("step 3: the file is cut short".into(), "h8 i9".into())
    );
    assert_eq!(moves(&read("\nh8 i9,g6;\t")), "h8 i9 g6");
}

#[test]
fn the_renju_net_database_gives_each_game_its_names_and_rule() {
    for bytes in [RIF.as_bytes().to_vec(), gzip(RIF.as_bytes())] {
        let [first, second] = games(bytes).try_into().unwrap();
        let (first, second) = (first.unwrap(), second.unwrap());
        assert_eq!((moves(&first), names(&first)), ("h8 h9 j10".into(), ["Bo Väin".into(), "Ann O'Lee".into()]));
        assert_eq!((first.outcome().unwrap().scores, first.comment()), (vec![-1, 1], Some("Lost & found")));
        let tags = ["event", "date", "round", "rule", "alt", "swap"].map(|tag| first.tags()[tag].as_str());
        assert_eq!(tags, ["Spring Cup", "2025-03-01", "2", "Soosyrv-8", "g9,i7", "R-"]);
        assert_eq!(read(Format::Sgf.write(&first).unwrap().text).record(), first.record());
        assert_eq!((second.ply(), second.options().text("rule")), (0, Ok("standard")));
    }
}

#[test]
fn a_damaged_database_keeps_its_whole_games_and_names_the_fault() {
    let cut = games(&RIF[..RIF.find("<move/>").unwrap()]);
    assert_eq!((cut.len(), moves(cut[0].as_ref().unwrap())), (2, "h8 h9 j10".into()));
    assert_eq!(cut[1].as_ref().unwrap_err().to_string(), "line 7: the file is cut short");
    assert_refused(&RIF.replace("j10", "h8"), "line 5: step 3", "h8 h9");
    assert_refused("<database></database>", "no games", "");
    assert!(read_with("", &gzip(RIF.as_bytes())[..60]).unwrap_err().to_string().contains("gzip"));
    let deep = format!("<database>{}", "<a>".repeat(100));
    let huge = gzip(&[b' '; 1 << 20]).repeat((Record::MAX_BYTES >> 20) + 1);
    for bytes in [deep.into_bytes(), huge] {
        assert_eq!(read_with("", bytes).unwrap_err().error.kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn the_columns_of_playok_are_seats() {
    let gomoku = read(PLAYOK_GOMOKU);
    assert_eq!((moves(&gomoku), names(&gomoku)), ("d4 d5 e5 take-black f6 f7 g8".into(), ["ann".into(), "bo".into()]));
    assert_eq!(
        (gomoku.position().seat_name(0).to_string(), gomoku.outcome().unwrap().scores),
        ("White".into(), vec![1, -1])
    );
    let renju = read(PLAYOK_RENJU);
    assert_eq!(moves(&renju), "h8 h9 j10 take-black i9 offer:g9 offer:i7 keep:i7 g8 f7");
    assert_eq!((renju.options().text("opening"), renju.outcome().unwrap().scores), (Ok("rif"), vec![-1, 1]));
    assert_eq!(moves(&read("1. g7 -- 2. g8 -- 3. h9")), "g7 g8 h9");
    assert_eq!(moves(&read("1. a1 a2 2. a3 white 3. -- a4")), "a1 a2 a3 take-white a4");
    assert_eq!(games(format!("{PLAYOK_GOMOKU}\n{PLAYOK_RENJU}")).iter().flatten().count(), 2);
    assert_refused(&PLAYOK_GOMOKU.replace("f7", ""), "line 10: 4 is neither", "d4 d5 e5 take-black f6");
}

#[test]
fn a_playok_opening_that_breaks_the_rule_keeps_its_stones_and_its_winner() {
    let opened = read_with("", PLAYOK_RENJU.replace("j10", "a1")).unwrap();
    assert_eq!(
        (moves(&opened.game), names(&opened.game)),
        ("h8 h9 a1 i9 i7 g8 f7".into(), ["bo".into(), "ann".into()])
    );
    assert_eq!(opened.game.outcome().unwrap().scores, [1, -1]);
    assert!(notes(&opened).contains("offers are left out"));
}

#[test]
fn a_competition_record_opens_in_gbk_or_utf8() {
    for bytes in [C5.as_bytes(), &encoding_rs::GBK.encode(C5).0] {
        let game = read(bytes);
        assert_eq!((moves(&game), names(&game)), ("h8 i9 j10".into(), ["红队".into(), "蓝队".into()]));
        assert_eq!((game.outcome().unwrap().scores, game.tags()["event"].as_str()), (vec![-1, 1], "校赛"));
    }
    assert_eq!(games(format!("{C5}\n{C5};\n")).iter().flatten().count(), 2);
    assert_refused(&C5.replace("C5", "C6"), "not gomoku", "");
    assert_refused(&C5.replace("W(I,9)", "W(I9"), "step 2: \"W(I9\" is not a move", "h8");
    assert_refused(&C5.replace(";W(I,9)", ""), "out of turn", "h8");
    assert_refused(&C5.replace('}', ""), "cut short", "h8 i9 j10");
}

#[test]
fn a_competition_game_is_renju_unless_it_plays_on_after_a_forbidden_move() {
    let record = |line: &str| {
        let stones = line
            .split(' ')
            .zip(["B", "W"].iter().cycle())
            .map(|(id, color)| format!(";{color}({},{})", &id[..1], &id[1..]));
        format!("{{[C5][a][b]{}}}", stones.collect::<String>())
    };
    assert_eq!(read(record(DOUBLE_THREE)).outcome().unwrap().reason, Reason::Forfeit);
    assert_eq!(read(record(&format!("{DOUBLE_THREE} b1"))).ply(), 10);
}

#[test]
fn links_to_other_sites_open_if_they_hold_the_moves() {
    for link in [
        "https://www.gomocalc.com/#/h8i9j10",
        "gomocalc.com/#/H8I9J10",
        "https://www.playok.com/p/?g=gm+h8i9j10#2",
        "https://www.playok.com/p/?g=gm%2Bh8+i9%20j10&x=1",
    ] {
        assert_eq!(moves(&read(link)), "h8 i9 j10", "{link}");
    }
    assert_refused("https://www.playok.com/p/?g=gm1234567", "holds no moves", "");
}

#[test]
fn every_opening_comes_back_with_its_choices_and_offers() {
    for (opening, line) in [
        ("taraguchi-10", TARAGUCHI),
        ("taraguchi-10", "h8 take-white h9 take-black j10 take-black i9 take-white g9 take-black i7"),
        ("taraguchi-10", "h8"),
        ("soosyrv-8", "h8 h9 j10 take-black i9 offers:2 take-white offer:g9 offer:i7 keep:i7 a1"),
        ("yamaguchi", "h8 h9 j10 offers:1 take-white i9 offer:g9 keep:g9"),
        ("rif", "h8 h9 j10 take-black i9 offer:g9 offer:i7"),
        ("rif", "h8 h9 j10 take-black"),
        ("swap", "a1 a2 a3 take-black a4"),
        ("pro", "h8 h9 a1"),
        ("long-pro", "h8"),
    ] {
        let mut played = game("gomoku", &format!("rule=renju opening={opening}"), "human,human");
        force(&mut played, line);
        for format in [Format::Sgf, Format::Moves, Format::Json] {
            let text = format.write(&played).unwrap().text;
            assert_eq!(read_with("rule=renju", &text).unwrap().game.record(), played.record(), "{text}");
        }
        let stones: Vec<&str> =
            line.split(' ').map(|id| id.trim_start_matches("keep:")).filter(|id| id.len() < 4).collect();
        for format in [Format::Psq, Format::Lib] {
            let file = format.export(&played).unwrap();
            assert_eq!(moves(&read(file.bytes)), stones.join(" "));
            assert!(file.notes[0].to_string().contains("choices and offers"));
        }
    }
}

#[test]
fn other_programs_see_every_stone_of_a_tournament_game() {
    let mut played = game("gomoku", "rule=renju opening=taraguchi-10 passing=true fouls_lose=true", "human,human");
    force(&mut played, TARAGUCHI);
    let sgf = Format::Sgf.write(&played).unwrap().text;
    assert!(sgf.contains("RU[Taraguchi-10]") && sgf.contains(";B[gg];W[ii]"), "{sgf}");
    assert_eq!(read(sgf).record(), played.record());
    assert_eq!(Format::Moves.write(&played).unwrap().text.trim(), TARAGUCHI);
}
