//! Killing servers and the database while the engine's own clients play whole games.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::future::pending;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use teban_engine::session::Command;
use teban_engine::session::room::{Client, RoomEffect, ToClient};
use teban_engine::{Catalog, Rng};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::servers::{Process, Socket, ask, data_folder, open_socket, seat_two};
use crate::postgres::Postgres;

const ROOMS: u64 = 40;
const LIFE_MS: std::ops::Range<u64> = 200..700;
const KILLS_A_RESTART: u32 = 10;
const LONGEST_THOUGHT_MS: u64 = 30;
/// A game that is not over this long after the last kill is stuck.
const PATIENCE: Duration = Duration::from_secs(300);

/// The address of each server while it is up.
struct Farm {
    addresses: Mutex<Vec<Option<String>>>,
    is_calm: AtomicBool,
}

impl Farm {
    fn pick(&self, rng: &mut Rng) -> Result<String> {
        rng.pick(&self.addresses.lock().expect("no holder panics")).cloned().flatten().context("that server is down")
    }

    fn set(&self, at: usize, address: Option<String>) {
        self.addresses.lock().expect("no holder panics")[at] = address;
    }

    /// Asks any server until one answers.
    async fn insist<T>(&self, rng: &mut Rng, ask: impl AsyncFn(&str) -> Result<T>) -> T {
        loop {
            if let Ok(address) = self.pick(rng)
                && let Ok(answer) = ask(&address).await
            {
                return answer;
            }
            sleep(Duration::from_millis(50)).await;
        }
    }
}

#[derive(Default)]
struct Tally {
    games: usize,
    moves: usize,
    reconnections: usize,
    lost: usize,
    doubled: usize,
    disagreeing: usize,
}

/// One client's side of a game.
#[derive(Default)]
struct Testimony {
    /// Every step that a server told it, with its ply, however often.
    told: Vec<(usize, String)>,
    chosen: BTreeMap<usize, String>,
    ending: Vec<String>,
    connections: usize,
}

pub async fn run(kills: u32) -> Result<()> {
    let folder = data_folder()?;
    println!("{kills} kills of one server with SQLite:");
    let mut is_sound = trial(kills, 1, folder.path().join("rooms.sqlite").into(), None).await?;
    if let Some(postgres) = Postgres::start()? {
        println!("{kills} kills of two servers with PostgreSQL, and {} crashes of it:", kills / KILLS_A_RESTART);
        is_sound &= trial(kills, 2, postgres.url().into(), Some(postgres)).await?;
    } else {
        println!("SKIPPED the kills with PostgreSQL, which is not installed.");
    }
    ensure!(is_sound, "moves were lost or doubled, or clients disagree");
    Ok(())
}

async fn trial(kills: u32, servers: usize, database: OsString, postgres: Option<Postgres>) -> Result<bool> {
    let farm = Arc::new(Farm { addresses: Mutex::new(vec![None; servers]), is_calm: AtomicBool::new(false) });
    let shared = farm.clone();
    let havoc = spawn_blocking(move || wreak_havoc(&shared, kills, servers, &database, postgres));
    let (catalog, tally) = (Catalog::builtin(), Mutex::new(Tally::default()));
    let games = try_join_all((0..ROOMS).map(|seed| keep_playing(&farm, &catalog, &tally, Rng::new(seed))));
    let stuck = async {
        let _survivors = havoc.await??;
        farm.is_calm.store(true, Relaxed);
        sleep(PATIENCE).await;
        anyhow::Ok(())
    };
    tokio::select! {
        played = games => drop(played?),
        waited = stuck => waited.and(None.context("a game never ended"))?,
    }
    let Tally { games, moves, reconnections, lost, doubled, disagreeing } = tally.into_inner()?;
    println!("  {games} games, {moves} moves and {reconnections} reconnections");
    println!("  {lost} answered moves lost, {doubled} doubled, {disagreeing} clients with another game (target 0)");
    Ok(lost + doubled + disagreeing == 0)
}

fn wreak_havoc(
    farm: &Farm,
    kills: u32,
    count: usize,
    database: &OsString,
    mut postgres: Option<Postgres>,
) -> Result<(Vec<Process>, Option<Postgres>)> {
    let start = |at: usize| Process::teban(database).inspect(|server| farm.set(at, Some(server.address.clone())));
    let mut servers = (0..count).map(start).collect::<Result<Vec<_>>>()?;
    let mut rng = Rng::new(1);
    for kill in 1..=kills {
        thread::sleep(Duration::from_millis(LIFE_MS.start + rng.below(LIFE_MS.end - LIFE_MS.start)));
        if let Some(postgres) = postgres.as_mut().filter(|_| kill % KILLS_A_RESTART == 0) {
            postgres.restart()?;
        }
        let at = rng.below(count as u64) as usize;
        farm.set(at, None);
        drop(servers.remove(at));
        servers.insert(at, start(at)?);
    }
    Ok((servers, postgres))
}

async fn keep_playing(farm: &Farm, catalog: &Catalog, tally: &Mutex<Tally>, mut rng: Rng) -> Result<()> {
    while !farm.is_calm.load(Relaxed) {
        let (id, tokens) = farm.insist(&mut rng, seat_two).await;
        let viewers = tokens.into_iter().map(Some).chain([None]);
        let clients = viewers.map(|token| follow(farm, &id, Client::new(catalog.clone(), token, 0, 0), rng.next_u64()));
        let testimonies = try_join_all(clients.collect::<Vec<_>>()).await?;
        let path = format!("/api/rooms/{id}/record");
        let record = farm.insist(&mut rng, async |address| ask(address, &path, Value::Null).await).await;
        let moves: Vec<String> = serde_json::from_value(record["moves"].clone())?;

        let mut tally = tally.lock().expect("no holder panics");
        tally.games += 1;
        tally.moves += moves.len();
        let was_chosen = |(ply, id)| testimonies.iter().any(|client| client.chosen.get(&ply) == Some(id));
        tally.doubled += moves.iter().enumerate().filter(|&step| !was_chosen(step)).count();
        for client in &testimonies {
            tally.reconnections += client.connections - 1;
            tally.lost += client.told.iter().filter(|(ply, id)| moves.get(*ply) != Some(id)).count();
            tally.disagreeing += usize::from(client.ending != moves);
        }
    }
    Ok(())
}

/// Drives a client until the game is over, playing at random if it has a seat.
async fn follow(farm: &Farm, room: &str, mut client: Client, seed: u64) -> Result<Testimony> {
    let (began, mut rng, mut testimony) = (Instant::now(), Rng::new(seed), Testimony::default());
    let now = || began.elapsed().as_millis() as u64;
    let mut socket: Option<Socket> = None;
    loop {
        while let Some(effect) = client.next_effect() {
            match effect {
                RoomEffect::Connect => {
                    let open =
                        async { open_socket(&farm.pick(&mut rng)?, &format!("/api/rooms/{room}/live?hello")).await };
                    socket = timeout(Duration::from_secs(5), open).await.ok().and_then(Result::ok);
                    testimony.connections += usize::from(socket.is_some());
                    if socket.is_some() { client.opened(now()) } else { client.closed(now()) }
                }
                RoomEffect::Disconnect => socket = None,
                RoomEffect::Send { text } => {
                    // Reading finds out that it has closed.
                    let _ = socket.as_mut().context("it sent with no socket")?.send(Message::text(text)).await;
                }
                RoomEffect::YourTurn => {
                    sleep(Duration::from_millis(rng.below(LONGEST_THOUGHT_MS))).await;
                    let view = client.view().context("it has no view")?;
                    let input = rng.pick(&view.moves).context("it has no move")?.clone();
                    // A move that had to be chosen twice was lost the first time.
                    testimony.told.extend(testimony.chosen.insert(view.ply, input.clone()).map(|id| (view.ply, id)));
                    client.command(Command::Play { input }, now())?;
                }
                _ => {}
            }
        }
        if client.view().is_some_and(|view| view.outcome.is_some()) {
            testimony.ending = client.steps(0..usize::MAX).into_iter().filter_map(|step| step.id).collect();
            return Ok(testimony);
        }
        let wake_at = began + Duration::from_millis(client.wake_at().context("the client gave up")?);
        let heard = async { if let Some(socket) = &mut socket { socket.next().await } else { pending().await } };
        tokio::select! {
            () = sleep_until(wake_at) => client.tick(now()),
            message = heard => match message {
                Some(Ok(Message::Text(text))) => {
                    if let ToClient::Update(update) = serde_json::from_str(&text)? {
                        testimony.hear(update.from, update.ids);
                    }
                    client.received(&text, now());
                }
                Some(Ok(_)) => {}
                _ => client.closed(now()),
            },
        }
    }
}

impl Testimony {
    fn hear(&mut self, from: usize, ids: Vec<String>) {
        // Nobody takes a move back, so a server that goes back has lost what it told.
        if self.told.last().is_some_and(|&(last, _)| from <= last) {
            self.told.push((from, String::new()));
        }
        self.told.extend((from..).zip(ids));
    }
}
