use std::collections::HashSet;

use teban_engine::arena::{Arena, Standings};
use teban_engine::games::TicTacToe;
use teban_engine::opponents::{Advice, Search};
use teban_engine::solver::equilibrium;
use teban_engine::{Catalog, Entry, ErrorKind, Position, Rng, Turn};

use crate::support::{options, position};
use crate::tricks::Tricks;

fn hint(game: &str, position: &Position, seed: u64) -> Advice<String> {
    Catalog::builtin().get(game).unwrap().computer("best").unwrap().think(position, &mut Search::new(seed)).unwrap()
}

fn series(entry: &Entry, players: &str, numbers: impl Iterator<Item = u64>) -> Standings {
    let arena = Arena::new(entry, options(""), players.split(',').map(String::from).collect()).unwrap().seed(5);
    let mut standings = arena.standings();
    numbers.for_each(|number| standings.add(number, &arena.play(number).unwrap()));
    standings
}

#[test]
fn the_solver_counts_tic_tac_toe() {
    let solution = Catalog::builtin().get("tictactoe").unwrap().solve(&position("tictactoe", "", ""), 5_478).unwrap();
    let tree = solution.tree.unwrap();
    assert_eq!((tree.nodes, tree.games, tree.wins, tree.no_winner), (549_946, 255_168, vec![131_184, 77_904], 46_080));
}

#[test]
fn the_solver_handles_chance_and_loops_and_refuses_the_rest() {
    let solve = |game, pairs, most| Catalog::builtin().get(game).unwrap().solve(&position(game, pairs, ""), most);
    let first_wins = (solve("stones", "", 100_000).unwrap().scores[0] + 1.0) / 2.0;
    assert!((first_wins - 95.0 / 140.0).abs() < 1e-12);
    // One medal must be tripled once: two chances in three of 3 medals.
    let janken = solve("janken", "medals=1 hopper=4 wheel=3 win_chance=2/3", 1_000).unwrap();
    assert!((janken.scores[0] - 2.0).abs() < 1e-9 && janken.tree.is_none(), "{janken:?}");
    assert_eq!(solve("gomoku", "", 1_000).unwrap_err().kind(), ErrorKind::TooLarge);
    let tricks = Entry::from(Entry::of::<Tricks>());
    let mut dealt = tricks.start(&options("")).unwrap();
    while dealt.turn() == Turn::Chance {
        dealt.play(&dealt.draw(&mut Rng::new(1)).unwrap()).unwrap();
    }
    assert!(tricks.solve(&dealt, 100_000).unwrap_err().to_string().contains("hidden"));
}

#[test]
fn an_equilibrium_is_not_given_after_an_illegal_move() {
    let error = equilibrium(&TicTacToe::default(), &["a1", "a1"], 1_000, 0.01).unwrap_err();
    assert_eq!((error.kind(), error.step()), (ErrorKind::IllegalMove, Some(2)));
}

#[test]
fn hints_agree_with_the_solver_and_say_why() {
    for (game, pairs) in
        [("tictactoe", ""), ("stones", "stones=30 first_max=4"), ("stones", "stones=24 first_max=9 addition=0")]
    {
        let entry = Catalog::builtin().get(game).unwrap().clone();
        for seed in 0..12 {
            let (mut here, mut rng) = (position(game, pairs, ""), Rng::new(seed));
            while let Turn::Seat(seat) = here.turn() {
                let (advice, solution) = (hint(game, &here, seed), entry.solve(&here, 10_000).unwrap());
                assert_eq!(advice.lines.len(), solution.moves.len());
                for (id, scores) in &solution.moves {
                    let worth = advice.lines.iter().find(|line| line.moves[0] == *id).unwrap().value;
                    assert!(worth.exact && worth.score == scores[seat]);
                }
                assert!(
                    advice.lines[0].moves[0] == advice.best && advice.lines[0].value.score == solution.scores[seat]
                );
                assert!(advice.reason.is_some());
                here.play(&here.draw(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_lost_game_of_stones_is_played_with_variety_and_never_handed_over() {
    let takes =
        |pairs| (0..30).map(|seed| hint("stones", &position("stones", pairs, ""), seed).best).collect::<HashSet<_>>();
    assert!(takes("stones=44 first_max=7").len() > 1);
    assert_eq!(takes("stones=7 first_max=6"), HashSet::from(["1".to_owned()]));
    assert_eq!(
        hint("stones", &position("stones", "stones=1000000 first_max=1000 addition=1000", ""), 0).lines.len(),
        1000
    );
}

#[test]
fn each_level_is_clearly_above_the_one_below() {
    for game in ["tictactoe", "stones"] {
        for players in ["medium,easy", "hard,medium", "best,hard"] {
            let standings = series(Catalog::builtin().get(game).unwrap(), players, 0..300);
            assert!(standings.players[0].interval().0 > 0.5, "{game}: {standings:?}");
        }
    }
}

#[test]
fn a_series_does_not_depend_on_the_order_of_its_games() {
    let stones = Catalog::builtin().get("stones").unwrap().clone();
    assert_eq!(series(&stones, "medium,random", 0..20), series(&stones, "medium,random", (0..20).rev()));
    for players in ["best", "best,human", "best,nobody"] {
        let arena = Arena::new(&stones, options(""), players.split(',').map(String::from).collect());
        assert_eq!(arena.unwrap_err().kind(), ErrorKind::BadPlayer);
    }
}

#[test]
fn tree_search_beats_random_play_among_three_seats_with_hidden_cards() {
    let players = series(&Entry::of::<Tricks>().into(), "medium,random,random", 0..300).players;
    assert!(players[0].mean() > players[1].mean().max(players[2].mean()), "{players:?}");
}
