//! A few values that are typed in place, as the odds and the table take them.

use teban_engine::{OptionSpec, Options, Text};

use crate::ui::{Area, Canvas, Input, Key, List, Row, Use};

const LONGEST_VALUE: usize = 1000;
const SHOWN: usize = 26;

pub(super) struct Form {
    fields: Vec<(&'static str, Text, String)>,
    list: List,
    /// Whether the next character adds to the selected value, or else replaces it.
    typing: bool,
}

impl Form {
    /// Fields with these keys, labels and values, and then one for each of `specs`.
    pub fn new<'a>(
        first: impl IntoIterator<Item = (&'static str, Text, String)>,
        specs: impl IntoIterator<Item = &'a OptionSpec>,
        options: &Options,
    ) -> Form {
        let field = |spec: &OptionSpec| {
            let value = options.get(spec.key).or(spec.default.as_ref());
            (spec.key, spec.label.clone(), value.map(ToString::to_string).unwrap_or_default())
        };
        Form {
            fields: first.into_iter().chain(specs.into_iter().map(field)).collect(),
            list: List::default(),
            typing: false,
        }
    }

    /// The values that are not blank, by their keys.
    pub fn values(&self) -> Options {
        let given = self.fields.iter().filter(|(.., value)| !value.trim().is_empty());
        given.fold(Options::new(), |options, (key, _, value)| options.with(key, value.as_str()))
    }

    pub fn height(&self) -> usize {
        self.fields.len()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Area) {
        let row = |(at, (_, label, value)): (usize, &(_, Text, String))| {
            let end = &value[value.char_indices().rev().nth(SHOWN).map_or(0, |(at, _)| at)..];
            let caret = if at == self.list.selected && (self.typing || value.is_empty()) { "_" } else { "" };
            Row::new(canvas.words(label)).value(format!("{end}{caret} "))
        };
        let rows: Vec<Row> = self.fields.iter().enumerate().map(row).collect();
        self.list.draw(canvas, area, &rows);
    }

    /// Returns whether a value changed. Letters are left for the screen's own keys.
    pub fn input(&mut self, input: Input) -> bool {
        let (selected, was_typing) = (self.list.selected, self.typing);
        let Some((.., value)) = self.fields.get_mut(selected) else { return false };
        self.typing = true;
        match input {
            Input::Key(Key::Char(typed @ ('0'..='9' | '.' | ',' | '/' | '%'))) if value.len() < LONGEST_VALUE => {
                value.truncate(if was_typing { value.len() } else { 0 });
                value.push(typed);
            }
            Input::Key(Key::Backspace) => _ = value.pop(),
            Input::Key(Key::Delete) => value.clear(),
            _ => {
                let used = self.list.input(input, self.fields.len());
                self.typing = was_typing && used.is_none() && self.list.selected == selected;
                let Some(Use::Adjust(row, forwards)) = used else { return false };
                let Ok(number) = self.fields[row].2.parse::<u64>() else { return false };
                self.fields[row].2 = number.saturating_add_signed(if forwards { 1 } else { -1 }).to_string();
            }
        }
        true
    }
}
