//! The screen on which a game is played.

mod draw;
mod keys;
mod pacing;
mod pages;

use std::time::{Duration, Instant};

use teban_engine::opponents::Advice;
use teban_engine::{Next, Step, Text};

pub(super) use pages::help;

use self::keys::Command;
use self::pacing::Spin;
use super::Choice;
use crate::context::Context;
use crate::session::Session;
use crate::table::Table;
use crate::thinker::{Thinker, Thought};
use crate::ui::{Canvas, Flow, Input, Screen};

/// How many of the latest steps are kept ready for the list beside the table.
const LISTED_STEPS: usize = 120;

/// A line under the table, until the next step.
enum Message {
    Refusal(Text),
    Remark(Text),
}

pub(crate) struct Play {
    session: Session,
    thinker: Thinker,
    table: Table,
    steps: Vec<Step>,
    /// The search for an opponent's move, or for a hint on a person's turn.
    thought: Option<Thought>,
    /// What that search found: a move that waits for its moment, or the hint.
    advice: Option<Advice<String>>,
    /// When the position came, from which its pause and its animations are timed.
    shown_at: Instant,
    /// How long the position stays before the game goes on by itself.
    pause: Duration,
    spin: Option<Spin>,
    /// Whether a game that would go on by itself is held.
    held: bool,
    message: Option<Message>,
    /// The move being typed, if one is.
    typed: Option<String>,
    question: Option<Choice<Command>>,
    /// How to read the learner's opinions, while they are on the table.
    legend: Option<Text>,
    /// Whether there is no menu under this screen.
    alone: bool,
}

impl Play {
    pub fn new(context: &Context, session: Session) -> Play {
        let mut play = Play {
            thinker: Thinker::new(&context.store, session.game().entry()),
            session,
            table: Table::default(),
            steps: Vec::new(),
            thought: None,
            advice: None,
            shown_at: Instant::now(),
            pause: Duration::ZERO,
            spin: None,
            held: false,
            message: None,
            typed: None,
            question: None,
            legend: None,
            alone: false,
        };
        play.refresh();
        play
    }

    /// For a game that was started from the command line.
    pub fn alone(self) -> Play {
        Play { alone: true, ..self }
    }

    fn next(&self) -> Next {
        self.session.game().next()
    }

    /// Shows the match as it now stands, and drops all that belonged to the position before.
    fn refresh(&mut self) {
        let game = self.session.game();
        self.table.set_scene(game.scene(game.viewer()));
        if game.next() == Next::ChooseSeat {
            self.table.offer((0..game.players().len()).map(|seat| game.position().seat_name(seat)));
        }
        self.steps = game.steps(game.ply().saturating_sub(LISTED_STEPS)..game.ply(), game.viewer());
        (self.thought, self.advice, self.spin, self.message) = (None, None, None, None);
        (self.shown_at, self.pause) = (Instant::now(), Duration::ZERO);
        self.show_opinions();
    }

    fn show_opinions(&mut self) {
        let (marks, legend) = crate::extras::opinions(self.session.store(), self.session.game()).unzip();
        self.legend = legend;
        if let Some(marks) = marks {
            self.table.set_marks(marks);
        }
    }

    fn refuse(&mut self, why: Text, context: &mut Context) {
        self.message = Some(Message::Refusal(why));
        context.warn();
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.draw_all(canvas, context);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        self.obey(input, context)
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        self.go_on(context);
        Flow::Stay
    }

    fn uncovered(&mut self, _: &mut Context) {
        if self.advice.is_none() {
            self.show_opinions();
        }
    }

    fn wake_in(&self) -> Option<Duration> {
        self.next_change()
    }
}
