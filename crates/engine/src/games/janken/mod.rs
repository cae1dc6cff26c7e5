//! Janken Fever (ジャンケンマンフィーバー), a medal machine.

mod machine;
mod view;
mod wager;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub use machine::Machine;

use crate::base::{Error, Text};
use crate::rules::{Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Turn, Verdict, Viewer};
use crate::scene::{Narration, Scene};
use crate::tr;

/// Far more than anyone can win, and still exact as a JavaScript number.
const MOST_MEDALS: i64 = 1_000_000_000_000;

/// One player pays a medal to play rock, paper, scissors against a machine; a win spins its wheel.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Janken {
    medals: u64,
    hopper: u64,
    phase: Phase,
    /// The player's hand and the machine's, while they are on display.
    hands: Option<(Hand, Hand)>,
    lamp: Option<u8>,
    #[serde(skip)]
    stake: u64,
    #[serde(skip)]
    machine: Arc<Machine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Phase {
    Standby,
    Choosing,
    Thrown(Hand),
    Spinning,
    CashedOut,
}

/// Rock, scissors or paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    /// Beats scissors.
    Rock,
    /// Beat paper.
    Scissors,
    /// Beats rock.
    Paper,
}

impl Hand {
    const ALL: [Hand; 3] = [Hand::Rock, Hand::Scissors, Hand::Paper];

    fn beats(self, other: Hand) -> bool {
        (self as u8 + 1) % 3 == other as u8
    }
}

/// A move in [`Janken`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Pays a medal for a game.
    Insert,
    /// Leaves with the medals held.
    CashOut,
    /// The player's hand or, on the chance turn, the machine's.
    Show(Hand),
    /// The light stops on this lamp, counted from 0.
    Lamp(u8),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Move::Insert => "insert",
            Move::CashOut => "cash-out",
            Move::Show(Hand::Rock) => "rock",
            Move::Show(Hand::Scissors) => "scissors",
            Move::Show(Hand::Paper) => "paper",
            Move::Lamp(lamp) => return write!(f, "lamp{}", lamp + 1),
        })
    }
}

impl Janken {
    /// The medals that the player holds.
    pub fn medals(&self) -> u64 {
        self.medals
    }

    /// The medals in the machine.
    pub fn hopper(&self) -> u64 {
        self.hopper
    }

    /// The machine's settings.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    fn hopper_is_low(&self) -> bool {
        self.hopper <= self.machine.top_prize()
    }
}

impl Game for Janken {
    type Move = Move;

    fn info() -> GameInfo {
        let medals = |key, label| OptionSpec::new(key, label, OptionKind::int(0..=MOST_MEDALS));
        let wheel = OptionKind::list(OptionKind::int(0..=1_000_000_000), 1..=64);
        GameInfo::new("janken", tr!("Janken Fever"))
            .summary(tr!("Rock, paper, scissors against a medal machine."))
            .rules(tr!("Insert a medal and show rock, scissors or paper. A tie is played again for free, and a loss costs the medal. A win spins the wheel, and the hopper pays the number on the lamp where the light stops.\n\nCash out when you like; you win if you leave with more than you brought. The game also ends when you have no medal, or when the hopper holds no more than the top prize.\n\nThe machine calls in Japanese. \"Jan, ken, pon\" counts in a throw, and \"Aiko de, sho\" the next one after a tie. \"Fever\" is a win, and \"Zuko\" a loss.\n\nThe payback is what a medal returns on average."))
            .option(medals("medals", tr!("Medals")).default(10))
            .option(medals("hopper", tr!("Hopper")).default(1000))
            .option(OptionSpec::new("wheel", tr!("Wheel"), wheel).default(vec![1, 2, 4, 7, 2, 4, 1, 2, 7, 4, 2, 20]))
            .option(OptionSpec::new("win_chance", tr!("Win chance"), OptionKind::word(machine::chance_form())).default("1/2"))
            .preset("arcade", tr!("Arcade (pays back 85%)"), Options::new().with("win_chance", "51/280"))
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let medals = options.int("medals")?;
        Ok(Janken {
            medals,
            hopper: options.int("hopper")?,
            phase: Phase::Standby,
            hands: None,
            lamp: None,
            stake: medals,
            machine: Arc::new(Machine::new(options)?),
        })
    }

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::CashedOut => Turn::Over,
            Phase::Standby if self.medals == 0 || self.hopper_is_low() => Turn::Over,
            Phase::Standby | Phase::Choosing => Turn::Seat(0),
            Phase::Thrown(_) | Phase::Spinning => Turn::Chance,
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match self.phase {
            Phase::Standby => moves.extend([Move::Insert, Move::CashOut]),
            Phase::Choosing => moves.extend(Hand::ALL.map(Move::Show)),
            Phase::Thrown(own) => {
                for theirs in Hand::ALL {
                    moves.push_chance(Move::Show(theirs), self.machine.weight(own, theirs));
                }
            }
            Phase::Spinning => {
                (0..self.machine.wheel().len() as u8).for_each(|lamp| moves.push_chance(Move::Lamp(lamp), 1))
            }
            Phase::CashedOut => {}
        }
    }

    fn apply(&mut self, mv: Move) {
        self.phase = match (mv, self.phase) {
            (Move::Insert, _) => {
                (self.medals, self.hopper) = (self.medals - 1, self.hopper + 1);
                (self.hands, self.lamp) = (None, None);
                Phase::Choosing
            }
            (Move::CashOut, _) => Phase::CashedOut,
            (Move::Show(theirs), Phase::Thrown(own)) => {
                self.hands = Some((own, theirs));
                match (own == theirs, own.beats(theirs)) {
                    (true, _) => Phase::Choosing,
                    (_, true) => Phase::Spinning,
                    _ => Phase::Standby,
                }
            }
            (Move::Show(own), _) => Phase::Thrown(own),
            (Move::Lamp(lamp), _) => {
                let prize = self.machine.wheel()[usize::from(lamp)];
                (self.medals, self.hopper) = (self.medals + prize, self.hopper - prize);
                self.lamp = Some(lamp);
                Phase::Standby
            }
        };
    }

    fn score(&self, _seat: usize) -> i64 {
        self.medals as i64
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        view::scene(self)
    }

    fn seats(&self) -> usize {
        1
    }

    fn seat_name(&self, _seat: usize) -> Text {
        tr!("Player")
    }

    fn label(&self, mv: Move) -> Text {
        view::label(self, mv)
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        view::narrate(self, mv)
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        let is_hand = Hand::ALL.iter().any(|&hand| Move::Show(hand).to_string() == id);
        (is_hand && self.phase == Phase::Standby).then(|| tr!("insert a medal first"))
    }

    fn ending(&self) -> Option<Text> {
        Some(view::ending(self))
    }

    fn verdict(&self, _seat: usize) -> Verdict {
        Verdict::from_sign(self.medals as i64 - self.stake as i64)
    }
}
