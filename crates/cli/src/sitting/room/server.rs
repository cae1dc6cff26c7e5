//! A server's address, and what is asked of it over HTTP.

use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use teban_engine::session::NewGame;
use teban_engine::session::room::{NewRoom, Refusal, RoomInfo, Seated, Sit};
use teban_engine::{Entry, Text, tr};
use ureq::http::{Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::store::failure::Failure;

pub(super) const TIMEOUT: Duration = Duration::from_secs(8);

/// Trusts the system's authorities, as the socket does. A redirect could carry a token elsewhere.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    // Another part of an outside program may have chosen already.
    #[allow(deprecated, reason = "the other provider takes minutes to build, for every `cargo run`")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let found = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<Certificate<'static>> = found.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
    let tls = TlsConfig::builder().root_certs(RootCerts::new_with_certs(&roots)).build();
    let config = Agent::config_builder().tls_config(tls).timeout_global(Some(TIMEOUT));
    config.proxy(None).max_redirects(0).http_status_as_error(false).build().into()
});

/// The root of a site that hosts rooms, ending in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Server(String);

/// A room on a server. It displays as the invitation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub server: Server,
    pub room: String,
}

impl Server {
    /// Reads a site's address. With no scheme, it is `http`.
    pub fn parse(typed: &str) -> Result<Server, Failure> {
        let site = typed.trim().split(['#', '?']).next().unwrap_or_default();
        let whole = if site.contains("://") { site.to_owned() } else { format!("http://{site}") };
        let root = whole.parse::<Uri>().ok().and_then(|uri| {
            let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
            let path = uri.path().trim_end_matches("index.html").trim_end_matches('/');
            Some(format!("{scheme}://{}{path}/", uri.authority()?))
        });
        let refusal =
            || tr!("{typed} is not a server's address, such as http://192.168.1.20:8327", typed = format!("{typed:?}"));
        Ok(Server(root.ok_or_else(refusal)?))
    }

    pub fn room(&self, id: &str) -> Result<Address, Failure> {
        // An id goes into addresses and the names of files.
        if !(1..=64).contains(&id.len()) || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(not_an_invitation());
        }
        Ok(Address { server: self.clone(), room: id.to_owned() })
    }

    pub fn create(&self, entry: &Entry, choices: &NewGame, public: bool) -> Result<Address, Failure> {
        #[derive(Deserialize)]
        struct Created {
            id: String,
        }
        let room = NewRoom {
            game: entry.info().id.to_owned(),
            options: Some(choices.options.clone()),
            players: Some(choices.players.clone()).filter(|players| !players.is_empty()),
            clock: choices.clock,
            public,
        };
        self.room(&self.post::<Created>("api/rooms", &room)?.id)
    }

    /// The rooms that their makers made public.
    pub fn lobby(&self) -> Result<Vec<RoomInfo>, Failure> {
        #[derive(Deserialize)]
        struct Lobby {
            rooms: Vec<RoomInfo>,
        }
        Ok(self.get::<Lobby>("api/rooms")?.rooms)
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        self.read(AGENT.get(format!("{self}{path}")).call())
    }

    fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T, Failure> {
        let json = serde_json::to_string(body).expect("a request has only string keys");
        self.read(AGENT.post(format!("{self}{path}")).content_type("application/json").send(json))
    }

    fn read<T: DeserializeOwned>(&self, reply: Result<Response<Body>, ureq::Error>) -> Result<T, Failure> {
        let mut reply = reply.map_err(|cause| self.fault(cause.to_string().into()))?;
        let body = reply.body_mut().read_to_vec().map_err(|cause| self.fault(cause.to_string().into()))?;
        if let Ok(refusal) = serde_json::from_slice::<Refusal>(&body) {
            return Err(refusal.text.into());
        }
        let status = reply.status();
        serde_json::from_slice(&body).map_err(|_| self.fault(tr!("it does not host rooms (HTTP {status})", status)))
    }

    pub(super) fn fault(&self, cause: Text) -> Failure {
        let server = self;
        tr!("cannot use {server}: {cause}", server; cause).into()
    }
}

impl Address {
    /// Reads an invitation, or a room's address in the API.
    pub fn parse(typed: &str) -> Result<Address, Failure> {
        let typed = typed.trim().trim_end_matches('/');
        let (site, room) =
            typed.split_once("#/room/").or_else(|| typed.rsplit_once("/api/rooms/")).ok_or_else(not_an_invitation)?;
        Server::parse(site)?.room(room)
    }

    pub(super) fn look(&self) -> Result<RoomInfo, Failure> {
        #[derive(Deserialize)]
        struct Seen {
            room: RoomInfo,
        }
        Ok(self.server.get::<Seen>(&format!("api/rooms/{}", self.room))?.room)
    }

    pub(super) fn sit(&self, sit: &Sit) -> Result<Seated, Failure> {
        self.server.post(&format!("api/rooms/{}/seats", self.room), sit)
    }

    /// The address of its WebSocket.
    pub(super) fn live(&self) -> String {
        format!("{}api/rooms/{}/live?hello", self.server.0.replacen("http", "ws", 1), self.room)
    }
}

fn not_an_invitation() -> Failure {
    tr!("that is not an invitation to a room, which ends in #/room/ and the room's id").into()
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#/room/{}", self.server, self.room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invitations_are_read_under_any_path() {
        for (typed, live) in [
            (" localhost:8327/#/room/ab12 ", "ws://localhost:8327/api/rooms/ab12/live?hello"),
            ("https://club.example/go/index.html?x=1#/room/ab12/", "wss://club.example/go/api/rooms/ab12/live?hello"),
            ("http://[::1]:80/go/api/rooms/ab12", "ws://[::1]:80/go/api/rooms/ab12/live?hello"),
        ] {
            assert_eq!(Address::parse(typed).unwrap().live(), live);
        }
        for typed in
            ["", "club.example", "ftp://club.example/#/room/ab", "club.example/#/room/../x", "#/room/ab", "a b#/room/c"]
        {
            assert!(Address::parse(typed).is_err(), "{typed}");
        }
    }
}
