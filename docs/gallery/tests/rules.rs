//! The rules against published counts and values, and the recorded games.

use std::error::Error;
use std::fs;

use gallery::{Draughts, Goofspiel, Hex, Leduc, PokerDice, catalog};
use teban_engine::arena::Arena;
use teban_engine::review::Reviewer;
use teban_engine::solver::equilibrium;
use teban_engine::{Game, Lang, Match, Options, Record, Turn, conformance, legal_moves, start};

fn kuhn() -> Options {
    Options::new().with("variant", "kuhn")
}

fn lines<G: Game>(game: &G, depth: usize) -> u64 {
    let after = |mv| {
        let mut next = game.clone();
        next.apply(mv);
        lines(&next, depth - 1)
    };
    if depth == 0 { 1 } else { legal_moves(game).iter().map(|choice| after(choice.mv)).sum() }
}

#[test]
fn the_rules_conform() -> Result<(), conformance::Violation> {
    assert!(conformance::check::<Draughts>()?.finished > 0);
    assert!(conformance::check::<Hex>()?.finished > 0);
    assert!(conformance::check::<PokerDice>()?.finished > 0);
    assert!(conformance::check::<Leduc>()?.finished > 0);
    assert!(conformance::check::<Goofspiel>()?.finished > 0);
    Ok(())
}

#[test]
fn the_logs_replay_as_before() -> Result<(), Box<dyn Error>> {
    let mut games = Vec::new();
    for file in fs::read_dir("logs")? {
        let file = file?;
        let record = Record::from_json(&fs::read_to_string(file.path())?)?;
        let game = Match::load(&catalog(), &record)?;
        insta::assert_snapshot!(file.file_name().to_string_lossy().into_owned(), game.transcript(Lang::En));
        games.push(record.game);
    }
    assert!(catalog().entries().iter().all(|entry| games.contains(&entry.info().id.to_string())));
    Ok(())
}

/// Aart Bik's counts, which are sequence A133046 in the OEIS.
#[test]
fn draughts_has_the_published_move_counts() {
    let game: Draughts = start(&Options::new()).unwrap();
    let counts: Vec<u64> = (1..=9).map(|depth| lines(&game, depth)).collect();
    assert_eq!(counts, [7, 49, 302, 1_469, 7_361, 36_768, 179_740, 845_931, 3_963_680]);
}

/// Counted with OpenSpiel 2.0.2's `hex`.
#[test]
fn hex_has_the_move_counts_of_another_program() {
    let game: Hex = start(&Options::new().with("size", 3)).unwrap();
    let counts: Vec<u64> = (1..=9).map(|depth| lines(&game, depth)).collect();
    assert_eq!(counts, [9, 72, 504, 3_024, 15_120, 54_720, 146_880, 207_360, 120_960]);
}

#[test]
fn poker_has_its_published_values() {
    for (options, value, sets) in [(kuhn(), -1.0 / 18.0, 12), (Options::new(), -0.0856, 936)] {
        let found = equilibrium(&start::<Leduc>(&options).unwrap(), &[], 100_000, 0.000_2).unwrap().unwrap();
        assert!((found.scores[0] - value).abs() < 0.000_5 && found.exploitability < 0.001, "{found:?}");
        assert_eq!(found.information_sets, sets);
    }
}

/// What `seat` wins in Kuhn poker after `ids` against the solved play, if it bets or calls as the bits of `plan` say.
fn winnings(first: &Leduc, ids: &[&str], seat: usize, plan: usize) -> f64 {
    let mut game = first.clone();
    ids.iter().for_each(|id| game.apply(game.find_move(id).unwrap().mv));
    let legal: Vec<String> = legal_moves(&game).iter().map(|choice| choice.mv.to_string()).collect();
    let shares = match game.turn() {
        Turn::Seat(mover) if mover == seat => {
            let card = ["deal:js", "deal:qs", "deal:ks"].iter().position(|card| *card == ids[seat]).unwrap();
            vec![(legal[plan >> (2 * card + usize::from(ids.last() == Some(&"bet"))) & 1].clone(), 1.0)]
        }
        Turn::Seat(_) => equilibrium(first, ids, 1_000, 0.000_2).unwrap().unwrap().moves,
        Turn::Chance => legal.iter().map(|id| (id.clone(), 1.0 / legal.len() as f64)).collect(),
        _ => return game.score(seat) as f64,
    };
    shares.iter().map(|(id, share)| share * winnings(first, &[ids, &[id]].concat(), seat, plan)).sum()
}

#[test]
fn no_way_of_playing_kuhn_poker_exploits_the_solution() {
    let first: Leduc = start(&kuhn()).unwrap();
    let most = |seat| (0..64).map(|plan| winnings(&first, &[], seat, plan)).fold(f64::MIN, f64::max);
    assert!((most(0) + most(1)) / 2.0 < 0.001);
}

#[test]
fn a_review_judges_a_call_by_what_the_caller_knew() {
    let mistakes = |moves: [&str; 4]| {
        let record = serde_json::json!({"format": 1, "rules": 1, "game": "leduc", "options": kuhn(), "moves": moves});
        let game = Match::load(&catalog(), &Record::from_json(&record.to_string()).unwrap()).unwrap();
        let review = Reviewer::new(&game).unwrap().finish();
        review.remark(4).is_some_and(|remark| remark.kind.is_mistake())
    };
    for bettor in ["deal:js", "deal:ks"] {
        assert!(!mistakes([bettor, "deal:qs", "bet", "call"]) && !mistakes([bettor, "deal:qs", "bet", "fold"]));
    }
    assert!(mistakes(["deal:js", "deal:ks", "bet", "fold"]));
}

#[test]
fn best_is_not_beaten_by_bidding_the_prize() {
    let (entry, options) = (catalog().get("goofspiel").unwrap().clone(), Options::new().with("cards", 4));
    let arena = Arena::new(&entry, options, vec!["best".into(), "prize".into()]).unwrap();
    let mut standings = arena.standings();
    (0..400).for_each(|number| standings.add(number, &arena.play(number).unwrap()));
    assert!(standings.players[0].interval().1 >= 0.5, "{standings:?}");
}
