//! `cargo xtask bench rooms`: the figures of docs/hosting.md. It reads /proc, so it needs Linux.

#[cfg(feature = "rooms")]
mod kills;
#[cfg(feature = "rooms")]
mod load;
#[cfg(feature = "rooms")]
mod servers;
#[cfg(feature = "rooms")]
mod tables;

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Args)]
#[cfg_attr(not(feature = "rooms"), allow(dead_code, reason = "the copy that is built with the feature reads them"))]
pub struct Rooms {
    /// Measure only this [default: all]
    #[arg(long, value_enum)]
    only: Option<Part>,
    /// A folder in which `npm install boardgame.io@0.50.2` was run [default: target/boardgame.io]
    #[arg(long, value_name = "FOLDER")]
    boardgame_io: Option<PathBuf>,
    /// How many rooms play at once for the latency.
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..))]
    rooms: u32,
    /// How many moves a second they make in all.
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    rate: u32,
    /// How often a server is killed, with each database.
    #[arg(long, default_value_t = 200)]
    kills: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// CPU a move and memory a room.
    Cost,
    /// The time for a move to reach the other player.
    Latency,
    /// Kills of the server and restarts of the database.
    Kills,
}

impl Rooms {
    /// Builds the server, together with a copy of this task that has sockets.
    #[cfg(not(feature = "rooms"))]
    pub fn run(self) -> Result<()> {
        use crate::shell::{WASM, add_target, cargo, run, target_folder};

        add_target(WASM)?;
        run(&mut cargo("build --release --package teban-web --package xtask --features xtask/rooms"))?;
        run(std::process::Command::new(target_folder()?.join("release/xtask")).args(std::env::args_os().skip(1)))
    }

    #[cfg(feature = "rooms")]
    pub fn run(self) -> Result<()> {
        let is_wanted = |part| self.only.is_none_or(|only| only == part);
        let rival = self.boardgame_io.clone().unwrap_or(crate::shell::target_folder()?.join("boardgame.io"));
        rlimit::increase_nofile_limit(u64::from(self.rooms) * 2 + 2000)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            if is_wanted(Part::Cost) {
                load::cost(&rival).await?;
            }
            if is_wanted(Part::Latency) {
                load::latency(self.rooms, self.rate).await?;
            }
            if is_wanted(Part::Kills) {
                kills::run(self.kills).await?;
            }
            Ok(())
        })
    }
}
