//! Showing the server's steps one at a time, and all that a screen draws.

use std::ops::Range;

use serde::Serialize;

use super::link::Socket;
use super::{Client, Link, RoomEffect};
use crate::base::Text;
use crate::matches::Step;
use crate::record::Player;
use crate::rules::Turn;
use crate::scene::{Pace, Scene};
use crate::session::room::{Phase, RoomInfo};
use crate::session::{Abilities, MOST_RECENT, Spin, View, Waiting, stay_ms};
use crate::tr;

/// What a screen draws of a room, beside the game's [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomView {
    /// How the client stands with the server.
    pub link: Link,
    /// The same in words, unless it is live.
    pub notice: Option<Text>,
    /// The room, once it has been heard of.
    pub info: Option<RoomInfo>,
    /// When the viewer may claim the game, if the seat in play stays away.
    pub claim_at: Option<u64>,
    /// Whether the viewer may claim it now.
    pub can_claim: bool,
    /// Whether the viewer may ask for a rematch, or agree to one.
    pub can_rematch: bool,
}

impl Client {
    /// The game as it is in view, once the server has been heard.
    pub fn view(&self) -> Option<View> {
        let mut view = self.latest.clone()?;
        let clocks_at = self.pending.as_ref().map_or(self.now, |pending| pending.made_at);
        view.now = self.now;
        for seat in &mut view.seats {
            seat.clock_ms = seat.clock_at(clocks_at);
            seat.runs_from = seat.runs_from.filter(|_| self.pending.is_none()).map(|from| from.max(self.now));
        }
        if let Some(scene) = self.backlog.front() {
            let next = &self.steps[self.ply_in_view()];
            self.set_unsettled(&mut view, scene, next.mover, next.automated || self.spin.is_some());
        } else if let Some(pending) = &self.pending {
            let turn = pending.foreseen.as_ref().map_or(view.turn, |&(_, turn)| turn);
            self.set_unsettled(&mut view, &pending.scene, turn, false);
        }
        if self.link() == Link::Closed || self.starts_afresh {
            view.moves.clear();
            view.can = Abilities::default();
        }
        if let Some(notice) = self.notice().filter(|_| view.waiting != Waiting::Over) {
            view.status = notice;
        }
        view.scene.face(view.you);
        Some(view)
    }

    /// The room, and how the client stands with it.
    pub fn room(&self) -> RoomView {
        let is_live = self.link() == Link::Live;
        let may_ask = |room: &RoomInfo| {
            let seat = room.you.and_then(|you| room.seats.get(you));
            room.phase == Phase::Over && room.next.is_none() && seat.is_some_and(|seat| !seat.rematch)
        };
        RoomView {
            link: self.link(),
            notice: self.notice(),
            info: self.room.clone(),
            claim_at: self.claim_at,
            can_claim: is_live && self.claim_at.is_some_and(|at| at <= self.now),
            can_rematch: is_live && self.backlog.is_empty() && self.room.as_ref().is_some_and(may_ask),
        }
    }

    /// The steps in view that start from the positions in `plies`.
    pub fn steps(&self, plies: Range<usize>) -> Vec<Step> {
        let foreseen = self.pending.as_ref().and_then(|pending| pending.foreseen.as_ref()).map(|(step, _)| step);
        let in_view = self.steps[..self.ply_in_view()].iter().chain(foreseen);
        in_view.take(plies.end).skip(plies.start).cloned().collect()
    }

    fn ply_in_view(&self) -> usize {
        self.steps.len() - self.backlog.len()
    }

    fn notice(&self) -> Option<Text> {
        match (&self.socket, self.link()) {
            (Socket::Closed { why }, _) => why.clone(),
            (_, Link::Connecting) => Some(tr!("Connecting…")),
            (_, Link::Reconnecting) => Some(tr!("Reconnecting…")),
            _ => None,
        }
    }

    /// Makes the latest view one of a position that the server has passed, or has yet to reach.
    fn set_unsettled(&self, view: &mut View, scene: &Scene, turn: Turn, is_automatic: bool) {
        let is_computer = |seat: usize| view.seats.get(seat).is_some_and(|seat| seat.player != Player::Human);
        view.waiting = match turn {
            Turn::Seat(seat) if !is_automatic && is_computer(seat) => Waiting::Opponent,
            Turn::Seat(_) if !is_automatic => Waiting::Person,
            _ => Waiting::Automatic,
        };
        let mut recent = self.steps(self.ply_in_view().saturating_sub(MOST_RECENT)..usize::MAX);
        let is_persons = |step: &Step| !step.automated && matches!(step.mover, Turn::Seat(seat) if !is_computer(seat));
        recent.drain(..recent.iter().rposition(is_persons).unwrap_or(0));
        view.ply = recent.last().map_or(0, |step| step.number);
        view.status = recent.last().map(Step::summary).unwrap_or_default();
        view.recent = recent;
        view.turn = turn;
        view.scene = scene.clone();
        view.moves.clear();
        view.outcome = None;
        view.spin = self.spin;
        view.can.play = false;
    }

    /// A clock waits only for the usual pace, so a timed game is shown no slower.
    fn beat_ms(&self) -> u32 {
        let is_timed = self.room.as_ref().is_some_and(|room| room.clock.is_some());
        if is_timed { self.beat_ms.min(Pace::DEFAULT_BEAT_MS) } else { self.beat_ms }
    }

    pub(super) fn step_due_at(&self) -> Option<u64> {
        let due = self.spin.map_or(self.ready_at, |spin| spin.stops_at);
        (!self.backlog.is_empty()).then_some(if self.skipping { self.now } else { due })
    }

    pub(super) fn show_due_step(&mut self) {
        if self.step_due_at().is_none_or(|due| due > self.now) {
            return;
        }
        let step = self.steps[self.ply_in_view()].clone();
        if self.spin.take().is_none() && !self.skipping {
            let after = self.backlog.get(1).or(self.latest.as_ref().map(|view| &view.scene));
            self.spin = Spin::of(&step, || after.cloned().unwrap_or_default(), self.beat_ms(), self.now);
            if self.spin.is_some() {
                return;
            }
        }
        self.backlog.pop_front();
        self.skipping &= !self.backlog.is_empty();
        self.show(step);
        self.announce();
    }

    pub(super) fn show(&mut self, step: Step) {
        self.ready_at = self.now + stay_ms(&step, self.you(), self.beat_ms());
        self.effects.push_back(RoomEffect::Show { step });
    }

    /// Says once that the viewer is to move, or that the game is over, when that comes into view.
    pub(super) fn announce(&mut self) {
        let (Some(view), Some(room)) = (&self.latest, &self.room) else { return };
        if !self.backlog.is_empty() {
            return;
        }
        let here = Some((view.ply, room.takebacks));
        if view.can.play && self.called_at != here {
            self.called_at = here;
            self.effects.push_back(RoomEffect::YourTurn);
        } else if view.outcome.is_some() && !self.has_finished {
            self.has_finished = true;
            self.effects.push_back(RoomEffect::Finished);
        }
    }
}
