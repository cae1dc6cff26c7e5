//! A question with a few answers, which a screen shows over itself.

use teban_engine::Text;
use unicode_width::UnicodeWidthStr;

use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome};

pub(crate) struct Choice<T> {
    title: Text,
    answers: Vec<(Text, T)>,
    list: List,
}

impl<T: Clone> Choice<T> {
    pub fn new(title: Text, answers: Vec<(Text, T)>) -> Choice<T> {
        Choice { title, answers, list: List::default() }
    }

    pub fn starting_at(self, answer: usize) -> Choice<T> {
        Choice { list: List::starting_at(answer), ..self }
    }

    pub fn answers(&self) -> impl Iterator<Item = &T> {
        self.answers.iter().map(|(_, answer)| answer)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (title, labels): (_, Vec<String>) =
            (canvas.words(&self.title), self.answers.iter().map(|(label, _)| canvas.words(label)).collect());
        let width = labels.iter().chain([&title]).map(|words| words.width() + 4).fold(28, usize::max);
        let area = chrome::dialog(canvas, &title, width, labels.len());
        self.list.draw(canvas, area, &labels.into_iter().map(Row::new).collect::<Vec<_>>());
        chrome::key_bar(canvas, &[chrome::choose(), chrome::back()]);
    }

    /// Feeds the question in `slot`, and closes it once it is answered or dismissed.
    pub fn answer(slot: &mut Option<Choice<T>>, input: Input) -> Option<T> {
        let choice = slot.as_mut()?;
        match choice.list.input(input, choice.answers.len()) {
            Some(Use::Choose(index)) => slot.take().map(|choice| choice.answers[index].1.clone()),
            _ => {
                slot.take_if(|_| matches!(input, Input::Key(Key::Esc | Key::Char('q')) | Input::Click(None)));
                None
            }
        }
    }
}
