//! The engine against a copy of itself that makes the opening's choices at random.

use anyhow::{Context, Result};
use teban_engine::games::gomoku::{Gomoku, Move, Opening, Point};
use teban_engine::opponents::{GomokuPlayer, Level, Opponent, Search};
use teban_engine::{Game, Options, Rng, Turn, legal_moves, start};

#[derive(clap::Args)]
pub struct OpeningMatch {
    /// The openings to play [default: all]
    openings: Vec<String>,
    /// Games of each opening, with the seats alternating.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Nodes a move, for both sides.
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Keep the copy's stones and offers within two steps of another stone, which is a harder test.
    #[arg(long)]
    near: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl OpeningMatch {
    pub fn run(self) -> Result<()> {
        let named = |id: &String| Opening::from_id(id).with_context(|| format!("there is no opening {id:?}"));
        let mut openings: Vec<Opening> = self.openings.iter().map(named).collect::<Result<_>>()?;
        if openings.is_empty() {
            openings.extend(Opening::ALL.into_iter().filter(|&opening| opening != Opening::Free));
        }
        for opening in openings {
            let rule = if opening.needs_renju() { "renju" } else { "standard" };
            let empty: Gomoku = start(&Options::new().with("rule", rule).with("opening", opening.id()))?;
            let mut rng = Rng::new(self.seed);
            let scores: Vec<i64> = (0..self.games as usize).map(|game| self.play(&empty, game % 2, &mut rng)).collect();
            let [wins, draws, losses] =
                [1, 0, -1].map(|result| scores.iter().filter(|&&score| score == result).count());
            let percent = 100.0 * (wins as f64 + draws as f64 / 2.0) / f64::from(self.games);
            println!("{:<13} {rule:<9} +{wins} ={draws} -{losses}  {percent:.1}%", opening.id());
        }
        Ok(())
    }

    /// The score of the engine that thinks about the opening, sitting in `seat`.
    fn play(&self, empty: &Gomoku, seat: usize, rng: &mut Rng) -> i64 {
        let mut players = [GomokuPlayer::new(Level::Best), GomokuPlayer::new(Level::Best)];
        let mut game = empty.clone();
        while let Turn::Seat(mover) = game.turn() {
            let guess = if mover != seat && game.is_opening() { self.guess(&game, rng) } else { None };
            let mut search = Search::new(rng.next_u64()).nodes(self.nodes);
            game.apply(guess.unwrap_or_else(|| players[mover].choose(&game, &mut search).best));
        }
        game.score(seat)
    }

    fn guess(&self, game: &Gomoku, rng: &mut Rng) -> Option<Move> {
        let is_near = |point: Point| {
            game.stones()
                .any(|(stone, _)| stone.column().abs_diff(point.column()).max(stone.row().abs_diff(point.row())) <= 2)
        };
        let moves: Vec<Move> = legal_moves(game).iter().map(|choice| choice.mv).collect();
        let near: Vec<Move> = moves.iter().copied().filter(|mv| mv.point().is_some_and(is_near)).collect();
        rng.pick(if self.near && !near.is_empty() { &near } else { &moves }).copied()
    }
}
