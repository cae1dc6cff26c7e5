//! The sockets of one room, and who they show to be there.

use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use teban_engine::session::room::{Attendance, Follower, Host, Refusal, ToClient};
use tokio::sync::mpsc::Sender;
use tokio::sync::mpsc::error::TrySendError;
use tokio::time::Instant;

use crate::server::refusals::{self, json};

/// A seat's oldest socket makes way for a new one, since it may be dead.
const SOCKETS_A_SEAT: usize = 8;
/// A seat without a socket counts as there for this long after each request.
const POLL_LASTS: Duration = Duration::from_secs(30);
/// Spectators who come and go within this time are announced together.
const SPECTATOR_DELAY: Duration = Duration::from_millis(300);

struct Listener {
    socket: u64,
    follower: Follower,
    outbox: Sender<Utf8Bytes>,
    lag_ms: u32,
}

#[derive(Default)]
pub struct Audience {
    listeners: Vec<Listener>,
    /// The seats that use HTTP, and until when each counts as there.
    polls: Vec<(usize, Instant)>,
    /// When the attendance must next be taken.
    changes_at: Option<Instant>,
}

pub fn error_message(refusal: Refusal) -> Utf8Bytes {
    json(&ToClient::Error(refusal)).into()
}

pub fn turn_away(outbox: &Sender<Utf8Bytes>, refusal: Refusal) {
    let _ = outbox.try_send(error_message(Refusal { closing: true, ..refusal }));
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.listeners.is_empty()
    }

    pub fn spectators(&self) -> usize {
        self.listeners.iter().filter(|listener| listener.follower.seat().is_none()).count()
    }

    pub fn add(&mut self, socket: u64, follower: Follower, outbox: Sender<Utf8Bytes>) {
        let seat = follower.seat();
        let mut same_seat = self.listeners.iter().filter(|other| seat.is_some() && other.follower.seat() == seat);
        if let Some(oldest) = same_seat.next().filter(|_| same_seat.count() + 1 >= SOCKETS_A_SEAT) {
            turn_away(&oldest.outbox, refusals::replaced());
            self.remove(oldest.socket);
        }
        // From now on the socket tells whether the seat is there.
        self.polls.retain(|&(polling, _)| Some(polling) != seat);
        self.listeners.push(Listener { socket, follower, outbox, lag_ms: 0 });
        self.note_change(seat);
    }

    pub fn remove(&mut self, socket: u64) {
        if let Some(at) = self.listeners.iter().position(|listener| listener.socket == socket) {
            let seat = self.listeners.remove(at).follower.seat();
            self.note_change(seat);
        }
    }

    pub fn close(&mut self, why: &Refusal) {
        self.listeners.drain(..).for_each(|listener| turn_away(&listener.outbox, why.clone()));
        self.polls.clear();
    }

    /// Closes the sockets of a seat that has been given up.
    pub fn unseat(&mut self, seat: usize) {
        for listener in self.listeners.extract_if(.., |listener| listener.follower.seat() == Some(seat)) {
            turn_away(&listener.outbox, refusals::no_token());
        }
        self.polls.retain(|&(polling, _)| polling != seat);
        self.note_change(Some(seat));
    }

    pub fn note_poll(&mut self, seat: usize) {
        if self.listeners.iter().all(|listener| listener.follower.seat() != Some(seat)) {
            self.polls.retain(|&(polling, _)| polling != seat);
            self.polls.push((seat, Instant::now() + POLL_LASTS));
            self.note_change(Some(seat));
        }
    }

    pub fn note_lag(&mut self, socket: u64, ms: u32) {
        let Some(listener) = self.find(socket) else { return };
        listener.lag_ms = ms;
        let seat = listener.follower.seat();
        self.note_change(seat);
    }

    /// Answers something that a socket sent: with the refusal, or else with an update.
    pub fn answer(&mut self, socket: u64, refusal: Option<Refusal>) {
        let Some(listener) = self.find(socket) else { return };
        match refusal {
            Some(refusal) => drop(listener.outbox.try_send(error_message(refusal))),
            None => listener.follower.expect_update(),
        }
    }

    pub fn attendance_due_at(&self) -> Option<Instant> {
        self.polls.iter().map(|&(_, until)| until).chain(self.changes_at).min()
    }

    /// Who is there through this server, if that may have changed.
    pub fn take_attendance(&mut self) -> Option<Attendance> {
        let due = self.attendance_due_at()?;
        let now = Some(Instant::now()).filter(|&now| now >= due)?;
        self.changes_at = None;
        self.polls.retain(|&(_, until)| until > now);
        let by_socket = self.listeners.iter().filter_map(|listener| Some((listener.follower.seat()?, listener.lag_ms)));
        let mut seats: Vec<_> = by_socket.chain(self.polls.iter().map(|&(seat, _)| (seat, 0))).collect();
        seats.sort_unstable();
        seats.dedup();
        Some(Attendance { seats, spectators: self.spectators() })
    }

    /// Sends each socket what it has yet to hear. Returns how many were dropped for not reading.
    pub fn tell(&mut self, host: &Host, now: u64) -> u64 {
        let mut told: Vec<(Follower, Follower, Utf8Bytes)> = Vec::new();
        let mut slow = Vec::new();
        for listener in &mut self.listeners {
            let before = listener.follower;
            let message = if let Some((_, after, message)) = told.iter().find(|(same, ..)| *same == before) {
                listener.follower = *after;
                message.clone()
            } else if let Some(update) = host.update_for(&mut listener.follower, now) {
                let message = Utf8Bytes::from(json(&ToClient::Update(Box::new(update))));
                told.push((before, listener.follower, message.clone()));
                message
            } else {
                continue;
            };
            if let Err(TrySendError::Full(_)) = listener.outbox.try_send(message) {
                slow.push(listener.socket);
            }
        }
        slow.iter().for_each(|&socket| self.remove(socket));
        slow.len() as u64
    }

    fn find(&mut self, socket: u64) -> Option<&mut Listener> {
        self.listeners.iter_mut().find(|listener| listener.socket == socket)
    }

    fn note_change(&mut self, seat: Option<usize>) {
        let due = Instant::now() + if seat.is_some() { Duration::ZERO } else { SPECTATOR_DELAY };
        self.changes_at = Some(self.changes_at.map_or(due, |earlier| earlier.min(due)));
    }
}
