//! One viewer's side of a room.
//!
//! It is driven like a [`Session`]: a frontend hands in commands, the time and what happens on its
//! socket; after each it carries out every [effect](Client::next_effect), draws the
//! [view](Client::view) and the [room](Client::room), and sleeps until [`wake_at`](Client::wake_at).

mod link;
mod moving;
mod receiving;
mod showing;

use std::collections::VecDeque;

use serde::Serialize;

pub use link::Link;
pub use showing::RoomView;

use super::{Action, RoomInfo, ToServer};
use crate::base::{Error, Text};
use crate::catalog::Catalog;
use crate::matches::Step;
use crate::scene::Scene;
use crate::session::{Command, Session, Spin, View, refuse};
use crate::tr;
use link::Socket;
use moving::Pending;

/// Something for a frontend to do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum RoomEffect {
    /// Open a socket to `api/rooms/ID/live?hello`, and report on it with [`Client::opened`],
    /// [`Client::received`] and [`Client::closed`].
    Connect,
    /// Close the socket, if there is one, and report no more on it.
    Disconnect,
    /// Send this on the socket. It may hold the token, so it must not be logged.
    Send { text: String },
    /// A step has come into view: play its sound and animation.
    Show { step: Step },
    /// Something other than a step has happened, or the server has refused something.
    Tell { text: Text },
    /// The game has come to wait for the viewer's move.
    YourTurn,
    /// The game has just been seen to end.
    Finished,
    /// Keep this record among the player's games, in place of any earlier one of this room.
    Store { record: String, seat: usize },
    /// The rematch has begun: go to that room, with the same token.
    Rematch { room: String },
    /// The token holds no seat: forget it. The client goes on as a spectator.
    Unseated,
}

/// A room, as one viewer follows it.
pub struct Client {
    catalog: Catalog,
    token: Option<String>,
    beat_ms: u32,
    now: u64,
    effects: VecDeque<RoomEffect>,

    socket: Socket,
    /// How many sockets have failed since the last update.
    failures: u32,
    /// Whether an update has come on the socket in use.
    is_current: bool,
    /// Whether the next update replaces all that is known, and is not shown step by step.
    starts_afresh: bool,
    /// Whether the catalog's rules have agreed with the server's so far.
    trusts_rules: bool,

    room: Option<RoomInfo>,
    /// A copy of the game, for as long as the viewer is told every step.
    copy: Option<Session>,
    steps: Vec<Step>,
    /// The view after the last of the steps.
    latest: Option<View>,
    claim_at: Option<u64>,
    pending: Option<Pending>,

    /// The tables of the last plies before the latest, from the one in view.
    backlog: VecDeque<Scene>,
    /// When the step in view has been shown for long enough.
    ready_at: u64,
    spin: Option<Spin>,
    skipping: bool,
    /// The ply and the number of takebacks at which the viewer was last told that it is their turn.
    called_at: Option<(usize, usize)>,
    has_finished: bool,
    has_stored: bool,
}

impl Client {
    /// Enters a room, with a seat's token or to watch. The game need not be in the catalog.
    pub fn new(catalog: Catalog, token: Option<String>, beat_ms: u32, now: u64) -> Client {
        let mut client = Client {
            catalog,
            token,
            beat_ms,
            now,
            effects: VecDeque::new(),
            socket: Socket::Down { retry_at: now },
            failures: 0,
            is_current: false,
            starts_afresh: true,
            trusts_rules: true,
            room: None,
            copy: None,
            steps: Vec::new(),
            latest: None,
            claim_at: None,
            pending: None,
            backlog: VecDeque::new(),
            ready_at: now,
            spin: None,
            skipping: false,
            called_at: None,
            has_finished: false,
            has_stored: false,
        };
        client.connect();
        client
    }

    /// Goes on with the token of a seat that has just been taken.
    pub fn take_seat(&mut self, token: String, now: u64) {
        self.set_time(now);
        self.token = Some(token);
        self.start_afresh();
    }

    /// Carries out a command as a session would. A refusal by the server comes later, as an effect.
    ///
    /// # Errors
    /// If it cannot be done in a room, or not now.
    pub fn command(&mut self, command: Command, now: u64) -> Result<(), Error> {
        self.set_time(now);
        match command {
            Command::Play { input } => return self.play(&input),
            Command::Resign { .. } => return self.act(Action::Resign, now),
            Command::Offer { kind, .. } => return self.act(Action::Offer { kind }, now),
            Command::Decline { .. } => return self.act(Action::Decline, now),
            Command::Skip => self.skipping = !self.backlog.is_empty(),
            Command::SetBeat { ms } => self.beat_ms = ms,
            Command::Close => self.shut(Socket::Closed { why: None }),
            Command::Resume => {}
            _ => return Err(refuse(tr!("that cannot be done in a room"))),
        }
        Ok(())
    }

    /// Asks the server for something on behalf of the viewer's seat.
    ///
    /// # Errors
    /// If the viewer has no seat, or the server is out of reach.
    pub fn act(&mut self, action: Action, now: u64) -> Result<(), Error> {
        self.set_time(now);
        if let Action::Move { id, .. } = &action {
            return self.play(id);
        }
        if self.token.is_none() {
            return Err(refuse(tr!("you are only watching")));
        }
        if !self.is_current {
            return Err(refuse(tr!("the server is out of reach; try again in a moment")));
        }
        self.send(&ToServer::Action(action));
        Ok(())
    }

    /// Lets time pass. It shows at most one step.
    pub fn tick(&mut self, now: u64) {
        self.set_time(now);
        self.tend_link();
        self.repeat_move();
        self.show_due_step();
    }

    /// When [`tick`](Client::tick) next has something to do, or the view changes.
    pub fn wake_at(&self) -> Option<u64> {
        let claim_at = self.claim_at.filter(|&at| at > self.now);
        [self.link_due_at(), self.repeat_due_at(), self.step_due_at(), claim_at].into_iter().flatten().min()
    }

    /// Whether the server has answered the viewer's last move.
    pub fn is_answered(&self) -> bool {
        self.pending.is_none()
    }

    /// Whether there are steps that have yet to be shown.
    pub fn is_behind(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// The next thing to do.
    pub fn next_effect(&mut self) -> Option<RoomEffect> {
        self.effects.pop_front()
    }

    fn set_time(&mut self, now: u64) {
        self.now = self.now.max(now);
    }

    /// The old view stays until the new one comes.
    fn start_afresh(&mut self) {
        self.starts_afresh = true;
        self.pending = None;
        self.shut(Socket::Down { retry_at: self.now });
        self.connect();
    }

    fn you(&self) -> Option<usize> {
        self.room.as_ref()?.you
    }
}
