//! Sealed turns in a room: a seat may choose before those whose moves the rules take first.

use serde::{Deserialize, Serialize};

use super::Host;
use crate::matches::Next;
use crate::rules::{Position, Turn};
use crate::scene::Scene;
use crate::session::room::viewer;
use crate::session::{View, Waiting};
use crate::tr;

/// A choice that waits for its turn. It is stored, and never told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Early {
    seat: usize,
    id: String,
    /// The ply at which its sealed turn began, and how many takebacks there had been.
    turn: (usize, usize),
}

impl Host {
    /// The ply at which the sealed turn that holds `ply` began; else `ply` itself.
    pub(super) fn turn_start(&self, mut ply: usize) -> usize {
        let sealed_seat = |ply: usize| {
            let position = self.session.game().position_at(ply);
            if let (Turn::Seat(seat), true) = (position.turn(), position.is_sealed()) { Some(seat) } else { None }
        };
        while let Some(seat) = sealed_seat(ply).filter(|_| ply > 0)
            && sealed_seat(ply - 1).is_some_and(|before| before < seat)
        {
            ply -= 1;
        }
        ply
    }

    fn sealed_turn(&self) -> (usize, usize) {
        (self.turn_start(self.session.game().ply()), self.takebacks.len())
    }

    /// What a seat has chosen for this sealed turn, ahead of its place in it.
    pub(super) fn early_move(&self, seat: usize) -> Option<&str> {
        let early = self.state.early.iter().find(|early| early.seat == seat)?;
        (self.session.game().position().is_sealed() && early.turn == self.sealed_turn()).then_some(&early.id)
    }

    /// The position that a seat can choose in now, though it is not yet in play.
    pub(super) fn ahead_for(&self, seat: usize) -> Option<Position> {
        let game = self.session.game();
        let may_choose = self.session.has_started() && game.next() != Next::Over && !game.has_left(seat);
        game.position().awaiting(seat).filter(|_| may_choose && self.early_move(seat).is_none())
    }

    pub(super) fn keep_early(&mut self, seat: usize, id: String) {
        let turn = self.sealed_turn();
        self.state.early.retain(|early| early.seat != seat);
        self.state.early.push(Early { seat, id, turn });
        self.add_row(self.state.written());
    }

    /// Shows a seat that is not yet in play its own choice, or that it has made it.
    pub(super) fn show_ahead(&self, seat: usize, view: &mut View) {
        let position = self.session.game().position();
        if let Some(ahead) = self.ahead_for(seat) {
            let prompt = ahead.view(viewer(Some(seat))).prompt;
            view.scene = ahead.bound(Scene { prompt, ..std::mem::take(&mut view.scene) });
            view.moves = ahead.move_ids();
            view.can.play = true;
            view.waiting = Waiting::Person;
            view.status = tr!("Your move");
        } else if let Some(chosen) = self.early_move(seat).and_then(|id| position.awaiting(seat)?.label(id)) {
            view.status = tr!("You have chosen: {chosen}"; chosen);
        }
    }
}
