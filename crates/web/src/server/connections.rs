//! Accepting connections, and letting them finish when the server stops.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use teban_engine::session::room::Refusal;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::Server;
use super::gate::Pass;

const BACKLOG: u32 = 4096;
/// How long a connection may take to send the head of its next request, or to finish its last.
const PATIENCE: Duration = Duration::from_secs(75);
/// A connection that is not a socket is ended after this, in case it has stopped reading.
const LIFETIME: Duration = Duration::from_secs(3600);
/// Room for the cookies that other programs on 127.0.0.1 may have left in the browser.
const LONGEST_HEAD: usize = 64 << 10;

/// The other end of a connection, which counts against the limits while any copy of this lives.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    passes: Arc<Vec<Pass>>,
}

impl Peer {
    pub fn check(&self) -> Result<(), Refusal> {
        self.passes.iter().try_for_each(Pass::check)
    }
}

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart need not wait. On Windows it would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// The address at which other computers find a listener, if they can.
pub fn on_network(bound: SocketAddr) -> Option<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Some(bound).filter(|_| !bound.ip().is_loopback());
    }
    let mut interfaces = if_addrs::get_if_addrs().ok()?;
    interfaces.retain(|it| !it.is_loopback() && !it.is_link_local() && (bound.is_ipv6() || it.ip().is_ipv4()));
    let best = interfaces.iter().min_by_key(|it| (!it.is_oper_up(), it.ip().is_ipv6()))?;
    Some(SocketAddr::new(best.ip(), bound.port()))
}

pub async fn accept(listener: TcpListener, server: Arc<Server>, router: Router) {
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) => {
                debug!(%cause, "could not accept a connection");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let mut passes = vec![server.gate.pass(None)];
        passes.extend((!server.is_behind_proxy).then(|| server.gate.pass(Some(from.ip()))));
        if passes.iter().all(Pass::is_worth_an_answer) {
            let peer = Peer { address: from.ip(), passes: Arc::new(passes) };
            tokio::spawn(converse(stream, peer, server.clone(), router.clone()));
        }
    }
}

async fn converse(stream: TcpStream, peer: Peer, server: Arc<Server>, router: Router) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        hyper::Request::extensions_mut(&mut request).insert(peer.clone());
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LONGEST_HEAD);
    // A script may shut its side once it has sent its request.
    builder.half_close(true).auto_date_header(false);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    let mut stopping = server.stopping.subscribe();
    // A connection that fails has cost only itself.
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = timeout(LIFETIME, async { drop(stopping.wait_for(|&is_stopping| is_stopping).await) }) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(PATIENCE, connection).await;
}
