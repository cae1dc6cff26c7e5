//! Serves a site's files from memory. A path is only ever a key of their table, never a file name.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::Files;

/// Room for the cookies that other programs on 127.0.0.1 may have left in the browser.
const LONGEST_REQUEST: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) fn serve(listener: &TcpListener, files: &Files) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A browser that hangs up, or a thread that cannot start, costs only that request.
            let _ = thread::Builder::new().spawn_scoped(scope, move || answer(stream, files));
        }
    });
}

fn answer(mut stream: TcpStream, files: &Files) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let request = read_request(&mut stream)?;
    let (status, kind, body) = match &request {
        Some((method, target)) if method == "GET" || method == "HEAD" => find(target, files),
        Some(_) => ("405 Method Not Allowed", "text/plain", &b"Only GET and HEAD\n"[..]),
        None => ("400 Bad Request", "text/plain", &b"Bad request\n"[..]),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
         Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    let head_only = request.is_some_and(|(method, _)| method == "HEAD");
    stream.write_all(&[head.as_bytes(), if head_only { &[] } else { body }].concat())
}

/// The method and the target, or nothing if this is not HTTP.
fn read_request(stream: &mut TcpStream) -> io::Result<Option<(String, String)>> {
    let mut buffer = vec![0; LONGEST_REQUEST];
    let mut filled = 0;
    loop {
        let read = stream.read(&mut buffer[filled..])?;
        filled += read;
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&buffer[..filled]) {
            Ok(httparse::Status::Complete(_)) => {
                return Ok(request.method.map(str::to_owned).zip(request.path.map(str::to_owned)));
            }
            Ok(httparse::Status::Partial) if read > 0 => {}
            _ => return Ok(None),
        }
    }
}

/// The status, the media type and the body.
fn find<'a>(target: &str, files: &'a Files) -> (&'static str, &'static str, &'a [u8]) {
    let path = match target.split_once('?').map_or(target, |(path, _)| path) {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let Some(body) = files.get(path) else {
        return ("404 Not Found", "text/plain", b"Not found\n");
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    };
    ("200 OK", kind, body)
}
