//! Reviews of games whose truth is known, and the analysis board.

use teban_engine::games::gomoku::Color;
use teban_engine::record::Reason;
use teban_engine::review::{Kind, Review, Reviewer, Study};

use crate::support::{force, game, reload};

fn study(id: &str, pairs: &str, moves: &str) -> Study {
    let mut game = game(id, pairs, "human,human");
    force(&mut game, moves);
    Study::new(game)
}

fn review(study: &Study) -> Review {
    Reviewer::new(study.game()).unwrap().nodes(5_000).finish()
}

fn kinds(review: &Review) -> Vec<(usize, Kind)> {
    review.remarks.iter().map(|remark| (remark.step, remark.kind)).collect()
}

fn line(study: &Study) -> String {
    study.game().line().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_losing_move_is_the_last_one_that_threw_the_game_away() {
    // O errs at 2, X lets the win go at 3, and O errs again at 6.
    let review = review(&study("tictactoe", "", "b2 b1 b3 a1 c1 a2 a3"));
    assert_eq!(kinds(&review), [(2, Kind::MissedDefence), (3, Kind::MissedWin), (6, Kind::MissedDefence)]);
    assert_eq!((review.losing_step, &*review.remarks[2].better[0]), (Some(6), "a3"));
    assert!(review.chart.iter().all(|standing| standing.worth.exact));
}

#[test]
fn resigning_a_drawn_position_blames_no_move() {
    let mut game = game("tictactoe", "", "human,human");
    force(&mut game, "b2 b1 b3");
    game.resign(1).unwrap();
    assert_eq!(Reviewer::new(&game).unwrap().finish().losing_step, None);
}

#[test]
fn gomoku_shows_a_missed_defence_and_a_missed_win() {
    // White ignores an open three, Black ignores the chance, and White ignores it again.
    let study = study("gomoku", "black=g8,h8,i8 white=h9,h7 to_move=white", "a1 o15 a3 j8 k8 f8");
    let review = review(&study);
    assert_eq!(review.remark(2).map(|remark| remark.kind), Some(Kind::MissedWin));
    let loss = review.remark(review.losing_step.unwrap()).unwrap();
    assert_eq!((loss.step, loss.kind), (3, Kind::MissedDefence));
    assert!(["f8", "j8"].contains(&loss.better[0].as_str()), "{loss:?}");
    assert_eq!(review, self::review(&study));
}

#[test]
fn shephy_tells_bad_luck_from_bad_play() {
    // Dominion wins at once. It is one of two cards to draw, and every other card spoils the flock.
    let review_of = |moves| {
        let pairs =
            "field=300,300,300,100 enemy=100 hand=multiply,shephion,lightning,wolves,slump deck=dominion,crowding";
        let mut game = game("shephy", pairs, "human");
        force(&mut game, moves);
        Reviewer::new(&game).unwrap().finish()
    };
    let unlucky = review_of("play:multiply gain:3 draw:crowding play:shephion lose-all");
    assert_eq!((kinds(&unlucky), unlucky.losing_step), (vec![(3, Kind::BadLuck)], None));
    assert!(unlucky.shares.is_some_and(|shares| shares.luck < -0.8 && shares.play > -0.15), "{unlucky:?}");
    let careless = review_of("play:multiply gain:3 draw:dominion play:shephion lose-all");
    assert_eq!((kinds(&careless), careless.losing_step), (vec![(3, Kind::GoodLuck), (4, Kind::Blunder)], Some(4)));
}

#[test]
fn a_review_counts_its_steps() {
    let mut reviewer = Reviewer::new(study("tictactoe", "", "b2 a1").game()).unwrap();
    assert_eq!(reviewer.progress(), (0, 3));
    assert!(reviewer.step() && reviewer.step() && reviewer.step() && !reviewer.step());
    assert_eq!(reviewer.progress(), (3, 3));
}

#[test]
fn trying_again_keeps_both_lines_and_the_result() {
    let mut study = study("tictactoe", "", "b2 b1 a1 c3 a3 a2 c1");
    study.set_review(review(&study));
    study.retry(study.step_to_retry().unwrap(), "best").unwrap();
    assert_eq!((study.game().ply(), study.awaits_answer()), (1, false));
    study.play("A1").unwrap();
    let late = study.game().ticket();
    study.seek(1);
    assert_eq!(study.answer(late, "c3"), Ok(false));
    study.play("a1").unwrap();
    assert_eq!(study.answer(study.game().ticket(), "c3"), Ok(true));

    let record = reload(study.game()).record();
    assert_eq!((record.moves.len(), record.variations[0].moves.join(" ")), (7, "a1 c3".into()));
    assert_eq!(record.result.unwrap().reason, Reason::Rules);
    assert!(study.is_changed() && study.remark().is_none() && study.review().is_some());
}

#[test]
fn variations_are_walked_promoted_and_deleted() {
    let mut study = study("tictactoe", "", "b2 b1 a1");
    for other in ["a3", "c3"] {
        study.seek(1);
        study.play(other).unwrap();
    }
    let others: Vec<String> = study.rows(1..2)[0].others.iter().map(|(id, _)| id.clone()).collect();
    assert_eq!(others, ["b1", "a3"]);
    assert!(study.switch(true));
    assert_eq!(line(&study), "b2 b1 a1");
    assert!(study.switch(false) && study.promote());
    assert_eq!(study.game().record().moves, ["b2", "c3"]);
    study.enter(1, "a3").unwrap();
    assert!(study.delete());
    assert_eq!(study.game().continuations(), ["c3", "b1"]);
}

#[test]
fn stones_set_by_hand_start_a_new_study() {
    let study = study("gomoku", "", "h8 h9").with_stone("a1", Some(Color::Black)).unwrap();
    let study = study.with_stone("h9", None).unwrap().with_turn_passed().unwrap();
    assert_eq!(
        study.game().options().to_string(),
        "black=a1,h8 opening=free rule=freestyle size=15 to_move=black white="
    );
    assert!(study.with_stone("z1", Some(Color::White)).is_err());
}

#[test]
fn a_slip_in_a_lost_position_is_not_what_lost_the_game() {
    let review = review(&study("gomoku", "opening=swap2", "h8 a1 h9 take-white a3 h7 a5 h6 a7 h5"));
    assert_eq!(review.losing_step, Some(4));
}

#[test]
fn the_move_that_lost_has_the_gravest_mark_and_its_stones_number() {
    let moves = "a3 a5 a7 take-white d8 a9 d9 a11 d7 a13 d6 o1 d5";
    let review = review(&study("gomoku", "rule=renju opening=swap2", moves));
    let lost = review.remark(review.losing_step.unwrap()).unwrap();
    // The fourth step lays no stone.
    let stone = |step: usize| step - usize::from(step > 4);
    assert_eq!(lost.kind.symbol(), "??");
    assert!(review.remarks.iter().any(|remark| remark.step > 4));
    assert!(review.remarks.iter().all(|remark| remark.move_number == Some(stone(remark.step))));
    assert!(review.summary[0].to_string().contains(&format!("at move {},", stone(lost.step))));
    assert!(review.remarks.iter().all(|remark| remark.before.score > -0.9), "{:?}", review.remarks);
}

#[test]
fn stones_laid_for_the_other_side_to_choose_from_are_no_inaccuracies() {
    let review = review(&study("gomoku", "opening=swap2", "c3 d4 f3 place-two k10 d6 take-white"));
    let is_early = |step: usize| [1, 2, 5].contains(&step);
    assert!(kinds(&review).iter().all(|&(step, kind)| !is_early(step) && kind != Kind::Inaccuracy), "{review:?}");
}
