//! The words for Shephy's piles, moves and steps.

use super::{Effect, Move, Phase, Rank, Shephy};
use crate::scene::{Cue, Narration, Pace};
use crate::{Text, text};

pub(super) fn field() -> Text {
    text!("Field", "場", "场上")
}

pub(super) fn hand() -> Text {
    text!("Hand", "手札", "手牌")
}

pub(super) fn deck() -> Text {
    text!("Deck", "山札", "牌库")
}

pub(super) fn discard() -> Text {
    text!("Discard", "捨て札", "弃牌")
}

pub(super) fn exile() -> Text {
    text!("Exile", "追放", "放逐")
}

pub(super) fn enemy() -> Text {
    text!("Enemy", "敵ひつじ", "敌羊")
}

fn effect(game: &Shephy) -> Option<Effect> {
    match game.phase {
        Phase::Resolving(effect) => Some(effect),
        _ => None,
    }
}

pub(super) fn prompt(game: &Shephy) -> Option<Text> {
    if game.phase == Phase::Choosing {
        return Some(text!("Play a card.", "カードを1枚使ってください。", "请打出一张牌。"));
    }
    Some(match effect(game)? {
        Effect::CopyCard => text!("Choose the card to act as.", "まねるカードを選んでください。", "请选择要模仿的牌。"),
        Effect::TakeCard => {
            text!("Choose a card from the deck.", "山札から1枚選んでください。", "请从牌库中选一张牌。")
        }
        Effect::DiscardCard => {
            text!("Choose the card to discard.", "捨てるカードを選んでください。", "请选择要弃掉的牌。")
        }
        Effect::ExileCard => {
            text!("Choose the card to exile.", "追放するカードを選んでください。", "请选择要放逐的牌。")
        }
        Effect::Duplicate => text!("Choose the sheep to copy.", "増やすひつじを選んでください。", "请选择要复制的羊。"),
        Effect::Flourish => text!(
            "Choose a sheep, to gain the rank below it.",
            "ひつじを選ぶと1つ下のランクを得ます。",
            "请选一张羊，获得低一级的羊。"
        ),
        Effect::FillUp => {
            text!("Gain 1s, as many as you like.", "1のひつじを好きなだけ得られます。", "可获得任意张数的1。")
        }
        Effect::Merge(_) => {
            text!("Choose the sheep to merge.", "まとめるひつじを選んでください。", "请选择要合并的羊。")
        }
        Effect::Raise(_) => {
            text!("Choose the sheep to raise.", "ランクを上げるひつじを選んでください。", "请选择要升级的羊。")
        }
        Effect::Lose(left) => text!(
            "Choose a sheep to lose ({left} to go).",
            "失うひつじを選んでください（あと{left}枚）。",
            "请选择要失去的羊（还剩{left}张）。"
        ),
        Effect::LoseTop => text!(
            "Choose your best sheep, to lose it.",
            "失う最大のひつじを選んでください。",
            "请选择要失去的最大的羊。"
        ),
        Effect::LoseRank => text!("Choose the rank to lose.", "失うランクを選んでください。", "请选择要失去的等级。"),
        Effect::LowerTop => text!(
            "Choose your best sheep, to lower it.",
            "ランクを下げる最大のひつじを選んでください。",
            "请选择要降级的最大的羊。"
        ),
        Effect::Nothing | Effect::Gain(..) | Effect::LoseAll => return None,
    })
}

pub(super) fn label(game: &Shephy, mv: Move) -> Text {
    match (mv, effect(game)) {
        (Move::Play(card), _) => text!("Play {card}", "{card}を使う", "打出{card}"; card = card.name()),
        (Move::Draw(card), _) => text!("Draw {card}", "{card}を引く", "抽到{card}"; card = card.name()),
        (Move::Copy(card), _) => text!("Act as {card}", "{card}をまねる", "模仿{card}"; card = card.name()),
        (Move::Take(card), _) => text!("Take {card}", "{card}を手札に加える", "拿取{card}"; card = card.name()),
        (Move::Discard(card), _) => text!("Discard {card}", "{card}を捨てる", "弃掉{card}"; card = card.name()),
        (Move::Exile(card), _) => text!("Exile {card}", "{card}を追放する", "放逐{card}"; card = card.name()),
        (Move::NewRound, _) => {
            let enemy = game.enemy * 10;
            text!(
                "The round ends: the enemy grows to {enemy}",
                "ラウンド終了。敵ひつじが{enemy}匹に",
                "本轮结束，敌羊增至{enemy}"
            )
        }
        (Move::Pick(rank), Some(Effect::LowerTop)) => match rank.below() {
            Some(lower) => text!("Lower a {rank} to a {lower}", "{rank}を{lower}に下げる", "把{rank}降为{lower}"),
            None => label(game, Move::Lose(rank)),
        },
        (Move::Pick(rank), _) => text!("Pick a {rank}", "{rank}を選ぶ", "选择{rank}"),
        (Move::Lose(rank), Some(Effect::LoseRank)) => {
            text!("Lose every {rank}", "{rank}をすべて失う", "失去所有的{rank}")
        }
        (Move::Lose(rank), _) => text!("Lose a {rank}", "{rank}を失う", "失去一张{rank}"),
        (Move::LoseAll, _) => text!("Lose every sheep", "ひつじをすべて失う", "失去所有的羊"),
        (Move::Gain(rank), Some(Effect::Gain(_, count @ 2..))) => {
            text!("Gain {count} sheep of rank {rank}", "{rank}を{count}枚得る", "获得{count}张{rank}")
        }
        (Move::Gain(rank), _) => text!("Gain a {rank}", "{rank}を得る", "获得一张{rank}"),
        (Move::Done, Some(Effect::Merge(picked))) => {
            let (sheep, rank) = (picked.sheep(), Rank::at_most(picked.sheep()));
            text!("Merge {sheep} sheep into a {rank}", "{sheep}匹を{rank}にまとめる", "把{sheep}只合并为{rank}")
        }
        (Move::Done, Some(Effect::Raise(picked))) if !picked.is_empty() => {
            let ranks = Text::list(picked.iter().map(|rank| rank.to_string().into()));
            text!("Raise {ranks}", "{ranks}のランクを上げる", "升级{ranks}"; ranks)
        }
        (Move::Done, Some(Effect::Raise(_))) => text!("Raise nothing", "何も上げない", "不升级"),
        (Move::Done, _) => text!("Gain no more", "これ以上得ない", "不再获得"),
        (Move::NoEffect, _) => text!("Nothing happens", "何も起こらない", "没有效果"),
    }
}

pub(super) fn narrate(game: &Shephy, mv: Move) -> Narration {
    let told = Narration::new(label(game, mv));
    match (mv, effect(game)) {
        (Move::Draw(_), _) => told.cue(Cue::Card).pace(Pace::Quick),
        (Move::NewRound, _) => told.cue(Cue::Loss).pace(Pace::Slow),
        (Move::Lose(_) | Move::LoseAll, _) | (_, Some(Effect::LowerTop)) => told.cue(Cue::Loss),
        (Move::Gain(_), _) | (Move::Done, Some(Effect::Merge(_) | Effect::Raise(_))) => told.cue(Cue::Gain),
        (Move::Pick(_) | Move::Done | Move::NoEffect, _) => told,
        _ => told.cue(Cue::Card),
    }
}

pub(super) fn ending(game: &Shephy) -> Text {
    let sheep = game.field.sheep();
    if game.field.is_empty() {
        text!("No sheep is left.", "ひつじがいなくなりました。", "羊一只也不剩了。")
    } else if game.challenge {
        text!("The score is {sheep} sheep.", "得点は{sheep}匹です。", "得分为{sheep}只羊。")
    } else if game.has_thousand() {
        text!("A thousand sheep!", "ひつじが1000匹になりました！", "一千只羊！")
    } else {
        text!("The enemy has reached 1000.", "敵ひつじが1000匹になりました。", "敌羊达到了1000只。")
    }
}
