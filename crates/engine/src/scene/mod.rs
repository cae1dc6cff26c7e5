//! What is on the table. Games describe it here, and frontends draw it.
//!
//! A part may be bound to a move by its id. A binding need not be legal: choosing an occupied
//! point is how a player hears why not. Legal moves that are bound to nothing become buttons.
//!
//! ```
//! use teban_engine::Lang;
//! use teban_engine::scene::{Card, Cards, CardsRole, Counter, Scene, Theme};
//!
//! let hand = [Card::new("Ace").action("play:ace"), Card::new("King").action("play:king")];
//! let scene = Scene::new()
//!     .theme(Theme::Felt)
//!     .with(Counter::new("Tricks", 2))
//!     .with(Cards::new("Their hand", CardsRole::Field, [Card::back().count(2)]))
//!     .with(Cards::new("Your hand", CardsRole::Hand, hand))
//!     .prompt("Lead a card.");
//! assert!(scene.to_text(Lang::En).contains("King"));
//! ```

mod cards;
mod cell;
mod changes;
mod dice;
mod grid;
mod narration;
mod orientation;
mod palette;
mod routes;
mod text_form;

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use cards::{Card, Cards, CardsRole, Suit, Tone};
pub use cell::{Cell, Mark, Piece};
#[doc(hidden)]
pub use cell::{Shape, Sign};
pub use dice::{Dice, Die};
pub use grid::{Grid, GridStyle};
pub use narration::{Cue, Narration, Pace};
#[doc(hidden)]
pub use orientation::Orientation;
pub use palette::{Palette, Tint};
pub use routes::Route;
#[doc(hidden)]
pub use routes::Selection;

use crate::base::{Text, is_default};

/// One viewer's picture of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The furniture that suits the game.
    pub theme: Theme,
    /// What the seat in play is asked to do.
    pub prompt: Option<Text>,
    /// What is on the table, from top to bottom.
    pub parts: Vec<Part>,
    /// The viewer's legal moves that no part is bound to. The engine fills this in.
    pub buttons: Vec<Button>,
    /// Its colours.
    #[serde(default)]
    pub palette: Palette,
    /// What each seat is called, where pieces are in their colours. The engine fills this in.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat_names: Vec<Text>,
}

impl Scene {
    /// An empty table.
    pub fn new() -> Scene {
        Scene::default()
    }

    /// Sets the furniture.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Scene {
        Scene { theme, ..self }
    }

    /// Sets its colours.
    #[must_use]
    pub fn palette(self, palette: Palette) -> Scene {
        Scene { palette, ..self }
    }

    /// Sets what the seat in play is asked to do.
    #[must_use]
    pub fn prompt(self, prompt: impl Into<Text>) -> Scene {
        Scene { prompt: Some(prompt.into()), ..self }
    }

    /// Adds a part below the others.
    #[must_use]
    pub fn with(mut self, part: impl Into<Part>) -> Scene {
        self.parts.push(part.into());
        self
    }

    /// Every binding of a cell, a route, a card or dice.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.parts.iter().flat_map(|part| -> Box<dyn Iterator<Item = &Action>> {
            match part {
                Part::Grid(grid) => Box::new(
                    grid.cells
                        .iter()
                        .filter_map(|cell| cell.action.as_ref())
                        .chain(grid.routes.iter().map(|route| &route.action)),
                ),
                Part::Dice(row) => Box::new(
                    row.dice
                        .iter()
                        .filter_map(|die| die.action.as_ref())
                        .chain(row.holds.iter().map(|hold| &hold.action)),
                ),
                Part::Cards(row) => Box::new(row.cards.iter().filter_map(|card| card.action.as_ref())),
                _ => Box::new(std::iter::empty()),
            }
        })
    }

    /// The first board on the table.
    #[doc(hidden)]
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        self.grids_mut().next()
    }

    /// Turns or mirrors every board for showing. Cells keep their names and their moves.
    #[doc(hidden)]
    pub fn orient(&mut self, orientation: Orientation) {
        self.grids_mut().for_each(|grid| grid.orient(orientation));
    }

    /// How the person in a seat sees its boards.
    pub(crate) fn facing(&self, seat: Option<usize>) -> Orientation {
        let is_at_top = |part: &Part| matches!(part, Part::Grid(grid) if seat.is_some() && grid.top_seat == seat);
        let upright = Orientation::default();
        if self.parts.iter().any(is_at_top) { upright.turned().turned() } else { upright }
    }

    /// Turns its boards to face the person in a seat.
    pub(crate) fn face(&mut self, seat: Option<usize>) {
        self.orient(self.facing(seat));
    }

    /// Every route and hold.
    pub(crate) fn routes_mut(&mut self) -> impl Iterator<Item = &mut Route> {
        self.parts.iter_mut().flat_map(|part| match part {
            Part::Grid(grid) => &mut grid.routes[..],
            Part::Dice(dice) => &mut dice.holds[..],
            _ => &mut [],
        })
    }

    /// Whether any piece is in a seat's colour.
    pub(crate) fn has_seat_pieces(&self) -> bool {
        let has_one = |grid: &Grid| grid.cells.iter().any(|cell| cell.piece.and_then(Piece::of_seat).is_some());
        self.parts.iter().any(|part| matches!(part, Part::Grid(grid) if has_one(grid)))
    }

    fn grids_mut(&mut self) -> impl Iterator<Item = &mut Grid> {
        self.parts.iter_mut().filter_map(|part| match part {
            Part::Grid(grid) => Some(grid),
            _ => None,
        })
    }

    /// Marks the bindings that are among `legal`, and returns the indices of the ids left unbound.
    pub(crate) fn bind(&mut self, legal: &[String]) -> Vec<usize> {
        let index: HashMap<&str, usize> = legal.iter().map(String::as_str).zip(0..).collect();
        let mut bound = vec![false; legal.len()];
        let mut claim = |id: &str| index.get(id).map(|&at| bound[at] = true).is_some();
        for part in &mut self.parts {
            let actions: Vec<&mut Option<Action>> = match part {
                Part::Grid(grid) => grid.cells.iter_mut().map(|cell| &mut cell.action).collect(),
                Part::Cards(row) => row.cards.iter_mut().map(|card| &mut card.action).collect(),
                Part::Dice(row) => row.dice.iter_mut().map(|die| &mut die.action).collect(),
                Part::Pile(Pile { take: Some(take), .. }) => {
                    take.legal = (take.min..=take.max).all(|amount| claim(&take.id(amount)));
                    continue;
                }
                _ => continue,
            };
            for action in actions.into_iter().flatten() {
                action.legal = claim(&action.id);
            }
        }
        self.routes_mut().for_each(|route| route.action.legal = claim(&route.action.id));
        (0..legal.len()).filter(|&at| !bound[at]).collect()
    }
}

/// The furniture that suits a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Nothing in particular.
    #[default]
    Plain,
    /// A wooden board.
    Wood,
    /// A raked garden.
    Garden,
    /// An arcade cabinet.
    Arcade,
    /// A card table.
    Felt,
}

/// One thing on the table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// A board.
    Grid(Grid),
    /// A row of cards.
    Cards(Cards),
    /// A heap to take from.
    Pile(Pile),
    /// A ring of lamps.
    Wheel(Wheel),
    /// A number with a name. Frontends set neighbouring counters side by side.
    Counter(Counter),
    /// Words.
    Note(Note),
    /// A row of dice.
    Dice(Dice),
}

macro_rules! into_part {
    ($($kind:ident),+) => {$(
        impl From<$kind> for Part {
            fn from(part: $kind) -> Part {
                Part::$kind(part)
            }
        }
    )+};
}
into_part!(Grid, Cards, Pile, Wheel, Counter, Note, Dice);

/// The move that choosing a cell or a card makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Action {
    /// The move's id.
    pub id: String,
    /// Whether the viewer may play it now. The engine fills this in.
    pub legal: bool,
}

impl Action {
    fn new(mv: impl Display) -> Action {
        Action { id: mv.to_string(), legal: false }
    }
}

/// A legal move that no part is bound to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Button {
    /// The move's id.
    pub id: String,
    /// The words on the button.
    pub label: Text,
}

/// A heap of like things.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pile {
    /// What they are.
    pub title: Text,
    /// How many there are.
    pub count: u32,
    /// The amounts that can be picked and then confirmed.
    pub take: Option<Take>,
}

impl Pile {
    /// A heap of `count` things.
    pub fn new(title: impl Into<Text>, count: u32) -> Pile {
        Pile { title: title.into(), count, take: None }
    }

    /// Binds each amount to the move whose id is `prefix` followed by the amount.
    #[must_use]
    pub fn take(self, prefix: &str, amounts: RangeInclusive<u32>) -> Pile {
        let (min, max) = amounts.into_inner();
        Pile { take: Some(Take { prefix: prefix.to_owned(), min, max, legal: false }), ..self }
    }
}

/// A range of moves, picked by amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Take {
    /// What each id has before the amount.
    pub prefix: String,
    /// The smallest amount.
    pub min: u32,
    /// The largest amount.
    pub max: u32,
    /// Whether the viewer may take now. The engine fills this in.
    pub legal: bool,
}

impl Take {
    /// The id of the move that takes `amount`.
    pub fn id(&self, amount: u32) -> String {
        format!("{}{amount}", self.prefix)
    }
}

/// A ring of lamps. On a step with [`Cue::Wheel`], the light runs round and stops on the lit one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wheel {
    /// What is written on each lamp, clockwise from the top.
    pub lamps: Vec<String>,
    /// The lamp that the light stopped on.
    pub lit: Option<usize>,
    /// Whether the light is running.
    pub spinning: bool,
}

impl Wheel {
    /// A dark wheel.
    pub fn new(lamps: impl IntoIterator<Item = impl Display>) -> Wheel {
        Wheel { lamps: lamps.into_iter().map(|lamp| lamp.to_string()).collect(), lit: None, spinning: false }
    }

    /// Sets the lamp that the light stopped on.
    #[must_use]
    pub fn lit(self, lit: Option<usize>) -> Wheel {
        Wheel { lit, ..self }
    }

    /// Sets whether the light is running.
    #[must_use]
    pub fn spinning(self, spinning: bool) -> Wheel {
        Wheel { spinning, ..self }
    }
}

/// A number with a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counter {
    /// What is counted.
    pub label: Text,
    /// The number as it is shown.
    pub value: String,
    /// The name of a picture, for a frontend that has one by that name.
    pub art: Option<String>,
}

impl Counter {
    /// A counter with no picture.
    pub fn new(label: impl Into<Text>, value: impl Display) -> Counter {
        Counter { label: label.into(), value: value.to_string(), art: None }
    }

    /// Names a picture for it.
    #[must_use]
    pub fn art(self, art: impl Into<String>) -> Counter {
        Counter { art: Some(art.into()), ..self }
    }
}

/// Words on the table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The words.
    pub text: Text,
    /// Whether they are called out, and so drawn large.
    pub call: bool,
}

impl Note {
    /// Plain words.
    pub fn new(text: impl Into<Text>) -> Note {
        Note { text: text.into(), call: false }
    }

    /// Words that are called out.
    pub fn call(text: impl Into<Text>) -> Note {
        Note { text: text.into(), call: true }
    }
}
