//! The server's own reasons for saying no.

use std::fmt::Display;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use teban_engine::session::room::Refusal;
use teban_engine::tr;

/// A refusal on its way out over HTTP.
pub struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::SERVICE_UNAVAILABLE);
        let mut response = reply(status, &self.0);
        if self.0.is_passing() {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        } else if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the protocol has only string keys")
}

pub fn reply(status: StatusCode, value: &impl Serialize) -> Response {
    reply_with_json(status, json(value) + "\n")
}

pub fn reply_with_json(status: StatusCode, body: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (status, headers, body).into_response()
}

pub fn malformed(cause: impl Display) -> Refusal {
    let cause: String = cause.to_string().chars().take(200).collect();
    let why = tr!("the request is malformed: {cause}", cause);
    Refusal::new(Refusal::MALFORMED, why)
}

pub fn no_token() -> Refusal {
    let why = tr!("this needs a seat's token");
    Refusal::new(Refusal::UNAUTHORISED, why)
}

pub fn no_such_room() -> Refusal {
    let why = tr!("there is no such room; it may have expired");
    Refusal::new(Refusal::NOT_FOUND, why)
}

pub fn no_such_route() -> Refusal {
    Refusal::new(Refusal::NOT_FOUND, tr!("there is no such route"))
}

pub fn cannot_replay() -> Refusal {
    let why = tr!("this server cannot replay the room's game");
    Refusal::new(Refusal::CONFLICT, why)
}

pub fn crashed_at_start() -> Refusal {
    let why = tr!("the game crashed with these options");
    Refusal::new(Refusal::MALFORMED, why)
}

pub fn replaced() -> Refusal {
    let why = tr!("this seat is open in too many places");
    Refusal::new(Refusal::CONFLICT, why)
}

pub fn too_large(bytes: u64) -> Refusal {
    let why = tr!("a request may have at most {bytes} bytes", bytes);
    Refusal::new(Refusal::TOO_LARGE, why)
}

/// `limit` is its name in `--limit`.
pub fn past_limit(status: u16, limit: &str) -> Refusal {
    let why = tr!("the server's limit \"{limit}\" has been reached; try again later", limit);
    Refusal::new(status, why)
}

pub fn busy() -> Refusal {
    let why = tr!("the room is busy; try again");
    Refusal::new(Refusal::UNAVAILABLE, why)
}

pub fn database_away() -> Refusal {
    let why = tr!("the server's database is away or full; try again");
    Refusal::new(Refusal::UNAVAILABLE, why)
}

pub fn no_rooms() -> Refusal {
    let why = tr!("this server has no rooms");
    Refusal::new(Refusal::UNAVAILABLE, why)
}
