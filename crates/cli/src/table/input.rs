//! Turning keys and clicks on the table into moves.

use teban_engine::scene::Part;
use teban_engine::{Text, text};

use super::{Button, Table};
use crate::ui::{Area, Input, Key, Target};

/// What an input came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// A move by its id. It may be illegal: the match then says why.
    Move(String),
    /// One of the buttons that the screen [offered](Table::offer).
    Extra(usize),
    Refused(Text),
    /// The focus or the picked stones changed.
    Handled,
}

impl Table {
    /// Nothing if the input means nothing to the table.
    pub fn input(&mut self, input: Input) -> Option<Pick> {
        self.is_pointing = matches!(input, Input::Hover(_) | Input::Click(_));
        if let Some(pick) = self.pile_input(input) {
            return Some(pick);
        }
        match input {
            Input::Key(Key::Enter | Key::Char(' ')) => return self.choose(self.focus?),
            Input::Key(Key::Char(digit @ '1'..='9')) => {
                return self.choose(*self.numbered().get(digit as usize - '1' as usize)?);
            }
            Input::Click(Some(Target::Margin)) => {
                return Some(Pick::Refused(text!("That is off the board.", "そこは盤の外です。", "那里在棋盘之外。")));
            }
            Input::Click(target) => return self.choose(target?),
            Input::Hover(target) if self.choices().contains(&target) => self.move_focus(Some(target)),
            Input::Key(Key::Left) => self.step_focus(-1, 0),
            Input::Key(Key::Right) => self.step_focus(1, 0),
            Input::Key(Key::Up) => self.step_focus(0, -1),
            Input::Key(Key::Down) => self.step_focus(0, 1),
            Input::Key(Key::PageUp) => self.leap(0, -5),
            Input::Key(Key::PageDown) => self.leap(0, 5),
            Input::Key(Key::Home) => self.leap(-5, 0),
            Input::Key(Key::End) => self.leap(5, 0),
            Input::Scroll(notches) => self.leap(0, 3 * notches),
            Input::Key(key @ (Key::Tab | Key::BackTab)) => self.cycle_focus(key == Key::Tab),
            _ => return None,
        }
        Some(Pick::Handled)
    }

    fn choose(&mut self, target: Target) -> Option<Pick> {
        if self.choices().contains(&target) {
            self.move_focus(Some(target));
        }
        let Target::Button(index) = target else {
            return self.move_of(target).cloned().map(Pick::Move);
        };
        Some(match self.buttons.get(index)? {
            Button::Move { id, .. } => Pick::Move(id.clone()),
            Button::Extra(number, _) => Pick::Extra(*number),
            Button::ConfirmTake => Pick::Move(self.take()?.id(self.picked.len() as u32)),
            Button::CancelTake => {
                self.focus = Some(Target::Button(0));
                self.pick_amount(0)
            }
        })
    }

    fn pile_input(&mut self, input: Input) -> Option<Pick> {
        let (limit, part, amount) = (self.take()?.max, self.pile()?.0, self.picked.len() as u32);
        let was_typing = self.typing;
        let (wanted, typing) = match input {
            Input::Key(Key::Right | Key::Up | Key::Char(' ')) | Input::Scroll(..0) => (amount + 1, false),
            Input::Key(Key::Left | Key::Down) | Input::Scroll(_) => (amount.saturating_sub(1), false),
            Input::Key(Key::PageUp) => ((amount + 10).min(limit), false),
            Input::Key(Key::PageDown) => (amount.saturating_sub(10), false),
            Input::Key(Key::End) => (limit, false),
            Input::Key(Key::Home | Key::Esc | Key::Delete) if amount > 0 => (0, false),
            Input::Key(Key::Backspace) => (amount / 10, true),
            Input::Key(Key::Char(digit @ '0'..='9')) => {
                let tens = if was_typing { amount.saturating_mul(10) } else { 0 };
                (tens.saturating_add(digit as u32 - '0' as u32), true)
            }
            Input::Click(Some(Target::Thing(clicked, stone))) if clicked == part => {
                return Some(self.toggle(stone as u32));
            }
            _ => return None,
        };
        self.focus = Some(Target::Button(0));
        let pick = self.pick_amount(wanted);
        self.typing = typing && pick == Pick::Handled;
        Some(pick)
    }

    /// Picks from the top of the pile, or puts back, until `amount` are picked.
    pub(super) fn pick_amount(&mut self, amount: u32) -> Pick {
        let (Some(take), Some((_, pile))) = (self.take(), self.pile()) else { return Pick::Handled };
        if amount > take.max {
            return past_the_limit(take.max);
        }
        let mut from_the_top = (0..pile.count).rev();
        while self.picked.len() > amount as usize {
            self.picked.pop_first();
        }
        while let Some(stone) = from_the_top.next().filter(|_| self.picked.len() < amount as usize) {
            self.picked.insert(stone);
        }
        Pick::Handled
    }

    fn toggle(&mut self, stone: u32) -> Pick {
        let limit = self.take().map_or(0, |take| take.max);
        (self.typing, self.focus) = (false, Some(Target::Button(0)));
        if !self.picked.remove(&stone) {
            if self.picked.len() >= limit as usize {
                return past_the_limit(limit);
            }
            self.picked.insert(stone);
        }
        Pick::Handled
    }

    /// Moves within a board, stopping at its edge. Returns whether the focus moved.
    fn move_on_board(&mut self, right: isize, down: isize) -> bool {
        let Some(Target::Thing(part, index)) = self.focus else { return false };
        let Part::Grid(grid) = &self.scene.parts[part] else { return false };
        let column = (index % grid.width).saturating_add_signed(right).min(grid.width - 1);
        let row = (index / grid.width).saturating_add_signed(down).min(grid.height - 1);
        let next = row * grid.width + column;
        self.move_focus(Some(Target::Thing(part, next)));
        next != index
    }

    /// Leaps over a board, or else scrolls a table that is too tall.
    fn leap(&mut self, right: isize, down: isize) {
        if !self.move_on_board(right, down) {
            self.scrolled += down;
        }
    }

    /// Moves to the nearest choice in a direction. Sideways, it runs on from row to row.
    fn step_focus(&mut self, right: isize, down: isize) {
        let Some(focus) = self.focus else { return };
        let on_board = matches!(focus, Target::Thing(part, _) if matches!(self.scene.parts[part], Part::Grid(_)));
        if self.move_on_board(right, down) || (on_board && down == 0) {
            return;
        }
        if down == 0 {
            return self.cycle_focus(right > 0);
        }
        let middle = |area: Area| ((2 * area.x + area.width) as isize, (2 * area.y + area.height) as isize);
        let Some((x, y)) = self.places.iter().find(|(_, target)| *target == focus).map(|&(area, _)| middle(area))
        else {
            return;
        };
        let choices = self.choices();
        let beyond =
            self.places.iter().filter(|&&(area, target)| (middle(area).1 - y) * down > 0 && choices.contains(&target));
        let nearest = beyond.min_by_key(|&&(area, _)| ((middle(area).1 - y).abs(), (middle(area).0 - x).abs()));
        self.move_focus(Some(nearest.map_or(focus, |&(_, target)| target)));
    }

    /// Moves to the next or the previous choice. A whole board counts as one.
    fn cycle_focus(&mut self, forwards: bool) {
        let choices = self.choices();
        let board = |target: Target| match target {
            Target::Thing(part, _) if matches!(self.scene.parts[part], Part::Grid(_)) => Target::Thing(part, 0),
            other => other,
        };
        let stops: Vec<Target> = choices.iter().copied().filter(|&target| board(target) == target).collect();
        let Some(at) = stops.iter().position(|&stop| Some(stop) == self.focus.map(board)) else { return };
        let next = stops[(at + if forwards { 1 } else { stops.len() - 1 }) % stops.len()];
        let is_board = matches!(next, Target::Thing(part, _) if matches!(self.scene.parts[part], Part::Grid(_)));
        self.move_focus(Some(if is_board { self.entry_point(next, &choices) } else { next }));
    }
}

fn past_the_limit(limit: u32) -> Pick {
    Pick::Refused(text!("The limit is {limit}.", "上限は{limit}です。", "上限是{limit}。"))
}
