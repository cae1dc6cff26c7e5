//! Serves a site's files from memory. A path is only ever a key of their table, never a file name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::net::SocketAddr;

use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::site::Files;

pub struct Shelf(HashMap<String, File>);

struct File {
    plain: Bytes,
    gzipped: OnceCell<Option<Bytes>>,
}

impl File {
    /// Compressed when it is first asked for, away from the threads that serve the rooms.
    async fn gzipped(&self) -> Option<Bytes> {
        let plain = self.plain.clone();
        let compress = move || {
            let mut packed = Vec::new();
            GzEncoder::new(&plain[..], Compression::default()).read_to_end(&mut packed).ok().map(|_| packed.into())
        };
        self.gzipped.get_or_init(|| async { spawn_blocking(compress).await.ok().flatten() }).await.clone()
    }
}

impl Shelf {
    pub fn new(files: Files) -> Shelf {
        let shared = |bytes| match bytes {
            Cow::Borrowed(bytes) => Bytes::from_static(bytes),
            Cow::Owned(bytes) => Bytes::from(bytes),
        };
        Shelf(
            files
                .into_iter()
                .map(|(path, bytes)| (path, File { plain: shared(bytes), gzipped: OnceCell::new() }))
                .collect(),
        )
    }

    /// Tells the page that there are rooms, and at which address the network finds them.
    pub fn offer_rooms(&mut self, on_network: Option<SocketAddr>) {
        let Some(File { plain: page, .. }) = self.0.get_mut("index.html") else { return };
        let address = on_network.map(|address| format!(" data-address=\"http://{address}/\"")).unwrap_or_default();
        let head_end = format!("  <meta name=\"teban-rooms\" content=\"api/\"{address} />\n  </head>");
        *page = String::from_utf8_lossy(page).replacen("</head>", &head_end, 1).into();
    }

    pub async fn answer(&self, method: &Method, path: &str, asked: &HeaderMap) -> Response {
        if method != Method::GET && method != Method::HEAD {
            return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")], "Only GET and HEAD\n")
                .into_response();
        }
        let path = if path == "/" { "index.html" } else { path.strip_prefix('/').unwrap_or_default() };
        let Some(file) = self.0.get(path) else {
            return (StatusCode::NOT_FOUND, "Not found\n").into_response();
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
        // The code's folder is named for its contents.
        let caching = if path.starts_with("app-") { "max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, caching),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::VARY, "Accept-Encoding"),
        ];
        let encodings = asked.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
        if encodings.split(',').any(|encoding| encoding.trim() == "gzip")
            && let Some(body) = file.gzipped().await
        {
            return (headers, [(header::CONTENT_ENCODING, "gzip")], body).into_response();
        }
        (headers, file.plain.clone()).into_response()
    }
}
