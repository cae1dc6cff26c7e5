//! Expectimax over cards and draws, spent only on the choices that the network finds close.

use super::judge::{Judge, Value};
use super::outcomes::Outcomes;
use crate::base::Sort;
use crate::games::shephy::{Move, Shephy};
use crate::opponents::Search;
use crate::rules::{Game, Turn, after, legal_moves};

/// How many cards past this one are looked at, while there are cards to draw.
const DEEPEST: u32 = 2;
/// How many ways to finish a card are looked into.
const WIDTH: usize = 4;
/// A choice is close when the log-odds differ by less than this.
const CLOSE: f32 = 0.7;
/// A game this near to its result has too little at stake to look ahead for.
const SETTLED: f32 = 0.008;
/// With no more cards than this in the last round's deck, the rest of the game is searched.
const ENDGAME_DECK: u8 = 2;
const ENDGAME_WIDTH: usize = 12;

pub(super) fn log_odds(value: f32) -> f32 {
    (value / (1.0 - value)).ln()
}

/// A move, with one way to finish its card.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    pub value: f32,
    pub exact: bool,
    end: Shephy,
    depth: u32,
}

pub(super) struct Lookahead<'a, 'b> {
    judge: &'a mut Judge,
    search: &'a Search<'b>,
    outcomes: Outcomes,
    budget: u64,
    nodes: u64,
    depth: u32,
    endgame: bool,
}

impl<'a, 'b> Lookahead<'a, 'b> {
    pub fn new(judge: &'a mut Judge, budget: u64, search: &'a Search<'b>) -> Self {
        Lookahead { judge, search, outcomes: Outcomes::default(), budget, nodes: 0, depth: 0, endgame: false }
    }

    /// The positions weighed and the cards looked ahead.
    pub fn effort(&self) -> (u64, u32) {
        (self.nodes, self.depth + 1)
    }

    /// Each legal move with its best finish, best first. One card is weighed whatever the budget.
    pub fn weigh_moves(&mut self, game: &Shephy) -> Vec<Candidate> {
        let mut candidates = self.candidates(game);
        let has_choice = candidates.iter().any(|candidate| candidate.mv != candidates[0].mv);
        let matters = has_choice && candidates[0].value < 1.0 - SETTLED;
        self.endgame = game.enemy >= 100 && game.deck.len() <= ENDGAME_DECK;
        let cards_left = u32::from(game.hand.len() + game.deck.len());
        let depths = if self.endgame { cards_left..=cards_left } else { 1..=u32::from(matters) * DEEPEST };
        for depth in depths {
            if self.deepen(&mut candidates, depth.max(1), true).is_none() {
                break;
            }
            self.depth = depth;
        }
        let mut moves: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            match moves.iter_mut().find(|known| known.mv == candidate.mv) {
                Some(known) => known.exact &= known.value == 1.0 || candidate.exact,
                None => moves.push(candidate),
            }
        }
        moves
    }

    /// Every way to finish a card from here, by the network's first opinion.
    fn candidates(&mut self, game: &Shephy) -> Vec<Candidate> {
        self.judge.prepare(game, self.nodes == 0);
        let mut candidates = Vec::with_capacity(32);
        self.outcomes.for_each(game, |mv, end| {
            let Value { mean, exact } = self.judge.judge(end);
            candidates.push(Candidate { mv, value: mean, exact, end: *end, depth: 0 });
        });
        self.nodes += candidates.len() as u64;
        sort(&mut candidates);
        candidates
    }

    /// Looks `depth` cards past the leading candidates. `None` means that the budget ran out.
    fn deepen(&mut self, candidates: &mut [Candidate], depth: u32, at_root: bool) -> Option<()> {
        let endgame = self.endgame;
        let width = if endgame {
            ENDGAME_WIDTH
        } else if at_root {
            WIDTH
        } else {
            1
        };
        for _ in 0..width {
            let leader = candidates[0];
            let is_close = |other: &&Candidate| endgame || log_odds(leader.value) - log_odds(other.value) < CLOSE;
            let mut contenders = candidates.iter().take_while(is_close);
            let unopposed = at_root && !endgame && contenders.clone().all(|other| other.end == leader.end);
            let next = contenders.find(|other| !other.exact && other.depth < depth);
            let Some(end) = next.map(|next| next.end).filter(|_| leader.value < 1.0 && !unopposed) else { break };
            let Value { mean, exact } = self.after_card(&end, depth)?;
            for same in candidates.iter_mut().filter(|other| other.end == end) {
                (same.value, same.exact, same.depth) = (mean, exact, depth);
            }
            sort(candidates);
        }
        Some(())
    }

    /// The value of a position between cards, looking at `depth` more of them.
    fn after_card(&mut self, game: &Shephy, depth: u32) -> Option<Value> {
        if self.nodes >= self.budget || self.search.should_stop() {
            return None;
        }
        let cards_to_draw = (5 - game.hand.len()).min(game.deck.len());
        match game.turn() {
            Turn::Chance if cards_to_draw == 1 || self.endgame => {
                self.over_draws(game, |this, next| this.after_card(next, depth))
            }
            // Several draws have too many outcomes to follow, so the network judges after the first.
            Turn::Chance => self.over_draws(game, |this, next| {
                this.nodes += 1;
                Some(this.judge.judge(next))
            }),
            Turn::Seat(_) if !game.hand.is_empty() => {
                let mut candidates = self.candidates(game);
                if depth > 1 {
                    self.deepen(&mut candidates, depth - 1, false)?;
                }
                let mean = candidates[0].value;
                Some(Value { mean, exact: mean == 1.0 || candidates.iter().all(|candidate| candidate.exact) })
            }
            _ => Some(self.judge.judge(game)),
        }
    }

    fn over_draws(&mut self, game: &Shephy, value: impl Fn(&mut Self, &Shephy) -> Option<Value>) -> Option<Value> {
        let (mut sum, mut exact) = (0.0, true);
        for draw in legal_moves(game).iter() {
            let drawn = value(self, &after(game, draw.mv))?;
            sum += f64::from(drawn.mean) * f64::from(draw.weight);
            exact &= drawn.exact;
        }
        let mean = (sum / f64::from(game.deck.len())) as f32;
        // Rounding must not turn a likely win into a certain one.
        Some(Value { mean: if exact { mean } else { mean.min(1.0 - f32::EPSILON) }, exact })
    }
}

/// Best first, and a win on the spot before one that takes longer.
fn sort(candidates: &mut [Candidate]) {
    candidates.order_by(|a, b| b.value.total_cmp(&a.value).then(a.depth.cmp(&b.depth)));
}
