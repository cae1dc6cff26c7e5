//! The unfinished games, to resume or discard.

use std::path::Path;

use teban_engine::{Text, tr};

use super::{Choice, Play};
use crate::scene::SceneView;
use crate::screens::{Flow, Screen};
use crate::sitting::Local;
use crate::store::context::Context;
use crate::store::{GameFile, SavedGame, Shelf, Slot};
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome, wording};

/// Each is replayed to be listed, so they come this many at a time, as the end of the list is reached.
const BATCH: usize = 200;

pub(super) struct Saved {
    games: Vec<SavedGame>,
    /// How many have been asked for.
    wanted: usize,
    list: List,
    discarding: Option<Choice<bool>>,
}

pub(super) fn title() -> Text {
    tr!("Unfinished games")
}

/// The screen that goes on with a saved game, or else a notice of why not.
pub(super) fn resume(context: &Context, path: &Path) -> Flow {
    match Slot::resume(context, path) {
        Ok(stored) => Flow::Open(Box::new(Play::new(context, Local::open(context, stored)))),
        Err(failure) => {
            context.store.notify(failure.text());
            Flow::Stay
        }
    }
}

impl Saved {
    pub fn new(context: &Context) -> Saved {
        let games = context.store.games(Shelf::Unfinished, &context.catalog).take(BATCH).collect();
        Saved { games, wanted: BATCH, list: List::default(), discarding: None }
    }

    fn discard(&mut self, context: &Context) {
        let mut file = GameFile::new(&self.games.remove(self.list.selected).path);
        self.wanted -= 1;
        match file.claim() {
            Ok(_) => file.remove(),
            Err(cause) => context.store.cannot_save(file.path(), &cause),
        }
    }
}

impl Screen for Saved {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let keys = [(Key::Enter, tr!("Resume")), (Key::Char('d'), tr!("Discard")), chrome::back()];
        let body = chrome::page(canvas, &canvas.words(&title()), "", &keys);
        let row = |saved: &SavedGame| {
            let when = jiff::Zoned::try_from(saved.saved_at).map(|when| when.strftime("%m-%d %H:%M").to_string());
            let name = canvas.words(&saved.game.entry().info().name);
            Row::new(format!("{}  {name}", when.unwrap_or_default()))
                .detail(canvas.words(&wording::standing(&saved.game)))
        };
        let rows: Vec<Row> = self.games.iter().map(row).collect();
        let (top, bottom) = body.split_top(rows.len().min((body.height / 4).max(5)));
        self.list.draw(canvas, top.inset(1, 0), &rows);
        if let Some(SavedGame { game, .. }) = self.games.get(self.list.selected) {
            SceneView::new(game.scene(game.viewer())).draw_still(canvas, bottom);
        }
        if let Some(choice) = &mut self.discarding {
            choice.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.discarding.is_some() {
            if Choice::answer(&mut self.discarding, input) == Some(true) {
                self.discard(context);
            }
            return Flow::Stay;
        }
        match (self.list.input(input, self.games.len()), input) {
            (Some(Use::Choose(index)), _) => return resume(context, &self.games[index].path),
            (_, Input::Key(Key::Esc | Key::Char('q'))) => return Flow::Close,
            (_, Input::Key(Key::Char('d') | Key::Delete)) if !self.games.is_empty() => {
                let answers = vec![(tr!("Keep it"), false), (tr!("Discard it"), true)];
                self.discarding = Some(Choice::new(tr!("Discard this game?"), answers));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        if self.games.len() == self.wanted && self.list.selected + 1 == self.wanted {
            self.wanted *= 2;
            self.games = context.store.games(Shelf::Unfinished, &context.catalog).take(self.wanted).collect();
            self.list.selected = self.list.selected.min(self.games.len().saturating_sub(1));
        }
        if self.games.is_empty() { Flow::Close } else { Flow::Stay }
    }

    fn uncovered(&mut self, context: &mut Context) {
        *self = Saved::new(context);
    }
}
