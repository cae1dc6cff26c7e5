//! Nodes a second on one thread: native, in WebAssembly, and for any other Gomocup engine.

#[path = "../../../crates/engine/examples/gomoku_speed.rs"]
mod searches;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use teban_engine::games::gomoku::Point;

use super::brain::{Brain, Contestant};
use crate::shell::{WASM, add_target, cargo, root, run, target_folder};
use searches::{POSITIONS, RULES, search_gomoku_position};

#[derive(clap::Args)]
pub struct Speed {
    /// Nodes for each position.
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u32).range(1_000..))]
    nodes: u32,
    /// How often each position is timed.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Another engine to time. It must report its nodes in a MESSAGE.
    #[arg(long, value_name = "PATH")]
    peer: Option<Contestant>,
}

impl Speed {
    pub fn run(self) -> Result<()> {
        // As the site is built.
        let settings = ["opt-level='z'", "lto='fat'", "codegen-units=1", "panic='abort'"];
        let settings = settings.map(|setting| format!("--config profile.release.{setting}")).join(" ");
        let module = build_module(&format!("--release {settings}"), "release")?;

        let (mut nodes, mut peer_nodes) = (0.0, 0.0);
        let (mut native, mut wasm, mut peer) = (0.0, 0.0, 0.0);
        for (index, moves) in (0..).zip(POSITIONS) {
            let digest = search_gomoku_position(index, 0, self.nodes);
            nodes += (digest >> 32) as f64;
            // They take turns, and the quickest round of each counts, as the one that was least disturbed.
            let (mut native_best, mut wasm_best, mut peer_best) = (f64::MAX, f64::MAX, (f64::MAX, 0.0));
            for _ in 0..self.rounds {
                let started = Instant::now();
                std::hint::black_box(search_gomoku_position(index, 0, self.nodes));
                native_best = native_best.min(started.elapsed().as_secs_f64());
                let (wasm_digest, seconds) = search_in_wasm(&module, index, 0, self.nodes)?;
                ensure!(digest == wasm_digest, "wasm and native disagree about position {index}");
                wasm_best = wasm_best.min(seconds);
                if let Some(contestant) = &self.peer {
                    let round = search_in_peer(contestant.clone(), moves, self.nodes)?;
                    peer_best = if round.0 < peer_best.0 { round } else { peer_best };
                }
            }
            native += native_best;
            wasm += wasm_best;
            peer += peer_best.0;
            peer_nodes += peer_best.1;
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
}

/// Fails unless WebAssembly's kernels lead to the same searches as this processor's, under every rule.
pub fn check_wasm() -> Result<()> {
    const NODES: u32 = 3_000;
    // Optimising would take far longer than these short searches do.
    let module = build_module("--config profile.dev.package.teban-engine.opt-level=0", "debug")?;
    for (index, rule) in (0..POSITIONS.len() as u32).zip((0..RULES.len() as u32).cycle()) {
        let native = search_gomoku_position(index, rule, NODES);
        let (wasm, _) = search_in_wasm(&module, index, rule, NODES)?;
        ensure!(native == wasm, "wasm and native disagree about position {index} in {}", RULES[rule as usize]);
    }
    println!("wasm and native agree on {} gomoku searches", POSITIONS.len());
    Ok(())
}

/// Builds the searches for WebAssembly with `options`, which put them in the folder `profile`.
fn build_module(options: &str, profile: &str) -> Result<PathBuf> {
    add_target(WASM)?;
    let target = target_folder()?.join("gomoku-speed");
    let mut build =
        cargo(&format!("build --quiet {options} --package teban-engine --example gomoku_speed --target {WASM}"));
    run(build.arg("--target-dir").arg(&target).env("RUSTFLAGS", "-C target-feature=+simd128"))?;
    Ok(target.join(WASM).join(profile).join("examples/gomoku_speed.wasm"))
}

/// The seconds that another engine takes, and the nodes that it reports.
fn search_in_peer(mut contestant: Contestant, moves: &str, nodes: u32) -> Result<(f64, f64)> {
    contestant.nodes = Some(nodes.into());
    let moves: Vec<Point> = moves.split(' ').filter_map(Point::from_id).collect();
    let answer = Brain::start(&contestant, 15, 0)?.choose(&moves, false, contestant.turn())?;
    Ok((answer.time.as_secs_f64(), answer.nodes.context("the peer did not report its nodes")?))
}

fn search_in_wasm(module: &Path, index: u32, rule: u32, nodes: u32) -> Result<(u64, f64)> {
    let mut node = Command::new("node");
    node.arg(root().join("xtask/src/gomoku/speed.mjs"))
        .arg(module)
        .args([index, rule, nodes].map(|number| number.to_string()));
    let output = node.output().context("could not start node, which runs the wasm build")?;
    ensure!(output.status.success(), "node failed: {}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    let (digest, seconds) = text.trim().split_once(' ').context("node printed no result")?;
    Ok((digest.parse()?, seconds.parse()?))
}
