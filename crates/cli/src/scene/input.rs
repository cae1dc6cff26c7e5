//! Turning keys and clicks on the table into moves.

use teban_engine::scene::Part;
use teban_engine::{Text, fold_typed, tr};

use super::{Button, SceneView};
use crate::ui::{Area, Input, Key, Target};

/// What an input came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// A move by its id. It may be illegal: the match then says why.
    Move(String),
    /// One of the buttons that the screen [offered](SceneView::offer).
    Extra(usize),
    Refused(Text),
    /// The focus or the picked stones changed.
    Handled,
}

impl SceneView {
    /// Nothing if the input means nothing to the table.
    pub fn input(&mut self, input: Input) -> Option<Pick> {
        let input = with_plain_digit(input);
        let has_slipped = self.has_slipped;
        // A letter may be more of the same slip, as in a point's name.
        self.has_slipped &= matches!(input, Input::Key(Key::Char(key)) if key != ' ');
        self.is_pointing = matches!(input, Input::Hover(_) | Input::Click(_));
        if let Some(pick) = self.pile_input(input).or_else(|| self.route_input(input)) {
            return Some(pick);
        }
        match input {
            Input::Key(Key::Enter) if has_slipped => return Some(no_such_number()),
            Input::Key(Key::Enter | Key::Char(' ')) => return self.choose(self.focus?),
            Input::Key(Key::Char('0'..='9')) if self.types_numbers() || self.offers_ranks() => return None,
            Input::Key(Key::Char(digit @ '0'..='9')) => return self.choose_number(digit as usize - '0' as usize),
            Input::Click(Some(Target::Margin)) => {
                return Some(Pick::Refused(tr!("That is off the board.")));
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

    fn choose_number(&mut self, number: usize) -> Option<Pick> {
        let target = number.checked_sub(1).and_then(|index| self.numbered().get(index).copied());
        let shows_focus = self.focus.is_some() && !self.hides_focus;
        self.has_slipped = shows_focus && !target.is_some_and(|target| self.choices().contains(&target));
        let pick = target.and_then(|target| self.choose(target));
        pick.or_else(|| self.has_slipped.then(no_such_number))
    }

    fn choose(&mut self, target: Target) -> Option<Pick> {
        if self.choices().contains(&target) {
            self.move_focus(Some(target));
        }
        let Target::Button(index) = target else {
            return self.choose_part_of_move(target).or_else(|| self.move_of(target).cloned().map(Pick::Move));
        };
        Some(match self.buttons.get(index)? {
            Button::Move { id, .. } => Pick::Move(id.clone()),
            Button::Extra(number, _) => Pick::Extra(*number),
            Button::ConfirmTake => {
                let (amount, take) = (self.amount(), self.take()?);
                let pick = if amount > take.max { past_the_limit(take.max) } else { Pick::Move(take.id(amount)) };
                self.typed = None;
                pick
            }
            Button::CancelTake => {
                self.focus = Some(Target::Button(0));
                self.typed = None;
                self.pick_amount(0)
            }
        })
    }

    fn pile_input(&mut self, input: Input) -> Option<Pick> {
        let (limit, part, picked) = (self.take()?.max, self.pile()?.0, self.picked.len() as u32);
        let wanted = match input {
            Input::Key(Key::Right | Key::Up | Key::Char(' ')) | Input::Scroll(..0) => picked + 1,
            Input::Key(Key::Left | Key::Down) | Input::Scroll(_) => picked.saturating_sub(1),
            Input::Key(Key::PageUp) => (picked + 10).min(limit),
            Input::Key(Key::PageDown) => picked.saturating_sub(10),
            Input::Key(Key::End) => limit,
            Input::Key(Key::Home | Key::Esc | Key::Delete) if self.amount() > 0 => 0,
            Input::Key(Key::Backspace) => return Some(self.type_amount(self.amount() / 10)),
            Input::Key(Key::Char(digit @ '0'..='9')) => {
                let tens = self.typed.unwrap_or(0).saturating_mul(10);
                return Some(self.type_amount(tens.saturating_add(digit as u32 - '0' as u32)));
            }
            Input::Key(Key::Char(command)) if command.is_alphabetic() => {
                self.typed = None;
                return None;
            }
            Input::Click(Some(Target::Thing(clicked, stone))) if clicked == part => {
                return Some(self.toggle(stone as u32));
            }
            _ => return None,
        };
        self.typed = None;
        self.focus = Some(Target::Button(0));
        Some(self.pick_amount(wanted))
    }

    /// An amount past the limit leaves nothing picked, so that no earlier pick is taken for it.
    fn type_amount(&mut self, amount: u32) -> Pick {
        self.typed = Some(amount);
        self.focus = Some(Target::Button(0));
        self.picked.clear();
        self.pick_amount(amount)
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
        self.typed = None;
        self.focus = Some(Target::Button(0));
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

/// An input method may send full-width digits.
fn with_plain_digit(input: Input) -> Input {
    let Input::Key(Key::Char(key)) = input else { return input };
    let digit = fold_typed(&key.to_string()).parse().ok().filter(char::is_ascii_digit);
    Input::Key(Key::Char(digit.unwrap_or(key)))
}

fn no_such_number() -> Pick {
    Pick::Refused(tr!("No choice here has that number."))
}

fn past_the_limit(limit: u32) -> Pick {
    Pick::Refused(tr!("The limit is {limit}.", limit))
}
