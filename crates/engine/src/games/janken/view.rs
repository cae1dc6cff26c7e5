//! What the cabinet shows and calls.

use super::{Hand, Janken, Move, Phase};
use crate::game::after;
use crate::scene::{Card, Cards, CardsRole, Counter, Cue, Narration, Note, Pace, Scene, Theme, Wheel};
use crate::text::plural;
use crate::{Text, text};

pub(super) fn scene(game: &Janken) -> Scene {
    let card = |hand: Hand| Card::new(hand_name(hand)).art(Move::Show(hand).to_string());
    let (own, theirs) = match (game.phase, game.hands) {
        (Phase::Thrown(own), _) => (Some(own), None),
        (_, hands) => hands.unzip(),
    };
    let buttons = Hand::ALL.map(|hand| card(hand).selected(own == Some(hand)).action(Move::Show(hand)));
    let wheel = Wheel::new(game.machine.wheel()).lit(game.lamp.map(usize::from));
    Scene::new()
        .theme(Theme::Arcade)
        .with(Counter::new(text!("Medals", "メダル", "代币"), game.medals).art("medal"))
        .with(Counter::new(text!("Hopper", "ホッパー", "币仓"), game.hopper))
        .with(Counter::new(text!("Payback", "還元率", "返还率"), format!("{:.0}%", game.machine.payback() * 100.0)))
        .with(wheel.spinning(game.phase == Phase::Spinning))
        .with(Cards::new(text!("Machine", "マシン", "机器"), CardsRole::Showing, theirs.map(card)).slots(1))
        .with(Note::call(call(game)))
        .with(Cards::new(text!("Your hand", "あなたの手", "你的手势"), CardsRole::Field, buttons))
}

fn call(game: &Janken) -> Text {
    match (game.phase, game.hands, game.lamp) {
        (Phase::Choosing, None, _) => text!("Jan, ken...", "じゃん、けん…", "石头、剪刀……"),
        (Phase::Choosing, Some(_), _) => text!("Aiko de...", "あーいこーで…", "平手，再来……"),
        (Phase::Thrown(_), None, _) => text!("Pon!", "ぽん!", "布！"),
        (Phase::Thrown(_), Some(_), _) => text!("Sho!", "しょ!", "出！"),
        (Phase::Spinning, ..) => text!("Fever!!", "フィーバー!!", "狂热！！"),
        (Phase::CashedOut, ..) => text!("Come again!", "またあそんでね!", "欢迎再来！"),
        (Phase::Standby, _, Some(lamp)) => prize(game, lamp),
        (Phase::Standby, Some(_), None) => text!("Zuko!", "ずこぉ", "哎呀"),
        (Phase::Standby, None, None) => text!("Insert a medal", "メダルを入れてね", "请投币"),
    }
}

fn prize(game: &Janken, lamp: u8) -> Text {
    let prize = game.machine.wheel()[usize::from(lamp)];
    let s = plural(prize);
    text!("{prize} medal{s}!", "メダル{prize}枚!", "{prize}枚代币！")
}

fn hand_name(hand: Hand) -> Text {
    match hand {
        Hand::Rock => text!("Rock", "グー", "石头"),
        Hand::Scissors => text!("Scissors", "チョキ", "剪刀"),
        Hand::Paper => text!("Paper", "パー", "布"),
    }
}

pub(super) fn label(game: &Janken, mv: Move) -> Text {
    match mv {
        Move::Insert => text!("Insert a medal", "メダルを入れる", "投币"),
        Move::CashOut => text!("Cash out", "精算する", "结算"),
        Move::Show(hand) => hand_name(hand),
        Move::Lamp(lamp) => prize(game, lamp),
    }
}

pub(super) fn narrate(game: &Janken, mv: Move) -> Narration {
    let next = after(game, mv);
    let (what, call) = (label(game, mv), call(&next));
    match (mv, game.phase) {
        (Move::Insert, _) => {
            Narration::new(text!("A medal goes in. {call}", "メダル投入。{call}", "投入代币。{call}"; call))
                .cue(Cue::Medal)
        }
        (Move::CashOut, _) => Narration::new(what).cue(Cue::Medal),
        (Move::Show(_), Phase::Thrown(_)) => {
            let told = text!("Machine: {what}. {call}", "マシンは{what}。{call}", "机器出{what}。{call}"; what, call);
            Narration::new(told).cue(match next.phase {
                Phase::Spinning => Cue::Gain,
                Phase::Standby => Cue::Loss,
                _ => Cue::Move,
            })
        }
        (Move::Show(_), _) => Narration::new(text!("{call} {what}", "{call} {what}", "{call}（{what}）"; call, what)),
        (Move::Lamp(_), _) => {
            let told = text!("The wheel pays {what}", "ルーレットは{what}", "转盘开出{what}"; what);
            Narration::new(told).cue(Cue::Wheel).pace(Pace::Slow)
        }
    }
}

pub(super) fn ending(game: &Janken) -> Text {
    let (medals, s) = (game.medals, plural(game.medals));
    if game.phase == Phase::CashedOut {
        text!("Cashed out with {medals} medal{s}.", "メダル{medals}枚で精算しました。", "以{medals}枚代币结算。")
    } else if medals == 0 {
        text!("No medal is left.", "メダルがなくなりました。", "代币用完了。")
    } else {
        text!(
            "The hopper is too low to go on; that leaves {medals} medal{s}.",
            "ホッパーのメダルが足りません。手持ちは{medals}枚です。",
            "币仓余量不足，最终持有{medals}枚代币。"
        )
    }
}
