//! Checks of the tree as a whole: all of its top, and that its lines end.

use std::collections::{HashSet, VecDeque};

use super::{Checker, Finding, Violation, require};
use crate::base::Rng;
use crate::record::Record;
use crate::rules::{Game, Moves, Node, Turn};

/// How many positions nearest to the start are all checked, however unlikely random play is to meet them.
const TOP_POSITIONS: usize = 500;
/// Stops an endless game whose lists of moves keep growing, before a million moves take hours.
const MOST_LISTED: usize = 100_000_000;

impl<G: Game> Checker<G> {
    /// Returns how many positions it checked.
    pub(super) fn check_top(&mut self, root: &Node<G>) -> Result<usize, Violation> {
        let mut met = HashSet::from([root.position()]);
        let mut waiting = VecDeque::from([(root, Vec::new())]);
        while let Some((node, line)) = waiting.pop_front() {
            self.check_rules(node).map_err(|fault| Violation { fault, moves: line.clone() })?;
            for branch in node.branches() {
                if met.len() < TOP_POSITIONS && met.insert(branch.node().position()) {
                    let mut line = line.clone();
                    line.push(branch.mv().to_string());
                    waiting.push_back((branch.node(), line));
                }
            }
        }
        Ok(met.len())
    }
}

/// Plays on at random, for as many moves as a record can hold.
pub(super) fn check_ending<G: Game>(from: &G, seed: u64) -> Finding {
    let mut position = from.clone();
    let mut rng = Rng::new(seed);
    let mut moves = Moves::new();
    let (mut played, mut listed) = (0, 0);
    while position.turn() != Turn::Over {
        require!(
            played < Record::MAX_MOVES && listed < MOST_LISTED,
            "the game never ends: {played} more random moves did not finish it \
             (if only skill can, use Check::may_be_endless)"
        );
        moves.clear();
        position.moves(&mut moves);
        let Some(choice) = moves.draw(&mut rng) else {
            return Err(format!("{played} random moves later, the game is not over, but there is no move"));
        };
        position.apply(choice.mv);
        played += 1;
        listed += moves.len();
    }
    Ok(())
}
