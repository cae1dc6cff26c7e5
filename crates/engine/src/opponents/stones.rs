//! Exact play for stones.

use super::{Advice, Level, Line, Opponent, Search, WinningTable, Worth};
use crate::base::{Sort, Text};
use crate::games::stones::{DRAWN_STONES, Move, Stones};
use crate::tr;

/// The smallest winning take for each pile, which is all there is to know: a seat wins exactly when
/// its limit reaches that take.
struct Solution {
    addition: u32,
    smallest: Vec<u32>,
}

impl Solution {
    /// Solves every pile up to `largest`, in linear time.
    pub fn new(largest: u32, addition: u32) -> Solution {
        // Nobody can answer an empty pile.
        let mut smallest = vec![u32::MAX];
        // Piles that are worth leaving. The take that leaves one only grows with the pile, so one
        // that has become too far away never returns.
        let mut targets = vec![0];
        for pile in 1..=largest {
            while let Some(&left) = targets.last() {
                if smallest[left as usize] > pile - left + addition {
                    smallest.push(pile - left);
                    break;
                }
                targets.pop();
            }
            targets.push(pile);
        }
        Solution { addition, smallest }
    }

    pub fn smallest_winning_take(&self, pile: u32) -> u32 {
        self.smallest[pile as usize]
    }

    pub fn wins(&self, pile: u32, take: u32) -> bool {
        self.smallest_winning_take(pile - take) > take + self.addition
    }

    /// Every take that would win if the limit allowed it, from the smallest. A larger one is a
    /// smaller one together with a winning take from what that leaves.
    pub fn winning_takes(&self, pile: u32) -> impl Iterator<Item = u32> {
        let next = move |&take: &u32| (take < pile).then(|| take + self.smallest_winning_take(pile - take));
        std::iter::successors(next(&0), next).filter(move |&take| self.wins(pile, take))
    }

    pub fn covers(&self, position: &Stones) -> bool {
        self.addition == position.addition() && (position.pile() as usize) < self.smallest.len()
    }
}

/// A row for each pile that a game can reach.
pub(crate) struct WinningTakes(Solution);

impl WinningTakes {
    pub fn new(first: &Stones) -> WinningTakes {
        let largest = if first.pile() > 0 { first.pile() } else { *DRAWN_STONES.end() };
        WinningTakes(Solution::new(largest, first.addition()))
    }
}

impl WinningTable<Stones> for WinningTakes {
    fn note(&self) -> Text {
        let addition = self.0.addition;
        tr!(
            "With an addition of {addition}, you win exactly when your limit reaches the smallest winning take.",
            addition
        )
    }

    fn columns(&self) -> Vec<Text> {
        vec![tr!("Pile"), tr!("Smallest winning take"), tr!("All winning takes")]
    }

    fn row_count(&self) -> usize {
        self.0.smallest.len() - 1
    }

    fn row(&self, index: usize) -> Vec<String> {
        let pile = index as u32 + 1;
        let takes: Vec<String> = self.0.winning_takes(pile).map(|take| take.to_string()).collect();
        vec![pile.to_string(), takes[0].clone(), takes.join(" ")]
    }

    fn row_of(&self, position: &Stones) -> Option<usize> {
        (position.pile() as usize).checked_sub(1).filter(|_| self.0.covers(position))
    }

    fn options(&self) -> Vec<&'static str> {
        vec!["addition", "stones"]
    }
}

pub(crate) struct Player {
    level: Level,
    solution: Solution,
}

impl Player {
    pub fn new(level: Level) -> Player {
        Player { level, solution: Solution::new(0, 0) }
    }

    /// The largest pile that this level can work out, as a person can work out only the ending.
    fn horizon(&self) -> u32 {
        match self.level {
            Level::Easy => 0,
            Level::Medium => 14,
            Level::Hard => 32,
            Level::Best => u32::MAX,
        }
    }

    fn worth(&self, position: &Stones, take: u32) -> Worth {
        match position.pile() - take {
            0 => Worth::exact(1.0, Some(1)),
            left if left <= take + position.addition() => Worth::exact(-1.0, Some(2)),
            _ => Worth::exact(if self.solution.wins(position.pile(), take) { 1.0 } else { -1.0 }, None),
        }
    }

    /// Why a take is right. A weaker level's slip has no reason.
    fn reason(&self, position: &Stones, take: u32) -> Option<Text> {
        let (pile, limit) = (position.pile(), position.limit());
        let (left, reply) = (pile - take, take + position.addition());
        if left == 0 {
            return Some(tr!("The limit lets you take the last stone."));
        }
        if self.solution.wins(pile, take) {
            let needed = self.solution.smallest_winning_take(left);
            return Some(tr!(
                "This leaves {left}. To win from there takes at least {needed}, and the reply is limited to {reply}.",
                left,
                needed,
                reply
            ));
        }
        let needed = self.solution.smallest_winning_take(pile);
        (needed > limit).then(|| {
            tr!("No take wins: from {pile} that needs at least {needed}, and the limit is {limit}. Take few, and wait for a slip.", pile, needed, limit)
        })
    }
}

impl Opponent<Stones> for Player {
    fn choose(&mut self, position: &Stones, search: &mut Search<'_>) -> Advice<Move> {
        if !self.solution.covers(position) {
            self.solution = Solution::new(position.pile(), position.addition());
        }
        let (pile, limit) = (position.pile(), position.limit());
        let winning: Vec<u32> = self.solution.winning_takes(pile).take_while(|&take| take <= limit).collect();
        // Small takes leave the most chances to go wrong, and never hand over the whole pile.
        let careful = limit.min(pile.saturating_sub(position.addition() + 1) / 2).clamp(1, 3);
        let rng = search.rng();
        let take = match rng.pick(&winning) {
            _ if pile == limit => pile,
            Some(&take) if pile <= self.horizon() => take,
            _ if self.level == Level::Easy => 1 + rng.below(limit.into()) as u32,
            _ => 1 + rng.below(careful.into()) as u32,
        };
        let mut takes: Vec<u32> = (1..=limit).collect();
        takes.order_by_key(|&other| (other != pile, !self.solution.wins(pile, other), other != take));
        Advice {
            reason: self.reason(position, take),
            lines: takes
                .into_iter()
                .map(|take| Line::new(vec![Move::Take(take)], self.worth(position, take)))
                .collect(),
            winning: Some(winning.into_iter().map(Move::Take).collect()),
            ..Advice::new(Move::Take(take))
        }
    }
}
