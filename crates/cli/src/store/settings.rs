//! What the player has chosen, kept between runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use teban_engine::record::read_versioned;
use teban_engine::scene::Pace;
use teban_engine::session::NewGame;
use teban_engine::{Error, Lang, Text, tr};

use crate::store::Stored;

const FORMAT: u32 = 1;
/// The lengths of a beat that the speed setting steps through, slowest first.
const BEATS_MS: [u32; 6] = [1500, 1000, Pace::DEFAULT_BEAT_MS, 250, 100, 0];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    format: u32,
    /// With none, the locale decides.
    pub lang: Option<Lang>,
    /// With none, the locale decides.
    pub ascii: Option<bool>,
    pub bell: bool,
    /// How long an automated step stays.
    pub beat_ms: u32,
    /// The game that was last started from the menu.
    pub last_game: Option<String>,
    /// The server for new rooms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// The player's name in rooms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What was last chosen for each game.
    pub setups: BTreeMap<String, NewGame>,
}

impl Settings {
    /// The beat that is one step faster or slower than the present one.
    pub fn next_beat(&self, faster: bool) -> u32 {
        let found = if faster {
            BEATS_MS.into_iter().find(|&beat| beat < self.beat_ms)
        } else {
            BEATS_MS.into_iter().rfind(|&beat| beat > self.beat_ms)
        };
        found.unwrap_or(self.beat_ms)
    }

    pub fn speed(&self) -> Text {
        match f64::from(self.beat_ms) / 1000.0 {
            0.0 => tr!("No pauses"),
            seconds => tr!("{seconds} s a step", seconds),
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            format: FORMAT,
            lang: None,
            ascii: None,
            bell: true,
            beat_ms: Pace::DEFAULT_BEAT_MS,
            last_game: None,
            server: None,
            name: None,
            setups: BTreeMap::new(),
        }
    }
}

impl Stored for Settings {
    const FILE: &str = "settings.json";

    fn parse(json: &str) -> Result<Settings, Error> {
        read_versioned(json, FORMAT)
    }

    fn print(&self) -> String {
        serde_json::to_string_pretty(self).expect("settings have only string keys") + "\n"
    }
}
