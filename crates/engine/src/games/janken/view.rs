//! What the cabinet shows and calls.

use super::{Hand, Janken, Move, Phase};
use crate::base::Text;
use crate::rules::{Game, Turn, after};
use crate::scene::{Card, Cards, CardsRole, Counter, Cue, Narration, Note, Pace, Scene, Theme, Wheel};
use crate::tr;

pub(super) fn scene(game: &Janken) -> Scene {
    let card = |hand: Hand| Card::new(hand_name(hand)).art(Move::Show(hand).to_string());
    let (own, theirs) = match (game.phase, game.hands) {
        (Phase::Thrown(own), _) => (Some(own), None),
        (_, hands) => hands.unzip(),
    };
    let buttons = Hand::ALL.map(|hand| card(hand).selected(own == Some(hand)).action(Move::Show(hand)));
    let wheel = Wheel::new(game.machine.wheel()).lit(game.lamp.map(usize::from));
    let scene = Scene::new()
        .theme(Theme::Arcade)
        .with(Counter::new(tr!("Medals"), game.medals).art("medal"))
        .with(Counter::new(tr!("Hopper"), game.hopper))
        .with(Counter::new(tr!("Payback"), format!("{:.0}%", game.machine.payback() * 100.0)))
        .with(wheel.spinning(game.phase == Phase::Spinning))
        .with(Cards::new(tr!("Machine"), CardsRole::Showing, theirs.map(card)).slots(1))
        .with(Note::call(call(game)))
        .with(Cards::new(tr!("Your hand"), CardsRole::Field, buttons));
    if game.turn() == Turn::Over { scene } else { scene.prompt(meaning(game)) }
}

/// What the call means, and what comes next.
fn meaning(game: &Janken) -> Text {
    match (game.phase, game.hands, game.lamp) {
        (Phase::Choosing, None, _) => tr!("\"Jan, ken\" counts you in: show a hand."),
        (Phase::Choosing, Some(_), _) => tr!("\"Aiko de\" means a tie: go again, for free."),
        (Phase::Thrown(_), None, _) => tr!("On \"Pon\" the machine shows its hand."),
        (Phase::Thrown(_), Some(_), _) => tr!("On \"Sho\" the machine shows its hand."),
        (Phase::Spinning, ..) => tr!("\"Fever\" means a win: the wheel spins."),
        (Phase::Standby, Some(_), None) => tr!("\"Zuko\" means that you lost this game."),
        (Phase::Standby | Phase::CashedOut, ..) => tr!("A game costs one medal."),
    }
}

fn call(game: &Janken) -> Text {
    match (game.phase, game.hands, game.lamp) {
        (Phase::Choosing, None, _) => tr!("Jan, ken..."),
        (Phase::Choosing, Some(_), _) => tr!("Aiko de..."),
        (Phase::Thrown(_), None, _) => tr!("Pon!"),
        (Phase::Thrown(_), Some(_), _) => tr!("Sho!"),
        (Phase::Spinning, ..) => tr!("Fever!!"),
        (Phase::CashedOut, ..) => tr!("Come again!"),
        (Phase::Standby, _, Some(lamp)) => prize(game, lamp),
        (Phase::Standby, Some(_), None) => tr!("Zuko!"),
        (Phase::Standby, None, None) => tr!("Insert a medal" in "prompt"),
    }
}

fn prize(game: &Janken, lamp: u8) -> Text {
    let prize = game.machine.wheel()[usize::from(lamp)];
    tr!("{prize} medal!" | "{prize} medals!" for prize, prize)
}

fn hand_name(hand: Hand) -> Text {
    match hand {
        Hand::Rock => tr!("Rock"),
        Hand::Scissors => tr!("Scissors"),
        Hand::Paper => tr!("Paper"),
    }
}

pub(super) fn label(game: &Janken, mv: Move) -> Text {
    match mv {
        Move::Insert => tr!("Insert a medal"),
        Move::CashOut => tr!("Cash out"),
        Move::Show(hand) => hand_name(hand),
        Move::Lamp(lamp) => prize(game, lamp),
    }
}

pub(super) fn narrate(game: &Janken, mv: Move) -> Narration {
    let next = after(game, mv);
    let (what, call) = (label(game, mv), call(&next));
    match (mv, game.phase) {
        (Move::Insert, _) => Narration::new(tr!("A medal goes in. {call}"; call)).cue(Cue::Medal),
        (Move::CashOut, _) => Narration::new(what).cue(Cue::Medal),
        (Move::Show(_), Phase::Thrown(_)) => {
            let told = tr!("Machine: {what}. {call}"; what, call);
            Narration::new(told).cue(match next.phase {
                Phase::Spinning => Cue::Gain,
                Phase::Standby => Cue::Loss,
                _ => Cue::Move,
            })
        }
        (Move::Show(_), _) => Narration::new(tr!("{call} {what}"; call, what)),
        (Move::Lamp(_), _) => {
            let told = tr!("The wheel pays {what}"; what);
            Narration::new(told).cue(Cue::Wheel).pace(Pace::Slow)
        }
    }
}

pub(super) fn ending(game: &Janken) -> Text {
    let medals = game.medals;
    if game.phase == Phase::CashedOut {
        tr!("Cashed out with {medals} medal." | "Cashed out with {medals} medals." for medals, medals)
    } else if medals == 0 {
        tr!("No medal is left.")
    } else {
        tr!("The hopper is too low to go on; that leaves {medals} medal." | "The hopper is too low to go on; that leaves {medals} medals." for medals, medals)
    }
}
