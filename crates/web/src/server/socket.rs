//! One WebSocket. It alone waits for its reader.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use futures_util::SinkExt;
use teban_engine::session::room::{Action, Hello, Refusal, ToClient, ToServer};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::gate::Allowance;
use super::hub::Hub;
use super::refusals::{self, json};
use super::room::{Joining, Key, Letter, error_message};
use super::secrets;

/// A socket that is this many messages behind is closed. Its client resumes where it was.
const OUTBOX: usize = 64;
const READ_BUFFER: usize = 512;
/// A socket that has not said hello by the first ping is closed.
const PING_EVERY: Duration = Duration::from_secs(15);
/// A socket is closed if it takes this long to accept a message, or is silent for this long after a ping.
const PATIENCE: Duration = Duration::from_secs(30);
/// Lag is rounded down to this, so that it seldom changes.
const LAG_STEP_MS: u128 = 10;

pub struct Entrance {
    pub hub: Arc<Hub>,
    pub room: String,
    pub key: Option<Key>,
    /// None if the client will send it.
    pub hello: Option<Hello>,
    pub stopping: watch::Receiver<bool>,
}

/// The socket's place in its room.
struct Place {
    number: u64,
    key: Option<Key>,
    inbox: mpsc::Sender<Letter>,
    outbox: mpsc::Receiver<Utf8Bytes>,
}

struct Connection {
    socket: WebSocket,
    hub: Arc<Hub>,
    room: String,
    place: Option<Place>,
    allowance: Allowance,
    heard_at: Instant,
    pinged_at: Option<Instant>,
    lag_ms: u32,
}

/// The socket is to be closed, with this code.
struct Closing(u16);

pub fn configure(upgrade: WebSocketUpgrade, most_bytes: u64) -> WebSocketUpgrade {
    let most_bytes = most_bytes as usize;
    upgrade.read_buffer_size(READ_BUFFER).max_message_size(most_bytes).max_frame_size(most_bytes)
}

pub async fn serve(socket: WebSocket, Entrance { hub, room, key, hello, mut stopping }: Entrance) {
    let mut connection = Connection {
        socket,
        hub,
        room,
        place: None,
        allowance: Allowance::full(),
        heard_at: Instant::now(),
        pinged_at: None,
        lag_ms: 0,
    };
    let Err(Closing(code)) = connection.converse(key, hello, &mut stopping).await;
    connection.part().await;
    let farewell = connection.socket.send(Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() })));
    let _ = timeout(Duration::from_secs(1), farewell).await;
}

impl Connection {
    async fn converse(
        &mut self,
        key: Option<Key>,
        hello: Option<Hello>,
        stopping: &mut watch::Receiver<bool>,
    ) -> Result<std::convert::Infallible, Closing> {
        if let Some(hello) = hello {
            self.join(key.clone(), hello).await?;
        }
        let mut stopped = pin!(async { drop(stopping.wait_for(|&is_stopping| is_stopping).await) });
        let mut next_ping = pin!(sleep_until(Instant::now() + PING_EVERY));
        loop {
            let place = self.place.as_mut();
            let is_placed = place.is_some();
            tokio::select! {
                message = self.socket.recv() => match message {
                    Some(Ok(message)) => self.hear(message, &key).await?,
                    Some(Err(_)) => return Err(Closing(close_code::POLICY)),
                    None => return Err(Closing(close_code::NORMAL)),
                },
                news = async { place?.outbox.recv().await }, if is_placed => {
                    self.send(Message::Text(news.ok_or(Closing(close_code::NORMAL))?)).await?;
                }
                () = &mut next_ping => {
                    if self.heard_at.elapsed() > PING_EVERY + PATIENCE || !is_placed {
                        return Err(Closing(close_code::POLICY));
                    }
                    next_ping.as_mut().reset(Instant::now() + PING_EVERY);
                    self.ping().await?;
                }
                () = &mut stopped => return Err(Closing(close_code::RESTART)),
            }
        }
    }

    async fn hear(&mut self, message: Message, key: &Option<Key>) -> Result<(), Closing> {
        self.heard_at = Instant::now();
        // A sender that is too quick is read more slowly, and loses nothing.
        while let Err(wait) = self.allowance.take(self.hub.limits.socket_messages_a_second, Duration::from_secs(1)) {
            sleep(wait).await;
        }
        let text = match message {
            Message::Text(text) => text,
            Message::Binary(_) => return self.refuse(refusals::malformed("a message must be text")).await,
            Message::Pong(_) => return self.measure_lag().await,
            Message::Ping(_) | Message::Close(_) => return Ok(()),
        };
        // An action is tried first because most messages are one, and its error says more.
        let read = serde_json::from_str::<Action>(&text).map(ToServer::Action);
        match read.or_else(|error| serde_json::from_str(&text).map_err(|_| error)) {
            Ok(ToServer::Action(action)) => self.act(action).await,
            Ok(ToServer::Ping) => self.send(Message::Text(json(&ToClient::Pong).into())).await,
            Ok(ToServer::Hello(mut hello)) => {
                let given = hello.token.take().map(|token| secrets::hash(&token).into());
                Box::pin(self.join(given.or_else(|| key.clone()), hello)).await
            }
            Err(error) => self.refuse(refusals::malformed(error)).await,
        }
    }

    async fn join(&mut self, key: Option<Key>, hello: Hello) -> Result<(), Closing> {
        self.part().await;
        let (number, (sender, outbox)) = (secrets::new_seed(), mpsc::channel(OUTBOX));
        let joining = Joining { socket: number, key: key.clone(), hello, outbox: sender };
        match self.hub.post(&self.room, Letter::Join(Box::new(joining))) {
            Ok(inbox) => self.place = Some(Place { number, key, inbox, outbox }),
            Err(refusal) => {
                self.refuse(Refusal { closing: true, ..refusal }).await?;
                return Err(Closing(close_code::NORMAL));
            }
        }
        self.lag_ms = 0;
        self.ping().await
    }

    async fn part(&mut self) {
        if let Some(place) = self.place.take() {
            let _ = place.inbox.send(Letter::Part { socket: place.number }).await;
        }
    }

    async fn act(&mut self, action: Action) -> Result<(), Closing> {
        let Some(Place { number, key: Some(key), inbox, .. }) = &self.place else {
            return self.refuse(refusals::no_token()).await;
        };
        // A room that has closed says why through the outbox.
        let _ = inbox.send(Letter::Act { socket: *number, key: key.clone(), action }).await;
        Ok(())
    }

    async fn ping(&mut self) -> Result<(), Closing> {
        self.pinged_at = Some(Instant::now());
        self.send(Message::Ping(Bytes::new())).await
    }

    async fn measure_lag(&mut self) -> Result<(), Closing> {
        let Some(pinged_at) = self.pinged_at.take() else { return Ok(()) };
        let ms = (pinged_at.elapsed().as_millis() / LAG_STEP_MS * LAG_STEP_MS) as u32;
        if let Some(place) = self.place.as_ref().filter(|place| place.key.is_some() && ms != self.lag_ms) {
            self.lag_ms = ms;
            let _ = place.inbox.send(Letter::Lag { socket: place.number, ms }).await;
        }
        Ok(())
    }

    async fn refuse(&mut self, refusal: Refusal) -> Result<(), Closing> {
        self.send(Message::Text(error_message(refusal))).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Closing> {
        let sent = timeout(PATIENCE, SinkExt::send(&mut self.socket, message)).await;
        sent.ok().and_then(Result::ok).ok_or(Closing(close_code::POLICY))
    }
}
