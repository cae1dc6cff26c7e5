//! Play that cannot be exploited, in a small game for two with secrets, where one seat's gain is the other's loss.

mod form;
mod regret;

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use self::form::{Form, Unfit};
use self::regret::Plans;
use super::knowledge::Knowledge;
use super::{Advice, Line, Mcts, Opponent, Search, Worth};
use crate::base::{Error, ErrorKind, Sort, Text};
use crate::rules::{Game, Position, Turn, legal_moves};
use crate::tr;

/// `best` solves a game whose tree has no more nodes than this, to within this much of a point.
const MOST_NODES: usize = 200_000;
const TARGET: f64 = 0.000_2;
/// A decision that a seat's own plan reaches this seldom was never learned, and takes its best answer.
const UNREACHED: f64 = 1e-5;

/// How a game with secrets is played when neither seat can gain by playing otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equilibrium {
    /// What each seat can expect from the start of the game.
    pub scores: Vec<f64>,
    /// What a seat could gain, on average, by the best answer to the play that was found.
    pub exploitability: f64,
    /// The decisions, counting as one those that their seat cannot tell apart.
    pub information_sets: usize,
    /// The nodes of the game's tree.
    pub nodes: usize,
    /// The iterations that it took.
    pub iterations: u32,
    /// For the seat in play: the id of each legal move, and how often to play it. Empty where no
    /// seat has a choice.
    pub moves: Vec<(String, f64)>,
}

/// Solves the game from `start` until its exploitability is `target` or less, or about a second has
/// gone into that. `moves` lead to the position whose play is wanted. Nothing for a game with no secrets.
///
/// Seats tell positions apart by all that [`view`](Game::view) has shown them and
/// [`narrate`](Game::narrate) has told them.
///
/// # Errors
/// [`ErrorKind::TooLarge`] if the tree has more than `most_nodes` nodes, or the game has not two
/// seats whose scores always add up to the same. [`ErrorKind::IllegalMove`] if one of `moves` is not legal.
pub fn equilibrium<G: Game>(
    start: &G,
    moves: &[&str],
    most_nodes: usize,
    target: f64,
) -> Result<Option<Equilibrium>, Error> {
    let mut position = Position::new(start.clone());
    for (id, step) in moves.iter().zip(1..) {
        position.play(id).map_err(|error| error.at_step(step))?;
    }
    let message = match Strategy::find(start, most_nodes, target) {
        Ok(strategy) => return Ok(Some(strategy.describe(start, moves))),
        Err(Unfit::NoSecrets) => return Ok(None),
        Err(Unfit::TooBig) => tr!(
            "the game is too big to solve: its tree goes on past {most_nodes} nodes; try smaller options",
            most_nodes
        ),
        Err(Unfit::NotZeroSum) => {
            tr!("a game with secrets can be solved only if it has two seats, and one's gain is the other's loss")
        }
    };
    Err(Error::new(ErrorKind::TooLarge, message))
}

struct Strategy {
    form: Form,
    found: Plans,
    /// By seat and sequence: what it gets with the best play after it.
    values: [Vec<f64>; 2],
}

/// One move of a decision.
struct Weighed<M> {
    mv: M,
    share: f64,
    worth: f64,
}

impl Strategy {
    fn find<G: Game>(start: &G, most_nodes: usize, target: f64) -> Result<Strategy, Unfit> {
        let form = Form::of(start, most_nodes)?;
        let found = regret::solve(&form, target);
        let values = [0, 1].map(|seat| regret::best_values(&form, seat, &found.plans[1 - seat]));
        Ok(Strategy { form, found, values })
    }

    fn describe<G: Game>(&self, start: &G, moves: &[&str]) -> Equilibrium {
        let moves = self.weigh(start, moves).into_iter().flatten();
        Equilibrium {
            scores: vec![self.found.value, self.form.total - self.found.value],
            exploitability: self.found.exploitability,
            information_sets: self.form.sides.iter().map(|side| side.decisions.len()).sum(),
            nodes: self.form.nodes,
            iterations: self.found.iterations,
            moves: moves.map(|weighed| (weighed.mv.to_string(), weighed.share)).collect(),
        }
    }

    /// The moves of the seat in play after `ids`, of which it uses only what that seat was shown and told.
    fn weigh<G: Game>(&self, start: &G, ids: &[&str]) -> Option<Vec<Weighed<G::Move>>> {
        let (mut position, mut known) = (start.clone(), [Knowledge::default(); 2]);
        for id in ids {
            let mv = position.find_move(id)?.mv;
            known = [0, 1].map(|seat| known[seat].seeing(&position, seat).hearing(&position, mv, seat));
            position.apply(mv);
        }
        let (Turn::Seat(seat), moves) = (position.turn(), legal_moves(&position)) else { return None };
        let (side, plan) = (self.form.sides.get(seat)?, &self.found.plans[seat]);
        let index = *side.by_knowledge.get(&known[seat].seeing(&position, seat).with(moves.len()))?;
        let decision = &side.decisions[index];
        let arrivals = side.arrivals[index].iter();
        let reach: f64 = arrivals.map(|&(sequence, chance)| chance * self.found.plans[1 - seat][sequence]).sum();
        let values = &self.values[seat][decision.moves.clone()];
        let best = (0..values.len()).max_by(|&one, &other| values[one].total_cmp(&values[other]));
        let weigh = |(at, sequence): (usize, usize)| Weighed {
            mv: moves[at].mv,
            share: match plan[decision.parent] {
                own_reach if own_reach < UNREACHED => f64::from(u8::from(Some(at) == best)),
                own_reach => plan[sequence] / own_reach,
            },
            worth: values[at] / reach.max(f64::MIN_POSITIVE) + if seat == 0 { 0.0 } else { self.form.total },
        };
        Some(decision.moves.clone().enumerate().map(weigh).collect())
    }
}

/// The last first position that was looked at, with its strategy if it has one.
type Solved<G> = Option<(G, Option<Arc<Strategy>>)>;

/// The `best` that every game gets: an equilibrium where there can be one, and else tree search.
/// Its clones share what one of them has solved.
#[derive(Clone)]
pub(crate) struct Sound<G> {
    solved: Arc<Mutex<Solved<G>>>,
}

impl<G: Game> Sound<G> {
    pub fn new() -> Sound<G> {
        Sound { solved: Arc::default() }
    }

    fn strategy(&self, start: &G) -> Option<Arc<Strategy>> {
        let mut solved = self.solved.lock().unwrap_or_else(PoisonError::into_inner);
        solved.take_if(|(known, _)| known != start);
        let find = || (start.seats() == 2).then(|| Strategy::find(start, MOST_NODES, TARGET).ok().map(Arc::new))?;
        let (_, strategy) = solved.get_or_insert_with(|| (start.clone(), find()));
        strategy.clone()
    }
}

impl<G: Game> Opponent<G> for Sound<G> {
    fn choose(&mut self, position: &G, search: &mut Search<'_>) -> Advice<G::Move> {
        let weigh = || {
            let (past, start) = search.past().and_then(|past| Some((past, past.start::<G>()?)))?;
            self.strategy(start)?.weigh(start, &past.moves())
        };
        let Some(mut moves) = weigh() else { return Mcts::new().choose(position, search) };
        let mut ticket = search.rng().fraction();
        let drawn = moves.iter().find(|weighed| {
            ticket -= weighed.share;
            ticket < 0.0
        });
        let drawn = drawn.map(|weighed| weighed.mv);
        moves.order_by(|one, other| other.worth.total_cmp(&one.worth));
        let often = |weighed: &Weighed<G::Move>| {
            let (label, percent) = (position.label(weighed.mv), (weighed.share * 100.0).round());
            (percent > 0.0).then(|| Text::build(|lang| format!("{} {percent}%", label.get(lang))))
        };
        let shares = Text::list(moves.iter().filter_map(often));
        let reason = Some(tr!("Sound play here: {shares}."; shares));
        let lines = moves.iter().map(|weighed| Line::new(vec![weighed.mv], Worth::estimate(weighed.worth))).collect();
        Advice { reason, lines, ..Advice::new(drawn.unwrap_or(moves[0].mv)) }
    }
}
