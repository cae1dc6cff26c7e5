//! Taking steps: a person's move, an opponent's answer, a chore or a draw.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{CHECKPOINT_SPACING, Match, Next, NodeId, Step};
use crate::base::{Error, ErrorKind, Rng, Text};
use crate::opponents::Level;
use crate::record::{GameResult, Player, Reason, Record, Seating};
use crate::rules::{Position, Turn, Viewer};
use crate::tr;

/// Marks the moment at which a [`Request`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(u64);

/// A question for an opponent. It borrows nothing, so it can go to another thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// To hand back with the answer.
    pub ticket: Ticket,
    /// The seat in play.
    pub seat: usize,
    /// The id of the opponent to ask.
    pub opponent: String,
    /// The position, redealt for the seat.
    pub position: Position,
    /// A seed for the search, from which the luck to come cannot be read.
    pub seed: u64,
}

impl Match {
    /// Plays the move that the person in play chose or typed; see [`Position::interpret`].
    ///
    /// # Errors
    /// If it is not a person's turn, or the move is not legal.
    pub fn play(&mut self, input: &str) -> Result<Step, Error> {
        match self.next() {
            Next::Person(_) => self.force(&self.position.interpret(input)?),
            other => Err(not_now(other)),
        }
    }

    /// Takes one automated step: the lone chore, or a draw.
    ///
    /// # Errors
    /// If the match waits for something else.
    pub fn advance(&mut self) -> Result<Step, Error> {
        let next = self.next();
        if next != Next::Automatic {
            return Err(not_now(next));
        }
        let here = self.here();
        let id = self.automatic_move(&self.position, Some(here), self.ply, self.history.node(here).draws);
        self.force(&id.ok_or_else(crate::rules::no_move)?)
    }

    /// The move by which `position` advances, after `ply` moves and `draws` draws. It is at `node`
    /// if the history has got so far.
    fn automatic_move(&self, position: &Position, node: Option<NodeId>, ply: usize, draws: u32) -> Option<String> {
        // Luck that is on record is met again, even where a seed did not make it.
        let recorded = node.and_then(|node| {
            let followed = self.line.get(ply).copied().filter(|&next| self.history.node(next).parent == node);
            followed.or_else(|| self.history.children(node).next())
        });
        match recorded {
            Some(next) => Some(self.history.node(next).id.to_string()),
            None => position.draw(&mut Rng::stream(self.seed, draws.into())),
        }
    }

    /// The position at which the game will next wait for somebody. The match stays as it is.
    pub(crate) fn position_at_rest(&self) -> Position {
        /// Rules that never rest must not hang a session.
        const MOST_STEPS: usize = 1000;
        let mut position = self.position.clone();
        let mut node = Some(self.here());
        let mut draws = self.history.node(self.here()).draws;
        for ply in self.ply..self.ply + MOST_STEPS {
            if self.stop().is_some() || !position.is_automatic() {
                break;
            }
            let Some(id) = self.automatic_move(&position, node, ply, draws) else { break };
            draws += u32::from(position.turn() == Turn::Chance);
            node = node.and_then(|node| self.history.child(node, &id));
            if position.play(&id).is_err() {
                break;
            }
        }
        position
    }

    /// Seats the person, once they have seen the set-up.
    ///
    /// # Errors
    /// If the match waits for something else, or there is no such seat.
    pub fn choose_seat(&mut self, seat: usize) -> Result<(), Error> {
        let next = self.next();
        let person = self.only_person().filter(|_| next == Next::ChooseSeat).ok_or_else(|| not_now(next))?;
        self.check_seat(seat)?;
        self.players.swap(person, seat);
        self.seating = Seating::Chosen;
        self.revision += 1;
        Ok(())
    }

    /// The question for the opponent in play, if one is.
    pub fn request(&self) -> Option<Request> {
        match self.next() {
            Next::Opponent(seat) if self.has_left(seat) => Some(self.request_for(seat, Level::Medium.id().to_owned())),
            Next::Opponent(seat) => Some(self.request_for(seat, self.players[seat].to_string())),
            _ => None,
        }
    }

    /// The question that gets the person in play a hint, if one is. It marks the game as assisted.
    pub fn hint(&mut self) -> Option<Request> {
        let Next::Person(seat) = self.next() else {
            return None;
        };
        self.assisted = true;
        Some(self.request_for(seat, Level::Best.id().to_owned()))
    }

    /// Marks this moment. It changes with every move, undo or change of seats.
    pub fn ticket(&self) -> Ticket {
        let mut hasher = DefaultHasher::new();
        (self.revision, self.seed, &self.players, self.position.fingerprint()).hash(&mut hasher);
        Ticket(hasher.finish())
    }

    /// Plays an opponent's answer to a request.
    ///
    /// # Errors
    /// [`ErrorKind::LateAnswer`] if the match has changed since; or if the move is not legal.
    pub fn answer(&mut self, ticket: Ticket, id: &str) -> Result<Step, Error> {
        if ticket != self.ticket() {
            let message = tr!("the position has changed since");
            return Err(Error::new(ErrorKind::LateAnswer, message));
        }
        self.force(id)
    }

    /// Plays any legal move by its exact id, whoever's turn it is, chance included. For study and
    /// for setting up games.
    ///
    /// # Errors
    /// If it is not legal, or the record is full.
    pub fn force(&mut self, id: &str) -> Result<Step, Error> {
        let before = self.position.clone();
        self.make(id)?;
        Ok(self.step(&before, self.ply, self.viewer()))
    }

    /// [`force`](Match::force) without the cost of telling the step.
    pub(crate) fn make(&mut self, id: &str) -> Result<(), Error> {
        let parent = self.here();
        let known = self.history.child(parent, id);
        if known.is_none() && self.history.size() >= Record::MAX_MOVES {
            return Err(crate::record::too_many_moves());
        }
        let mover = self.position.turn();
        let automated = self.position.play_choice(id)?.automated;
        let node = known.unwrap_or_else(|| self.history.add(parent, id));
        self.history.describe(node, mover, automated);
        if self.branched_at.is_none() && self.line.get(self.ply) != Some(&node) {
            self.history.promote(node);
        }
        self.follow(node);
        self.ply += 1;
        if self.ply == self.checkpoints.len() * CHECKPOINT_SPACING {
            self.checkpoints.push(self.position.clone());
        }
        if !automated && self.seating == Seating::Open {
            self.seating = Seating::Fixed;
        }
        self.revision += 1;
        Ok(())
    }

    /// Ends the game here, lost by `seat` and by any seat that has left.
    ///
    /// # Errors
    /// If the game is over, or there is no such seat.
    pub fn resign(&mut self, seat: usize) -> Result<(), Error> {
        self.check_seat(seat)?;
        self.end(GameResult::new(Reason::Resignation, self.scores_without(seat)))
    }

    /// Ends the game here, for a reason outside the rules.
    ///
    /// # Errors
    /// If the game is over, or `result` is not such an ending with a score for each seat.
    pub fn end(&mut self, result: GameResult) -> Result<(), Error> {
        if self.next() == Next::Over {
            return Err(not_now(Next::Over));
        }
        super::storage::check_stop(&result, self.players.len())?;
        let here = self.here();
        self.history.stops.insert(here, result);
        self.cut_line();
        self.branched_at = self.branched_at.map(|_| NodeId::MAX);
        self.revision += 1;
        Ok(())
    }

    /// The ending outside the rules that holds here, if there is one.
    pub(crate) fn stop(&self) -> Option<&GameResult> {
        let here = self.here();
        self.history.stops.get(&here).filter(|_| self.ply == self.line.len() && self.branched_at != Some(here))
    }

    pub(crate) fn request_for(&self, seat: usize, opponent: String) -> Request {
        // Counted down from the top, so that no stream is also one of the draws.
        let mut rng = Rng::stream(self.seed, u64::MAX - self.ply as u64);
        let position = self.position.redeal(Viewer::Seat(seat), &mut rng);
        Request { ticket: self.ticket(), seat, opponent, position, seed: rng.next_u64() }
    }

    /// Whether a person made this move, or anyone did in a game with no person.
    pub(super) fn is_decision(&self, node: NodeId) -> bool {
        let node = self.history.node(node);
        let watched = || !self.players.contains(&Player::Human) && node.mover != Turn::Chance;
        !node.automated && (self.is_person(node.mover) || watched())
    }
}

pub(crate) fn not_now(next: Next) -> Error {
    let message: Text = match next {
        Next::Person(_) => tr!("the game is waiting for your move"),
        Next::Opponent(_) => tr!("it is the computer's turn"),
        Next::Automatic => tr!("the game is taking a step by itself"),
        Next::ChooseSeat => tr!("choose your seat first"),
        Next::Over => tr!("the game is over"),
    };
    Error::new(ErrorKind::IllegalMove, message)
}
