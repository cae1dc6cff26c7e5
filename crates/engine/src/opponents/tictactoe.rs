//! Exact play for tic-tac-toe.

use std::collections::HashMap;

use super::{Advice, Level, Line, Opponent, Search, Worth};
use crate::base::{Sort, Text};
use crate::games::tictactoe::{Square, TicTacToe};
use crate::rules::{Game, Turn, after, legal_moves};
use crate::tr;

/// A win in `n` moves is worth this less `n`, so that quick wins and slow losses are preferred.
const WIN: i32 = 10;

pub(crate) struct Player {
    level: Level,
    solved: HashMap<TicTacToe, i32>,
}

impl Player {
    pub fn new(level: Level) -> Player {
        Player { level, solved: HashMap::new() }
    }

    /// What a move is worth to the seat that plays it.
    fn worth(&mut self, position: &TicTacToe, square: Square) -> i32 {
        let next = after(position, square);
        if next.turn() == Turn::Over {
            return next.score(0).abs() as i32 * (WIN - 1);
        }
        let next = next.canonical();
        if let Some(&known) = self.solved.get(&next) {
            return known;
        }
        let reply = legal_moves(&next).iter().map(|choice| self.worth(&next, choice.mv)).max().unwrap_or(0);
        let worth = reply.signum() - reply;
        self.solved.insert(next, worth);
        worth
    }
}

impl Opponent<TicTacToe> for Player {
    fn choose(&mut self, position: &TicTacToe, search: &mut Search<'_>) -> Advice<Square> {
        // How many moves ahead a level sees a win or a loss: its own line, then blocks, then forks.
        let sight = match self.level {
            Level::Easy => 1,
            Level::Medium => 2,
            Level::Hard if search.rng().below(4) == 0 => 3,
            Level::Hard | Level::Best => WIN,
        };
        let mut moves: Vec<(Square, i32)> =
            legal_moves(position).iter().map(|choice| (choice.mv, self.worth(position, choice.mv))).collect();
        let winning = moves.iter().filter(|(_, worth)| *worth > 0).map(|&(square, _)| square).collect();
        search.rng().shuffle(&mut moves);
        moves.order_by_key(|&(_, worth)| if WIN - worth.abs() <= sight { -worth } else { 0 });
        let (best, worth) = moves[0];
        moves.order_by_key(|&(_, worth)| -worth);
        let reason = (worth == moves[0].1).then(|| reason(position, &moves));
        let line = |&(square, worth): &(Square, i32)| {
            Line::new(
                vec![square],
                Worth::exact(worth.signum().into(), (worth != 0).then(|| (WIN - worth.abs()) as u32)),
            )
        };
        Advice { reason, lines: moves.iter().map(line).collect(), winning: Some(winning), ..Advice::new(best) }
    }
}

/// Why the first of `moves`, which are sorted by worth, is right.
fn reason(position: &TicTacToe, moves: &[(Square, i32)]) -> Text {
    let (square, worth) = moves[0];
    let (own, theirs) = if position.turn() == Turn::Seat(0) { (0, 1) } else { (1, 0) };
    let next = after(position, square);
    let blocks = next.threats(theirs) < position.threats(theirs);
    let losing = moves.iter().filter(|(_, worth)| *worth < 0).count();
    match worth {
        _ if worth == WIN - 1 => tr!("This makes three in a row."),
        1.. if next.threats(own) > 1 => tr!("This threatens two lines at once, and only one can be blocked."),
        1.. => tr!("Whatever the reply, you can then threaten two lines at once."),
        0 if blocks => tr!("This blocks three in a row, and holds the draw."),
        0 if losing > 0 => {
            let others = moves.len() - 1;
            tr!(
                "This holds the draw. {losing} of the other {others} would let your opponent threaten two lines at once.",
                losing,
                others
            )
        }
        0 => tr!("With best play, every move here draws."),
        _ if position.threats(theirs) > 1 => tr!("Two lines are threatened, and only one can be blocked."),
        _ => tr!("Every move loses to best play; this holds out longest."),
    }
}
