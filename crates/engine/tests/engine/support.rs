use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use teban_engine::{Catalog, Entry, Match, Next, Options, Position, Record};

use crate::tricks::Tricks;

/// The five games, and one for three seats with secrets.
pub fn catalog() -> Catalog {
    Catalog::builtin().with(Entry::of::<Tricks>())
}

/// Options as a command line gives them: `size=9 rule=renju`.
pub fn options(pairs: &str) -> Options {
    let pairs = pairs.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(Options::new(), |options, (key, value)| options.with(key, value))
}

pub fn position(game: &str, pairs: &str, moves: &str) -> Position {
    let mut position = Catalog::builtin().get(game).unwrap().start(&options(pairs)).unwrap();
    moves.split_whitespace().for_each(|id| position.play(id).unwrap());
    position
}

pub fn game(id: &str, pairs: &str, players: &str) -> Match {
    let catalog = Catalog::builtin();
    Match::builder(catalog.get(id).unwrap()).options(options(pairs)).players(players.split(',')).build().unwrap()
}

pub fn force(game: &mut Match, moves: &str) {
    for id in moves.split_whitespace() {
        game.force(id).unwrap();
    }
}

pub fn settle(game: &mut Match) {
    while game.next() == Next::Automatic {
        game.advance().unwrap();
    }
}

pub fn reload(game: &Match) -> Match {
    Match::load(&Catalog::builtin(), &Record::from_json(&game.record().to_json()).unwrap()).unwrap()
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
pub fn seeded() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() };
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(6) } else { config.rng_seed };
    ProptestConfig { rng_seed, ..config }
}
