//! The opening rules: where each of the first stones may go, and what follows it.

use std::ops::Range;

use super::{Color, Gomoku, Point, Stage};
use crate::base::{Sort, Text};
use crate::rules::{Game, Turn};
use crate::tr;

/// A way to start a game that takes away Black's advantage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// None.
    Free,
    /// Three stones; then a choice of colour, or two more stones and the other player's choice.
    Swap2,
    /// Three stones, and a choice of colour.
    Swap,
    /// The first stone in the centre, and the third outside the central 5x5.
    Pro,
    /// The first stone in the centre, and the third outside the central 7x7.
    LongPro,
    /// Three central stones, a choice of colour, and two offers.
    Rif,
    /// As RIF, but the opener names the number of offers.
    Yamaguchi,
    /// As RIF, but the fourth stone's player names the number of offers, and a second choice follows.
    Soosyrv8,
    /// A choice of colour after each of five stones, or ten offers in place of the last two choices.
    Taraguchi10,
}

impl Opening {
    /// Every opening, as menus list them.
    pub const ALL: [Opening; 9] = [
        Opening::Free,
        Opening::Swap2,
        Opening::Swap,
        Opening::Pro,
        Opening::LongPro,
        Opening::Rif,
        Opening::Yamaguchi,
        Opening::Soosyrv8,
        Opening::Taraguchi10,
    ];

    /// Its value for the option `opening`.
    pub fn id(self) -> &'static str {
        match self {
            Opening::Free => "free",
            Opening::Swap2 => "swap2",
            Opening::Swap => "swap",
            Opening::Pro => "pro",
            Opening::LongPro => "long-pro",
            Opening::Rif => "rif",
            Opening::Yamaguchi => "yamaguchi",
            Opening::Soosyrv8 => "soosyrv-8",
            Opening::Taraguchi10 => "taraguchi-10",
        }
    }

    /// The opening with this id.
    pub fn from_id(id: &str) -> Option<Opening> {
        Opening::ALL.into_iter().find(|opening| opening.id() == id)
    }

    /// The name that people see.
    pub fn name(self) -> Text {
        match self {
            Opening::Free => tr!("Free"),
            Opening::Swap2 => "Swap2".into(),
            Opening::Swap => tr!("Swap"),
            Opening::Pro => tr!("Pro"),
            Opening::LongPro => tr!("Long Pro"),
            Opening::Rif => "RIF".into(),
            Opening::Yamaguchi => tr!("Yamaguchi"),
            Opening::Soosyrv8 => tr!("Soosyrv-8"),
            Opening::Taraguchi10 => tr!("Taraguchi-10"),
        }
    }

    /// Whether it is played only under renju, on 15x15.
    pub fn needs_renju(self) -> bool {
        matches!(self, Opening::Rif | Opening::Yamaguchi | Opening::Soosyrv8 | Opening::Taraguchi10)
    }

    /// Whether the first seat lays all of the first three stones.
    pub(super) fn has_opener(self) -> bool {
        matches!(self, Opening::Swap2 | Opening::Swap | Opening::Rif | Opening::Yamaguchi | Opening::Soosyrv8)
    }

    /// The smallest board that has room for it on every side.
    pub(super) fn least_size(self) -> u8 {
        match self.zone(3) {
            Zone::Beyond(reach) => 2 * reach + 3,
            _ => 0,
        }
    }

    /// Where the stone with this number, from 1, may be laid.
    pub(super) fn zone(self, stone: usize) -> Zone {
        let widening = Zone::Within(stone as u8 - 1);
        match (self, stone) {
            (Opening::Pro | Opening::LongPro, 1) => Zone::Within(0),
            (Opening::Pro, 3) => Zone::Beyond(2),
            (Opening::LongPro, 3) => Zone::Beyond(3),
            (Opening::Rif | Opening::Yamaguchi | Opening::Soosyrv8, 1..=3) | (Opening::Taraguchi10, 1..=5) => widening,
            _ => Zone::Anywhere,
        }
    }

    /// What follows `done`, which has left so many stones on the board.
    fn next(self, done: Stage, stones: usize) -> Stage {
        use Opening::{LongPro, Pro, Rif, Soosyrv8, Swap, Taraguchi10, Yamaguchi};
        use Stage::{Choosing, Laying, Naming, Offering, Playing};
        match (self, done, stones) {
            (Taraguchi10, Laying, _) => Choosing,
            (Taraguchi10, _, 1..=4) | (_, Laying, 1 | 2) => Laying,
            (Yamaguchi, Laying, 3) | (Soosyrv8, Laying, 4) => Naming,
            (Swap | Rif | Soosyrv8, Laying, 3) => Choosing,
            (Rif | Yamaguchi | Soosyrv8, Choosing, 3) => Laying,
            (Rif | Yamaguchi | Soosyrv8, _, _) => Offering,
            (Opening::Free | Opening::Swap2 | Swap | Pro | LongPro | Taraguchi10, _, _) => Playing,
        }
    }
}

/// A part of the board, by the number of king's steps from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    Anywhere,
    Within(u8),
    Beyond(u8),
}

impl Zone {
    pub fn contains(self, point: Point, centre: Point) -> bool {
        match self {
            Zone::Anywhere => true,
            Zone::Within(reach) => point.distance(centre) <= reach,
            Zone::Beyond(reach) => point.distance(centre) > reach,
        }
    }
}

impl Gomoku {
    /// The opening rule in force.
    #[doc(hidden)]
    pub fn opening(&self) -> Opening {
        self.opening
    }

    /// Whether the opening rule still has a say.
    #[doc(hidden)]
    pub fn is_opening(&self) -> bool {
        self.stage != Stage::Playing && self.turn() != Turn::Over
    }

    /// The points on offer for the fifth stone.
    #[doc(hidden)]
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// How many points Black is to offer in all, once that is known.
    pub(crate) fn offers_due(&self) -> usize {
        self.offers_due.into()
    }

    /// Whether a choice of colour is still to come.
    pub(crate) fn may_change_colors(&self) -> bool {
        match self.stage {
            Stage::FirstThree | Stage::FirstChoice | Stage::TwoMore | Stage::SecondChoice => true,
            Stage::Choosing | Stage::Naming => true,
            Stage::Laying => match self.opening {
                Opening::Pro | Opening::LongPro => false,
                Opening::Rif | Opening::Yamaguchi => self.stone_count() < 3,
                _ => true,
            },
            _ => false,
        }
    }

    /// The same stones, with nothing more for the opening to say.
    pub(crate) fn without_opening(&self) -> Gomoku {
        let mut game = self.clone();
        game.end_opening();
        game
    }

    /// Where the stone that is due may go.
    pub(super) fn zone(&self) -> Zone {
        if self.stage == Stage::Laying { self.opening.zone(self.stone_count() + 1) } else { Zone::Anywhere }
    }

    pub(super) fn opening_allows(&self, point: Point) -> bool {
        match self.stage {
            Stage::Offering => self.offer_like(point).is_none(),
            Stage::Keeping => self.offers.contains(&point),
            _ => self.zone().contains(point, self.board.centre()),
        }
    }

    /// The offer that stands on a point, or on one of its images.
    pub(super) fn offer_like(&self, point: Point) -> Option<Point> {
        self.images(point).into_iter().find(|image| self.offers.contains(image))
    }

    /// The numbers of offers that may be named now.
    pub(crate) fn counts(&self) -> Range<u8> {
        match (self.opening, self.stage) {
            (Opening::Yamaguchi, Stage::Naming) => 1..13,
            (Opening::Soosyrv8, Stage::Naming) => 1..9,
            (Opening::Taraguchi10, Stage::Choosing) if self.stone_count() == 4 => 10..11,
            _ => 0..0,
        }
    }

    pub(super) fn advance_opening(&mut self) {
        self.stage = self.opening.next(self.stage, self.stone_count());
        if self.opening == Opening::Rif && self.stage == Stage::Offering {
            self.offers_due = 2;
        }
    }

    pub(super) fn end_opening(&mut self) {
        self.stage = Stage::Playing;
        self.offers_due = 0;
        self.offers.clear();
    }

    pub(super) fn take(&mut self, color: Color) {
        if let Turn::Seat(chooser) = self.turn() {
            self.black_seat = chooser as u8 ^ color as u8;
        }
        self.advance_opening();
    }

    pub(super) fn name_offers(&mut self, count: u8) {
        self.offers_due = count;
        // Taraguchi's ten offers come in place of a choice, and not before one.
        self.stage = if self.stage == Stage::Choosing { Stage::Offering } else { Stage::Choosing };
    }

    pub(super) fn offer(&mut self, point: Point) {
        self.offers.push(point);
        self.offers.order();
        if self.offers.len() == self.offers_due() {
            self.stage = Stage::Keeping;
        }
    }
}
