//! The servers under test, and talking to them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::shell::target_folder;

/// All the load comes from one address.
const ONE_ADDRESS: [&str; 3] =
    ["address-connections=1000000", "address-requests-a-second=1000000", "address-rooms-an-hour=1000000"];
/// Linux counts CPU time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

pub type Socket = WebSocketStream<TcpStream>;

/// Dropping it kills it.
pub struct Process {
    child: Child,
    pub address: String,
}

/// On the disk that the build is on, since the temporary folder may be in memory.
pub fn data_folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(target_folder()?)?)
}

impl Process {
    /// The `teban-web` that was built beside this task.
    pub fn teban(database: impl AsRef<std::ffi::OsStr>) -> Result<Process> {
        let mut command = Command::new(env::current_exe()?.with_file_name("teban-web"));
        command
            .args(["--port", "0", "--database"])
            .arg(database)
            .args(ONE_ADDRESS.map(|limit| format!("--limit={limit}")));
        Process::start(&mut command)
    }

    /// Gives nothing if it is not installed in that folder.
    pub fn boardgame_io(folder: &Path) -> Result<Option<(Process, String)>> {
        let Ok(package) = fs::read(folder.join("node_modules/boardgame.io/package.json")) else { return Ok(None) };
        let version = serde_json::from_slice::<Value>(&package)?["version"].as_str().unwrap_or_default().to_owned();
        let mut command = Command::new("node");
        command.args(["-e", include_str!("boardgame_io.cjs")]).current_dir(folder).env("NODE_ENV", "production");
        Ok(Some((Process::start(&mut command)?, version)))
    }

    fn start(command: &mut Command) -> Result<Process> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let child = child.with_context(|| format!("could not start {}", command.get_program().display()))?;
        let mut process = Process { child, address: String::new() };
        let mut lines = BufReader::new(process.child.stdout.as_mut().context("it has no output")?).lines();
        let line = lines.find(|line| line.as_ref().is_ok_and(|line| line.contains("http://")));
        process.address = line.context("the server did not start")??.split('/').nth(2).unwrap_or_default().to_owned();
        Ok(process)
    }

    /// In the program and in the kernel, on all its threads.
    pub fn cpu_time(&self) -> Result<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let after_name = stat.rsplit(") ").next().unwrap_or_default();
        Ok(TICK * after_name.split(' ').skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
    }

    pub fn resident_kb(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A POST, or with a null body a GET.
pub async fn ask(address: &str, path: &str, body: Value) -> Result<Value> {
    let (method, body) = if body.is_null() { ("GET", String::new()) } else { ("POST", body.to_string()) };
    let headers = format!("Host: {address}\r\nConnection: close\r\nContent-Type: application/json");
    let request = format!("{method} {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let mut stream = TcpStream::connect(address).await?;
    stream.write_all(request.as_bytes()).await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    ensure!(reply.starts_with("HTTP/1.1 2"), "{method} {path} was refused: {reply}");
    Ok(serde_json::from_str(reply.split_once("\r\n\r\n").context("the reply has no body")?.1)?)
}

pub async fn open_socket(address: &str, path: &str) -> Result<Socket> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(4096);
    Ok(tokio_tungstenite::client_async_with_config(format!("ws://{address}{path}"), stream, Some(config)).await?.0)
}

/// A timed room of 15x15 gomoku with both seats taken: its id, and their tokens.
pub async fn seat_two(address: &str) -> Result<(String, Vec<String>)> {
    let wish = serde_json::json!({ "game": "gomoku", "clock": { "initial_ms": 3_600_000, "increment_ms": 3000 } });
    let id = ask(address, "/api/rooms", wish).await?["id"].as_str().context("no id")?.to_owned();
    let mut tokens = Vec::new();
    for name in ["Ann", "Bo"] {
        let seated = ask(address, &format!("/api/rooms/{id}/seats"), serde_json::json!({ "name": name })).await?;
        tokens.push(seated["token"].as_str().context("no token")?.to_owned());
    }
    Ok((id, tokens))
}
