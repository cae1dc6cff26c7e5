//! A stack of screens, fed with events. It knows no terminal, so tests can drive it.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use teban_engine::{fold_typed, tr};

use crate::store::context::Context;
use crate::ui::{Area, Canvas, Input, Key, Target, chrome, palette};

/// Below this, nothing useful can be shown.
const SMALLEST: (usize, usize) = (40, 12);

/// A notice outlasts the keys that were already on their way.
const LEAST_NOTICE: Duration = Duration::from_secs(2);

/// Where a screen leads.
pub(crate) enum Flow {
    Stay,
    /// Opens a screen over this one.
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
    Quit,
}

pub(crate) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    fn input(&mut self, input: Input, context: &mut Context) -> Flow;

    /// Lets the top screen go on by itself, before each frame.
    fn tick(&mut self, _context: &mut Context) -> Flow {
        Flow::Stay
    }

    /// How soon it wants another tick and frame, if it does without input.
    fn wake_in(&self) -> Option<Duration> {
        None
    }

    /// Called when the screen over this one has closed.
    fn uncovered(&mut self, _context: &mut Context) {}

    /// Whether a comment, a name or a path is being typed, whose full-width characters must stay as they are.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether the screen under this one shows around it.
    fn is_dialog(&self) -> bool {
        false
    }
}

pub(crate) struct App {
    screens: Vec<Box<dyn Screen>>,
    targets: Vec<(Area, Target)>,
    hovered: Option<Target>,
    pressed: Option<Target>,
    /// Trouble with files, shown over any screen until the next key or click.
    notices: Vec<(Instant, String)>,
}

impl App {
    pub fn new(first: Box<dyn Screen>) -> App {
        App { screens: vec![first], targets: Vec::new(), hovered: None, pressed: None, notices: Vec::new() }
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn wake_in(&self) -> Option<Duration> {
        self.screens.last()?.wake_in()
    }

    pub fn tick(&mut self, context: &mut Context) {
        if let Some(flow) = self.screens.last_mut().map(|screen| screen.tick(context)) {
            self.follow(flow, context);
        }
    }

    pub fn event(&mut self, event: &Event, context: &mut Context) {
        let takes_text = self.screens.last().is_some_and(|screen| screen.takes_text());
        let input = match *event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            Event::Key(KeyEvent { code: Key::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                return self.follow(Flow::Quit, context);
            }
            Event::Key(key) => typed(key, takes_text).map(Input::Key),
            Event::Mouse(mouse) => self.pointed(mouse),
            _ => None,
        };
        if matches!(input, Some(Input::Key(_) | Input::Click(_))) {
            self.notices.retain(|(since, _)| since.elapsed() < LEAST_NOTICE);
        }
        if let (Some(input), Some(screen)) = (input, self.screens.last_mut()) {
            let flow = screen.input(input, context);
            self.follow(flow, context);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, context: &Context) {
        let (width, height) = (frame.area().width.into(), frame.area().height.into());
        let mut canvas = Canvas::new(width, height, context.look, palette::PAGE);
        if width < SMALLEST.0 || height < SMALLEST.1 {
            let plea = tr!("Please enlarge the window.");
            canvas.paragraph(canvas.area(), plea.get(context.lang()), palette::PLAIN);
        } else {
            let lowest = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
            for screen in &mut self.screens[lowest..] {
                canvas.forget_targets();
                screen.draw(&mut canvas, context);
            }
            self.notices
                .extend(context.store.take_notices().iter().map(|notice| (Instant::now(), canvas.words(notice))));
            chrome::notices(&mut canvas, self.notices.iter().map(|(_, notice)| notice));
        }
        (*frame.buffer_mut(), self.targets) = canvas.finish();
    }

    fn pointed(&mut self, mouse: MouseEvent) -> Option<Input> {
        let under = self.targets.iter().rfind(|(area, _)| area.contains(mouse.column.into(), mouse.row.into()));
        let target = under.map(|&(_, target)| target);
        match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Key(key))) => Some(Input::Key(key)),
            (MouseEventKind::Down(MouseButton::Left), _) => {
                self.pressed = target;
                Some(Input::Click(target))
            }
            (MouseEventKind::Up(MouseButton::Left), Some(thing @ Target::Thing(..))) => {
                self.pressed.take().filter(|&pressed| pressed != thing).map(|_| Input::Drop(thing))
            }
            (MouseEventKind::Moved | MouseEventKind::Drag(_), _)
                if std::mem::replace(&mut self.hovered, target) != target =>
            {
                target.map(Input::Hover)
            }
            (MouseEventKind::ScrollUp, _) => Some(Input::Scroll(-1)),
            (MouseEventKind::ScrollDown, _) => Some(Input::Scroll(1)),
            _ => None,
        }
    }

    fn follow(&mut self, flow: Flow, context: &mut Context) {
        match flow {
            Flow::Stay => return,
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Flow::Close => {
                self.screens.pop();
                if let Some(screen) = self.screens.last_mut() {
                    screen.uncovered(context);
                }
            }
            Flow::Quit => self.screens.clear(),
        }
        self.targets.clear();
    }
}

/// The key that a press means. Outside text, the full-width forms of an input method count as their ASCII keys.
fn typed(key: KeyEvent, is_text: bool) -> Option<Key> {
    // Control with Alt is how Windows reports AltGr, which types ordinary characters.
    let is_chord = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        Key::Char('j') if key.modifiers == KeyModifiers::CONTROL => Some(Key::Enter),
        Key::Char('h') if key.modifiers == KeyModifiers::CONTROL => Some(Key::Backspace),
        Key::Char(_) if is_chord => None,
        Key::Char(wide @ '！'..='～') if !is_text => fold_typed(&wide.to_string()).chars().next().map(Key::Char),
        code => Some(code),
    }
}
