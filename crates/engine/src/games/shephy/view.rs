//! The Shephy table.

use super::bag::{Events, Flock};
use super::{Effect, Event, FIELD_SIZE, HAND_SIZE, Move, Phase, Rank, Shephy, words};
use crate::rules::legal_moves;
use crate::scene::{Card, Cards, CardsRole, Counter, Scene, Theme};
use crate::tr;

pub(super) fn scene(game: &Shephy) -> Scene {
    let moves: Vec<Move> =
        legal_moves(game).iter().filter(|choice| !choice.automated).map(|choice| choice.mv).collect();
    let bind = |card: Card, candidates: &[Move]| match candidates.iter().find(|mv| moves.contains(mv)) {
        Some(mv) => card.action(mv),
        None => card,
    };
    let in_hand =
        |event| bind(face(event), &[Move::Play(event), Move::Copy(event), Move::Discard(event), Move::Exile(event)]);
    let deck =
        game.deck.kinds().map(|event| bind(face(event).count(game.deck.count(event).into()), &[Move::Take(event)]));
    let stack = |title, pile: &Events| {
        Cards::new(title, CardsRole::Stack, pile.kinds().map(|event| face(event).count(pile.count(event).into())))
    };

    let mut picked = match game.phase {
        Phase::Resolving(Effect::Merge(picked) | Effect::Raise(picked)) => picked,
        _ => Flock::EMPTY,
    };
    let field = game.field.iter().rev().map(|rank: Rank| {
        let card = Card::new(rank.to_string()).art(format!("sheep-{rank}"));
        if picked.count(rank) == 0 {
            return bind(card, &[Move::Pick(rank), Move::Lose(rank)]);
        }
        picked.remove(rank, 1);
        card.selected(true)
    });

    let round = (game.enemy.ilog10() + 1).min(3);
    let scene = Scene::new()
        .theme(Theme::Felt)
        .with(Counter::new(tr!("Round"), format!("{round}/3")))
        .with(Counter::new(words::enemy(), game.enemy).art("enemy"))
        .with(Counter::new(tr!("Sheep"), game.field.sheep()).art("sheep"))
        .with(Cards::new(words::field(), CardsRole::Field, field).slots(FIELD_SIZE.into()))
        .with(Cards::new(tr!("Playing"), CardsRole::Showing, game.playing.map(face)).slots(1))
        .with(Cards::new(words::hand(), CardsRole::Hand, game.hand.iter().map(in_hand)).slots(HAND_SIZE.into()))
        .with(Cards::new(words::deck(), CardsRole::Stack, deck))
        .with(stack(words::discard(), &game.discard))
        .with(stack(words::exile(), &game.exile));
    match words::prompt(game) {
        Some(prompt) => scene.prompt(prompt),
        None => scene,
    }
}

fn face(event: Event) -> Card {
    Card::new(event.name()).text(event.text()).art(event.id()).tone(event.tone())
}
