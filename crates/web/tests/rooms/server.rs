//! A server, and asking it things over HTTP.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{self, Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::{Value, json};
use teban_web::Site;

use crate::database::Database;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);
const ARGUMENTS: &str = "TEBAN_TEST_ARGUMENTS";

#[test]
#[ignore = "the other tests run it as their server"]
fn process() {
    let Ok(arguments) = env::var(ARGUMENTS) else { return };
    // It ends with the test that started it, however that ends.
    thread::spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        process::exit(1);
    });
    let site = Site::__new("Tests", b"", b"", "").__with_rooms(crate::games::catalog);
    assert_eq!(teban_web::__private::run_with(site, arguments.split_whitespace().map(Into::into)), ExitCode::SUCCESS);
}

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Dropping it kills it, with no chance to tidy up.
pub struct Server {
    pub child: Child,
    pub address: String,
    log: PathBuf,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
    /// The head and the body.
    pub bytes: String,
}

/// A room, and the token of each seat that has been taken.
#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub tokens: Vec<String>,
}

impl Server {
    pub fn start(database: &Database, arguments: &str) -> Server {
        let log = database.folder().join("log");
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["server::process", "--exact", "--ignored", "--nocapture"]);
        command.env(ARGUMENTS, format!("teban-web --port 0 --verbose {} {arguments}", database.arguments()));
        command.env("TEBAN_DATA_DIR", database.folder()).env("LC_ALL", "C").env_remove("TEBAN_DATABASE");
        command.stderr(File::options().create(true).append(true).open(&log).unwrap());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| line.contains("http://"));
        let line = line.unwrap_or_else(|| panic!("it did not start: {}", fs::read_to_string(&log).unwrap()));
        Server { address: line.split('/').nth(2).unwrap().to_owned(), child, log }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// `head` is the method and path, and any headers on lines of their own.
    pub fn ask(&self, head: &str, body: &str) -> Reply {
        let (line, headers) =
            head.split_once('\n').map_or((head, String::new()), |(line, rest)| (line, format!("{rest}\r\n")));
        let length = body.len();
        let mut stream = self.connect();
        let head =
            format!("{line} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}Content-Length: {length}\r\n");
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        let bytes = io::read_to_string(stream).unwrap();
        let body = serde_json::from_str(bytes.split_once("\r\n\r\n").unwrap().1).unwrap_or_default();
        Reply { status: bytes[9..12].parse().unwrap(), body, bytes }
    }

    pub fn metric(&self, name: &str) -> u64 {
        let report = self.ask("GET /metrics", "").bytes;
        report.lines().find_map(|line| line.strip_prefix(&format!("teban_{name} "))).unwrap().parse().unwrap()
    }

    pub fn create(&self, wish: &Value) -> Reply {
        self.ask("POST /api/rooms", &wish.to_string())
    }

    /// A new room, with its first seats taken by people of these names.
    pub fn room(&self, wish: &Value, names: &[&str]) -> Room {
        let id = self.create(wish).with_status(201)["id"].as_str().unwrap().to_owned();
        let mut room = Room { id, tokens: Vec::new() };
        for name in names {
            let seated = self.sit(&room, &json!({ "name": name })).with_status(201);
            room.tokens.push(seated["token"].as_str().unwrap().to_owned());
        }
        room
    }

    pub fn pair(&self, game: &str) -> Room {
        self.room(&json!({ "game": game }), &["Ann", "Bo"])
    }

    pub fn sit(&self, room: &Room, sit: &Value) -> Reply {
        self.ask(&format!("POST /api/rooms/{}/seats", room.id), &sit.to_string())
    }

    /// Asks at a room's address with `tail` added, for a seat or a spectator.
    pub fn ask_as(&self, room: &Room, seat: Option<usize>, method: &str, tail: &str, body: &str) -> Reply {
        let login = seat.map(|seat| format!("\nAuthorization: Bearer {}", room.tokens[seat])).unwrap_or_default();
        self.ask(&format!("{method} /api/rooms/{}{tail}{login}", room.id), body)
    }

    pub fn view(&self, room: &Room, seat: Option<usize>) -> Value {
        self.ask_as(room, seat, "GET", "?ply=0", "").with_status(200)
    }

    pub fn record(&self, room: &Room) -> Reply {
        self.ask_as(room, None, "GET", "/record", "")
    }

    pub fn play(&self, room: &Room, seat: usize, ply: usize, id: &str) -> Reply {
        self.ask_as(room, Some(seat), "POST", "/moves", &json!({ "ply": ply, "move": id }).to_string())
    }

    /// Plays a game of two seats that take turns, from its start.
    pub fn play_all(&self, room: &Room, ids: &[&str]) {
        for (ply, id) in ids.iter().enumerate() {
            self.play(room, ply % 2, ply, id).with_status(200);
        }
    }

    pub fn act(&self, room: &Room, seat: usize, action: &Value) -> Reply {
        self.ask_as(room, Some(seat), "POST", "/actions", &action.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Reply {
    #[track_caller]
    pub fn with_status(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.bytes);
        assert!(status < 400 || self.body["error"].is_string(), "{}", self.bytes);
        self.body
    }
}

/// The ids of the steps in a view or an update.
pub fn ids(view: &Value) -> Vec<&str> {
    view["steps"].as_array().into_iter().flatten().map(|step| step["id"].as_str().unwrap_or("?")).collect()
}
