//! The database, which is the truth about every room.

mod postgres;
mod sqlite;

use std::error::Error;
use std::fmt;
use std::path::PathBuf;

use teban_engine::session::room::{Attendance, Change, Row};
use tokio::sync::mpsc::UnboundedSender;

use postgres::Postgres;
use sqlite::Sqlite;

/// A longer silence between two beats means that no server ran, or that none could store a move.
pub const LONGEST_BEAT_MS: u64 = 1500;
/// The most rooms that the lobby lists.
const LOBBY_SIZE: i64 = 100;

/// Where the rooms are kept.
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// Another server has written that row, or the room is gone.
    Overtaken,
    /// The database is away or full. If it went in mid-write, it may hold the write after all.
    Away(String),
}

impl Failure {
    fn away(error: &dyn Error) -> Failure {
        Failure::Away(error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}")))
    }

    fn newer_schema() -> Failure {
        Failure::Away("a later release has written it; update this program".to_owned())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Overtaken => f.write_str("another server wrote first"),
            Failure::Away(cause) => f.write_str(cause),
        }
    }
}

/// A change to one room, which is stored whole or not at all.
pub struct Write {
    pub room: String,
    /// Given for a new room.
    pub plan: Option<String>,
    /// How many rows the room has so far.
    pub first: i64,
    pub rows: Vec<Columns>,
    pub heading: Option<Heading>,
}

/// What the lobby and the sweep need of a room. Times are milliseconds since 1970.
pub struct Heading {
    pub listing: Option<String>,
    pub touched: i64,
    pub expires: i64,
}

/// A room as it is stored, from some row on.
pub struct Stored {
    pub plan: String,
    pub rows: Vec<Row>,
    /// Who is connected through each other server.
    pub elsewhere: Vec<Attendance>,
}

/// A row of the table `steps`.
pub struct Columns {
    ply: i64,
    turn_began: i64,
    id: Option<String>,
    ms: Option<i64>,
    state: Option<String>,
}

impl From<&Row> for Columns {
    fn from(row: &Row) -> Columns {
        let bare = Columns { ply: row.ply as i64, turn_began: row.turn_began as i64, id: None, ms: None, state: None };
        match &row.change {
            Change::Step { id, ms } => Columns { id: Some(id.clone()), ms: Some((*ms).into()), ..bare },
            Change::State(json) => Columns { state: Some(json.clone()), ..bare },
        }
    }
}

impl From<Columns> for Row {
    fn from(columns: Columns) -> Row {
        let change = match columns.id {
            Some(id) => Change::Step { id, ms: columns.ms.unwrap_or(0) as u32 },
            None => Change::State(columns.state.unwrap_or_default()),
        };
        Row { ply: columns.ply as usize, turn_began: columns.turn_began as u64, change }
    }
}

/// What a beat finds.
pub struct Pulse {
    /// The milliseconds for which any server has run.
    pub running_ms: u64,
    /// The other servers that are alive, in order.
    pub others: Vec<String>,
}

/// Says that another server may have changed something.
pub enum Notice {
    Room(String),
    Everything,
}

pub enum Store {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Store {
    /// Opens the database and brings its tables up to date.
    pub async fn open(location: &Location, notices: UnboundedSender<Notice>) -> Result<Store, Failure> {
        Ok(match location {
            Location::Sqlite(path) => Store::Sqlite(Sqlite::open(path)?),
            Location::Postgres(url) => Store::Postgres(Box::new(Postgres::open(url, notices).await?)),
        })
    }

    /// Returns once the write would outlast a power cut.
    pub async fn write(&self, write: Write) -> Result<(), Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.write(write).await,
            Store::Postgres(postgres) => Box::pin(postgres.write(write)).await,
        }
    }

    pub async fn read(&self, room: &str, first: usize) -> Result<Option<Stored>, Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.read(room.to_owned(), first as i64).await,
            Store::Postgres(postgres) => Box::pin(postgres.read(room, first as i64)).await,
        }
    }

    /// Tells the other servers who is connected to a room through this one.
    pub async fn attend(&self, room: &str, attendance: &Attendance) -> Result<(), Failure> {
        match self {
            Store::Sqlite(_) => Ok(()),
            Store::Postgres(postgres) => Box::pin(postgres.attend(room, attendance)).await,
        }
    }

    /// Moves the servers' clock on.
    pub async fn beat(&self) -> Result<Pulse, Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.beat().await,
            Store::Postgres(postgres) => postgres.beat().await,
        }
    }

    /// The listings of the rooms that were touched last, and not before `since`.
    pub async fn lobby(&self, since: i64) -> Result<Vec<String>, Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.lobby(since).await,
            Store::Postgres(postgres) => postgres.lobby(since).await,
        }
    }

    /// Deletes some of the rooms that have expired, and counts those that are left.
    pub async fn sweep(&self, now: i64) -> Result<u64, Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.sweep(now).await,
            Store::Postgres(postgres) => postgres.sweep(now).await,
        }
    }

    /// Tells the other servers that this one is going.
    pub async fn leave(&self) -> Result<(), Failure> {
        match self {
            Store::Sqlite(sqlite) => sqlite.leave().await,
            Store::Postgres(postgres) => postgres.leave().await,
        }
    }
}
