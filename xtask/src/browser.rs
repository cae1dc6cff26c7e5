//! The page's tests and lints, which need Node, and for the tests a browser.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use teban_engine::{Catalog, Entry, Lang, Match, Next, Player, Record};

use crate::shell::{cargo, root, run, skip};

/// The headless shell comes first, since it draws no window around each page and takes a third less time.
const CHROMIUM_NAMES: [&str; 5] =
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FIREFOX_NAMES: [&str; 2] = ["firefox-esr", "firefox"];
/// The last two do not fit a JavaScript number.
const SEEDS: [u64; 3] = [0, (1 << 53) + 1, u64::MAX];
const SEEDED_STEPS: usize = 120;

/// Plays the site in Chromium and Firefox.
pub fn test() -> Result<()> {
    // As `cargo test` builds it, since another set of features would build the engine again.
    run(&mut cargo("test --workspace --no-run --quiet"))?;
    test_built()
}

pub fn test_built() -> Result<()> {
    let Some(chromium) = prepare("the browser tests")? else { return Ok(()) };
    let program = built("teban-web")?;
    write_native_results(&program.with_file_name("native-results"))?;
    let mut tests = npm("test --silent");
    tests.env("TEBAN_WEB", program).env("CHROMIUM", chromium).env_remove("TEBAN_LIVE");
    match find_browser("FIREFOX", &FIREFOX_NAMES) {
        Some(firefox) => run(tests.env("FIREFOX", firefox)),
        None => {
            skip("the game in Firefox", "Firefox is not installed (or set FIREFOX to its path)")?;
            run(tests.env("FIREFOX", ""))
        }
    }
}

/// Runs one of the browser's scripts on the site of a program that has been built.
pub fn run_script(program: &str, script: &str) -> Result<()> {
    let Some(chromium) = prepare(&format!("the site of {program}"))? else { return Ok(()) };
    let mut test = Command::new("node");
    test.current_dir(web_crate()).arg(format!("tests/browser/{script}"));
    run(test.env("TEBAN_WEB", built(program)?).env("CHROMIUM", chromium).env_remove("TEBAN_LIVE"))
}

/// Checks the page's format, lints it and checks its types.
pub fn lint() -> Result<()> {
    if !install_tools()? {
        return skip("the page's format check, lint and type check", "Node's npm is not installed");
    }
    run(&mut npm("run --silent lint"))
}

/// Chromium's path, unless `what` has to be skipped.
fn prepare(what: &str) -> Result<Option<PathBuf>> {
    match find_browser("CHROMIUM", &CHROMIUM_NAMES) {
        None => skip(what, "Chromium is not installed (or set CHROMIUM to its path)")?,
        Some(_) if !install_tools()? => skip(what, "Node's npm is not installed")?,
        found => return Ok(found),
    }
    Ok(None)
}

fn built(program: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("{program}{EXE_SUFFIX}")))
}

fn web_crate() -> PathBuf {
    root().join("crates/web")
}

fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(web_crate()).args(args.split_whitespace());
    command
}

/// Installs the locked tools unless they are up to date, and returns whether there is an npm to do it.
fn install_tools() -> Result<bool> {
    if !npm("--version").output().is_ok_and(|output| output.status.success()) {
        return Ok(false);
    }
    let changed = |path| fs::metadata(web_crate().join(path)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(&mut npm("ci --no-audit --no-fund --ignore-scripts"))?;
    }
    Ok(true)
}

fn find_browser(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let on_path =
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(format!("{name}{EXE_SUFFIX}"))));
    env::var_os(variable).map(PathBuf::from).into_iter().chain(on_path).find(|path| path.is_file())
}

/// Writes what the wasm must agree with: each log's transcripts, and games played from seeds.
fn write_native_results(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let catalog = Catalog::builtin();
    for file in fs::read_dir(root().join("assets/logs"))? {
        let log = file?.path();
        if let Some(name) = log.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) {
            let game = Match::load(&catalog, &Record::from_json(&fs::read_to_string(&log)?)?)?;
            for &lang in Lang::ALL {
                fs::write(folder.join(format!("{name}.{}.txt", lang.code())), game.transcript(lang))?;
            }
        }
    }
    for entry in catalog.entries() {
        for seed in SEEDS {
            fs::write(
                folder.join(format!("{}-{seed}.json", entry.info().id)),
                play_first_moves(entry, seed)?.to_json(),
            )?;
        }
    }
    Ok(())
}

fn play_first_moves(entry: &Entry, seed: u64) -> Result<Record> {
    let people = vec![Player::Human; Match::builder(entry).build()?.players().len()];
    let mut game = Match::builder(entry).players(people).seed(seed).build()?;
    while game.ply() < SEEDED_STEPS {
        match game.next() {
            Next::Automatic => game.advance()?,
            Next::Person(_) => game.play(&game.position().move_ids()[0])?,
            _ => break,
        };
    }
    Ok(game.record())
}
