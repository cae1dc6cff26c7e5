//! What a move and a room cost the server, and how long a move takes under load.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use teban_engine::{Catalog, Rng};
use tokio::sync::watch;
use tokio::time::Instant;

use super::servers::{Process, data_folder};
use super::tables::{Dialect, MOST_MOVES, Table};

const ROOMS: usize = 300;
const MOVES: usize = 40;
/// These rooms are played first and not counted, so that Node has compiled its code.
const WARM_UP_ROOMS: usize = 50;
const OPENED_AT_ONCE: usize = 32;
const LATENCY_SECONDS: u32 = 30;
const PROMPT: Duration = Duration::from_millis(50);

struct Cost {
    micros_a_move: f64,
    kb_a_room: f64,
}

pub async fn cost(rival_folder: &Path) -> Result<()> {
    let folder = data_folder()?;
    let ours = measure(&Process::teban(folder.path().join("rooms.sqlite"))?, Dialect::Teban).await?;
    let Some((rival, version)) = Process::boardgame_io(rival_folder)? else {
        println!("Server CPU a move: {:.0} µs\nMemory a room: {:.0} KB", ours.micros_a_move, ours.kb_a_room);
        println!("For the comparison, run `npm install --prefix {} boardgame.io@0.50.2`.", rival_folder.display());
        return Ok(());
    };
    let theirs = measure(&rival, Dialect::BoardgameIo).await?;
    let rival = format!("boardgame.io {version}");
    println!("{:<28}{:>8}{rival:>22}{:>8}{:>8}", format!("{ROOMS} rooms of {MOVES} moves"), "Teban", "ratio", "target");
    let rows = [
        ("Server CPU a move (µs)", ours.micros_a_move, theirs.micros_a_move, 1.0 / 3.0),
        ("Memory a room (KB)", ours.kb_a_room, theirs.kb_a_room, 0.25),
    ];
    for (name, ours, theirs, target) in rows {
        println!("{name:<28}{ours:>8.0}{theirs:>22.0}{:>8.2}{target:>8.2}", ours / theirs);
    }
    Ok(())
}

async fn measure(server: &Process, dialect: Dialect) -> Result<Cost> {
    let catalog = Catalog::builtin();
    let open = async |count: usize| {
        let opening = stream::iter(0..count).map(|_| Table::open(dialect, &server.address, &catalog));
        opening.buffer_unordered(OPENED_AT_ONCE).try_collect::<Vec<Table>>().await
    };
    let play_out = async |table: &mut Table| {
        for _ in 0..MOVES {
            table.play().await?;
        }
        anyhow::Ok(())
    };
    let mut warm_up = open(WARM_UP_ROOMS).await?;
    try_join_all(warm_up.iter_mut().map(play_out)).await?;

    let kb_before = server.resident_kb()?;
    let mut tables = open(ROOMS).await?;
    let cpu_before = server.cpu_time()?;
    try_join_all(tables.iter_mut().map(play_out)).await?;
    Ok(Cost {
        micros_a_move: (server.cpu_time()? - cpu_before).as_micros() as f64 / (ROOMS * MOVES) as f64,
        kb_a_room: (server.resident_kb()? - kb_before) / ROOMS as f64,
    })
}

/// Each move is timed from when it was due, so that a late one cannot hide those behind it.
pub async fn latency(rooms: u32, rate: u32) -> Result<()> {
    let folder = data_folder()?;
    let server = Process::teban(folder.path().join("rooms.sqlite"))?;
    let catalog = Catalog::builtin();
    let period = Duration::from_secs(rooms.into()) / rate;
    let moves = ((u64::from(LATENCY_SECONDS) * u64::from(rate)).div_ceil(rooms.into()) as usize).min(MOST_MOVES);
    let (start, started) = watch::channel(None);
    let mut rng = Rng::new(0);

    let mut opening = stream::iter(0..rooms)
        .map(|_| Table::open(Dialect::Teban, &server.address, &catalog))
        .buffer_unordered(OPENED_AT_ONCE);
    let mut games = Vec::new();
    while let Some(table) = opening.try_next().await? {
        games.push(tokio::spawn(play_on_time(table, started.clone(), period.mul_f64(rng.fraction()), period, moves)));
    }
    let (began, cpu_before) = (Instant::now() + Duration::from_secs(1), server.cpu_time()?);
    start.send_replace(Some(began));
    let played = try_join_all(games).await?.into_iter().collect::<Result<Vec<_>>>()?;
    let (took, cpu) = (began.elapsed(), server.cpu_time()? - cpu_before);

    let mut delays: Vec<Duration> = played.iter().flat_map(|(_, delays)| delays).copied().collect();
    delays.sort();
    let count = delays.len() as f64;
    let ms_at = |share: f64| delays[((count - 1.0) * share) as usize].as_secs_f64() * 1000.0;
    let prompt = delays.partition_point(|&delay| delay <= PROMPT) as f64 / count * 100.0;
    println!("{rooms} rooms and {} sockets, at {:.0} moves a second:", rooms * 2, count / took.as_secs_f64());
    println!("  {prompt:.2}% of {count} moves reached the other player in 50 ms (target 99%)");
    println!("  median {:.1} ms, 99% {:.1} ms, slowest {:.1} ms", ms_at(0.5), ms_at(0.99), ms_at(1.0));
    println!(
        "  server: {:.0} µs of CPU a move, {:.0} MB",
        cpu.as_micros() as f64 / count,
        server.resident_kb()? / 1024.0
    );
    Ok(())
}

/// Gives the table back, so that its sockets stay open until every game is done.
async fn play_on_time(
    mut table: Table,
    mut started: watch::Receiver<Option<Instant>>,
    offset: Duration,
    period: Duration,
    moves: usize,
) -> Result<(Table, Vec<Duration>)> {
    let began = loop {
        if let Some(began) = *started.borrow() {
            break began;
        }
        tokio::select! {
            changed = started.changed() => changed?,
            waited = table.wait_until(Instant::now() + Duration::from_secs(60)) => waited?,
        }
    };
    let mut delays = Vec::new();
    for due in (0..moves as u32).map(|count| began + offset + period * count) {
        table.wait_until(due).await?;
        delays.push(table.play().await? - due);
    }
    Ok((table, delays))
}
