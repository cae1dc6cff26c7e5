//! A database of a test's own, which the test can take away.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{env, io, thread};

use tempfile::TempDir;
use tokio_postgres::config::Host;
use tokio_postgres::{Config, NoTls, SimpleQueryMessage};

pub struct Database {
    folder: TempDir,
    postgres: Option<Schema>,
}

struct Schema {
    config: Config,
    name: String,
    relay: Relay,
}

impl Database {
    pub fn sqlite() -> Database {
        Database { folder: tempfile::tempdir().unwrap(), postgres: None }
    }

    pub fn postgres() -> Database {
        let config: Config = env::var("TEBAN_TEST_POSTGRES").expect("TEBAN_TEST_POSTGRES is set").parse().unwrap();
        let Host::Tcp(host) = &config.get_hosts()[0] else { panic!("TEBAN_TEST_POSTGRES needs a TCP address") };
        let relay = Relay::to(format!("{host}:{}", config.get_ports().first().unwrap_or(&5432)));
        let name = format!("test_{:x}", getrandom::u64().unwrap());
        run(&config, &format!("CREATE SCHEMA {name}"));
        Database { postgres: Some(Schema { config, name, relay }), ..Database::sqlite() }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The words that make a server use it. SQLite needs none.
    pub fn arguments(&self) -> String {
        let Some(Schema { config, name, relay }) = &self.postgres else { return String::new() };
        let (user, database) = (config.get_user().unwrap(), config.get_dbname().unwrap());
        format!("--database postgres://{user}@{}/{database}?options=-csearch_path%3D{name}", relay.address)
    }

    /// Keeps the servers from writing while `meanwhile` runs.
    pub fn while_away(&self, meanwhile: impl FnOnce()) {
        if let Some(schema) = &self.postgres {
            return schema.relay.while_cut(meanwhile);
        }
        let other = self.open_sqlite();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        meanwhile();
    }

    /// The first column of a query, which must be text.
    pub fn texts(&self, query: &str) -> Vec<String> {
        if let Some(Schema { config, name, .. }) = &self.postgres {
            return run(config, &format!("SET search_path = {name}; {query}"));
        }
        let database = self.open_sqlite();
        let mut query = database.prepare(query).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    pub fn open_sqlite(&self) -> rusqlite::Connection {
        let database = rusqlite::Connection::open(self.folder().join("rooms.sqlite")).unwrap();
        database.busy_timeout(crate::server::PATIENCE).unwrap();
        database
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        run(&self.config, &format!("DROP SCHEMA {} CASCADE", self.name));
    }
}

fn run(config: &Config, statements: &str) -> Vec<String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (client, connection) = runtime.block_on(config.connect(NoTls)).unwrap();
    runtime.spawn(connection);
    let first_column = |message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
        _ => None,
    };
    runtime.block_on(client.simple_query(statements)).unwrap().into_iter().filter_map(first_column).collect()
}

/// Passes connections on, unless it is cut.
pub struct Relay {
    pub address: String,
    /// The connections so far; none while it is cut.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Relay {
    fn to(target: String) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay =
            Relay { address: listener.local_addr().unwrap().to_string(), open: Arc::new(Some(Vec::new()).into()) };
        let open = relay.open.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut open = open.lock().unwrap();
                let Some(open) = open.as_mut() else { continue };
                let far = TcpStream::connect(&target).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    to.set_nodelay(true).unwrap();
                    thread::spawn(move || (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
                }
                open.push(near);
            }
        });
        relay
    }

    fn while_cut(&self, meanwhile: impl FnOnce()) {
        for connection in self.open.lock().unwrap().take().unwrap() {
            let _ = connection.shutdown(Shutdown::Both);
        }
        meanwhile();
        *self.open.lock().unwrap() = Some(Vec::new());
    }
}
