//! The screen on which a puzzle is solved or a lesson is played.

use std::time::Duration;

use teban_engine::session::exercise::{Action, Command, Course, View};
use teban_engine::session::study::Tone;
use teban_engine::{Entry, Text, tr};

use super::Board;
use crate::scene::{Marks, Pick, SceneView};
use crate::screens::setup::SetupForm;
use crate::screens::{Flow, Prompt, Reader, Screen};
use crate::sitting::{News, Practice};
use crate::store::context::{Context, program_name};
use crate::store::failure::Failure;
use crate::ui::palette::{ACCENT, BAD, FAINT, GOOD, HINT, ink};
use crate::ui::{Area, Canvas, Input, Key, chrome, wrap};

const NARROWEST_SIDE: usize = 28;
/// The rows for words under a table that leaves no room beside it.
const FOOT_ROWS: usize = 4;

pub(crate) struct ExerciseScreen {
    practice: Practice,
    /// Where the next puzzle comes from.
    course: Course,
    view: View,
    table: SceneView,
    refusal: Option<Text>,
    prompt: Option<Prompt<()>>,
}

fn key_of(action: Action) -> char {
    match action {
        Action::Hint => 'h',
        Action::Retry => 'r',
        Action::Reveal => 's',
        Action::Continue => ' ',
        Action::Next => 'n',
        Action::Analyse => 'a',
        Action::Play => 'p',
    }
}

/// The screen, or else a notice of why there is none.
pub(crate) fn open(context: &Context, screen: Result<ExerciseScreen, Failure>) -> Flow {
    let screen = screen.map_err(|failure| context.store.notify_again(failure.text()));
    screen.map_or(Flow::Stay, |screen| Flow::Open(Box::new(screen)))
}

impl ExerciseScreen {
    pub fn new(practice: Practice, course: Course) -> ExerciseScreen {
        let (view, table) = (practice.view(), SceneView::default());
        let mut screen = ExerciseScreen { practice, course, view, table, refusal: None, prompt: None };
        screen.show();
        screen
    }

    pub fn of_course(context: &Context, course: Course) -> Result<ExerciseScreen, Failure> {
        let puzzle = context.next_puzzles(&course, 1)?.remove(0);
        Ok(ExerciseScreen::new(Practice::puzzle(context, puzzle)?, course.sequel()))
    }

    pub fn of_lesson(context: &Context, entry: &Entry) -> Result<ExerciseScreen, Failure> {
        Ok(ExerciseScreen::new(Practice::lesson(context, entry)?, Course::Rated))
    }

    fn hear(&mut self, news: Vec<News>, context: &mut Context) {
        for news in news {
            if let News::Remark(why) = news {
                self.refusal = Some(why);
                context.warn();
            }
        }
        self.show();
    }

    fn show(&mut self) {
        self.view = self.practice.view();
        if *self.table.scene() != self.view.scene {
            self.table.set_scene(self.view.scene.clone());
        }
        self.table.show_marks(match &self.view.pointed[..] {
            [id] => Marks { best: Some(id.clone()), ..Marks::default() },
            ids => Marks { best: None, notes: ids.iter().map(|id| (id.clone(), "?".into())).collect() },
        });
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let game = self.practice.game();
        match action {
            Action::Next => match ExerciseScreen::of_course(context, self.course.clone()) {
                Ok(next) => *self = next,
                Err(failure) => self.refusal = Some(failure.text()),
            },
            Action::Analyse => return Flow::Open(Box::new(Board::new(context, game.clone()).analysing())),
            Action::Play => return Flow::Replace(Box::new(SetupForm::new(context, game.entry()))),
            _ => self.send(Command::Act { action }, context),
        }
        Flow::Stay
    }

    fn send(&mut self, command: Command, context: &mut Context) {
        let news = self.practice.send(command);
        self.hear(news, context);
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Flow {
        let actions = || self.view.actions.iter().map(|(action, _)| *action);
        let keyed = actions().find(|&action| key == Key::Char(key_of(action)));
        if let Some(action) = keyed.or(actions().next().filter(|_| key == Key::Enter && !self.view.is_live)) {
            return self.act(action, context);
        }
        match (key, &self.view.link) {
            (Key::Esc, _) => return Flow::Close,
            (Key::Char('q'), _) => return Flow::Quit,
            (Key::Char('/' | ':'), _) if self.view.is_live => self.prompt = Some(Prompt::new(tr!("Move"), "", ())),
            (Key::Char('l'), Some(link)) => {
                return Reader::new(link_title(), format!("{} puzzle {link}", program_name())).open();
            }
            _ => {}
        }
        Flow::Stay
    }

    /// What is said, most important first.
    fn draw_words(&self, canvas: &mut Canvas, area: Area, gap: usize) {
        let view = &self.view;
        let said = match (&self.refusal, view.tone) {
            (Some(why), _) => (why.clone(), BAD),
            _ if view.is_judging => (tr!("Checking…"), FAINT),
            (_, Tone::Good) => (view.words.clone(), GOOD),
            (_, Tone::Bad) => (view.words.clone(), BAD),
            (_, Tone::Even) => (view.words.clone(), HINT),
        };
        let asides = view.facts.iter().cloned().chain(view.recent.iter().rev().map(|step| step.summary()).take(1));
        let mut rest = area;
        for (text, style) in [said].into_iter().chain(asides.map(|text| (text, FAINT))) {
            if !text.get(canvas.look.lang).is_empty() {
                let rows = canvas.paragraph(rest, &canvas.words(&text), style);
                rest = rest.split_top(rows + gap).1;
            }
        }
    }
}

fn link_title() -> Text {
    tr!("Link")
}

impl Screen for ExerciseScreen {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let view = &self.view;
        let mut keys: Vec<_> =
            view.actions.iter().map(|(action, label)| (Key::Char(key_of(*action)), label.clone())).collect();
        keys.extend(view.is_live.then(|| (Key::Char('/'), tr!("Type a move"))));
        keys.extend(view.link.as_ref().map(|_| (Key::Char('l'), link_title())));
        keys.push(chrome::back());
        let body = chrome::page(canvas, &canvas.words(&view.title), "", &keys);
        let spare = body.width.saturating_sub(self.table.width_wanted());
        let task = canvas.words(&view.task);
        if spare >= NARROWEST_SIDE || (self.table.has_grid() && spare >= NARROWEST_SIDE - 4) {
            let (table, side) = body.split_left(body.width - spare.min((body.width / 3).max(NARROWEST_SIDE)));
            self.table.draw(canvas, table);
            (side.y..side.bottom()).for_each(|y| _ = canvas.put(side.x, y, "│", ink(238)));
            let side = side.split_left(1).1.inset(1, 1);
            let rows = canvas.paragraph(side, &task, ACCENT);
            self.draw_words(canvas, side.split_top(rows + 1).1, 1);
        } else {
            canvas.right(canvas.area().row(0).inset(1, 0), &task, ACCENT);
            let rows = wrap(&canvas.words(&view.words), body.width - 2).len().max(FOOT_ROWS - 1);
            let (table, foot) = body.split_bottom(rows);
            self.table.draw(canvas, table);
            self.draw_words(canvas, foot.inset(1, 0), 0);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if !matches!(input, Input::Hover(_)) {
            self.refusal = None;
        }
        if self.prompt.is_some() {
            if let Some(((), input)) = Prompt::answer(&mut self.prompt, input) {
                self.send(Command::Play { input }, context);
            }
            return Flow::Stay;
        }
        match (self.view.is_live.then(|| self.table.input(input)).flatten(), input) {
            (Some(Pick::Move(input)), _) => self.send(Command::Play { input }, context),
            (Some(Pick::Refused(why)), _) => self.refusal = Some(why),
            (None, Input::Key(key)) => return self.press(key, context),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        if self.practice.wake_in().is_some() {
            let news = self.practice.tick();
            self.hear(news, context);
        }
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        self.practice.wake_in()
    }
}
