//! Replays every recorded game, and compares its transcript with the snapshot beside it.

use std::fs;
use std::path::Path;

use teban_engine::games::shephy::Event;
use teban_engine::{Catalog, Lang, Match, Record, Verdict};

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/logs");

fn logs() -> Vec<(String, Match)> {
    let paths = fs::read_dir(LOGS).unwrap().map(|entry| entry.unwrap().path());
    let load = |path: &Path| {
        let loaded = Record::from_json(&fs::read_to_string(path).unwrap())
            .and_then(|record| Match::load(&Catalog::builtin(), &record));
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            loaded.unwrap_or_else(|error| panic!("{}: {error}", path.display())),
        )
    };
    paths.filter(|path| path.extension().is_some_and(|end| end == "json")).map(|path| load(&path)).collect()
}

#[test]
fn transcripts_match_their_snapshots() {
    insta::with_settings!({ snapshot_path => LOGS, prepend_module_to_snapshot => false, omit_expression => true }, {
        for (name, game) in logs() {
            insta::assert_snapshot!(name, game.transcript(Lang::En));
        }
    });
}

#[test]
fn every_game_has_a_won_log_and_a_lost_one() {
    let logs = logs();
    for entry in Catalog::builtin().entries() {
        let id = entry.info().id;
        let outcomes =
            logs.iter().filter(|(_, game)| game.entry().info().id == id).filter_map(|(_, game)| game.outcome());
        let verdicts: Vec<Verdict> = outcomes.map(|outcome| outcome.verdicts[0]).collect();
        assert!(
            verdicts.contains(&Verdict::Win) && verdicts.contains(&Verdict::Loss),
            "{id} needs logs: see `cargo xtask add-log`"
        );
    }
}

#[test]
fn every_shephy_card_is_played_in_some_log() {
    let logs = logs();
    for card in Event::ALL {
        let play = format!("play:{card}");
        assert!(logs.iter().any(|(_, game)| game.line().any(|id| id == play)), "no log plays {card}");
    }
}
