//! A game for three seats with hidden cards, which shows that the API is general. Seven cards; each
//! seat gets two; the highest card takes a trick, and its owner leads to the next.

use serde::Serialize;
use teban_engine::scene::{Card, Cards, CardsRole, Narration, Scene};
use teban_engine::{Choice, Error, Game, GameInfo, Moves, Options, Rng, Turn, Viewer, legal_moves};

// Faults that can be built in, for the conformance checker to find.
pub const SOUND: u8 = 0;
pub const SHOWS_HANDS: u8 = 1;
pub const TELLS_THE_DEAL: u8 = 2;
pub const NEVER_REDEALS: u8 = 3;
pub const REPEATS_AN_ID: u8 = 4;
pub const FORGETS_WEIGHTS: u8 = 5;
pub const ACCEPTS_ANY_CARD: u8 = 6;
pub const KEEPS_ONE_HAND: u8 = 7;
pub const HAS_A_BAD_PRESET: u8 = 8;
pub const WEIGHS_NOTHING: u8 = 9;
pub const LISTS_NO_CARD: u8 = 10;

const CARDS: std::ops::RangeInclusive<u8> = 1..=7;

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Tricks<const FAULT: u8 = SOUND> {
    pub hands: [Vec<u8>; 3],
    played: Vec<u8>,
    leader: usize,
    tricks: [i64; 3],
}

impl<const FAULT: u8> Tricks<FAULT> {
    fn dealt(&self) -> usize {
        self.hands.iter().flatten().count() + self.played.len()
    }

    fn undealt(&self) -> Vec<u8> {
        CARDS.filter(|card| !self.hands.iter().flatten().chain(&self.played).any(|held| held == card)).collect()
    }
}

impl<const FAULT: u8> Game for Tricks<FAULT> {
    type Move = u8;

    fn info() -> GameInfo {
        let info = GameInfo::new("tricks", "Tricks");
        if FAULT == HAS_A_BAD_PRESET { info.preset("long", "Long", Options::new().with("cards", 9)) } else { info }
    }

    fn start(_: &Options) -> Result<Self, Error> {
        Ok(Self::default())
    }

    fn seats(&self) -> usize {
        3
    }

    fn turn(&self) -> Turn {
        match (self.dealt(), self.played.len()) {
            (..6, _) => Turn::Chance,
            (_, 6) => Turn::Over,
            (_, played) => Turn::Seat((self.leader + played) % 3),
        }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        match self.turn() {
            Turn::Seat(seat) if FAULT == REPEATS_AN_ID => moves.extend(self.hands[seat].repeat(2)),
            Turn::Seat(_) if FAULT == LISTS_NO_CARD => {}
            Turn::Seat(seat) => moves.extend(self.hands[seat].clone()),
            _ if FAULT == FORGETS_WEIGHTS => moves.extend(self.undealt()),
            _ => self.undealt().into_iter().for_each(|card| moves.push_chance(card, (FAULT != WEIGHS_NOTHING).into())),
        }
    }

    fn apply(&mut self, card: u8) {
        let Turn::Seat(seat) = self.turn() else {
            let hand = &mut self.hands[self.dealt() % 3];
            hand.push(card);
            return hand.sort();
        };
        self.hands[seat].retain(|&held| held != card);
        self.played.push(card);
        if self.played.len().is_multiple_of(3) {
            let trick = &self.played[self.played.len() - 3..];
            self.leader = (self.leader + (0..3).max_by_key(|&at| trick[at]).unwrap()) % 3;
            self.tricks[self.leader] += 1;
        }
    }

    fn score(&self, seat: usize) -> i64 {
        self.tricks[seat]
    }

    fn view(&self, viewer: Viewer) -> Scene {
        let table = Cards::new("Played", CardsRole::Field, self.played.iter().map(|card| Card::new(card.to_string())));
        self.hands.iter().enumerate().fold(Scene::new().with(table), |scene, (seat, hand)| {
            let shown = viewer == Viewer::Seat(seat) || FAULT == SHOWS_HANDS;
            let face = |card: &u8| if shown { Card::new(card.to_string()).action(card) } else { Card::back() };
            scene.with(Cards::new(self.seat_name(seat), CardsRole::Hand, hand.iter().map(face)))
        })
    }

    fn narrate(&self, card: u8, viewer: Viewer) -> Narration {
        let hidden = self.turn() == Turn::Chance && viewer != Viewer::Seat(self.dealt() % 3);
        if hidden && FAULT != TELLS_THE_DEAL {
            Narration::new("A card is dealt").secret()
        } else {
            Narration::new(card.to_string())
        }
    }

    fn find_move(&self, id: &str) -> Option<Choice<u8>> {
        let listed = legal_moves(self).iter().find(|choice| choice.mv.to_string() == id).copied();
        listed.or_else(|| id.parse().ok().filter(|_| FAULT == ACCEPTS_ANY_CARD).map(Choice::new))
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let hidden = |seat: &usize| {
            viewer != Viewer::Seat(*seat) && FAULT != NEVER_REDEALS && (FAULT, *seat) != (KEEPS_ONE_HAND, 2)
        };
        let mut unseen = self.undealt();
        unseen.extend((0..3).filter(hidden).flat_map(|seat| &self.hands[seat]));
        unseen.sort();
        rng.shuffle(&mut unseen);
        let mut world = self.clone();
        for seat in (0..3).filter(hidden) {
            world.hands[seat] = unseen.split_off(unseen.len() - self.hands[seat].len());
            world.hands[seat].sort();
        }
        world
    }
}
