//! Rooms that any number of servers share. Each write is one statement, and so one transaction.

use std::future::poll_fn;
use std::sync::Mutex;
use std::time::Duration;

use teban_engine::session::room::Attendance;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{AsyncMessage, Client, Config, NoTls, Row};

use super::{Columns, Failure, LOBBY_SIZE, LONGEST_BEAT_MS, Notice, Pulse, Stored, Write};
use crate::server::{lock, secrets};

const MIGRATIONS: [&str; 1] = [include_str!("migrations/postgres-1.sql")];
const CONNECTIONS: usize = 8;
/// The database gives a statement up before this server does, so that a refused move stays unplayed.
const SETTINGS: &str = "SET statement_timeout = '3s'; SET synchronous_commit = on";
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE_BEFORE_LISTENING: Duration = Duration::from_millis(250);
/// A server that has not beaten for this long has lost its connections.
const ALIVE_MS: i64 = 5000;

const WRITE: &str = "
    WITH made AS (INSERT INTO rooms SELECT $1, $2, $9, $10, $11 WHERE $2 IS NOT NULL),
    added AS (
        INSERT INTO steps SELECT $1, $3 + n - 1, ply, began, move, ms, state
        FROM unnest($4, $5, $6, $7, $8) WITH ORDINALITY AS new (ply, began, move, ms, state, n)),
    headed AS (
        UPDATE rooms SET listing = $9, touched = $10, expires = $11
        WHERE id = $1 AND $10 IS NOT NULL AND NOT EXISTS (SELECT FROM steps WHERE room = $1 AND number = $3))
    SELECT pg_notify('teban_rooms', $12 || ' ' || $1) WHERE $2 IS NULL AND cardinality($4) > 0";
const READ: &str = "
    SELECT plan, ply, turn_began, move, ms, state, ARRAY(
        SELECT attendance FROM presence JOIN servers ON servers.id = server
        WHERE room = $1 AND server <> $3 AND seen >= (SELECT running FROM clock) - $4)
    FROM rooms LEFT JOIN steps ON room = id AND number >= $2 WHERE id = $1 ORDER BY number";
const ATTEND: &str = "
    WITH gone AS (DELETE FROM presence WHERE room = $1 AND server = $2 AND $3 IS NULL),
    here AS (
        INSERT INTO presence SELECT id, $2, $3 FROM rooms WHERE id = $1 AND $3 IS NOT NULL
        ON CONFLICT (room, server) DO UPDATE SET attendance = $3)
    SELECT pg_notify('teban_rooms', $2 || ' ' || $1)";
const BEAT: &str = "
    WITH now AS (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS ms),
    beaten AS (
        UPDATE clock SET running = running + CASE WHEN ms - wall BETWEEN 0 AND $2 THEN ms - wall ELSE 0 END,
            wall = CASE WHEN wall - ms BETWEEN 0 AND $2 THEN wall ELSE ms END
        FROM now RETURNING running),
    seen AS (INSERT INTO servers SELECT $1, running FROM beaten ON CONFLICT (id) DO UPDATE SET seen = excluded.seen)
    SELECT running, ARRAY(SELECT id FROM servers WHERE id <> $1 AND seen >= running - $3 ORDER BY id) FROM beaten";
const SWEEP: &str = "
    WITH expired AS (DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE expires < $1 LIMIT 1000)),
    dead AS (DELETE FROM servers WHERE seen < (SELECT running FROM clock) - 86400000),
    absent AS (DELETE FROM presence WHERE server NOT IN (SELECT id FROM servers))
    SELECT count(*) FROM rooms WHERE expires >= $1";

type Parameter<'a> = (&'a (dyn ToSql + Sync), Type);

pub struct Postgres {
    config: Config,
    /// This server's name among the others.
    server: String,
    idle: Mutex<Vec<Connection>>,
    turns: Semaphore,
}

struct Connection {
    client: Client,
    driver: AbortHandle,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.driver.abort();
    }
}

impl From<tokio_postgres::Error> for Failure {
    fn from(error: tokio_postgres::Error) -> Failure {
        match error.code() {
            Some(&SqlState::UNIQUE_VIOLATION | &SqlState::FOREIGN_KEY_VIOLATION) => Failure::Overtaken,
            _ => Failure::away(&error),
        }
    }
}

impl Postgres {
    pub async fn open(url: &str, notices: UnboundedSender<Notice>) -> Result<Postgres, Failure> {
        let config: Config = url.parse()?;
        let mut first = patiently(connect(&config, |_| {})).await?;
        migrate(&mut first.client).await?;
        let server = secrets::new_id();
        tokio::spawn(keep_listening(config.clone(), server.clone(), notices));
        Ok(Postgres { config, server, idle: Mutex::new(vec![first]), turns: Semaphore::new(CONNECTIONS) })
    }

    pub async fn write(&self, write: Write) -> Result<(), Failure> {
        fn column<'a, T>(rows: &'a [Columns], part: impl Fn(&'a Columns) -> T) -> Vec<T> {
            rows.iter().map(part).collect()
        }
        let (rows, heading) = (&write.rows, write.heading.as_ref());
        let parameters: [Parameter<'_>; 12] = [
            (&write.room, Type::TEXT),
            (&write.plan, Type::TEXT),
            (&write.first, Type::INT8),
            (&column(rows, |row| row.ply), Type::INT8_ARRAY),
            (&column(rows, |row| row.turn_began), Type::INT8_ARRAY),
            (&column(rows, |row| row.id.as_deref()), Type::TEXT_ARRAY),
            (&column(rows, |row| row.ms), Type::INT8_ARRAY),
            (&column(rows, |row| row.state.as_deref()), Type::TEXT_ARRAY),
            (&heading.and_then(|heading| heading.listing.as_deref()), Type::TEXT),
            (&heading.map(|heading| heading.touched), Type::INT8),
            (&heading.map(|heading| heading.expires), Type::INT8),
            (&self.server, Type::TEXT),
        ];
        self.query(WRITE, &parameters).await.map(drop)
    }

    pub async fn read(&self, room: &str, first: i64) -> Result<Option<Stored>, Failure> {
        let parameters: [Parameter<'_>; 4] =
            [(&room, Type::TEXT), (&first, Type::INT8), (&self.server, Type::TEXT), (&ALIVE_MS, Type::INT8)];
        let found = self.query(READ, &parameters).await?;
        let columns = |row: &Row| {
            let ply = row.get::<_, Option<i64>>(1)?;
            Some(Columns { ply, turn_began: row.get(2), id: row.get(3), ms: row.get(4), state: row.get(5) }.into())
        };
        Ok(found.first().map(|head| Stored {
            plan: head.get(0),
            rows: found.iter().filter_map(columns).collect(),
            elsewhere: head.get::<_, Vec<&str>>(6).iter().filter_map(|json| serde_json::from_str(json).ok()).collect(),
        }))
    }

    pub async fn attend(&self, room: &str, attendance: &Attendance) -> Result<(), Failure> {
        let json = serde_json::to_string(attendance).ok().filter(|_| *attendance != Attendance::default());
        self.query(ATTEND, &[(&room, Type::TEXT), (&self.server, Type::TEXT), (&json, Type::TEXT)]).await.map(drop)
    }

    /// It does not queue behind other work, or a busy server would look like one that had stopped.
    pub async fn beat(&self) -> Result<Pulse, Failure> {
        let longest = LONGEST_BEAT_MS as i64;
        let parameters: [Parameter<'_>; 3] =
            [(&self.server, Type::TEXT), (&longest, Type::INT8), (&ALIVE_MS, Type::INT8)];
        let found = patiently(self.query_at_once(BEAT, &parameters)).await?;
        let row = found.first().ok_or_else(|| Failure::Away("the table `clock` is empty".to_owned()))?;
        Ok(Pulse { running_ms: row.get::<_, i64>(0) as u64, others: row.get(1) })
    }

    pub async fn lobby(&self, since: i64) -> Result<Vec<String>, Failure> {
        let listed =
            "SELECT listing FROM rooms WHERE listing IS NOT NULL AND touched >= $1 ORDER BY touched DESC LIMIT $2";
        let found = self.query(listed, &[(&since, Type::INT8), (&LOBBY_SIZE, Type::INT8)]).await?;
        Ok(found.iter().map(|row| row.get(0)).collect())
    }

    pub async fn sweep(&self, now: i64) -> Result<u64, Failure> {
        let found = self.query(SWEEP, &[(&now, Type::INT8)]).await?;
        Ok(found.first().map_or(0, |row| row.get::<_, i64>(0) as u64))
    }

    pub async fn leave(&self) -> Result<(), Failure> {
        self.query("DELETE FROM servers WHERE id = $1", &[(&self.server, Type::TEXT)]).await.map(drop)
    }

    /// The wait for a turn has a limit of its own, so that no statement is given up half-way.
    async fn query(&self, statement: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Row>, Failure> {
        let _turn = patiently(async { self.turns.acquire().await.map_err(|error| Failure::away(&error)) }).await?;
        patiently(self.query_at_once(statement, parameters)).await
    }

    /// A connection that does not answer in time is dropped with this future.
    async fn query_at_once(&self, statement: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Row>, Failure> {
        let open = std::iter::from_fn(|| lock(&self.idle).pop()).find(|idle| !idle.client.is_closed());
        let connection = match open {
            Some(connection) => connection,
            None => connect(&self.config, |_| {}).await?,
        };
        let found = connection.client.query_typed(statement, parameters).await.map_err(Failure::from);
        if !matches!(found, Err(Failure::Away(_))) {
            lock(&self.idle).push(connection);
        }
        found
    }
}

async fn patiently<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(Failure::Away("it does not answer".to_owned())))
}

async fn connect(config: &Config, notified: impl Fn(&str) + Send + 'static) -> Result<Connection, Failure> {
    let (client, mut socket) = config.connect(NoTls).await?;
    let driver = tokio::spawn(async move {
        while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message {
                notified(notification.payload());
            }
        }
    });
    let connection = Connection { client, driver: driver.abort_handle() };
    connection.client.batch_execute(SETTINGS).await?;
    Ok(connection)
}

async fn migrate(client: &mut Client) -> Result<(), Failure> {
    let change = client.transaction().await?;
    // The lock keeps two servers that start together from both migrating.
    let prepare = "SET LOCAL statement_timeout = 0; SELECT pg_advisory_xact_lock(hashtext('teban_rooms'));
                   CREATE TABLE IF NOT EXISTS migrations (version bigint PRIMARY KEY)";
    change.batch_execute(prepare).await?;
    let done: i64 = change.query_one("SELECT count(*) FROM migrations", &[]).await?.get(0);
    let wanted = MIGRATIONS.get(done as usize..).ok_or_else(Failure::newer_schema)?;
    for (version, migration) in (done + 1..).zip(wanted) {
        change.batch_execute(migration).await?;
        change.execute("INSERT INTO migrations VALUES ($1)", &[&version]).await?;
    }
    Ok(change.commit().await?)
}

async fn keep_listening(config: Config, server: String, notices: UnboundedSender<Notice>) {
    loop {
        // The beats report an outage.
        let _ = listen(&config, server.clone(), &notices).await;
        sleep(PAUSE_BEFORE_LISTENING).await;
    }
}

async fn listen(config: &Config, server: String, notices: &UnboundedSender<Notice>) -> Result<(), Failure> {
    let forward = notices.clone();
    let notified = move |payload: &str| {
        if let Some((_, room)) = payload.split_once(' ').filter(|(sender, _)| *sender != server) {
            let _ = forward.send(Notice::Room(room.to_owned()));
        }
    };
    let connection = patiently(connect(config, notified)).await?;
    let run = async |statement| patiently(async { Ok(connection.client.batch_execute(statement).await?) }).await;
    run("LISTEN teban_rooms").await?;
    // Notifications are lost while nobody listens.
    let _ = notices.send(Notice::Everything);
    loop {
        sleep(PAUSE_BEFORE_LISTENING * 2).await;
        run("").await?;
    }
}
