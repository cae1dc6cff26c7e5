//! Dice.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Action, Button, Route};
use crate::base::{Sort, Text};

/// A row of dice. On a step with [`Cue::Dice`](super::Cue::Dice), those that are not held roll.
///
/// ```
/// use teban_engine::scene::{Dice, Die};
///
/// let dice = Dice::new("Dice", [6, 6, 2].map(Die::new)).hold("keep:66", [0, 1]).hold("keep:none", []);
/// assert_eq!(dice.holds.len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dice {
    /// What they are.
    pub title: Text,
    /// The dice, from the left.
    pub dice: Vec<Die>,
    /// The moves that are made by picking some of them.
    pub holds: Vec<Route>,
}

/// One die.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Die {
    /// The number that shows, as pips up to 6; 0 before it is rolled.
    pub face: u8,
    /// Whether it was kept from the last roll.
    pub held: bool,
    /// The move that choosing it makes.
    pub action: Option<Action>,
}

impl Dice {
    /// A row of `dice`.
    pub fn new(title: impl Into<Text>, dice: impl IntoIterator<Item = Die>) -> Dice {
        Dice { title: title.into(), dice: dice.into_iter().collect(), holds: Vec::new() }
    }

    /// Binds a move to picking the dice at these indices, or any others with the same faces. The
    /// person picks them, and then presses the button with the move's label.
    #[must_use]
    pub fn hold(mut self, mv: impl Display, indices: impl IntoIterator<Item = usize>) -> Dice {
        self.holds.push(Route {
            action: Action::new(mv),
            label: Text::default(),
            places: indices.into_iter().collect(),
        });
        self
    }

    /// The legal moves that picking these dice makes.
    #[doc(hidden)]
    pub fn moves_for(&self, picked: &[usize]) -> Vec<Button> {
        let faces = |indices: &[usize]| {
            let mut faces: Vec<_> = indices.iter().map(|&index| self.dice.get(index).map(|die| die.face)).collect();
            faces.order();
            faces
        };
        self.holds
            .iter()
            .filter(|hold| hold.action.legal && faces(&hold.places) == faces(picked))
            .map(Route::button)
            .collect()
    }

    /// Whether dice can be picked now.
    #[doc(hidden)]
    pub fn can_pick(&self) -> bool {
        self.holds.iter().any(|hold| hold.action.legal)
    }
}

impl Die {
    /// A die that shows `face`, or with 0, one that is yet to be rolled.
    pub fn new(face: u8) -> Die {
        Die { face, held: false, action: None }
    }

    /// Sets whether it was kept from the last roll.
    #[must_use]
    pub fn held(self, held: bool) -> Die {
        Die { held, ..self }
    }

    /// Binds it to a move, which need not be legal now.
    #[must_use]
    pub fn action(self, mv: impl Display) -> Die {
        Die { action: Some(Action::new(mv)), ..self }
    }
}
