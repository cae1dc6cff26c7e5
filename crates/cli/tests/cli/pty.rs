//! The binary in a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use unicode_width::UnicodeWidthStr;

use crate::home::{BINARY, Home};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes_at_start: String,
}

impl Pty {
    pub fn start(home: &Home, arguments: &str) -> Pty {
        Pty::with_variables(home, arguments, &[])
    }

    pub fn with_variables(home: &Home, arguments: &str, variables: &[(&str, &str)]) -> Pty {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_at_start = modes(&*pair.master);
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split_whitespace());
        command.cwd(home.path(""));
        command.env_clear();
        command.env("TEBAN_DATA_DIR", &home.data);
        [("TERM", "xterm-256color"), ("LANG", "en_US.UTF-8")]
            .iter()
            .chain(variables)
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Pty { master: pair.master, child, keyboard, output, emulator: vt100::Parser::new(24, 80, 0), modes_at_start }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for some words, and returns the column and the row where they start.
    pub fn see(&mut self, words: &str) -> (usize, usize) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let rows = self.screen().rows(0, self.screen().size().1);
            if let Some(place) = rows.zip(0..).find_map(|(line, row)| Some((line[..line.find(words)?].width(), row))) {
                return place;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("no {words:?} in\n{}", self.screen().contents()),
            }
        }
    }

    pub fn click_at(&mut self, (column, row): (usize, usize)) {
        let place = format!("{};{}", column + 1, row + 1);
        self.keys(&format!("\x1b[<0;{place}M\x1b[<0;{place}m"));
    }

    pub fn click(&mut self, words: &str) {
        let place = self.see(words);
        self.click_at(place);
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the process to end, and returns whether it left the terminal as it found it.
    pub fn ends_restored(&mut self) -> bool {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        self.child.wait().unwrap();
        let screen = self.screen();
        let is_taken = screen.alternate_screen() || screen.hide_cursor();
        !is_taken
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes(&*self.master) == self.modes_at_start
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", modes.input_flags, modes.output_flags, modes.local_flags)
}
