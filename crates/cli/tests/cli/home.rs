//! A player's data folder, and the binary run in it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use teban_engine::Record;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_teban");

pub struct Home {
    folder: TempDir,
    pub data: PathBuf,
}

pub struct Run {
    pub ok: bool,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        let folder = TempDir::new().unwrap();
        Home { data: folder.path().join("data"), folder }
    }

    /// A data folder that not even the superuser can make.
    pub fn unwritable() -> Home {
        let home = Home::new();
        fs::write(&home.data, "a file").unwrap();
        Home { data: home.data.join("teban"), ..home }
    }

    /// A path in the folder that the binary runs in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.env("TEBAN_DATA_DIR", &self.data).env("LC_ALL", "en_US.UTF-8");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        finish(self.command(arguments).spawn().unwrap(), input)
    }

    pub fn record(&self, name: &str) -> Record {
        Record::from_json(&fs::read_to_string(self.path(name)).unwrap()).unwrap()
    }

    /// The records in `playing` or `records`.
    pub fn shelf(&self, name: &str) -> Vec<Record> {
        let files = fs::read_dir(self.data.join(name)).into_iter().flatten().map(|file| file.unwrap().path());
        let records = files.filter(|path| path.extension().is_some_and(|end| end == "json"));
        records.map(|path| Record::from_json(&fs::read_to_string(path).unwrap()).unwrap()).collect()
    }
}

/// Gives a running binary all its input, and waits for it.
pub fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    // It may rightly exit before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { ok: output.status.success(), out: text(output.stdout), err: text(output.stderr) }
}
