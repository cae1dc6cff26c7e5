//! The sheep and the event cards. The card texts are our own.

use std::fmt;

use serde::{Serialize, Serializer};

use super::bag::Item;
use crate::base::Text;
use crate::scene::Tone;
use crate::tr;

/// The rank of a sheep card. It displays as its number of sheep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(super) u8);

impl Rank {
    pub(super) const ONE: Rank = Rank(0);
    pub(super) const THREE: Rank = Rank(1);
    pub(super) const THOUSAND: Rank = Rank(6);

    /// The ranks from the lowest.
    pub const ALL: [Rank; 7] = [Rank(0), Rank(1), Rank(2), Rank(3), Rank(4), Rank(5), Rank(6)];

    /// How many sheep it stands for.
    pub fn sheep(self) -> u32 {
        [1, 3, 10, 30, 100, 300, 1000][self.index()]
    }

    pub(super) fn below(self) -> Option<Rank> {
        self.0.checked_sub(1).map(Rank)
    }

    pub(super) fn above(self) -> Rank {
        Rank(self.0 + 1).min(Rank::THOUSAND)
    }

    /// The largest rank that is not above a number of sheep.
    pub(super) fn at_most(sheep: u32) -> Rank {
        Rank::ALL.into_iter().rfind(|rank| rank.sheep() <= sheep).unwrap_or(Rank::ONE)
    }
}

impl Item for Rank {
    const KINDS: &[Rank] = &Rank::ALL;

    fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheep().fmt(f)
    }
}

impl Serialize for Rank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sheep().serialize(serializer)
    }
}

macro_rules! events {
    ($($card:ident $id:literal $copies:literal $tone:ident $name:expr, $text:expr;)+) => {
        /// An event card. It displays as its id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Event {
            $(#[doc = $id] $card,)+
        }

        impl Event {
            /// The cards in order of id.
            pub const ALL: [Event; 19] = [$(Event::$card),+];

            /// The name that moves and options use.
            pub fn id(self) -> &'static str {
                match self { $(Event::$card => $id,)+ }
            }

            /// How many of it the deck has.
            pub fn copies(self) -> u8 {
                match self { $(Event::$card => $copies,)+ }
            }

            /// The name that people see.
            pub fn name(self) -> Text {
                match self { $(Event::$card => $name,)+ }
            }

            /// What it does, in words.
            pub fn text(self) -> Text {
                match self { $(Event::$card => $text,)+ }
            }

            pub(super) fn tone(self) -> Tone {
                match self { $(Event::$card => Tone::$tone,)+ }
            }
        }
    };
}

events! {
    AllPurposeSheep "all-purpose-sheep" 1 Neutral tr!("All-purpose Sheep"),
        tr!("Acts as a card in your hand, which stays there.");
    BeFruitful "be-fruitful" 3 Good tr!("Be Fruitful"),
        tr!("Gain a copy of one of your sheep.");
    Crowding "crowding" 1 Bad tr!("Crowding"),
        tr!("Lose sheep until only 2 cards remain.");
    Dominion "dominion" 2 Good tr!("Dominion"),
        tr!("Merge any sheep into one card, rounding down.");
    FallingRock "falling-rock" 1 Bad tr!("Falling Rock"),
        tr!("Lose 1 sheep card.");
    FillTheEarth "fill-the-earth" 1 Good tr!("Fill the Earth"),
        tr!("Gain as many 1s as you like.");
    Flourish "flourish" 1 Good tr!("Flourish"),
        tr!("Pick a sheep. Gain 3 of the rank below it.");
    GoldenHooves "golden-hooves" 1 Good tr!("Golden Hooves"),
        tr!("Raise any sheep below your best by one rank.");
    Inspiration "inspiration" 1 Neutral tr!("Inspiration"),
        tr!("Take any card from the deck.");
    Lightning "lightning" 1 Bad tr!("Lightning"),
        tr!("Lose your best sheep card.");
    Meteor "meteor" 1 Bad tr!("Meteor"),
        tr!("Lose 3 sheep cards. This card is exiled.");
    Multiply "multiply" 1 Good tr!("Multiply"),
        tr!("Gain a 3.");
    Plague "plague" 1 Bad tr!("Plague"),
        tr!("Pick a rank you have. Lose all of it.");
    PlanningSheep "planning-sheep" 1 Neutral tr!("Planning Sheep"),
        tr!("Exile a card from your hand for good.");
    SheepDog "sheep-dog" 1 Neutral tr!("Sheep Dog"),
        tr!("Discard a card from your hand unplayed.");
    Shephion "shephion" 1 Bad tr!("Shephion"),
        tr!("Lose every sheep, and the game.");
    Slump "slump" 1 Bad tr!("Slump"),
        tr!("Lose half your sheep cards, rounding down.");
    Storm "storm" 1 Bad tr!("Storm"),
        tr!("Lose 2 sheep cards.");
    Wolves "wolves" 1 Bad tr!("Wolves"),
        tr!("Your best sheep drops a rank. A 1 is lost.");
}

impl Item for Event {
    const KINDS: &[Event] = &Event::ALL;

    fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}
