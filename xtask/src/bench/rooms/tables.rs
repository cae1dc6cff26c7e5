//! Two players at a board, on either server. Each sends what that server's own client would.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use teban_engine::Catalog;
use teban_engine::session::room::{Client, RoomEffect};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::servers::{Socket, ask, open_socket, seat_two};

/// Stones are laid row by row, which makes no five before the fifth row.
pub const MOST_MOVES: usize = 60;
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub enum Dialect {
    Teban,
    BoardgameIo,
}

pub struct Table {
    dialect: Dialect,
    id: String,
    tokens: Vec<String>,
    sockets: [Socket; 2],
    ply: usize,
}

impl Table {
    pub async fn open(dialect: Dialect, address: &str, catalog: &Catalog) -> Result<Table> {
        let (id, tokens) = match dialect {
            Dialect::Teban => seat_two(address).await?,
            Dialect::BoardgameIo => seat_two_in_boardgame_io(address).await?,
        };
        let enter = async |seat: usize| match dialect {
            Dialect::Teban => {
                let mut socket = open_socket(address, &format!("/api/rooms/{id}/live?hello")).await?;
                socket.send(Message::text(hello(catalog, &tokens[seat])?)).await?;
                hear(&mut socket, "\"ply\":0,").await.map(|_| socket)
            }
            Dialect::BoardgameIo => {
                let mut socket = open_socket(address, "/socket.io/?EIO=4&transport=websocket").await?;
                hear(&mut socket, "sid").await?;
                socket.send(Message::text("40/gomoku,")).await?;
                hear(&mut socket, "40/gomoku").await?;
                socket.send(event(&json!(["sync", id, seat.to_string(), tokens[seat], 2]))).await?;
                hear(&mut socket, "\"_stateID\":0").await.map(|_| socket)
            }
        };
        let sockets = [enter(0).await?, enter(1).await?];
        Ok(Table { dialect, id, tokens, sockets, ply: 0 })
    }

    /// Plays the next move and waits until both players have it. Gives when the other one did.
    pub async fn play(&mut self) -> Result<Instant> {
        let (ply, seat) = (self.ply, self.ply % 2);
        self.ply += 1;
        let (message, sign) = match self.dialect {
            Dialect::Teban => {
                let point = format!("{}{}", char::from(b'a' + (ply % 15) as u8), ply / 15 + 1);
                let message = json!({ "type": "move", "ply": ply, "move": point });
                (Message::text(message.to_string()), format!("\"ids\":[\"{point}\"]"))
            }
            Dialect::BoardgameIo => {
                let player = seat.to_string();
                let payload =
                    json!({ "type": "place", "args": [ply], "playerID": player, "credentials": self.tokens[seat] });
                let message = json!(["update", { "type": "MAKE_MOVE", "payload": payload }, ply, self.id, player]);
                (event(&message), format!("\"_stateID\":{}", self.ply))
            }
        };
        self.sockets[seat].send(message).await?;
        let reached_at = hear(&mut self.sockets[1 - seat], &sign).await?;
        hear(&mut self.sockets[seat], &sign).await?;
        Ok(reached_at)
    }

    /// Answers the server's pings until then.
    pub async fn wait_until(&mut self, then: Instant) -> Result<()> {
        let [first, second] = &mut self.sockets;
        loop {
            tokio::select! {
                () = sleep_until(then) => return Ok(()),
                message = first.next() => drop(message.context("a socket was closed")??),
                message = second.next() => drop(message.context("a socket was closed")??),
            }
        }
    }
}

fn hello(catalog: &Catalog, token: &str) -> Result<String> {
    let mut client = Client::new(catalog.clone(), Some(token.to_owned()), 0, 0);
    client.opened(0);
    let sent = |effect| if let RoomEffect::Send { text } = effect { Some(text) } else { None };
    std::iter::from_fn(|| client.next_effect()).find_map(sent).context("the client said no hello")
}

fn event(arguments: &Value) -> Message {
    Message::text(format!("42/gomoku,{arguments}"))
}

async fn seat_two_in_boardgame_io(address: &str) -> Result<(String, Vec<String>)> {
    let made = ask(address, "/games/gomoku/create", json!({ "numPlayers": 2 })).await?;
    let id = made["matchID"].as_str().context("no id")?.to_owned();
    let mut tokens = Vec::new();
    for (seat, name) in [("0", "Ann"), ("1", "Bo")] {
        let seated =
            ask(address, &format!("/games/gomoku/{id}/join"), json!({ "playerID": seat, "playerName": name })).await?;
        tokens.push(seated["playerCredentials"].as_str().context("no credentials")?.to_owned());
    }
    Ok((id, tokens))
}

/// Waits for a message that holds `sign`.
async fn hear(socket: &mut Socket, sign: &str) -> Result<Instant> {
    while let Some(message) = timeout(PATIENCE, socket.next()).await.with_context(|| format!("no {sign} came"))? {
        let Message::Text(text) = message? else { continue };
        ensure!(!text.starts_with("{\"type\":\"error\""), "the server refused: {text}");
        if text.contains(sign) {
            return Ok(Instant::now());
        }
        // Socket.IO's ping and pong.
        if text == "2" {
            socket.send(Message::text("3")).await?;
        }
    }
    bail!("a socket was closed")
}
