//! A room as it is stored: a plan that never changes, and a row for each change.

use serde::{Deserialize, Serialize};

use super::sealed::Early;
use crate::base::{Error, ErrorKind};
use crate::catalog::Entry;
use crate::matches::Match;
use crate::record::{Player, TimeControl};
use crate::rules::Options;
use crate::session::Standing;
use crate::tr;

/// What a room was made with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub(super) game: String,
    pub(super) rules: u32,
    pub(super) options: Options,
    pub(super) seats: usize,
    pub(super) clock: Option<TimeControl>,
    pub(super) public: bool,
    pub(super) date: String,
    /// For the record only: each draw has a seed of its own.
    pub(super) seed: u64,
    pub(super) round: u32,
    /// What each seat's holder won in the earlier games of the series.
    pub(super) half_points: Vec<u32>,
}

impl Plan {
    /// The game's id.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether the lobby lists the room.
    pub fn is_public(&self) -> bool {
        self.public
    }

    /// The game at its start, with people in every seat.
    pub(super) fn start(&self, entry: &Entry) -> Result<Match, Error> {
        if self.rules > entry.info().version {
            let message = tr!("this room was made with newer rules than this server has");
            return Err(Error::new(ErrorKind::NewerVersion, message));
        }
        let people = vec![Player::Human; self.seats];
        let mut game = Match::builder(entry).options(self.options.clone()).players(people).clock(self.clock).build()?;
        game.set_tag("date", &self.date);
        Ok(game)
    }
}

/// One change to a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// How many steps the game has after it. Fewer than before is a takeback.
    pub ply: usize,
    /// When the turn that follows began, on the servers' clock.
    pub turn_began: u64,
    /// What changed.
    pub change: Change,
}

/// What a [`Row`] says.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A step was taken.
    Step {
        /// Its id.
        id: String,
        /// The time that it took.
        ms: u32,
    },
    /// All else about the room is now this, as JSON.
    State(String),
}

/// All about a room that changes, but for its steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub standing: Standing,
    /// The hash of each seat's token.
    pub tokens: Vec<Option<String>>,
    /// The seats that want a rematch.
    pub rematch: Vec<usize>,
    pub next: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub early: Vec<Early>,
    /// Whether the game's own code has failed, and is not to be run again.
    pub is_broken: bool,
}

impl State {
    pub fn read(json: &str) -> Result<State, Error> {
        serde_json::from_str(json).map_err(|cause| Error::new(ErrorKind::Malformed, cause.to_string()))
    }

    pub fn written(&self) -> Change {
        Change::State(serde_json::to_string(self).expect("a room's state has only string keys"))
    }
}
