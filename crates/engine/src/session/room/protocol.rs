//! What passes between a server and its clients, as JSON. docs/rooms.md describes it.
#![allow(missing_docs, reason = "docs/rooms.md has a line for each field")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Text};
use crate::matches::Step;
use crate::record::{Departure, GameResult, Player, Record, TimeControl};
use crate::rules::{Options, Turn};
use crate::scene::Scene;
use crate::session::{Offer, OfferKind, Standing, View};

/// The body of `POST /api/rooms`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NewRoom {
    pub game: String,
    #[serde(default)]
    pub options: Option<Options>,
    #[serde(default)]
    pub players: Option<Vec<Player>>,
    #[serde(default)]
    pub clock: Option<TimeControl>,
    #[serde(default)]
    pub public: bool,
}

/// The body of `POST /api/rooms/ID/seats`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sit {
    pub name: String,
    #[serde(default)]
    pub seat: Option<usize>,
}

/// The reply to [`Sit`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seated {
    pub seat: usize,
    pub token: String,
}

/// What a seat asks for, on a socket or in `POST /api/rooms/ID/actions`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Action {
    Move {
        ply: usize,
        #[serde(rename = "move")]
        id: String,
    },
    Resign,
    /// Makes an offer, or accepts the one of that kind that stands.
    Offer {
        kind: OfferKind,
    },
    /// Turns down or withdraws an offer or a rematch.
    Decline,
    /// Takes the win from a seat that has stayed away.
    Claim,
    /// Asks for a rematch, or agrees to one.
    Rematch,
    /// Puts an opponent in an open seat.
    Computer {
        player: String,
        #[serde(default)]
        seat: Option<usize>,
    },
    /// Gives the seat up before the game starts.
    Leave,
}

/// What a client sends on a socket.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToServer {
    Hello(Hello),
    Ping,
    #[serde(untagged)]
    Action(Action),
}

/// Who a socket is for, and what they have.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub token: Option<String>,
    pub ply: usize,
    /// How many takebacks there had been when the client heard of that ply.
    pub takebacks: Option<usize>,
    /// The version of each game's rules that the client can run, so that ids are enough for it.
    pub rules: BTreeMap<String, u32>,
    /// Whether the client draws the table.
    pub views: bool,
}

/// What a server sends on a socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToClient {
    Update(Box<Update>),
    Error(Refusal),
    Pong,
    /// A message of a later release.
    #[serde(other)]
    Unknown,
}

/// All that has changed for one viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomInfo>,
    /// The ply that the steps start from. Any steps that the client has after it were taken back.
    pub from: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// In place of `steps`, for a client that runs the rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<String>,
    /// The milliseconds that each of `ids` took, in a timed game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<u32>,
    pub ply: usize,
    pub turn: Turn,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<LegalMove>>,
    pub clocks: Option<Vec<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs_in: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_in: Option<u64>,
    pub result: Option<GameResult>,
    /// The table after each of the steps before the last, as far back as they go.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<Scene>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    /// The table in English, in replies over HTTP.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LegalMove {
    pub id: String,
}

/// A room, apart from its steps and clocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub id: String,
    pub game: String,
    pub rules: u32,
    pub options: Options,
    pub clock: Option<TimeControl>,
    pub public: bool,
    pub phase: Phase,
    /// The viewer's seat.
    pub you: Option<usize>,
    pub seats: Vec<RoomSeat>,
    pub spectators: usize,
    /// Which game of a series of rematches this is, from 1.
    pub round: u32,
    /// The room of the rematch.
    pub next: Option<String>,
    pub takebacks: usize,
    pub offer: Option<Offer>,
    pub remark: Option<Text>,
    pub departures: Vec<Departure>,
    /// The ending, if the rules did not cause it.
    pub stop: Option<GameResult>,
}

impl RoomInfo {
    /// Whether every seat that it and `turn` speak of exists.
    pub(crate) fn names_only_its_seats(&self, turn: Turn) -> bool {
        let in_play = if let Turn::Seat(seat) = turn { Some(seat) } else { None };
        let agreed = self.offer.iter().flat_map(|offer| offer.agreed.iter().copied());
        let gone = self.departures.iter().map(|left| left.seat);
        self.you.into_iter().chain(in_play).chain(agreed).chain(gone).all(|seat| seat < self.seats.len())
    }
}

impl RoomInfo {
    pub(super) fn standing(&self) -> Standing {
        Standing {
            players: self.seats.iter().map(|seat| seat.player.clone()).collect(),
            names: self.seats.iter().map(|seat| seat.name.clone()).collect(),
            departures: self.departures.clone(),
            stop: self.stop.clone(),
            offer: self.offer.clone(),
            remark: self.remark.clone(),
            ..Standing::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Waiting,
    Playing,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSeat {
    pub player: Player,
    /// None for a computer, and for a seat that is open.
    pub name: Option<String>,
    pub open: bool,
    pub connected: bool,
    /// A point for each win of the series and a half for each draw.
    pub score: f64,
    /// Whether it has asked for a rematch.
    pub rematch: bool,
}

/// Why a request was not carried out. It changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// As in HTTP.
    pub status: u16,
    /// The cause, in English.
    pub error: String,
    /// The cause, in every language.
    pub text: Text,
    /// The ply of the move that was refused, on a socket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// Whether the server closes the socket after it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closing: bool,
}

impl Refusal {
    pub const MALFORMED: u16 = 400;
    pub const UNAUTHORISED: u16 = 401;
    pub const NOT_FOUND: u16 = 404;
    pub const CONFLICT: u16 = 409;
    pub const TOO_LARGE: u16 = 413;
    pub const ILLEGAL: u16 = 422;
    pub const TOO_MANY: u16 = 429;
    pub const UNAVAILABLE: u16 = 503;

    pub fn new(status: u16, text: Text) -> Refusal {
        Refusal { status, error: text.to_string(), text, ply: None, closing: false }
    }

    pub(super) fn of(status: u16, error: &Error) -> Refusal {
        Refusal::new(status, error.message().clone())
    }

    /// Whether the same request may be granted later.
    pub fn is_passing(&self) -> bool {
        [Refusal::TOO_MANY, Refusal::UNAVAILABLE].contains(&self.status)
    }
}
