//! Draws and takebacks, which need every seat's consent.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::base::{Error, Text};
use crate::matches::{Next, Step, not_now};
use crate::opponents::Worth;
use crate::record::Player;
use crate::rules::{Turn, Viewer};
use crate::session::refuse;
use crate::tr;

/// The computer takes a draw when it expects less than this.
const WORTH_A_DRAW: f64 = -0.2;
/// After this many moves it takes one in a level game too.
const LONG_GAME: usize = 60;
const LEVEL: f64 = 0.1;

/// What can be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OfferKind {
    /// To end the game level.
    Draw,
    /// To go back to before the last move of the seat that asks.
    Takeback,
}

/// An offer that waits for an answer. It lapses when a seat that has not agreed moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// What is offered.
    pub kind: OfferKind,
    /// The seats that want it, starting with the one that made it.
    pub agreed: Vec<usize>,
}

impl Session {
    /// Why a seat cannot make or accept an offer now, if that is so.
    pub(super) fn why_not_offer(&self, seat: usize, kind: OfferKind) -> Option<Text> {
        let standing = self.offer.as_ref().filter(|offer| offer.kind == kind);
        match self.game.next() {
            next @ (Next::Over | Next::ChooseSeat) => Some(not_now(next).message().clone()),
            _ if self.game.players().len() < 2 => Some(tr!("there is nobody to agree with")),
            _ if standing.is_some_and(|offer| offer.agreed.contains(&seat)) => {
                Some(tr!("the offer is waiting for an answer"))
            }
            _ if kind == OfferKind::Takeback && standing.is_none() => self.takeback_ply(seat).err(),
            _ => None,
        }
    }

    pub(super) fn make_offer(&mut self, seat: usize, kind: OfferKind) -> Result<(), Error> {
        if let Some(why) = self.why_not_offer(seat, kind) {
            return Err(refuse(why));
        }
        if let Some(offer) = self.offer.as_mut().filter(|offer| offer.kind == kind) {
            offer.agreed.push(seat);
        } else {
            self.offer = Some(Offer { kind, agreed: vec![seat] });
            let who = self.game.position().seat_name(seat);
            self.tell(match kind {
                OfferKind::Draw => tr!("{who} offers a draw."; who),
                OfferKind::Takeback => tr!("{who} asks to take a move back."; who),
            });
        }
        self.let_computers_answer_offer();
        Ok(())
    }

    pub(super) fn decline(&mut self, seat: usize) -> Result<(), Error> {
        if self.offer.is_none() {
            return Err(refuse(tr!("no offer is waiting")));
        }
        self.drop_offer(seat);
        Ok(())
    }

    fn drop_offer(&mut self, seat: usize) {
        let Some(offer) = self.offer.take() else { return };
        let who = self.game.position().seat_name(seat);
        self.tell(match offer.kind {
            _ if offer.agreed.contains(&seat) => tr!("{who} withdraws the offer."; who),
            OfferKind::Draw => tr!("{who} declines the draw."; who),
            OfferKind::Takeback => tr!("{who} declines the takeback."; who),
        });
    }

    /// Any step ends a request for a takeback, and another seat's move turns a draw down.
    pub(super) fn lapse_offer(&mut self, step: &Step) {
        let Some(offer) = &self.offer else { return };
        match step.mover {
            _ if offer.kind == OfferKind::Takeback || self.game.next() == Next::Over => self.offer = None,
            Turn::Seat(seat) if !step.automated && !offer.agreed.contains(&seat) && !self.game.has_left(seat) => {
                self.offer = None;
            }
            _ => {}
        }
    }

    /// Each computer answers by what it thought of its last move, once it has stopped thinking.
    /// An offer that everyone has agreed to is then carried out.
    pub(super) fn let_computers_answer_offer(&mut self) {
        let Some(mut offer) = self.offer.clone() else { return };
        let seats: Vec<usize> = (0..self.game.players().len()).filter(|&seat| !self.game.has_left(seat)).collect();
        for &seat in &seats {
            let is_thinking = self.game.next() == Next::Opponent(seat) && !self.has_answer();
            if self.game.players()[seat] == Player::Human || offer.agreed.contains(&seat) {
                continue;
            }
            match offer.kind {
                OfferKind::Draw if is_thinking => {}
                OfferKind::Draw if !self.worths[seat].is_some_and(|worth| self.is_worth_a_draw(worth)) => {
                    return self.drop_offer(seat);
                }
                _ => offer.agreed.push(seat),
            }
        }
        if !seats.iter().all(|seat| offer.agreed.contains(seat)) {
            self.offer = Some(offer);
        } else if let Err(cause) = self.carry_out_offer(&offer) {
            self.fail(cause);
        }
    }

    fn is_worth_a_draw(&self, worth: Worth) -> bool {
        let is_level = if worth.exact { worth.score <= 0.0 } else { self.game.decisions() >= LONG_GAME };
        worth.score < WORTH_A_DRAW || is_level && worth.score < LEVEL
    }

    fn carry_out_offer(&mut self, offer: &Offer) -> Result<(), Text> {
        self.offer = None;
        match offer.kind {
            OfferKind::Draw => {
                self.charge_clock();
                self.game.agree_draw().map_err(|refusal| refusal.message().clone())?;
                self.end_or_play_on();
            }
            OfferKind::Takeback => {
                self.game.take_back(self.takeback_ply(offer.agreed[0])?);
                self.show_travel();
                self.tell(tr!("The move is taken back."));
            }
        }
        Ok(())
    }

    /// Where a takeback for a seat would go: never past luck, a secret or a seat's leaving.
    fn takeback_ply(&self, seat: usize) -> Result<usize, Text> {
        let last_departure = self.game.departures_so_far().map(|departure| departure.ply).max().unwrap_or(0);
        let Some(ply) = self.game.last_decision_of(seat).filter(|&ply| ply >= last_departure) else {
            return Err(tr!("there is no move to take back"));
        };
        let steps = self.game.steps(ply..self.game.ply(), Viewer::Spectator);
        let then = self.game.position_at(ply);
        let has_secret = || then.hides_from(Viewer::Spectator);
        if steps.iter().any(|step| step.mover == Turn::Chance || step.id.is_none()) || has_secret() {
            return Err(tr!("a move cannot be taken back past luck or a secret"));
        }
        Ok(ply)
    }
}
