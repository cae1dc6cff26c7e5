use teban_engine::extras::{Extra, Memory, Odds, Purse, Table};
use teban_engine::opponents::Search;
use teban_engine::{Catalog, Entry, ErrorKind, Match, Next, Position, Rng, Turn};

use crate::support::{force, game, options, position};

fn entry(id: &str) -> Entry {
    Catalog::builtin().get(id).unwrap().clone()
}

fn remember(memory: &mut Memory, moves: &str) -> bool {
    let mut played = game("tictactoe", "", "human,human");
    force(&mut played, moves);
    memory.add(&played)
}

fn learner_move(memory: &Memory, position: &Position, seed: u64) -> String {
    let mut learner = entry("tictactoe").computer("learner").unwrap();
    learner.think(position, &mut Search::new(seed).remembering(memory)).unwrap().best
}

#[test]
fn the_memory_prints_depth_first_and_keeps_siblings() {
    let mut memory = Memory::new();
    for line in ["c1", "b2 a3 c1", "b1", "a1", "c2", "a2", "c3", "b3", "a3"] {
        assert!(remember(&mut memory, line));
    }
    assert!(!remember(&mut memory, "b2 a3"));
    let tree = "N:0 Y:0 X:0\nN:0 Y:0 X:1\nN:0 Y:0 X:2\nN:0 Y:1 X:0\nN:0 Y:1 X:1\nN:1 Y:0 X:0\nN:2 Y:2 X:2\n\
                N:0 Y:1 X:2\nN:0 Y:2 X:0\nN:0 Y:2 X:1\nN:0 Y:2 X:2\n";
    assert_eq!((memory.to_string().as_str(), memory.games()), (tree, 0));
    assert_eq!(Memory::from_json(&memory.to_json()).unwrap().to_string(), tree);
}

#[test]
fn the_memory_counts_results_for_the_mover_and_survives_storage() {
    let mut memory = Memory::new();
    remember(&mut memory, "a1 a2 b1 b2 c1");
    let mut resigned = game("tictactoe", "", "human,human");
    force(&mut resigned, "a1 a2");
    resigned.resign(0).unwrap();
    memory.add(&resigned);
    memory.merge(&memory.clone());
    remember(&mut memory, "a1 a2 b1 b2 c1");
    let results = |line: &[&str], id| {
        let results = memory.walk(line).unwrap().moves.into_iter().find(|mv| mv.id == id).unwrap().results;
        (results.wins, results.draws, results.losses)
    };
    assert_eq!(
        [results(&[], "a1"), results(&["a1"], "a2"), results(&["a1", "a2"], "b1")],
        [(3, 0, 2), (2, 0, 3), (3, 0, 0)]
    );
    assert_eq!(Memory::from_json(&memory.to_json()).unwrap(), memory);
    assert_eq!(memory.walk(["a1", "a1"]).unwrap_err().step(), Some(2));
}

#[test]
fn a_memory_that_the_rules_contradict_is_refused() {
    for lines in [r#"{"a1 a1":{}}"#, r#"{"a1 a2 b1 b2 c1":{"losses":1}}"#, r#"{"a1 a2 b1 b2 c1 c2":{}}"#, "[]"] {
        let json = format!(r#"{{"format":1,"game":"tictactoe","lines":{lines}}}"#);
        assert_eq!(Memory::from_json(&json).unwrap_err().kind(), ErrorKind::Malformed, "{lines}");
    }
}

#[test]
fn the_learner_blocks_only_the_kind_of_line_that_it_has_lost_to() {
    let mut memory = Memory::new();
    assert!(memory.walk([""; 0]).unwrap().moves.iter().all(|mv| mv.opinion.is_none()));
    let blocks = |memory: &Memory, moves, block| {
        (0..20).all(|seed| learner_move(memory, &position("tictactoe", "", moves), seed) == block)
    };
    assert!(!blocks(&memory, "c3 b2 c2", "c1"));
    remember(&mut memory, "a1 a2 b1 b3 c1");
    assert!(blocks(&memory, "c3 b2 c2", "c1") && !blocks(&memory, "a1 c1 b2", "c3"));
}

#[test]
fn the_learner_soon_stops_losing_to_perfect_play() {
    let (entry, mut memory) = (entry("tictactoe"), Memory::new());
    let mut perfect = entry.computer("best").unwrap();
    let mut lost = |seed| {
        let mut game = Match::builder(&entry).players(["learner", "best"]).seed(seed).build().unwrap();
        while let Some(request) = game.request() {
            let id = match request.seat {
                0 => learner_move(&memory, &request.position, request.seed),
                _ => perfect.think(&request.position, &mut Search::new(request.seed)).unwrap().best,
            };
            game.force(&id).unwrap();
        }
        memory.add(&game);
        game.outcome().unwrap().scores[0] < 0
    };
    let losses: Vec<u64> = (0..220).filter(|&seed| lost(seed)).collect();
    assert!(!losses.is_empty() && losses.iter().all(|&game| game < 170), "{losses:?}");
}

#[test]
fn after_training_no_line_beats_the_learner() {
    fn can_lose(memory: &Memory, line: &mut Vec<String>, seat: usize) -> bool {
        let here = position("tictactoe", "", &line.join(" "));
        let mut moves = memory.walk(&*line).unwrap().moves;
        let best = moves.iter().map(|mv| mv.opinion).max();
        moves.retain(|mv| here.turn() != Turn::Seat(seat) || Some(mv.opinion) == best);
        here.scores().is_some_and(|scores| scores[seat] < 0)
            || moves.into_iter().any(|mv| {
                line.push(mv.id);
                (can_lose(memory, line, seat), line.pop()).0
            })
    }
    let mut memory = Memory::new();
    assert!(can_lose(&memory, &mut Vec::new(), 1));
    assert!(memory.train(1000, 7) < 1000 && memory.train(1, 7) == 0);
    let curve = memory.curve();
    assert!(curve[0].games == 0 && curve[0].losses > 0.43 && curve[curve.len() - 1].losses == 0.0);
    for opening in ["a1", "a2", "b2"] {
        assert!([0, 1].iter().all(|&seat| !can_lose(&memory, &mut vec![opening.to_owned()], seat)));
    }
}

#[test]
fn the_default_odds_match_the_reference() {
    let odds = Odds::new(&entry("janken"), &options(""), 100).unwrap();
    assert_eq!(format!("{:.4} {:.6}", odds.mean, odds.broke), "141.8431 0.013863");
    let bars = odds.bars(20);
    assert!((bars.iter().map(|bar| bar.chance).sum::<f64>() - 1.0).abs() < 1e-12 && bars.len() <= 22);
    assert!(bars.is_sorted_by(|a, b| a.to < b.from) && bars[0].to == 0);
}

#[test]
fn simulated_play_agrees_with_the_odds() {
    const RUNS: u64 = 1500;
    for pairs in ["medals=3 hopper=45 win_chance=1/3", "medals=2 wheel=0,1,900000 hopper=2000000 win_chance=0.3"] {
        let odds = Odds::new(&entry("janken"), &options(pairs), 12).unwrap();
        let opening = position("janken", pairs, "");
        let run = |seed| {
            let (mut position, mut rng, mut games) = (opening.clone(), Rng::new(seed), 0);
            while position.turn() != Turn::Over {
                let id = match position.label("insert") {
                    Some(_) => (games += 1, if games > 12 { "cash-out" } else { "insert" }).1.to_owned(),
                    None => position.draw(&mut rng).unwrap(),
                };
                position.play(&id).unwrap();
            }
            position.scores().unwrap()[0] as u64
        };
        let results: Vec<u64> = (0..RUNS).map(run).collect();
        let mut exact = 0.0;
        for &(medals, chance) in &odds.distribution {
            exact += chance;
            let seen = results.iter().filter(|&&result| result <= medals).count() as f64 / RUNS as f64;
            // Kolmogorov's bound at one in a thousand.
            assert!((seen - exact).abs() < 1.95 / (RUNS as f64).sqrt(), "{pairs}: {seen} and {exact} up to {medals}");
        }
    }
}

#[test]
fn an_operator_gets_the_win_chance_for_a_payback() {
    let janken = entry("janken");
    let arcade = &janken.info().presets.iter().find(|preset| preset.id == "arcade").unwrap().options;
    for typed in ["85%", "0.85", "17/20", "85", "８５％"] {
        assert_eq!(&Odds::with_payback(&janken, &options(""), typed).unwrap(), arcade);
    }
    assert_eq!(Odds::with_payback(&janken, &options(""), "100%").unwrap(), options("win_chance=3/14"));
    for typed in ["500%", "-1", "", "1/0", "lots"] {
        assert!(Odds::with_payback(&janken, &options(""), typed).unwrap_err().to_string().contains("466.66%"));
    }
    assert!(Odds::new(&entry("stones"), &options(""), 1).is_err());
    assert_eq!(Odds::new(&janken, &options(""), u32::MAX).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn the_purse_follows_its_own_games_and_refills_when_broke() {
    let (janken, mut purse) = (entry("janken"), Purse::new());
    let mut play = |pairs: &str, moves| {
        let staked = purse.stake(&janken, &options(pairs));
        let mut game = Match::builder(&janken).options(staked).build().unwrap();
        for id in str::split_whitespace(moves) {
            game.force(id).unwrap();
            purse.update(&game);
        }
        purse = Purse::from_json(&purse.to_json()).unwrap();
        (game.next() == Next::Over, purse.stake(&janken, &options("")).int("medals").unwrap_or(10))
    };
    assert_eq!(play("", "insert rock scissors lamp12"), (false, 29));
    assert_eq!(play("medals=500", "insert rock paper"), (false, 29));
    assert_eq!(play("", "insert rock paper cash-out"), (true, 28));
    assert_eq!(play("", &"insert rock paper ".repeat(28)), (true, 10));
}

#[test]
fn the_stones_table_lists_what_the_solver_finds() {
    let stones = Catalog::builtin().offering(Extra::Table, None).unwrap().clone();
    let smallest =
        |pairs| Table::new(&stones, &options(pairs)).unwrap().rows().map(|row| row[1].clone()).collect::<Vec<_>>();
    assert_eq!(smallest("stones=11").join(" "), "1 2 3 4 5 1 7 1 2 3 11");
    for addition in [0, 1, 3, 6] {
        let table = Table::new(&stones, &options(&format!("addition={addition} stones=40"))).unwrap();
        for row in table.rows() {
            let start = position("stones", &format!("stones={} first_max=99 addition={addition}", row[0]), "");
            let moves = stones.solve(&start, 100_000).unwrap().moves;
            let winning: Vec<String> =
                moves.into_iter().filter(|(_, scores)| scores[0] > 0.0).map(|(id, _)| id).collect();
            assert_eq!(row[2], winning.join(" "));
        }
    }
}
