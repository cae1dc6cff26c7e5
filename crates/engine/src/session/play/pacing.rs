//! Taking steps, and how long each stays in view.

use serde::{Deserialize, Serialize};

use super::{Actor, Effect, Session};
use crate::base::Error;
use crate::matches::{Match, Next, Step};
use crate::record::Player;
use crate::rules::{Turn, Viewer};
use crate::scene::{Cue, Pace, Part, Scene};

/// How many beats the light takes to stop.
pub const SPIN_BEATS: u32 = 5;

/// The light on its way round a wheel. Until it stops, the table stays as it was before the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spin {
    /// How many lamps the wheel has.
    pub lamps: usize,
    /// The lamp that the light will stop on.
    pub lamp: usize,
    /// When it stops, on the frontend's clock.
    pub stops_at: u64,
    /// How long it runs in all.
    pub ms: u32,
}

impl Session {
    /// When the game next goes on by itself.
    pub(super) fn step_due_at(&self) -> Option<u64> {
        let at_once = self.skipping || self.setting.hosted;
        if let Some(spin) = self.spin {
            return Some(if at_once { self.now } else { spin.stops_at });
        }
        let has_step = self.game.next() == Next::Automatic || self.has_answer();
        (has_step && !self.paused).then_some(if at_once { self.now } else { self.ready_at })
    }

    pub(super) fn take_due_step(&mut self) {
        if self.step_due_at().is_none_or(|due| due > self.now) {
            return;
        }
        if self.spin.take().is_some() {
            self.visible_at = self.now;
            if let Some(step) = self.game.last_step(self.viewer(Actor::Screen)) {
                self.show_step(step);
            }
            return;
        }
        let taken = match self.take_answer() {
            Some(id) => self.take_step(|game| game.force(&id)),
            None => self.take_step(Match::advance),
        };
        if let Err(refusal) = taken {
            self.fail(refusal.message().clone());
        }
    }

    pub(super) fn take_step(&mut self, take: impl FnOnce(&mut Match) -> Result<Step, Error>) -> Result<(), Error> {
        self.charge_clock();
        let ms = self.game.turn_ms();
        let by_person = matches!(self.game.next(), Next::Person(_));
        let on_record = self.game.id_at(self.game.ply()).map(str::to_owned);

        let mut step = take(&mut self.game)?;

        if self.game.clock().is_some() && !step.automated {
            self.game.set_move_ms(ms);
            step.ms = Some(ms);
        }
        let id = self.game.id_at(step.number - 1).map(str::to_owned);
        if id != on_record {
            self.note_new_line();
        }
        self.leave_position();
        if self.awaited.is_some() {
            step = self.game.last_step(Viewer::Spectator).unwrap_or(step);
        }
        self.paused = false;
        // With nobody to ask, skipping would run to the end.
        self.skipping &= self.game.players().contains(&Player::Human);
        self.keep_change(id.filter(|_| on_record.is_none()));
        self.lapse_offer(&step);

        // A server is ahead of its clients, who show each step in its turn.
        self.visible_at = if self.setting.hosted && !by_person { self.ready_at.max(self.now) } else { self.now };
        let spin = self.spin_for(&step);
        self.visible_at += u64::from(spin.map_or(0, |spin| spin.ms));
        self.spin = spin.filter(|_| !self.setting.hosted);
        if self.spin.is_none() {
            self.show_step(step);
        }
        Ok(())
    }

    fn show_step(&mut self, step: Step) {
        self.ready_at = self.visible_at + stay_ms(&step, self.game.only_person(), self.setting.beat_ms);
        self.effects.push_back(Effect::Show { step });
        if self.game.next() == Next::Over {
            self.effects.push_back(Effect::Finished);
        }
    }

    fn spin_for(&self, step: &Step) -> Option<Spin> {
        let table = || self.game.position().view(self.game.viewer());
        Spin::of(step, table, self.setting.beat_ms, self.now).filter(|_| !self.skipping)
    }
}

impl Spin {
    /// The spin that a step starts, if the table after it has a wheel.
    pub(crate) fn of(step: &Step, table: impl FnOnce() -> Scene, beat_ms: u32, now: u64) -> Option<Spin> {
        let ms = beat_ms.saturating_mul(SPIN_BEATS);
        if step.cue != Cue::Wheel || ms == 0 {
            return None;
        }
        table().parts.iter().find_map(|part| {
            let Part::Wheel(wheel) = part else { return None };
            Some(Spin { lamps: wheel.lamps.len().max(1), lamp: wheel.lit?, stops_at: now + u64::from(ms), ms })
        })
    }
}

/// How long a step stays before the game goes on by itself, for the person in the seat `you`.
pub(crate) fn stay_ms(step: &Step, you: Option<usize>, beat_ms: u32) -> u64 {
    // Nobody needs long to take in their own move.
    let is_own = !step.automated && you.map(Turn::Seat) == Some(step.mover);
    let pace = if is_own && step.pace == Pace::Slow { Pace::Normal } else { step.pace };
    pace.millis(beat_ms).into()
}
