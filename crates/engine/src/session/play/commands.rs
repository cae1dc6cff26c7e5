//! What people tell a session.

use serde::{Deserialize, Serialize};

use super::{Effect, OfferKind, Session};
use crate::base::{Error, ErrorKind, Text};
use crate::matches::{Next, not_now};
use crate::record::{Player, Reason};
use crate::session::refuse;
use crate::tr;

/// Who gives a command, or looks at the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Whoever holds the screen, who acts for every person in the game.
    Screen,
    /// The holder of one seat.
    Seat(usize),
    /// Someone who only watches.
    Spectator,
}

/// What a person asks for. A seat may play, resign, offer and decline; the rest is the screen's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Command {
    /// Plays a move, by its id or as it was typed.
    Play { input: String },
    /// Takes a seat, once the set-up has been seen.
    ChooseSeat { seat: usize },
    /// Gives up the game for a seat.
    Resign { seat: usize },
    /// Makes an offer for a seat, or accepts the one of that kind that stands.
    Offer { seat: usize, kind: OfferKind },
    /// Turns down or withdraws the offer that stands.
    Decline { seat: usize },
    /// Says that the screen has been passed to the seat in play.
    Reveal,
    /// Goes back to the person's last decision.
    Undo,
    /// Repeats what undo took back.
    Redo,
    /// Asks which move or seat is best.
    Hint,
    /// Notes that the person has opened something that tells the best moves.
    Consult,
    /// Gives a seat to another player.
    HandOver { seat: usize, player: Player },
    /// Holds a game that is going on by itself.
    Pause,
    /// Goes on after a pause, or after closing.
    Resume,
    /// Drops the pauses until a person is next asked.
    Skip,
    /// Sets how long an automated step stays.
    SetBeat { ms: u32 },
    /// Leaves the game: its clocks stop, and all is saved.
    Close,
}

impl Session {
    /// Carries out a command.
    ///
    /// # Errors
    /// If it is not this actor's to give, or not possible now. Only the time has then moved on.
    pub fn command(&mut self, actor: Actor, command: Command, now: u64) -> Result<(), Error> {
        self.set_time(now);
        let done = self.check_actor(actor, &command).and_then(|()| self.carry_out(command));
        self.go_on();
        done
    }

    /// Whether `actor` speaks for a seat that a person holds and has not left.
    pub(super) fn controls(&self, actor: Actor, seat: usize) -> bool {
        let is_person = self.game.players().get(seat) == Some(&Player::Human) && !self.game.has_left(seat);
        is_person && (actor == Actor::Screen || actor == Actor::Seat(seat))
    }

    fn check_actor(&self, actor: Actor, command: &Command) -> Result<(), Error> {
        let not_yours = || tr!("that seat is not yours");
        let cause = match (command, self.game.next()) {
            (Command::Resign { seat } | Command::Offer { seat, .. } | Command::Decline { seat }, _) => {
                (!self.controls(actor, *seat)).then(not_yours)
            }
            (Command::Play { .. }, Next::Person(seat)) => {
                (!self.controls(actor, seat)).then(|| tr!("it is not your turn"))
            }
            (Command::Play { .. }, _) => None,
            _ => (actor != Actor::Screen).then(|| tr!("that cannot be done in a room")),
        };
        cause.map_or(Ok(()), |cause| Err(Error::new(ErrorKind::BadPlayer, cause)))
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Error> {
        match command {
            // Nobody acts on a result that they have yet to see.
            Command::Play { .. } | Command::Resign { .. } if self.spin.is_some() => {
                return Err(not_now(Next::Automatic));
            }
            Command::Play { input } => self.take_step(|game| game.play(&input))?,
            Command::ChooseSeat { seat } => {
                self.game.choose_seat(seat)?;
                self.show_change();
            }
            Command::Resign { seat } => self.resign(seat)?,
            Command::Offer { seat, kind } => self.make_offer(seat, kind)?,
            Command::Decline { seat } => self.decline(seat)?,
            Command::Reveal => self.reveal(),
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Hint => self.ask_for_hint()?,
            Command::Consult => self.note_help(),
            Command::HandOver { seat, player } => self.hand_over(seat, player)?,
            Command::Pause if self.is_running() => self.pause(),
            Command::Pause => {}
            Command::Resume => self.resume(),
            Command::Skip => {
                self.resume();
                self.skipping = true;
            }
            Command::SetBeat { ms } => self.setting.beat_ms = ms,
            Command::Close => {
                self.pause();
                self.keep_all();
            }
        }
        Ok(())
    }

    fn pause(&mut self) {
        self.charge_clock();
        self.stop_thinking();
        self.paused = true;
    }

    fn resume(&mut self) {
        self.paused = false;
        self.fault = None;
    }

    /// Why nobody can resign now, if that is so.
    pub(super) fn why_not_resign(&self) -> Option<Text> {
        match self.game.next() {
            next @ (Next::Over | Next::ChooseSeat) => Some(not_now(next).message().clone()),
            _ if self.game.players().len() == 1 && self.game.entry().stake_option().is_some() => {
                Some(tr!("there is nobody to resign to; stop between rounds, and keep what you hold"))
            }
            _ => None,
        }
    }

    fn resign(&mut self, seat: usize) -> Result<(), Error> {
        match self.why_not_resign() {
            Some(why) => Err(refuse(why)),
            None => self.leave(seat, Reason::Resignation),
        }
    }

    /// Takes a seat out of the game, as a loser, and says so.
    ///
    /// # Errors
    /// If the game is over, or has no such seat.
    pub fn leave(&mut self, seat: usize, reason: Reason) -> Result<(), Error> {
        self.charge_clock();
        self.game.leave(seat, reason)?;
        self.offer = None;
        self.end_or_play_on();
        let who = self.game.position().seat_name(seat);
        let what = match reason {
            Reason::Resignation => tr!("{who} resigns."; who),
            Reason::Time => tr!("{who} is out of time."; who),
            _ => tr!("{who} has left the game."; who),
        };
        if self.game.next() != Next::Over {
            self.tell(tr!("{what} The others play on, and the computer stands in."; what));
        } else if self.game.players().len() > 1 {
            self.tell(what);
        }
        Ok(())
    }

    /// Follows up a seat's leaving, or an agreement.
    pub(super) fn end_or_play_on(&mut self) {
        self.note_new_line();
        self.show_change();
        if self.game.next() == Next::Over {
            self.effects.push_back(Effect::Finished);
        }
    }

    fn undo(&mut self) -> Result<(), Error> {
        if !self.game.can_undo() {
            return Err(refuse(tr!("Nothing to undo.")));
        }
        let endings = |session: &Session| (session.game.stop().is_some(), session.game.departures_so_far().count());
        let (before, was_over) = (endings(self), self.game.next() == Next::Over);
        self.game.undo();
        if endings(self) != before {
            self.note_new_line();
            self.game.mark_assisted();
        } else if self.game.clock().is_some() && !was_over && self.game.can_redo() {
            // The time of the moves comes back with them.
            self.game.mark_assisted();
        }
        self.show_travel();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Error> {
        if !self.game.redo() {
            return Err(refuse(tr!("Nothing to redo.")));
        }
        self.show_travel();
        Ok(())
    }

    pub(super) fn show_travel(&mut self) {
        self.game.set_turn_ms(0);
        self.offer = None;
        self.worths.fill(None);
        self.show_change();
        self.paused = self.would_run_away();
    }

    /// Once anything has been decided, a result is no longer a fair one against the last opponent.
    fn hand_over(&mut self, seat: usize, player: Player) -> Result<(), Error> {
        if self.game.players().get(seat) == Some(&player) {
            return Ok(());
        }
        self.charge_clock();
        self.game.set_player(seat, player)?;
        if self.game.decisions() > 0 || self.game.can_redo() {
            self.game.mark_assisted();
        }
        self.offer = None;
        self.worths[seat] = None;
        self.show_change();
        Ok(())
    }
}
