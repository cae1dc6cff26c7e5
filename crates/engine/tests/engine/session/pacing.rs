use teban_engine::session::Waiting;

use super::*;

#[test]
fn every_automated_step_is_shown_in_turn_and_recounted_at_the_persons_move() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("shephy", "", "human", "");
    screen.wait(profile, 0);
    screen.wait(profile, 1);
    assert_eq!(screen.shown.len(), 1, "the second card waits for the first to be seen");
    screen.settle(profile);
    assert_eq!((screen.shown.len(), screen.now), (5, u64::from(BEAT)));
    assert_eq!(screen.view().recent, screen.shown);
}

#[test]
fn a_wheel_keeps_its_result_from_view_but_not_from_the_purse() {
    let profile = &mut Profile::default();
    let mut game = new_game(profile, "janken", "", "human", "");
    let mut screen = profile.sit(game.clone(), "game");
    screen.play(profile, "insert");
    force(&mut game, "insert rock scissors");
    screen.stored = game.record().to_json();
    let mut screen = profile.reopen(&screen);
    let paid = profile.medals();
    assert!(paid > 9, "leaving before the wheel turns loses nothing");

    screen.wait(profile, 0);
    let view = screen.view();
    assert!(view.spin.is_some() && view.ply == 3 && view.waiting == Waiting::Automatic && screen.shown.is_empty());
    assert!(screen.attempt(profile, Command::Play { input: "insert".into() }).is_err());
    screen.settle(profile);
    assert_eq!((screen.now, screen.view().ply, profile.medals()), (5 * u64::from(BEAT), 4, paid));
}

#[test]
fn an_answer_to_an_earlier_position_plays_nothing() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,best", "");
    screen.send(profile, Command::Play { input: "a1".into() });
    let late = screen.task.clone().unwrap();
    screen.send(profile, Command::Undo);
    assert_eq!(screen.task, None);
    screen.send(profile, Command::Play { input: "b2".into() });
    screen.answer(profile, &late, 10);
    screen.wait(profile, 5000);
    assert_eq!(screen.view().ply, 1);
}

#[test]
fn undo_holds_a_watched_game_until_it_is_resumed() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "best,best", "");
    screen.settle(profile);
    screen.send(profile, Command::Undo);
    assert!(screen.view().paused && screen.task.is_none() && screen.session.wake_at().is_none());
    screen.send(profile, Command::Resume);
    screen.settle(profile);
    assert_eq!(screen.view().waiting, Waiting::Over);
}

#[test]
fn a_hint_gives_its_chance_once() {
    let profile = &mut Profile::default();
    let mut screen = profile.sit(seeded_game(profile, "shephy", "", "human", "", 5), "shephy");
    screen.settle(profile);
    screen.send(profile, Command::Hint);
    screen.settle(profile);
    let text = screen.view().hint.unwrap().text.to_string();
    assert_eq!(text.matches('%').count(), 1, "{text}");
}

#[test]
fn the_choice_of_seat_has_a_hint_and_the_first_take_is_move_one() {
    for (first_max, seat) in [(1, 0), (2, 0), (3, 1)] {
        let profile = &mut Profile::default();
        let pile = [6, 8, 11][first_max - 1];
        let mut screen = profile.start("stones", &format!("stones={pile} first_max={first_max}"), "", "");
        screen.send(profile, Command::Hint);
        screen.settle(profile);
        assert_eq!(screen.view().hint.unwrap().seat, Some(seat));
        assert!(screen.has_note(NoteKind::Assisted));
    }
    let profile = &mut Profile::default();
    let mut screen = profile.start("stones", "", "human,human", "");
    screen.settle(profile);
    screen.play(profile, "1");
    assert_eq!(screen.shown.iter().map(|step| step.move_number).collect::<Vec<_>>(), [None, None, Some(1)]);
}

#[test]
fn a_view_holds_no_secret_of_another_seat() {
    let profile = &mut Profile::default();
    let mut screen = profile.sit(seeded_game(profile, "tricks", "", "human,human,human", "", 987_654_321), "game");
    screen.settle(profile);
    screen.send(profile, Command::Reveal);
    for (actor, ids_known) in [(Actor::Seat(1), 2), (Actor::Spectator, 0)] {
        let view = screen.session.view(actor);
        assert_eq!(view.recent.iter().filter(|step| step.id.is_some()).count(), ids_known);
        assert!(view.moves.is_empty() && !serde_json::to_string(&view).unwrap().contains("987654321"));
        let input = screen.view().moves[0].clone();
        assert!(screen.session.command(actor, Command::Play { input }, screen.now).is_err());
        assert!(screen.session.command(actor, Command::Undo, screen.now).is_err());
    }
}
