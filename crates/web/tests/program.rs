//! The `teban-web` program, as a user runs it.
#![cfg(feature = "games")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_teban-web"));
    command.env("LC_ALL", "C");
    command
}

struct Server {
    child: Child,
    address: String,
    _data: tempfile::TempDir,
}

impl Server {
    fn start() -> Server {
        let data = tempfile::tempdir().unwrap();
        let mut command = program();
        command.args(["--port", "0"]).env("TEBAN_DATA_DIR", data.path()).env_remove("TEBAN_DATABASE");
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect("it prints its address").to_owned();
        Server { child, address, _data: data }
    }

    /// The head and the body of the answer.
    fn ask(&self, request_line: &str) -> (String, Vec<u8>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!("{request_line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(answer).unwrap(), body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn the_server_and_the_export_hold_the_same_site() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("not yet/made");
    assert!(program().arg("export").arg(&site).output().unwrap().status.success());
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let _idle = TcpStream::connect(&server.address).unwrap();

    let page = fs::read_to_string(site.join("index.html")).unwrap();
    let offer = "    <meta name=\"teban-rooms\" content=\"api/\" />\n";
    let served = String::from_utf8(server.ask("GET /?from=a-friend").1).unwrap();
    assert!(served.contains(offer) && !page.contains("teban-rooms"), "only the server offers rooms");
    assert_eq!(served.replace(offer, ""), page);
    let app = page.split(['"', '/']).find(|word| word.starts_with("app-")).unwrap();
    let wasm = format!("{app}/wasm/teban_bg.wasm");
    let (head, body) = server.ask(&format!("GET /{wasm}"));
    assert!(head.contains("content-type: application/wasm"), "{head}");
    assert!(body.starts_with(b"\0asm") && body == fs::read(site.join(&wasm)).unwrap());
    assert_eq!(server.ask(&format!("HEAD /{wasm}")), (head, Vec::new()));
}

#[test]
fn nothing_but_the_site_is_served() {
    let server = Server::start();
    // The server runs in this crate's folder, where Cargo.toml is a real file.
    for (request, status) in [
        ("GET /Cargo.toml", 404),
        ("GET /../web/Cargo.toml", 404),
        ("GET /app/types.d.ts", 404),
        ("POST /", 405),
        ("not a request at all", 400),
        ("GET /index.html", 200),
        ("GET /api/rooms", 200),
        ("GET /api/nothing", 404),
        ("GET /healthz", 200),
    ] {
        assert!(server.ask(request).0.starts_with(&format!("HTTP/1.1 {status}")), "{request}");
    }
}

#[test]
fn a_failure_names_its_cause() {
    let complaint = |args: &[&str]| {
        let output = program().args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    assert!(complaint(&["--port", &taken.local_addr().unwrap().port().to_string()]).contains("--port 0"));
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(complaint(&["export", file.path().to_str().unwrap()]).contains("cannot write"));
    assert!(complaint(&["--listen", "the club"]).contains("0.0.0.0:8327"));
    let refused = complaint(&["--database", "mysql://me:secret@127.0.0.1/rooms"]);
    assert!(refused.contains("postgres://") && !refused.contains("secret"), "{refused}");
    fs::write(file.path(), "This is no database, and must be left as it is.").unwrap();
    assert!(complaint(&["--port", "0", "--database", file.path().to_str().unwrap()]).contains("not a database"));
}
