//! One game being played: the state machine behind every frontend.
//!
//! A frontend hands in [commands](Session::command), opponents' [answers](Session::answer) and the
//! [time](Session::tick), in milliseconds from any fixed moment. After each it carries out every
//! [effect](Session::next_effect), draws the [view](Session::view), and sleeps until
//! [`wake_at`](Session::wake_at). It decides nothing.

mod clocks;
mod commands;
mod hosted;
mod keeping;
mod offers;
mod pacing;
mod privacy;
mod thinking;
mod view;

use std::collections::VecDeque;

use serde::Serialize;

pub use commands::{Actor, Command};
pub(crate) use hosted::Standing;
pub use keeping::{Kept, Note, NoteKind};
pub use offers::{Offer, OfferKind};
pub(crate) use pacing::stay_ms;
pub use pacing::{SPIN_BEATS, Spin};
pub use thinking::{Task, Thinking};
pub(crate) use view::MOST_RECENT;
pub use view::{Abilities, SeatView, View, Waiting};

use super::Hint;
use crate::base::Text;
use crate::matches::{Match, Next, Step};
use crate::opponents::Worth;
use crate::record::Player;
use crate::scene::Pace;
use keeping::Keeping;
use thinking::Question;

/// Where a session runs.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Names the game among the player's own, for as long as it is kept, so that it is counted once.
    pub key: String,
    /// How long an automated step stays.
    pub beat_ms: u32,
    /// While the game runs by itself, it is saved no more often than this.
    pub save_every_ms: u32,
    /// Whether a server runs it. It then takes automated steps at once, and leaves showing them to
    /// its clients; no clock runs for the time that takes, and nothing is counted.
    pub hosted: bool,
}

impl Setting {
    /// At the player's own screen, saved at every step.
    pub fn local(key: impl Into<String>, beat_ms: u32) -> Setting {
        Setting { key: key.into(), beat_ms, save_every_ms: 0, hosted: false }
    }

    /// On a server.
    pub fn hosted() -> Setting {
        Setting { hosted: true, ..Setting::local("", Pace::DEFAULT_BEAT_MS) }
    }
}

/// Something for a frontend to do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Effect {
    /// Read this part of the profile, pass it to its `update_` method, and store it if it changed.
    Update {
        /// Which part.
        kept: Kept,
    },
    /// Store [the game](Session::game), and say how that went with [`Session::saved`].
    Save {
        /// The id of the move that is all that changed since the last save, if one is.
        appended: Option<String>,
    },
    /// A step has come into view, as the shared screen is told it: play its sound and animation.
    Show {
        /// The step.
        step: Step,
    },
    /// Something other than a step has happened. The view holds it too, as its remark.
    Tell {
        /// What happened.
        text: Text,
    },
    /// Ask an opponent, in place of any that is thinking, and hand in its [answer](Session::answer).
    Think {
        /// The question.
        task: Task,
    },
    /// Call off the opponent that is thinking.
    StopThinking,
    /// The game has just been seen to end.
    Finished,
}

/// A game being played, with its pacing, opponents, clocks, offers and accounts.
#[derive(Clone, Debug)]
pub struct Session {
    game: Match,
    setting: Setting,
    now: u64,
    effects: VecDeque<Effect>,
    paused: bool,
    /// When the present position comes, or came, into view.
    visible_at: u64,
    /// When it has been shown for long enough.
    ready_at: u64,
    /// A step that has been taken, but is kept from view until a wheel stops.
    spin: Option<Spin>,
    /// Whether pauses are dropped until a person is next asked.
    skipping: bool,
    question: Option<Question>,
    tasks_set: u32,
    hint: Option<Hint>,
    /// What the opponent in each seat thought of its last move.
    worths: Vec<Option<Worth>>,
    /// Since when the clock of the seat in play has run without that being charged.
    running_since: Option<u64>,
    offer: Option<Offer>,
    remark: Option<Text>,
    /// Why the game stopped going on by itself.
    fault: Option<Text>,
    keeping: Keeping,
    /// At a shared screen: the seat that was last passed it, and the one that it waits for.
    holder: Option<usize>,
    awaited: Option<usize>,
}

impl Session {
    /// Plays a game that has just been set up.
    pub fn start(game: Match, setting: Setting, now: u64) -> Session {
        Session::new(game, setting, now, true)
    }

    /// Goes on with a game that was stored.
    pub fn open(game: Match, setting: Setting, now: u64) -> Session {
        Session::new(game, setting, now, false)
    }

    fn new(game: Match, setting: Setting, now: u64, is_new: bool) -> Session {
        let mut session = Session {
            keeping: Keeping::new(&game, &setting, is_new),
            worths: vec![None; game.players().len()],
            game,
            setting,
            now,
            effects: VecDeque::new(),
            paused: false,
            visible_at: now,
            ready_at: now,
            spin: None,
            skipping: false,
            question: None,
            tasks_set: 0,
            hint: None,
            running_since: None,
            offer: None,
            remark: None,
            fault: None,
            holder: None,
            awaited: None,
        };
        session.mind_secrets();
        session.paused = session.game.decisions() > 0 && session.would_run_away();
        session.go_on();
        session
    }

    /// The match, secrets and all: for saving and for opponents, not for drawing.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Lets time pass. It takes at most one step.
    pub fn tick(&mut self, now: u64) {
        self.set_time(now);
        self.take_due_step();
        self.go_on();
    }

    /// When [`tick`](Session::tick) next has something to do.
    pub fn wake_at(&self) -> Option<u64> {
        [self.step_due_at(), self.flag_falls_at(), self.keeping.save_due_at()].into_iter().flatten().min()
    }

    /// The next thing to do. A change is counted and saved before it is shown.
    pub fn next_effect(&mut self) -> Option<Effect> {
        self.next_keeping_effect().or_else(|| self.effects.pop_front())
    }

    /// Time never runs backwards, and a flag falls before anything that comes after it.
    fn set_time(&mut self, now: u64) {
        self.now = self.now.max(now);
        self.drop_fallen_flag();
    }

    /// Sets going whatever the game now waits for.
    fn go_on(&mut self) {
        self.skipping &= self.is_running();
        self.ask_opponent();
        self.run_clock();
    }

    /// Whether the game goes on without a person.
    fn is_running(&self) -> bool {
        self.spin.is_some() || matches!(self.game.next(), Next::Automatic | Next::Opponent(_))
    }

    /// Whether going on at once would lose the place that the person has come to look at.
    fn would_run_away(&self) -> bool {
        let is_watched = !self.game.players().contains(&Player::Human);
        !self.setting.hosted && self.is_running() && (is_watched || self.game.can_redo())
    }

    /// Drops all that belonged to the position before.
    fn leave_position(&mut self) {
        self.stop_thinking();
        self.running_since = None;
        self.hint = None;
        self.spin = None;
        self.remark = None;
        self.fault = None;
        self.mind_secrets();
    }

    /// Shows a change other than a step.
    fn show_change(&mut self) {
        self.leave_position();
        self.paused = false;
        self.visible_at = self.now;
        self.ready_at = self.now + u64::from(self.setting.beat_ms);
        self.keep_change(None);
    }

    fn tell(&mut self, text: Text) {
        self.remark = Some(text.clone());
        self.effects.push_back(Effect::Tell { text });
    }

    /// A step that the game took by itself would only fail again, so the game is held.
    fn fail(&mut self, cause: Text) {
        self.paused = self.is_running();
        self.fault = Some(cause);
    }
}
