//! One server's rooms in a file. One thread commits all the writes that wait, together; another reads.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::{Columns, Failure, LOBBY_SIZE, LONGEST_BEAT_MS, Pulse, Stored, Write};
use crate::server::clock::wall_ms;

const MIGRATIONS: [&str; 1] = [include_str!("migrations/sqlite-1.sql")];
/// How long to wait while another program holds the file's lock.
const PATIENCE: Duration = Duration::from_secs(2);
/// A busy server commits no more often than this, since a commit costs more than many writes.
const COMMIT_SPACING: Duration = Duration::from_millis(4);
/// It counts as busy when this many writes shared a commit.
const BUSY: usize = 3;
const SWEPT_AT_A_TIME: i64 = 1000;

type Reading = Box<dyn FnOnce(&Connection) + Send>;
/// Gives a number, or `None` if it was overtaken and changed nothing.
type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Option<i64>> + Send>;
type Writing = (Work, oneshot::Sender<Result<i64, Failure>>);

pub struct Sqlite {
    writer: Sender<Writing>,
    reader: Sender<Reading>,
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Failure {
        Failure::Away(error.to_string())
    }
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Sqlite, Failure> {
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| Failure::away(&error))?;
        let mut writing = connect(path)?;
        migrate(&mut writing)?;
        // No server ran since the last beat, however short the time.
        writing.execute("UPDATE clock SET wall = ?", [wall_ms()])?;
        let reading = connect(path)?;
        let (writer, writings) = channel();
        let (reader, readings) = channel::<Reading>();
        thread::spawn(move || commit_in_groups(writing, &writings));
        thread::spawn(move || readings.iter().for_each(|read| read(&reading)));
        Ok(Sqlite { writer, reader })
    }

    pub async fn write(&self, write: Write) -> Result<(), Failure> {
        self.commit(Box::new(move |database| apply(database, &write))).await.map(drop)
    }

    pub async fn read(&self, room: String, first: i64) -> Result<Option<Stored>, Failure> {
        self.query(move |database| {
            let mut plans = database.prepare_cached("SELECT plan FROM rooms WHERE id = ?")?;
            let Some(plan) = plans.query_row([&room], |row| row.get(0)).optional()? else { return Ok(None) };
            let mut steps = database.prepare_cached(
                "SELECT ply, turn_began, move, ms, state FROM steps WHERE room = ? AND number >= ? ORDER BY number",
            )?;
            let rows = steps.query_map(params![room, first], |row| {
                let (ply, turn_began) = (row.get(0)?, row.get(1)?);
                Ok(Columns { ply, turn_began, id: row.get(2)?, ms: row.get(3)?, state: row.get(4)? }.into())
            })?;
            Ok(Some(Stored { plan, rows: rows.collect::<Result<_, _>>()?, elsewhere: Vec::new() }))
        })
        .await
    }

    pub async fn beat(&self) -> Result<Pulse, Failure> {
        let beat = |database: &Connection| {
            let mut beat = database.prepare_cached(
                "UPDATE clock SET running = running + iif(?1 - wall BETWEEN 0 AND ?2, ?1 - wall, 0), wall = ?1
                 RETURNING running",
            )?;
            beat.query_row([wall_ms(), LONGEST_BEAT_MS as i64], |row| row.get(0))
        };
        Ok(Pulse { running_ms: self.commit(Box::new(beat)).await? as u64, others: Vec::new() })
    }

    pub async fn lobby(&self, since: i64) -> Result<Vec<String>, Failure> {
        self.query(move |database| {
            let mut listed = database.prepare_cached(
                "SELECT listing FROM rooms WHERE listing IS NOT NULL AND touched >= ? ORDER BY touched DESC LIMIT ?",
            )?;
            listed.query_map([since, LOBBY_SIZE], |row| row.get(0))?.collect()
        })
        .await
    }

    pub async fn sweep(&self, now: i64) -> Result<u64, Failure> {
        let expired = "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE expires < ? LIMIT ?)";
        self.commit(Box::new(move |database| database.execute(expired, [now, SWEPT_AT_A_TIME]).map(|_| Some(0))))
            .await?;
        let count = |database: &Connection| database.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0));
        self.query(count).await.map(|count: i64| count as u64)
    }

    /// Empties the log into the main file, which can then be copied alone.
    pub async fn leave(&self) -> Result<(), Failure> {
        self.query(|database| database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))).await
    }

    async fn commit(&self, work: Work) -> Result<i64, Failure> {
        let (reply, answer) = oneshot::channel();
        // If the thread is gone, so is the reply, which the next line finds.
        let _ = self.writer.send((work, reply));
        answer.await.map_err(|error| Failure::away(&error))?
    }

    async fn query<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        let _ = self.reader.send(Box::new(move |database| drop(reply.send(read(database)))));
        Ok(answer.await.map_err(|error| Failure::away(&error))??)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let database = Connection::open(path)?;
    database.busy_timeout(PATIENCE)?;
    database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
    Ok(database)
}

fn migrate(database: &mut Connection) -> Result<(), Failure> {
    let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for migration in MIGRATIONS.get(version as usize..).ok_or_else(Failure::newer_schema)? {
        change.execute_batch(migration)?;
    }
    change.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(change.commit()?)
}

fn commit_in_groups(mut database: Connection, writings: &Receiver<Writing>) {
    while let Ok(first) = writings.recv() {
        let began = Instant::now();
        let (works, replies): (Vec<_>, Vec<_>) = [first].into_iter().chain(writings.try_iter()).unzip();
        let is_busy = works.len() >= BUSY;
        let outcome = commit_group(&mut database, works).map_err(Failure::from);
        for (at, reply) in replies.into_iter().enumerate() {
            let done = outcome.as_ref().map_err(Failure::clone).and_then(|all| all[at].ok_or(Failure::Overtaken));
            let _ = reply.send(done);
        }
        if is_busy {
            thread::sleep(COMMIT_SPACING.saturating_sub(began.elapsed()));
        }
    }
}

fn commit_group(database: &mut Connection, works: Vec<Work>) -> rusqlite::Result<Vec<Option<i64>>> {
    let group = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let outcomes = works.into_iter().map(|work| work(&group)).collect::<Result<_, _>>()?;
    group.commit().map(|()| outcomes)
}

/// Rows have no gaps, so only the first statement can be overtaken, and nothing needs undoing.
fn apply(database: &Connection, write: &Write) -> rusqlite::Result<Option<i64>> {
    let Write { room, plan, first, rows, heading } = write;
    if let Some(plan) = plan {
        database.prepare_cached("INSERT INTO rooms VALUES (?, ?, NULL, 0, 0)")?.execute([room, plan])?;
    }
    let mut insert = database.prepare_cached("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for (number, row) in (*first..).zip(rows) {
        match insert.execute(params![room, number, row.ply, row.turn_began, row.id, row.ms, row.state]) {
            Err(error) if number == *first && error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
                return Ok(None);
            }
            inserted => inserted?,
        };
    }
    if let Some(heading) = heading {
        let mut update = database.prepare_cached(
            "UPDATE rooms SET listing = ?3, touched = ?4, expires = ?5
             WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM steps WHERE room = ?1 AND number = ?2)",
        )?;
        update.execute(params![room, first + rows.len() as i64, heading.listing, heading.touched, heading.expires])?;
    }
    Ok(Some(0))
}
