//! Wins and losses one move away, which no search may overlook however short it is.

use super::tree::play_out;
use crate::base::{Rng, Sort};
use crate::opponents::{Advice, Line, Worth};
use crate::rules::{Game, Moves, Turn, Verdict, legal_moves};
use crate::tr;

/// Looking for threats takes the square of the number of moves, so past this it is left to search.
const MOST_MOVES_TO_GUARD: usize = 700;
/// A game could have a loop of chores.
const MOST_CHORES: usize = 64;
/// How many random games are played to learn what the scores are like.
const TRIAL_GAMES: usize = 24;

/// Whether the game can still end with scores other than a win, a draw and a loss.
pub(super) fn counts_points<G: Game>(position: &G) -> bool {
    let (mut rng, mut scratch) = (Rng::new(0), Moves::new());
    (0..TRIAL_GAMES).any(|_| {
        let mut end = position.clone();
        play_out(&mut end, &mut rng, &mut scratch);
        end.turn() == Turn::Over && (0..end.seats()).any(|seat| end.score(seat).unsigned_abs() > 1)
    })
}

pub(super) enum Outlook<M> {
    /// There is nothing to search for.
    Decided(Advice<M>),
    /// The moves that lose at once have been set aside.
    Open { losing: Vec<Line<M>> },
}

/// Sorts out the `moves` of `seat`. A win or a threat counts only if it is there in all `deals`.
pub(super) fn look<G: Game>(deals: &[G], seat: usize, moves: &mut Vec<G::Move>, guard: bool) -> Outlook<G::Move> {
    let (mut scratch, mut replies) = (Moves::new(), Moves::new());
    let proved = |score: i64, plies| match deals {
        [_] => Worth::exact(score as f64, Some(plies)),
        _ => Worth::estimate(score as f64),
    };

    let mut wins: Vec<(G::Move, i64)> = Vec::new();
    for &mv in moves.iter() {
        let mut win_score = |deal: &G| {
            let end = after_chores(deal, mv, &mut scratch);
            has_won(&end, seat).then(|| end.score(seat))
        };
        let least = deals.iter().try_fold(i64::MAX, |least, deal| Some(least.min(win_score(deal)?)));
        wins.extend(least.map(|score| (mv, score)));
    }
    wins.order_by_key(|&(_, score)| std::cmp::Reverse(score));
    if let Some(&(best, _)) = wins.first() {
        let lines = wins.iter().map(|&(mv, score)| Line::new(vec![mv], proved(score, 1))).collect();
        let reason = Some(tr!("This wins at once."));
        return Outlook::Decided(Advice { reason, lines, depth: 1, ..Advice::new(best) });
    }
    if !guard || moves.len() > MOST_MOVES_TO_GUARD {
        return Outlook::Open { losing: Vec::new() };
    }

    // Each losing move with the number of replies that win, and the line through one of them.
    let mut losing: Vec<(usize, Line<G::Move>)> = Vec::new();
    moves.retain(|&mv| {
        let mut refute = |deal: &G| {
            let mut next = after_chores(deal, mv, &mut scratch);
            let rival = match next.turn() {
                Turn::Seat(rival) if rival != seat => rival,
                _ => return None,
            };
            replies.clear();
            next.moves(&mut replies);
            if replies.is_chore() {
                next = after_chores(&next, replies[0].mv, &mut scratch);
                replies = legal_moves(&next);
            }
            let mut winning = replies.iter().filter_map(|reply| {
                let end = after_chores(&next, reply.mv, &mut scratch);
                (has_won(&end, rival) && end.verdict(seat) == Verdict::Loss).then(|| (reply.mv, end.score(seat)))
            });
            let (reply, score) = winning.next()?;
            Some((1 + winning.count(), Line::new(vec![mv, reply], proved(score, 2))))
        };
        let refutation = deals.iter().try_fold(None, |_, deal| refute(deal).map(Some)).flatten();
        refutation.map(|refutation| losing.push(refutation)).is_none()
    });
    // Of two threats, blocking one is the way to make the other side find the second.
    losing.order_by_key(|&(threats, _)| threats);
    let losing: Vec<Line<G::Move>> = losing.into_iter().map(|(_, line)| line).collect();
    match losing.first().map(|line| line.moves[0]) {
        Some(best) if moves.is_empty() => {
            let reason = Some(tr!("Every move loses to the next."));
            Outlook::Decided(Advice { reason, lines: losing, depth: 2, ..Advice::new(best) })
        }
        _ => Outlook::Open { losing },
    }
}

fn has_won<G: Game>(position: &G, seat: usize) -> bool {
    position.turn() == Turn::Over && position.verdict(seat) == Verdict::Win
}

/// The position after a move and the automated steps that follow it.
fn after_chores<G: Game>(position: &G, mv: G::Move, scratch: &mut Moves<G::Move>) -> G {
    let mut next = position.clone();
    next.apply(mv);
    // A lone chore belongs to the seat in play; listing every other seat's moves would cost too much.
    for _ in 0..MOST_CHORES {
        if next.turn() != position.turn() {
            break;
        }
        scratch.clear();
        next.moves(scratch);
        if !scratch.is_chore() {
            break;
        }
        next.apply(scratch[0].mv);
    }
    next
}
