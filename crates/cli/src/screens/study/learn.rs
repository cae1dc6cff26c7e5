//! The list of puzzles and lessons.

use teban_engine::session::Progress;
use teban_engine::session::exercise::{Course, Offered};
use teban_engine::{Entry, Text, tr};

use super::exercise::{self, ExerciseScreen};
use crate::screens::{Flow, Prompt, Reader, Screen};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{FileArgs, typed_path};
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome};

/// As many as fill two sheets.
pub(crate) const WORKSHEET_PUZZLES: usize = 12;

pub(crate) fn title() -> Text {
    tr!("Puzzles and lessons")
}

enum Item {
    Course(Offered),
    /// With whether it has been played to its end.
    Lesson(Entry, bool),
}

/// What a typed path is for.
enum Asked {
    Problems,
    Worksheet(Course),
}

pub(crate) struct Learn {
    items: Vec<Item>,
    list: List,
    prompt: Option<Prompt<Asked>>,
}

impl Learn {
    pub fn new(context: &Context) -> Learn {
        let progress: Progress = context.store.read();
        let courses = context.ask_sources(|sources| sources.courses()).into_iter().map(Item::Course);
        let taught = context.catalog.entries().iter().filter(|entry| entry.lesson().is_some());
        let lessons = taught.map(|entry| Item::Lesson(entry.clone(), progress.has_learned(entry.info().id)));
        Learn { items: courses.chain(lessons).collect(), list: List::default(), prompt: None }
    }

    fn carry_out(asked: Asked, typed: &str, context: &Context) -> Result<Vec<Text>, Failure> {
        let path = typed_path(typed);
        match asked {
            Asked::Problems => {
                let (puzzles, faults) = context.read_puzzles(&path, &FileArgs::default())?;
                Ok([context.add_puzzles(puzzles)?].into_iter().chain(faults).collect())
            }
            Asked::Worksheet(_) if path.exists() => {
                Err(Failure::in_file(&path, tr!("the file exists; choose another name")))
            }
            Asked::Worksheet(course) => {
                Ok(vec![context.write_worksheet(&context.next_puzzles(&course, WORKSHEET_PUZZLES)?, &path)?])
            }
        }
    }
}

impl Screen for Learn {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let keys = [
            chrome::choose(),
            (Key::Char('i'), tr!("Import problems")),
            (Key::Char('w'), tr!("Worksheet")),
            chrome::back(),
        ];
        let body = chrome::page(canvas, &canvas.words(&title()), "", &keys);
        let first_lesson = self.items.iter().position(|item| matches!(item, Item::Lesson(..)));
        let row = |(at, item): (usize, &Item)| match item {
            Item::Course(offered) => Row::new(canvas.words(&offered.name)).detail(canvas.words(&offered.about)),
            Item::Lesson(entry, is_done) => {
                let name = tr!("Lesson: {game}"; game = &entry.info().name);
                let state = if *is_done { tr!("Done") } else { tr!("About two minutes") };
                Row::new(canvas.words(&name)).detail(canvas.words(&state)).starts_group(Some(at) == first_lesson)
            }
        };
        let rows: Vec<Row> = self.items.iter().enumerate().map(row).collect();
        self.list.draw(canvas, body.inset(1, 1), &rows);
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.prompt.is_some() {
            let Some((asked, typed)) = Prompt::answer(&mut self.prompt, input) else { return Flow::Stay };
            let lines = Learn::carry_out(asked, &typed, context).unwrap_or_else(|failure| vec![failure.text()]);
            return Reader::new(title(), lines.iter().map(|line| line.get(context.lang()).to_owned() + "\n").collect())
                .open();
        }
        let is_chosen = matches!(self.list.input(input, self.items.len()), Some(Use::Choose(_)));
        match (&self.items[self.list.selected], input) {
            (Item::Course(offered), _) if is_chosen => {
                return exercise::open(context, ExerciseScreen::of_course(context, offered.course.clone()));
            }
            (Item::Lesson(entry, _), _) if is_chosen => {
                return exercise::open(context, ExerciseScreen::of_lesson(context, entry));
            }
            (Item::Course(offered), Input::Key(Key::Char('w'))) => {
                self.prompt =
                    Some(Prompt::new(tr!("Save as"), "puzzles.html", Asked::Worksheet(offered.course.clone())));
            }
            (_, Input::Key(Key::Char('i'))) => {
                let ask = tr!("A file of problems, or a link");
                self.prompt = Some(Prompt::new(ask, "", Asked::Problems));
            }
            (_, Input::Key(Key::Esc | Key::Char('q'))) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn takes_text(&self) -> bool {
        self.prompt.is_some()
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.items = Learn::new(context).items;
    }
}
