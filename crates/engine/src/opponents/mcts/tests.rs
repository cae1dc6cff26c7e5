use super::*;
use crate::games::{Gomoku, TicTacToe};
use crate::rules::{Options, start};

fn played<G: Game>(moves: &str) -> G {
    let mut game: G = start(&Options::new()).unwrap();
    moves.split_whitespace().for_each(|id| game.apply(game.find_move(id).unwrap().mv));
    game
}

fn best<G: Game>(level: Level, game: &G, seed: u64) -> String {
    Mcts::at_level(level).choose(game, &mut Search::new(seed).nodes(1)).best.to_string()
}

#[test]
fn every_level_takes_a_win_and_from_medium_up_blocks_one() {
    let four: Gomoku = played("a1 h8 b1 h9 c1 h10 d1");
    let both: Gomoku = played("a1 h8 b1 h9 c1 h10 d1 h11");
    for (level, seed) in Level::ALL.into_iter().zip(0..) {
        assert_eq!(best(level, &both, seed), "e1");
        assert!(level == Level::Easy || best(level, &four, seed) == "e1");
    }
}

#[test]
fn it_proves_a_forced_win_and_stops_there() {
    let advice = Mcts::new().choose(&played::<TicTacToe>("b2 b1"), &mut Search::new(1).nodes(1_000_000));
    assert!(advice.lines[0].value.exact && advice.lines[0].value.score == 1.0 && advice.nodes < 10_000);
    assert_ne!(advice.best.to_string(), "b3", "the one move that only draws");
}

#[test]
fn it_finds_the_only_drawing_reply_to_a_corner() {
    for seed in 0..5 {
        let advice = Mcts::new().choose(&played::<TicTacToe>("a1"), &mut Search::new(seed).nodes(20_000));
        assert_eq!(advice.best.to_string(), "b2");
    }
}

#[test]
fn the_tree_stays_within_its_memory() {
    const CAP: usize = 200_000;
    let game: Gomoku = played("");
    let moves: Vec<_> = legal_moves(&game).iter().map(|choice| choice.mv).collect();
    let (mut tree, mut rng) = (Tree::new(&game, 0, &moves, true, CAP), Rng::new(1));
    (0..5_000).for_each(|_| tree.simulate(&mut rng));
    assert!((CAP / 2..=CAP).contains(&tree.bytes()), "{}", tree.bytes());
    assert_eq!(tree.advice(5_000).lines.len(), 225);
}
