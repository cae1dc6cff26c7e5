//! Rows of cards.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Action;
use crate::base::{Text, is_default};

/// A row of cards.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cards {
    /// What the row is.
    pub title: Text,
    /// How much room it deserves.
    pub role: CardsRole,
    /// The cards, from the left.
    pub cards: Vec<Card>,
    /// How many places are drawn even when empty.
    pub slots: usize,
}

impl Cards {
    /// A row of `cards`.
    pub fn new(title: impl Into<Text>, role: CardsRole, cards: impl IntoIterator<Item = Card>) -> Cards {
        Cards { title: title.into(), role, cards: cards.into_iter().collect(), slots: 0 }
    }

    /// Sets how many places are drawn even when empty.
    #[must_use]
    pub fn slots(self, slots: usize) -> Cards {
        Cards { slots, ..self }
    }

    /// How many cards the row holds, copies included.
    pub fn total(&self) -> usize {
        self.cards.iter().map(|card| card.count).sum()
    }
}

/// How much room a row of cards deserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CardsRole {
    /// Full cards with their texts.
    Hand,
    /// Small cards, known by their faces.
    Field,
    /// A pile, shown as its size with a list of what is in it.
    Stack,
    /// What is in the spotlight: the card being resolved, or a machine's display.
    Showing,
}

/// One card, or several copies of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// Its name.
    pub name: Text,
    /// What it does.
    pub text: Option<Text>,
    /// The name of a picture, for a frontend that has one by that name.
    pub art: Option<String>,
    /// The suit of a standard playing card, whose name is then its rank and its suit's sign.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suit: Option<Suit>,
    /// Whether it helps or harms.
    pub tone: Tone,
    /// How many copies it stands for.
    pub count: usize,
    /// Whether it is picked, in a choice not yet confirmed.
    pub selected: bool,
    /// Whether only its back shows.
    pub face_down: bool,
    /// The move that choosing it makes.
    pub action: Option<Action>,
}

impl Card {
    /// A card, face up.
    pub fn new(name: impl Into<Text>) -> Card {
        Card {
            name: name.into(),
            text: None,
            art: None,
            suit: None,
            tone: Tone::Neutral,
            count: 1,
            selected: false,
            face_down: false,
            action: None,
        }
    }

    /// A standard playing card. A rank of 1 or 14 is the ace, and 11 to 13 are the jack, the queen and the king.
    pub fn playing(rank: u8, suit: Suit) -> Card {
        let rank = match rank {
            1 | 14 => "A".to_owned(),
            11..=13 => ["J", "Q", "K"][usize::from(rank - 11)].to_owned(),
            _ => rank.to_string(),
        };
        Card { suit: Some(suit), ..Card::new(format!("{rank}{}", suit.sign())) }
    }

    /// The back of a card.
    pub fn back() -> Card {
        Card { face_down: true, ..Card::new("?") }
    }

    /// Sets what it does.
    #[must_use]
    pub fn text(self, text: impl Into<Text>) -> Card {
        Card { text: Some(text.into()), ..self }
    }

    /// Names a picture for it.
    #[must_use]
    pub fn art(self, art: impl Into<String>) -> Card {
        Card { art: Some(art.into()), ..self }
    }

    /// Sets whether it helps or harms.
    #[must_use]
    pub fn tone(self, tone: Tone) -> Card {
        Card { tone, ..self }
    }

    /// Sets how many copies it stands for.
    #[must_use]
    pub fn count(self, count: usize) -> Card {
        Card { count, ..self }
    }

    /// Sets whether it is picked.
    #[must_use]
    pub fn selected(self, selected: bool) -> Card {
        Card { selected, ..self }
    }

    /// Binds it to a move, which need not be legal now.
    #[must_use]
    pub fn action(self, mv: impl Display) -> Card {
        Card { action: Some(Action::new(mv)), ..self }
    }
}

/// The suit of a standard playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    /// ♣
    Clubs,
    /// ♦
    Diamonds,
    /// ♥
    Hearts,
    /// ♠
    Spades,
}

impl Suit {
    /// The four, from the lowest in bridge.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Its sign, such as `♠`.
    pub fn sign(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }
}

/// Whether a card helps or harms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tone {
    /// Neither.
    Neutral,
    /// It helps.
    Good,
    /// It harms.
    Bad,
}
