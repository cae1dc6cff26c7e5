use std::collections::HashSet;

use super::outcomes::Outcomes;
use super::*;
use crate::rules::{Moves, Options, Turn, after, legal_moves, start};

fn position(options: &[(&str, &str)]) -> Shephy {
    start(&options.iter().fold(Options::new(), |all, &(key, value)| all.with(key, value))).unwrap()
}

/// Plays a game out, showing `watch` each decision.
fn play(mut game: Shephy, player: &mut Player, seed: u64, mut watch: impl FnMut(&Shephy, &Advice<Move>)) -> i64 {
    let mut luck = Rng::new(seed);
    while game.turn() != Turn::Over {
        if game.turn() == Turn::Chance {
            game.apply(game.random_move(&mut luck, &mut Moves::new()));
        } else {
            let advice = player.choose(&game, &mut Search::new(luck.next_u64()).stop_when(&|| true));
            watch(&game, &advice);
            game.apply(advice.best);
        }
    }
    game.score(0)
}

#[test]
fn the_levels_are_in_order_and_the_best_rarely_loses_even_when_stopped_at_once() {
    let wins = Level::ALL.map(|level| {
        let mut player = Player::new(level);
        (0..150).filter(|&seed| play(position(&[]), &mut player, seed, |_, _| ()) == 1).count()
    });
    assert!(wins.is_sorted_by(|a, b| a < b) && wins[0] > 0 && wins[3] >= 142, "{wins:?}");
}

#[test]
fn every_legal_move_has_a_worth_and_no_way_to_finish_a_card_is_missed() {
    fn every_end(game: &Shephy, ends: &mut HashSet<Shephy>) {
        for next in legal_moves(game).iter().map(|choice| after(game, choice.mv)) {
            if next.playing().is_none() { _ = ends.insert(next) } else { every_end(&next, ends) }
        }
    }
    for seed in 0..10 {
        play(position(&[]), &mut Player::new(Level::Medium), seed, |game, advice| {
            let weighed: HashSet<Move> = advice.lines.iter().map(|line| line.moves[0]).collect();
            assert_eq!(weighed, legal_moves(game).iter().map(|choice| choice.mv).collect());
            assert!(advice.lines.iter().all(|line| line.value.score.abs() <= 1.0));
            let (mut listed, mut all) = (HashSet::new(), HashSet::new());
            Outcomes::default().for_each(game, |_, end| _ = listed.insert(*end));
            every_end(game, &mut all);
            assert_eq!(listed, all);
        });
    }
}

#[test]
fn no_level_overlooks_a_win() {
    let game = position(&[("field", "300,300,300,100,1"), ("hand", "dominion,storm,multiply,be-fruitful")]);
    for (level, seed) in Level::ALL.into_iter().flat_map(|level| (0..20).map(move |seed| (level, seed))) {
        let mut cards = 0;
        let score = play(game, &mut Player::new(level), seed, |game, _| cards += u32::from(game.playing().is_none()));
        assert_eq!((score, cards), (1, 1));
    }
}

#[test]
fn the_last_hand_is_solved() {
    let last_hand = |field| {
        let hand = "be-fruitful,golden-hooves,dominion,shephion";
        let game = position(&[("field", field), ("hand", hand), ("deck", ""), ("enemy", "100")]);
        Player::new(Level::Best).choose(&game, &mut Search::new(0)).lines[0].value
    };
    assert_eq!(last_hand("300,100,30,30"), Worth::exact(1.0, None));
    assert_eq!(last_hand("300"), Worth::exact(-1.0, None));
}

#[test]
fn the_challenge_goes_on_far_past_the_first_thousand() {
    let mut player = Player::new(Level::Best);
    let total: i64 = (0..40).map(|seed| play(position(&[("mode", "challenge")]), &mut player, seed, |_, _| ())).sum();
    assert!(total / 40 > 4000, "{}", total / 40);
}
