//! The unfinished games, to resume or discard.

use std::path::Path;

use teban_engine::{Text, text};

use super::{Choice, Play};
use crate::context::Context;
use crate::session::Session;
use crate::store::{GameFile, SavedGame, Shelf};
use crate::table::Table;
use crate::ui::{Canvas, Flow, Input, Key, List, Row, Screen, Use, chrome};
use crate::wording;

/// Each is replayed to be listed, so there is a limit. Older ones come up as these go.
const MOST_LISTED: usize = 200;

pub(super) struct Saved {
    games: Vec<SavedGame>,
    list: List,
    discarding: Option<Choice<bool>>,
}

pub(super) fn title() -> Text {
    text!("Unfinished games", "中断した対局", "未完成的对局")
}

/// The screen that goes on with a saved game, or else a notice of why not.
pub(super) fn resume(context: &Context, path: &Path) -> Flow {
    match Session::resume(context, path) {
        Ok(session) => Flow::Open(Box::new(Play::new(context, session))),
        Err(failure) => {
            context.store.notify(failure.text());
            Flow::Stay
        }
    }
}

impl Saved {
    pub fn new(context: &Context) -> Saved {
        let games = context.store.games(Shelf::Unfinished, &context.catalog).take(MOST_LISTED).collect();
        Saved { games, list: List::default(), discarding: None }
    }

    fn discard(&mut self, context: &Context) {
        let mut file = GameFile::new(&self.games.remove(self.list.selected).path);
        match file.claim() {
            Ok(_) => file.remove(),
            Err(cause) => context.store.cannot_save(file.path(), &cause),
        }
    }
}

impl Screen for Saved {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let keys = [
            (Key::Enter, text!("Resume", "再開", "继续")),
            (Key::Char('d'), text!("Discard", "削除", "删除")),
            chrome::back(),
        ];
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
            Table::new(game.scene(game.viewer())).draw_still(canvas, bottom);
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
                let answers =
                    vec![(text!("Keep it", "残す", "保留"), false), (text!("Discard it", "削除する", "删除"), true)];
                self.discarding = Some(Choice::new(
                    text!("Discard this game?", "この対局を削除しますか？", "删除这局游戏？"),
                    answers,
                ));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _: &mut Context) -> Flow {
        if self.games.is_empty() { Flow::Close } else { Flow::Stay }
    }

    fn uncovered(&mut self, context: &mut Context) {
        *self = Saved::new(context);
    }
}
