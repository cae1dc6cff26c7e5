//! Weighing a game's decisions, one a call.

use super::{Review, judge};
use crate::base::Error;
use crate::games::Gomoku;
use crate::games::gomoku::Point;
use crate::matches::Match;
use crate::opponents::{Advice, Computer, Level, Line, Search, Worth};
use crate::rules::{Position, Turn, Viewer};

/// A move that seems to give away this much is looked at again, more deeply.
const SUSPECT: f64 = 0.15;
/// How many rivals to a suspect move are tried.
const RIVALS: usize = 3;
const DEEPER: u64 = 3;

/// What is known of one position in which a seat chose.
#[derive(Debug)]
pub(super) struct Finding {
    pub ply: usize,
    pub seat: usize,
    /// The best line, which may start with the move played.
    pub best: Line<String>,
    /// The worth of the move played, before any luck that followed it.
    pub played: Option<Worth>,
    pub luck: Option<Luck>,
    /// Whether it is part of an opening in which the other side may still choose.
    pub is_opening: bool,
}

/// What chance did between one decision and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Luck {
    /// The number of its last move.
    pub step: usize,
    pub expected: Worth,
    pub met: Worth,
}

/// A review in progress. It weighs one decision a [`step`](Reviewer::step), so that the caller can
/// show progress and give up at any time. The same game and budget give the same review.
#[derive(Debug)]
pub struct Reviewer {
    game: Match,
    ids: Vec<String>,
    computer: Computer,
    nodes: Option<u64>,
    /// The plies at which a seat chooses, and those of the chance moves.
    decisions: Vec<usize>,
    draws: Vec<usize>,
    /// Whether a seat ever chooses without seeing everything.
    has_secrets: bool,
    done: usize,
    /// From the last move backwards, so that what a later position proves is known earlier.
    findings: Vec<Finding>,
}

impl Reviewer {
    /// Starts to review the main line.
    ///
    /// # Errors
    /// If the game has no `best` opponent.
    pub fn new(game: &Match) -> Result<Reviewer, Error> {
        let mut game = game.clone();
        game.keep_main_line();
        game.follow_main_line();
        game.seek(usize::MAX);
        let ids: Vec<String> = game.line().map(str::to_owned).collect();
        let (mut decisions, mut draws) = (Vec::new(), Vec::new());
        let mut has_secrets = false;
        let mut position = game.position_at(0);
        for ply in 0..=ids.len() {
            match position.turn() {
                Turn::Seat(seat) if !position.is_automatic() => {
                    decisions.push(ply);
                    has_secrets = has_secrets || position.hides_from(Viewer::Seat(seat));
                }
                Turn::Chance if !decisions.is_empty() => draws.push(ply),
                _ => {}
            }
            if let Some(id) = ids.get(ply) {
                position.play(id)?;
            }
        }
        let computer = game.entry().computer(Level::Best.id())?;
        Ok(Reviewer { game, ids, computer, nodes: None, decisions, draws, has_secrets, done: 0, findings: Vec::new() })
    }

    /// Sets the nodes to search in each position, in place of the opponent's own modest budget.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Reviewer {
        Reviewer { nodes: Some(nodes), ..self }
    }

    /// How many decisions have been weighed, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.decisions.len())
    }

    /// Weighs one more decision. Returns whether there was one left.
    pub fn step(&mut self) -> bool {
        let Some(index) = self.decisions.len().checked_sub(self.done + 1) else {
            return false;
        };
        let next = self.decisions.get(index + 1).copied().unwrap_or(self.ids.len());
        let finding = self.weigh(self.decisions[index], next);
        self.findings.extend(finding);
        self.done += 1;
        true
    }

    /// Weighs the decisions that are left, and gives the review.
    pub fn finish(mut self) -> Review {
        while self.step() {}
        self.findings.reverse();
        judge::review(&self.game, &self.ids, &self.findings, !self.draws.is_empty())
    }

    fn weigh(&mut self, ply: usize, next: usize) -> Option<Finding> {
        let position = self.game.position_at(ply);
        let Turn::Seat(seat) = position.turn() else { return None };
        // In a duel without luck, a move is worth what the next position is. Elsewhere only the
        // opponent can tell a move's worth from the luck after it.
        let is_duel = position.seats() == 2 && self.draws.is_empty() && !self.has_secrets;
        let wanted = if is_duel { 1 } else { position.move_ids().len() };
        let advice = self.think(&position, wanted, self.nodes)?;
        let mut best = advice.lines.first()?.clone();
        let is_opening = position.downcast::<Gomoku>().is_some_and(Gomoku::is_opening);
        let Some(id) = self.ids.get(ply).cloned() else {
            return Some(Finding { ply, seat, best, played: None, luck: None, is_opening });
        };
        let last_draw = self.draws_between(ply, next).last().copied();
        let outcome = self.worth_at(next, seat).map(|worth| later_by(worth, next - ply));
        let listed = advice.lines.iter().find(|line| line.moves.first() == Some(&id)).map(|line| line.value);
        // What came of a move tells its worth only if the seat could have known it.
        let hindsight = outcome.filter(|_| last_draw.is_none() && !self.has_secrets);
        let played =
            if is_duel { listed.filter(|worth| worth.exact).or(hindsight).or(listed) } else { listed.or(hindsight) };

        if let Some(played) = played {
            let suspect = best.value.score - played.score >= SUSPECT || is_proved_loss(played);
            // Only the stone that completes what the other side chooses from can leave it unfair.
            let goes_on = is_opening && self.game.position_at(next).turn() == Turn::Seat(seat) && is_stone(&id);
            if goes_on {
                best = Line::new(vec![id.clone()], played);
            } else if is_duel && suspect && !best.value.exact {
                best = self.find_better(&position, seat, &id, played, advice.nodes);
            }
            if best.value.score <= played.score || best.moves.first() == Some(&id) {
                best = Line::new(vec![id], if best.value.exact && !played.exact { best.value } else { played });
            }
        }
        let luck = match (last_draw, played, outcome) {
            (Some(draw), Some(played), Some(met)) => Some(self.luck(ply, draw, seat, played, met)),
            _ => None,
        };
        Some(Finding { ply, seat, best, played, luck, is_opening })
    }

    /// The plies of the chance moves that come after the decision at `ply` and before the ply `end`.
    fn draws_between(&self, ply: usize, end: usize) -> &[usize] {
        let before = |ply: usize| self.draws.partition_point(|&draw| draw < ply);
        &self.draws[before(ply)..before(end)]
    }

    /// The luck between a move at `ply` that was worth `played`, and the last `draw` after it.
    fn luck(&mut self, ply: usize, draw: usize, seat: usize, played: Worth, met: Worth) -> Luck {
        // A surprise may be the opponent's misjudgement, which is not the player's luck.
        let is_only_draw = self.draws_between(ply, draw).is_empty();
        let recount = is_only_draw && (met.score - played.score).abs() >= SUSPECT && played.score.abs() <= 1.0;
        let mean = if recount { self.mean_of_draw(draw, seat) } else { None };
        Luck { step: draw + 1, expected: mean.map_or(played, Worth::estimate), met }
    }

    /// What a draw is worth to a seat on average, if each outcome leads to a choice or to the end.
    fn mean_of_draw(&mut self, ply: usize, seat: usize) -> Option<f64> {
        let position = self.game.position_at(ply);
        let (mut sum, mut weights) = (0.0, 0.0);
        for outcome in position.moves() {
            let mut next = position.clone();
            next.play(&outcome.id).ok()?;
            let worth = match next.turn() {
                Turn::Seat(mover) => {
                    for_seat(self.think(&next, 1, self.nodes)?.lines.first()?.value, mover, seat, next.seats())?
                }
                _ => ended(next.scores()?[seat]),
            };
            let weight = f64::from(outcome.weight?);
            (sum, weights) = (sum + weight * worth.score, weights + weight);
        }
        Some(sum / weights)
    }

    /// The best rival to a suspect move that survives a search from the other side, where forced
    /// wins are far easier to see; or else the move itself.
    fn find_better(&mut self, position: &Position, seat: usize, id: &str, played: Worth, nodes: u64) -> Line<String> {
        let mut best = Line::new(vec![id.to_owned()], played);
        let deeper = self.nodes.unwrap_or(nodes).max(1000).saturating_mul(DEEPER);
        let rivals = self.think(position, RIVALS + 1, Some(deeper)).map(|advice| advice.lines).unwrap_or_default();
        for mut rival in rivals.into_iter().filter(|line| line.moves.first().is_some_and(|first| first != id)) {
            if !rival.value.exact {
                rival = self.answer(position, seat, &rival.moves[0]).unwrap_or(rival);
            }
            if rival.value.score > best.value.score {
                best = rival;
            }
            if best.value.score - played.score >= SUSPECT {
                break;
            }
        }
        best
    }

    /// A move with the best answer to it.
    fn answer(&mut self, position: &Position, seat: usize, id: &str) -> Option<Line<String>> {
        let mut next = position.clone();
        next.play(id).ok()?;
        let Turn::Seat(mover) = next.turn() else { return None };
        let reply = self.think(&next, 1, self.nodes)?.lines.into_iter().next()?;
        let worth = later_by(for_seat(reply.value, mover, seat, 2)?, 1);
        Some(Line::new([id.to_owned()].into_iter().chain(reply.moves).collect(), worth))
    }

    /// What the position at `ply`, which has been weighed or is the end, is worth to a seat.
    fn worth_at(&self, ply: usize, seat: usize) -> Option<Worth> {
        match self.findings.last().filter(|later| later.ply == ply) {
            Some(later) => for_seat(later.best.value, later.seat, seat, self.game.players().len()),
            None => self.game.position().scores().filter(|_| ply == self.ids.len()).map(|scores| ended(scores[seat])),
        }
    }

    fn think(&mut self, position: &Position, lines: usize, nodes: Option<u64>) -> Option<Advice<String>> {
        let search = Search::new(0).lines(lines);
        let mut search = if let Some(nodes) = nodes { search.nodes(nodes) } else { search };
        self.computer.think(position, &mut search).ok()
    }
}

fn is_stone(id: &str) -> bool {
    id.rsplit(':').next().and_then(Point::from_id).is_some() && !id.starts_with("keep:")
}

pub(super) fn ended(score: i64) -> Worth {
    Worth::exact(score as f64, (score != 0).then_some(0))
}

pub(super) fn is_proved_loss(worth: Worth) -> bool {
    worth.exact && worth.score < 0.0
}

/// One seat's worth as another's, where that can be told: with two seats, one's gain is the other's loss.
pub(super) fn for_seat(worth: Worth, owner: usize, seat: usize, seats: usize) -> Option<Worth> {
    match seats {
        _ if owner == seat => Some(worth),
        2 => Some(Worth { score: 0.0 - worth.score, ..worth }),
        _ => None,
    }
}

fn later_by(worth: Worth, plies: usize) -> Worth {
    Worth { plies: worth.plies.map(|left| left.saturating_add(plies as u32)), ..worth }
}
