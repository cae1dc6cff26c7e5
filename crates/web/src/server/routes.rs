//! The routes of docs/rooms.md.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{FromRequestParts, Path, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use futures_util::StreamExt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use teban_engine::session::room::{Action, Hello, Refusal, Seated};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tracing::debug;

use super::connections::Peer;
use super::hub::Hub;
use super::refusals::{self, Refused, reply, reply_with_json};
use super::room::{Key, Letter, Question};
use super::socket::{self, Entrance};
use super::{Server, secrets};

const BODY_PATIENCE: Duration = Duration::from_secs(20);
/// So much of a body that is too large is still read, or its sender would not get to hear why.
const MOST_READ: usize = 32 << 20;

type Shared = State<Arc<Server>>;
type Answer = Result<Response, Refused>;

/// The address that a request counts against.
#[derive(Clone, Copy)]
struct Visitor(IpAddr);

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/rooms", get(lobby).post(create))
        .route("/api/rooms/{id}", get(view))
        .route("/api/rooms/{id}/seats", post(sit))
        .route("/api/rooms/{id}/moves", post(play))
        .route("/api/rooms/{id}/actions", post(act))
        .route("/api/rooms/{id}/record", get(record))
        .route("/api/rooms/{id}/live", get(live))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .method_not_allowed_fallback(async || Refused::from(refusals::no_such_route()))
        .fallback(file)
        .layer(from_fn_with_state(server.clone(), admit))
        .with_state(server)
}

/// The log has the path alone, since a query or a header may hold a token.
async fn admit(State(server): Shared, Extension(peer): Extension<Peer>, mut request: Request, next: Next) -> Response {
    let forwarded = forwarded_for(request.headers()).filter(|_| server.is_behind_proxy);
    let address = forwarded.unwrap_or(peer.address);
    request.extensions_mut().insert(Visitor(address));
    let uri = request.uri().clone();
    let response = match peer.check().and_then(|()| server.gate.allow_request(address)) {
        Ok(()) => next.run(request).await,
        Err(refusal) => {
            server.metrics.turned_away.add(1);
            let _ = read_body(request.into_body(), server.limits.body_bytes).await;
            let mut response = Refused::from(refusal).into_response();
            if peer.check().is_err() {
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            response
        }
    };
    if response.status().as_u16() >= 400 {
        debug!(%address, path = uri.path(), status = response.status().as_u16(), "refused a request");
    }
    response
}

/// Only the last address is the proxy's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

async fn read_body(body: Body, limit: u64) -> Result<Vec<u8>, Refusal> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    let read = async {
        while let Some(chunk) = chunks.next().await.filter(|_| length < MOST_READ) {
            let chunk = chunk.map_err(refusals::malformed)?;
            length += chunk.len();
            if length as u64 <= limit {
                bytes.extend_from_slice(&chunk);
            }
        }
        Ok(())
    };
    let done = timeout(BODY_PATIENCE, read).await.unwrap_or_else(|late| Err(refusals::malformed(late)));
    if length as u64 > limit { Err(refusals::too_large(limit)) } else { done.map(|()| bytes) }
}

/// Any content type will do, since `curl -d` sends that of a form.
async fn read_json<T: DeserializeOwned>(body: Body, hub: &Hub) -> Result<T, Refusal> {
    serde_json::from_slice(&read_body(body, hub.limits.body_bytes).await?).map_err(refusals::malformed)
}

/// A request about one room.
struct Call {
    hub: Arc<Hub>,
    id: String,
    key: Option<Key>,
    wishes: Wishes,
}

#[derive(Deserialize)]
struct Wishes {
    ply: Option<usize>,
    hello: Option<String>,
}

impl FromRequestParts<Arc<Server>> for Call {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Call, Refused> {
        let Path(id) = Path::from_request_parts(parts, server).await.map_err(|_| refusals::no_such_room())?;
        let Query(wishes) = Query::try_from_uri(&parts.uri).map_err(refusals::malformed)?;
        // Any other scheme is a reverse proxy's own login.
        let given = parts.headers.get(header::AUTHORIZATION).map(|given| String::from_utf8_lossy(given.as_bytes()));
        let key = given.and_then(|given| {
            let (scheme, token) = given.split_once(' ').unwrap_or((&given, ""));
            scheme.eq_ignore_ascii_case("bearer").then(|| secrets::hash(token.trim()).into())
        });
        Ok(Call { hub: server.hub()?.clone(), id, key, wishes })
    }
}

impl Call {
    async fn ask(&self, question: Question) -> Result<String, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.hub.post(&self.id, Letter::Ask(Box::new(question), reply))?;
        answer.await.unwrap_or_else(|_| Err(refusals::busy()))
    }

    /// A missing room comes before a missing token, and that before a malformed body.
    async fn act(&self, action: Result<Action, Refusal>) -> Answer {
        let refusal = match (self.key.clone(), action) {
            (Some(key), Ok(action)) => {
                return Ok(reply_with_json(StatusCode::OK, self.ask(Question::Act { key, action }).await?));
            }
            (_, Err(refusal)) if refusal.status == Refusal::TOO_LARGE => return Err(refusal.into()),
            (None, _) => refusals::no_token(),
            (_, Err(refusal)) => refusal,
        };
        self.ask(Question::View { key: self.key.clone(), from: None }).await?;
        Err(refusal.into())
    }
}

async fn create(State(server): Shared, Extension(Visitor(address)): Extension<Visitor>, body: Body) -> Answer {
    let hub = server.hub()?;
    let wish = read_json(body, hub).await?;
    server.gate.allow_room(address).inspect_err(|_| server.metrics.turned_away.add(1))?;
    Ok(reply(StatusCode::CREATED, &serde_json::json!({ "id": hub.create(wish).await? })))
}

async fn lobby(State(server): Shared) -> Answer {
    Ok(reply_with_json(StatusCode::OK, server.hub()?.lobby().await?))
}

async fn view(call: Call) -> Answer {
    let question = Question::View { key: call.key.clone(), from: call.wishes.ply };
    Ok(reply_with_json(StatusCode::OK, call.ask(question).await?))
}

async fn record(call: Call) -> Answer {
    Ok(reply_with_json(StatusCode::OK, call.ask(Question::Record).await?))
}

async fn sit(call: Call, body: Body) -> Answer {
    let (sit, token) = (read_json(body, &call.hub).await?, secrets::new_token());
    let seat = call.ask(Question::Sit { sit, key: secrets::hash(&token).into() }).await?;
    Ok(reply(StatusCode::CREATED, &Seated { seat: seat.parse().map_err(refusals::malformed)?, token }))
}

async fn play(call: Call, body: Body) -> Answer {
    #[derive(Deserialize)]
    struct Move {
        ply: usize,
        #[serde(rename = "move")]
        id: String,
    }
    call.act(read_json(body, &call.hub).await.map(|Move { ply, id }| Action::Move { ply, id })).await
}

async fn act(call: Call, body: Body) -> Answer {
    call.act(read_json(body, &call.hub).await).await
}

async fn live(
    State(server): Shared,
    Extension(peer): Extension<Peer>,
    Extension(Visitor(address)): Extension<Visitor>,
    call: Call,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer {
    let is_greeted = call.wishes.hello.is_none();
    // A browser cannot read a refused upgrade, so one that will say hello hears why on the socket.
    if is_greeted {
        call.ask(Question::View { key: call.key.clone(), from: None }).await?;
    }
    let upgrade = upgrade.map_err(refusals::malformed)?;
    let forwarded = server.is_behind_proxy.then(|| server.gate.pass(Some(address)));
    forwarded.iter().try_for_each(|pass| pass.check())?;
    let hello = is_greeted.then(|| Hello { ply: call.wishes.ply.unwrap_or(0), ..Hello::default() });
    let entrance =
        Entrance { hub: call.hub, room: call.id, key: call.key, hello, stopping: server.stopping.subscribe() };
    Ok(socket::configure(upgrade, server.limits.body_bytes).on_upgrade(async move |socket| {
        let _passes = (peer, forwarded);
        socket::serve(socket, entrance).await;
    }))
}

async fn health(State(server): Shared) -> Answer {
    if !server.hub()?.is_healthy().await {
        return Err(refusals::database_away().into());
    }
    Ok(reply(StatusCode::OK, &serde_json::json!({ "status": "ok" })))
}

async fn metrics(State(server): Shared) -> Response {
    let report = server.metrics.report(server.gate.connections(), server.hub().map_or(0, |hub| hub.rooms_in_memory()));
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], report).into_response()
}

async fn file(State(server): Shared, method: Method, uri: Uri, headers: HeaderMap) -> Response {
    if uri.path().starts_with("/api/") {
        return Refused::from(refusals::no_such_route()).into_response();
    }
    server.shelf.answer(&method, uri.path(), &headers).await
}
