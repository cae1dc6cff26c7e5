//! A question that is answered by typing, which a screen shows over itself.

use teban_engine::{Text, tr};

use crate::ui::palette::STRONG;
use crate::ui::{Canvas, Input, Key, Target, chrome, wrap};

const WIDTH: usize = 70;
const MOST_ROWS: usize = 8;

pub(crate) struct Prompt<T> {
    title: Text,
    pub typed: String,
    pub purpose: T,
}

impl<T> Prompt<T> {
    pub fn new(title: Text, typed: impl Into<String>, purpose: T) -> Prompt<T> {
        Prompt { title, typed: typed.into(), purpose }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let width = WIDTH.min(canvas.area().width.saturating_sub(6));
        let lines = wrap(&format!("{}_", self.typed), width);
        let area = chrome::dialog(canvas, &canvas.words(&self.title), width, lines.len().min(MOST_ROWS));
        for (row, line) in lines[lines.len().saturating_sub(area.height)..].iter().enumerate() {
            canvas.line(area.row(row), line, STRONG);
        }
        canvas.target(area, Target::Item(0));
        let keys = [(Key::Enter, tr!("Done" in "typing")), (Key::Delete, tr!("Clear")), chrome::back()];
        chrome::key_bar(canvas, &keys);
    }

    /// Feeds the prompt in `slot`, and closes it once it is answered or dismissed.
    pub fn answer(slot: &mut Option<Prompt<T>>, input: Input) -> Option<(T, String)> {
        let prompt = slot.as_mut()?;
        match input {
            Input::Key(Key::Enter) => return slot.take().map(|prompt| (prompt.purpose, prompt.typed)),
            Input::Key(Key::Char(character)) => prompt.typed.push(character),
            Input::Key(Key::Backspace) => drop(prompt.typed.pop()),
            Input::Key(Key::Delete) => prompt.typed.clear(),
            Input::Key(Key::Esc) => *slot = None,
            _ => {}
        }
        None
    }
}
