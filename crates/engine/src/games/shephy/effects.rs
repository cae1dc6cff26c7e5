//! How each card resolves, one step at a time.

use serde::Serialize;

use super::bag::Flock;
use super::{Event, FIELD_SIZE, Move, Rank, Shephy};
use crate::rules::Moves;

/// What remains to be done for the card being resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Effect {
    Nothing,
    CopyCard,
    TakeCard,
    DiscardCard,
    ExileCard,
    Duplicate,
    Flourish,
    FillUp,
    Gain(Rank, u8),
    /// Dominion, with the sheep picked so far.
    Merge(Flock),
    /// Golden Hooves, with the sheep picked so far.
    Raise(Flock),
    Lose(u8),
    LoseTop,
    LoseRank,
    LoseAll,
    LowerTop,
}

impl Shephy {
    fn room(&self) -> u8 {
        FIELD_SIZE - self.field.len()
    }

    /// The first step of `card`, which is the card being played or the one that it copies.
    pub(super) fn begin(&mut self, card: Event) -> Effect {
        let sheep = self.field.len();
        let (has_room, has_hand) = (self.room() > 0, !self.hand.is_empty());
        let (effect, applies) = match card {
            Event::AllPurposeSheep => (Effect::CopyCard, self.hand.kinds().any(|other| other != card)),
            Event::BeFruitful => (Effect::Duplicate, has_room),
            Event::Crowding => (Effect::Lose(sheep.saturating_sub(2)), sheep > 2),
            Event::Dominion => (Effect::Merge(Flock::EMPTY), true),
            Event::FallingRock => (Effect::Lose(1), true),
            Event::FillTheEarth => (Effect::FillUp, true),
            Event::Flourish => (Effect::Flourish, has_room),
            Event::GoldenHooves => (Effect::Raise(Flock::EMPTY), true),
            Event::Inspiration => (Effect::TakeCard, !self.deck.is_empty()),
            Event::Lightning => (Effect::LoseTop, true),
            Event::Meteor => {
                self.discard.give(self.playing.unwrap_or(card), &mut self.exile);
                (Effect::Lose(sheep.min(3)), true)
            }
            Event::Multiply => (Effect::Gain(Rank::THREE, 1), has_room),
            Event::Plague => (Effect::LoseRank, true),
            Event::PlanningSheep => (Effect::ExileCard, has_hand),
            Event::SheepDog => (Effect::DiscardCard, has_hand),
            Event::Shephion => (Effect::LoseAll, true),
            Event::Slump => (Effect::Lose(sheep / 2), sheep > 1),
            Event::Storm => (Effect::Lose(sheep.min(2)), true),
            Event::Wolves => (Effect::LowerTop, true),
        };
        if applies { effect } else { Effect::Nothing }
    }

    pub(super) fn effect_moves(&self, effect: Effect, moves: &mut Moves<Move>) {
        let unpicked =
            |picked: Flock| self.field.kinds().filter(move |&rank| self.field.count(rank) > picked.count(rank));
        // Finishing is a chore once there is nothing else to choose.
        let offer_done = |moves: &mut Moves<Move>| {
            if moves.is_empty() { moves.push_automated(Move::Done) } else { moves.push(Move::Done) }
        };
        match effect {
            Effect::Nothing => moves.push_automated(Move::NoEffect),
            Effect::CopyCard => {
                moves.extend(self.hand.kinds().filter(|&card| card != Event::AllPurposeSheep).map(Move::Copy))
            }
            Effect::TakeCard => moves.extend(self.deck.kinds().map(Move::Take)),
            Effect::DiscardCard => moves.extend(self.hand.kinds().map(Move::Discard)),
            Effect::ExileCard => moves.extend(self.hand.kinds().map(Move::Exile)),
            Effect::Duplicate | Effect::Flourish => moves.extend(self.field.kinds().map(Move::Pick)),
            Effect::FillUp => {
                moves.extend((self.room() > 0).then_some(Move::Gain(Rank::ONE)));
                offer_done(moves);
            }
            Effect::Gain(rank, _) => moves.push_automated(Move::Gain(rank)),
            Effect::Merge(picked) => {
                moves.extend(unpicked(picked).map(Move::Pick));
                if !picked.is_empty() {
                    offer_done(moves);
                }
            }
            Effect::Raise(picked) => {
                let top = self.field.top();
                moves.extend(unpicked(picked).filter(|&rank| Some(rank) != top).map(Move::Pick));
                offer_done(moves);
            }
            Effect::Lose(_) | Effect::LoseRank => moves.extend(self.field.kinds().map(Move::Lose)),
            Effect::LoseTop => moves.extend(self.field.top().map(Move::Lose)),
            Effect::LoseAll => moves.push_automated(Move::LoseAll),
            Effect::LowerTop => moves.extend(self.field.top().map(Move::Pick)),
        }
    }

    /// Takes one step of an effect, and returns what is left of it.
    pub(super) fn resolve(&mut self, effect: Effect, mv: Move) -> Option<Effect> {
        let with = |mut picked: Flock, rank| {
            picked.add(rank, 1);
            picked
        };
        match (effect, mv) {
            (_, Move::Copy(card)) => return Some(self.begin(card)),
            (_, Move::Take(card)) => self.deck.give(card, &mut self.hand),
            (_, Move::Discard(card)) => self.hand.give(card, &mut self.discard),
            (_, Move::Exile(card)) => self.hand.give(card, &mut self.exile),
            (Effect::Duplicate, Move::Pick(rank)) => return Some(Effect::Gain(rank, 1)),
            (Effect::Flourish, Move::Pick(rank)) => {
                return Some(rank.below().map_or(Effect::Nothing, |lower| Effect::Gain(lower, self.room().min(3))));
            }
            (Effect::FillUp, Move::Gain(rank)) => {
                self.field.add(rank, 1);
                return Some(effect);
            }
            (Effect::Gain(rank, count), _) => self.field.add(rank, count),
            (Effect::Merge(picked), Move::Pick(rank)) => return Some(Effect::Merge(with(picked, rank))),
            (Effect::Merge(picked), _) => {
                picked.iter().for_each(|rank| self.field.remove(rank, 1));
                self.field.add(Rank::at_most(picked.sheep()), 1);
            }
            (Effect::Raise(picked), Move::Pick(rank)) => return Some(Effect::Raise(with(picked, rank))),
            (Effect::Raise(picked), _) => picked.iter().for_each(|rank| self.replace(rank, Some(rank.above()))),
            (Effect::Lose(left @ 2..), Move::Lose(rank)) => {
                self.field.remove(rank, 1);
                return Some(Effect::Lose(left - 1));
            }
            (Effect::LoseRank, Move::Lose(rank)) => self.field.remove(rank, self.field.count(rank)),
            (_, Move::Lose(rank)) => self.field.remove(rank, 1),
            (_, Move::LoseAll) => self.field = Flock::EMPTY,
            (Effect::LowerTop, Move::Pick(rank)) => self.replace(rank, rank.below()),
            _ => {}
        }
        None
    }

    fn replace(&mut self, old: Rank, new: Option<Rank>) {
        self.field.remove(old, 1);
        if let Some(new) = new {
            self.field.add(new, 1);
        }
    }
}
