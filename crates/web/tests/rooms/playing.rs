//! What a room offers.

use serde_json::json;
use teban_engine::{Catalog, Match, Record};

use crate::database::Database;
use crate::server::{Room, Server, ids, wait_until};
use crate::socket::Socket;

on_both!(
    a_game_is_played_over_http,
    sockets_carry_moves_and_resume_from_a_ply,
    a_takeback_and_a_draw_need_consent,
    a_rematch_changes_sides_and_keeps_the_score,
    the_lobby_lists_public_rooms_until_they_end,
    the_computer_takes_an_open_seat,
    the_server_drops_a_flag_by_itself,
    an_abandoned_game_is_claimed,
);

pub const FIRST_WINS: [&str; 5] = ["a1", "b1", "a2", "b2", "a3"];

fn a_game_is_played_over_http(database: &Database) {
    let server = Server::start(database, "");
    let mut room = server.room(&json!({ "game": "tictactoe" }), &["Ann"]);
    assert_eq!(server.view(&room, Some(0))["moves"], json!([]));
    server.play(&room, 0, 0, "a1").with_status(409);
    server.sit(&room, &json!({ "name": "Bo", "seat": 0 })).with_status(409);
    let seated = server.sit(&room, &json!({ "name": " <b>Bo</b> " })).with_status(201);
    assert_eq!(seated["seat"], 1);
    room.tokens.push(seated["token"].as_str().unwrap().to_owned());
    server.sit(&room, &json!({ "name": "Cy" })).with_status(409);

    let view = server.view(&room, Some(0));
    assert_eq!((&view["ply"], &view["turn"], &view["clocks"]), (&json!(0), &json!(0), &json!(null)));
    assert_eq!(view["moves"].as_array().unwrap().len(), 9);
    assert_eq!(server.view(&room, None)["moves"], json!([]));
    server.play(&room, 1, 0, "a1").with_status(409);
    server.play(&room, 0, 1, "a1").with_status(409);
    server.play(&room, 0, 0, "z9").with_status(422);
    server.record(&room).with_status(409);

    server.play_all(&room, &FIRST_WINS);
    server.play_all(&room, &FIRST_WINS);
    server.play(&room, 0, 0, "c3").with_status(409);
    server.play(&room, 1, 5, "c3").with_status(409);
    let view = server.view(&room, None);
    assert_eq!((&view["turn"], &view["result"]), (&json!(null), &json!({ "reason": "rules", "scores": [1, -1] })));
    let record = Record::from_json(&server.record(&room).with_status(200).to_string()).unwrap();
    assert_eq!((&record.moves, &*record.tags["name2"]), (&FIRST_WINS.map(String::from).to_vec(), "<b>Bo</b>"));
    assert!(Match::load(&Catalog::builtin(), &record).unwrap().outcome().is_some());
}

fn sockets_carry_moves_and_resume_from_a_ply(database: &Database) {
    let server = Server::start(database, "");
    let room = server.pair("tictactoe");
    let (mut ann, mut bo) = (Socket::enter(&server, &room, Some(0)), Socket::enter(&server, &room, Some(1)));
    let mut watcher = Socket::open(&server, &room, "ply=0");
    ann.until(|update| update["room"]["spectators"] == 1);

    ann.send(&json!({ "type": "move", "ply": 0, "move": "a1" }));
    assert_eq!(bo.until_ply(1)["moves"].as_array().unwrap().len(), 8);
    assert_eq!(ids(&watcher.until_ply(1)), ["a1"]);
    bo.send(&json!({ "type": "move", "ply": 1, "move": "a1" }));
    let refusal = bo.until_error();
    assert_eq!((&refusal["status"], &refusal["ply"]), (&json!(422), &json!(1)));
    watcher.send(&json!({ "type": "move", "ply": 1, "move": "b1" }));
    assert_eq!(watcher.until_error()["status"], 401);

    drop(bo);
    ann.until(|update| update["room"]["seats"][1]["connected"] == false);
    server.play_all(&room, &FIRST_WINS);
    let update = Socket::greet(&server, &room, Some(1), json!({ "ply": 3 })).until_ply(5);
    assert_eq!((ids(&update), &update["record"]["moves"]), (vec!["b2", "a3"], &json!(FIRST_WINS)));
    let brief = Socket::greet(&server, &room, None, json!({ "rules": { "tictactoe": 1 }, "views": true })).until_ply(5);
    assert_eq!((&brief["ids"], brief.get("view")), (&json!(FIRST_WINS), None));
}

fn a_takeback_and_a_draw_need_consent(database: &Database) {
    let server = Server::start(database, "");
    let room = server.pair("tictactoe");
    let offer = |seat, kind| server.act(&room, seat, &json!({ "type": "offer", "kind": kind }));
    server.play_all(&room, &["a1", "b1", "a2"]);
    assert_eq!(offer(1, "takeback").with_status(200)["ply"], 3);
    offer(1, "takeback").with_status(409);
    assert_eq!(offer(0, "takeback").with_status(200)["ply"], 1);
    server.play(&room, 1, 1, "c1").with_status(200);
    server.play(&room, 0, 2, "c2").with_status(200);
    let update = Socket::greet(&server, &room, None, json!({ "ply": 3, "takebacks": 0 })).until_ply(3);
    assert_eq!((&update["from"], ids(&update)), (&json!(1), vec!["c1", "c2"]));

    offer(0, "draw").with_status(200);
    assert_eq!(server.act(&room, 1, &json!({ "type": "decline" })).with_status(200)["room"]["offer"], json!(null));
    offer(1, "draw").with_status(200);
    drop(server);
    let server = Server::start(database, "");
    let view = server.act(&room, 0, &json!({ "type": "offer", "kind": "draw" })).with_status(200);
    assert_eq!(view["result"], json!({ "reason": "agreement", "scores": [0, 0] }));
    assert_eq!(server.record(&room).body["moves"], json!(["a1", "c1", "c2"]));
}

fn a_rematch_changes_sides_and_keeps_the_score(database: &Database) {
    let server = Server::start(database, "");
    let room = server.pair("tictactoe");
    let rematch = |seat| server.act(&room, seat, &json!({ "type": "rematch" }));
    rematch(0).with_status(409);
    server.act(&room, 1, &json!({ "type": "resign" })).with_status(200);
    rematch(0).with_status(200);
    server.act(&room, 1, &json!({ "type": "decline" })).with_status(200);
    assert_eq!(rematch(1).with_status(200)["room"]["next"], json!(null));
    let id = rematch(0).with_status(200)["room"]["next"].as_str().unwrap().to_owned();

    let next = Room { id, tokens: room.tokens.iter().rev().cloned().collect() };
    server.play_all(&next, &["a1"]);
    server.act(&next, 0, &json!({ "type": "offer", "kind": "draw" })).with_status(200);
    let info = &server.act(&next, 1, &json!({ "type": "offer", "kind": "draw" })).with_status(200)["room"];
    let seats = info["seats"].as_array().unwrap().iter().map(|seat| json!([seat["name"], seat["score"]]));
    assert_eq!((seats.collect(), &info["round"]), (vec![json!(["Bo", 0.5]), json!(["Ann", 1.5])], &json!(2)));
}

fn the_lobby_lists_public_rooms_until_they_end(database: &Database) {
    let server = Server::start(database, "");
    let lobby = || server.ask("GET /api/rooms", "").with_status(200)["rooms"].clone();
    server.room(&json!({ "game": "tictactoe" }), &["Private"]);
    let left = server.room(&json!({ "game": "gomoku", "public": true }), &["Gone"]);
    server.act(&left, 0, &json!({ "type": "leave" })).with_status(200);
    server.ask_as(&left, Some(0), "GET", "", "").with_status(401);
    let room = server.room(&json!({ "game": "gomoku", "options": { "size": 9 }, "public": true }), &["Ann"]);
    let listed = lobby();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["id"]), (1, &json!(room.id)));
    assert_eq!((&listed[0]["options"]["size"], &listed[0]["seats"][1]["open"]), (&json!(9), &json!(true)));
    server.sit(&room, &json!({ "name": "Bo" })).with_status(201);
    assert_eq!(lobby()[0]["phase"], "playing");
    server.act(&room, 0, &json!({ "type": "resign" })).with_status(200);
    assert_eq!(lobby(), json!([]));
}

fn the_computer_takes_an_open_seat(database: &Database) {
    let server = Server::start(database, "");
    let room = server.room(&json!({ "game": "tictactoe" }), &["Ann"]);
    server.act(&room, 0, &json!({ "type": "computer", "player": "nobody" })).with_status(400);
    server.act(&room, 0, &json!({ "type": "computer", "player": "human" })).with_status(400);
    server.act(&room, 0, &json!({ "type": "computer", "player": "random" })).with_status(200);
    server.play(&room, 0, 0, "b2").with_status(200);
    assert_eq!(Socket::greet(&server, &room, Some(0), json!({})).until_ply(2)["turn"], 0);

    let alone = server.room(&json!({ "game": "shephy", "players": ["random"] }), &[]);
    wait_until("the computer has played it out", || server.record(&alone).status == 200);
}

fn the_server_drops_a_flag_by_itself(database: &Database) {
    let server = Server::start(database, "");
    let room =
        server.room(&json!({ "game": "tictactoe", "clock": { "initial_ms": 300, "increment_ms": 0 } }), &["Ann"]);
    let mut watcher = Socket::enter(&server, &room, None);
    std::thread::sleep(std::time::Duration::from_millis(400));
    assert_eq!(server.view(&room, None)["clocks"], json!([300, 300]));
    server.sit(&room, &json!({ "name": "Bo" })).with_status(201);
    let end = watcher.until(|update| update["result"].is_object());
    assert_eq!((&end["result"], &end["clocks"]), (&json!({ "reason": "time", "scores": [-1, 1] }), &json!([0, 300])));
    server.play(&room, 0, 0, "a1").with_status(409);
    drop(server);
    assert_eq!(Server::start(database, "").view(&room, None)["clocks"], json!([0, 300]));
}

fn an_abandoned_game_is_claimed(database: &Database) {
    let server = Server::start(database, "--limit silence-seconds=1");
    let room = server.pair("tictactoe");
    let (ann, mut bo) = (Socket::enter(&server, &room, Some(0)), Socket::enter(&server, &room, Some(1)));
    let claim = |seat| server.act(&room, seat, &json!({ "type": "claim" }));
    std::thread::sleep(std::time::Duration::from_millis(1100));
    claim(1).with_status(409);
    drop(ann);
    bo.until(|update| update["claim_in"].is_u64());
    claim(0).with_status(409);
    wait_until("the claim is granted", || claim(1).status == 200);
    assert_eq!(server.view(&room, None)["result"], json!({ "reason": "forfeit", "scores": [-1, 1] }));
}

#[test]
#[cfg(unix)]
fn the_manuals_bot_finishes_a_game() {
    let has = |tool| std::process::Command::new(tool).arg("--version").output().is_ok();
    if !(has("curl") && has("jq")) {
        assert!(std::env::var_os("CI").is_none(), "CI needs curl and jq");
        return eprintln!("SKIPPED the manual's bot: it needs curl and jq.");
    }
    let database = Database::sqlite();
    let server = Server::start(&database, "");
    let room = server.room(&json!({ "game": "tictactoe", "players": ["random", "human"] }), &[]);
    let script = include_str!("../../../../docs/rooms.md").split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let mut bot = std::process::Command::new("sh");
    bot.args(["-c", script, "bot.sh", &format!("http://{}/api/rooms/{}", server.address, room.id)]);
    let said = bot.env("no_proxy", "*").output().unwrap().stdout;
    assert_eq!(serde_json::from_slice(&said).ok().as_ref(), Some(&server.record(&room).with_status(200)["result"]));
}
