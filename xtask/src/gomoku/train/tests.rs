use std::path::Path;

use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::{Trainee, WEIGHTS};

use super::fit::Fit;
use super::games::{self, Game, GameFile, Turn};
use super::learner::Learner;
use super::lessons::{lessons, targets};
use super::rows::sigmoid;
use super::selfplay::SelfPlay;
use crate::gomoku::run::Deadline;

fn play(path: &Path, games: u32) -> Vec<Game> {
    let self_play = SelfPlay { weights: WEIGHTS, games, nodes: 20, seed: 5 };
    assert!(self_play.complete(path, Deadline::after(None)).unwrap());
    games::read(path).unwrap()
}

fn some_games() -> Vec<Game> {
    play(&tempfile::tempdir().unwrap().path().join("games"), 2)
}

#[test]
fn self_play_cut_short_goes_on_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let whole = play(&path, 3);
    let bytes = std::fs::read(&path).unwrap();
    for length in 0..bytes.len() {
        std::fs::write(&path, &bytes[..length]).unwrap();
        let kept = games::read(&path).unwrap();
        assert!(kept.len() < 3 && kept.iter().all(|game| whole.contains(game)));
    }
    assert_eq!(play(&path, 3), whole);
}

#[test]
fn a_foreign_damaged_or_busy_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let refusal = || format!("{:#}", GameFile::open(&path).err().unwrap());
    let (mut file, _) = GameFile::open(&path).unwrap();
    assert!(refusal().contains("another run"));
    file.add(&Game { opening: vec![0, 0], ..some_games().remove(0) }).unwrap();
    drop(file);
    assert!(refusal().contains("damaged at byte 8: a point is played twice"));
    std::fs::write(&path, "my notes").unwrap();
    assert!(refusal().contains("not a file of self-play games"));
    assert_eq!(std::fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn a_fit_that_is_interrupted_ends_with_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = folder.path().join("checkpoint");
    let fit = Fit { games: &some_games(), start: None, epochs: 2, seed: 1 };
    let complete = |minutes| fit.complete(&checkpoint, Deadline::after(minutes)).unwrap();
    let unbroken = complete(None);
    assert!(complete(Some(0)).is_none());
    assert!(complete(Some(0)) == unbroken && !checkpoint.exists());
    assert!(unbroken != Some(Learner::new(&mut Rng::new(1)).export()));
}

#[test]
fn a_step_lowers_the_loss() {
    let games = some_games();
    let lessons = lessons(&games.iter().collect::<Vec<_>>());
    let mut learner = Learner::new(&mut Rng::new(3));
    let before = learner.step(&lessons.iter().collect::<Vec<_>>(), 1.0);
    let after = learner.test(&lessons);
    assert!(after.value < before.value && after.policy < before.policy, "{before}, then {after}");
}

#[test]
fn the_engine_computes_what_the_learner_does() {
    let mut learner = Learner::new(&mut Rng::new(3));
    learner.import(WEIGHTS).unwrap();
    for mut game in some_games() {
        let mut engine = Trainee::new(&learner.export(), game.rule, game.size.into()).unwrap();
        game.opening.iter().for_each(|&cell| engine.play(cell.into()));
        let (likeliest, probability) = engine.policy()[0];
        game.turns = vec![Turn { played: likeliest as u16, best: likeliest as u16, score: i16::MAX }];
        let loss = learner.test(&lessons(&[&game]));
        assert!(((-loss.value).exp() as f32 - sigmoid(engine.evaluate())).abs() < 0.01);
        // The engine's logarithms are rough.
        assert!((loss.policy as f32 + probability.ln()).abs() < 0.1);
    }
}

#[test]
fn a_target_looks_ahead_only_along_the_moves_that_the_search_chose() {
    let turn = |played, score| Turn { played, best: 0, score };
    assert_eq!(targets(&[turn(1, 0), turn(0, 0), turn(0, -30_000)]), [0.5, 0.8, 0.0]);
}
