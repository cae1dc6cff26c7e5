//! Nothing is lost.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::database::Database;
use crate::playing::FIRST_WINS;
use crate::server::{Server, ids, wait_until};
use crate::socket::Socket;

on_both!(
    an_answered_move_outlasts_a_kill,
    luck_and_the_computer_go_on_after_a_kill,
    nobody_is_charged_while_no_server_runs,
    a_move_is_refused_while_the_database_is_away,
    idle_rooms_leave_memory_and_old_ones_the_database,
);

fn an_answered_move_outlasts_a_kill(database: &Database) {
    let room = Server::start(database, "").pair("tictactoe");
    for played in 1..=FIRST_WINS.len() {
        let server = Server::start(database, "");
        assert_eq!(ids(&server.view(&room, None)), FIRST_WINS[..played - 1]);
        server.play_all(&room, &FIRST_WINS[..played]);
    }
    assert_eq!(database.texts("SELECT move FROM steps WHERE move IS NOT NULL ORDER BY number"), FIRST_WINS);
}

fn luck_and_the_computer_go_on_after_a_kill(database: &Database) {
    let server = Server::start(database, "");
    let room = server.room(&json!({ "game": "sealed", "players": ["human", "random"] }), &["Ann"]);
    let dealt = server.view(&room, Some(0));
    drop(server);
    let server = Server::start(database, "");
    assert_eq!(server.view(&room, Some(0))["steps"], dealt["steps"]);
    server.play(&room, 0, 4, dealt["moves"][0]["id"].as_str().unwrap()).with_status(200);
    drop(server);
    let server = Server::start(database, "");
    wait_until("the computer has replied", || server.record(&room).status == 200);
}

fn nobody_is_charged_while_no_server_runs(database: &Database) {
    const OUTAGE: Duration = Duration::from_secs(3);
    let server = Server::start(database, "");
    let began = Instant::now();
    let clock = json!({ "initial_ms": 600_000, "increment_ms": 1000 });
    let room = server.room(&json!({ "game": "tictactoe", "clock": clock }), &["Ann", "Bo"]);
    let banked = server.play(&room, 0, 0, "a1").with_status(200)["clocks"][0].clone();
    let left = |server: &Server| server.view(&room, None)["clocks"][1].as_u64().unwrap();
    wait_until("two seconds have run", || left(&server) < 598_000);
    drop(server);
    sleep(OUTAGE);
    let server = Server::start(database, "");
    let charged = Duration::from_millis(600_000 - left(&server));
    assert!(charged + OUTAGE <= began.elapsed() + Duration::from_millis(5), "{charged:?}");
    assert!(!charged.is_zero(), "the time before the outage is still spent");
    assert_eq!(server.view(&room, None)["clocks"][0], banked);
}

fn a_move_is_refused_while_the_database_is_away(database: &Database) {
    let server = Server::start(database, "");
    let room = server.pair("tictactoe");
    let mut bo = Socket::enter(&server, &room, Some(1));
    database.while_away(|| {
        server.play(&room, 0, 0, "b2").with_status(503);
        server.ask("GET /healthz", "").with_status(503);
        assert_eq!(server.view(&room, None)["ply"], 0);
    });
    wait_until("the database is back", || server.ask("GET /healthz", "").status == 200);
    server.play(&room, 0, 0, "a1").with_status(200);
    assert_eq!(ids(&bo.until_ply(1)), ["a1"]);
    assert_eq!(bo.heard.matches("mover_name").count(), 1, "the refused move was told to nobody");
    assert!(server.log().contains("the database is away") && server.metric("failed_writes_total") > 0);
}

fn idle_rooms_leave_memory_and_old_ones_the_database(database: &Database) {
    let server = Server::start(database, "--limit idle-seconds=1");
    let lasting = server.pair("tictactoe");
    server.play_all(&lasting, &["a1"]);
    // A seat that has only used HTTP would count as there for half a minute.
    (0..2).for_each(|seat| drop(Socket::enter(&server, &lasting, Some(seat))));
    wait_until("it has left memory", || server.metric("rooms_in_memory") == 0);
    assert_eq!(ids(&server.view(&lasting, None)), ["a1"]);

    let brief = server.pair("tictactoe");
    drop(server);
    let server = Server::start(database, "--limit kept-seconds=1");
    server.act(&brief, 0, &json!({ "type": "resign" })).with_status(200);
    wait_until("it has expired", || server.record(&brief).status == 404);
    assert_eq!(database.texts("SELECT DISTINCT room FROM steps"), [lasting.id]);
}

#[test]
#[cfg(unix)]
fn it_stops_cleanly_when_told_to() {
    let database = Database::sqlite();
    let mut server = Server::start(&database, "--log-json");
    let room = server.pair("tictactoe");
    let (mut socket, _idle) = (Socket::enter(&server, &room, Some(0)), server.connect());
    let kill = format!("kill -TERM {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    while socket.next().is_some() {}
    let stdin = server.child.stdin.take();
    assert!(server.child.wait().unwrap().success());
    drop(stdin);
    let last: serde_json::Value = serde_json::from_str(server.log().lines().last().unwrap()).unwrap();
    assert_eq!((&last["level"], &last["message"]), (&json!("INFO"), &json!("stopping")));
}
