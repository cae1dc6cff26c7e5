//! The viewer's own move: shown at once, and sent until the server has answered.

use super::{Client, RoomEffect};
use crate::base::{Error, Text, fold_typed};
use crate::matches::{Next, Step, not_now};
use crate::rules::Turn;
use crate::scene::{Part, Scene};
use crate::session::room::{Action, ToServer, viewer};
use crate::session::{View, Waiting, disable, refuse};
use crate::tr;

/// A move that has had no answer for this long is sent again, which is always safe.
const REPEAT_MS: u64 = 2000;

pub(super) struct Pending {
    pub ply: usize,
    id: String,
    pub made_at: u64,
    sent_at: u64,
    /// Whether it has had to be sent again.
    pub is_late: bool,
    /// The table as it is expected to be.
    pub scene: Scene,
    /// The step and the turn after it, if the client can work them out.
    pub foreseen: Option<(Step, Turn)>,
}

impl Client {
    pub(super) fn play(&mut self, input: &str) -> Result<(), Error> {
        let view = self.view().filter(|view| view.can.play).ok_or_else(|| self.why_not_play())?;
        let (id, scene, foreseen) = match &self.copy {
            Some(copy) => {
                let (mut game, viewer) = (copy.game().clone(), viewer(view.you));
                let id = game.position().interpret(input)?;
                game.make(&id)?;
                let mut scene = Scene { prompt: None, ..game.position().view(viewer) };
                scene.mark_changes(&view.scene, &id);
                (id, scene, game.last_step(viewer).map(|step| (step, game.position().turn())))
            }
            // Only the server can read what is not plainly an id.
            None => {
                let id = view.moves.iter().find(|id| **id == fold_typed(input)).map_or(input, String::as_str);
                (id.to_owned(), guess_table(&view, id), None)
            }
        };
        if let Some((step, _)) = &foreseen {
            self.show(step.clone());
        }
        let now = self.now;
        self.pending = Some(Pending { ply: view.ply, id, made_at: now, sent_at: now, is_late: false, scene, foreseen });
        self.send_move();
        Ok(())
    }

    fn why_not_play(&self) -> Error {
        match self.view() {
            Some(view) if view.waiting == Waiting::Over => not_now(Next::Over),
            _ => refuse(tr!("it is not your turn")),
        }
    }

    pub(super) fn send_move(&mut self) {
        let Some(pending) = self.pending.as_mut().filter(|_| self.is_current) else { return };
        pending.sent_at = self.now;
        let action = Action::Move { ply: pending.ply, id: pending.id.clone() };
        self.send(&ToServer::Action(action));
    }

    pub(super) fn repeat_due_at(&self) -> Option<u64> {
        self.pending.as_ref().filter(|_| self.is_current).map(|pending| pending.sent_at + REPEAT_MS)
    }

    pub(super) fn repeat_move(&mut self) {
        if self.repeat_due_at().is_some_and(|due| due <= self.now) {
            self.mark_late();
            self.send_move();
        }
    }

    pub(super) fn mark_late(&mut self) {
        if let Some(pending) = &mut self.pending {
            pending.is_late = true;
        }
    }

    /// Takes the move off the table again.
    pub(super) fn withdraw_move(&mut self, why: Text) {
        self.pending = None;
        self.effects.push_back(RoomEffect::Tell { text: why });
    }
}

/// The table with the piece set down or the card picked, which is all that a scene tells of a move.
fn guess_table(view: &View, id: &str) -> Scene {
    let mut scene = view.scene.clone();
    let is_chosen = |action: &Option<crate::scene::Action>| action.as_ref().is_some_and(|it| it.legal && it.id == id);
    for part in &mut scene.parts {
        match part {
            Part::Grid(grid) => {
                let chosen = grid.cells.iter().enumerate().filter(|(_, cell)| is_chosen(&cell.action));
                // A move that is bound to a whole column does not say where the piece lands.
                if let [at] = chosen.map(|(at, _)| at).collect::<Vec<_>>()[..] {
                    grid.cells[at].piece = grid.cells[at].piece.or(grid.ghost);
                }
            }
            Part::Dice(row) => {
                if let Some(hold) = row.holds.iter().find(|hold| hold.action.id == id) {
                    row.dice.iter_mut().enumerate().for_each(|(at, die)| die.held |= hold.places.contains(&at));
                }
            }
            Part::Cards(row) => row.cards.iter_mut().for_each(|card| card.selected |= is_chosen(&card.action)),
            _ => {}
        }
    }
    disable(&mut scene);
    scene
}
