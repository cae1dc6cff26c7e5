//! Builds the tutorial's own code outside the workspace, and uses it as the tutorial says.
//! So too the tutorial that 0.1.0 released, unchanged, which shows that programs written for it still work.
#![cfg(unix)]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

#[path = "../src/shell.rs"]
#[allow(dead_code, reason = "the test needs only `cargo` and `root`")]
mod shell;
#[path = "common/terminal.rs"]
mod terminal;
#[path = "../src/tutorial.rs"]
mod tutorial;
use shell::root;
use terminal::Terminal;
use tutorial::{TUTORIAL, files};

const RELEASED: &str = include_str!("../../assets/frozen/0.1.0/writing-a-game.md");

fn new(folder: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_xtask")).arg("new").arg(folder).output().unwrap()
}

struct Project {
    folder: PathBuf,
    /// The workspace's, so that the libraries that both use are built once.
    target: &'static Path,
}

impl Project {
    fn write(tutorial: &'static str, beside: &Path) -> Project {
        let folder = beside.join("connect-four");
        if tutorial == TUTORIAL {
            assert!(new(&folder).status.success());
        } else {
            for (path, code) in files(tutorial) {
                fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
                fs::write(folder.join(path), code.replace("../teban", root().to_str().unwrap())).unwrap();
            }
            fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
            fs::create_dir(folder.join("logs")).unwrap();
        }
        Project { folder, target: Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap() }
    }

    fn program(&self, name: &str) -> PathBuf {
        self.target.join("debug").join(name)
    }

    fn cargo(&self, args: &str) -> Command {
        let mut command = shell::cargo(args);
        command.arg("--target-dir").arg(self.target).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn output(&self, command: &mut Command, input: &str) -> String {
        command.current_dir(&self.folder).env("TEBAN_DATA_DIR", self.folder.join("data")).env("LC_ALL", "C.UTF-8");
        let typed = self.folder.join("input.txt");
        fs::write(&typed, input).unwrap();
        let output = command.stdin(File::open(typed).unwrap()).stderr(Stdio::inherit()).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{command:?} failed:\n{text}");
        text
    }

    fn run(&self, line: &str, input: &str) -> String {
        let (name, args) = line.split_once(' ').unwrap();
        self.output(Command::new(self.program(name)).args(args.split(' ')), input)
    }
}

#[test]
fn the_rules_are_short() {
    let (_, rules) = files(TUTORIAL).find(|(path, _)| *path == "src/rules.rs").unwrap();
    assert!(rules.lines().count() <= 150);
}

#[test]
fn a_new_game_takes_its_folders_name_and_overwrites_nothing() {
    let beside = tempfile::tempdir().unwrap();
    let folder = beside.path().join("My_Nim 2");
    assert!(new(&folder).status.success());
    let read = |path: &str| fs::read_to_string(folder.join(path)).unwrap();
    assert!(read("src/rules.rs").contains(r#"GameInfo::new("my-nim-2", "My Nim 2")"#));
    assert!(read("src/bin/my-nim-2-web.rs").contains("My Nim 2") && read("src/lib.rs").contains("MyNim2"));

    fs::write(folder.join("src/rules.rs"), "mine").unwrap();
    assert!(String::from_utf8_lossy(&new(&folder).stderr).contains("is not empty"));
    assert_eq!(read("src/rules.rs"), "mine");
    for name in ["2048", "game", "fn"] {
        assert!(String::from_utf8_lossy(&new(&beside.path().join(name)).stderr).contains("cannot name"), "{name}");
    }
}

#[test]
#[ignore = "builds a second project; `cargo xtask test` runs it"]
fn the_released_tutorial_and_todays_get_every_frontend() {
    // One after the other, since their programs have the same names. Today's stay, for the browser's test.
    build_and_play(RELEASED);
    build_and_play(TUTORIAL);
}

fn build_and_play(tutorial: &'static str) {
    let beside = tempfile::tempdir().unwrap();
    let project = Project::write(tutorial, beside.path());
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
    let counts = project.run("connect-four tree connect-four --depth 7 --count", "");
    assert!(counts.ends_with("7 823536\n"), "{counts}");
    let review = project.run("connect-four-replay review logs/red-wins.json", "");
    assert!(review.contains("Yellow"), "{review}");

    let (right, left) = ("\x1b[C\r", "\x1b[D\r");
    let mut terminal = Terminal::start(&project.program("connect-four"), "play connect-four --players human,human");
    for (prompt, keys) in [("Red to move", left), ("Yellow to move", right)].iter().cycle().take(7) {
        terminal.wait_for(prompt);
        terminal.send(keys);
    }
    terminal.wait_for("Red wins");
}
