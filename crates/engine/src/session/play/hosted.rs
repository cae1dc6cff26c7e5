//! What a room needs of a session. One server plays each move; its other servers, its clients and
//! the same server after a restart copy what came of it.

use serde::{Deserialize, Serialize};

use super::{Abilities, Actor, Offer, Session, Setting, Task, View};
use crate::base::{Error, Text};
use crate::matches::{Match, Next};
use crate::record::{Departure, GameResult, Player, Reason, name_tag};
use crate::rules::Viewer;
use crate::scene::Scene;
use crate::tr;

/// All that a hosted session holds beside its steps and its running clock. None of it is secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    pub players: Vec<Player>,
    /// The name of the person in each seat, once it is taken.
    pub names: Vec<Option<String>>,
    pub departures: Vec<Departure>,
    /// The ending, if the rules did not cause it.
    pub stop: Option<GameResult>,
    /// The time spent on the turn in which that ending came.
    pub last_turn_ms: u32,
    pub offer: Option<Offer>,
    pub remark: Option<Text>,
}

impl Standing {
    pub fn is_open(&self, seat: usize) -> bool {
        self.players.get(seat) == Some(&Player::Human) && self.names.get(seat).is_none_or(Option::is_none)
    }

    pub fn open_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&seat| self.is_open(seat))
    }
}

impl Session {
    /// A hosted session that waits for its seats to be taken.
    pub(crate) fn waiting(game: Match) -> Session {
        let mut session = Session::open(game, Setting::hosted(), 0);
        session.leave_position();
        session.paused = true;
        session
    }

    /// Goes back to waiting, with `game` in place of all that was played.
    pub(crate) fn reset(&mut self, game: Match) {
        self.leave_position();
        self.game = game;
        self.offer = None;
        self.paused = true;
    }

    pub(crate) fn standing(&self) -> Standing {
        let seats = 0..self.game.players().len();
        Standing {
            players: self.game.players().to_vec(),
            names: seats.map(|seat| self.game.tags().get(&name_tag(seat)).cloned()).collect(),
            departures: self.game.departures_so_far().copied().collect(),
            stop: self.game.stop().cloned(),
            last_turn_ms: self.game.stop().map_or(0, |_| self.game.turn_ms()),
            offer: self.offer.clone(),
            remark: self.remark.clone(),
        }
    }

    /// Whether `standing`, which once held, still does. No seat changes hands during play.
    pub(crate) fn still_stands(&self, standing: &Standing) -> bool {
        self.offer == standing.offer
            && self.remark == standing.remark
            && self.game.stop() == standing.stop.as_ref()
            && self.game.departures_so_far().eq(&standing.departures)
    }

    /// Takes back every step after the first `ply`.
    pub(crate) fn copy_takeback(&mut self, ply: usize) {
        if ply < self.game.ply() {
            self.leave_position();
            self.game.take_back(ply);
        }
    }

    /// Takes a step that was taken elsewhere.
    pub(crate) fn copy_step(&mut self, id: &str, ms: u32) -> Result<(), Error> {
        self.game.make(id)?;
        self.game.set_move_ms(ms);
        self.leave_position();
        Ok(())
    }

    pub(crate) fn copy_standing(&mut self, standing: &Standing) -> Result<(), Error> {
        for (seat, player) in standing.players.iter().enumerate() {
            self.game.check_seat(seat)?;
            if self.game.players()[seat] != *player {
                self.game.set_player(seat, player.clone())?;
            }
            match standing.names.get(seat) {
                Some(Some(name)) => self.game.set_tag(&name_tag(seat), name),
                _ => self.game.remove_tag(&name_tag(seat)),
            }
        }
        self.game.set_departures(&standing.departures)?;
        if let Some(stop) = standing.stop.as_ref().filter(|_| self.game.next() != Next::Over) {
            self.game.end(stop.clone())?;
            self.game.set_turn_ms(standing.last_turn_ms);
            self.leave_position();
        }
        self.offer.clone_from(&standing.offer);
        self.remark.clone_from(&standing.remark);
        self.paused = standing.open_seats().next().is_some();
        Ok(())
    }

    /// Whether every seat is taken.
    pub(crate) fn has_started(&self) -> bool {
        !self.paused || self.fault.is_some()
    }

    /// When the present turn came into view, or its clock started.
    pub(crate) fn turn_began(&self) -> u64 {
        self.running_since.map_or(self.visible_at, |since| since.saturating_sub(self.game.turn_ms().into()))
    }

    /// Sets the game going, in a turn that began at `began`.
    pub(crate) fn go_on_from(&mut self, began: u64, now: u64) {
        self.now = self.now.max(now);
        self.visible_at = began;
        self.ready_at = began;
        self.running_since = self.timed_seat().map(|_| began);
        if self.running_since.is_some() {
            self.game.set_turn_ms(0);
        }
        self.go_on();
    }

    /// Starts the clock that has just been set running so much later.
    pub(crate) fn delay_clock(&mut self, ms: u32) {
        self.running_since = self.running_since.map(|since| since + u64::from(ms));
    }

    /// Each seat's time at `now`, and how long after it the clock of the seat in play starts to run.
    pub(crate) fn clocks_at(&self, now: u64) -> (Option<Vec<u64>>, Option<u64>) {
        let runs_from = self.running_since.map(|since| since.max(self.now));
        let left = |seat: usize| {
            let from = runs_from.filter(|_| self.timed_seat() == Some(seat));
            Some(self.time_left(seat)?.saturating_sub(from.map_or(0, |from| now.saturating_sub(from))))
        };
        ((0..self.game.players().len()).map(left).collect(), runs_from.map(|from| from.saturating_sub(now)))
    }

    /// A seed serves for one draw, so that the draws seen say nothing of those to come.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
    }

    /// The question that waits for an opponent's answer.
    pub(crate) fn task(&self) -> Option<&Task> {
        self.question.as_ref().filter(|question| question.answer.is_none()).map(|question| &question.task)
    }

    pub(crate) fn fault(&self) -> Option<&Text> {
        self.fault.as_ref()
    }

    /// Takes a seat that has stayed away out of the game.
    pub(crate) fn forfeit(&mut self, seat: usize, now: u64) -> Result<(), Error> {
        self.set_time(now);
        self.leave(seat, Reason::Forfeit)?;
        self.go_on();
        Ok(())
    }

    /// Ends the game level, for a reason of the server's.
    pub(crate) fn call_off(&mut self, why: Text) -> Result<(), Error> {
        self.game.agree_draw()?;
        self.offer = None;
        self.end_or_play_on();
        self.tell(why);
        Ok(())
    }

    /// The view in a room, where nobody moves until every seat is taken.
    pub(crate) fn room_view(&self, actor: Actor) -> View {
        let mut view = self.view(actor);
        if self.has_started() {
            return view;
        }
        for seat in self.standing().open_seats() {
            view.seats[seat].player_name = tr!("Open seat");
        }
        let viewer = view.you.map_or(Viewer::Spectator, Viewer::Seat);
        View {
            scene: Scene { prompt: None, ..self.game.position().view(viewer) },
            moves: Vec::new(),
            status: tr!("Waiting for players"),
            paused: false,
            can: Abilities::default(),
            ..view
        }
    }
}
