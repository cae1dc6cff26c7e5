//! Opponents playing many games against each other. Each game depends only on the seed and its
//! number, so the caller may play them in any order, on any number of threads.

use serde::Serialize;

use crate::base::{Error, ErrorKind, Rng};
use crate::catalog::Entry;
use crate::matches::{Match, Next};
use crate::opponents::Search;
use crate::opponents::memory::Memory;
use crate::record::Player;
use crate::rules::{Options, Verdict};
use crate::tr;

/// A game that runs this long is left unfinished.
#[doc(hidden)]
pub const LONGEST_GAME: usize = 200_000;
/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_964;

/// A series of games. The players move round the seats, and each deal is played once in each
/// seating, which cancels most of the luck.
///
/// ```
/// use teban_engine::arena::Arena;
/// use teban_engine::{Catalog, Options};
///
/// let players = vec!["best".to_owned(), "random".to_owned()];
/// let arena = Arena::new(Catalog::builtin().get("tictactoe")?, Options::new(), players)?.seed(1);
/// let mut standings = arena.standings();
/// for number in 0..10 {
///     standings.add(number, &arena.play(number)?);
/// }
/// assert_eq!((standings.games, standings.players[0].losses), (10, 0));
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arena {
    entry: Entry,
    options: Options,
    players: Vec<String>,
    seed: u64,
    nodes: Option<u64>,
    opening: usize,
    memory: Memory,
}

impl Arena {
    /// A series with seed 0 between opponents, one for each seat, each on its own modest budget.
    ///
    /// # Errors
    /// If an option is refused, or the players do not fit the game.
    pub fn new(entry: &Entry, options: Options, players: Vec<String>) -> Result<Arena, Error> {
        let arena =
            Arena { entry: entry.clone(), options, players, seed: 0, nodes: None, opening: 0, memory: Memory::new() };
        if arena.players.is_empty() || arena.set_up(0)?.players().contains(&Player::Human) {
            let message = tr!("every seat of an arena takes a computer player");
            return Err(Error::new(ErrorKind::BadPlayer, message));
        }
        Ok(arena)
    }

    /// Sets the seed of the series.
    pub fn seed(self, seed: u64) -> Arena {
        Arena { seed, ..self }
    }

    /// Sets the most nodes for each decision.
    pub fn nodes(self, nodes: u64) -> Arena {
        Arena { nodes: Some(nodes), ..self }
    }

    /// Starts each deal with so many random decisions, for variety.
    pub fn opening(self, decisions: usize) -> Arena {
        Arena { opening: decisions, ..self }
    }

    /// Lends a memory to opponents that learn. The series does not add to it.
    pub fn remembering(self, memory: Memory) -> Arena {
        Arena { memory, ..self }
    }

    /// Plays the game with this number, from 0. A game that would not end comes back unfinished.
    ///
    /// # Errors
    /// If an opponent gives a move that is not legal.
    pub fn play(&self, number: u64) -> Result<Match, Error> {
        let mut game = self.set_up(number)?;
        let computers = game.players().iter().map(|player| self.entry.computer(&player.to_string()));
        let mut computers = computers.collect::<Result<Vec<_>, _>>()?;
        let (mut opening_rng, mut random_left) = (Rng::new(!game.seed()), self.opening);
        while game.next() != Next::Over && game.ply() < LONGEST_GAME {
            let Some(request) = game.request() else {
                game.advance()?;
                continue;
            };
            let id = if random_left > 0 {
                random_left -= 1;
                request.position.draw(&mut opening_rng).unwrap_or_default()
            } else {
                // Two copies of one opponent must not replay one game from both sides.
                let search = Search::new(request.seed ^ number).remembering(&self.memory);
                let mut search = if let Some(nodes) = self.nodes { search.nodes(nodes) } else { search };
                computers[request.seat].think(&request.position, &mut search)?.best
            };
            game.force(&id)?;
        }
        Ok(game)
    }

    /// The standings before any game.
    pub fn standings(&self) -> Standings {
        let score = |player: &String| Score { player: player.clone(), ..Score::default() };
        Standings { games: 0, unfinished: 0, players: self.players.iter().map(score).collect() }
    }

    fn set_up(&self, number: u64) -> Result<Match, Error> {
        let seats = self.players.len() as u64;
        let mut players: Vec<&str> = self.players.iter().map(String::as_str).collect();
        players.rotate_right((number % seats) as usize);
        let seed = Rng::stream(self.seed, number / seats).next_u64();
        Match::builder(&self.entry).options(self.options.clone()).players(players).seed(seed).build()
    }
}

/// The results of a series. The order in which games are added makes no difference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The games that ended.
    pub games: u64,
    /// The games that did not, which count for nobody.
    pub unfinished: u64,
    /// Each player's results, in the order given.
    pub players: Vec<Score>,
}

impl Standings {
    /// Counts the game with this number.
    pub fn add(&mut self, number: u64, game: &Match) {
        let Some(outcome) = game.outcome() else {
            self.unfinished += 1;
            return;
        };
        self.games += 1;
        let seats = self.players.len() as u64;
        for (player, index) in self.players.iter_mut().zip(0..) {
            let seat = ((index + number % seats) % seats) as usize;
            player.total += i128::from(outcome.scores[seat]);
            player.squares = player.squares.saturating_add(u128::from(outcome.scores[seat].unsigned_abs()).pow(2));
            match outcome.verdicts[seat] {
                Verdict::Win => player.wins += 1,
                Verdict::Draw => player.draws += 1,
                Verdict::Loss => player.losses += 1,
            }
        }
    }
}

/// One player's results in a series.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The opponent's id.
    pub player: String,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    #[serde(skip)]
    total: i128,
    #[serde(skip)]
    squares: u128,
}

impl Score {
    /// Its share of the points, where a win is 1 and a draw a half.
    pub fn share(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games()
    }

    /// Wilson's 95% interval round the share. Draws make it a little wider than it need be.
    pub fn interval(&self) -> (f64, f64) {
        let (share, games) = (self.share(), self.games());
        let centre = share + Z * Z / (2.0 * games);
        let margin = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
        let scale = 1.0 + Z * Z / games;
        (((centre - margin) / scale).clamp(0.0, share), ((centre + margin) / scale).clamp(share, 1.0))
    }

    /// Its mean score by the game's own rules, such as the medals held.
    pub fn mean(&self) -> f64 {
        self.total as f64 / self.games()
    }

    /// The 95% interval round the mean, by the normal approximation.
    pub fn mean_interval(&self) -> (f64, f64) {
        let (mean, games) = (self.mean(), self.games());
        let variance = (self.squares as f64 - games * mean * mean).max(0.0) / (games - 1.0).max(1.0);
        let margin = Z * (variance / games).sqrt();
        (mean - margin, mean + margin)
    }

    /// Whether a game has ended with a score other than 1, 0 and -1, so that the mean tells more than the share.
    #[doc(hidden)]
    pub fn counts_points(&self) -> bool {
        self.squares != u128::from(self.wins + self.losses)
    }

    fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses).max(1) as f64
    }
}
