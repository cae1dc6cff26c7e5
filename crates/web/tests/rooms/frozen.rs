//! A database that a release wrote must always open whole. The files in `assets/frozen` never change.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::database::Database;
use crate::server::{Room, Server};

#[test]
fn the_rooms_of_0_2_0_go_on() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/frozen/0.2.0");
    let database = Database::sqlite();
    fs::copy(frozen.join("rooms.sqlite"), database.folder().join("rooms.sqlite")).unwrap();
    // They would have expired by now.
    database.open_sqlite().execute("UPDATE rooms SET expires = ?", [i64::MAX]).unwrap();
    let server = Server::start(&database, "");
    let known: Value = serde_json::from_slice(&fs::read(frozen.join("rooms.json")).unwrap()).unwrap();
    let room = |key: &str| Room {
        id: known[key].as_str().unwrap().to_owned(),
        tokens: serde_json::from_value(known["tokens"].clone()).unwrap(),
    };

    assert_eq!(server.play(&room("id"), 1, 1, "a1").with_status(200)["ply"], 2);
    let record = server.record(&room("finished")).with_status(200);
    let kept: Value =
        serde_json::from_slice(&fs::read(frozen.join("data/records/room-jjz8x75xms8v.json")).unwrap()).unwrap();
    for key in ["moves", "times", "clock", "options", "result"] {
        assert!(!record[key].is_null() && record[key] == kept[key], "{key}");
    }
}
