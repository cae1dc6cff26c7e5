//! The server: the site's files, and rooms. The engine's `Host` decides everything in a room; this
//! stores it and carries it.

mod clock;
mod connections;
mod files;
mod gate;
mod hub;
mod limits;
mod metrics;
mod refusals;
mod room;
mod routes;
mod secrets;
mod socket;
mod store;
mod thinkers;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use teban_engine::session::room::Refusal;
use teban_engine::{Catalog, Text, tr};
use tokio::runtime::{Builder, Handle};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

pub use limits::Limits;
pub use store::Location;

use crate::site::Files;
use files::Shelf;
use gate::Gate;
use hub::Hub;
use metrics::Metrics;

/// Games may hold a thread for each core, and this many more are always free for the sockets.
const SPARE_THREADS: usize = 1;
const NUDGE_EVERY: Duration = Duration::from_millis(50);
/// The files that are not connections: the database's, the log's and the runtime's.
const OTHER_FILES: u64 = 200;
/// How long the requests under way may take once the server is told to stop.
const STOPPING_TIME: Duration = Duration::from_secs(5);

pub struct Settings {
    pub address: SocketAddr,
    pub database: Location,
    /// Whether to fail without the database, and not to serve the site alone.
    pub needs_database: bool,
    pub is_behind_proxy: bool,
    pub limits: Limits,
}

struct Server {
    shelf: Shelf,
    hub: Option<Arc<Hub>>,
    gate: Arc<Gate>,
    metrics: Arc<Metrics>,
    limits: Limits,
    is_behind_proxy: bool,
    stopping: watch::Sender<bool>,
}

impl Server {
    fn hub(&self) -> Result<&Arc<Hub>, Refusal> {
        self.hub.as_ref().ok_or_else(refusals::no_rooms)
    }
}

/// None of the server's locks is held while a game's code runs, or across a half-made change.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Serves until the program is told to stop. `announce` gets the address once it is ready.
pub fn serve(
    files: Files,
    catalog: Option<Catalog>,
    settings: &Settings,
    announce: impl FnOnce(SocketAddr),
) -> Result<(), Text> {
    let threads = cores() + SPARE_THREADS;
    let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build().map_err(cannot_start)?;
    let served = runtime.block_on(run(Shelf::new(files), catalog, settings, announce));
    // All that was answered is stored, so a game that is still busy need not be waited for.
    runtime.shutdown_background();
    served
}

async fn run(
    mut shelf: Shelf,
    catalog: Option<Catalog>,
    settings: &Settings,
    announce: impl FnOnce(SocketAddr),
) -> Result<(), Text> {
    let stop = stop_signal().map_err(cannot_start)?;
    let bound = connections::bind(settings.address).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = bound.map_err(|cause| {
        let address = settings.address;
        tr!("cannot listen on {address}: {cause}; `--port 0` picks a free port", address, cause)
    })?;
    let mut limits = settings.limits;
    if let Some(files) = rlimit::increase_nofile_limit(limits.connections + OTHER_FILES).ok().filter(|_| cfg!(unix)) {
        limits.connections = limits.connections.min(files.saturating_sub(OTHER_FILES).max(files / 2));
    }
    let metrics = Arc::<Metrics>::default();
    let hub = match open_rooms(catalog, settings, metrics.clone()).await {
        Err(cause) if settings.needs_database => return Err(cause),
        opened => opened,
    };
    let on_network = connections::on_network(address);
    announce(on_network.unwrap_or(address));
    let hub = hub.inspect_err(|cause| warn!(%cause, "serving the site without rooms")).ok();
    if let Some(hub) = &hub {
        shelf.offer_rooms(on_network);
        keep_nudging(hub.clone());
    }
    info!(%address, most_connections = limits.connections, "listening");

    let (gate, stopping) = (Arc::new(Gate::new(limits)), watch::Sender::new(false));
    let server =
        Arc::new(Server { shelf, hub, gate, metrics, limits, is_behind_proxy: settings.is_behind_proxy, stopping });
    tokio::spawn(keep_tidying(server.gate.clone()));
    let accepting = tokio::spawn(connections::accept(listener, server.clone(), routes::router(server.clone())));
    stop.await;
    accepting.abort();
    wind_down(&server).await;
    Ok(())
}

async fn open_rooms(catalog: Option<Catalog>, settings: &Settings, metrics: Arc<Metrics>) -> Result<Arc<Hub>, Text> {
    let catalog = catalog.ok_or_else(|| tr!("rooms need `export_catalog!` to be in the library's lib.rs"))?;
    Hub::open(catalog, &settings.database, settings.limits, metrics).await.map_err(|cause| {
        let place = match &settings.database {
            Location::Sqlite(path) => path.display().to_string(),
            Location::Postgres(_) => "PostgreSQL".to_owned(),
        };
        tr!("cannot open the database ({place}): {cause}", place, cause)
    })
}

async fn wind_down(server: &Server) {
    info!("stopping");
    server.stopping.send_replace(true);
    let finished = async {
        while server.gate.connections() > 0 {
            sleep(Duration::from_millis(10)).await;
        }
        if let Some(hub) = &server.hub {
            // Failing that, the others notice that its beats have stopped.
            let _ = hub.store.leave().await;
        }
    };
    let _ = timeout(STOPPING_TIME, finished).await;
}

/// If a slow game holds the thread that was watching the sockets, the others sleep on until a task
/// wakes one of them.
fn keep_nudging(hub: Arc<Hub>) {
    let runtime = Handle::current();
    thread::spawn(move || {
        loop {
            thread::sleep(NUDGE_EVERY);
            if hub.rooms_in_memory() > 0 {
                runtime.spawn(async {});
            }
        }
    });
}

async fn keep_tidying(gate: Arc<Gate>) {
    loop {
        sleep(Duration::from_secs(60)).await;
        gate.tidy();
    }
}

/// It listens from the call on, so that a signal right after the announcement is a clean stop too.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn cannot_start(cause: io::Error) -> Text {
    tr!("cannot start the server: {cause}", cause)
}
