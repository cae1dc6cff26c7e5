//! The game going on by itself: automated steps, opponents' moves, hints and the running light.

use std::time::{Duration, Instant};

use teban_engine::scene::{Cue, Pace, Part, Scene};
use teban_engine::{Error, Match, Next, Step};

use super::{Message, Play};
use crate::context::Context;
use crate::table::Marks;
use crate::wording;

const FRAME: Duration = Duration::from_millis(30);
/// How long a piece flashes when it is placed.
const LANDING: Duration = Duration::from_millis(180);
const SPIN_BEATS: u32 = 5;

/// The light on its way round a wheel. Until it stops, the table stays as it was before the step.
pub(super) struct Spin {
    started: Instant,
    length: Duration,
    lamps: usize,
    /// How many lamps it passes in all.
    distance: usize,
    step: Step,
}

impl Spin {
    fn towards(scene: &Scene, step: &Step, beat_ms: u32) -> Option<Spin> {
        let (lamps, lit) = scene.parts.iter().find_map(|part| match part {
            Part::Wheel(wheel) => Some((wheel.lamps.len().max(1), wheel.lit?)),
            _ => None,
        })?;
        let length = Duration::from_millis(beat_ms.into()) * SPIN_BEATS;
        let distance = 30_usize.div_ceil(lamps) * lamps + lit;
        (step.cue == Cue::Wheel && beat_ms > 0).then(|| Spin {
            started: Instant::now(),
            length,
            lamps,
            distance,
            step: step.clone(),
        })
    }

    /// The lamp that the light is on, until it stops.
    fn lamp(&self) -> Option<usize> {
        let left = 1.0 - self.started.elapsed().div_duration_f64(self.length);
        (left > 0.0).then(|| ((1.0 - left * left) * (self.distance + 1) as f64) as usize % self.lamps)
    }
}

impl Play {
    pub(super) fn go_on(&mut self, context: &mut Context) {
        if let Some(spin) = &self.spin {
            self.table.light = spin.lamp();
            if self.table.light.is_none() {
                self.skip(context);
            }
            return;
        }
        self.hear_thinker(context);
        if !self.is_held() && self.shown_at.elapsed() >= self.pause {
            match (self.next(), &self.thought, self.advice.as_ref().map(|advice| advice.best.clone())) {
                (Next::Automatic, ..) => self.take_step(context, Match::advance),
                (Next::Opponent(_), Some(thought), Some(best)) => {
                    let ticket = thought.ticket;
                    self.take_step(context, |game| game.answer(ticket, &best));
                }
                _ => {}
            }
        }
        if self.thought.is_none() && self.spin.is_none() && !self.held {
            self.thought = self.session.game().request().map(|request| self.thinker.ask(request, 1));
        }
        let is_placed = self.steps.last().is_some_and(|step| matches!(step.cue, Cue::Stone | Cue::Move));
        self.table.landing = is_placed && self.shown_at.elapsed() < LANDING;
    }

    /// Takes a step and shows it, or shows why not.
    pub(super) fn take_step(&mut self, context: &mut Context, take: impl FnOnce(&mut Match) -> Result<Step, Error>) {
        match self.session.step(take) {
            Ok(step) => {
                let game = self.session.game();
                let scene = (step.cue == Cue::Wheel).then(|| game.scene(game.viewer()));
                self.spin = scene.and_then(|scene| Spin::towards(&scene, &step, context.settings.beat_ms));
                if self.spin.is_none() {
                    self.show(&step, context);
                }
            }
            Err(refusal) => self.fail(&refusal, context),
        }
    }

    /// Cuts the present pause or animation short.
    pub(super) fn skip(&mut self, context: &Context) {
        match self.spin.take() {
            Some(spin) => self.show(&spin.step, context),
            None => self.pause = Duration::ZERO,
        }
    }

    /// Whether the game is going on by itself, or would but for being held.
    pub(super) fn is_busy(&self) -> bool {
        self.spin.is_some() || matches!(self.next(), Next::Automatic | Next::Opponent(_))
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thought.is_some() && self.advice.is_none()
    }

    pub(super) fn next_change(&self) -> Option<Duration> {
        let left = self.pause.saturating_sub(self.shown_at.elapsed());
        match () {
            () if self.spin.is_some() || self.table.landing && !left.is_zero() => Some(FRAME.min(left.max(FRAME / 2))),
            // A quick opponent's answer is picked up at once.
            () if self.is_thinking() => Some(self.shown_at.elapsed().clamp(Duration::from_millis(2), 2 * FRAME)),
            () if self.is_busy() && !self.is_held() => Some(left.min(3 * FRAME)),
            () => self.table.landing.then_some(FRAME),
        }
    }

    fn is_held(&self) -> bool {
        self.held || self.question.is_some()
    }

    fn show(&mut self, step: &Step, context: &Context) {
        self.refresh();
        // Nobody needs long to take in their own move.
        let is_own =
            !step.automated && self.session.game().only_person().map(teban_engine::Turn::Seat) == Some(step.mover);
        let pace = if is_own && step.pace == Pace::Slow { Pace::Normal } else { step.pace };
        self.pause = Duration::from_millis(pace.millis(context.settings.beat_ms).into());
    }

    fn hear_thinker(&mut self, context: &mut Context) {
        let is_thinking = self.is_thinking();
        match self.thought.as_mut().filter(|_| is_thinking).and_then(|thought| thought.poll()) {
            Some(Ok(advice)) => {
                if matches!(self.next(), Next::Person(_)) {
                    self.table.set_marks(Marks::of(&advice));
                    self.message = Some(Message::Remark(wording::hint(self.session.game().position(), &advice)));
                }
                self.advice = Some(advice);
            }
            Some(Err(refusal)) => {
                self.thought = None;
                self.fail(&refusal, context);
            }
            None => {}
        }
    }

    /// A step that the game took by itself would only fail again, so the game is held.
    fn fail(&mut self, refusal: &Error, context: &mut Context) {
        self.held = self.is_busy();
        self.refuse(refusal.message().clone(), context);
    }
}
