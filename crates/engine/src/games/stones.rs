//! The stone-taking game (石取りゲーム).

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::base::{Error, Rng, Text};
use crate::rules::{
    Choice, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Turn, Viewer, has_id, id_number, legal_moves,
    win_or_lose,
};
use crate::scene::{Counter, Cue, Narration, Pace, Pile, Scene, Theme};
use crate::tr;

pub(crate) const DRAWN_STONES: RangeInclusive<u32> = 50..=69;
const DRAWN_FIRST_MAX: RangeInclusive<u32> = 1..=7;

/// One pile and two players. Each take is limited by the one before, and the last stone wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Stones {
    /// Absent until it is drawn.
    stones: Option<u32>,
    /// Absent until it is drawn.
    max: Option<u32>,
    addition: u32,
    seat: usize,
}

/// A move in [`Stones`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chance sets the size of the pile.
    SetStones(u32),
    /// Chance sets the limit of the first take.
    SetFirstMax(u32),
    /// Takes so many stones.
    Take(u32),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::SetStones(stones) => write!(f, "stones:{stones}"),
            Move::SetFirstMax(max) => write!(f, "first-max:{max}"),
            Move::Take(count) => write!(f, "{count}"),
        }
    }
}

impl Stones {
    /// The stones left.
    pub fn pile(&self) -> u32 {
        self.stones.unwrap_or(0)
    }

    /// The most that the seat in play may take.
    pub fn limit(&self) -> u32 {
        self.max.unwrap_or(0).min(self.pile())
    }

    /// How many more than the last take the next may be.
    pub fn addition(&self) -> u32 {
        self.addition
    }
}

impl Game for Stones {
    type Move = Move;

    fn info() -> GameInfo {
        let count = |key, label, range| OptionSpec::new(key, label, OptionKind::int(range));
        GameInfo::new("stones", tr!("Stones" in "game"))
            .summary(tr!("Take the last stone. You can always win, if you see how."))
            .rules(tr!("Two players take stones from one pile in turn. Whoever takes the last stone wins.\n\nThe first take has a limit of its own. After that you may take from 1 up to 3 more than was just taken (the option \"addition\" changes the 3).\n\nYou see the pile and the first limit, and then choose to go first or second. One of the two always wins with perfect play."))
            .option(count("stones", tr!("Stones" in "option"), 1..=1_000_000))
            .option(count("first_max", tr!("First limit"), 1..=1_000))
            .option(count("addition", tr!("Addition"), 0..=1_000).default(3))
            .seats_after_setup()
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let (stones, max) = (options.int("stones").ok(), options.int("first_max").ok());
        Ok(Stones { stones, max, addition: options.int("addition")?, seat: 0 })
    }

    fn turn(&self) -> Turn {
        match (self.stones, self.max) {
            (None, _) | (_, None) => Turn::Chance,
            (Some(0), _) => Turn::Over,
            _ => Turn::Seat(self.seat),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match (self.stones, self.max) {
            (None, _) => DRAWN_STONES.for_each(|stones| moves.push_chance(Move::SetStones(stones), 1)),
            (_, None) => DRAWN_FIRST_MAX.for_each(|max| moves.push_chance(Move::SetFirstMax(max), 1)),
            _ => moves.extend((1..=self.limit()).map(Move::Take)),
        }
    }

    fn apply(&mut self, mv: Move) {
        match mv {
            Move::SetStones(stones) => self.stones = Some(stones),
            Move::SetFirstMax(max) => self.max = Some(max),
            Move::Take(count) => {
                self.stones = Some(self.pile() - count);
                self.max = Some(count + self.addition);
                self.seat ^= 1;
            }
        }
    }

    fn score(&self, seat: usize) -> i64 {
        win_or_lose(Some(self.seat ^ 1), seat)
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let limit = self.limit();
        let pile = Pile::new(tr!("Stones"), self.pile());
        let scene = Scene::new().theme(Theme::Garden);
        if limit == 0 {
            return scene.with(pile);
        }
        let addition = self.addition;
        scene.with(Counter::new(tr!("Limit"), limit)).with(pile.take("", 1..=limit)).prompt(tr!(
            "Take up to {limit}. The reply may be up to {addition} more than your take.",
            limit,
            addition
        ))
    }

    fn seat_name(&self, seat: usize) -> Text {
        super::order_name(seat)
    }

    fn label(&self, mv: Move) -> Text {
        match mv {
            Move::SetStones(stones) => tr!("The pile has {stones} stones", stones),
            Move::SetFirstMax(max) => tr!("The first take is limited to {max}", max),
            Move::Take(count) => tr!("Take {count} stone" | "Take {count} stones" for count, count),
        }
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        let Move::Take(count) = mv else {
            return Narration::new(self.label(mv));
        };
        let left = self.pile() - count;
        let told = tr!("takes {count}, leaving {left}", count, left);
        Narration::new(told).cue(Cue::Stone).pace(Pace::Slow)
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        let limit = self.limit();
        let asked: i128 = id.parse().ok().filter(|_| limit > 0)?;
        if asked < 1 {
            return Some(tr!("take at least 1 stone"));
        }
        (asked > limit.into()).then(|| tr!("{asked} is too many: the limit is {limit}", asked, limit))
    }

    fn ending(&self) -> Option<Text> {
        Some(tr!("The last stone is taken."))
    }

    fn find_move(&self, id: &str) -> Option<Choice<Move>> {
        if self.turn() == Turn::Chance {
            return legal_moves(self).iter().find(|choice| has_id(&choice.mv, id)).copied();
        }
        id_number(id).filter(|&count| count <= self.limit()).map(|count| Choice::new(Move::Take(count)))
    }

    fn random_move(&self, rng: &mut Rng, _scratch: &mut Moves<Move>) -> Move {
        let mut among =
            |range: RangeInclusive<u32>| range.start() + rng.below((range.end() - range.start() + 1).into()) as u32;
        match (self.stones, self.max) {
            (None, _) => Move::SetStones(among(DRAWN_STONES)),
            (_, None) => Move::SetFirstMax(among(DRAWN_FIRST_MAX)),
            _ => Move::Take(among(1..=self.limit())),
        }
    }
}
