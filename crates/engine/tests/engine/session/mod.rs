//! The session, under a made-up frontend with a made-up clock.

mod clocks;
mod keeping;
mod offers;
mod pacing;
mod random;

use teban_engine::extras::{Memory, Purse};
use teban_engine::opponents::Search;
use teban_engine::record::TimeControl;
use teban_engine::session::{Actor, Command, Effect, Kept, NewGame, NoteKind, Session, Setting, Task, View};
use teban_engine::{Error, Match, Record, Statistics, Step, Text};

use crate::support::{catalog, force, options, settle};

const BEAT: u32 = 400;

/// What a player's games share.
#[derive(Default)]
struct Profile {
    statistics: Statistics,
    purse: Purse,
    memory: Memory,
}

/// A frontend that does as it is told.
struct Screen {
    session: Session,
    key: String,
    now: u64,
    stored: String,
    is_full: bool,
    task: Option<Task>,
    shown: Vec<Step>,
    told: Vec<Text>,
    endings: usize,
}

/// A match with seed 1. `clock` is like `5+3`, or empty.
fn new_game(profile: &Profile, id: &str, pairs: &str, players: &str, clock: &str) -> Match {
    seeded_game(profile, id, pairs, players, clock, 1)
}

fn seeded_game(profile: &Profile, id: &str, pairs: &str, players: &str, clock: &str, seed: u64) -> Match {
    let catalog = catalog();
    let entry = catalog.get(id).unwrap();
    let choices = NewGame {
        options: options(pairs),
        players: players.split_terminator(',').map(Into::into).collect(),
        clock: (!clock.is_empty()).then(|| TimeControl::parse(clock).unwrap()),
    };
    choices.staked(entry, &profile.purse).start(entry, seed, "2026-01-01", players.is_empty()).unwrap()
}

impl Profile {
    fn start(&mut self, id: &str, pairs: &str, players: &str, clock: &str) -> Screen {
        self.sit(new_game(self, id, pairs, players, clock), "game")
    }

    fn sit(&mut self, game: Match, key: &str) -> Screen {
        let mut screen = Screen::new(Session::start(game, Setting::local(key, BEAT), 0), key, 0);
        screen.carry_out(self);
        screen
    }

    /// Opens what a screen has stored, as a reload or a second tab does.
    fn reopen(&mut self, screen: &Screen) -> Screen {
        let game = Match::load(&catalog(), &Record::from_json(&screen.stored).unwrap()).unwrap();
        let session = Session::open(game, Setting::local(&screen.key, BEAT), screen.now);
        let mut screen = Screen::new(session, &screen.key, screen.now);
        screen.carry_out(self);
        screen
    }

    /// Wins, draws, losses and assisted games, over all opponents.
    fn tally(&self, game: &str) -> [u32; 4] {
        let mut sum = [0; 4];
        for (_, tally) in self.statistics.of(game) {
            sum = [sum[0] + tally.wins, sum[1] + tally.draws, sum[2] + tally.losses, sum[3] + tally.assisted];
        }
        sum
    }

    fn medals(&self) -> i64 {
        new_game(self, "janken", "", "", "").options().int("medals").unwrap()
    }
}

impl Screen {
    fn new(session: Session, key: &str, now: u64) -> Screen {
        let stored = session.game().record().to_json();
        let key = key.to_owned();
        Screen { session, key, now, stored, is_full: false, task: None, shown: vec![], told: vec![], endings: 0 }
    }

    fn carry_out(&mut self, profile: &mut Profile) {
        while let Some(effect) = self.session.next_effect() {
            match effect {
                Effect::Update { kept: Kept::Statistics } => {
                    _ = self.session.update_statistics(&mut profile.statistics)
                }
                Effect::Update { kept: Kept::Purse } => _ = self.session.update_purse(&mut profile.purse),
                Effect::Update { kept: Kept::Memory } => _ = self.session.update_memory(&mut profile.memory),
                Effect::Save { .. } => {
                    if !self.is_full {
                        self.stored = self.session.game().record().to_json();
                    }
                    self.session.saved(!self.is_full);
                }
                Effect::Show { step } => self.shown.push(step),
                Effect::Tell { text } => self.told.push(text),
                Effect::Think { task } => self.task = Some(task),
                Effect::StopThinking => self.task = None,
                Effect::Finished => self.endings += 1,
            }
        }
    }

    fn view(&self) -> View {
        self.session.view(Actor::Screen)
    }

    fn has_note(&self, kind: NoteKind) -> bool {
        self.view().notes.iter().any(|note| note.kind == kind)
    }

    fn attempt(&mut self, profile: &mut Profile, command: Command) -> Result<(), Error> {
        let done = self.session.command(Actor::Screen, command, self.now);
        self.carry_out(profile);
        done
    }

    fn send(&mut self, profile: &mut Profile, command: Command) {
        self.attempt(profile, command).unwrap();
    }

    fn play(&mut self, profile: &mut Profile, moves: &str) {
        for id in moves.split_whitespace() {
            self.send(profile, Command::Play { input: id.into() });
            self.settle(profile);
        }
    }

    fn wait(&mut self, profile: &mut Profile, ms: u64) {
        self.now += ms;
        self.session.tick(self.now);
        self.carry_out(profile);
    }

    /// Answers a task as its opponent would now, after `ms`.
    fn answer(&mut self, profile: &mut Profile, task: &Task, ms: u64) {
        let game = self.session.game();
        let request = task.request(game);
        let mut search = Search::new(request.seed).nodes(200).lines(task.lines);
        let advice = game.entry().computer(&task.opponent).unwrap().think(&request.position, &mut search);
        self.now += ms;
        self.session.answer(task.id, advice.map_err(|error| error.message().clone()), self.now);
        self.carry_out(profile);
    }

    /// Lets the game run until it waits for a person.
    fn settle(&mut self, profile: &mut Profile) {
        loop {
            if let Some(task) = self.task.take() {
                self.answer(profile, &task, 10);
            } else if let Some(at) = self.session.wake_at().filter(|_| self.view().is_running()) {
                self.wait(profile, at.saturating_sub(self.now));
            } else {
                return;
            }
        }
    }
}
