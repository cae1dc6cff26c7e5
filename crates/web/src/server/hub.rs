//! The rooms that are in memory, and all that they share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use teban_engine::Catalog;
use teban_engine::session::room::{Host, NewRoom, Phase, Refusal, RoomInfo};
use tokio::sync::{Notify, mpsc};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::{debug, info, warn};

use super::clock::{Clock, today, wall_ms};
use super::limits::Limits;
use super::metrics::Metrics;
use super::refusals::{self, json};
use super::room::{self, Lanes, Letter};
use super::store::{Columns, Failure, Heading, Location, Notice, Store, Write};
use super::thinkers::Thinkers;
use super::{cores, lock, secrets};

const BEAT: Duration = Duration::from_millis(500);
const SWEEP_EVERY_SECONDS: u64 = 60;
/// How many letters may wait for one room.
const INBOX: usize = 1024;
/// The lobby drops a room in which nothing has happened for this long.
const LISTED_MS: i64 = 24 * 60 * 60 * 1000;

struct Handle {
    inbox: mpsc::Sender<Letter>,
    look_again: Arc<Notify>,
}

pub struct Hub {
    pub catalog: Catalog,
    pub limits: Limits,
    pub store: Store,
    pub clock: Clock,
    pub thinkers: Thinkers,
    pub metrics: Arc<Metrics>,
    /// The runtime's threads that games may hold.
    pub lanes: Arc<Lanes>,
    is_healthy: AtomicBool,
    rooms: Mutex<HashMap<String, Handle>>,
}

impl Hub {
    pub async fn open(
        catalog: Catalog,
        location: &Location,
        limits: Limits,
        metrics: Arc<Metrics>,
    ) -> Result<Arc<Hub>, Failure> {
        let (sender, notices) = mpsc::unbounded_channel();
        let store = Store::open(location, sender).await?;
        let hub = Arc::new(Hub {
            lanes: Arc::new(Lanes::new(cores())),
            clock: Clock::new(store.beat().await?.running_ms),
            catalog,
            limits,
            store,
            thinkers: Thinkers::new(),
            metrics,
            is_healthy: AtomicBool::new(true),
            rooms: Mutex::default(),
        });
        hub.sweep().await;
        tokio::spawn(hub.clone().keep_beating());
        tokio::spawn(hub.clone().keep_sweeping());
        tokio::spawn(hub.clone().pass_on(notices));
        Ok(hub)
    }

    /// Makes a room, and gives its id.
    pub async fn create(self: &Arc<Hub>, wish: NewRoom) -> Result<String, Refusal> {
        let id = secrets::new_id();
        let (hub, room) = (self.clone(), id.clone());
        let make = move || {
            let luck = (secrets::new_seed(), &*today());
            let host = Host::create(&hub.catalog, &room, wish, luck, hub.limits.of_a_room(), hub.clock.now())?;
            Ok::<_, Refusal>((hub.first_write(&room, &host), host.phase()))
        };
        let (write, phase) = spawn_blocking(make).await.map_err(|_| refusals::crashed_at_start())??;
        self.add(write).await?;
        if phase == Phase::Playing {
            // Computers alone have nobody to set them going. If memory is full, the first visitor does.
            let _ = self.post(&id, Letter::Wake);
        }
        Ok(id)
    }

    /// All that there is to store of a new room.
    pub fn first_write(&self, id: &str, host: &Host) -> Write {
        let heading = Some(self.heading(host.phase(), host.listing()));
        Write { plan: Some(json(host.plan())), heading, ..Hub::new_rows(id, host) }
    }

    pub fn new_rows(id: &str, host: &Host) -> Write {
        let (first, rows) = host.new_rows();
        let rows = rows.iter().map(Columns::from).collect();
        Write { room: id.to_owned(), plan: None, first: first as i64, rows, heading: None }
    }

    pub fn heading(&self, phase: Phase, listing: Option<RoomInfo>) -> Heading {
        let kept = if phase == Phase::Waiting { self.limits.waiting_seconds } else { self.limits.kept_seconds };
        let touched = wall_ms();
        Heading { listing: listing.as_ref().map(json), touched, expires: touched + kept as i64 * 1000 }
    }

    /// Stores a new room.
    pub async fn add(&self, write: Write) -> Result<(), Refusal> {
        if self.metrics.rooms_stored.get() >= self.limits.rooms {
            return Err(refusals::past_limit(Refusal::UNAVAILABLE, "rooms"));
        }
        debug!(room = write.room, "making a room");
        self.write(write).await.map_err(|_| refusals::database_away())?;
        self.metrics.rooms_made.add(1);
        self.metrics.rooms_stored.add(1);
        Ok(())
    }

    pub async fn write(&self, write: Write) -> Result<(), Failure> {
        let (began, rows) = (Instant::now(), write.rows.len());
        let written = self.store.write(write).await;
        match &written {
            Ok(()) => {
                self.metrics.rows.add(rows as u64);
                self.metrics.note_write(began.elapsed());
            }
            Err(Failure::Away(cause)) => {
                self.metrics.failed_writes.add(1);
                self.note_outage(cause);
            }
            Err(Failure::Overtaken) => {}
        }
        written
    }

    /// Hands a letter to a room, which is read from the database if it is not in memory. Gives the
    /// room's inbox, which stays open while the room has a socket.
    pub fn post(self: &Arc<Hub>, id: &str, letter: Letter) -> Result<mpsc::Sender<Letter>, Refusal> {
        if !secrets::is_id(id) {
            return Err(refusals::no_such_room());
        }
        let mut rooms = lock(&self.rooms);
        let is_full = rooms.len() as u64 >= self.limits.rooms_in_memory;
        let handle = match rooms.entry(id.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(_) if is_full => return Err(refusals::past_limit(Refusal::UNAVAILABLE, "rooms-in-memory")),
            Entry::Vacant(place) => {
                let (inbox, letters) = mpsc::channel(INBOX);
                let look_again = Arc::new(Notify::new());
                tokio::spawn(room::serve(self.clone(), id.to_owned(), letters, look_again.clone()));
                place.insert(Handle { inbox, look_again })
            }
        };
        handle.inbox.try_send(letter).map_err(|_| refusals::busy())?;
        Ok(handle.inbox.clone())
    }

    /// Takes a room out of memory if `is_ready`, which is asked while no letter can be posted.
    pub fn release(&self, id: &str, is_ready: impl FnOnce() -> bool) -> bool {
        let mut rooms = lock(&self.rooms);
        is_ready() && rooms.remove(id).is_some()
    }

    pub fn rooms_in_memory(&self) -> usize {
        lock(&self.rooms).len()
    }

    /// The body of the lobby's reply.
    pub async fn lobby(&self) -> Result<String, Refusal> {
        let listings = self.store.lobby(wall_ms() - LISTED_MS).await.map_err(|_| refusals::database_away())?;
        Ok(format!("{{\"rooms\":[{}]}}\n", listings.join(",")))
    }

    /// Asks the database now, and also whether it took the last write.
    pub async fn is_healthy(&self) -> bool {
        self.store.read("", 0).await.is_ok() && (self.is_healthy.load(Relaxed) || self.beat().await.is_some())
    }

    fn note_outage(&self, cause: &str) {
        if self.is_healthy.swap(false, Relaxed) {
            warn!(cause, "the database is away; moves are refused until it is back");
        }
    }

    /// Gives the other servers that are alive.
    async fn beat(&self) -> Option<Vec<String>> {
        let pulse = self.store.beat().await.inspect_err(|failure| self.note_outage(&failure.to_string())).ok()?;
        self.clock.set(pulse.running_ms);
        if !self.is_healthy.swap(true, Relaxed) {
            info!("the database is back");
        }
        Some(pulse.others)
    }

    async fn keep_beating(self: Arc<Hub>) {
        let mut others = Vec::new();
        loop {
            sleep(BEAT).await;
            let Some(alive) = self.beat().await else { continue };
            // Those who were connected through a server that died are no longer there.
            if alive != others {
                self.look_again(&Notice::Everything);
            }
            others = alive;
        }
    }

    async fn sweep(&self) {
        if let Ok(left) = self.store.sweep(wall_ms()).await {
            self.metrics.rooms_stored.set(left);
        }
    }

    async fn keep_sweeping(self: Arc<Hub>) {
        let seconds = SWEEP_EVERY_SECONDS.min(self.limits.kept_seconds).min(self.limits.waiting_seconds);
        loop {
            sleep(Duration::from_secs(seconds)).await;
            self.sweep().await;
        }
    }

    async fn pass_on(self: Arc<Hub>, mut notices: mpsc::UnboundedReceiver<Notice>) {
        while let Some(notice) = notices.recv().await {
            self.look_again(&notice);
        }
    }

    fn look_again(&self, notice: &Notice) {
        let rooms = lock(&self.rooms);
        match notice {
            Notice::Room(id) => rooms.get(id).into_iter().for_each(|room| room.look_again.notify_one()),
            Notice::Everything => rooms.values().for_each(|room| room.look_again.notify_one()),
        }
    }
}
