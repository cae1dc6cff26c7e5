//! Seeded random use of a match: whatever is done, undo, redo and the record stay true.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use teban_engine::{Catalog, Match, Next, Rng};

use crate::support::{options, reload, settle};

const SETUPS: [(&str, &str); 6] = [
    ("stones", ""),
    ("janken", "medals=3"),
    ("tictactoe", ""),
    ("shephy", "field=1,3,10,30,100"),
    ("gomoku", "size=6 rule=renju"),
    ("gomoku", "size=5 opening=swap2"),
];

fn new_game((setup, seed): (usize, u64)) -> Match {
    let (id, pairs) = SETUPS[setup];
    let catalog = Catalog::builtin();
    Match::builder(catalog.get(id).unwrap()).options(options(pairs)).seed(seed).offer_seats(true).build().unwrap()
}

/// Takes whatever step the match waits for.
fn step(game: &mut Match, rng: &mut Rng) {
    let id = game.position().draw(rng).unwrap_or_default();
    match game.next() {
        Next::Person(_) => drop(game.play(&id).unwrap()),
        Next::Opponent(_) => drop(game.answer(game.ticket(), &id).unwrap()),
        Next::Automatic => drop(game.advance().unwrap()),
        Next::ChooseSeat => game.choose_seat(rng.below(2) as usize).unwrap(),
        _ => {}
    }
}

fn to_decision(game: &mut Match, rng: &mut Rng) {
    while !matches!(game.next(), Next::Person(_) | Next::Over) {
        step(game, rng);
    }
}

fn any_game() -> impl Strategy<Value = (usize, u64)> {
    (0..SETUPS.len(), any::<u64>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_and_redo_retrace_the_persons_decisions(start in any_game(), turns in 1..12usize) {
        let (mut game, mut rng) = (new_game(start), Rng::new(start.1));
        to_decision(&mut game, &mut rng);
        let mut visited = vec![game.position().clone()];
        while visited.len() <= turns && game.next() != Next::Over {
            step(&mut game, &mut rng);
            to_decision(&mut game, &mut rng);
            visited.push(game.position().clone());
        }
        for position in visited.iter().rev().skip(1) {
            prop_assert!(game.undo());
            prop_assert_eq!(game.position(), position);
        }
        let mut game = reload(&game);
        for position in &visited[1..] {
            prop_assert!(game.redo());
            prop_assert_eq!(game.position(), position);
        }
        prop_assert!(!game.redo());
    }

    #[test]
    fn luck_does_not_depend_on_detours_or_loading(start in any_game(), turns in 0..10usize) {
        let (mut game, mut rng) = (new_game(start), Rng::new(start.1));
        for _ in 0..turns {
            to_decision(&mut game, &mut rng);
            let Some(id) = game.position().draw(&mut rng) else { break };
            let mut wanderer = game.clone();
            step(&mut wanderer, &mut rng);
            to_decision(&mut wanderer, &mut rng);
            wanderer.undo();
            let mut wanderer = reload(&wanderer);
            for game in [&mut game, &mut wanderer] {
                game.play(&id).unwrap();
                settle(game);
            }
            prop_assert_eq!(game.position(), wanderer.position());
        }
    }

    #[test]
    fn a_record_holds_whatever_was_done(start in any_game(), deeds in prop::collection::vec(0..22u8, 0..80)) {
        let (mut game, mut rng) = (new_game(start), Rng::new(start.1));
        for deed in deeds {
            match deed {
                0 | 1 => drop(game.undo()),
                2 => drop(game.redo()),
                3 => game.seek(rng.below(12) as usize),
                4 => game.set_comment(&format!("\"{}\"\n羊", rng.below(9))),
                5 => game.branch(),
                6 => game.promote(),
                7 => drop(game.delete()),
                8 => drop(game.resign(0)),
                _ => step(&mut game, &mut rng),
            }
            let loaded = reload(&game);
            prop_assert_eq!(loaded.record(), game.record());
            prop_assert_eq!(loaded.position(), game.position());
            prop_assert_eq!(loaded.comment(), game.comment());
        }
    }

    #[test]
    fn nothing_typed_panics_or_changes_a_game_it_is_refused_by(start in any_game(), typed in "\\PC{0,6}|[a-h:0-9 -]{0,4}") {
        let mut game = new_game(start);
        to_decision(&mut game, &mut Rng::new(start.1));
        let before = game.record();
        prop_assert_eq!(game.play(&typed).is_err(), game.record() == before);
    }
}
