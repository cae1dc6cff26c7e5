//! Seeded fuzzing of the readers. `PROPTEST_CASES` sets how long it runs, and `PROPTEST_RNG_SEED` where.

use proptest::prelude::*;
use teban_engine::formats::{Format, Reader};
use teban_engine::{Catalog, Match, Rng};

use crate::books::LIB;
use crate::club_files::{C5, PLAYOK_GOMOKU, PLAYOK_RENJU, POS, RIF, TARAGUCHI};
use crate::formats::{PSQ, REC, SGF};
use crate::support::seeded;

const BINARY_SEEDS: [&[u8]; 3] = [LIB, POS, b"(;CA[sjis]PB[\x95\\];B[hh]C[\x83]\x81];W[hi])(;PW[\xce\xe5\xd7];B[aa])"];
const SEEDS: [&str; 15] = [
    C5,
    PLAYOK_GOMOKU,
    PLAYOK_RENJU,
    RIF,
    TARAGUCHI,
    "Ann  Bo\n1. h8 h9\n2. i8 resign\nAnn wins\n1. h8 i9\n",
    "h8i9g6\nh8h9j10\nhttps://example.org/#/h8g7f6\n",
    "(;RU[RIF]BR[2d]TEBANTAG[swap=R];B[hh]TR[aa:bb]TE[1](;W[hg]LB[aa:x]XX[a\\:b])(;W[ig]MA[hh]))",
    PSQ,
    REC,
    SGF,
    "1. h8 h9 2. i8 pass 3. j10 1-0",
    "e5e6f5 place-two a1 a2 take-black d4",
    "(;RU[4];B[gh];W[aa];B[ih];W[ac];B[hi];W[ae];B[hg];W[ag](;B[hh])(;B[bb]C[五子]))(;SZ[5];W[aa];B[];W[])",
    r#"{"format":1,"game":"janken","rules":1,"moves":["insert","rock","scissors","lamp3","cash-out"]}"#,
];
const PIECES: &str = "( ) ; [ ] \\ , : - \" { } \n \r \0 0 -1 15 99999999999999999999 4294967296 B[] W[tt] (; ;B[hh] AB[aa:oo] \
    AE[aa] PL[W] SZ[5] SZ[26] SZ[0] RE[B+T] RE[0] RU[renju] TEBAN[take-white] QPR[aa,bb] LB[aa:x] pass -- ... z26 a0 İ 五 \
    keep:h9 offers:2 white resign <game> </game> &amp; B(A,1); TR[aa:zz] \u{feff} 1,Renju 0,Standard 1,1,0 null \"line\":9 \"cursor\":{\"line\":0,\"ply\":1},";

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let mut below = |bound: usize| rng.below(bound as u64 + 1) as usize;
    let start = below(bytes.len());
    let end = start + below(12.min(bytes.len() - start));
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let (range, new): (_, Vec<u8>) = match below(6) {
        0 => (start..end, Vec::new()),
        1 => (start..bytes.len(), Vec::new()),
        2 => (start..end.min(start + 1), vec![below(255) as u8]),
        3 => (start..end.min(start + 1), vec![b"abhoz0189"[below(8)]]),
        4 => (end..end, bytes[below(start)..end].to_vec()),
        _ => (start..start, pieces[below(pieces.len() - 1)].into()),
    };
    bytes.splice(range, new);
}

/// Whatever opens can be written in every format that holds it, and read again as the same game.
fn check_round_trips(reader: &Reader<'_>, game: &Match) {
    let record = game.record();
    if let Ok(lib) = Format::Lib.export(game) {
        let again = reader.read(&lib.bytes).unwrap().game.record();
        if lib.notes.is_empty() {
            assert_eq!((&again.moves, &again.variations), (&record.moves, &record.variations));
        }
    }
    for &format in Format::WRITTEN {
        let Ok(written) = format.write(game) else { continue };
        if matches!(format, Format::Json | Format::Sgf) {
            let again = reader.read(written.text.as_bytes()).expect(&written.text).game.record();
            assert_eq!((&again.moves, &again.variations), (&record.moves, &record.variations), "{}", written.text);
        } else if format == Format::Psq && written.notes.is_empty() && game.options().iter().count() == 3 {
            assert_eq!(reader.read(written.text.as_bytes()).expect(&written.text).game.record().moves, record.moves);
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_opens_or_is_refused_in_plain_text(seed: u64) {
        let (catalog, mut rng) = (Catalog::builtin(), Rng::new(seed));
        let reader = Reader::new(&catalog);
        let record = reader.read(SGF.as_bytes()).unwrap().game.record();
        let own = [record.to_json(), record.to_link()];
        let texts = SEEDS.into_iter().chain(own.iter().map(String::as_str));
        for seed in texts.map(str::as_bytes).chain(BINARY_SEEDS) {
            // A share of them in each case keeps a short run short.
            if rng.below(3) > 0 {
                continue;
            }
            let mut bytes = Vec::from(seed);
            for _ in 0..4 {
                mutate(&mut bytes, &mut rng);
                let Ok(document) = reader.open(&bytes) else { continue };
                let game = match document.game(rng.below(document.count() as u64) as usize) {
                    Ok(opened) => Some(opened.game),
                    Err(refusal) => {
                        prop_assert!(!refusal.to_string().contains(char::is_control), "{refusal:?}");
                        refusal.beginning.map(|game| *game)
                    }
                };
                game.inspect(|game| check_round_trips(&reader, game));
            }
        }
    }
}
