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
    Refusal::new(Refusal::MALFORMED, tr!("the request is malformed: {cause}", cause))
}

pub fn no_token() -> Refusal {
    Refusal::new(Refusal::UNAUTHORISED, tr!("this needs a seat's token"))
}

pub fn no_such_room() -> Refusal {
    Refusal::new(Refusal::NOT_FOUND, tr!("there is no such room; it may have expired"))
}

pub fn no_such_route() -> Refusal {
    Refusal::new(Refusal::NOT_FOUND, tr!("there is no such route"))
}

pub fn cannot_replay() -> Refusal {
    Refusal::new(Refusal::CONFLICT, tr!("this server cannot replay the room's game"))
}

pub fn crashed_at_start() -> Refusal {
    Refusal::new(Refusal::MALFORMED, tr!("the game crashed with these options"))
}

pub fn replaced() -> Refusal {
    Refusal::new(Refusal::CONFLICT, tr!("this seat is open in too many places"))
}

pub fn too_large(bytes: u64) -> Refusal {
    Refusal::new(Refusal::TOO_LARGE, tr!("a request may have at most {bytes} bytes", bytes))
}

/// `limit` is its name in `--limit`.
pub fn past_limit(status: u16, limit: &str) -> Refusal {
    Refusal::new(status, tr!("the server's limit \"{limit}\" has been reached; try again later", limit))
}

pub fn busy() -> Refusal {
    Refusal::new(Refusal::UNAVAILABLE, tr!("the room is busy; try again"))
}

pub fn database_away() -> Refusal {
    Refusal::new(Refusal::UNAVAILABLE, tr!("the server's database is away or full; try again"))
}

pub fn no_rooms() -> Refusal {
    Refusal::new(Refusal::UNAVAILABLE, tr!("this server has no rooms"))
}
