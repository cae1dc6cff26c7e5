//! What routes and sockets ask of a room.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use teban_engine::session::room::{Action, Hello, Host, Refusal, Sit};
use tokio::sync::{mpsc, oneshot};

use super::Room;
use super::audience::turn_away;
use crate::server::refusals::{self, json};

/// A token's hash.
pub type Key = Arc<str>;

/// Something asked over HTTP.
pub enum Question {
    View { key: Option<Key>, from: Option<usize> },
    Record,
    Sit { sit: Sit, key: Key },
    Act { key: Key, action: Action },
}

pub struct Joining {
    pub socket: u64,
    pub key: Option<Key>,
    pub hello: Hello,
    pub outbox: mpsc::Sender<Utf8Bytes>,
}

pub enum Letter {
    /// The answer is JSON.
    Ask(Box<Question>, oneshot::Sender<Result<String, Refusal>>),
    Join(Box<Joining>),
    Act {
        socket: u64,
        key: Key,
        action: Action,
    },
    Lag {
        socket: u64,
        ms: u32,
    },
    Part {
        socket: u64,
    },
    Wake,
}

impl Letter {
    pub(super) fn refuse(self, why: &Refusal) {
        match self {
            Letter::Ask(_, reply) => drop(reply.send(Err(why.clone()))),
            Letter::Join(joining) => turn_away(&joining.outbox, why.clone()),
            _ => {}
        }
    }
}

impl Room {
    pub(super) async fn read(&mut self, letter: Letter) {
        match letter {
            // Boxed, so that a room that waits does not hold the space for them.
            Letter::Ask(question, reply) => drop(reply.send(Box::pin(self.answer(*question)).await)),
            Letter::Join(joining) => Box::pin(self.admit(*joining)).await,
            Letter::Act { socket, key, action } => {
                let ply = if let Action::Move { ply, .. } = action { Some(ply) } else { None };
                let refusal = self.act(&key, &action).await.err();
                self.audience.answer(socket, refusal.map(|refusal| Refusal { ply, ..refusal }));
            }
            Letter::Lag { socket, ms } => self.audience.note_lag(socket, ms),
            Letter::Part { socket } => self.audience.remove(socket),
            Letter::Wake => {}
        }
    }

    async fn answer(&mut self, question: Question) -> Result<String, Refusal> {
        let (seat, from) = match question {
            Question::Record => {
                self.refresh().await?;
                return self.guarded(|host, _| host.record().map(|record| record.to_json()))?;
            }
            Question::Sit { sit, key } => {
                let seat = self.change(|host, now| host.sit(&sit, &key, now)).await?;
                self.audience.note_poll(seat);
                return Ok(json(&seat));
            }
            Question::View { key, from } => {
                self.refresh().await?;
                (key.map(|key| self.host.seat_of(&key)).transpose()?, from)
            }
            Question::Act { key, action } => {
                let seat = self.act(&key, &action).await?;
                let from = if let Action::Move { ply, .. } = action { Some(ply) } else { None };
                (Some(seat).filter(|_| action != Action::Leave), from)
            }
        };
        if let Some(seat) = seat {
            self.audience.note_poll(seat);
        }
        self.attend().await;
        self.guarded(|host, now| json(&host.view(seat, from, now)) + "\n")
    }

    async fn act(&mut self, key: &str, action: &Action) -> Result<usize, Refusal> {
        // A claim rests on who is there, and a rematch on the others' wishes, on every server.
        self.is_stale |= matches!(action, Action::Claim | Action::Rematch);
        let act = |host: &mut Host, now| {
            let seat = host.seat_of(key)?;
            host.act(seat, action, now).map(|()| seat)
        };
        let seat = self.change(act).await?;
        match action {
            Action::Leave => self.audience.unseat(seat),
            // The wish is stored, so if this fails it is tried again.
            Action::Rematch => drop(Box::pin(self.start_rematch()).await),
            _ => {}
        }
        Ok(seat)
    }

    async fn admit(&mut self, Joining { socket, key, hello, outbox }: Joining) {
        let is_crowded = self.audience.spectators() as u64 >= self.hub.limits.spectators;
        self.is_stale = true;
        // Told from memory alone, a client could hear of less than another server has told it.
        let seat = self.change(|host, _| key.as_ref().map(|key| host.seat_of(key)).transpose()).await;
        match seat {
            Ok(None) if is_crowded => turn_away(&outbox, refusals::past_limit(Refusal::TOO_MANY, "spectators")),
            Ok(seat) => self.audience.add(socket, self.host.follower(seat, &hello), outbox),
            Err(refusal) => turn_away(&outbox, refusal),
        }
    }

    /// Brings the room up to date for a reader, as far as the database allows.
    async fn refresh(&mut self) -> Result<(), Refusal> {
        self.is_stale = true;
        match self.change(|_, _| Ok(())).await {
            Err(refusal) if !refusal.is_passing() => Err(refusal),
            _ => Ok(()),
        }
    }
}
