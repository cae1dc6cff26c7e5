//! Searching a library, and exploring it by position.

use teban_engine::formats::Reader;
use teban_engine::library::{Collection, Filter, Index, Library, Listing, Row};
use teban_engine::review::Reviewer;
use teban_engine::session::Backup;
use teban_engine::{Catalog, Match, Rng};

use crate::support::{force, game};

const CLUB: &str = "(;PB[Ando]PW[Baba]DT[2024-05-01]RU[Renju]RE[B+R]GN[Final];B[hh];W[hg];B[ig]C[Kagetsu];W[gi])\
(;PB[Baba]PW[Ando]DT[2025-01-09]RU[Renju]RE[B+R];B[hh];W[ih];B[ii];W[aa])\
(;PB[Chen]PW[Ando]DT[2025-03]RE[0];B[ig];W[hg];B[hh];W[gi])\
(;B[hh];W[hh])";

fn library(catalog: &Catalog, file: &str) -> Library {
    let reader = Reader::new(catalog);
    let document = reader.open(file.as_bytes()).unwrap();
    let index = Index::from_json(&Index::of(&document, 0..document.count()).to_json()).unwrap();
    let mut library = Library::new(catalog.clone());
    library.extend("club", index.listings);
    library
}

fn explore(library: &Library, game: &Match, any_rule: bool) -> (usize, Vec<(String, usize, usize)>) {
    let found = library.explore(game.entry(), game.position(), any_rule);
    (found.games, found.moves.into_iter().map(|mv| (mv.id, mv.games, mv.wins)).collect())
}

fn row_of(game: &Match) -> Row {
    let mut library = Library::new(Catalog::builtin());
    library.extend("club", [Listing::of(game, 0)]);
    library.search(&Filter::default(), 0..1).rows.remove(0)
}

#[test]
fn each_filter_finds_its_games() {
    let library = library(&Catalog::builtin(), CLUB);
    let found = |typed| {
        library.search(&Filter::parse(typed).unwrap(), 0..9).rows.iter().map(|row| row.number).collect::<Vec<_>>()
    };
    let cases: [(&str, &[usize]); 11] = [
        ("", &[0, 1, 2]),
        ("FINAL", &[0]),
        ("game:stones", &[]),
        ("rule:renju", &[0, 1]),
        ("player:ando result:won", &[0]),
        ("player:ando result:lost", &[1]),
        ("result:drawn", &[2]),
        ("opening:kagetsu", &[0, 1]),
        ("from:2025", &[1, 2]),
        ("to:2025-01", &[0, 1]),
        ("date:2024 baba", &[0]),
    ];
    cases.into_iter().for_each(|(typed, numbers)| assert_eq!(found(typed), numbers, "{typed}"));
    assert!(Filter::parse("result:maybe").unwrap_err().to_string().contains("result:maybe"));
    let rows = library.search(&Filter::default(), 0..2).rows;
    assert_eq!((rows[0].players.to_string(), rows[0].result.to_string()), ("Ando – Baba".into(), "Black wins.".into()));
    assert!(rows[0].has_comments && !rows[1].has_comments && rows[0].picture.is_some());
}

#[test]
fn full_width_names_are_found_however_they_are_typed() {
    let library = library(&Catalog::builtin(), "(;PB[Ａｎｄｏ]GN[名人戦（決勝）];B[hh])");
    for typed in ["名人戦（決勝）", "(決勝)", "Ａｎｄｏ", "player:ando"] {
        assert_eq!(library.search(&Filter::parse(typed).unwrap(), 0..0).total, 1, "{typed}");
    }
}

#[test]
fn a_lost_solitaire_is_not_listed_as_a_draw() {
    let mut lost = game("shephy", "hand=shephion", "human");
    force(&mut lost, "play:shephion lose-all");
    assert_eq!(row_of(&lost).result.to_string(), "The game is lost.");
}

#[test]
fn a_game_is_listed_as_reviewed_only_while_the_review_is_of_its_main_line() {
    let mut played = game("tictactoe", "", "human,human");
    force(&mut played, "b2 b1");
    Reviewer::new(&played).unwrap().finish().keep_in(&mut played);
    assert!(row_of(&played).is_reviewed);
    played.undo();
    force(&mut played, "a1");
    assert!(!row_of(&played).is_reviewed);
}

#[test]
fn a_position_is_found_under_every_symmetry_and_order_of_moves() {
    let catalog = Catalog::builtin();
    let library = library(&catalog, CLUB);
    let at = |moves: &str| Reader::new(&catalog).read(moves.as_bytes()).unwrap().game;
    assert_eq!(explore(&library, &at("h8"), true), (2, vec![("h9".into(), 2, 0)]));
    assert_eq!(explore(&library, &at("h8 g8"), true).1.len(), 1);
    assert_eq!(explore(&library, &at("g7 h7 h8"), true), (3, vec![("i9".into(), 2, 0), ("o15".into(), 1, 0)]));
    let same_rule = library.explore(at("h8").entry(), at("g7 h7 h8").position(), false);
    assert_eq!((same_rule.games, same_rule.other_rules), (1, 2));
}

#[test]
fn the_explorer_agrees_with_comparing_every_image_of_every_game() {
    let catalog = Catalog::builtin();
    let mut rng = Rng::new(3);
    let mut cells: Vec<(u8, u8)> = (0..9).map(|at| (2 + at % 3, 2 + at / 3)).collect();
    let games: Vec<Vec<(u8, u8)>> = (0..300)
        .map(|_| {
            rng.shuffle(&mut cells);
            cells[..5].to_vec()
        })
        .collect();
    let sgf = |game: &[(u8, u8)]| {
        let node = |(&(x, y), colour): (&(u8, u8), char)| {
            format!(";{colour}[{}{}]", char::from(b'a' + x), char::from(b'a' + y))
        };
        format!("(;SZ[7]{})", game.iter().zip("BWBWB".chars()).map(node).collect::<String>())
    };
    let shape = |stones: &[(u8, u8)]| {
        let image = |turn: u8| {
            let place = |&(x, y): &(u8, u8)| {
                let (x, y) = if turn & 4 > 0 { (y, x) } else { (x, y) };
                (if turn & 1 > 0 { 6 - x } else { x }, if turn & 2 > 0 { 6 - y } else { y })
            };
            let mut stones: Vec<_> = stones.iter().map(place).zip([0, 1, 0, 1, 0]).collect();
            stones.sort();
            stones
        };
        (0..8).map(image).min()
    };
    let library = library(&catalog, &games.iter().map(|game| sgf(game)).collect::<String>());
    for (game, ply) in games.iter().take(40).zip((0..5).cycle()) {
        let (total, moves) =
            explore(&library, &Reader::new(&catalog).read(sgf(&game[..ply]).as_bytes()).unwrap().game, false);
        assert_eq!(total, games.iter().filter(|other| shape(&other[..ply]) == shape(&game[..ply])).count());
        assert_eq!(moves.iter().map(|(_, games, _)| games).sum::<usize>(), total);
    }
}

#[test]
fn other_games_are_explored_through_their_own_symmetry() {
    let catalog = Catalog::builtin();
    let read = |moves: &str| Reader::new(&catalog).game("tictactoe").read(moves.as_bytes()).unwrap().game;
    let mut library = Library::new(catalog.clone());
    let games = ["a1 b2", "c3 b2", "c1 b1", "b2"].map(read);
    // The player's own do not count while they are unfinished.
    for shelf in ["club", "mine"] {
        library.extend(shelf, games.iter().zip(0..).map(|(game, at)| Listing::of_own(game, at, None)));
    }
    let (games, moves) = explore(&library, &read("a3"), false);
    assert_eq!((games, &moves[0], moves.len()), (3, &("b2".into(), 2, 0), 2));
}

#[test]
fn a_backup_keeps_a_collection_and_is_refused_whole_if_any_part_is_damaged() {
    let catalog = Catalog::builtin();
    let collection = Collection::new("club.sgf", CLUB.as_bytes(), &Reader::new(&catalog).encoding("gbk"));
    let mut backup = Backup::default();
    backup.add_collection(collection.clone(), CLUB.as_bytes());
    let read = Backup::from_json(backup.to_json().as_bytes()).unwrap();
    assert_eq!(read.collections().next().unwrap().unwrap(), (&collection, CLUB.as_bytes().to_vec()));
    let sly = backup.to_json().replace(&collection.id(), "../../x");
    assert!(Backup::from_json(sly.as_bytes()).unwrap().collections().all(|it| it.unwrap().0.id() == "0"));
    let newer = backup.to_json().replacen("\"format\":1", "\"format\":2", 1);
    assert!(Backup::from_json(newer.as_bytes()).unwrap_err().to_string().contains("newer"));
    backup.kept.insert("purse".into(), "{".into());
    assert!(Backup::from_json(backup.to_json().as_bytes()).is_err());
}
