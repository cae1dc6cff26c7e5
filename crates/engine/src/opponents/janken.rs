//! A Janken player. All hands do equally well, so the only skill is knowing when to leave.

use super::{Advice, Level, Line, Opponent, Search, Worth};
use crate::base::Sort;
use crate::games::janken::{Janken, Machine, Move};
use crate::rules::legal_moves;
use crate::tr;

pub(crate) struct Player(Level);

impl Player {
    pub fn new(level: Level) -> Player {
        Player(level)
    }
}

impl Opponent<Janken> for Player {
    fn choose(&mut self, position: &Janken, search: &mut Search<'_>) -> Advice<Move> {
        let mut moves: Vec<Move> = legal_moves(position).iter().map(|choice| choice.mv).collect();
        let (medals, prospects) = (position.medals(), Prospects::new(position));
        if !moves.contains(&Move::Insert) {
            search.rng().shuffle(&mut moves);
            let reason = tr!("Every hand has the same chance.");
            let worth = Worth::estimate(prospects.in_game(medals));
            let lines = moves.iter().map(|&hand| Line::new(vec![hand], worth)).collect();
            return Advice { reason: Some(reason), lines, ..Advice::new(moves[0]) };
        }
        let payback = position.machine().payback();
        // The weaker levels play for about so many games, whatever the odds.
        let stays = match self.0 {
            Level::Easy => search.rng().below(5) != 0,
            Level::Medium => search.rng().below(20) != 0,
            Level::Hard => payback > 1.0 && search.rng().below(100) != 0,
            Level::Best => payback > 1.0,
        };
        let mut lines = vec![
            Line::new(vec![Move::CashOut], Worth::exact(medals as f64, None)),
            Line::new(vec![Move::Insert], Worth::estimate(prospects.in_game(medals - 1))),
        ];
        lines.order_by(|a, b| b.value.score.total_cmp(&a.value.score));
        let percent = payback * 100.0;
        let reason = tr!("A medal returns {percent}% on average.", percent = format!("{percent:.0}"));
        Advice { reason: Some(reason), lines, ..Advice::new(if stays { Move::Insert } else { Move::CashOut }) }
    }
}

/// The medals that a player can expect to leave with: on a generous machine, nearly the whole
/// hopper unless they go broke first, and on any other, what they hold.
struct Prospects<'a> {
    machine: &'a Machine,
    /// The player's medals at which the hopper is too low to go on.
    goal: u64,
    /// The chance that endless play ever leaves the player one medal down.
    ruin: f64,
}

impl Prospects<'_> {
    fn new(position: &Janken) -> Prospects<'_> {
        let machine = position.machine();
        let goal = (position.medals() + position.hopper()).saturating_sub(machine.top_prize());
        let mut prospects = Prospects { machine, goal, ruin: 0.0 };
        // Ruin is the least solution of r = E[r ^ prize].
        let (mut low, mut high) = (0.0_f64, 1.0);
        for _ in 0..40 {
            let ruin = (low + high) / 2.0;
            if prospects.mean(|prize| ruin.powf(prize as f64)) > ruin { low = ruin } else { high = ruin }
        }
        prospects.ruin = low;
        prospects
    }

    /// The mean over one game's prizes, a loss being a prize of 0.
    fn mean(&self, value: impl Fn(u64) -> f64) -> f64 {
        let ((wins, rounds), wheel) = (self.machine.win_chance(), self.machine.wheel());
        let win = f64::from(wins) / f64::from(rounds);
        (1.0 - win) * value(0) + win * wheel.iter().map(|&prize| value(prize)).sum::<f64>() / wheel.len() as f64
    }

    /// With a medal in the machine and `medals` in hand.
    fn in_game(&self, medals: u64) -> f64 {
        self.mean(|prize| self.at_standby(medals + prize))
    }

    fn at_standby(&self, medals: u64) -> f64 {
        if self.machine.payback() <= 1.0 || medals >= self.goal {
            return medals as f64;
        }
        let survives = |medals: u64| 1.0 - self.ruin.powf(medals as f64);
        (self.goal as f64 * survives(medals) / survives(self.goal)).max(medals as f64)
    }
}
