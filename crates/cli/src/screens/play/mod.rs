//! The screen on which a game is played. It draws the session's view, and sends it commands.

mod draw;
mod keys;
mod pages;
mod room;
mod side;

use std::time::Duration;

use teban_engine::scene::Cue;
use teban_engine::session::room::RoomView;
use teban_engine::session::{Command, Spin, View, Waiting};
use teban_engine::{Step, Text, tr};

pub(super) use pages::help;

use self::keys::Answer;
use super::{Choice, extras};
use crate::scene::{Marks, SceneView};
use crate::screens::{Flow, Screen};
use crate::sitting::{News, Sitting};
use crate::store::context::Context;
use crate::ui::{Canvas, Input};

/// How many of the latest steps are kept ready for the list beside the table.
const LISTED_STEPS: usize = 120;
const FRAME: Duration = Duration::from_millis(30);
const CLOCK_FRAME: Duration = Duration::from_millis(100);
/// How long a piece flashes when it is placed.
const LANDING_MS: u64 = 180;
const ROLLING_MS: u64 = 400;

/// A line under the table, until the next step.
enum Message {
    Refusal(Text),
    Remark(Text),
}

pub(crate) struct Play {
    sitting: Box<dyn Sitting>,
    view: View,
    room: Option<RoomView>,
    invitation: String,
    table: SceneView,
    steps: Vec<Step>,
    /// Until when the last piece flashes.
    lands_at: u64,
    /// Until when the dice roll.
    rolls_until: u64,
    message: Option<Message>,
    /// The move being typed, if one is.
    typed: Option<String>,
    question: Option<Choice<Answer>>,
    /// How to read the learner's opinions, while they are on the table.
    legend: Option<Text>,
    /// Whether there is no menu under this screen.
    alone: bool,
}

impl Play {
    pub fn new(context: &Context, sitting: impl Sitting + 'static) -> Play {
        let mut play = Play {
            view: sitting.view(),
            sitting: Box::new(sitting),
            room: None,
            invitation: String::new(),
            table: SceneView::default(),
            steps: Vec::new(),
            lands_at: 0,
            rolls_until: 0,
            message: None,
            typed: None,
            question: None,
            legend: None,
            alone: false,
        };
        play.look_at_room();
        play.lay_table(context);
        play.message = play.view.notes.first().map(|note| Message::Remark(note.text.clone()));
        play
    }

    /// For a game that was started from the command line.
    pub fn alone(self) -> Play {
        Play { alone: true, ..self }
    }

    fn send(&mut self, command: Command, context: &mut Context) {
        let done = self.sitting.command(command);
        self.refresh(context);
        if let Err(refusal) = done {
            self.refuse(refusal.message().clone(), context);
        }
    }

    /// Takes the latest view. What the person is in the middle of stays, unless the table has changed.
    fn refresh(&mut self, context: &mut Context) {
        let old = std::mem::replace(&mut self.view, self.sitting.view());
        self.look_at_room();
        let is_new = (old.ply, old.waiting, old.pass_to, &old.scene)
            != (self.view.ply, self.view.waiting, self.view.pass_to, &self.view.scene);
        if is_new {
            self.lay_table(context);
        }
        if let Some(hint) = self.view.hint.as_ref().filter(|_| is_new || old.hint.is_none()) {
            let notes = hint.lines.iter().map(|line| (line.id.clone(), line.worth.clone())).collect();
            self.table.set_marks(Marks { best: hint.best.clone(), notes });
            self.message = Some(Message::Remark(hint.text.clone()));
        }
        let is_old = |kind| old.notes.iter().any(|note| note.kind == kind);
        if let Some(note) = self.view.notes.iter().find(|note| !is_old(note.kind)) {
            self.message.get_or_insert_with(|| Message::Remark(note.text.clone()));
        }
        if let Some(fault) = self.view.fault.clone().filter(|_| old.fault.is_none()) {
            self.refuse(fault, context);
        }
    }

    fn look_at_room(&mut self) {
        if let Some(remote) = self.sitting.remote() {
            self.room = Some(remote.room());
            self.invitation = remote.address().to_string();
        }
    }

    fn lay_table(&mut self, context: &Context) {
        self.table.set_scene(self.view.scene.clone());
        if self.view.waiting == Waiting::Seat {
            self.table.offer(self.view.seats.iter().map(|seat| seat.name.clone()));
        }
        if let Some(seat) = self.view.pass_to {
            self.table.offer([tr!("I am {who}"; who = &self.view.seats[seat].name)]);
        }
        self.steps = self.sitting.steps(self.view.ply.saturating_sub(LISTED_STEPS)..self.view.ply);
        self.message = None;
        self.show_opinions(context);
    }

    fn show_opinions(&mut self, context: &Context) {
        let opinions = self.sitting.local().and_then(|local| extras::opinions(&context.store, local.game()));
        let (marks, legend) = opinions.unzip();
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

/// The lamp that a slowing light is on.
fn lamp(spin: Spin, now: u64) -> usize {
    const LEAST_LAMPS_PASSED: usize = 30;
    let distance = LEAST_LAMPS_PASSED.div_ceil(spin.lamps) * spin.lamps + spin.lamp;
    let left = spin.stops_at.saturating_sub(now) as f64 / f64::from(spin.ms);
    (((1.0 - left * left) * (distance + 1) as f64) as usize).min(distance) % spin.lamps
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.draw_all(canvas, context);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        self.handle(input, context)
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        let news = self.sitting.tick();
        self.refresh(context);
        let now = self.sitting.now();
        for news in news {
            match news {
                News::Step(step) if matches!(step.cue, Cue::Stone | Cue::Move) => self.lands_at = now + LANDING_MS,
                News::Step(step) if step.cue == Cue::Dice => self.rolls_until = now + ROLLING_MS,
                News::Step(_) => {}
                News::YourTurn => context.warn(),
                News::Remark(text) => self.message = Some(Message::Remark(text)),
            }
        }
        self.table.light = self.view.spin.map(|spin| lamp(spin, now));
        (self.table.landing, self.table.rolling) = (now < self.lands_at, now < self.rolls_until);
        let left = |end: u64, ms: u64| end.saturating_sub(now) as f64 / ms as f64;
        self.table.flight = left(self.lands_at, LANDING_MS).max(left(self.rolls_until, ROLLING_MS));
        Flow::Stay
    }

    fn uncovered(&mut self, context: &mut Context) {
        if self.view.hint.is_none() {
            self.show_opinions(context);
        }
    }

    fn wake_in(&self) -> Option<Duration> {
        let is_moving = self.view.spin.is_some() || self.table.landing || self.table.rolling;
        let is_ticking = self.view.seats.iter().any(|seat| seat.runs_from.is_some());
        [self.sitting.wake_in(), is_moving.then_some(FRAME), is_ticking.then_some(CLOCK_FRAME)]
            .into_iter()
            .flatten()
            .min()
    }
}
