//! The analysis board: a game to walk through, branch, review and play on from.

mod commands;
mod draw;
mod saving;
mod work;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use teban_engine::opponents::Advice;
use teban_engine::review::Study;
use teban_engine::{Match, Text};

use self::commands::{Answer, Asked};
use self::saving::Files;
use self::work::Reviewing;
use super::prompt::Prompt;
use crate::context::Context;
use crate::screens::Choice;
use crate::store::Shelf;
use crate::table::{Marks, Table};
use crate::thinker::{Thinker, Thought};
use crate::ui::{Canvas, Flow, Input, Screen};

/// What the arrow keys and Enter do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// They walk through the game.
    Walking,
    /// The game walks by itself.
    Playing,
    /// They choose a move on the table.
    Trying,
    /// They choose a point, whose stone changes.
    SettingUp,
}

pub(crate) struct Board {
    study: Study,
    table: Table,
    mode: Mode,
    files: Files,
    thinker: Thinker,
    /// The search for the opponent's answer, or else for the best lines.
    thought: Option<Thought>,
    /// The best lines here so far.
    advice: Option<Advice<String>>,
    is_analysing: bool,
    reviewing: Option<Reviewing>,
    shown_at: Instant,
    /// A line under the table until the next move, and whether it is a refusal.
    message: Option<(Text, bool)>,
    question: Option<Choice<Answer>>,
    prompt: Option<Prompt<Asked>>,
    /// The other lines in the move list as last drawn: the ply that each leaves, and its first move.
    forks: Vec<(usize, String)>,
}

impl Board {
    pub fn new(context: &Context, game: Match) -> Board {
        let mut board = Board {
            thinker: Thinker::new(&context.store, game.entry()),
            study: Study::new(game),
            table: Table::default(),
            mode: Mode::Walking,
            files: Files::default(),
            thought: None,
            advice: None,
            is_analysing: false,
            reviewing: None,
            shown_at: Instant::now(),
            message: None,
            question: None,
            prompt: None,
            forks: Vec::new(),
        };
        board.refresh();
        board
    }

    /// For a game from a file, which is saved over only if it `is_record`.
    pub fn of_file(mut self, context: &Context, path: PathBuf, is_record: bool) -> Board {
        let is_on = |shelf| path.starts_with(context.store.shelf(shelf));
        if is_on(Shelf::Studies) {
            self.files.draft = Some(path);
        } else if !is_on(Shelf::Finished) && !is_on(Shelf::Unfinished) {
            self.files.set_origin(path, is_record);
        }
        self
    }

    /// Starts at the beginning, unless the game was left somewhere other than at its end.
    pub fn rewound(mut self) -> Board {
        let game = self.study.game();
        if game.variation_start().is_none() && !game.can_redo() {
            self.study.seek(0);
            self.refresh();
        }
        self
    }

    pub fn saying(self, remark: Text) -> Board {
        Board { message: (remark != Text::list([])).then_some((remark, false)), ..self }
    }

    /// Starts with the review under way.
    pub fn reviewing(mut self) -> Board {
        self.start_review();
        self
    }

    /// Starts with the best lines on, ready for a move.
    pub fn analysing(mut self) -> Board {
        (self.is_analysing, self.mode) = (true, Mode::Trying);
        self.refresh();
        self
    }

    /// Shows the study as it now stands, and drops all that belonged to the position before.
    fn refresh(&mut self) {
        self.table.set_scene(self.study.scene());
        (self.thought, self.advice, self.message, self.shown_at) = (None, None, None, Instant::now());
        if let Some(remark) = self.study.remark().filter(|_| self.table.has_grid()) {
            self.table.show_marks(Marks { best: remark.better.first().cloned(), ..Marks::default() });
        }
        self.start_thinking();
    }

    fn say(&mut self, remark: Text) {
        self.message = Some((remark, false));
    }

    fn refuse(&mut self, why: Text) {
        self.message = Some((why, true));
    }
}

impl Screen for Board {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.draw_all(canvas, context);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        let flow = self.obey(input, context);
        self.keep_draft(context);
        flow
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        self.go_on(context);
        self.keep_draft(context);
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        self.next_change()
    }
}
