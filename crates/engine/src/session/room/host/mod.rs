//! A room on a server. After each call the server stores the [new rows](Host::new_rows), and only
//! then tells anyone anything; if it cannot store them, it [rolls back](Host::roll_back).

mod actions;
mod attendance;
mod rows;
mod sealed;
mod telling;

pub use attendance::Attendance;
pub use rows::{Change, Plan, Row};
pub use telling::Follower;

use super::{NewRoom, Phase, Refusal, viewer};
use crate::base::{Error, Text};
use crate::catalog::{Catalog, Entry};
use crate::matches::{Next, Request, check_players};
use crate::opponents::Advice;
use crate::record::Player;
use crate::rules::Position;
use crate::session::{Actor, Command, Session, Standing, Task};
use crate::tr;
use attendance::Attendee;
use rows::State;

/// A game that runs by itself is stored after this many steps, so that other work gets its turn.
const STEPS_AT_A_TIME: usize = 128;

/// What a server allows each room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A game that reaches this many steps is drawn.
    pub steps: usize,
    /// How long the seat in play may stay away from a timed game before the others can claim it.
    pub absence_ms: u64,
    /// How long it may take over a move, with no clock.
    pub silence_ms: u64,
}

/// A room, secrets and all. Times are milliseconds on a clock that stands while no server runs.
#[derive(Debug)]
pub struct Host {
    id: String,
    plan: Plan,
    limits: Limits,
    session: Session,
    /// As of the last row.
    state: State,
    rows: Vec<Row>,
    stored: usize,
    /// The position of the last row, and its ply.
    noted: (Position, usize),
    /// The ply that each takeback went to.
    takebacks: Vec<usize>,
    /// Whether a step has been kept from each seat, and last from the spectators, or a sealed turn has come.
    has_secrets: Vec<bool>,
    attendees: Vec<Attendee>,
    spectators: usize,
    /// Counts the changes that followers must hear of: all of them, and those other than steps.
    version: u64,
    room_version: u64,
}

impl Host {
    /// Makes a room.
    ///
    /// # Errors
    /// If the game is unknown, or the options, players or clock do not fit it.
    pub fn create(
        catalog: &Catalog,
        id: &str,
        wish: NewRoom,
        (seed, date): (u64, &str),
        limits: Limits,
        now: u64,
    ) -> Result<Host, Refusal> {
        let make = || {
            let entry = catalog.get(&wish.game)?;
            let options = entry.info().resolve(&wish.options.unwrap_or_default())?;
            let seats = entry.start(&options)?.seats();
            let players = wish.players.unwrap_or_else(|| vec![Player::Human; seats]);
            check_players(entry, &players, seats)?;
            let plan = Plan {
                game: entry.info().id.to_owned(),
                rules: entry.info().version,
                options,
                seats,
                clock: wish.clock,
                public: wish.public,
                date: date.to_owned(),
                seed,
                round: 1,
                half_points: vec![0; seats],
            };
            let standing = Standing { players, names: vec![None; seats], ..Standing::default() };
            let mut host = Host::empty(entry, id, plan, limits, now)?;
            host.set_state(State { standing, tokens: vec![None; seats], ..State::default() }, now)?;
            Ok(host)
        };
        make().map_err(|error: Error| Refusal::of(Refusal::MALFORMED, &error))
    }

    /// A room as it was stored.
    ///
    /// # Errors
    /// If this catalog cannot replay it.
    pub fn restore(
        catalog: &Catalog,
        id: &str,
        (plan, rows): (Plan, Vec<Row>),
        limits: Limits,
        now: u64,
    ) -> Result<Host, Error> {
        let mut host = Host::empty(catalog.get(&plan.game)?, id, plan, limits, now)?;
        host.catch_up(rows, now)?;
        Ok(host)
    }

    fn empty(entry: &Entry, id: &str, plan: Plan, limits: Limits, now: u64) -> Result<Host, Error> {
        let game = plan.start(entry)?;
        let is_sealed = game.position().is_sealed();
        Ok(Host {
            id: id.to_owned(),
            limits,
            noted: (game.position().clone(), 0),
            session: Session::waiting(game),
            state: State::default(),
            rows: Vec::new(),
            stored: 0,
            takebacks: Vec::new(),
            has_secrets: vec![is_sealed; plan.seats + 1],
            attendees: vec![Attendee::away_since(now); plan.seats],
            spectators: 0,
            version: 1,
            room_version: 1,
            plan,
        })
    }

    /// What the room was made with.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The game's entry in the catalog.
    pub fn entry(&self) -> &Entry {
        self.session.game().entry()
    }

    /// How many rows are stored, and those that are not yet.
    pub fn new_rows(&self) -> (usize, &[Row]) {
        (self.stored, &self.rows[self.stored..])
    }

    /// Notes that the new rows are stored.
    pub fn mark_stored(&mut self) {
        self.stored = self.rows.len();
    }

    /// Forgets all that was not stored.
    ///
    /// # Errors
    /// If the rules no longer allow what they did.
    pub fn roll_back(&mut self, now: u64) -> Result<(), Error> {
        let mut rows = std::mem::take(&mut self.rows);
        rows.truncate(std::mem::take(&mut self.stored));
        let game = self.plan.start(self.entry())?;
        self.noted = (game.position().clone(), 0);
        self.has_secrets.fill(game.position().is_sealed());
        self.session.reset(game);
        self.takebacks.clear();
        self.catch_up(rows, now)
    }

    /// Takes in the rows that follow those it has, all of which must be stored.
    ///
    /// # Errors
    /// If the rules refuse them.
    pub fn catch_up(&mut self, rows: Vec<Row>, now: u64) -> Result<(), Error> {
        let Some(last) = rows.last() else { return Ok(()) };
        let turn_began = last.turn_began;
        if let Change::State(json) = &last.change {
            self.state = State::read(json)?;
        }
        let first = self.rows.len();
        self.rows.extend(rows);
        self.mark_stored();
        self.version += 1;
        self.room_version += 1;
        if self.state.is_broken {
            return Ok(());
        }
        for at in first..self.rows.len() {
            match &self.rows[at].change {
                Change::Step { id, ms } => self.session.copy_step(id, *ms)?,
                Change::State(json) => {
                    self.state = State::read(json)?;
                    self.session.copy_takeback(self.rows[at].ply);
                    self.session.copy_standing(&self.state.standing)?;
                }
            }
            self.follow_position();
        }
        self.session.go_on_from(turn_began, now);
        self.drop_effects();
        Ok(())
    }

    /// Ends the room for good, without running any of the game's code.
    pub fn break_down(&mut self) {
        self.rows.truncate(self.stored);
        self.state.is_broken = true;
        let (ply, turn_began) = self.rows.last().map_or((0, 0), |row| (row.ply, row.turn_began));
        self.rows.push(Row { ply, turn_began, change: self.state.written() });
    }

    /// Says whether the room may be used. If not, nothing may be asked of it but its rows.
    ///
    /// # Errors
    /// If it has broken down.
    pub fn check_whole(&self) -> Result<(), Refusal> {
        if !self.state.is_broken {
            return Ok(());
        }
        let why = tr!("this room has ended, because its game crashed");
        Err(Refusal::new(Refusal::CONFLICT, why))
    }

    /// How far the room has got.
    pub fn phase(&self) -> Phase {
        if self.state.is_broken {
            Phase::Over
        } else if !self.session.has_started() {
            Phase::Waiting
        } else if self.session.game().next() == Next::Over {
            Phase::Over
        } else {
            Phase::Playing
        }
    }

    /// When [`run`](Host::run) next has something to do.
    pub fn wake_at(&self) -> Option<u64> {
        self.session.wake_at()
    }

    /// Takes the steps that are due, and drops a flag that has fallen. `luck` must be unpredictable.
    ///
    /// # Errors
    /// If the rules or an opponent have failed, so that the room must [break down](Host::break_down).
    pub fn run(&mut self, now: u64, luck: &mut dyn FnMut() -> u64) -> Result<(), Text> {
        for _ in 0..STEPS_AT_A_TIME {
            if self.session.game().ply() >= self.limits.steps && self.phase() == Phase::Playing {
                let most = self.limits.steps;
                let why = tr!("A game in a room ends after {most} steps.", most);
                self.session.call_off(why).map_err(|error| error.message().clone())?;
            } else if let Next::Person(seat) = self.session.game().next()
                && let Some(input) = self.early_move(seat).map(str::to_owned)
            {
                self.session
                    .command(Actor::Seat(seat), Command::Play { input }, now)
                    .map_err(|error| error.message().clone())?;
            } else if self.wake_at().is_some_and(|due| due <= now) {
                self.session.reseed(luck());
                self.session.tick(now);
            } else {
                break;
            }
            self.note();
        }
        self.session.fault().cloned().map_or(Ok(()), Err)
    }

    /// The question that waits for an opponent. Each has a new id.
    pub fn task(&self) -> Option<&Task> {
        self.session.task()
    }

    /// The position that a task is about, redealt for its seat by `seed`.
    pub fn request(&mut self, task: &Task, seed: u64) -> Request {
        self.session.reseed(seed);
        task.request(self.session.game())
    }

    /// Hands in an opponent's answer, which the next [`run`](Host::run) plays.
    pub fn answer(&mut self, task: u32, answer: Result<Advice<String>, Text>, now: u64) {
        self.session.answer(task, answer, now);
        self.note();
    }

    /// Writes rows for what the session has just done, which is at most one step.
    fn note(&mut self) {
        self.drop_effects();
        let (before, ply) = (self.noted.1, self.session.game().ply());
        self.follow_position();
        if ply > before {
            self.credit_lag();
            let game = self.session.game();
            let id = game.id_at(before).unwrap_or_default().to_owned();
            self.add_row(Change::Step { id, ms: game.move_ms(before) });
        }
        if ply < before || !self.session.still_stands(&self.state.standing) {
            self.state.standing = self.session.standing();
            self.add_row(self.state.written());
        }
    }

    /// Changes the seating or the rematch. Play starts when the last seat is taken.
    fn set_state(&mut self, state: State, now: u64) -> Result<(), Error> {
        let had_started = self.session.has_started();
        self.session.copy_standing(&state.standing)?;
        self.state = state;
        if !had_started {
            self.session.go_on_from(now, now);
            self.drop_effects();
        }
        self.add_row(self.state.written());
        Ok(())
    }

    fn add_row(&mut self, change: Change) {
        self.version += 1;
        if matches!(change, Change::State(_)) || self.phase() == Phase::Over {
            self.room_version += 1;
        }
        self.rows.push(Row { ply: self.noted.1, turn_began: self.session.turn_began(), change });
    }

    /// Notes takebacks, and who has been kept from a step.
    fn follow_position(&mut self) {
        let (game, (position, ply)) = (self.session.game(), &mut self.noted);
        if game.ply() == *ply {
            return;
        }
        match game.id_at(*ply) {
            Some(id) => {
                let viewers = (0..self.plan.seats).map(Some).chain([None]).map(viewer);
                for (viewer, has_secrets) in viewers.zip(&mut self.has_secrets) {
                    *has_secrets = *has_secrets
                        || game.position().is_sealed()
                        || position.narrate(id, viewer).is_some_and(|told| told.secret);
                }
            }
            None => self.takebacks.push(game.ply()),
        }
        self.noted = (game.position().clone(), game.ply());
    }

    /// Rows and updates are made from the session's state, so its effects have nothing to add.
    fn drop_effects(&mut self) {
        while self.session.next_effect().is_some() {}
    }
}
