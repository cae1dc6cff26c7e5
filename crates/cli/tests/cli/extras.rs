//! The memory, the odds, the purse, the table, the arena and the solver, as commands.

use serde_json::Value;

use crate::home::Home;

fn json(home: &Home, arguments: &str) -> Value {
    serde_json::from_str(&home.run(arguments, "").out).unwrap()
}

#[test]
fn the_memory_lasts_and_is_exported_reset_and_imported() {
    let home = Home::new();
    home.run("play tictactoe --players human,human", "b2\na3\nc1\n");
    let tree = "N:0 Y:1 X:1\nN:1 Y:0 X:0\nN:2 Y:2 X:2\n";
    assert_eq!(home.run("memory", "").out, tree);
    assert!(home.run("memory export kept.json", "").ok && home.run("memory reset", "").ok);
    assert_eq!(home.run("memory", "").out, "");
    std::fs::write(home.path("bad.json"), r#"{"format":1,"game":"tictactoe","lines":{"b2 b2":{}}}"#).unwrap();
    let refused = home.run("memory import bad.json", "");
    assert!(!refused.ok && refused.err.contains("b2 b2"), "{}", refused.err);
    assert!(home.run("memory export bad.json", "").err.contains("left as it is"));
    assert!(home.run("memory import kept.json", "").ok && home.run("memory export kept.json", "").ok);
    assert_eq!(home.run("memory", "").out, tree);
    assert!(!Home::unwritable().run("memory reset", "").ok);
}

#[test]
fn a_trained_learner_stops_losing() {
    let home = Home::new();
    let losses =
        || json(&home, "arena tictactoe --players learner,best --games 30 --json")["players"][0]["losses"].clone();
    assert_ne!(losses(), 0);
    assert!(home.run("memory train", "").out.contains("No line beats"));
    assert_eq!(losses(), 0);
    let played = home.run("play tictactoe --players human,learner", "a1\n").out;
    assert!(played.contains("O: b2"), "{played}");
}

#[test]
fn medals_last_between_runs_until_reset() {
    let home = Home::new();
    home.run("play janken -o win_chance=1 -o wheel=5 --seed 1", "insert\n".to_owned() + &"rock\n".repeat(20));
    assert!(home.run("purse", "").out.contains("14 medals"));
    assert!(home.run("play janken", "cash-out\n").out.contains("Cashed out with 14"));
    assert!(home.run("purse --reset", "").out.contains("10 medals"));
}

#[test]
fn the_odds_the_table_and_the_solver_give_the_reference_figures() {
    let home = Home::new();
    let odds = home.run("odds janken --games 100", "").out;
    assert!(["141.8431", "0.013863", "233.33%"].iter().all(|figure| odds.contains(figure)), "{odds}");
    assert_eq!(json(&home, "odds --payback 85% --json")["win_chance"], "51/280");
    assert!(home.run("odds stones", "").err.contains("does not offer"));
    let table = home.run("table stones -o stones=33", "").out;
    assert_eq!(table.lines().last().unwrap().split_whitespace().collect::<Vec<_>>(), ["33", "11", "11", "33"]);
    assert_eq!(json(&home, "solve tictactoe --json")["tree"]["games"], 255_168);
    assert!(home.run("solve gomoku --limit 1000", "").err.contains("too big"));
}

#[test]
fn a_game_with_no_secrets_is_solved_whatever_its_seats_and_the_size_of_its_tree() {
    let home = Home::new();
    let stones = json(&home, "solve stones -o stones=30 -o first_max=4 --limit 5000 --json");
    assert!(stones["tree"]["nodes"].as_u64().unwrap() > 5_000 && stones["positions"].as_u64().unwrap() < 5_000);
    assert_eq!(json(&home, "solve janken -o medals=0 --json")["positions"], 1);
}

#[test]
fn the_arena_gives_the_same_result_on_any_number_of_threads() {
    let home = Home::new();
    let series =
        |more| json(&home, &format!("arena stones --players mcts,medium --games 12 --nodes 50 --seed 3 --json {more}"));
    assert_eq!(series("--threads 1"), series("--threads 5 --records out"));
    assert_eq!(home.record("out/stones-mcts-medium-seed3-02.json").players[1].to_string(), "mcts");
}
