//! Leduc poker, and Kuhn's as a preset: secrets, points, and a `best` that cannot be exploited.

use std::fmt;

use serde::Serialize;
use teban_engine::scene::{Card, Cards, CardsRole, Counter, Cue, Narration, Scene, Suit, Theme};
use teban_engine::{Error, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Rng, Text, Turn, Viewer};

/// The place of the shared card among those dealt, after each seat's own.
const BOARD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The jack, queen and king of spades are 0 to 2, and those of hearts 3 to 5.
    Deal(u8),
    Check,
    Bet,
    Call,
    Raise,
    Fold,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Leduc {
    is_kuhn: bool,
    dealt: Vec<u8>,
    stakes: [i64; 2],
    round: usize,
    /// The turns taken in this round, and the bets and raises among them.
    turns: usize,
    bets: usize,
    folded: Option<usize>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Deal(card) => write!(f, "deal:{}", ["js", "qs", "ks", "jh", "qh", "kh"][usize::from(*card)]),
            _ => f.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}

fn face(card: u8) -> Card {
    Card::playing(11 + card % 3, if card < 3 { Suit::Spades } else { Suit::Hearts })
}

impl Leduc {
    fn pack(&self) -> std::ops::Range<u8> {
        0..if self.is_kuhn { 3 } else { 6 }
    }

    fn bet_size(&self) -> i64 {
        if self.is_kuhn { 1 } else { [2, 4][self.round] }
    }

    fn is_shown_down(&self) -> bool {
        self.round == if self.is_kuhn { 1 } else { 2 }
    }

    fn sees(&self, viewer: Viewer, place: usize) -> bool {
        place == BOARD || viewer == Viewer::Seat(place) || self.is_shown_down()
    }

    /// A pair with the board beats any high card.
    fn strength(&self, seat: usize) -> (bool, u8) {
        let rank = self.dealt[seat] % 3;
        (self.dealt.get(BOARD).is_some_and(|board| board % 3 == rank), rank)
    }
}

impl Game for Leduc {
    type Move = Move;

    fn info() -> GameInfo {
        let variants = OptionKind::choice([("leduc", "Leduc"), ("kuhn", "Kuhn")]);
        GameInfo::new("leduc", "Leduc poker")
            .summary("One card each, one on the table, and room to bluff.")
            .rules(
                "The pack has two jacks, two queens and two kings. Each player antes 1 and gets a card. Bet 2, with one \
                 raise at most; a shared card is turned; then bet 4 in the same way. A pair wins, or else the higher \
                 card. Kuhn poker has three cards, no shared card, and one bet of 1.",
            )
            .option(OptionSpec::new("variant", "Variant", variants).default("leduc"))
            .preset("kuhn", "Kuhn poker", Options::new().with("variant", "kuhn"))
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let is_kuhn = options.text("variant")? == "kuhn";
        Ok(Leduc { is_kuhn, dealt: Vec::new(), stakes: [1, 1], round: 0, turns: 0, bets: 0, folded: None })
    }

    fn turn(&self) -> Turn {
        match self.folded.is_some() || self.is_shown_down() {
            true => Turn::Over,
            false if self.dealt.len() < 2 + self.round => Turn::Chance,
            false => Turn::Seat(self.turns % 2),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        if self.turn() == Turn::Chance {
            self.pack()
                .filter(|card| !self.dealt.contains(card))
                .for_each(|card| moves.push_chance(Move::Deal(card), 1));
        } else if self.bets == 0 {
            moves.extend([Move::Check, Move::Bet]);
        } else {
            moves.extend([Move::Fold, Move::Call]);
            moves.extend((self.bets == 1 && !self.is_kuhn).then_some(Move::Raise));
        }
    }

    fn apply(&mut self, mv: Move) {
        let seat = self.turns % 2;
        match mv {
            Move::Deal(card) => self.dealt.push(card),
            Move::Fold => self.folded = Some(seat),
            Move::Check if self.turns == 0 => self.turns += 1,
            Move::Check | Move::Call => {
                self.stakes[seat] = self.stakes[1 - seat];
                (self.round, self.turns, self.bets) = (self.round + 1, 0, 0);
            }
            Move::Bet | Move::Raise => {
                self.stakes[seat] = self.stakes[1 - seat] + self.bet_size();
                (self.turns, self.bets) = (self.turns + 1, self.bets + 1);
            }
        }
    }

    fn score(&self, seat: usize) -> i64 {
        match self.folded {
            Some(folded) => self.stakes[folded] * if folded == seat { -1 } else { 1 },
            None => self.stakes[seat] * self.strength(seat).cmp(&self.strength(1 - seat)) as i64,
        }
    }

    fn view(&self, viewer: Viewer) -> Scene {
        let row = |title: Text, role, place: usize| {
            let card =
                self.dealt.get(place).map(|&card| if self.sees(viewer, place) { face(card) } else { Card::back() });
            Cards::new(title, role, card).slots(1)
        };
        let near = usize::from(viewer == Viewer::Seat(1));
        let mut scene = Scene::new().theme(Theme::Felt);
        for (seat, stake) in self.stakes.iter().enumerate() {
            scene = scene.with(Counter::new(self.seat_name(seat), stake).art("chip"));
        }
        scene = scene.with(row(self.seat_name(1 - near), CardsRole::Field, 1 - near));
        if !self.is_kuhn {
            scene = scene.with(row("Shared".into(), CardsRole::Field, BOARD));
        }
        scene.with(row(self.seat_name(near), CardsRole::Hand, near))
    }

    fn label(&self, mv: Move) -> Text {
        match mv {
            Move::Deal(card) => face(card).name,
            Move::Bet | Move::Raise => format!("{mv:?} {}", self.bet_size()).into(),
            _ => format!("{mv:?}").into(),
        }
    }

    fn narrate(&self, mv: Move, viewer: Viewer) -> Narration {
        match mv {
            Move::Deal(_) if !self.sees(viewer, self.dealt.len()) => {
                Narration::new("A card is dealt").cue(Cue::Card).secret()
            }
            Move::Deal(card) => Narration::new(format!("{} is dealt", face(card).name)).cue(Cue::Card),
            Move::Check | Move::Fold => Narration::new(self.label(mv)),
            _ => Narration::new(self.label(mv)).cue(Cue::Medal),
        }
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let is_known =
            |card: &u8| self.dealt.iter().position(|it| it == card).is_some_and(|place| self.sees(viewer, place));
        let mut unseen: Vec<u8> = self.pack().filter(|card| !is_known(card)).collect();
        rng.shuffle(&mut unseen);
        let mut world = self.clone();
        let hidden = world.dealt.iter_mut().filter(|card| !is_known(card));
        hidden.zip(unseen).for_each(|(card, other)| *card = other);
        world
    }
}
