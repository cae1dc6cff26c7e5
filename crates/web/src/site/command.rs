//! The command line.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::{CommandFactory, Parser, Subcommand};
use teban_engine::{Lang, Text, text};

use super::{Files, Site, server};

/// Serves the games to a browser on this computer, or exports them as a static site.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one. A browser keeps saved games apart for each port.
    #[arg(long, default_value_t = 8327)]
    port: u16,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a static site that works from any host and sub-path.
    Export {
        /// The folder to write, which is made if it is missing.
        dir: PathBuf,
    },
}

/// The description of the command line, for shell completions and man pages.
pub fn command() -> clap::Command {
    Arguments::command()
}

/// Reads the command line, and serves or exports `site`.
pub fn run(site: Site) -> ExitCode {
    let arguments = Arguments::parse();
    let done = site.files().map_err(Text::from).and_then(|files| match &arguments.command {
        Some(Command::Export { dir }) => export(&files, dir),
        None => serve(&files, arguments.port),
    });
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {}", cause.get(language()));
            ExitCode::FAILURE
        }
    }
}

fn export(files: &Files, folder: &Path) -> Result<(), Text> {
    // In order of path, so the code is in place before the page that names it.
    for (path, bytes) in files {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)).map_err(|cause| {
            let path = path.display();
            text!("cannot write {path}: {cause}", "{path}に書き込めません: {cause}", "无法写入{path}：{cause}")
        })?;
    }
    let (count, folder) = (files.len(), folder.display());
    say(&text!(
        "Wrote {count} files to {folder}",
        "{folder}に{count}個のファイルを書きました",
        "已将{count}个文件写入{folder}"
    ));
    Ok(())
}

fn serve(files: &Files, port: u16) -> Result<(), Text> {
    let bound =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = bound.map_err(|cause| {
        text!(
            "cannot listen on port {port}: {cause}; `--port 0` picks a free one",
            "ポート{port}を使えません: {cause}。`--port 0`で空きポートを選べます",
            "无法监听端口{port}：{cause}；`--port 0`可自动选择空闲端口"
        )
    })?;
    say(&text!(
        "Open http://{address}/ in a browser. Ctrl-C stops the server.",
        "ブラウザで http://{address}/ を開いてください。Ctrl-Cで終了します。",
        "请在浏览器中打开 http://{address}/ ，按Ctrl-C停止。"
    ));
    server::serve(&listener, files);
    Ok(())
}

fn say(line: &Text) {
    // Whoever closed the pipe has no use for the line.
    let _ = writeln!(io::stdout(), "{}", line.get(language()));
}

fn language() -> Lang {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|tag| !tag.is_empty());
    locale.and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default()
}
