//! A WebSocket on a thread of its own.

use std::error::Error;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use super::server::TIMEOUT;

/// Reading breaks off this often, to send what is waiting.
const TURNAROUND: Duration = Duration::from_millis(10);
/// How long closing waits for the last messages to go out.
const FAREWELL: Duration = Duration::from_millis(300);

pub(super) enum Event {
    Opened,
    Received(String),
    Closed,
}

/// Dropping it closes the socket.
pub(super) struct Socket {
    outbox: Option<Sender<String>>,
    events: Receiver<Event>,
}

impl Socket {
    pub fn open(address: String) -> Socket {
        let (outbox, to_send) = mpsc::channel();
        let (report, events) = mpsc::channel();
        thread::spawn(move || {
            // Whatever the cause, the client connects again.
            let _ = run(&address, &to_send, &report);
            let _ = report.send(Event::Closed);
        });
        Socket { outbox: Some(outbox), events }
    }

    /// A message to a socket that has died is dropped, and the client sends it again.
    pub fn send(&self, text: String) {
        if let Some(outbox) = &self.outbox {
            let _ = outbox.send(text);
        }
    }

    pub fn poll(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outbox = None;
        let deadline = Instant::now() + FAREWELL;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
    }
}

fn run(address: &str, to_send: &Receiver<String>, report: &Sender<Event>) -> Result<(), Box<dyn Error>> {
    let request = address.into_client_request()?;
    let uri = request.uri();
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut places = format!("{}:{port}", uri.host().unwrap_or_default()).to_socket_addrs()?;
    let stream = places.find_map(|place| TcpStream::connect_timeout(&place, TIMEOUT).ok()).ok_or("no connection")?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let tcp = stream.try_clone()?;
    let (mut socket, _) = tungstenite::client_tls(request, stream)?;
    tcp.set_read_timeout(Some(TURNAROUND))?;
    report.send(Event::Opened)?;
    loop {
        match to_send.try_recv() {
            Ok(text) => socket.send(Message::text(text))?,
            Err(TryRecvError::Disconnected) => return Ok(socket.close(None)?),
            Err(TryRecvError::Empty) => match socket.read() {
                Ok(Message::Text(text)) => report.send(Event::Received(text.to_string()))?,
                Ok(_) => {}
                Err(tungstenite::Error::Io(cause)) if is_pause(cause.kind()) => {}
                Err(cause) => return Err(cause.into()),
            },
        }
    }
}

fn is_pause(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
