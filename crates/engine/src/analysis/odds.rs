//! The exact distribution of a player's medals after a run of wagers.

use serde::Serialize;

use crate::base::{Error, ErrorKind, Sort, Text, fold_typed, quoted};
use crate::catalog::Entry;
use crate::rules::{Options, Wager};
use crate::tr;

/// A few seconds' work.
const MOST_STEPS: u64 = 1_500_000_000;
const MOST_AMOUNTS: usize = 4_000_000;
/// Sorting costs about so many plain steps for each entry.
const SORTING_COST: u64 = 20;
/// Chances below this are dropped. All of them together cannot reach the last digit of a figure.
const NEGLIGIBLE: f64 = 1e-60;
/// The share at each end that a chart gathers into its first and last bars.
const TAIL: f64 = 0.0005;

/// How many medals a player holds after a run of games, having stopped early only when broke or
/// when the hopper ran low.
///
/// ```
/// use teban_engine::extras::Odds;
/// use teban_engine::{Catalog, Options};
///
/// let catalog = Catalog::builtin();
/// let janken = catalog.get("janken")?;
/// let arcade = Odds::with_payback(janken, &Options::new(), "85%")?;
/// assert!((Odds::new(janken, &arcade, 100)?.payback - 0.85).abs() < 1e-9);
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The games played.
    pub games: u32,
    /// The medals at the start.
    pub medals: u64,
    /// The medals expected at the end.
    pub mean: f64,
    /// The chance of ending with none.
    pub broke: f64,
    /// The chance of ending with more than at the start.
    pub ahead: f64,
    /// What a medal returns on average; 1 breaks even.
    pub payback: f64,
    /// The machine's `win_chance` option.
    pub win_chance: String,
    /// Each number of medals with its chance, from the fewest. Chances below 1e-60 are left out.
    pub distribution: Vec<(u64, f64)>,
}

/// One bar of a chart of the [`Odds`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bar {
    /// The fewest medals that it stands for.
    pub from: u64,
    /// The most.
    pub to: u64,
    /// Their chance together.
    pub chance: f64,
}

impl Odds {
    /// The most games that can be asked for.
    pub const MAX_GAMES: u32 = 1_000_000;

    /// Reads a number of games as a person typed it.
    ///
    /// # Errors
    /// If it is not a whole number up to [`MAX_GAMES`](Odds::MAX_GAMES).
    pub fn read_games(typed: &str) -> Result<u32, Error> {
        fold_typed(typed).parse().ok().filter(|&games| games <= Odds::MAX_GAMES).ok_or_else(|| {
            let (most, typed) = (Odds::MAX_GAMES, quoted(typed));
            let message = tr!("the games must be a whole number from 0 to {most}, not {typed}", most, typed);
            Error::new(ErrorKind::BadOption, message)
        })
    }

    /// Works out the odds of `games` games.
    ///
    /// # Errors
    /// If the game has no odds, an option is refused, or the sum would take more than seconds.
    pub fn new(entry: &Entry, options: &Options, games: u32) -> Result<Odds, Error> {
        let wager = entry.wager(options)?;
        let distribution = distribute(&wager, games).ok_or_else(|| {
            let message =
                tr!("{games} games on this machine have too many outcomes to add up; ask for fewer games", games);
            Error::new(ErrorKind::TooLarge, message)
        })?;
        let sum =
            |value: &dyn Fn(u64) -> f64| distribution.iter().map(|&(medals, chance)| value(medals) * chance).sum();
        Ok(Odds {
            games,
            medals: wager.medals,
            mean: sum(&|medals| medals as f64),
            broke: sum(&|medals| f64::from(medals == 0)),
            ahead: sum(&|medals| f64::from(medals > wager.medals)),
            payback: wager.payback,
            win_chance: wager.win_chance,
            distribution,
        })
    }

    /// The options with the `win_chance` at which their wheel pays back `payback`, which is typed
    /// as `85%`, `0.85` or `17/20`. A bare number from 10 up is a percentage.
    ///
    /// # Errors
    /// If the game has no odds, an option is refused, or the wheel cannot pay that much.
    pub fn with_payback(entry: &Entry, options: &Options, payback: &str) -> Result<Options, Error> {
        entry.with_payback(options, payback)
    }

    /// The main figures, each with its name.
    pub fn figures(&self) -> Vec<(Text, String)> {
        let Odds { games, mean, broke, ahead, payback, .. } = *self;
        let percent = |share: f64| format!("{share:.6} ({:.2}%)", share * 100.0);
        vec![
            (tr!("Mean after {games} game" | "Mean after {games} games" for games, games), format!("{mean:.4}")),
            (tr!("Chance of going broke"), percent(broke)),
            (tr!("Chance of ending ahead"), percent(ahead)),
            (tr!("Payback"), format!("{:.2}%", payback * 100.0)),
            (tr!("Win chance (win_chance)"), self.win_chance.clone()),
        ]
    }

    /// About `most` bars of one width that cover the distribution. Being broke has a bar to itself,
    /// and the bars at the ends take in the far tails.
    pub fn bars(&self, most: usize) -> Vec<Bar> {
        let (broke, rest) = self.distribution.split_at(self.distribution.partition_point(|&(medals, _)| medals == 0));
        let mut bars: Vec<Bar> = broke.iter().map(|&(_, chance)| Bar { from: 0, to: 0, chance }).collect();
        let Some((&(fewest, _), &(highest, _))) = rest.first().zip(rest.last()) else { return bars };
        let past_tail = |amounts: &mut dyn Iterator<Item = &(u64, f64)>| {
            let mut seen = 0.0;
            for &(medals, chance) in amounts {
                seen += chance;
                if seen > TAIL {
                    return Some(medals);
                }
            }
            None
        };
        let low = past_tail(&mut rest.iter()).unwrap_or(fewest);
        let high = past_tail(&mut rest.iter().rev()).unwrap_or(highest).max(low);
        let width = round_width((high - low + 1).div_ceil(most.max(1) as u64));
        let slot = |medals: u64| (medals.clamp(low, high) - 1) / width;
        let first = bars.len();
        bars.extend((slot(low)..=slot(high)).map(|slot| Bar {
            from: slot * width + 1,
            to: (slot + 1) * width,
            chance: 0.0,
        }));
        for &(medals, chance) in rest {
            let bar = &mut bars[first + (slot(medals) - slot(low)) as usize];
            *bar = Bar { from: bar.from.min(medals), to: bar.to.max(medals), chance: bar.chance + chance };
        }
        bars
    }
}

/// The first of 1, 2, 5, 10, 20, 25, 50 and so on that is at least `least`.
fn round_width(least: u64) -> u64 {
    let power = 10_u64.pow(least.ilog10());
    [power, 2 * power, 5 * power / 2, 5 * power].into_iter().find(|&width| width >= least).unwrap_or(10 * power)
}

/// Plays every run of games at once. `None` means that it is too much work.
fn distribute(wager: &Wager, games: u32) -> Option<Vec<(u64, f64)>> {
    let prizes = gather(wager.prizes.clone());
    let (mut playing, mut stopped) = (vec![(wager.medals, 1.0)], Vec::new());
    let mut steps_left = (games <= Odds::MAX_GAMES).then_some(MOST_STEPS)?;
    for _ in 0..games {
        stopped.extend(playing.extract_if(.., |&mut (medals, _)| medals == 0 || medals >= wager.stops_at));
        if playing.is_empty() {
            break;
        }
        playing = play_one(&playing, &prizes, &mut steps_left)?;
        if stopped.len() > MOST_AMOUNTS {
            stopped = Some(gather(stopped)).filter(|gathered| gathered.len() < MOST_AMOUNTS / 2)?;
        }
    }
    playing.append(&mut stopped);
    Some(gather(playing))
}

fn play_one(playing: &[(u64, f64)], prizes: &[(u64, f64)], steps_left: &mut u64) -> Option<Vec<(u64, f64)>> {
    let fewest = playing.first()?.0 - 1 + prizes.first()?.0;
    let span = playing.last()?.0 + prizes.last()?.0 - fewest;
    let count = (playing.len() * prizes.len()) as u64;
    // Medals that lie close together are added up in an array, and scattered ones by sorting.
    let is_dense = span <= count * 4;
    *steps_left = steps_left.checked_sub(if is_dense { count + span } else { count * SORTING_COST })?;
    let amounts = if is_dense { span } else { count };
    if amounts > MOST_AMOUNTS as u64 {
        return None;
    }
    let after = |&(prize, share): &(u64, f64)| {
        playing.iter().map(move |&(medals, chance)| (medals - 1 + prize, chance * share))
    };
    if !is_dense {
        return Some(gather(prizes.iter().flat_map(after).collect()));
    }
    let mut chances = vec![0.0; span as usize];
    prizes.iter().flat_map(after).for_each(|(medals, chance)| chances[(medals - fewest) as usize] += chance);
    Some((fewest..).zip(chances).filter(|&(_, chance)| chance > NEGLIGIBLE).collect())
}

/// Sorts amounts, adding up the chances of equal ones.
fn gather(mut amounts: Vec<(u64, f64)>) -> Vec<(u64, f64)> {
    amounts.order_by_key(|&(amount, _)| amount);
    let sum = |same: &[(u64, f64)]| (same[0].0, same.iter().map(|&(_, chance)| chance).sum());
    amounts.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|&(_, chance)| chance > NEGLIGIBLE).collect()
}
