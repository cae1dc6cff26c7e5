//! Poker dice for two to four: chance, dice that are held, and a table in its own colour.

use std::fmt;

use serde::Serialize;
use teban_engine::scene::{Counter, Cue, Dice, Die, Narration, Note, Palette, Scene, Theme};
use teban_engine::{Error, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Text, Turn, Viewer};

const DICE: u8 = 5;
const ROLLS: u8 = 3;

/// How many dice show each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faces([u8; 6]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll(Faces),
    Hold(Faces),
    Score,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct PokerDice {
    totals: Vec<i64>,
    rounds: usize,
    turns_taken: usize,
    /// A die that is to be rolled shows 0.
    dice: [u8; DICE as usize],
    held: [bool; DICE as usize],
    rolls: u8,
}

impl Faces {
    fn each(self) -> impl Iterator<Item = u8> {
        (1..=6).zip(self.0).flat_map(|(face, count)| std::iter::repeat_n(face, count.into()))
    }

    /// Every set with no more than `most` of each face and `total` in all.
    fn within(most: Faces, total: u8) -> Vec<Faces> {
        (0..6).fold(vec![Faces::default()], |sets, face| {
            let with = |set: Faces| {
                (0..=most.0[face].min(total - set.count())).map(move |count| {
                    Faces(std::array::from_fn(|other| if other == face { count } else { set.0[other] }))
                })
            };
            sets.into_iter().flat_map(with).collect()
        })
    }

    fn count(self) -> u8 {
        self.0.iter().sum()
    }

    /// In how many orders they can fall.
    fn ways(self) -> u32 {
        let factorial = |count: u8| (1..=u32::from(count)).product::<u32>();
        factorial(self.count()) / self.0.map(factorial).iter().product::<u32>()
    }

    /// The hand's name, and its pips with its bonus.
    fn hand(self) -> (&'static str, i64) {
        let mut counts = self.0;
        counts.sort_unstable();
        let (name, bonus) = match (counts[5], counts[4]) {
            (5, _) => ("Five of a kind", 50),
            (4, _) => ("Four of a kind", 25),
            (3, 2) => ("Full house", 20),
            (1, _) if self.0[0] == 0 || self.0[5] == 0 => ("Straight", 30),
            (3, _) => ("Three of a kind", 10),
            (2, 2) => ("Two pairs", 5),
            _ => ("No bonus", 0),
        };
        (name, bonus + self.each().map(i64::from).sum::<i64>())
    }

    fn spaced(self) -> String {
        self.each().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Roll(faces) => write!(f, "roll:{}", faces.spaced().replace(' ', "")),
            Move::Hold(faces) if faces.count() == 0 => f.write_str("hold:none"),
            Move::Hold(faces) => write!(f, "hold:{}", faces.spaced().replace(' ', "")),
            Move::Score => f.write_str("score"),
        }
    }
}

impl PokerDice {
    fn faces(&self) -> Faces {
        Faces(std::array::from_fn(|face| self.dice.iter().filter(|&&die| usize::from(die) == face + 1).count() as u8))
    }

    /// Which dice to keep, to hold these faces. Those that are held already come first.
    fn places_of(&self, Faces(mut wanted): Faces) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.dice.len()).collect();
        places.sort_by_key(|&place| !self.held[place]);
        places.retain(|&place| {
            let left = &mut wanted[usize::from(self.dice[place]) - 1];
            std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        places
    }

    fn seat(&self) -> usize {
        self.turns_taken % self.totals.len()
    }
}

impl Game for PokerDice {
    type Move = Move;

    fn info() -> GameInfo {
        GameInfo::new("poker-dice", "Poker dice")
            .summary("Three rolls of five dice to make the best hand.")
            .rules(
                "Roll five dice up to three times, holding any between rolls. Score their pips, and a bonus: 5 for two \
                 pairs, 10 for three of a kind, 20 for a full house, 25 for four of a kind, 30 for a straight, and 50 \
                 for five of a kind. The highest total wins.",
            )
            .option(OptionSpec::new("players", "Players", OptionKind::int(2..=4)).default(2))
            .option(OptionSpec::new("rounds", "Rounds", OptionKind::int(1..=12)).default(3))
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let (totals, rounds) = (vec![0; options.int("players")?], options.int("rounds")?);
        Ok(PokerDice { totals, rounds, turns_taken: 0, dice: Default::default(), held: Default::default(), rolls: 0 })
    }

    fn seats(&self) -> usize {
        self.totals.len()
    }

    fn turn(&self) -> Turn {
        match self.turns_taken == self.rounds * self.seats() {
            true => Turn::Over,
            false if self.dice.contains(&0) => Turn::Chance,
            false => Turn::Seat(self.seat()),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        let loose = DICE - self.faces().count();
        if loose > 0 {
            let rolls = Faces::within(Faces([loose; 6]), loose).into_iter().filter(|roll| roll.count() == loose);
            rolls.for_each(|roll| moves.push_chance(Move::Roll(roll), roll.ways()));
        } else if self.rolls == ROLLS {
            moves.push_automated(Move::Score);
        } else {
            moves.push(Move::Score);
            moves.extend(Faces::within(self.faces(), DICE - 1).into_iter().map(Move::Hold));
        }
    }

    fn apply(&mut self, mv: Move) {
        match mv {
            Move::Roll(faces) => {
                self.dice.iter_mut().filter(|die| **die == 0).zip(faces.each()).for_each(|(die, face)| *die = face);
                self.rolls += 1;
            }
            Move::Hold(faces) => {
                let kept = self.places_of(faces);
                self.held = std::array::from_fn(|place| kept.contains(&place));
                self.dice = std::array::from_fn(|place| if self.held[place] { self.dice[place] } else { 0 });
            }
            Move::Score => {
                let (seat, (_, points)) = (self.seat(), self.faces().hand());
                self.totals[seat] += points;
                self.turns_taken += 1;
                if self.turn() != Turn::Over {
                    (self.dice, self.held, self.rolls) = Default::default();
                }
            }
        }
    }

    fn score(&self, seat: usize) -> i64 {
        let rivals = self.totals.iter().enumerate().filter(|&(other, _)| other != seat);
        (self.totals[seat] - rivals.map(|(_, &total)| total).max().unwrap_or(0)).signum()
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let mut scene = Scene::new().theme(Theme::Felt).palette(Palette::new().table(0x5f0f28));
        for (seat, total) in self.totals.iter().enumerate() {
            scene = scene.with(Counter::new(self.seat_name(seat), total));
        }
        let round = (self.turns_taken / self.seats() + 1).min(self.rounds);
        let title = format!("Round {round} of {}, roll {} of {ROLLS}", self.rounds, self.rolls.max(1));
        let mut dice = Dice::new(title, self.dice.iter().zip(self.held).map(|(&face, held)| Die::new(face).held(held)));
        if !matches!(self.turn(), Turn::Seat(_)) {
            return scene.with(Note::new(" ")).with(dice);
        }
        for faces in Faces::within(self.faces(), DICE - 1) {
            dice = dice.hold(Move::Hold(faces), self.places_of(faces));
        }
        let (name, points) = self.faces().hand();
        scene = scene.with(Note::new(format!("{name}: {points} points"))).with(dice);
        if self.rolls < ROLLS { scene.prompt("Pick the dice to hold and roll again, or score.") } else { scene }
    }

    fn label(&self, mv: Move) -> Text {
        match mv {
            Move::Roll(faces) => format!("Rolls {}", faces.spaced()),
            Move::Hold(faces) if faces.count() == 0 => "Roll all five".to_owned(),
            Move::Hold(faces) => format!("Hold {} and roll", faces.spaced()),
            Move::Score => format!("Score {}", self.faces().hand().1),
        }
        .into()
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        Narration::new(self.label(mv)).cue(match mv {
            Move::Roll(_) => Cue::Dice,
            Move::Hold(_) => Cue::Move,
            Move::Score => Cue::Gain,
        })
    }
}
