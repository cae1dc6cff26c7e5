//! The engine's session, with the data folder and a thread to think on.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use teban_engine::extras::{Extra, Purse};
use teban_engine::session::{Actor, Command, Effect, Kept, NewGame, Session, Setting, View};
use teban_engine::{Entry, Error, Match, Step};

use super::thinker::{Thinker, Thought};
use super::{News, Sitting};
use crate::store::context::Context;
use crate::store::{Slot, Store, fresh_seed};

/// How often a search is looked in on.
const GLANCE: Duration = Duration::from_millis(15);

pub(crate) struct Local {
    session: Session,
    store: Store,
    slot: Slot,
    thinker: Thinker,
    /// The search under way, with its task's id.
    thought: Option<(u32, Thought)>,
    opened_at: Instant,
    news: Vec<News>,
}

/// A new match, with the purse's medals. With `offer_seats`, a game that allows it lets the person
/// pick a seat later.
pub(crate) fn new_match(
    store: &Store,
    entry: &Entry,
    choices: &NewGame,
    seed: Option<u64>,
    offer_seats: bool,
) -> Result<Match, Error> {
    let today = jiff::Zoned::now().date().to_string();
    let staked = choices.staked(entry, &purse(store, entry));
    staked.start(entry, seed.unwrap_or_else(fresh_seed), &today, offer_seats)
}

fn purse(store: &Store, entry: &Entry) -> Purse {
    if entry.offers(Extra::Purse) { store.read() } else { Purse::new() }
}

impl Local {
    /// Plays a new game, saving it in the data folder.
    pub fn start(context: &Context, game: Match) -> Local {
        let slot = Slot::new(&context.store, &game);
        Local::start_in(context, game, slot)
    }

    pub fn start_in(context: &Context, game: Match, slot: Slot) -> Local {
        Local::new(context, game, slot, Session::start)
    }

    /// Goes on with a stored game.
    pub fn open(context: &Context, (game, slot): (Match, Slot)) -> Local {
        Local::new(context, game, slot, Session::open)
    }

    fn new(context: &Context, game: Match, slot: Slot, begin: fn(Match, Setting, u64) -> Session) -> Local {
        let setting = Setting::local(slot.key(), context.settings.beat_ms);
        let mut local = Local {
            thinker: Thinker::new(&context.store, game.entry()),
            session: begin(game, setting, 0),
            store: context.store.clone(),
            slot,
            thought: None,
            opened_at: Instant::now(),
            news: Vec::new(),
        };
        local.carry_out_effects();
        local
    }

    /// The same game from the start, with new luck.
    pub fn rematch(&self, context: &Context) -> Result<Local, Error> {
        let (game, store) = (self.game(), &self.store);
        let choices = NewGame::rematch(game, &purse(store, game.entry()));
        Ok(Local::start(context, new_match(store, game.entry(), &choices, None, true)?))
    }

    pub fn game(&self) -> &Match {
        self.session.game()
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    /// The file that holds the game now, if one does.
    pub fn path(&self) -> Option<&Path> {
        self.slot.path()
    }

    /// Waits for the search under way, but no longer than until the session is due a tick.
    /// Returns whether there is one.
    pub fn wait_for_thought(&mut self) -> bool {
        let patience = self.due_in();
        self.thought.as_mut().map(|(_, thought)| thought.wait(patience)).is_some()
    }

    fn due_in(&self) -> Option<Duration> {
        self.session.wake_at().map(|at| Duration::from_millis(at.saturating_sub(self.now())))
    }

    fn hear_thinker(&mut self) {
        let now = self.now();
        let Some((task, thought)) = &mut self.thought else { return };
        match (thought.poll(), &thought.progress) {
            (Some(answer), _) => {
                self.session.answer(*task, answer.map_err(|error| error.message().clone()), now);
                self.thought = None;
            }
            (None, Some(advice)) => self.session.progress(*task, advice),
            (None, None) => {}
        }
    }

    fn carry_out_effects(&mut self) {
        while let Some(effect) = self.session.next_effect() {
            let session = &mut self.session;
            match effect {
                Effect::Update { kept: Kept::Statistics } => self.store.amend(|kept| session.update_statistics(kept)),
                Effect::Update { kept: Kept::Purse } => self.store.amend(|kept| session.update_purse(kept)),
                Effect::Update { kept: Kept::Memory } => self.store.amend(|kept| session.update_memory(kept)),
                Effect::Save { appended } => {
                    let is_saved = self.slot.save(session.game(), appended.as_deref());
                    session.saved(is_saved);
                }
                Effect::Think { task } => {
                    let time = Duration::from_millis(task.ms.into());
                    self.thought = Some((task.id, self.thinker.ponder(task.request(session.game()), task.lines, time)));
                }
                Effect::StopThinking => self.thought = None,
                Effect::Show { step } => self.news.push(News::Step(step)),
                Effect::Tell { text } => self.news.push(News::Remark(text)),
                Effect::Finished => {}
            }
        }
    }
}

impl Sitting for Local {
    fn entry(&self) -> Option<&Entry> {
        Some(self.game().entry())
    }

    fn now(&self) -> u64 {
        self.opened_at.elapsed().as_millis() as u64
    }

    fn view(&self) -> View {
        self.session.view(Actor::Screen)
    }

    fn steps(&self, plies: Range<usize>) -> Vec<Step> {
        self.session.steps(plies, Actor::Screen)
    }

    fn command(&mut self, command: Command) -> Result<(), Error> {
        let done = self.session.command(Actor::Screen, command, self.now());
        self.carry_out_effects();
        done
    }

    fn tick(&mut self) -> Vec<News> {
        self.hear_thinker();
        self.session.tick(self.now());
        self.carry_out_effects();
        std::mem::take(&mut self.news)
    }

    fn wake_in(&self) -> Option<Duration> {
        self.due_in().into_iter().chain(self.thought.as_ref().map(|_| GLANCE)).min()
    }

    fn local(&mut self) -> Option<&mut Local> {
        Some(self)
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            // Closing is never refused.
            let _ = self.command(Command::Close);
            self.slot.close(self.session.game());
        }
    }
}
