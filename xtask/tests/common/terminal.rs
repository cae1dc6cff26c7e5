//! A program in a terminal of 80x24, with a data folder of its own.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

pub struct Terminal {
    pub screen: vt100::Parser,
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
    /// The program is killed when this is dropped, or after a minute.
    _alive: Sender<()>,
}

impl Terminal {
    pub fn start(program: &Path, args: &str) -> Terminal {
        let (pty, data) = (native_pty_system().openpty(PtySize::default()).unwrap(), tempfile::tempdir().unwrap());
        let mut command = CommandBuilder::new(program);
        command.args(args.split(' '));
        command.env("TEBAN_DATA_DIR", data.path());
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        let mut child = pty.slave.spawn_command(command).unwrap();
        let (reader, writer) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
        let (_alive, watchdog) = channel();
        std::thread::spawn(move || (watchdog.recv_timeout(Duration::from_secs(60)), child.kill(), child.wait(), data));
        Terminal { screen: vt100::Parser::new(24, 80, 0), reader, writer, _alive }
    }

    pub fn wait_for(&mut self, text: &str) {
        while !self.screen.screen().contents().contains(text) {
            let mut bytes = [0; 4096];
            let count = self.reader.read(&mut bytes).unwrap_or(0);
            assert!(count > 0, "no {text:?} on\n{}", self.screen.screen().contents());
            self.screen.process(&bytes[..count]);
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.writer.write_all(keys.as_bytes()).unwrap();
    }
}
