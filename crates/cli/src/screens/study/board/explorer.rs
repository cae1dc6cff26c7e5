//! Beside the analysis board: what the library's games played from here.

use teban_engine::library::Exploration;
use teban_engine::session::study::Command;
use teban_engine::{Position, Text, tr};

use super::Board;
use super::dialogs::Answer;
use crate::screens::study::opening::open_row;
use crate::screens::{Choice, Flow};
use crate::store::context::Context;
use crate::store::shelves::Shelves;
use crate::ui::wording;

pub(super) struct Explorer {
    shelves: Shelves,
    /// The position that `found` is about.
    position: Option<Position>,
    pub found: Exploration,
}

pub(super) fn title() -> Text {
    tr!("Explorer")
}

impl Board {
    pub(super) fn toggle_explorer(&mut self, context: &Context) {
        let open = || Explorer {
            shelves: Shelves::load(&context.store, &context.catalog),
            position: None,
            found: Exploration::default(),
        };
        self.explorer = self.explorer.is_none().then(open);
        self.explore();
    }

    pub(super) fn explore(&mut self) {
        let game = self.session.game();
        if let Some(explorer) =
            self.explorer.as_mut().filter(|explorer| explorer.position.as_ref() != Some(game.position()))
        {
            explorer.found = explorer.shelves.library.explore(game.entry(), game.position(), false);
            explorer.position = Some(game.position().clone());
        }
    }

    /// Lists the moves to play, and the games to open.
    pub(super) fn ask_explorer(&mut self, context: &Context) {
        if self.explorer.is_none() {
            self.toggle_explorer(context);
        }
        let Some(Explorer { found, .. }) = &self.explorer else { return };
        let lines = wording::continuations(found, context.lang());
        let moves = found
            .moves
            .iter()
            .zip(lines)
            .map(|(mv, line)| (line.into(), Answer::Send(Command::Play { id: mv.id.clone() })));
        let games = found.examples.iter().enumerate();
        let games =
            games.map(|(at, game)| (wording::listed_game(game, context.lang()).join("  ").into(), Answer::Example(at)));
        let answers = moves.chain(games).chain([(tr!("Cancel"), Answer::Nothing)]).collect();
        self.question = Some(Choice::new(found.summary(), answers));
    }

    pub(super) fn open_example(&mut self, at: usize, context: &Context) -> Flow {
        let Some(Explorer { shelves, found, .. }) = &self.explorer else { return Flow::Stay };
        match open_row(context, shelves, &found.examples[at]) {
            Ok(mut board) => {
                board.send(Command::SeekMain { ply: self.view.ply });
                return Flow::Open(Box::new(board));
            }
            Err(failure) => self.refuse(failure.text()),
        }
        Flow::Stay
    }
}
