//! When to connect, when to ask whether the server is still there, and when to give up on a socket.

use serde::Serialize;

use super::{Client, RoomEffect};
use crate::base::Text;
use crate::session::room::{Hello, ToServer};

/// The first pause before connecting again. It doubles up to the longest.
const FIRST_PAUSE_MS: u64 = 200;
const LONGEST_PAUSE_MS: u64 = 3000;
/// A socket that takes longer than this to open or to answer is given up.
const PATIENCE_MS: u64 = 8000;
/// The same for a socket that may have died in a sleep.
const PATIENCE_AFTER_SLEEP_MS: u64 = 2000;
/// The server is asked for a sign of life after this much silence.
const QUIET_MS: u64 = 10_000;

/// How a client stands with its server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Link {
    /// It has yet to hear of the room.
    Connecting,
    /// It is up to date.
    Live,
    /// It has lost the server, or the server its database, and keeps trying.
    Reconnecting,
    /// The room was left, or cannot be entered.
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Socket {
    Down { retry_at: u64 },
    Opening { until: u64 },
    Open { heard_at: u64, answer_by: Option<u64> },
    Closed { why: Option<Text> },
}

impl Client {
    /// Says that the socket asked for by [`RoomEffect::Connect`] is open.
    pub fn opened(&mut self, now: u64) {
        self.set_time(now);
        if !matches!(self.socket, Socket::Opening { .. }) {
            return;
        }
        self.socket = Socket::Open { heard_at: self.now, answer_by: None };
        let known = self.catalog.entries().iter().map(|entry| (entry.info().id.to_owned(), entry.info().version));
        let hello = Hello {
            token: self.token.clone(),
            ply: if self.starts_afresh { 0 } else { self.steps.len() },
            takebacks: self.room.as_ref().map(|room| room.takebacks),
            rules: known.filter(|_| self.trusts_rules).collect(),
            views: true,
        };
        self.send(&ToServer::Hello(hello));
    }

    /// Says that the socket has closed, or could not be opened.
    pub fn closed(&mut self, now: u64) {
        self.set_time(now);
        if matches!(self.socket, Socket::Opening { .. } | Socket::Open { .. }) {
            self.hang_up();
        }
    }

    /// Says that the device has woken or found a network, so that there is no point in waiting.
    pub fn wake(&mut self, now: u64) {
        self.set_time(now);
        match self.socket {
            Socket::Down { .. } => self.connect(),
            Socket::Open { heard_at, .. } => {
                self.socket = Socket::Open { heard_at, answer_by: Some(self.now + PATIENCE_AFTER_SLEEP_MS) };
                self.send(&ToServer::Ping);
            }
            Socket::Opening { .. } | Socket::Closed { .. } => {}
        }
    }

    pub(super) fn link(&self) -> Link {
        match self.socket {
            Socket::Closed { .. } => Link::Closed,
            _ if self.is_current && !self.pending.as_ref().is_some_and(|pending| pending.is_late) => Link::Live,
            _ if self.failures == 0 && self.starts_afresh => Link::Connecting,
            _ => Link::Reconnecting,
        }
    }

    pub(super) fn link_due_at(&self) -> Option<u64> {
        match self.socket {
            Socket::Down { retry_at } => Some(retry_at),
            Socket::Opening { until } => Some(until),
            Socket::Open { heard_at, answer_by } => Some(answer_by.unwrap_or(heard_at + QUIET_MS)),
            Socket::Closed { .. } => None,
        }
    }

    pub(super) fn tend_link(&mut self) {
        if self.link_due_at().is_none_or(|due| due > self.now) {
            return;
        }
        match self.socket {
            Socket::Down { .. } => self.connect(),
            Socket::Open { answer_by: None, .. } => self.send(&ToServer::Ping),
            _ => self.hang_up(),
        }
    }

    /// Notes a message, and returns whether it came on the socket in use.
    pub(super) fn hear(&mut self) -> bool {
        let is_open = matches!(self.socket, Socket::Open { .. });
        if is_open {
            self.socket = Socket::Open { heard_at: self.now, answer_by: None };
        }
        is_open
    }

    /// Every message is answered, so silence after one means a dead socket.
    pub(super) fn send(&mut self, message: &ToServer) {
        if let Socket::Open { answer_by, .. } = &mut self.socket {
            answer_by.get_or_insert(self.now + PATIENCE_MS);
            let text = serde_json::to_string(message).expect("a message has only string keys");
            self.effects.push_back(RoomEffect::Send { text });
        }
    }

    pub(super) fn connect(&mut self) {
        self.socket = Socket::Opening { until: self.now + PATIENCE_MS };
        self.is_current = false;
        self.effects.push_back(RoomEffect::Connect);
    }

    pub(super) fn hang_up(&mut self) {
        let pause = (FIRST_PAUSE_MS << self.failures.min(8)).min(LONGEST_PAUSE_MS);
        self.failures += 1;
        self.shut(Socket::Down { retry_at: self.now + pause });
    }

    pub(super) fn shut(&mut self, socket: Socket) {
        self.socket = socket;
        self.is_current = false;
        self.effects.retain(|effect| !matches!(effect, RoomEffect::Connect | RoomEffect::Send { .. }));
        self.effects.push_back(RoomEffect::Disconnect);
    }
}
