//! A PostgreSQL of the task's own, on loopback in a temporary folder.

use std::env::{self, consts::EXE_SUFFIX};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(90);

pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    /// PostgreSQL refuses to run as root.
    user: Option<u32>,
    port: u16,
    server: Option<Child>,
}

impl Postgres {
    /// Gives nothing if PostgreSQL is not installed.
    pub fn start() -> Result<Option<Postgres>> {
        let Some(programs) = find_programs() else { return Ok(None) };
        let folder = tempfile::tempdir()?;
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let mut postgres = Postgres { programs, user: hand_over_from_root(&folder)?, folder, port, server: None };
        let made =
            postgres.command("initdb --auth=trust --username=teban --encoding=UTF8 --no-locale --no-sync").output()?;
        ensure!(made.status.success(), "initdb failed: {}", String::from_utf8_lossy(&made.stderr));
        postgres.restart()?;
        Ok(Some(postgres))
    }

    pub fn url(&self) -> String {
        format!("postgres://teban@127.0.0.1:{}/postgres", self.port)
    }

    /// Stops it as a crash would, if it runs, and starts it.
    pub fn restart(&mut self) -> Result<()> {
        self.stop()?;
        let port = self.port;
        let mut server = self.command(&format!("postgres -h 127.0.0.1 -p {port} -N 400 -c unix_socket_directories="));
        self.server = Some(server.stderr(Stdio::null()).spawn()?);
        let deadline = Instant::now() + PATIENCE;
        while !self.command(&format!("pg_isready -h 127.0.0.1 -p {port} -U teban")).status()?.success() {
            ensure!(Instant::now() < deadline, "PostgreSQL did not start");
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    fn stop(&mut self) -> Result<()> {
        if let Some(mut server) = self.server.take() {
            if !self.command("pg_ctl stop --mode=immediate").status()?.success() {
                server.kill()?;
            }
            server.wait()?;
        }
        Ok(())
    }

    fn command(&self, line: &str) -> Command {
        let (program, args) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(self.programs.join(program));
        command.args(args.split(' ')).current_dir(&self.folder).env("PGDATA", self.folder.path());
        command.stdin(Stdio::null()).stdout(Stdio::null());
        #[cfg(unix)]
        if let Some(user) = self.user {
            std::os::unix::process::CommandExt::uid(&mut command, user);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// Debian keeps the server's programs off the path, where there may be links to only some of them.
fn find_programs() -> Option<PathBuf> {
    let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten().map(|it| it.path().join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let server = |folder: PathBuf| folder.join(format!("postgres{EXE_SUFFIX}")).canonicalize().ok();
    Some(env::split_paths(&path).chain(debian).find_map(server)?.parent()?.to_owned())
}

#[cfg(unix)]
fn hand_over_from_root(folder: &TempDir) -> Result<Option<u32>> {
    use std::os::unix::fs::{MetadataExt, chown};
    const NOBODY: u32 = 65534;
    let user = (fs::metadata(folder)?.uid() == 0).then_some(NOBODY);
    chown(folder, user, None)?;
    Ok(user)
}

#[cfg(not(unix))]
fn hand_over_from_root(_: &TempDir) -> Result<Option<u32>> {
    Ok(None)
}
