use teban_engine::record::Reason;
use teban_engine::session::OfferKind::{Draw, Takeback};

use super::*;

#[test]
fn either_person_resigns_by_name_whoever_is_to_move() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,human", "");
    assert_eq!(screen.view().can.resign, [0, 1]);
    screen.send(profile, Command::Resign { seat: 1 });
    assert_eq!((screen.view().outcome.unwrap().scores, screen.told[0].to_string()), (vec![1, -1], "O resigns.".into()));
}

#[test]
fn three_seats_play_on_until_one_is_left_and_undo_brings_a_seat_back() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tricks", "", "human,human,human", "");
    screen.settle(profile);
    screen.send(profile, Command::Resign { seat: 0 });
    screen.settle(profile);
    let mut screen = profile.reopen(&screen);
    assert_eq!((screen.view().ply, screen.view().can.resign), (7, vec![1, 2]));
    screen.send(profile, Command::Resign { seat: 2 });
    assert_eq!(screen.view().outcome.unwrap().scores, [-1, 1, -1]);
    screen.send(profile, Command::Undo);
    screen.send(profile, Command::Undo);
    assert_eq!((screen.view().ply, screen.view().can.resign), (6, vec![0, 1, 2]));
}

#[test]
fn a_draw_needs_every_seat_and_lapses_when_another_moves() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,human", "");
    screen.send(profile, Command::Offer { seat: 0, kind: Draw });
    assert!(screen.attempt(profile, Command::Offer { seat: 0, kind: Draw }).is_err());
    screen.play(profile, "a1");
    assert_eq!(screen.view().can.answer_offer, [1]);
    screen.play(profile, "b2");
    assert_eq!(screen.view().offer, None);
    screen.send(profile, Command::Offer { seat: 1, kind: Draw });
    screen.send(profile, Command::Offer { seat: 0, kind: Draw });
    let outcome = profile.reopen(&screen).view().outcome.unwrap();
    assert_eq!((outcome.reason, outcome.scores), (Reason::Agreement, vec![0, 0]));
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_not_ahead() {
    for (opening, last, is_taken) in [("", "b2", true), ("a2 b2", "c2", false)] {
        let profile = &mut Profile::default();
        let mut game = new_game(profile, "tictactoe", "", "human,best", "");
        force(&mut game, opening);
        let mut screen = profile.sit(game, "game");
        screen.play(profile, last);
        screen.send(profile, Command::Offer { seat: 0, kind: Draw });
        assert_eq!((screen.view().outcome.is_some(), screen.view().offer), (is_taken, None), "{opening} {last}");
    }
}

#[test]
fn a_takeback_needs_consent_and_never_passes_luck_or_a_secret() {
    let profile = &mut Profile::default();
    let hosted = |id, players| Session::start(new_game(&Profile::default(), id, "", players, ""), Setting::hosted(), 0);
    let mut screen = Screen::new(hosted("tictactoe", "human,human"), "", 0);
    assert!(screen.attempt(profile, Command::Offer { seat: 0, kind: Takeback }).is_err());
    screen.play(profile, "a1 b2 c3");
    screen.send(profile, Command::Offer { seat: 1, kind: Takeback });
    assert_eq!(screen.view().ply, 3);
    screen.send(profile, Command::Offer { seat: 0, kind: Takeback });
    assert_eq!(screen.session.game().record().moves, ["a1"]);

    let mut screen = Screen::new(hosted("tricks", "human,human,human"), "", 0);
    screen.settle(profile);
    let id = screen.view().moves[0].clone();
    screen.play(profile, &id);
    let refusal = screen.attempt(profile, Command::Offer { seat: 0, kind: Takeback }).unwrap_err();
    assert!(refusal.to_string().contains("luck or a secret"));
}
