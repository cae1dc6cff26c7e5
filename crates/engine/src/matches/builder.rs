//! Setting up a match.

use std::collections::BTreeMap;

use super::{History, Match, ROOT};
use crate::base::{Error, ErrorKind};
use crate::catalog::Entry;
use crate::opponents::Level;
use crate::record::{Player, Seating, TimeControl};
use crate::rules::Options;
use crate::tr;

/// A match being set up. See [`Match::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MatchBuilder {
    entry: Entry,
    options: Options,
    players: Vec<Player>,
    seed: u64,
    offer_seats: bool,
    clock: Option<TimeControl>,
}

impl Match {
    /// Starts to set up a match. Left as it is, a person sits first, against `medium`, with the
    /// default options and seed 0.
    pub fn builder(entry: &Entry) -> MatchBuilder {
        MatchBuilder {
            entry: entry.clone(),
            options: Options::new(),
            players: Vec::new(),
            seed: 0,
            offer_seats: false,
            clock: None,
        }
    }
}

impl MatchBuilder {
    /// Sets the game's options.
    pub fn options(self, options: Options) -> MatchBuilder {
        MatchBuilder { options, ..self }
    }

    /// Sets who sits in each seat.
    pub fn players(self, players: impl IntoIterator<Item = impl Into<Player>>) -> MatchBuilder {
        MatchBuilder { players: players.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the seed of the luck.
    pub fn seed(self, seed: u64) -> MatchBuilder {
        MatchBuilder { seed, ..self }
    }

    /// Lets a lone person pick their seat once the set-up is drawn, in a game that
    /// [allows it](crate::GameInfo::seats_after_setup).
    pub fn offer_seats(self, offer_seats: bool) -> MatchBuilder {
        MatchBuilder { offer_seats, ..self }
    }

    /// Gives each seat a clock, which Teban's frontends run. The game needs several seats.
    pub fn clock(self, clock: Option<TimeControl>) -> MatchBuilder {
        MatchBuilder { clock, ..self }
    }

    /// The match, at its first position.
    ///
    /// # Errors
    /// If an option is refused, or the players do not fit the game.
    pub fn build(self) -> Result<Match, Error> {
        let MatchBuilder { entry, options, mut players, seed, offer_seats, clock } = self;
        let options = entry.info().resolve(&options)?;
        let position = entry.start(&options)?;
        let seats = position.seats();
        if players.is_empty() {
            players.push(Player::Human);
            players.resize(seats, Level::Medium.id().into());
        }
        check_players(&entry, &players, seats)?;
        let mut game = Match {
            entry,
            options,
            seed,
            players,
            seating: Seating::Fixed,
            assisted: false,
            tags: BTreeMap::new(),
            review: None,
            history: History::new(),
            clock: None,
            pondered: (ROOT, 0),
            departures: Vec::new(),
            line: Vec::new(),
            ply: 0,
            checkpoints: vec![position.clone()],
            position,
            branched_at: None,
            revision: 0,
        };
        game.set_clock(clock)?;
        if offer_seats && game.entry.info().seats_after_setup && game.only_person().is_some() {
            game.seating = Seating::Open;
        }
        Ok(game)
    }
}

pub(crate) fn check_players(entry: &Entry, players: &[Player], seats: usize) -> Result<(), Error> {
    if players.len() != seats {
        let (game, given) = (entry.info().id, players.len());
        let message = tr!("{game} takes {seats} player, not {given}" | "{game} takes {seats} players, not {given}" for seats, game, seats, given);
        return Err(Error::new(ErrorKind::BadPlayer, message));
    }
    players.iter().try_for_each(|player| check_player(entry, player))
}

pub(super) fn check_player(entry: &Entry, player: &Player) -> Result<(), Error> {
    match player {
        Player::Human => Ok(()),
        Player::Computer(id) => entry.opponent(id).map(drop),
    }
}
