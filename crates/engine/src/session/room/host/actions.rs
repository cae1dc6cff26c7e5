//! What people ask of a room.

use super::rows::State;
use super::{Change, Host, Plan};
use crate::base::{Error, Text};
use crate::matches::{Next, not_now};
use crate::record::Player;
use crate::rules::{Turn, Verdict};
use crate::session::room::{Action, Phase, Refusal, Sit};
use crate::session::{Actor, Command, Standing};
use crate::tr;

const LONGEST_NAME: usize = 40;
/// Offers and changes of seat are refused after this many, so that no room grows without end.
const MOST_STATES: usize = 2000;
/// The clocks of a rematch wait this long, while its players move to the new room.
const REMATCH_DELAY_MS: u64 = 2000;

fn conflict(why: Text) -> Refusal {
    Refusal::new(Refusal::CONFLICT, why)
}

fn conflicting(error: Error) -> Refusal {
    Refusal::of(Refusal::CONFLICT, &error)
}

fn malformed(error: Error) -> Refusal {
    Refusal::of(Refusal::MALFORMED, &error)
}

impl Host {
    /// The seat that a token holds, given the token's hash.
    ///
    /// # Errors
    /// If it holds none here.
    pub fn seat_of(&self, hash: &str) -> Result<usize, Refusal> {
        self.state.tokens.iter().position(|token| token.as_deref() == Some(hash)).ok_or_else(|| {
            let why = tr!("that token holds no seat in this room");
            Refusal::new(Refusal::UNAUTHORISED, why)
        })
    }

    /// Gives a seat to the token with this hash.
    ///
    /// # Errors
    /// If the name will not do, or the seat is not open.
    pub fn sit(&mut self, sit: &Sit, hash: &str, now: u64) -> Result<usize, Refusal> {
        let name = sit.name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            let why = tr!("a name needs 1 to {LONGEST_NAME} characters, on one line", LONGEST_NAME);
            return Err(Refusal::new(Refusal::MALFORMED, why));
        }
        let seat = self.open_seat(sit.seat)?;
        self.check_room_to_grow()?;
        let mut state = self.current_state();
        state.standing.names[seat] = Some(name.to_owned());
        state.tokens[seat] = Some(hash.to_owned());
        self.set_state(state, now).map_err(malformed)?;
        Ok(seat)
    }

    /// Carries out a seat's action. [`run`](Host::run) comes before it and after it.
    ///
    /// # Errors
    /// If it is not possible now.
    pub fn act(&mut self, seat: usize, action: &Action, now: u64) -> Result<(), Refusal> {
        match action {
            Action::Move { ply, id } => self.play(seat, *ply, id, now),
            Action::Resign => self.command(seat, Command::Resign { seat }, now).map_err(conflict),
            Action::Offer { kind } => {
                self.check_room_to_grow()?;
                self.command(seat, Command::Offer { seat, kind: *kind }, now).map_err(conflict)
            }
            Action::Decline if self.phase() == Phase::Over => self.decline_rematch(seat, now),
            Action::Decline => self.command(seat, Command::Decline { seat }, now).map_err(conflict),
            Action::Claim => self.claim_game(seat, now),
            Action::Rematch => self.ask_for_rematch(seat, now),
            Action::Computer { player, seat } => self.seat_computer(player, *seat, now),
            Action::Leave => self.give_up_seat(seat, now),
        }
    }

    fn current_state(&self) -> State {
        State { standing: self.session.standing(), ..self.state.clone() }
    }

    fn check_room_to_grow(&self) -> Result<(), Refusal> {
        if self.rows.iter().filter(|row| matches!(row.change, Change::State(_))).count() < MOST_STATES {
            return Ok(());
        }
        let why = tr!("this room has had too many offers");
        Err(Refusal::new(Refusal::TOO_MANY, why))
    }

    fn open_seat(&self, wanted: Option<usize>) -> Result<usize, Refusal> {
        let Some(seat) = wanted else {
            let first = self.state.standing.open_seats().next();
            return first.ok_or_else(|| conflict(tr!("every seat is taken")));
        };
        self.session.game().check_seat(seat).map_err(malformed)?;
        if !self.state.standing.is_open(seat) {
            return Err(conflict(tr!("that seat is taken")));
        }
        Ok(seat)
    }

    fn check_started(&self) -> Result<(), Text> {
        if self.session.has_started() {
            return Ok(());
        }
        Err(tr!("play starts when every seat is taken"))
    }

    fn command(&mut self, seat: usize, command: Command, now: u64) -> Result<(), Text> {
        self.check_started()?;
        let done = self.session.command(Actor::Seat(seat), command, now);
        self.note();
        done.map_err(|error| error.message().clone())
    }

    fn play(&mut self, seat: usize, ply: usize, input: &str, now: u64) -> Result<(), Refusal> {
        self.check_started().map_err(conflict)?;
        let game = self.session.game();
        // Every ply of a sealed turn names that turn, since the seats answer in any order.
        let is_same_turn = |other: usize| other == ply || (ply < other && self.turn_start(other) <= ply);
        let mut past = (ply..game.ply()).take_while(|&other| is_same_turn(other));
        let is_current = is_same_turn(game.ply());
        let early = self.early_move(seat).filter(|_| is_current);
        let is_early_again = early.is_some()
            && game.position().awaiting(seat).and_then(|ahead| ahead.interpret(input).ok()).as_deref() == early;
        if is_early_again || past.any(|ply| self.has_played(seat, ply, input)) {
            return Ok(());
        }
        if let Some(ahead) = self.ahead_for(seat).filter(|_| is_current) {
            let id = ahead.interpret(input).map_err(|error| Refusal::of(Refusal::ILLEGAL, &error))?;
            self.keep_early(seat, id);
            return Ok(());
        }
        match game.next() {
            Next::Over => Err(conflicting(not_now(Next::Over))),
            _ if !is_current => {
                let current = game.ply();
                Err(conflict(tr!("the game is at ply {current}, not {ply}", current, ply)))
            }
            next if next != Next::Person(seat) => Err(conflict(tr!("it is not your turn"))),
            _ => {
                let played = self.command(seat, Command::Play { input: input.to_owned() }, now);
                played.map_err(|why| Refusal::new(Refusal::ILLEGAL, why))
            }
        }
    }

    /// Only a seat's own choices count, or the answer would let it guess at others' secret moves.
    fn has_played(&self, seat: usize, ply: usize, input: &str) -> bool {
        let game = self.session.game();
        let then = game.position_at(ply);
        let had_left = game.departures_so_far().any(|departure| departure.seat == seat && departure.ply <= ply);
        let was_its_choice = then.turn() == Turn::Seat(seat) && !then.is_automatic() && !had_left;
        was_its_choice && then.interpret(input).ok().as_deref() == game.id_at(ply)
    }

    fn claim_game(&mut self, seat: usize, now: u64) -> Result<(), Refusal> {
        let may_claim = |&(absent, from): &(usize, u64)| absent != seat && from <= now;
        let Some((absent, _)) = self.claim().filter(may_claim).filter(|_| !self.session.game().has_left(seat)) else {
            return Err(conflict(tr!("nobody has abandoned the game")));
        };
        self.session.forfeit(absent, now).map_err(conflicting)?;
        self.note();
        Ok(())
    }

    fn seat_computer(&mut self, opponent: &str, seat: Option<usize>, now: u64) -> Result<(), Refusal> {
        let opponent = self.entry().opponent(opponent).map_err(malformed)?.id;
        let seat = self.open_seat(seat)?;
        let mut state = self.current_state();
        state.standing.players[seat] = opponent.into();
        self.set_state(state, now).map_err(malformed)
    }

    fn give_up_seat(&mut self, seat: usize, now: u64) -> Result<(), Refusal> {
        if self.session.has_started() {
            return Err(conflict(tr!("the game has started")));
        }
        let mut state = self.current_state();
        state.standing.names[seat] = None;
        state.tokens[seat] = None;
        self.set_state(state, now).map_err(malformed)
    }

    fn ask_for_rematch(&mut self, seat: usize, now: u64) -> Result<(), Refusal> {
        if self.phase() != Phase::Over {
            return Err(conflict(tr!("the game is not over")));
        }
        if self.state.rematch.contains(&seat) {
            return Ok(());
        }
        self.check_room_to_grow()?;
        let mut state = self.current_state();
        let who = self.session.game().player_name(seat);
        state.rematch.push(seat);
        state.standing.remark = Some(tr!("{who} wants a rematch."; who));
        self.set_state(state, now).map_err(conflicting)
    }

    fn decline_rematch(&mut self, seat: usize, now: u64) -> Result<(), Refusal> {
        if self.state.rematch.is_empty() || self.state.next.is_some() {
            return Err(conflict(tr!("no offer is waiting")));
        }
        let mut state = self.current_state();
        let who = self.session.game().player_name(seat);
        state.rematch.clear();
        state.standing.remark = Some(tr!("{who} wants no rematch."; who));
        self.set_state(state, now).map_err(conflicting)
    }

    /// Whether every person wants a rematch, and it has no room yet.
    pub fn needs_rematch(&self) -> bool {
        let agrees = |seat: usize| self.state.tokens[seat].is_none() || self.state.rematch.contains(&seat);
        !self.state.rematch.is_empty() && self.state.next.is_none() && (0..self.plan.seats).all(agrees)
    }

    /// Makes the room of the rematch, with everyone one seat on. It is to be stored before this one.
    ///
    /// # Errors
    /// If the game can no longer be started.
    pub fn rematch(&mut self, id: &str, (seed, date): (u64, &str), now: u64) -> Result<Host, Error> {
        fn moved_on<T>(mut seats: Vec<T>) -> Vec<T> {
            seats.rotate_right(1);
            seats
        }
        let Standing { players, names, .. } = self.session.standing();
        let standing = Standing { players: moved_on(players), names: moved_on(names), ..Standing::default() };
        let state = State { standing, tokens: moved_on(self.state.tokens.clone()), ..State::default() };
        let plan = Plan {
            seed,
            date: date.to_owned(),
            round: self.plan.round + 1,
            half_points: moved_on(self.half_points()),
            ..self.plan.clone()
        };
        let mut next = Host::empty(self.entry(), id, plan, self.limits, now)?;
        next.set_state(state, now + REMATCH_DELAY_MS)?;
        self.set_state(State { next: Some(id.to_owned()), ..self.current_state() }, now)?;
        Ok(next)
    }

    /// Each seat's score in the series, with this game once it is over.
    pub(super) fn half_points(&self) -> Vec<u32> {
        let mut points = self.plan.half_points.clone();
        let verdicts = self.session.game().outcome().map(|outcome| outcome.verdicts).unwrap_or_default();
        for (points, verdict) in points.iter_mut().zip(verdicts) {
            *points += match verdict {
                Verdict::Win => 2,
                Verdict::Draw => 1,
                Verdict::Loss => 0,
            };
        }
        points
    }

    /// Whether a person has taken a seat.
    pub(super) fn is_attended(&self) -> bool {
        self.state.tokens.iter().any(Option::is_some) || !self.state.standing.players.contains(&Player::Human)
    }
}
