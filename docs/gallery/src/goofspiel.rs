//! Goofspiel: sealed turns, a hand of thirteen, and an opponent of one's own.

use std::fmt;

use serde::Serialize;
use teban_engine::opponents::{Advice, Opponent, Search};
use teban_engine::scene::{Card, Cards, CardsRole, Counter, Cue, Narration, Pace, Scene, Suit, Theme};
use teban_engine::{Error, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Rng, Text, Turn, Viewer};

const SUITS: [Suit; 2] = [Suit::Spades, Suit::Clubs];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Prize(u8),
    Bid(u8),
    Reveal,
    Collect,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Goofspiel {
    /// A bid stays in its hand until it is revealed, since all can tell what a hand holds.
    hands: [Vec<u8>; 2],
    prizes: Vec<u8>,
    prize: Option<u8>,
    bids: [Option<u8>; 2],
    is_revealed: bool,
    points: [i64; 2],
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Prize(rank) => write!(f, "prize:{rank}"),
            Move::Bid(rank) => write!(f, "{rank}"),
            Move::Reveal => f.write_str("reveal"),
            Move::Collect => f.write_str("collect"),
        }
    }
}

impl Goofspiel {
    fn bidder(&self) -> Option<usize> {
        self.bids.iter().position(Option::is_none).filter(|_| self.prize.is_some())
    }

    fn taker(&self) -> Option<usize> {
        (self.bids[0] != self.bids[1]).then_some(usize::from(self.bids[1] > self.bids[0]))
    }

    fn sees(&self, viewer: Viewer, seat: usize) -> bool {
        self.is_revealed || viewer == Viewer::Seat(seat)
    }
}

impl Game for Goofspiel {
    type Move = Move;

    fn info() -> GameInfo {
        GameInfo::new("goofspiel", "Goofspiel")
            .summary("Bid in secret for each prize, with cards that you spend once.")
            .rules(
                "A diamond is turned up. Both players bid a card in secret, and the higher takes the diamond's points: \
                 1 for the ace, up to 13 for the king. On a tie nobody takes it. Most points wins.",
            )
            .option(OptionSpec::new("cards", "Cards", OptionKind::int(2..=13)).default(13))
            .preset("short", "Four cards", Options::new().with("cards", 4))
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let prizes: Vec<u8> = (1..=options.int("cards")?).collect();
        let hands = [prizes.clone(), prizes.clone()];
        Ok(Goofspiel { hands, prizes, prize: None, bids: [None; 2], is_revealed: false, points: [0; 2] })
    }

    fn turn(&self) -> Turn {
        match self.prize {
            None if self.prizes.is_empty() => Turn::Over,
            _ => self.bidder().map_or(Turn::Chance, Turn::Seat),
        }
    }

    fn is_sealed(&self) -> bool {
        self.bidder().is_some()
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match (self.prize, self.bidder()) {
            (None, _) => self.prizes.iter().for_each(|&rank| moves.push_chance(Move::Prize(rank), 1)),
            (_, Some(seat)) => moves.extend(self.hands[seat].iter().map(|&rank| Move::Bid(rank))),
            _ => moves.push_chance(if self.is_revealed { Move::Collect } else { Move::Reveal }, 1),
        }
    }

    fn apply(&mut self, mv: Move) {
        match mv {
            Move::Prize(rank) => {
                self.prizes.retain(|&other| other != rank);
                self.prize = Some(rank);
            }
            Move::Bid(rank) => self.bids[usize::from(self.bids[0].is_some())] = Some(rank),
            Move::Reveal => {
                self.hands.iter_mut().zip(self.bids).for_each(|(hand, bid)| hand.retain(|&rank| Some(rank) != bid));
                self.is_revealed = true;
            }
            Move::Collect => {
                if let Some((seat, prize)) = self.taker().zip(self.prize) {
                    self.points[seat] += i64::from(prize);
                }
                (self.prize, self.bids, self.is_revealed) = Default::default();
            }
        }
    }

    fn score(&self, seat: usize) -> i64 {
        (self.points[seat] - self.points[1 - seat]).signum()
    }

    fn view(&self, viewer: Viewer) -> Scene {
        let near = usize::from(viewer == Viewer::Seat(1));
        let place = |title: Text, card: Option<Card>| Cards::new(title, CardsRole::Field, card).slots(1);
        let bid = |seat: usize| {
            let card = |rank| if self.sees(viewer, seat) { Card::playing(rank, SUITS[seat]) } else { Card::back() };
            place(self.seat_name(seat), self.bids[seat].map(card))
        };
        let held = self.hands[near].iter().filter(|&&rank| !self.sees(viewer, near) || Some(rank) != self.bids[near]);
        let hand = held.map(|&rank| match Card::playing(rank, SUITS[near]) {
            card if viewer == Viewer::Seat(near) => card.action(Move::Bid(rank)),
            card => card,
        });
        Scene::new()
            .theme(Theme::Felt)
            .with(Counter::new(self.seat_name(0), self.points[0]))
            .with(Counter::new(self.seat_name(1), self.points[1]))
            .with(bid(0))
            .with(place("Prize".into(), self.prize.map(|rank| Card::playing(rank, Suit::Diamonds))))
            .with(bid(1))
            .with(Cards::new(format!("{} in hand", self.seat_name(near)), CardsRole::Hand, hand))
    }

    fn seat_name(&self, seat: usize) -> Text {
        ["Spades", "Clubs"][seat].into()
    }

    fn label(&self, mv: Move) -> Text {
        let [first, second] = self.bids.map(Option::unwrap_or_default);
        match (mv, self.taker()) {
            (Move::Prize(rank), _) => format!("The prize is {rank}"),
            (Move::Bid(rank), _) => format!("Bid {rank}"),
            (Move::Reveal, _) => format!("Spades bid {first}, Clubs {second}"),
            (Move::Collect, Some(seat)) => format!("{} takes the prize", self.seat_name(seat)),
            (Move::Collect, None) => "Nobody takes the prize".to_owned(),
        }
        .into()
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        Narration::new(self.label(mv)).cue(Cue::Card).pace(if mv == Move::Reveal { Pace::Slow } else { Pace::Quick })
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let bid = |seat: usize| match self.bids[seat] {
            Some(_) if !self.sees(viewer, seat) => rng.pick(&self.hands[seat]).copied(),
            known => known,
        };
        Goofspiel { bids: [0, 1].map(bid), ..self.clone() }
    }
}

/// Bids each prize's own rank, which beats random play and is easy to see through.
pub struct BidThePrize;

impl Opponent<Goofspiel> for BidThePrize {
    fn choose(&mut self, game: &Goofspiel, _search: &mut Search<'_>) -> Advice<Move> {
        let (hand, prize) = (&game.hands[game.bidder().unwrap_or(0)], game.prize.unwrap_or(0));
        Advice::new(Move::Bid(hand.iter().copied().min_by_key(|rank| rank.abs_diff(prize)).unwrap_or(prize)))
    }
}
