//! A room's host and its clients, joined by a made-up network on a made-up clock.

use std::collections::VecDeque;

use teban_engine::record::{Reason, TimeControl};
use teban_engine::session::room::{
    Action, Attendance, Client, Follower, Host, Limits, Link, NewRoom, Refusal, RoomEffect, Row, Sit, ToClient,
    ToServer,
};
use teban_engine::session::{Actor, Command, Effect, OfferKind, Session, Setting, View, Waiting};
use teban_engine::{Catalog, Match, Record, Rng, Step};

use crate::support::catalog;

const BEAT: u32 = 500;
const LIMITS: Limits = Limits { steps: 20_000, absence_ms: 60_000, silence_ms: 1_000_000 };

struct Visitor {
    client: Client,
    follower: Option<Follower>,
    /// Messages that the server has yet to read.
    sent: VecDeque<String>,
    /// While it is set, nothing that the server says arrives.
    is_deaf: bool,
    is_offline: bool,
    news: Vec<(u64, RoomEffect)>,
}

struct World {
    host: Host,
    stored: Vec<Row>,
    is_database_full: bool,
    visitors: Vec<Visitor>,
    luck: Rng,
    now: u64,
}

impl World {
    /// Each token is its seat's number. The last visitor watches, and `known` is what the clients can run.
    fn new(game: &str, seats: usize, clock: Option<&str>, known: &Catalog) -> World {
        let clock = clock.map(|clock| TimeControl::parse(clock).unwrap());
        let wish = NewRoom { game: game.to_owned(), clock, ..NewRoom::default() };
        let host = Host::create(&catalog(), "room", wish, (0, "2026-01-01"), LIMITS, 0).unwrap();
        let mut world = World {
            host,
            stored: Vec::new(),
            is_database_full: false,
            visitors: Vec::new(),
            luck: Rng::new(3),
            now: 0,
        };
        for seat in 0..seats {
            world.host.sit(&Sit { name: format!("P{seat}"), seat: None }, &seat.to_string(), 0).unwrap();
        }
        for token in (0..seats).map(|seat| Some(seat.to_string())).chain([None]) {
            let client = Client::new(known.clone(), token, BEAT, 0);
            let (sent, news) = (VecDeque::new(), Vec::new());
            world.visitors.push(Visitor { client, follower: None, sent, is_deaf: false, is_offline: false, news });
        }
        world.settle();
        world
    }

    fn store(&mut self) -> Result<(), Refusal> {
        self.host.run(self.now, &mut || self.luck.next_u64()).unwrap();
        if self.is_database_full && !self.host.new_rows().1.is_empty() {
            self.host.roll_back(self.now).unwrap();
            return Err(Refusal::new(Refusal::UNAVAILABLE, "full".into()));
        }
        self.stored.extend_from_slice(self.host.new_rows().1);
        self.host.mark_stored();
        Ok(())
    }

    fn restored(&self) -> Host {
        Host::restore(&catalog(), "room", (self.host.plan().clone(), self.stored.clone()), LIMITS, self.now).unwrap()
    }

    fn deliver(&mut self, at: usize, message: &ToClient) {
        let visitor = &mut self.visitors[at];
        if !visitor.is_deaf {
            visitor.client.received(&serde_json::to_string(message).unwrap(), self.now);
        }
    }

    fn read(&mut self, at: usize, text: &str) {
        match serde_json::from_str(text).unwrap() {
            ToServer::Ping => self.deliver(at, &ToClient::Pong),
            ToServer::Hello(hello) => match hello.token.as_ref().map(|token| self.host.seat_of(token)).transpose() {
                Ok(seat) => self.visitors[at].follower = Some(self.host.follower(seat, &hello)),
                Err(refusal) => self.deliver(at, &ToClient::Error(Refusal { closing: true, ..refusal })),
            },
            ToServer::Action(action) => {
                let ply = if let Action::Move { ply, .. } = action { Some(ply) } else { None };
                match self.host.act(at, &action, self.now).and_then(|()| self.store()) {
                    Ok(()) => self.visitors[at].follower.as_mut().unwrap().expect_update(),
                    Err(refusal) => self.deliver(at, &ToClient::Error(Refusal { ply, ..refusal })),
                }
            }
        }
    }

    fn carry_out_effects(&mut self, at: usize) {
        let visitor = &mut self.visitors[at];
        while let Some(effect) = visitor.client.next_effect() {
            match effect {
                RoomEffect::Connect if visitor.is_offline => visitor.client.closed(self.now),
                RoomEffect::Connect => visitor.client.opened(self.now),
                RoomEffect::Disconnect => visitor.follower = None,
                RoomEffect::Send { text } => visitor.sent.push_back(text),
                news => visitor.news.push((self.now, news)),
            }
        }
    }

    /// Passes messages to and fro, in no time.
    fn settle(&mut self) {
        for _ in 0..4 {
            let _ = self.store();
            for at in 0..self.visitors.len() {
                self.visitors[at].client.tick(self.now);
                self.carry_out_effects(at);
                while let Some(text) = self.visitors[at].sent.pop_front() {
                    self.read(at, &text);
                }
                let update = self.visitors[at].follower.as_mut().and_then(|it| self.host.update_for(it, self.now));
                if let Some(update) = update {
                    self.deliver(at, &ToClient::Update(Box::new(update)));
                }
            }
        }
    }

    fn wait(&mut self, ms: u64) {
        let until = self.now + ms;
        while self.now < until {
            let alarms = self.visitors.iter().map(|visitor| visitor.client.wake_at()).chain([self.host.wake_at()]);
            self.now = alarms.flatten().min().unwrap_or(until).clamp(self.now + 1, until);
            self.settle();
        }
    }

    fn command(&mut self, at: usize, command: Command) {
        self.visitors[at].client.command(command, self.now).unwrap();
        self.settle();
    }

    fn play(&mut self, at: usize, input: &str) {
        self.command(at, Command::Play { input: input.to_owned() });
    }

    fn view(&self, at: usize) -> View {
        self.visitors[at].client.view().unwrap()
    }

    fn link(&self, at: usize) -> Link {
        self.visitors[at].client.room().link
    }

    fn set_offline(&mut self, at: usize, is_offline: bool) {
        self.visitors[at].is_offline = is_offline;
        self.visitors[at].client.closed(self.now);
        self.settle();
    }

    fn shown(&self, at: usize) -> Vec<(u64, Step)> {
        let shown = |(now, news): &(u64, RoomEffect)| match news {
            RoomEffect::Show { step } => Some((*now, step.clone())),
            _ => None,
        };
        self.visitors[at].news.iter().filter_map(shown).collect()
    }

    fn shown_ids(&self, at: usize) -> Vec<String> {
        self.shown(at).into_iter().filter_map(|(_, step)| step.id).collect()
    }

    fn count(&self, at: usize, is_wanted: impl Fn(&RoomEffect) -> bool) -> usize {
        self.visitors[at].news.iter().filter(|(_, news)| is_wanted(news)).count()
    }

    /// Each seat plays its first move as soon as it is asked, until `moves` are made or the game is over.
    fn play_on(&mut self, moves: usize) {
        for _ in 0..moves {
            let seat = loop {
                if self.view(0).outcome.is_some() {
                    return;
                }
                if let Some(seat) = (0..self.visitors.len()).find(|&at| self.view(at).can.play) {
                    break seat;
                }
                let alarm = self.visitors.iter().filter_map(|visitor| visitor.client.wake_at()).min().unwrap();
                self.wait((alarm - self.now).max(1));
            };
            self.play(seat, &self.view(seat).moves[0]);
        }
    }
}

#[test]
fn a_client_shows_the_same_whether_it_runs_the_rules_or_not() {
    for (game, seats) in [("tictactoe", 2), ("gomoku", 2), ("stones", 2), ("janken", 1), ("shephy", 1), ("tricks", 3)] {
        let [mut running, mut told] = [catalog(), Catalog::new()].map(|known| World::new(game, seats, None, &known));
        for _ in 0..8 {
            for world in [&mut running, &mut told] {
                world.play_on(1);
                world.wait(20_000);
            }
            for at in 0..=seats {
                assert_eq!(serde_json::json!(running.view(at)), serde_json::json!(told.view(at)), "{game}");
                assert_eq!(running.shown_ids(at), told.shown_ids(at), "{game}");
                assert_eq!(running.link(at), Link::Live);
            }
            for seat in (0..seats).map(Some).chain([None]) {
                assert_eq!(running.restored().view(seat, Some(0), 0), running.host.view(seat, Some(0), 0), "{game}");
            }
        }
    }
}

#[test]
fn steps_and_the_wheel_take_as_long_as_in_a_local_session() {
    let mut world = World::new("janken", 1, None, &catalog());
    world.play_on(25);
    world.wait(20_000);
    let remote = world.shown(0);
    assert!(remote.iter().any(|(_, step)| step.cue == teban_engine::scene::Cue::Wheel), "the game has a spin");

    // With the steps on record, the local game meets the same luck.
    let mut game = Match::builder(catalog().get("janken").unwrap()).build().unwrap();
    let steps = world.visitors[0].client.steps(0..usize::MAX);
    steps.iter().for_each(|step| drop(game.force(step.id.as_deref().unwrap()).unwrap()));
    game.seek(remote[0].1.number - 1);
    let (mut session, mut now, mut local) = (Session::start(game, Setting::local("", BEAT), 0), 0, Vec::new());
    session.command(Actor::Screen, Command::Resume, now).unwrap();
    while local.len() < remote.len() {
        let view = session.view(Actor::Screen);
        if view.waiting == Waiting::Person {
            session.command(Actor::Screen, Command::Play { input: view.moves[0].clone() }, now).unwrap();
        } else {
            now = session.wake_at().unwrap();
            session.tick(now);
        }
        while let Some(effect) = session.next_effect() {
            if let Effect::Show { step } = effect {
                local.push((now, step));
            }
        }
    }
    assert_eq!(remote, local);
}

#[test]
fn ones_own_move_is_shown_at_once_and_played_once_though_its_answer_is_lost() {
    let mut world = World::new("gomoku", 2, Some("1+0"), &catalog());
    world.wait(1000);
    world.visitors[0].is_deaf = true;
    world.play(0, "H8");
    let view = world.view(0);
    assert!(view.scene.to_text(teban_engine::Lang::En).contains("(X)") && !view.can.play && view.ply == 1);
    world.play(1, "h9");
    world.wait(9000);
    assert_eq!((world.link(0), world.view(0).seats[0].clock_ms), (Link::Reconnecting, Some(59_000)));
    assert!(world.view(0).status.to_string().starts_with("Reconnecting"));

    world.visitors[0].is_deaf = false;
    world.wait(12_000);
    assert_eq!((world.link(0), world.shown_ids(0)), (Link::Live, vec!["h8".to_owned(), "h9".to_owned()]));
    assert_eq!(world.view(0).seats[0].clock_ms, Some(38_000));
    assert_eq!(world.count(0, |news| *news == RoomEffect::YourTurn), 2);
}

#[test]
fn a_move_waits_for_the_network_and_for_the_database() {
    let mut world = World::new("tictactoe", 2, None, &catalog());
    world.set_offline(0, true);
    world.play(0, "b2");
    assert!(world.visitors[0].client.command(Command::Resign { seat: 0 }, world.now).is_err());
    world.wait(60_000);
    world.is_database_full = true;
    world.visitors[0].is_offline = false;
    world.wait(10_000);
    assert_eq!((world.link(0), world.view(0).ply, world.view(1).ply), (Link::Reconnecting, 1, 0));
    world.is_database_full = false;
    world.wait(2000);
    assert_eq!(
        (world.link(0), world.shown_ids(0), world.shown_ids(1)),
        (Link::Live, vec!["b2".into()], vec!["b2".into()])
    );
}

#[test]
fn a_refused_move_comes_off_the_table() {
    let mut world = World::new("tictactoe", 2, None, &Catalog::new());
    let before = world.view(0);
    world.play(0, "z9");
    assert_eq!(world.view(0), before);
    assert_eq!(world.count(0, |news| matches!(news, RoomEffect::Tell { text } if text.to_string().contains("z9"))), 1);
}

#[test]
fn whoever_missed_a_takeback_ends_with_the_same_game() {
    let mut world = World::new("tictactoe", 2, None, &catalog());
    world.play(0, "a1");
    world.play(1, "b1");
    world.set_offline(2, true);
    for seat in [1, 0] {
        world.command(seat, Command::Offer { seat, kind: OfferKind::Takeback });
    }
    world.play(1, "c1");
    world.play(0, "c2");
    world.command(1, Command::Resign { seat: 1 });
    world.visitors[2].is_offline = false;
    world.wait(5000);
    for at in 0..3 {
        let ids: Vec<_> = world.visitors[at].client.steps(0..9).into_iter().filter_map(|step| step.id).collect();
        assert_eq!(ids, ["a1", "c1", "c2"]);
        assert_eq!(world.count(at, |news| *news == RoomEffect::Finished), 1);
        let is_record = |news: &RoomEffect| matches!(news, RoomEffect::Store { record, .. } if Record::from_json(record).unwrap().moves == ids);
        assert_eq!(world.count(at, is_record), usize::from(at < 2));
    }
}

#[test]
fn no_clock_runs_while_the_deal_is_shown_and_play_goes_on_without_a_seat() {
    let mut world = World::new("tricks", 3, Some("1+0"), &catalog());
    world.wait(2500 + 1000);
    assert_eq!(world.view(1).seats[0].clock_ms, Some(59_000));
    world.wait(59_000);
    let view = world.view(3);
    assert!(view.seats[0].has_left && view.outcome.is_none());
    assert!(world.host.task().is_some() && world.restored().task().is_some(), "the computer stands in");
    assert_eq!(world.restored().view(None, None, world.now).clocks, Some(vec![0, 60_000, 60_000]));
}

#[test]
fn lag_is_credited_from_a_quota_that_refills() {
    let mut world = World::new("gomoku", 2, Some("1+0"), &catalog());
    world.host.attend(&Attendance { seats: vec![(0, 0), (1, 5000)], spectators: 0 }, 0);
    for row in 1..=4 {
        world.play(0, &format!("a{row}"));
        world.wait(2000);
        world.play(1, &format!("c{row}"));
    }
    let charged: Vec<_> = world.visitors[2].client.steps(0..8).iter().skip(1).step_by(2).map(|step| step.ms).collect();
    assert_eq!(charged, [1000, 1000, 1600, 1800].map(Some));
}

#[test]
fn a_timed_game_can_be_claimed_after_a_minute_away() {
    let mut world = World::new("tictactoe", 2, Some("5+0"), &catalog());
    world.host.attend(&Attendance { seats: vec![(0, 0), (1, 0)], spectators: 0 }, 0);
    world.wait(100_000);
    world.host.attend(&Attendance { seats: vec![(1, 0)], spectators: 0 }, world.now);
    world.wait(59_999);
    assert!(!world.visitors[1].client.room().can_claim && world.host.act(1, &Action::Claim, world.now).is_err());
    world.wait(1);
    assert!(world.visitors[1].client.room().can_claim && !world.visitors[2].client.room().can_claim);
    world.visitors[1].client.act(Action::Claim, world.now).unwrap();
    world.settle();
    let view = world.view(2);
    assert_eq!((view.outcome.unwrap().reason, view.seats[0].clock_ms), (Reason::Forfeit, Some(140_000)));
}

#[test]
fn a_token_that_holds_no_seat_only_watches() {
    let mut world = World::new("tictactoe", 2, None, &catalog());
    world.visitors[2].client.take_seat("stolen".to_owned(), 0);
    world.settle();
    assert_eq!(world.count(2, |news| *news == RoomEffect::Unseated), 1);
    assert_eq!((world.link(2), world.view(2).you), (Link::Live, None));
}

#[test]
fn an_update_that_speaks_of_a_seat_that_is_not_there_is_not_taken() {
    for seat in [1, 7] {
        let mut world = World::new("tictactoe", 2, None, &catalog());
        let client = &mut world.visitors[0].client;
        let mut room = serde_json::to_value(client.room().info).unwrap();
        room["you"] = seat.into();
        client.received(
            &serde_json::json!({"type": "update", "room": room, "from": 0, "ply": 0, "turn": 0}).to_string(),
            0,
        );
        assert_eq!(client.room().info.unwrap().you == Some(seat), seat == 1);
    }
}
