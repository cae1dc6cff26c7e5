//! Exact play for stones.

use super::{Advice, Level, Opponent, Search};
use crate::games::stones::{Move, Stones};

/// The smallest winning take for each pile, which is all there is to know: a seat wins exactly when
/// its limit reaches that take.
pub(crate) struct Solution {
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

    fn covers(&self, position: &Stones) -> bool {
        self.addition == position.addition() && (position.pile() as usize) < self.smallest.len()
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
}

impl Opponent<Stones> for Player {
    fn choose(&mut self, position: &Stones, search: &mut Search<'_>) -> Advice<Move> {
        if !self.solution.covers(position) {
            self.solution = Solution::new(position.pile(), position.addition());
        }
        let (pile, limit) = (position.pile(), position.limit());
        let winning: Vec<u32> = (1..=limit).filter(|&take| self.solution.wins(pile, take)).collect();
        // Small takes leave the most chances to go wrong, and never hand over the whole pile.
        let careful = limit.min(pile.saturating_sub(position.addition() + 1) / 2).clamp(1, 3);
        let rng = search.rng();
        let take = match rng.pick(&winning) {
            _ if pile == limit => pile,
            Some(&take) if pile <= self.horizon() => take,
            _ if self.level == Level::Easy => 1 + rng.below(limit.into()) as u32,
            _ => 1 + rng.below(careful.into()) as u32,
        };
        Advice { winning: Some(winning.into_iter().map(Move::Take).collect()), ..Advice::new(Move::Take(take)) }
    }
}
