use clap::{Args, Command, FromArgMatches};
use teban_engine::opponents::gomoku_training::{Trainee, WEIGHTS};

use super::*;

fn arena<'a>(words: impl IntoIterator<Item = &'a str>) -> Arena {
    let command = Arena::augment_args(Command::new("match").no_binary_name(true));
    Arena::from_arg_matches(&command.get_matches_from(words)).unwrap()
}

fn refusal(arena: Arena) -> String {
    format!("{:#}", arena.run().unwrap_err())
}

#[test]
fn the_held_openings_fill_a_match_and_none_mirrors_another() {
    for rule in ["freestyle", "standard", "renju"] {
        let arena = arena(["one", "other", "--rule", rule]);
        let held = openings::held(&arena.board.empty().unwrap()).unwrap();
        assert_eq!(openings::count_distinct(&held, 15), held.len());
        assert_eq!(arena.openings().unwrap(), held[..200]);
    }
    let opening = |ids: &str| ids.split(' ').filter_map(Point::from_id).collect();
    assert_eq!(openings::count_distinct(&["a1 b1 c2", "n3 o2 o1", "b1 a1 c2"].map(opening), 15), 2);
}

#[test]
fn the_held_openings_favour_neither_colour() {
    for rule in ["freestyle", "standard", "renju"] {
        let empty = arena(["one", "other", "--rule", rule]).board.empty().unwrap();
        let mut engine = Trainee::new(WEIGHTS, empty.rule(), 15).unwrap();
        let held = openings::held(&empty).unwrap();
        let for_black = |opening: &Opening| {
            engine.restart();
            opening.iter().for_each(|point| engine.play(point.row() * 32 + point.column()));
            engine.evaluate() * [1.0, -1.0][opening.len() % 2]
        };
        let mean = held.iter().map(for_black).sum::<f32>() / held.len() as f32;
        assert!(mean.abs() < 0.2, "in {rule}, Black's log-odds are {mean}");
    }
}

#[test]
fn a_match_goes_on_from_its_log_and_no_other_match_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    let against = |second| arena(["self,nodes=30", second, "--games=4", "--log", path.to_str().unwrap()]);
    let whole = against("self,nodes=1").play().unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, &text[..text.len() - 9]).unwrap();
    assert_eq!(against("self,nodes=1").play().unwrap().summary(), whole.summary());
    let resumed = std::fs::read_to_string(&path).unwrap();
    // The first pair keeps its times, so it was not played again.
    assert!(resumed.lines().take(2).eq(text.lines().take(2)) && resumed.lines().count() == 3);
    assert!(refusal(against("self,nodes=2")).contains("it is not of this match"));
}

#[test]
fn a_side_that_makes_no_sense_is_named() {
    for (side, cause) in [
        ("self", "needs nodes=N"),
        ("self,nodes=1,four_cost=0", "four_cost must be within 1..=16"),
        ("self,ms=5", "but not ms"),
        ("engine,depth=3", "not `depth=3`"),
    ] {
        let refusal = refusal(arena([side, "self,nodes=1"]));
        assert!(refusal.contains(side) && refusal.contains(cause), "{refusal}");
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_is_a_lost_game_and_fails_the_run() {
    let stubborn = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pbrain-stubborn");
    let arena = || arena([stubborn, "self,nodes=1", "--games=2", "--grace-ms=60000"]);
    let standings = arena().play().unwrap();
    assert_eq!((standings.games, standings.forfeits), ([2, 0, 0], [2, 0]));
    assert!(refusal(arena()).contains("2 games lost by forfeit"));
}
