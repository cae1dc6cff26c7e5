use super::*;

const QUICK: &str = "stones=3 first_max=3";

#[test]
fn a_second_ending_takes_the_place_of_the_first_and_is_assisted() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("stones", QUICK, "human,best", "");
    screen.send(profile, Command::Resign { seat: 0 });
    assert_eq!(profile.tally("stones"), [0, 0, 1, 0]);
    let mut screen = profile.reopen(&screen);
    screen.send(profile, Command::Undo);
    assert!(screen.has_note(NoteKind::Assisted));
    screen.play(profile, "3");
    assert_eq!(profile.tally("stones"), [1, 0, 0, 1]);
}

#[test]
fn looking_back_over_a_win_does_not_spoil_it() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("stones", QUICK, "human,best", "");
    screen.play(profile, "3");
    for command in [Command::Undo, Command::Redo, Command::Consult, Command::Undo] {
        screen.send(profile, command);
    }
    screen.play(profile, "3");
    assert_eq!(profile.tally("stones"), [1, 0, 0, 0]);
    assert!(!screen.has_note(NoteKind::Assisted));
}

#[test]
fn a_game_that_the_statistics_do_not_know_says_that_its_first_result_stands() {
    let mut screen = Profile::default().start("stones", QUICK, "human,best", "");
    screen.send(&mut Profile::default(), Command::Resign { seat: 0 });
    let profile = &mut Profile::default();
    let mut screen = profile.reopen(&screen);
    screen.send(profile, Command::Undo);
    screen.play(profile, "3");
    assert!(screen.has_note(NoteKind::CountedBefore) && profile.tally("stones") == [0; 4]);
}

#[test]
fn one_game_finished_in_two_tabs_counts_once_and_two_games_under_one_key_twice() {
    let profile = &mut Profile::default();
    let mut first = profile.start("tictactoe", "", "human,best", "");
    first.play(profile, "b2");
    let mut second = profile.reopen(&first);
    for tab in [&mut first, &mut second] {
        tab.send(profile, Command::Resign { seat: 0 });
    }
    assert_eq!((profile.tally("tictactoe"), profile.memory.games()), ([0, 0, 1, 0], 1));
    profile.start("tictactoe", "", "human,best", "").send(profile, Command::Resign { seat: 0 });
    assert_eq!(profile.tally("tictactoe"), [0, 0, 2, 0]);
}

#[test]
fn help_is_marked_at_once() {
    let hand_over = Command::HandOver { seat: 1, player: "best".into() };
    for (moves, command, is_help) in [
        ("b2", Command::Hint, true),
        ("b2", Command::Consult, true),
        ("b2", hand_over.clone(), true),
        ("", hand_over, false),
    ] {
        let profile = &mut Profile::default();
        let mut screen = profile.start("tictactoe", "", "human,random", "");
        screen.play(profile, moves);
        screen.send(profile, command);
        assert_eq!(profile.reopen(&screen).has_note(NoteKind::Assisted), is_help);
    }
}

#[test]
fn a_set_up_position_is_practice() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("gomoku", "black=a1,b1,c1,d1 white=a3,c5,e7,g9", "human,hard", "");
    assert!(screen.has_note(NoteKind::Practice));
    screen.play(profile, "e1");
    assert_eq!((screen.endings, profile.tally("gomoku")), (1, [0; 4]));
    assert!(!profile.start("shephy", "", "human", "").has_note(NoteKind::Practice));
    assert!(profile.start("shephy", "field=1000,1000", "human", "").has_note(NoteKind::Practice));
}

#[test]
fn only_one_game_at_a_time_plays_with_the_purse_and_the_other_says_so() {
    let profile = &mut Profile::default();
    let mut first = profile.start("janken", "", "human", "");
    let mut second = profile.sit(seeded_game(profile, "janken", "", "human", "", 2), "other");
    first.play(profile, "insert");
    assert!(!second.has_note(NoteKind::Practice));
    second.play(profile, "insert rock");
    assert!(second.has_note(NoteKind::Practice) && profile.reopen(&second).has_note(NoteKind::Practice));
    assert!(!profile.reopen(&first).has_note(NoteKind::Practice) && profile.medals() == 9);
    assert!(profile.start("janken", "medals=500", "human", "").has_note(NoteKind::Practice));
    assert_eq!(profile.medals(), 9);
}

#[test]
fn a_medal_machine_cannot_be_resigned_to() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("janken", "", "human", "");
    assert!(screen.view().can.resign.is_empty() && screen.attempt(profile, Command::Resign { seat: 0 }).is_err());
}

#[test]
fn a_failed_save_is_said_and_tried_again_until_it_works() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,human", "");
    screen.is_full = true;
    screen.play(profile, "a1 b2");
    assert!(screen.has_note(NoteKind::Unsaved));
    screen.is_full = false;
    screen.wait(profile, screen.session.wake_at().unwrap());
    assert!(!screen.has_note(NoteKind::Unsaved) && profile.reopen(&screen).view().ply == 2);
}

#[test]
fn a_set_up_and_a_stake_are_not_offered_again() {
    let catalog = catalog();
    for (id, chosen, lasting) in
        [("gomoku", "size=9 black=a1", "size=9"), ("janken", "medals=5 hopper=50", "hopper=50")]
    {
        let choices = NewGame { options: options(chosen), ..NewGame::default() };
        assert_eq!(choices.lasting(catalog.get(id).unwrap()).options, options(lasting));
    }
}
