//! The first screen: the games, each with a picture of it in play.

use teban_engine::scene::Scene;
use teban_engine::{Entry, Text, tr};

use super::online::{self, Online};
use super::preferences::{self, Preferences};
use super::saved::{self, Saved};
use super::setup::SetupForm;
use super::study::learn::{self, Learn};
use super::study::{ExerciseScreen, exercise};
use super::{Reader, play};
use crate::scene::SceneView;
use crate::screens::{Flow, Screen, extras, listings};
use crate::store::context::{Context, program_name};
use crate::store::{SavedGame, Shelf};
use crate::ui::palette::PLAIN;
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome, wording};

const LIST_WIDTH: usize = 29;

enum Item {
    Continue(Box<SavedGame>),
    Game(Entry, Scene),
    /// What a game offers beside play: its name and a line about it.
    Extra(Entry, Text, Text),
    /// Any other screen: its name, a line about it, and how to open it.
    Screen(Text, Text, fn(&Context) -> Flow),
}

pub(crate) struct Menu {
    items: Vec<Item>,
    list: List,
}

impl Menu {
    pub fn new(context: &Context) -> Menu {
        let mut unfinished = context.store.games(Shelf::Unfinished, &context.catalog);
        let mut items: Vec<Item> = unfinished.next().map(|saved| Item::Continue(Box::new(saved))).into_iter().collect();
        let entries = context.catalog.entries();
        let last = entries.iter().position(|entry| Some(entry.info().id) == context.settings.last_game.as_deref());
        let list = List::starting_at(last.filter(|_| items.is_empty()).unwrap_or(0));
        let has_unfinished = !items.is_empty();
        items.extend(entries.iter().map(|entry| Item::Game(entry.clone(), entry.sample())));
        items.extend(entries.iter().filter_map(|entry| {
            let (extra, about) = extras::screen_of(entry)?;
            let (game, extra) = (&entry.info().name, extra.name());
            Some(Item::Extra(entry.clone(), tr!("{game}: {extra}"; game, extra), about))
        }));
        if has_unfinished {
            let about = tr!("Resume or discard a game.");
            items.push(Item::Screen(saved::title(), about, |context| Flow::Open(Box::new(Saved::new(context)))));
        }
        items.extend(other_screens());
        Menu { items, list }
    }
}

fn other_screens() -> Vec<Item> {
    vec![
        Item::Screen(online::title(), tr!("Start a room on a server, or join one."), |context| {
            Flow::Open(Box::new(Online::new(context)))
        }),
        Item::Screen(learn::title(), tr!("Learn a game, or practise on your own mistakes."), |context| {
            Flow::Open(Box::new(Learn::new(context)))
        }),
        Item::Screen(crate::screens::study::title(), tr!("Review your games, open files, analyse."), |context| {
            Flow::Open(Box::new(crate::screens::study::LibraryScreen::saved(context)))
        }),
        Item::Screen(statistics_title(), tr!("Your results by game and level."), |context| {
            let lines = listings::statistics(&context.catalog, &context.store.read(), context.lang());
            Reader::new(statistics_title(), lines.join("\n")).open()
        }),
        Item::Screen(preferences::title(), tr!("Language, speed and sound."), |_| {
            Flow::Open(Box::<Preferences>::default())
        }),
        Item::Screen(tr!("Quit"), tr!("Games are saved as you play."), |_| Flow::Quit),
    ]
}

fn statistics_title() -> Text {
    tr!("Statistics")
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let keys = [
            chrome::choose(),
            (Key::Char('?'), tr!("Rules")),
            (Key::Char('l'), tr!("Lesson")),
            (Key::Char('q'), tr!("Quit")),
        ];
        let body = chrome::page(canvas, &program_name(), &canvas.words(&tr!("Whose turn is it?")), &keys);
        let (left, right) = body.split_left(LIST_WIDTH);
        let row = |(index, item): (usize, &Item)| {
            let name = match item {
                Item::Continue(_) => tr!("Continue"),
                Item::Game(entry, _) => entry.info().name.clone(),
                Item::Screen(name, ..) | Item::Extra(_, name, _) => name.clone(),
            };
            let is_new_kind =
                index > 0 && std::mem::discriminant(item) != std::mem::discriminant(&self.items[index - 1]);
            Row::new(canvas.words(&name)).starts_group(is_new_kind)
        };
        let rows: Vec<Row> = self.items.iter().enumerate().map(row).collect();
        self.list.draw(canvas, left.inset(1, 1), &rows);

        let selected = &self.items[self.list.selected];
        let about = match selected {
            Item::Continue(saved) => {
                let (name, standing) = (&saved.game.entry().info().name, wording::standing(&saved.game));
                tr!("{name}: {standing}"; name, standing)
            }
            Item::Game(entry, _) => entry.info().summary.clone(),
            Item::Screen(_, about, _) | Item::Extra(_, _, about) => about.clone(),
        };
        let (words, picture) = right.split_top(2);
        canvas.paragraph(words.inset(1, 0), about.get(context.lang()), PLAIN);
        let scene = self.items[..=self.list.selected].iter().rev().find_map(|item| match item {
            Item::Continue(saved) => Some(saved.game.scene(saved.game.viewer())),
            Item::Game(_, scene) => Some(scene.clone()),
            _ => None,
        });
        SceneView::new(scene.unwrap_or_default()).draw_still(canvas, picture);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        let chosen = matches!(self.list.input(input, self.items.len()), Some(Use::Choose(_)));
        match (&self.items[self.list.selected], input) {
            (Item::Continue(saved), _) if chosen => saved::resume(context, &saved.path),
            (Item::Game(entry, _), _) if chosen => Flow::Open(Box::new(SetupForm::new(context, entry))),
            (Item::Extra(entry, ..), _) if chosen => extras::open(context, entry, None),
            (Item::Screen(_, _, open), _) if chosen => open(context),
            (Item::Continue(saved), Input::Key(Key::Char('?'))) => play::help(saved.game.entry(), context.lang()),
            (Item::Game(entry, _), Input::Key(Key::Char('?'))) => play::help(entry, context.lang()),
            (Item::Game(entry, _), Input::Key(Key::Char('l'))) => {
                exercise::open(context, ExerciseScreen::of_lesson(context, entry))
            }
            (_, Input::Key(Key::Char('q'))) => Flow::Quit,
            _ => Flow::Stay,
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        let fresh = Menu::new(context);
        // The same item stays selected as others come and go.
        let kind = |item: &Item| match item {
            Item::Continue(_) => None,
            Item::Game(entry, _) => Some(entry.info().name.clone()),
            Item::Screen(name, ..) | Item::Extra(_, name, _) => Some(name.clone()),
        };
        let selected = kind(&self.items[self.list.selected]);
        self.list.selected = fresh.items.iter().position(|item| kind(item) == selected).unwrap_or(fresh.list.selected);
        self.items = fresh.items;
    }
}
