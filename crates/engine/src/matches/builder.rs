//! Setting up a match.

use std::collections::BTreeMap;

use super::{History, Match};
use crate::opponents::Level;
use crate::record::Seating;
use crate::text::plural;
use crate::{Entry, Error, ErrorKind, Options, Player, text};

/// A match being set up. See [`Match::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MatchBuilder {
    entry: Entry,
    options: Options,
    players: Vec<Player>,
    seed: u64,
    offer_seats: bool,
}

impl Match {
    /// Starts to set up a match. Left as it is, a person sits first, against `medium`, with the
    /// default options and seed 0.
    pub fn builder(entry: &Entry) -> MatchBuilder {
        MatchBuilder { entry: entry.clone(), options: Options::new(), players: Vec::new(), seed: 0, offer_seats: false }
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

    /// The match, at its first position.
    ///
    /// # Errors
    /// If an option is refused, or the players do not fit the game.
    pub fn build(self) -> Result<Match, Error> {
        let MatchBuilder { entry, options, mut players, seed, offer_seats } = self;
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
            history: History::new(),
            line: Vec::new(),
            ply: 0,
            checkpoints: vec![position.clone()],
            position,
            branched_at: None,
            revision: 0,
        };
        if offer_seats && game.entry.info().seats_after_setup && game.only_person().is_some() {
            game.seating = Seating::Open;
        }
        Ok(game)
    }
}

pub(super) fn check_players(entry: &Entry, players: &[Player], seats: usize) -> Result<(), Error> {
    if players.len() != seats {
        let (game, given, s) = (entry.info().id, players.len(), plural(seats as u64));
        let message = text!(
            "{game} takes {seats} player{s}, not {given}",
            "{game}は{seats}人用です（{given}人が指定されました）",
            "{game}需要{seats}名玩家，而不是{given}名"
        );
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
