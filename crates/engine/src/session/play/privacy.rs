//! Who may look: at a shared screen, a seat's secrets wait until it has been passed to that seat.

use super::{Actor, Session};
use crate::matches::Next;
use crate::record::Player;
use crate::rules::Viewer;

impl Session {
    pub(super) fn viewer(&self, actor: Actor) -> Viewer {
        match actor {
            Actor::Screen if self.awaited.is_some() => Viewer::Spectator,
            Actor::Screen => self.game.viewer(),
            Actor::Seat(seat) => Viewer::Seat(seat),
            Actor::Spectator => Viewer::Spectator,
        }
    }

    /// Works out whom the screen waits for, after any change to the game.
    pub(super) fn mind_secrets(&mut self) {
        let people = self.game.players().iter().filter(|player| **player == Player::Human).count();
        self.awaited = match self.game.next() {
            Next::Person(seat) if people > 1 && !self.setting.hosted && self.holder != Some(seat) => {
                self.game.position().needs_privacy().then_some(seat)
            }
            _ => None,
        };
        if let (Next::Person(seat), None) = (self.game.next(), self.awaited) {
            // With nothing to hide, anyone may have been looking.
            self.holder.take_if(|holder| *holder != seat);
        }
    }

    /// The person who was waited for has the screen.
    pub(super) fn reveal(&mut self) {
        if let Some(seat) = self.awaited.take() {
            self.holder = Some(seat);
            self.visible_at = self.now;
        }
    }
}
