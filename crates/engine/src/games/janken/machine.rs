//! A machine's settings: its wheel and how often it lets the player win.

use super::Hand;
use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::rules::{Options, Value};
use crate::tr;

const LARGEST_DENOMINATOR: u64 = 1_000_000_000;

/// The settings of a [`Janken`](super::Janken) machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    wheel: Vec<u64>,
    top_prize: u64,
    win_chance: (u32, u32),
}

impl Machine {
    pub(super) fn new(options: &Options) -> Result<Machine, Error> {
        let wheel: Vec<u64> = options.list("wheel").iter().filter_map(Value::int).collect();
        let typed = options.text("win_chance")?;
        let win_chance = read_chance(typed).ok_or_else(|| {
            let (form, typed) = (chance_form(), quoted(typed));
            let message = tr!("option win_chance must be {form}, not {typed}", typed; form);
            Error::new(ErrorKind::BadOption, message)
        })?;
        Ok(Machine { top_prize: wheel.iter().copied().max().unwrap_or(0), wheel, win_chance })
    }

    /// What each lamp pays. All are equally likely.
    pub fn wheel(&self) -> &[u64] {
        &self.wheel
    }

    /// The most that a lamp pays.
    pub fn top_prize(&self) -> u64 {
        self.top_prize
    }

    /// The player's share of the rounds that are not ties, as a numerator and a denominator.
    pub fn win_chance(&self) -> (u32, u32) {
        self.win_chance
    }

    /// What a medal returns on average; 1 breaks even.
    pub fn payback(&self) -> f64 {
        let (wins, rounds) = self.win_chance;
        let prizes: u64 = self.wheel.iter().sum();
        f64::from(wins) * prizes as f64 / (f64::from(rounds) * self.wheel.len() as f64)
    }

    /// The win chance at which this wheel pays back a share that someone typed.
    pub(super) fn chance_for_payback(&self, typed: &str) -> Result<(u32, u32), Error> {
        let (lamps, prizes) = (self.wheel.len() as u128, u128::from(self.wheel.iter().sum::<u64>()));
        let folded = fold_typed(typed);
        let chance = read_fraction(&folded).map(|(paid, staked)| {
            let is_bare_percentage = paid / staked >= 10 && !folded.contains(['%', '/']);
            (u128::from(paid) * lamps, u128::from(staked) * prizes * if is_bare_percentage { 100 } else { 1 })
        });
        let Some((wins, rounds)) = chance.filter(|&(wins, rounds)| wins <= rounds) else {
            let (most, typed) = ((10_000 * prizes / lamps) as f64 / 100.0, quoted(typed));
            let message = tr!("the payback of this wheel must be from 0% to {most}%, not {typed}", most, typed);
            return Err(Error::new(ErrorKind::BadOption, message));
        };
        let common = greatest_common_divisor(wins, rounds).max(1);
        let (wins, rounds, largest) = (wins / common, (rounds / common).max(1), u128::from(LARGEST_DENOMINATOR));
        if rounds > largest {
            return Ok(((wins as f64 / rounds as f64 * largest as f64).round() as u32, largest as u32));
        }
        Ok((wins as u32, rounds as u32))
    }

    /// How likely the machine is to answer `own` with `theirs`. Ties stay at one in three.
    pub(super) fn weight(&self, own: Hand, theirs: Hand) -> u32 {
        let (wins, rounds) = self.win_chance;
        match (own == theirs, own.beats(theirs)) {
            (true, _) => rounds,
            (_, true) => 2 * wins,
            _ => 2 * (rounds - wins),
        }
    }
}

pub(super) fn chance_form() -> Text {
    tr!("a chance from 0 to 1, such as 1/5, 0.2 or 20%, with a denominator of at most 1000000000")
}

fn greatest_common_divisor(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn read_chance(typed: &str) -> Option<(u32, u32)> {
    let (wins, rounds) = read_fraction(typed)?;
    (rounds <= LARGEST_DENOMINATOR && wins <= rounds).then_some((wins as u32, rounds as u32))
}

/// Reads `1/5`, `0.2` or `20%`.
fn read_fraction(typed: &str) -> Option<(u64, u64)> {
    let whole = |digits: &str| digits.trim().parse::<u64>().ok();
    let (wins, rounds) = if let Some((wins, rounds)) = typed.split_once('/') {
        (whole(wins)?, whole(rounds)?)
    } else {
        let (number, scale) = typed.strip_suffix('%').map_or((typed, 1), |number| (number.trim(), 100));
        let (units, decimals) = number.split_once('.').unwrap_or((number, ""));
        let places = 10u64.checked_pow(decimals.len().try_into().ok()?)?;
        (whole(&format!("{units}{decimals}"))?, places.checked_mul(scale)?)
    };
    (rounds > 0).then_some((wins, rounds))
}
