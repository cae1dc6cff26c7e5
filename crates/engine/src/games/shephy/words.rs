//! The words for Shephy's piles, moves and steps.

use super::{Effect, Move, Phase, Rank, Shephy};
use crate::base::Text;
use crate::scene::{Cue, Narration, Pace};
use crate::tr;

pub(super) fn field() -> Text {
    tr!("Field")
}

pub(super) fn hand() -> Text {
    tr!("Hand")
}

pub(super) fn deck() -> Text {
    tr!("Deck")
}

pub(super) fn discard() -> Text {
    tr!("Discard" in "pile")
}

pub(super) fn exile() -> Text {
    tr!("Exile")
}

pub(super) fn enemy() -> Text {
    tr!("Enemy")
}

fn effect(game: &Shephy) -> Option<Effect> {
    match game.phase {
        Phase::Resolving(effect) => Some(effect),
        _ => None,
    }
}

pub(super) fn prompt(game: &Shephy) -> Option<Text> {
    if game.phase == Phase::Choosing {
        return Some(tr!("Play a card."));
    }
    Some(match effect(game)? {
        Effect::CopyCard => tr!("Choose the card to act as."),
        Effect::TakeCard => tr!("Choose a card from the deck."),
        Effect::DiscardCard => tr!("Choose the card to discard."),
        Effect::ExileCard => tr!("Choose the card to exile."),
        Effect::Duplicate => tr!("Choose the sheep to copy."),
        Effect::Flourish => tr!("Choose a sheep, to gain the rank below it."),
        Effect::FillUp => tr!("Gain 1s, as many as you like."),
        Effect::Merge(picked) | Effect::Raise(picked) if !picked.is_empty() => {
            tr!("Choose more sheep, or finish. Undo puts the last one back.")
        }
        Effect::Merge(_) => tr!("Choose the sheep to merge."),
        Effect::Raise(_) => tr!("Choose the sheep to raise."),
        Effect::Lose(left) => tr!("Choose a sheep to lose ({left} to go).", left),
        Effect::LoseTop => tr!("Choose your best sheep, to lose it."),
        Effect::LoseRank => tr!("Choose the rank to lose."),
        Effect::LowerTop => tr!("Choose your best sheep, to lower it."),
        Effect::Nothing | Effect::Gain(..) | Effect::LoseAll => return None,
    })
}

pub(super) fn label(game: &Shephy, mv: Move) -> Text {
    match (mv, effect(game)) {
        (Move::Play(card), _) => tr!("Play {card}"; card = card.name()),
        (Move::Draw(card), _) => tr!("Draw {card}"; card = card.name()),
        (Move::Copy(card), _) => tr!("Act as {card}"; card = card.name()),
        (Move::Take(card), _) => tr!("Take {card}"; card = card.name()),
        (Move::Discard(card), _) => tr!("Discard {card}"; card = card.name()),
        (Move::Exile(card), _) => tr!("Exile {card}"; card = card.name()),
        (Move::NewRound, _) => {
            let enemy = game.enemy * 10;
            tr!("The round ends: the enemy grows to {enemy}", enemy)
        }
        (Move::Pick(rank), Some(Effect::LowerTop)) => match rank.below() {
            Some(lower) => tr!("Lower a {rank} to a {lower}", rank, lower),
            None => label(game, Move::Lose(rank)),
        },
        (Move::Pick(rank), _) => tr!("Pick a {rank}", rank),
        (Move::Lose(rank), Some(Effect::LoseRank)) => tr!("Lose every {rank}", rank),
        (Move::Lose(rank), _) => tr!("Lose a {rank}", rank),
        (Move::LoseAll, _) => tr!("Lose every sheep"),
        (Move::Gain(rank), Some(Effect::Gain(_, count @ 2..))) => tr!("Gain {count} sheep of rank {rank}", count, rank),
        (Move::Gain(rank), _) => tr!("Gain a {rank}", rank),
        (Move::Done, Some(Effect::Merge(picked))) => {
            let (sheep, rank) = (picked.sheep(), Rank::at_most(picked.sheep()));
            tr!("Merge {sheep} sheep into a {rank}", sheep, rank)
        }
        (Move::Done, Some(Effect::Raise(picked))) if !picked.is_empty() => {
            let ranks = Text::list(picked.iter().map(|rank| rank.to_string().into()));
            tr!("Raise {ranks}"; ranks)
        }
        (Move::Done, Some(Effect::Raise(_))) => tr!("Raise nothing"),
        (Move::Done, _) => tr!("Gain no more"),
        (Move::NoEffect, _) => tr!("Nothing happens"),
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
        tr!("No sheep is left.")
    } else if game.challenge {
        tr!("The score is {sheep} sheep.", sheep)
    } else if game.has_thousand() {
        tr!("A thousand sheep!")
    } else {
        tr!("The enemy has reached 1000.")
    }
}
