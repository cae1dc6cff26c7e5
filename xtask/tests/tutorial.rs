//! Builds the tutorial's own code outside the workspace, and uses it as the tutorial says.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const TUTORIAL: &str = include_str!("../../docs/writing-a-game.md");

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each code block that follows a line with nothing but a path in backticks.
fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let parts: Vec<&str> = TUTORIAL.split("```").collect();
    (1..parts.len()).step_by(2).filter_map(move |block| {
        let path = parts[block - 1].trim_end().lines().last()?.strip_prefix('`')?.strip_suffix('`')?;
        Some((path, parts[block].split_once('\n')?.1))
    })
}

struct Project {
    folder: PathBuf,
    /// The workspace's, so that the libraries that both use are built once.
    target: &'static Path,
}

impl Project {
    fn write(beside: &Path) -> Project {
        let folder = beside.join("connect-four");
        for (path, code) in files() {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), code.replace("../teban", root().to_str().unwrap())).unwrap();
        }
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        fs::create_dir(folder.join("logs")).unwrap();
        Project { folder, target: Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap() }
    }

    fn program(&self, name: &str) -> PathBuf {
        self.target.join("debug").join(name)
    }

    fn cargo(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(args.split(' ')).arg("--target-dir").arg(self.target);
        command.args(["--config", "profile.dev.package.\"*\".debug=false"]).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn output(&self, command: &mut Command, input: &str) -> String {
        command.current_dir(&self.folder).env("TEBAN_DATA_DIR", self.folder.join("data")).env("LC_ALL", "C.UTF-8");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{command:?} failed:\n{text}");
        text
    }

    fn run(&self, line: &str, input: &str) -> String {
        let (name, args) = line.split_once(' ').unwrap();
        self.output(Command::new(self.program(name)).args(args.split(' ')), input)
    }

    /// Types `keys` for Red and Yellow in turn, and waits for the screen to show `goal`.
    fn play_full_screen(&self, keys: &[&str], goal: &str) {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(self.program("connect-four"));
        command.args(["play", "connect-four", "--players", "human,human", "--lang", "en"]);
        command.env("TEBAN_DATA_DIR", self.folder.join("data"));
        command.env("TERM", "xterm-256color");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let (mut reader, mut writer) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
        let mut killer = child.clone_killer();
        let (_alive, watchdog) = std::sync::mpsc::channel::<()>();
        std::thread::spawn(move || (watchdog.recv_timeout(std::time::Duration::from_secs(60)), killer.kill()));

        let mut terminal = vt100::Parser::new(24, 80, 0);
        let mut wait_for = |text: &str| {
            while !terminal.screen().contents().contains(text) {
                let mut bytes = [0; 4096];
                let count = reader.read(&mut bytes).unwrap_or(0);
                assert!(count > 0, "no {text:?} on\n{}", terminal.screen().contents());
                terminal.process(&bytes[..count]);
            }
        };
        for (key, prompt) in keys.iter().zip(["Red to move", "Yellow to move"].iter().cycle()) {
            wait_for(prompt);
            writer.write_all(key.as_bytes()).unwrap();
        }
        wait_for(goal);
        writer.write_all(b"\x03").unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn the_rules_are_short() {
    let (_, rules) = files().find(|(path, _)| *path == "src/rules.rs").unwrap();
    assert!(rules.lines().count() <= 150);
}

#[test]
#[ignore = "builds a second project; `cargo xtask test` runs it"]
fn the_outside_game_gets_every_frontend() {
    let beside = tempfile::tempdir().unwrap();
    let project = Project::write(beside.path());
    project.output(&mut project.cargo("build --quiet --all-targets"), "");

    let played = project
        .run("connect-four play connect-four --players human,human --save logs/red-wins.json", "d\ne\nd\ne\nd\ne\nd\n");
    assert!(played.contains("Red wins"), "{played}");
    let tested =
        project.output(project.cargo("test --quiet --test rules").env("INSTA_UPDATE", "unseen").env_remove("CI"), "");
    assert!(tested.contains("2 passed"), "{tested}");
    let snapshot = fs::read_dir(project.folder.join("tests/snapshots")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(snapshot).unwrap().contains("Red wins"));

    for level in ["easy", "medium", "hard", "best"] {
        let moves = r#"["a","g","a","g","a","f"]"#;
        let request =
            format!(r#"{{"game":"connect-four","moves":{moves},"think":{{"player":"{level}","nodes":500}}}}"#);
        assert!(project.run("connect-four query", &request).contains(r#""best":"a""#), "{level} missed the win");
    }
    let review = project.run("connect-four-replay review logs/red-wins.json", "");
    assert!(review.contains("Yellow"), "{review}");

    let (right, left) = ("\x1b[C\r", "\x1b[D\r");
    project.play_full_screen(&[left, right, left, right, left, right, left], "Red wins");
}
