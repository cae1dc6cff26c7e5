//! The moves and their ids.

use std::fmt;

use super::{Color, Point};
use crate::rules::id_number;

/// A move in [`Gomoku`](super::Gomoku).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Places a stone of the colour to move.
    Place(Point),
    /// In an opening: plays this colour from now on. The stones stay.
    Take(Color),
    /// Swap2: places two more stones and lets the other player choose.
    PlaceTwo,
    /// Places nothing, where the option `passing` is on.
    Pass,
    /// Names how many fifth stones Black is to offer.
    Offers(u8),
    /// Offers a point for the fifth stone.
    Offer(Point),
    /// Keeps an offer, which becomes Black's fifth stone.
    Keep(Point),
}

impl Move {
    /// The move with this id, legal or not.
    #[doc(hidden)]
    pub fn from_id(id: &str) -> Option<Move> {
        if let Some(point) = Point::from_id(id) {
            return Some(Move::Place(point));
        }
        match id.split_once(':') {
            Some(("offers", count)) => u8::try_from(id_number(count)?).ok().map(Move::Offers),
            Some(("offer", point)) => Point::from_id(point).map(Move::Offer),
            Some(("keep", point)) => Point::from_id(point).map(Move::Keep),
            _ => [Move::Take(Color::Black), Move::Take(Color::White), Move::PlaceTwo, Move::Pass]
                .into_iter()
                .find(|mv| mv.to_string() == id),
        }
    }

    /// The point that it names.
    #[doc(hidden)]
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) | Move::Offer(point) | Move::Keep(point) => Some(point),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Take(Color::Black) => f.write_str("take-black"),
            Move::Take(Color::White) => f.write_str("take-white"),
            Move::PlaceTwo => f.write_str("place-two"),
            Move::Pass => f.write_str("pass"),
            Move::Offers(count) => write!(f, "offers:{count}"),
            Move::Offer(point) => write!(f, "offer:{point}"),
            Move::Keep(point) => write!(f, "keep:{point}"),
        }
    }
}
