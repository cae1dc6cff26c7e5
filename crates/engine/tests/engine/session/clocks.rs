use teban_engine::Verdict;
use teban_engine::record::{Reason, clock_face};

use super::*;

fn clocks(screen: &Screen) -> Vec<u64> {
    screen.view().seats.iter().map(|seat| seat.clock_ms.unwrap()).collect()
}

#[test]
fn clocks_are_read_as_people_write_them() {
    for (typed, initial, increment) in [
        ("5+3", 300_000, 3000),
        ("0.5+0", 30_000, 0),
        ("1/4+0.5", 15_000, 500),
        ("１０", 600_000, 0),
        (" 3 + 2 ", 180_000, 2000),
    ] {
        let clock = TimeControl::parse(typed).unwrap();
        assert_eq!((clock.initial_ms(), clock.increment_ms()), (initial, increment));
        assert_eq!(TimeControl::parse(&clock.to_string()), Ok(clock));
    }
    for typed in ["", "0+5", "-1+0", "5+", "5+3+1", "nan", "inf+0", "1e9", "1/0", "99999999999+0", "5+-3"] {
        assert!(TimeControl::parse(typed).is_err(), "{typed}");
    }
    assert_eq!([7340, 299_999, 3_900_000].map(clock_face), ["0:07.3", "4:59", "1:05:00"]);
    let solo = Match::builder(catalog().get("shephy").unwrap()).clock(TimeControl::parse("5").ok()).build();
    assert!(solo.unwrap_err().to_string().contains("one seat"));
}

#[test]
fn each_move_is_charged_and_its_time_is_kept() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,human", "1+2");
    screen.wait(profile, 5000);
    screen.play(profile, "a1");
    screen.wait(profile, 700);
    assert_eq!(clocks(&screen), [57_000, 59_300]);
    screen.play(profile, "b2");
    assert_eq!(Record::from_json(&screen.stored).unwrap().times, [5000, 700]);
    let reopened = profile.reopen(&screen);
    assert_eq!(clocks(&reopened), [57_000, 61_300]);
    assert_eq!(reopened.view().recent[0].ms, Some(700));
}

#[test]
fn a_flag_that_has_fallen_ends_the_game_before_a_late_move() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,best", "0.1+0");
    assert_eq!(screen.session.wake_at(), Some(6000));
    screen.now = 6000;
    assert!(screen.attempt(profile, Command::Play { input: "a1".into() }).is_err());
    let view = profile.reopen(&screen).view();
    let outcome = view.outcome.unwrap();
    assert_eq!((outcome.reason, outcome.scores, view.seats[0].clock_ms), (Reason::Time, vec![-1, 1], Some(0)));
    assert_eq!((profile.tally("tictactoe"), screen.endings), ([0, 0, 1, 0], 1));
}

#[test]
fn a_closed_game_stops_its_clocks() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tictactoe", "", "human,human", "1+0");
    screen.play(profile, "a1");
    screen.now += 4000;
    screen.send(profile, Command::Close);
    screen.wait(profile, 1_000_000);
    assert_eq!(clocks(&screen), [60_000, 56_000]);
    let mut screen = profile.reopen(&screen);
    screen.wait(profile, 1000);
    assert_eq!(clocks(&screen), [60_000, 55_000]);
}

#[test]
fn no_clock_runs_while_steps_are_shown_here_or_by_a_servers_clients() {
    let profile = &mut Profile::default();
    let game = new_game(profile, "tricks", "", "human,human,human", "1+0");
    let mut screen = profile.sit(game.clone(), "game");
    screen.settle(profile);
    assert!(screen.now > 0 && clocks(&screen) == [60_000; 3]);

    let mut hosted = Screen::new(Session::start(game, Setting::hosted(), 0), "", 0);
    hosted.settle(profile);
    let shown_ms: u32 = hosted.shown[..5].iter().map(|step| step.pace.millis(500)).sum();
    assert_eq!((hosted.now, hosted.session.wake_at()), (0, Some(60_000 + u64::from(shown_ms))));
}

#[test]
fn the_computer_keeps_within_its_clock_however_slow_the_machine() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("stones", "stones=400 first_max=1", "random,random", "0.01+0");
    while screen.view().outcome.is_none() {
        let task = screen.task.take().unwrap();
        assert!(u64::from(task.ms) <= clocks(&screen)[task.seat] / 4);
        screen.answer(profile, &task, 5000);
        screen.wait(profile, 1000);
    }
    assert_eq!(screen.view().outcome.unwrap().reason, Reason::Rules);
    assert!(clocks(&screen).iter().all(|&left| left > 0));
}

#[test]
fn with_three_seats_the_others_play_on_after_a_flag() {
    let profile = &mut Profile::default();
    let mut screen = profile.start("tricks", "", "human,random,random", "0.1+0");
    screen.settle(profile);
    screen.wait(profile, 6000);
    assert!(screen.view().outcome.is_none() && screen.view().seats[0].has_left);
    screen.settle(profile);
    assert_eq!(profile.reopen(&screen).view().outcome.unwrap().verdicts[0], Verdict::Loss);
    assert_eq!(profile.tally("tricks"), [0, 0, 1, 0]);
}
