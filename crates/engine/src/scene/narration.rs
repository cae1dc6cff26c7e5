//! How a step is told.

use serde::{Deserialize, Serialize};

use crate::base::Text;

/// What one viewer is told about a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Narration {
    /// What happened.
    pub text: Text,
    /// Its sound and animation.
    pub cue: Cue,
    /// How long it stays before the game goes on by itself.
    pub pace: Pace,
    /// Whether the move's id is kept from this viewer.
    pub secret: bool,
}

impl Narration {
    /// An ordinary step.
    pub fn new(text: impl Into<Text>) -> Narration {
        Narration { text: text.into(), cue: Cue::Move, pace: Pace::Normal, secret: false }
    }

    /// Sets its sound and animation.
    #[must_use]
    pub fn cue(self, cue: Cue) -> Narration {
        Narration { cue, ..self }
    }

    /// Sets how long it stays.
    #[must_use]
    pub fn pace(self, pace: Pace) -> Narration {
        Narration { pace, ..self }
    }

    /// Keeps the move's id from this viewer.
    #[must_use]
    pub fn secret(self) -> Narration {
        Narration { secret: true, ..self }
    }
}

/// The sound and animation of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cue {
    /// Any move.
    Move,
    /// A stone is placed or taken.
    Stone,
    /// A card is drawn or played.
    Card,
    /// A medal drops.
    Medal,
    /// The light runs round the wheel, slows and stops, and then the step's result shows.
    Wheel,
    /// Something good happens.
    Gain,
    /// Something bad happens.
    Loss,
    /// The dice that are not held roll.
    Dice,
}

/// How long a step stays before the game goes on by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pace {
    /// One of a run, such as the cards of a refill.
    Quick,
    /// One beat.
    Normal,
    /// Two beats.
    Slow,
}

impl Pace {
    /// The length of a beat until the player changes it.
    pub const DEFAULT_BEAT_MS: u32 = 500;

    /// The time in milliseconds, given the length of a beat.
    pub fn millis(self, beat_ms: u32) -> u32 {
        match self {
            Pace::Quick => beat_ms / 4,
            Pace::Normal => beat_ms,
            Pace::Slow => beat_ms.saturating_mul(2),
        }
    }
}
