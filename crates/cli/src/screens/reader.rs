//! A page of text over another screen: rules, keys, lists.

use teban_engine::Text;
use unicode_width::UnicodeWidthStr;

use crate::screens::{Flow, Screen};
use crate::store::context::Context;
use crate::ui::palette::{ACCENT, PLAIN};
use crate::ui::{Canvas, Input, Key, Target, chrome, wrap};

const WIDEST: usize = 76;

pub(crate) struct Reader {
    title: Text,
    /// A line that starts with `# ` is a heading.
    text: String,
    /// The text as last wrapped, and the width that it was wrapped to.
    lines: (usize, Vec<String>),
    first: usize,
    page: usize,
}

impl Reader {
    pub fn new(title: Text, text: String) -> Reader {
        Reader { title, text, lines: (0, Vec::new()), first: 0, page: 1 }
    }

    pub fn at_end(self) -> Reader {
        Reader { first: usize::MAX, ..self }
    }

    pub fn open(self) -> Flow {
        Flow::Open(Box::new(self))
    }
}

impl Screen for Reader {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let room = WIDEST.min(canvas.area().width - 4);
        if self.lines.0 != room {
            self.lines = (room, wrap(self.text.trim_end(), room));
        }
        let lines = &self.lines.1;
        let width = lines.iter().take(1000).map(|line| line.width()).fold(40, usize::max);
        let area = chrome::dialog(canvas, &canvas.words(&self.title), width, lines.len());
        self.page = area.height;
        self.first = self.first.min(lines.len().saturating_sub(area.height));
        for (y, line) in lines[self.first..].iter().take(area.height).enumerate() {
            let (line, style) = line.strip_prefix("# ").map_or((line.as_str(), PLAIN), |heading| (heading, ACCENT));
            canvas.line(area.row(y), line, style);
        }
        canvas.target(area, Target::Item(0));
        let ends = [
            (self.first > 0, area.y - 1, " ▲ ", Key::PageUp),
            (self.first + area.height < lines.len(), area.bottom(), " ▼ ", Key::PageDown),
        ];
        for (_, y, arrow, key) in ends.into_iter().filter(|(is_more, ..)| *is_more) {
            let place = canvas.right(crate::ui::Area { y, ..area }, arrow, ACCENT);
            canvas.target(place, Target::Key(key));
        }
        let scroll = (lines.len() > area.height).then(|| (Key::Down, teban_engine::tr!("Scroll")));
        chrome::key_bar(canvas, &scroll.into_iter().chain([chrome::back()]).collect::<Vec<_>>());
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Flow {
        self.first = match input {
            Input::Key(Key::Up | Key::Char('k')) => self.first.saturating_sub(1),
            Input::Key(Key::Down | Key::Char('j')) => self.first.saturating_add(1),
            Input::Key(Key::PageUp) => self.first.saturating_sub(self.page),
            Input::Key(Key::PageDown | Key::Char(' ')) => self.first.saturating_add(self.page),
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => usize::MAX,
            Input::Scroll(notches) => self.first.saturating_add_signed(3 * notches),
            Input::Key(_) | Input::Click(None) => return Flow::Close,
            _ => self.first,
        };
        Flow::Stay
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
