//! What the library knows of one game, without its record.

use serde::{Deserialize, Serialize};

use crate::analysis::review::Review;
use crate::base::Text;
use crate::catalog::{Catalog, Entry};
use crate::games::gomoku::{Color, Gomoku, Move, Opening, Point, Rule};
use crate::matches::Match;
use crate::record::{Player, Record, name_tag};
use crate::rules::{Game, Options, Position, Verdict};
use crate::tr;

/// A game's facts and its main line. In gomoku the seats are in the order of their colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Tells it from the others on its shelf.
    pub(super) number: usize,
    pub(super) game: String,
    pub(super) seats: Vec<(Player, Option<String>)>,
    /// For each seat, once the game is over.
    pub(super) verdicts: Vec<Verdict>,
    pub(super) steps: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) event: Option<String>,
    /// As `2026-12-31`, or the start of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) date: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_comments: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_reviewed: bool,
    /// In a game of the player's own: their seat, and the result in words.
    #[serde(skip)]
    pub(super) you: Option<usize>,
    #[serde(skip)]
    pub(super) ending: Option<Text>,
    pub(super) play: Play,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Play {
    Stones(Stones),
    Moves(Box<Record>),
}

/// A game of gomoku, of which there may be hundreds of thousands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stones {
    pub rule: String,
    /// The opening rule's id, unless it is free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    pub size: u8,
    /// How many of the stones were there from the start.
    pub set_up: u16,
    /// Each as [`code`] gives it, in the order of play.
    pub stones: Box<[u16]>,
}

/// One more than the largest [`code`].
pub(super) const CODES: usize = 2048;

pub(super) fn code(point: Point, color: Color) -> u16 {
    (color as usize * 1024 + point.row() * 32 + point.column()) as u16
}

pub(super) fn stone(code: u16) -> Option<(Point, Color)> {
    let code = usize::from(code);
    Some((Point::new(code % 32, code / 32 % 32)?, if code < 1024 { Color::Black } else { Color::White }))
}

impl Listing {
    /// The listing of a game of a collection.
    pub fn of(game: &Match, number: usize) -> Listing {
        let tag =
            |key: &str| Some(game.tags().get(key)?.replace(char::is_control, " ")).filter(|text| !text.is_empty());
        let seat = |(seat, player): (usize, &Player)| (player.clone(), tag(&name_tag(seat)));
        let (play, is_swapped) = match game.position_at(0).downcast::<Gomoku>() {
            Some(start) => stones(game, start.clone()),
            None => (Play::Moves(Box::new(game.main_line_record())), false),
        };
        let mut listing = Listing {
            number,
            game: game.entry().info().id.to_owned(),
            seats: game.players().iter().enumerate().map(seat).collect(),
            verdicts: game.main_verdicts(),
            steps: game.main_line().count(),
            title: tag("title"),
            event: tag("event"),
            date: tag("date").map(|date| date.replace(['.', '/'], "-")),
            has_comments: game.has_comments(),
            is_reviewed: Review::kept_in(game).is_some(),
            you: game.only_person(),
            ending: None,
            play,
        };
        if is_swapped {
            listing.seats.reverse();
            listing.verdicts.reverse();
            listing.you = listing.you.map(|seat| 1 - seat);
        }
        listing
    }

    /// The listing of one of the player's own games, in which they held `seat` if that is not plain.
    pub fn of_own(game: &Match, number: usize, seat: Option<usize>) -> Listing {
        let mut ended = game.clone();
        ended.follow_main_line();
        ended.seek(usize::MAX);
        let listing = Listing::of(game, number);
        let is_swapped = ended.position().downcast::<Gomoku>().is_some_and(|end| end.seat_of(Color::Black) == 1);
        let you = seat.map(|seat| seat ^ usize::from(is_swapped)).or(listing.you);
        let seat = seat.filter(|&seat| seat < game.players().len()).or(game.only_person());
        Listing { you, ending: ended.outcome_for(seat).map(|outcome| outcome.text), ..listing }
    }

    pub(super) fn stones(&self) -> Option<&Stones> {
        match &self.play {
            Play::Stones(stones) => Some(stones),
            Play::Moves(_) => None,
        }
    }

    /// The three stones that name an opening.
    pub(super) fn first_stones(&self) -> Option<[u16; 3]> {
        self.stones().filter(|game| game.size == 15 && game.set_up == 0)?.stones.first_chunk().copied()
    }

    pub(super) fn opening_name(&self) -> Option<Text> {
        let mut position: Gomoku = crate::rules::start(&Options::new()).ok()?;
        let [first, second, third] = self.first_stones()?.map(|code| stone(code).map(|(point, _)| point));
        for point in [first?, second?] {
            position.apply(position.find_move(&point.to_string())?.mv);
        }
        position.name_after(third?)
    }

    /// A game that stands at the last position. That of gomoku is set up, and has no moves.
    pub(super) fn last_position(&self, entry: &Entry) -> Option<Match> {
        let game = match &self.play {
            Play::Moves(record) => return Match::load(&Catalog::new().with(entry.clone()), record).ok(),
            Play::Stones(game) => game,
        };
        let of = |color| {
            let own = game.stones.iter().filter_map(|&code| stone(code)).filter(|&(_, stone)| stone == color);
            own.map(|(point, _)| point.to_string()).collect::<Vec<_>>()
        };
        let options = Options::new().with("rule", game.rule.as_str()).with("size", i64::from(game.size));
        Match::builder(entry)
            .options(options.with("black", of(Color::Black)).with("white", of(Color::White)))
            .build()
            .ok()
    }

    /// How it ended, or how far it has got. The `last` position names the seats.
    pub(super) fn result(&self, last: Option<&Position>) -> Text {
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let winners = (0..self.verdicts.len()).filter(|&seat| self.verdicts[seat] == Verdict::Win);
        let names: Vec<Text> = winners.filter_map(|seat| Some(last?.seat_name(seat))).collect();
        match (self.verdicts.len(), names.len()) {
            (0, _) => tr!("Unfinished, at step {steps}", steps = self.steps),
            (_, 0) if self.verdicts.contains(&Verdict::Loss) => tr!("The game is lost."),
            (_, 0) => tr!("A draw."),
            (1, _) => tr!("The game is won."),
            (_, 1) => tr!("{names} wins."; names = Text::list(names)),
            _ => tr!("{names} win."; names = Text::list(names)),
        }
    }

    pub(super) fn player_names(&self, entry: &Entry) -> Vec<Text> {
        let name = |(seat, (player, name)): (usize, &(Player, Option<String>))| match (player, name) {
            (_, Some(name)) => name.clone().into(),
            (Player::Computer(id), _) => {
                let level = entry.opponent(id).map_or_else(|_| id.clone().into(), |info| info.name.clone());
                tr!("Computer ({level})"; level)
            }
            _ if self.you == Some(seat) => tr!("You"),
            _ => tr!("Person"),
        };
        self.seats.iter().enumerate().map(name).collect()
    }
}

/// The main line's stones, and whether the first seat ends up as White.
fn stones(game: &Match, mut position: Gomoku) -> (Play, bool) {
    let mut stones: Vec<u16> = position.stones().map(|(point, color)| code(point, color)).collect();
    let set_up = stones.len() as u16;
    for mv in game.main_line().filter_map(Move::from_id) {
        if let Move::Place(point) | Move::Keep(point) = mv {
            stones.push(code(point, position.to_move()));
        }
        position.apply(mv);
    }
    let opening = game.options().text("opening").ok().filter(|&id| id != Opening::Free.id()).map(str::to_owned);
    let (rule, size) = (Rule::id(position.rule()).to_owned(), position.size() as u8);
    (Play::Stones(Stones { rule, opening, size, set_up, stones: stones.into() }), position.seat_of(Color::Black) == 1)
}
