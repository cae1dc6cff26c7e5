//! A WebSocket to a room.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::server::{Room, Server};

pub struct Socket {
    socket: WebSocket<TcpStream>,
    /// Every message so far.
    pub heard: String,
}

impl Socket {
    pub fn open(server: &Server, room: &Room, query: &str) -> Socket {
        let address = format!("ws://{}/api/rooms/{}/live?{query}", server.address, room.id);
        Socket { socket: tungstenite::client(address, server.connect()).unwrap().0, heard: String::new() }
    }

    /// Says hello for a seat or a spectator, with any further keys.
    pub fn greet(server: &Server, room: &Room, seat: Option<usize>, mut hello: Value) -> Socket {
        let mut socket = Socket::open(server, room, "hello");
        hello["type"] = json!("hello");
        hello["token"] = json!(seat.map(|seat| &room.tokens[seat]));
        socket.send(&hello);
        socket
    }

    /// A socket that has had its first update.
    pub fn enter(server: &Server, room: &Room, seat: Option<usize>) -> Socket {
        let mut socket = Socket::greet(server, room, seat, json!({}));
        socket.until(|update| update["room"].is_object());
        socket
    }

    pub fn send(&mut self, message: &Value) {
        self.send_text(&message.to_string());
    }

    pub fn send_text(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// The next message, unless the socket has closed.
    pub fn next(&mut self) -> Option<Value> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard += &text;
                    return Some(serde_json::from_str(&text).unwrap());
                }
                Ok(Message::Ping(_)) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the server fell silent after {}", self.heard)
                }
                _ => return None,
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let found = std::iter::from_fn(|| self.next()).find(is_wanted);
        found.unwrap_or_else(|| panic!("the socket closed after {}", self.heard))
    }

    #[track_caller]
    pub fn until_ply(&mut self, ply: usize) -> Value {
        self.until(|update| update["type"] == "update" && update["ply"] == ply)
    }

    #[track_caller]
    pub fn until_error(&mut self) -> Value {
        self.until(|message| message["type"] == "error")
    }
}
