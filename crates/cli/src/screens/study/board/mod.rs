//! The analysis board. The engine's session decides; this draws it and carries out its effects.

mod dialogs;
mod draw;
mod explorer;
mod jobs;
mod keys;
mod saving;
mod side;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use teban_engine::session::study::{Command, Effect, LineSettings, Source, StudySession, View};
use teban_engine::{Match, Text};

use self::dialogs::{Answer, Asked};
use self::explorer::Explorer;
use self::jobs::Jobs;
use self::saving::Files;
use crate::scene::{Marks, SceneView};
use crate::screens::{Choice, Flow, Prompt, Screen};
use crate::store::Shelf;
use crate::store::context::Context;
use crate::ui::{Canvas, Input};

/// How often running jobs are asked for news.
const FRAME: Duration = Duration::from_millis(50);

pub(crate) struct Board {
    session: StudySession,
    view: View,
    table: SceneView,
    /// Whether the arrow keys and Enter choose on the table, and do not walk through the game.
    is_on_table: bool,
    files: Files,
    jobs: Jobs,
    explorer: Option<Explorer>,
    opened_at: Instant,
    wake_at: Option<Duration>,
    /// A line under the table until the next key, and whether it is a refusal.
    message: Option<(Text, bool)>,
    question: Option<Choice<Answer>>,
    prompt: Option<Prompt<Asked>>,
    /// The other lines in the move list as last drawn: the ply that each leaves, and its first move.
    forks: Vec<(usize, String)>,
}

impl Board {
    pub fn new(context: &Context, game: Match) -> Board {
        let session = StudySession::new(game);
        let mut board = Board {
            view: session.view(),
            session,
            table: SceneView::default(),
            is_on_table: false,
            files: Files::new(context),
            jobs: Jobs::new(context),
            explorer: None,
            opened_at: Instant::now(),
            wake_at: None,
            message: None,
            question: None,
            prompt: None,
            forks: Vec::new(),
        };
        board.send(Command::Beat { ms: context.settings.beat_ms });
        board
    }

    /// For a game from a file, which is saved over only if it `is_record`.
    pub fn of_file(mut self, context: &Context, path: PathBuf, is_record: bool) -> Board {
        let is_on = |shelf| is_record && path.starts_with(context.store.shelf(shelf));
        if is_on(Shelf::Studies) {
            self.files.draft = Some(path);
        } else if is_on(Shelf::Unfinished) {
            self.session.set_source(Source::Played);
            self.files.in_play = Some(path);
        } else if is_on(Shelf::Finished) {
            self.session.set_source(Source::Played);
            self.files.draft = Some(path);
        } else {
            self.files.set_origin(path, is_record);
        }
        self
    }

    /// Starts at the beginning, unless the game was left somewhere other than at its end.
    pub fn rewound(mut self) -> Board {
        if self.view.variation_start.is_none() && self.view.ply == self.view.length {
            self.send(Command::Seek { ply: 0 });
        }
        self
    }

    /// Starts with what was assumed in opening the file.
    pub fn noting(mut self, notes: Vec<Text>) -> Board {
        if !notes.is_empty() {
            self.say(Text::list(notes));
        }
        self
    }

    /// Starts with the review under way.
    pub fn reviewing(mut self) -> Board {
        if self.view.can_review {
            self.send(Command::Review);
        }
        self
    }

    /// Starts with the best lines on, ready for a move.
    pub fn analysing(mut self) -> Board {
        self.is_on_table = true;
        self.send(Command::Lines { settings: LineSettings { on: true, ..LineSettings::default() } });
        self
    }

    fn now(&self) -> u64 {
        self.opened_at.elapsed().as_millis() as u64
    }

    fn send(&mut self, command: Command) {
        let effects = self.session.send(command, self.now());
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Show { .. } => self.show(),
                Effect::Say { text, is_refusal } => self.message = Some((text, is_refusal)),
                Effect::Reviewed { verdict } => self.say(verdict),
                Effect::Puzzles { puzzles } => self.files.keep_puzzles(puzzles),
                Effect::Start { job } => self.jobs.start(*job),
                Effect::Cancel { job } => self.jobs.cancel(job),
                Effect::Wake { at } => self.wake_at = Some(Duration::from_millis(at)),
                Effect::Save { game, beside } => self.files.keep_draft(*game, beside, self.session.is_large()),
                Effect::Assisted { game } => self.files.keep_game_in_play(&game),
                Effect::Bookmark => {}
            }
        }
    }

    fn show(&mut self) {
        self.view = self.session.view();
        // Stones that are being picked from a pile stay picked while the lines come in.
        if *self.table.scene() != self.view.scene {
            self.table.set_scene(self.view.scene.clone());
        }
        self.explore();
        let badges = &self.view.badges;
        self.table.show_marks(Marks {
            best: badges.iter().find(|badge| badge.best).map(|badge| badge.id.clone()),
            notes: badges.iter().filter_map(|badge| Some((badge.id.clone(), badge.label.clone()?))).collect(),
        });
    }

    fn has_dialog(&self) -> bool {
        self.question.is_some() || self.prompt.is_some()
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
        let had_dialog = self.has_dialog();
        if !matches!(input, Input::Hover(_)) {
            self.message = None;
        }
        let flow = if had_dialog { self.dialog_input(input, context) } else { self.board_input(input, context) };
        if self.has_dialog() != had_dialog {
            self.send(Command::Hold { on: !had_dialog });
        }
        flow
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| !matches!(prompt.purpose, Asked::Move | Asked::Number | Asked::Size))
    }

    fn tick(&mut self, _: &mut Context) -> Flow {
        for (job, report) in self.jobs.reports() {
            self.send(Command::Report { job, report });
        }
        if self.wake_at.take_if(|at| *at <= self.opened_at.elapsed()).is_some() {
            self.send(Command::Tick);
        }
        if self.files.take_failure() {
            self.send(Command::NotSaved);
        }
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        let timer = self.wake_at.map(|at| at.saturating_sub(self.opened_at.elapsed()));
        let is_busy = self.jobs.are_running() || self.files.is_writing();
        timer.into_iter().chain(is_busy.then_some(FRAME)).min()
    }
}

impl Drop for Board {
    /// However the board goes, Ctrl-C included, nothing waits to be saved.
    fn drop(&mut self) {
        self.flush();
    }
}
