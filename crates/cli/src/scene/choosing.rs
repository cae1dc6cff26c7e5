//! Moves that take several choices: a piece's way over a board, and the dice to hold.

use teban_engine::scene::{Dice, Grid, Part};
use teban_engine::tr;

use super::{Button, Pick, SceneView};
use crate::ui::{Input, Key, Target};

impl SceneView {
    /// The board on which a piece can be moved now.
    pub(super) fn routed(&self) -> Option<(usize, &Grid)> {
        self.scene.parts.iter().enumerate().find_map(|(at, part)| match part {
            Part::Grid(grid) if grid.routes.iter().any(|route| route.action.legal) => Some((at, grid)),
            _ => None,
        })
    }

    /// The dice that can be held now.
    pub(super) fn holdable(&self) -> Option<(usize, &Dice)> {
        self.scene.parts.iter().enumerate().find_map(|(at, part)| match part {
            Part::Dice(row) if row.can_pick() => Some((at, row)),
            _ => None,
        })
    }

    /// Whether moves are named by numbers that may have several digits, such as 11-15.
    pub fn types_numbers(&self) -> bool {
        self.routed().is_some() && self.selection.choices.is_empty()
    }

    pub(super) fn choose_afresh(&mut self) {
        self.selection = self.routed().map(|(_, grid)| grid.selection(&[])).unwrap_or_default();
        let held = |row: &Dice| (0..row.dice.len()).filter(|&at| row.dice[at].held).collect();
        self.held = self.holdable().map(|(_, row)| held(row)).unwrap_or_default();
        self.lay_buttons();
    }

    /// Holds the dice that an advised move holds.
    pub(super) fn hold_for(&mut self, id: &str) {
        if let Some(hold) = self.holdable().and_then(|(_, row)| row.holds.iter().find(|hold| hold.action.id == id)) {
            self.held = hold.places.clone();
            self.lay_buttons();
        }
    }

    /// Dropping a piece that was dragged, and putting it back.
    pub(super) fn route_input(&mut self, input: Input) -> Option<Pick> {
        match input {
            _ if self.selection.path.is_empty() => None,
            Input::Drop(target @ Target::Thing(_, cell)) if self.selection.targets.contains(&cell) => {
                self.move_focus(Some(target));
                self.choose_part_of_move(target)
            }
            Input::Key(Key::Esc | Key::Backspace) => {
                self.choose_afresh();
                self.settle_focus();
                Some(Pick::Handled)
            }
            _ => None,
        }
    }

    pub(super) fn choose_part_of_move(&mut self, target: Target) -> Option<Pick> {
        let Target::Thing(part, index) = target else { return None };
        if self.holdable().is_some_and(|(at, _)| at == part) {
            match self.held.iter().position(|&held| held == index) {
                Some(at) => drop(self.held.remove(at)),
                None => self.held.push(index),
            }
            self.lay_buttons();
            return Some(Pick::Handled);
        }
        let (_, grid) = self.routed().filter(|&(at, _)| at == part)?;
        let (mut next, was_idle) = (grid.select(&self.selection.path, index), self.selection.path.is_empty());
        if was_idle && next.path.is_empty() && next.play.is_none() {
            let why = || Pick::Refused(tr!("No move starts there. The pieces that can move are marked."));
            return self.action(part, index).is_none().then(why);
        }
        let play = next.play.take();
        self.selection = next;
        self.lay_buttons();
        if !self.selection.choices.is_empty() {
            self.focus = Some(Target::Button(0));
        }
        Some(play.map_or(Pick::Handled, Pick::Move))
    }

    fn lay_buttons(&mut self) {
        let taking = self.take().into_iter().flat_map(|_| [Button::ConfirmTake, Button::CancelTake]);
        let holds = self.holdable().map(|(_, row)| row.moves_for(&self.held)).unwrap_or_default();
        let moves = self.selection.choices.iter().chain(&holds).chain(&self.scene.buttons);
        let moves = moves.map(|button| Button::Move { id: button.id.clone(), label: button.label.clone() });
        let extras = self.buttons.iter().filter(|button| matches!(button, Button::Extra(..))).cloned();
        self.buttons = taking.chain(moves).chain(extras).collect();
    }
}
