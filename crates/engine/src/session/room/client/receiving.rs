//! Taking in what the server says.

use super::link::Socket;
use super::{Client, RoomEffect};
use crate::base::{Error, ErrorKind, Text};
use crate::matches::{Match, Step};
use crate::record::Player;
use crate::rules::Turn;
use crate::scene::Scene;
use crate::session::room::{MOST_SCENES, Refusal, RoomInfo, ToClient, Update, actor, scenes_between, viewer};
use crate::session::{Session, View, disable};
use crate::tr;

/// The new steps, the tables between them, and the view after them.
type Unpacked = (Vec<Step>, Vec<Scene>, View);

impl Client {
    /// Hands in a message from the socket.
    pub fn received(&mut self, text: &str, now: u64) {
        self.set_time(now);
        if !self.hear() {
            return;
        }
        let taken = match serde_json::from_str(text) {
            Ok(ToClient::Update(update)) => self.take_update(*update),
            Ok(ToClient::Error(refusal)) => return self.take_refusal(refusal),
            Ok(ToClient::Pong | ToClient::Unknown) => return,
            Err(_) => Err(unreadable()),
        };
        match taken {
            Ok(()) => {}
            // The server can draw the table itself.
            Err(_) if self.trusts_rules => {
                self.trusts_rules = false;
                self.start_afresh();
            }
            Err(error) => self.give_up(error.message().clone()),
        }
    }

    fn give_up(&mut self, why: Text) {
        self.withdraw_move(why.clone());
        self.shut(Socket::Closed { why: Some(why) });
    }

    fn take_refusal(&mut self, refusal: Refusal) {
        let is_of_move = self.pending.as_ref().is_some_and(|pending| refusal.ply == Some(pending.ply));
        if refusal.status == Refusal::UNAUTHORISED && self.token.take().is_some() {
            self.effects.push_back(RoomEffect::Unseated);
            self.start_afresh();
        } else if refusal.closing && refusal.is_passing() {
            self.hang_up();
        } else if refusal.closing {
            self.give_up(refusal.text);
        } else if is_of_move && refusal.is_passing() {
            self.mark_late();
        } else if is_of_move {
            self.withdraw_move(refusal.text);
        } else if refusal.ply.is_none() {
            self.effects.push_back(RoomEffect::Tell { text: refusal.text });
        }
    }

    fn take_update(&mut self, mut update: Update) -> Result<(), Error> {
        let is_afresh = self.starts_afresh;
        let known = if is_afresh { 0 } else { self.steps.len() };
        let room = update.room.take().or_else(|| self.room.clone()).ok_or_else(unreadable)?;
        if update.from > known || !room.names_only_its_seats(update.turn) {
            return Err(unreadable());
        }
        let (steps, scenes, mut latest) = self.unpack(&room, &mut update)?;
        if update.from + steps.len() != latest.ply || scenes.len() > steps.len().saturating_sub(1) {
            return Err(unreadable());
        }
        self.set_clocks(&mut latest, &update);
        self.claim_at = update.claim_in.map(|ms| self.now.saturating_add(ms));
        self.steps.truncate(update.from);
        self.steps.extend(steps);
        let before = self.latest.replace(latest);
        let room_before = self.room.replace(room);
        let was_current = std::mem::replace(&mut self.is_current, true);
        self.starts_afresh = false;
        self.failures = 0;

        match before.filter(|_| !is_afresh && update.from == known) {
            Some(before) => self.queue(before, scenes),
            None => self.jump_to_latest(),
        }
        // A sealed choice is taken with no step, and then there is nothing left to play.
        if update.result.is_some() || self.latest.as_ref().is_some_and(|view| !view.can.play) {
            self.pending = None;
        } else if !was_current {
            self.send_move();
        }
        // An ending that was there on arrival is no news.
        self.has_finished |= is_afresh && update.result.is_some();
        if let Some(before) = room_before.filter(|_| !is_afresh) {
            self.tell_changes(&before);
        }
        if let (Some(record), Some(seat), false) = (update.record, self.you(), self.has_stored) {
            self.has_stored = true;
            self.effects.push_back(RoomEffect::Store { record: record.to_json(), seat });
        }
        self.show_due_step();
        self.announce();
        Ok(())
    }

    fn unpack(&mut self, room: &RoomInfo, update: &mut Update) -> Result<Unpacked, Error> {
        let copy = self.copy.take().filter(|_| !self.starts_afresh);
        if let Some(view) = update.view.take() {
            return Ok((std::mem::take(&mut update.steps), std::mem::take(&mut update.scenes), view));
        }
        let mut copy = copy.map_or_else(|| self.start_copy(room), Ok)?;
        copy.copy_takeback(update.from);
        if copy.game().ply() != update.from {
            return Err(unreadable());
        }
        for (at, id) in update.ids.iter().enumerate() {
            copy.copy_step(id, update.times.get(at).copied().unwrap_or(0))?;
        }
        copy.copy_standing(&room.standing())?;
        let steps = copy.steps(update.from..update.ply, actor(room.you));
        let scenes = scenes_between(copy.game(), update.from, viewer(room.you));
        let view = copy.room_view(actor(room.you));
        self.copy = Some(copy);
        Ok((steps, scenes, view))
    }

    fn start_copy(&self, room: &RoomInfo) -> Result<Session, Error> {
        let builder = Match::builder(self.catalog.get(&room.game)?).options(room.options.clone()).clock(room.clock);
        Ok(Session::waiting(builder.players(vec![Player::Human; room.seats.len()]).build()?))
    }

    /// Puts the server's clocks into a view, by this frontend's time.
    fn set_clocks(&self, view: &mut View, update: &Update) {
        view.now = self.now;
        for (at, seat) in view.seats.iter_mut().enumerate() {
            let runs_in = update.runs_in.filter(|_| update.turn == Turn::Seat(at));
            seat.clock_ms = update.clocks.as_ref().and_then(|clocks| clocks.get(at).copied());
            seat.runs_from = runs_in.map(|ms| self.now.saturating_add(ms));
        }
    }

    /// Lines up the steps that have come since the view `before`.
    fn queue(&mut self, before: View, scenes: Vec<Scene>) {
        let new_steps = self.steps.len() - before.ply;
        if new_steps == 0 {
            return;
        }
        if scenes.len() + 1 < new_steps {
            return self.jump_to_latest();
        }
        let first = &self.steps[before.ply];
        let is_persons = matches!(first.mover, Turn::Seat(seat) if !first.automated && self.is_person(seat));
        let pending = self.pending.take();
        let was_shown = pending.as_ref().and_then(|it| it.foreseen.as_ref()).is_some_and(|(it, _)| it.id == first.id);
        if is_persons && self.backlog.is_empty() && !was_shown {
            self.ready_at = self.now;
        }
        let mut table = before.scene;
        disable(&mut table);
        self.backlog.push_back(table);
        self.backlog.extend(scenes);
        if was_shown {
            self.backlog.pop_front();
        }
        if self.backlog.len() > MOST_SCENES {
            self.backlog.drain(..self.backlog.len() - MOST_SCENES);
            self.spin = None;
        }
    }

    fn jump_to_latest(&mut self) {
        self.backlog.clear();
        self.spin = None;
        self.pending = None;
    }

    fn is_person(&self, seat: usize) -> bool {
        self.room.as_ref().and_then(|room| room.seats.get(seat)).is_some_and(|seat| seat.player == Player::Human)
    }

    fn tell_changes(&mut self, before: &RoomInfo) {
        let Some(room) = &self.room else { return };
        for (seat, was) in room.seats.iter().zip(&before.seats) {
            if let Some(who) = seat.name.as_ref().filter(|_| was.open) {
                let text = tr!("{who} has joined.", who);
                self.effects.push_back(RoomEffect::Tell { text });
            }
        }
        if let Some(text) = room.remark.clone().filter(|_| room.remark != before.remark) {
            self.effects.push_back(RoomEffect::Tell { text });
        }
        if let Some(room) = room.next.clone().filter(|_| before.next.is_none()) {
            self.effects.push_back(RoomEffect::Rematch { room });
        }
    }
}

fn unreadable() -> Error {
    let message = tr!("the server said something that this program cannot read; update it");
    Error::new(ErrorKind::Malformed, message)
}
