//! Screens under test: a terminal in memory, a data folder of its own, and no pauses.

use std::ops::Range;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use teban_engine::session::NewGame;
use teban_engine::{Catalog, Match, Options, Player};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::screens::{App, Play, Screen};
use crate::sitting::Local;
use crate::store::context::Context;
use crate::store::{Shelf, Store, load_game};
use crate::ui::Key;

pub(crate) struct Rig {
    pub app: App,
    pub context: Context,
    terminal: Terminal<TestBackend>,
    _folder: TempDir,
}

/// A match with seed 1. `options` is like `size=9 rule=renju`, and `players` like `human,easy`.
pub(crate) fn game(catalog: &Catalog, id: &str, options: &str, players: &str) -> Match {
    let pairs = options.split_whitespace().filter_map(|pair| pair.split_once('='));
    let options = pairs.fold(Options::new(), |options, (key, value)| options.with(key, value));
    let setup = NewGame { options, players: players.split_terminator(',').map(Player::from).collect(), clock: None };
    setup.start(catalog.get(id).unwrap(), 1, "2026-01-01", players.is_empty()).unwrap()
}

impl Rig {
    /// A screen on a terminal of 80 by 24.
    pub fn new(catalog: Catalog, first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Rig {
        let folder = TempDir::new().unwrap();
        let mut context = Context::with_store(catalog, Store::at(folder.path()));
        context.settings.beat_ms = 0;
        let app = App::new(first(&mut context));
        let mut rig = Rig { app, context, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), _folder: folder };
        rig.frame();
        rig
    }

    /// One of the built-in games, as [`game`] sets it up.
    pub fn playing(id: &str, options: &str, players: &str) -> Rig {
        Rig::with_game(game(&Catalog::builtin(), id, options, players))
    }

    pub fn with_game(game: Match) -> Rig {
        let catalog = Catalog::new().with(game.entry().clone());
        Rig::new(catalog, |context| Box::new(Play::new(context, Local::start(context, game))))
    }

    pub fn frame(&mut self) {
        self.app.tick(&mut self.context);
        self.terminal.draw(|frame| self.app.draw(frame, &self.context)).unwrap();
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        self.terminal.backend_mut().resize(width, height);
        self.frame();
    }

    pub fn send(&mut self, event: Event) {
        self.app.event(&event, &mut self.context);
        self.frame();
    }

    pub fn press(&mut self, key: Key) {
        self.send(Event::Key(KeyEvent::from(key)));
    }

    /// Types characters, with a line end for Enter.
    pub fn keys(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.press(if key == '\n' { Key::Enter } else { Key::Char(key) }));
    }

    pub fn click_at(&mut self, column: u16, row: u16) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    pub fn click(&mut self, words: &str) {
        let (column, row) = self.find(words);
        self.click_at(column, row);
    }

    /// The column and row at which some words first start.
    pub fn find(&self, words: &str) -> (u16, u16) {
        let screen = self.screen();
        let found =
            screen.lines().zip(0..).find_map(|(line, row)| Some((line[..line.find(words)?].width() as u16, row)));
        found.unwrap_or_else(|| panic!("no {words:?} in\n{screen}"))
    }

    /// Lets the screen run until it shows some words.
    pub fn wait_for(&mut self, words: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !self.screen().contains(words) {
            assert!(Instant::now() < deadline, "no {words:?} in\n{}", self.screen());
            std::thread::sleep(self.app.wake_in().unwrap_or_else(|| panic!("no {words:?} in\n{}", self.screen())));
            self.frame();
        }
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn screen(&self) -> String {
        self.columns(0..self.buffer().area.width.into())
    }

    /// The text in some columns of the screen.
    pub fn columns(&self, columns: Range<usize>) -> String {
        let mut screen = String::new();
        for row in self.buffer().content.chunks(self.buffer().area.width.into()) {
            let mut column = columns.start;
            while let Some(cell) = row[..columns.end].get(column) {
                screen += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            screen.push('\n');
        }
        screen
    }

    /// The games on a shelf of the data folder, open or not.
    pub fn saved(&self, shelf: Shelf) -> Vec<Match> {
        let files = std::fs::read_dir(self.context.store.shelf(shelf)).into_iter().flatten();
        let records =
            files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "json"));
        records.map(|path| load_game(&self.context.catalog, &path).ok().unwrap()).collect()
    }
}
