//! Shephy (シェフィ), a solitaire card game by Pawn, published by Bouken.

pub(crate) mod bag;
mod cards;
mod effects;
mod setup;
mod view;
mod words;

use std::fmt;

use serde::Serialize;

use bag::{Events, Flock};
pub use cards::{Event, Rank};
use effects::Effect;

use crate::base::{Error, Text};
use crate::rules::{Game, GameInfo, Moves, Options, Turn, Verdict, Viewer};
use crate::scene::{Narration, Scene};
use crate::tr;

const FIELD_SIZE: u8 = 7;
const HAND_SIZE: u8 = 5;
const WINNING_ENEMY: u32 = 1000;

/// Breed one sheep into a thousand within three rounds of event cards. The deck is a bag that
/// chance draws from, so it has no order that anyone could peek at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Shephy {
    pub(crate) field: Flock,
    pub(crate) hand: Events,
    pub(crate) deck: Events,
    pub(crate) discard: Events,
    pub(crate) exile: Events,
    pub(crate) enemy: u32,
    /// The card being resolved.
    pub(crate) playing: Option<Event>,
    phase: Phase,
    pub(crate) challenge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Phase {
    Choosing,
    Resolving(Effect),
    Drawing,
    NewRound,
    Over,
}

/// A move in [`Shephy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Plays a card from the hand.
    Play(Event),
    /// Chance draws a card.
    Draw(Event),
    /// The discards become the deck, and the enemy grows.
    NewRound,
    /// All-purpose Sheep acts as this card.
    Copy(Event),
    /// Takes this card from the deck.
    Take(Event),
    /// Discards this card from the hand.
    Discard(Event),
    /// Exiles this card from the hand.
    Exile(Event),
    /// Picks a sheep for the card's effect.
    Pick(Rank),
    /// Loses a sheep.
    Lose(Rank),
    /// Loses the whole field.
    LoseAll,
    /// Gains sheep of this rank.
    Gain(Rank),
    /// Ends the picking or the gaining.
    Done,
    /// The card does nothing.
    NoEffect,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(card) => write!(f, "play:{card}"),
            Move::Draw(card) => write!(f, "draw:{card}"),
            Move::NewRound => f.write_str("new-round"),
            Move::Copy(card) => write!(f, "copy:{card}"),
            Move::Take(card) => write!(f, "take:{card}"),
            Move::Discard(card) => write!(f, "discard:{card}"),
            Move::Exile(card) => write!(f, "exile:{card}"),
            Move::Pick(rank) => write!(f, "pick:{rank}"),
            Move::Lose(rank) => write!(f, "lose:{rank}"),
            Move::LoseAll => f.write_str("lose-all"),
            Move::Gain(rank) => write!(f, "gain:{rank}"),
            Move::Done => f.write_str("done"),
            Move::NoEffect => f.write_str("no-effect"),
        }
    }
}

impl Shephy {
    /// The sheep on the field, from the lowest.
    pub fn field(&self) -> impl Iterator<Item = Rank> + '_ {
        self.field.iter()
    }

    /// The cards in the hand.
    pub fn hand(&self) -> impl Iterator<Item = Event> + '_ {
        self.hand.iter()
    }

    /// The cards left in the deck, in no order of drawing.
    pub fn deck(&self) -> impl Iterator<Item = Event> + '_ {
        self.deck.iter()
    }

    /// The cards that will be next round's deck.
    pub fn discard(&self) -> impl Iterator<Item = Event> + '_ {
        self.discard.iter()
    }

    /// The enemy count: 1, 10 and 100 in the three rounds.
    pub fn enemy(&self) -> u32 {
        self.enemy
    }

    /// The card being resolved.
    pub fn playing(&self) -> Option<Event> {
        self.playing
    }

    fn has_thousand(&self) -> bool {
        self.field.count(Rank::THOUSAND) > 0
    }

    fn is_decided(&self) -> bool {
        (self.has_thousand() && !self.challenge) || self.enemy >= WINNING_ENEMY || self.field.is_empty()
    }

    /// Moves on from a card, a draw or a new round.
    pub(crate) fn settle(&mut self) {
        self.playing = None;
        self.phase = if self.is_decided() {
            Phase::Over
        } else if self.hand.len() < HAND_SIZE && !self.deck.is_empty() {
            Phase::Drawing
        } else if self.hand.is_empty() {
            Phase::NewRound
        } else {
            Phase::Choosing
        };
    }
}

impl Game for Shephy {
    type Move = Move;

    fn info() -> GameInfo {
        setup::info()
    }

    fn start(options: &Options) -> Result<Self, Error> {
        setup::start(options)
    }

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Over => Turn::Over,
            Phase::Drawing => Turn::Chance,
            _ => Turn::Seat(0),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match self.phase {
            Phase::Choosing => moves.extend(self.hand.kinds().map(Move::Play)),
            Phase::Resolving(effect) => self.effect_moves(effect, moves),
            Phase::Drawing => {
                self.deck.kinds().for_each(|card| moves.push_chance(Move::Draw(card), self.deck.count(card).into()))
            }
            Phase::NewRound => moves.push_automated(Move::NewRound),
            Phase::Over => {}
        }
    }

    fn apply(&mut self, mv: Move) {
        let next = match (self.phase, mv) {
            (Phase::Resolving(effect), _) => self.resolve(effect, mv),
            (_, Move::Play(card)) => {
                self.hand.give(card, &mut self.discard);
                self.playing = Some(card);
                Some(self.begin(card))
            }
            (_, Move::Draw(card)) => {
                self.deck.give(card, &mut self.hand);
                None
            }
            _ => {
                std::mem::swap(&mut self.deck, &mut self.discard);
                self.enemy *= 10;
                None
            }
        };
        match next {
            Some(effect) => self.phase = Phase::Resolving(effect),
            None => self.settle(),
        }
    }

    fn score(&self, _seat: usize) -> i64 {
        match (self.challenge, self.has_thousand()) {
            (true, _) => self.field.sheep().into(),
            (false, true) => 1,
            (false, false) => -1,
        }
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        view::scene(self)
    }

    fn seats(&self) -> usize {
        1
    }

    fn seat_name(&self, _seat: usize) -> Text {
        tr!("Shepherd")
    }

    fn label(&self, mv: Move) -> Text {
        words::label(self, mv)
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        words::narrate(self, mv)
    }

    fn ending(&self) -> Option<Text> {
        Some(words::ending(self))
    }

    fn verdict(&self, _seat: usize) -> Verdict {
        if self.has_thousand() { Verdict::Win } else { Verdict::Loss }
    }
}
