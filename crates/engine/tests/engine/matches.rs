use teban_engine::record::Reason;
use teban_engine::{Catalog, ErrorKind, Match, Next, Player, Record, Statistics, Verdict};

use crate::support::{force, game, options, reload, settle};

#[test]
fn undo_crosses_the_opponents_move_and_its_late_answer_is_dropped() {
    let mut game = game("tictactoe", "", "human,best");
    game.play("b2").unwrap();
    let request = game.request().unwrap();
    assert!(game.undo());
    game.play("b2").unwrap();
    assert_eq!(game.answer(request.ticket, "a1").unwrap_err().kind(), ErrorKind::LateAnswer);

    game.answer(game.request().unwrap().ticket, "a1").unwrap();
    assert!(game.undo() && game.ply() == 0 && !game.can_undo());
    assert!(game.redo() && game.ply() == 2 && !game.can_redo());
    assert!(!game.is_assisted());
}

#[test]
fn a_person_cannot_move_for_the_opponent_or_for_chance() {
    let mut against = game("tictactoe", "", "best,human");
    assert_eq!(against.play("a1").unwrap_err().to_string(), "it is the computer's turn");
    let mut shephy = game("shephy", "", "human");
    assert!(shephy.play("draw:multiply").is_err());
    assert_eq!((against.ply(), shephy.ply()), (0, 0));
}

#[test]
fn the_last_card_waits_and_the_chore_after_it_does_not() {
    let mut game = game("shephy", "hand=multiply deck=", "human");
    assert_eq!(game.next(), Next::Person(0));
    assert!(game.advance().is_err());
    game.play("multiply").unwrap();
    assert_eq!(game.advance().unwrap().id.unwrap(), "gain:3");
    assert_eq!(game.advance().unwrap().id.unwrap(), "new-round");
}

#[test]
fn undoing_luck_or_asking_for_a_hint_marks_the_game() {
    let mut undone = game("janken", "", "human");
    force(&mut undone, "insert rock");
    assert!(undone.undo() && !undone.is_assisted());
    undone.play("rock").unwrap();
    settle(&mut undone);
    assert!(undone.undo() && reload(&undone).is_assisted());

    let mut hinted = game("tictactoe", "", "human,best");
    assert_eq!(hinted.hint().unwrap().opponent, "best");
    assert!(hinted.is_assisted());
}

#[test]
fn luck_that_a_seed_did_not_make_is_met_again_after_an_undo() {
    for theirs in ["rock", "scissors", "paper"] {
        let mut game = game("janken", "", "human");
        force(&mut game, &format!("insert rock {theirs}"));
        game.undo();
        game.play("rock").unwrap();
        assert_eq!(game.advance().unwrap().id.unwrap(), theirs);
    }
}

#[test]
fn the_seat_is_chosen_after_the_pile_is_drawn_and_can_be_undone() {
    let catalog = Catalog::builtin();
    let mut game = Match::builder(catalog.get("stones").unwrap()).offer_seats(true).build().unwrap();
    settle(&mut game);
    let mut game = reload(&game);
    assert_eq!((game.ply(), game.next()), (2, Next::ChooseSeat));
    game.choose_seat(1).unwrap();
    assert_eq!(game.next(), Next::Opponent(0));
    game.answer(game.ticket(), "1").unwrap();
    assert!(game.undo());
    assert_eq!(reload(&game).next(), Next::ChooseSeat);
    game.choose_seat(0).unwrap();
    assert_eq!(game.next(), Next::Person(0));
    game.play("1").unwrap();
    assert_eq!(game.next(), Next::Opponent(1));
}

#[test]
fn a_seat_changes_hands_mid_game() {
    let mut game = game("tictactoe", "", "human,human");
    game.play("a1").unwrap();
    assert!(game.set_player(1, "grandmaster".into()).is_err() && game.set_player(2, Player::Human).is_err());
    game.set_player(1, "easy".into()).unwrap();
    assert_eq!(reload(&game).request().unwrap().opponent, "easy");
}

#[test]
fn the_line_played_is_the_main_line_until_a_branch_is_asked_for() {
    let mut game = game("tictactoe", "", "human,human");
    force(&mut game, "a1 b1");
    game.undo();
    game.play("c1").unwrap();
    game.seek(1);
    game.branch();
    game.play("b2").unwrap();
    game.set_comment("The only draw");
    let record = game.record();
    assert_eq!(record.moves, ["a1", "c1"]);
    assert_eq!(record.variations.iter().map(|line| line.moves.concat()).collect::<Vec<_>>(), ["b1", "b2"]);

    let mut game = reload(&game);
    assert_eq!(game.comment(), Some("The only draw"));
    game.promote();
    assert_eq!(game.record().moves, ["a1", "b2"]);
    assert!(game.delete());
    assert_eq!(game.continuations(), ["c1", "b1"]);
}

#[test]
fn a_resignation_is_recorded_counted_and_can_be_taken_back() {
    let mut game = game("gomoku", "", "human,hard");
    force(&mut game, "h8 h9");
    game.resign(0).unwrap();
    let mut game = reload(&game);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.reason, outcome.verdicts), (Reason::Resignation, vec![Verdict::Loss, Verdict::Win]));

    let mut statistics = Statistics::new();
    assert!(statistics.add(&game));
    let statistics = Statistics::from_json(&statistics.to_json()).unwrap();
    assert_eq!(statistics.of("gomoku").map(|(level, tally)| (level, tally.losses)).collect::<Vec<_>>(), [("hard", 1)]);

    assert!(game.undo());
    assert_eq!((game.ply(), game.next()), (2, Next::Person(0)));
}

#[test]
fn a_bad_record_is_refused_with_the_cause() {
    let mut record = Record::new("tictactoe", options(""));
    record.moves = ["a1", "b1", "a1"].map(str::to_owned).into();
    let error = Match::load(&Catalog::builtin(), &record).unwrap_err();
    assert_eq!((error.step(), error.to_string()), (Some(3), "step 3: a1 is already taken".into()));

    let good = game("tictactoe", "", "human,best").record().to_json();
    for (from, to, kind) in [
        ("\"format\": 1", "\"format\": 2", ErrorKind::NewerVersion),
        ("\"rules\": 1", "\"rules\": 2", ErrorKind::NewerVersion),
        ("tictactoe", "chess", ErrorKind::UnknownGame),
        ("\"unfinished\"", "\"rules\", \"scores\": [1, -1]", ErrorKind::Malformed),
        ("\"unfinished\"", "\"time\", \"scores\": [1]", ErrorKind::Malformed),
        ("\"0\"", "\"18446744073709551616\"", ErrorKind::Malformed),
        ("\"moves\": []", "\"moves\": [], \"cursor\": {\"line\": 0, \"ply\": 1}", ErrorKind::Malformed),
    ] {
        assert!(good.contains(from), "{from}");
        let loaded =
            Record::from_json(&good.replace(from, to)).and_then(|read| Match::load(&Catalog::builtin(), &read));
        assert_eq!(loaded.unwrap_err().kind(), kind, "{to}");
    }
}

#[test]
fn a_long_game_seeks_saves_and_drops_without_recursion() {
    let mut record = Record::new("stones", options("stones=200000 first_max=1 addition=0"));
    record.moves = vec!["1".to_owned(); 200_000];
    let mut game = Match::load(&Catalog::builtin(), &record).unwrap();
    game.seek(123_456);
    assert_eq!(serde_json::to_value(reload(&game).position()).unwrap()["stones"], 76_544);
}
