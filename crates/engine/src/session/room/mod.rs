//! A game on a server: both ends of docs/rooms.md, with no IO. A [`Host`] holds the only full
//! state, and each [`Client`] holds what one viewer may know.

mod client;
mod host;
mod protocol;

pub use client::{Client, Link, RoomEffect, RoomView};
pub use host::{Attendance, Change, Follower, Host, Limits, Plan, Row};
pub use protocol::*;

use super::Actor;
use crate::matches::Match;
use crate::rules::Viewer;
use crate::scene::Scene;

/// A viewer who is further behind than this is not shown every step.
const MOST_SCENES: usize = 64;

fn actor(seat: Option<usize>) -> Actor {
    seat.map_or(Actor::Spectator, Actor::Seat)
}

fn viewer(seat: Option<usize>) -> Viewer {
    seat.map_or(Viewer::Spectator, Viewer::Seat)
}

/// The table after each step since the ply `from` but the last, whose table is in the view.
fn scenes_between(game: &Match, from: usize, viewer: Viewer) -> Vec<Scene> {
    let first = from.max(game.ply().saturating_sub(MOST_SCENES));
    if first + 1 >= game.ply() {
        return Vec::new();
    }
    let mut position = game.position_at(first);
    let mut scenes = Vec::new();
    let mut before = position.view(viewer);
    for ply in first..game.ply() - 1 {
        let Some(id) = game.id_at(ply).filter(|id| position.play(id).is_ok()) else { break };
        let mut scene = Scene { prompt: None, ..position.view(viewer) };
        scene.mark_changes(&before, id);
        before = scene.clone();
        scenes.push(scene);
    }
    scenes
}
