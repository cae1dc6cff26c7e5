//! Nodes a second on one thread: native, in WebAssembly, and for any other Gomocup engine.

#[path = "../../../crates/engine/examples/gomoku_speed.rs"]
mod searches;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use teban_engine::games::gomoku::Point;

use super::brain::{Brain, Contestant};
use crate::shell::{WASM, add_target, cargo, root, run, target_folder};
use searches::{POSITIONS, search_gomoku_position};

#[derive(clap::Args)]
pub struct Speed {
    /// Nodes for each position.
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u32).range(1_000..))]
    nodes: u32,
    /// Another engine to time. It must report its nodes in a MESSAGE.
    #[arg(long, value_name = "PATH")]
    peer: Option<Contestant>,
}

impl Speed {
    pub fn run(self) -> Result<()> {
        add_target(WASM)?;
        let target = target_folder()?.join("gomoku-speed");
        let mut build = cargo("build --quiet --release --package teban-engine --example gomoku_speed --target");
        run(build.arg(WASM).arg("--target-dir").arg(&target).env("RUSTFLAGS", "-C target-feature=+simd128"))?;
        let module = target.join(WASM).join("release/examples/gomoku_speed.wasm");

        // Taking turns position by position spreads any disturbance over all three.
        let mut nodes = 0.0;
        let (mut native, mut wasm, mut peer, mut peer_nodes) = (0.0, 0.0, 0.0, 0.0);
        for (index, moves) in (0..).zip(POSITIONS) {
            let started = Instant::now();
            let digest = search_gomoku_position(index, self.nodes);
            native += started.elapsed().as_secs_f64();
            nodes += (digest >> 32) as f64;
            let (wasm_digest, seconds) = self.search_in_wasm(&module, index)?;
            ensure!(digest == wasm_digest, "wasm and native disagree about position {index}");
            wasm += seconds;
            if let Some(mut contestant) = self.peer.clone() {
                contestant.nodes = Some(self.nodes.into());
                let moves: Vec<Point> = moves.split(' ').filter_map(Point::from_id).collect();
                let answer = Brain::start(&contestant, 15, 0)?.choose(&moves, false, contestant.turn())?;
                peer += answer.time.as_secs_f64();
                peer_nodes += answer.nodes.context("the peer did not report its nodes")?;
            }
        }
        let show = |name: &str, speed: f64| {
            println!("{name:<7}{speed:>10.0} nodes/s {:>4.0}%", 100.0 * speed * native / nodes)
        };
        show("native", nodes / native);
        show("wasm", nodes / wasm);
        if self.peer.is_some() {
            show("peer", peer_nodes / peer);
        }
        Ok(())
    }

    fn search_in_wasm(&self, module: &Path, index: u32) -> Result<(u64, f64)> {
        let mut node = Command::new("node");
        node.arg(root().join("xtask/src/gomoku/speed.mjs"))
            .arg(module)
            .args([index, self.nodes].map(|number| number.to_string()));
        let output = node.output().context("could not start node, which runs the wasm build")?;
        ensure!(output.status.success(), "node failed: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8_lossy(&output.stdout);
        let (digest, seconds) = text.trim().split_once(' ').context("node printed no result")?;
        Ok((digest.parse()?, seconds.parse()?))
    }
}
