//! A game in a room: the engine's client, with a socket and the data folder.

mod server;
mod socket;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use teban_engine::session::room::{Action, Client, Link, Phase, RoomEffect, RoomInfo, RoomView, Sit};
use teban_engine::session::{Command, View};
use teban_engine::{Catalog, Entry, Error, Step, tr};

pub(crate) use server::{Address, Server};

use self::socket::{Event, Socket};
use super::{News, Sitting};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::{Seat, SeatFile, Store};
use crate::ui::wording;

/// How often the socket is looked in on.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a server has to show the room, or to answer a last move.
const PATIENCE: Duration = Duration::from_secs(10);

/// How a person wants to come into a room.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entrance {
    /// With none, the name in the settings.
    pub name: Option<String>,
    /// With none, any seat.
    pub seat: Option<usize>,
    pub watch: bool,
}

pub(crate) struct Remote {
    client: Client,
    address: Address,
    socket: Option<Socket>,
    seat: Option<SeatFile>,
    catalog: Catalog,
    store: Store,
    beat_ms: u32,
    opened_at: Instant,
    news: Vec<News>,
    /// The view from before a rematch, until its room has been heard of.
    old_view: Option<View>,
    record: Option<PathBuf>,
}

impl Remote {
    /// Goes back to the person's seat, or takes an open one, or else watches.
    pub fn join(context: &Context, address: Address, entrance: &Entrance) -> Result<Remote, Failure> {
        let seat = if entrance.watch { None } else { find_seat(context, &address, entrance)? };
        let token = seat.as_ref().map(|file| file.seat.token.clone());
        let mut remote = Remote {
            client: Client::new(context.catalog.clone(), token, context.settings.beat_ms, 0),
            address,
            socket: None,
            seat,
            catalog: context.catalog.clone(),
            store: context.store.clone(),
            beat_ms: context.settings.beat_ms,
            opened_at: Instant::now(),
            news: Vec::new(),
            old_view: None,
            record: None,
        };
        remote.wait_until(|client| client.view().is_some());
        if remote.client.view().is_some() {
            return Ok(remote);
        }
        let room = remote.client.room();
        let silent = || remote.address.server.fault(tr!("no answer"));
        Err(room.notice.filter(|_| room.link == Link::Closed).map_or_else(silent, Failure::from))
    }

    pub fn room(&self) -> RoomView {
        self.client.room()
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Where the game is kept, once it is over.
    pub fn record(&self) -> Option<&Path> {
        self.record.as_deref()
    }

    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        let done = self.client.act(action, self.now());
        self.carry_out_effects();
        done
    }

    /// Whether all that has been played is in view, and on the server.
    pub fn is_settled(&self) -> bool {
        self.client.is_answered() && !self.client.is_behind()
    }

    /// Waits a while for the server to answer the person's move. Returns whether it has.
    pub fn settle(&mut self) -> bool {
        self.wait_until(Client::is_answered);
        self.client.is_answered()
    }

    /// Waits a while for the server to take `seat` out of the game.
    pub fn await_departure(&mut self, seat: usize) {
        let has_left =
            |room: RoomInfo| room.phase == Phase::Over || room.departures.iter().any(|left| left.seat == seat);
        self.wait_until(|client| client.room().info.is_none_or(has_left));
    }

    fn wait_until(&mut self, is_done: impl Fn(&Client) -> bool) {
        let started = Instant::now();
        self.go_on();
        while !is_done(&self.client) && self.client.room().link != Link::Closed && started.elapsed() < PATIENCE {
            std::thread::sleep(GLANCE / 4);
            self.go_on();
        }
    }

    fn go_on(&mut self) {
        while let Some(event) = self.socket.as_ref().and_then(Socket::poll) {
            let now = self.now();
            match event {
                Event::Opened => self.client.opened(now),
                Event::Received(text) => self.client.received(&text, now),
                Event::Closed => self.client.closed(now),
            }
            self.carry_out_effects();
        }
        self.client.tick(self.now());
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        while let Some(effect) = self.client.next_effect() {
            match effect {
                RoomEffect::Connect => self.socket = Some(Socket::open(self.address.live())),
                RoomEffect::Disconnect => self.socket = None,
                RoomEffect::Send { text } => self.socket.iter().for_each(|socket| socket.send(text.clone())),
                RoomEffect::Show { step } => self.news.push(News::Step(step)),
                RoomEffect::Tell { text } => self.news.push(News::Remark(text)),
                RoomEffect::YourTurn => self.news.push(News::YourTurn),
                RoomEffect::Finished => {}
                RoomEffect::Store { record, .. } => self.keep_record(&record),
                RoomEffect::Rematch { room } => self.go_to(&room),
                RoomEffect::Unseated => self.seat.take().iter_mut().for_each(SeatFile::forget),
            }
        }
    }

    fn keep_record(&mut self, json: &str) {
        self.record = self.store.keep_room_record(&self.address.room, json);
        if let (Some(seat), Some(_)) = (&mut self.seat, &self.record) {
            seat.forget();
        }
    }

    fn go_to(&mut self, room: &str) {
        let Ok(address) = self.address.server.room(room) else { return };
        let seat = self.seat.take().map(|file| file.seat.in_room(&address.room));
        self.old_view = Some(self.view());
        self.client = Client::new(self.catalog.clone(), seat.clone().map(|seat| seat.token), self.beat_ms, self.now());
        self.seat = seat.map(|seat| self.store.keep_seat(seat));
        self.address = address;
        self.record = None;
    }
}

/// A seat that is kept in the data folder and that no other copy is using, or else a new one.
fn find_seat(context: &Context, address: &Address, entrance: &Entrance) -> Result<Option<SeatFile>, Failure> {
    let server = address.server.to_string();
    let room = address.look()?;
    let is_wanted = |seat: &Seat| {
        (&seat.server, &seat.room) == (&server, &address.room)
            && entrance.name.as_ref().is_none_or(|name| *name == seat.name)
    };
    if let Some(kept) = context.store.take_seat(is_wanted) {
        return Ok(Some(kept));
    }
    if entrance.seat.is_none() && room.seats.iter().all(|seat| !seat.open) {
        return Ok(None);
    }
    let name = entrance.name.clone().or_else(|| context.settings.name.clone());
    let name = name.unwrap_or_else(|| wording::guest().get(context.lang()).to_owned());
    let token = address.sit(&Sit { name: name.clone(), seat: entrance.seat })?.token;
    Ok(Some(context.store.keep_seat(Seat::new(server, address.room.clone(), room.game, name, token))))
}

impl Sitting for Remote {
    fn entry(&self) -> Option<&Entry> {
        self.catalog.get(&self.client.room().info?.game).ok()
    }

    fn now(&self) -> u64 {
        self.opened_at.elapsed().as_millis() as u64
    }

    fn view(&self) -> View {
        self.client.view().or_else(|| self.old_view.clone()).expect("joining waits for a view")
    }

    fn steps(&self, plies: Range<usize>) -> Vec<Step> {
        self.client.steps(plies)
    }

    fn command(&mut self, command: Command) -> Result<(), Error> {
        if let Command::SetBeat { ms } = command {
            self.beat_ms = ms;
        }
        let done = self.client.command(command, self.now());
        self.carry_out_effects();
        done
    }

    fn tick(&mut self) -> Vec<News> {
        self.go_on();
        std::mem::take(&mut self.news)
    }

    fn wake_in(&self) -> Option<Duration> {
        let due_in = self.client.wake_at().map(|at| Duration::from_millis(at.saturating_sub(self.now())));
        Some(due_in.map_or(GLANCE, |due_in| due_in.min(GLANCE)))
    }

    fn remote(&mut self) -> Option<&mut Remote> {
        Some(self)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // A move that was shown must not be lost by leaving at once.
        if self.client.room().link == Link::Live && !std::thread::panicking() {
            self.settle();
        }
    }
}
