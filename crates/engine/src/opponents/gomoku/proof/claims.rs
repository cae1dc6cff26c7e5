//! The provers in play. They add the win by fours that the search may miss, and a result that the
//! search claims stays exact only if they prove it, since the search leaves out distant defences.

use std::fmt::Display;

use super::super::board::{Board, Colour};
use super::super::player::cell_of;
use super::budget::Budget;
use super::forcing::is_threatened;
use super::{by_fours, threats, variations};
use crate::base::Sort;
use crate::games::gomoku::{Color, Gomoku, Move, Stage};
use crate::opponents::{Advice, Line, Search, Worth};
use crate::rules::{Game, Turn, after, legal_moves};

/// The most nodes for a win by fours, and for the search's claims, in one decision.
const MOST_NODES: u64 = 50_000;
/// The claims get this many nodes however little memory there is.
const LEAST_NODES: u64 = 5_000;
/// With a win in hand, the search looks this long for a quicker one.
const QUICKER_WIN_NODES: u64 = 20_000;
/// The worth of a result that the search finds forced and the provers cannot confirm.
const UNPROVED: f64 = 0.999;

/// Runs `think`, which gets the nodes that it may search, and amends its advice and its reports.
/// `board` holds `position`, and there is memory for `room` nodes of proof.
pub fn think_with_proofs(
    position: &Gomoku,
    board: Board,
    search: &mut Search<'_>,
    nodes: u64,
    room: u64,
    think: impl FnOnce(&mut Search<'_>, u64) -> Option<Advice<Move>>,
) -> Option<Advice<Move>> {
    let (stop, lines) = (search.stop_signal(), search.lines_wanted());
    let budget = Budget::new(MOST_NODES.min(nodes / 4), &stop);
    let provers = [0, 1].map(threats::Prover::new);
    let mut claims = Claims { position, board, budget, provers, lines, by_fours: None };
    claims.look_for_fours();

    // A search for one line ends soon after it finds a result, and so leaves nodes over.
    let fours_nodes = claims.budget.spent;
    let room = room.clamp(LEAST_NODES, MOST_NODES);
    let reserve = if lines > 1 || claims.by_fours.is_some() || nodes == u64::MAX { room.min(nodes / 8) } else { 0 };
    claims.budget.limit = fours_nodes + reserve;
    let mut share = if nodes == u64::MAX { nodes } else { nodes - claims.budget.limit };
    if claims.by_fours.is_some() && lines == 1 {
        share = share.min(QUICKER_WIN_NODES);
    }
    let amend = &mut |report| claims.amend(report, |mv| mv.to_string());
    let advice = search.amending(amend, |search| think(search, share))?;
    claims.budget.limit = nodes.saturating_sub(advice.nodes).min(fours_nodes + room);
    Some(claims.amend(advice, |mv| mv))
}

/// The advice of a level that does without the provers.
pub fn without_claims(mut advice: Advice<Move>) -> Advice<Move> {
    advice.lines.iter_mut().filter(|line| line.value.exact).for_each(|line| line.value = unproved(line.value));
    advice
}

fn unproved(claim: Worth) -> Worth {
    Worth::estimate(claim.score * UNPROVED)
}

struct Claims<'a> {
    position: &'a Gomoku,
    board: Board,
    budget: Budget<'a>,
    /// By the colour that attacks.
    provers: [threats::Prover; 2],
    lines: usize,
    by_fours: Option<Vec<Move>>,
}

fn is_win(worth: Worth) -> bool {
    worth.exact && worth.score > 0.0
}

impl Claims<'_> {
    fn look_for_fours(&mut self) {
        if self.position.stage() == Stage::Playing
            && let Ok(Some(plan)) = by_fours(&mut self.board, &mut self.budget)
        {
            self.by_fours = Some(variations::main_line(&plan, self.position));
        }
    }

    fn amend<M: Display + Clone + PartialEq>(&mut self, mut advice: Advice<M>, convert: fn(Move) -> M) -> Advice<M> {
        let mut is_lost = false;
        for (rank, line) in advice.lines.iter_mut().enumerate().filter(|(_, line)| line.value.exact) {
            let first = line.moves.first().and_then(|first| self.position.find_move(&first.to_string()));
            if first.is_some_and(|first| self.confirms(first.mv, line.value, rank == 0)) {
                is_lost |= rank == 0 && line.value.score < 0.0;
            } else if is_lost {
                line.value.plies = None;
            } else {
                line.value = unproved(line.value);
            }
        }
        if let Some(moves) = &self.by_fours {
            let worth = Worth::exact(1.0, Some(moves.len() as u32));
            let line = Line::new(moves.iter().copied().map(convert).collect(), worth);
            match advice.lines.iter_mut().find(|known| known.moves.first() == line.moves.first()) {
                Some(known) if is_win(known.value) && known.value.plies <= worth.plies => {}
                Some(known) => *known = line,
                None => advice.lines.push(line),
            }
        }
        advice.lines.order_by_key(|line| line.value.plies.filter(|_| is_win(line.value)).unwrap_or(u32::MAX));
        if let Some(win) = advice.lines.first().filter(|line| is_win(line.value)) {
            advice.best = win.moves[0].clone();
        }
        advice.lines.truncate(self.lines);
        advice.nodes += self.budget.spent;
        advice
    }

    /// Whether a move's worth can be proved. To call the best move lost is to say so of them all.
    fn confirms(&mut self, mv: Move, worth: Worth, is_best: bool) -> bool {
        let position = self.position;
        let (Some(plies), Stage::Playing) = (worth.plies, position.stage()) else { return false };
        let stones = plies.min(threats::ANY_LENGTH.into()) as u16;
        let winner = if worth.score > 0.0 { position.to_move() } else { position.to_move().other() };
        if is_best && worth.score < 0.0 {
            self.wins(position, winner, stones)
        } else {
            self.wins_after(position, mv, winner, stones)
        }
    }

    fn wins_after(&mut self, position: &Gomoku, mv: Move, winner: Color, stones: u16) -> bool {
        let next = after(position, mv);
        if next.turn() == Turn::Over {
            return next.score(next.seat_of(winner)) > 0;
        }
        let mover = self.board.mover();
        if let Move::Place(point) = mv {
            self.board.place(cell_of(point), mover);
        }
        self.board.set_mover(next.to_move() as Colour);
        let wins = self.wins(&next, winner, stones.saturating_sub(1));
        if let Move::Place(_) = mv {
            self.board.lift();
        }
        self.board.set_mover(mover);
        wins
    }

    /// Whether `winner` is proved to make five within `stones`, from a position that is on the board.
    fn wins(&mut self, position: &Gomoku, winner: Color, stones: u16) -> bool {
        if position.to_move() != winner {
            let pass = position.find_move(&Move::Pass.to_string());
            let can_draw = pass.is_some_and(|pass| after(position, pass.mv).turn() == Turn::Over);
            // After a quiet move nothing narrows the defences, so each needs a proof of its own.
            if can_draw || !is_threatened(&mut self.board) {
                return legal_moves(position)
                    .iter()
                    .all(|reply| self.budget.spend().is_ok() && self.wins_after(position, reply.mv, winner, stones));
            }
        }
        matches!(self.provers[winner as Colour].prove(&mut self.board, stones, &mut self.budget), Ok(Some(_)))
    }
}
