//! Nobody gets in, nothing gets out, and no room harms another.

use std::collections::HashSet;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::database::Database;
use crate::playing::FIRST_WINS;
use crate::server::{Room, Server, ids, wait_until};
use crate::socket::Socket;

on_both!(only_a_seats_token_moves_for_it, no_byte_gives_a_secret_away, a_panic_ends_its_room_alone);

fn only_a_seats_token_moves_for_it(database: &Database) {
    let server = Server::start(database, "");
    let (room, other) = (server.pair("tictactoe"), server.pair("tictactoe"));
    let stranger = Room { id: room.id.clone(), tokens: vec![other.tokens[0].clone(), String::new()] };
    server.ask_as(&room, None, "POST", "/moves", r#"{"ply": 0, "move": "a1"}"#).with_status(401);
    server.ask_as(&room, None, "POST", "/actions", r#"{"type": "resign"}"#).with_status(401);
    for seat in 0..2 {
        server.play(&stranger, seat, 0, "a1").with_status(401);
        server.ask_as(&stranger, Some(seat), "GET", "", "").with_status(401);
        let mut socket = Socket::greet(&server, &stranger, Some(seat), json!({}));
        assert_eq!((socket.next().unwrap()["status"].clone(), socket.next()), (json!(401), None));
    }
    assert_eq!(server.view(&room, None)["ply"], 0);

    let kept = [database.texts("SELECT state FROM steps WHERE state IS NOT NULL").concat(), server.log()].concat();
    assert!(kept.contains("Ann") && kept.contains("401"));
    assert!(room.tokens.iter().chain(&other.tokens).all(|token| token.len() >= 32 && !kept.contains(token)));
    let hashed = Room { tokens: vec![kept.split("\"tokens\":[\"").nth(1).unwrap()[..32].to_owned()], ..room };
    server.play(&hashed, 0, 0, "a1").with_status(401);
}

fn no_byte_gives_a_secret_away(database: &Database) {
    let server = Server::start(database, "");
    let room = server.room(&json!({ "game": "sealed", "seed": 7, "public": true }), &["Ann", "Bo"]);
    let viewers = [Some(0), Some(1), None];
    let hellos = [json!({}), json!({ "views": true }), json!({ "views": true, "rules": { "sealed": 1 } })];
    let mut sockets = viewers.map(|seat| hellos.clone().map(|hello| Socket::greet(&server, &room, seat, hello)));
    let hands = [0, 1].map(|seat| {
        let view = server.view(&room, Some(seat));
        ids(&view).into_iter().filter(|&id| id != "?").map(str::to_owned).collect::<Vec<_>>()
    });
    server.play(&room, 0, 4, &hands[0][0]).with_status(200);

    let mut heard = Vec::new();
    for (seat, sockets) in viewers.into_iter().zip(&mut sockets) {
        let mut bytes = server.ask("GET /api/rooms", "").bytes + &server.ask("GET /metrics", "").bytes;
        for tail in ["", "?ply=0", "/record"] {
            bytes += &server.ask_as(&room, seat, "GET", tail, "").bytes;
        }
        for (ply, id) in (0..7).flat_map(|ply| [(ply, "card-x"), (ply, "")]) {
            bytes +=
                &server.ask_as(&room, seat, "POST", "/moves", &json!({ "ply": ply, "move": id }).to_string()).bytes;
        }
        let takeback = server.ask_as(&room, seat, "POST", "/actions", r#"{"type": "offer", "kind": "takeback"}"#);
        assert_ne!(takeback.status, 200, "no takeback passes a secret");
        bytes += &takeback.bytes;
        for socket in sockets {
            socket.until_ply(5);
            bytes += &socket.heard;
        }
        heard.push(bytes);
    }
    // A right guess at a hidden move is answered like a wrong one.
    for (ply, id) in [(0, &hands[0][0]), (4, &hands[0][0])] {
        assert_eq!(server.play(&room, 1, ply, id).bytes, server.play(&room, 1, ply, "card-x").bytes);
    }

    server.play(&room, 1, 5, &hands[1][0]).with_status(200);
    let record = server.record(&room).with_status(200);
    assert_eq!(record["moves"].as_array().unwrap()[..2], [json!(hands[0][0]), json!(hands[1][0])]);
    assert_ne!(record["seed"], "7");
    for (seat, bytes) in viewers.into_iter().zip(heard) {
        let named: HashSet<&str> = bytes.match_indices("card-").map(|(at, _)| &bytes[at..at + 8]).collect();
        let named: HashSet<&str> = named.into_iter().filter(|name| !name.starts_with("card-x")).collect();
        assert_eq!(named, seat.iter().flat_map(|&seat| &hands[seat]).map(String::as_str).collect(), "{seat:?}");
        assert!(!bytes.contains(record["seed"].as_str().unwrap()) && !bytes.contains("seed"));
        assert!(room.tokens.iter().all(|token| !bytes.contains(token)) && !bytes.contains("tokens"));
    }
}

fn a_panic_ends_its_room_alone(database: &Database) {
    let server = Server::start(database, "");
    let (room, other) = (server.pair("unruly"), server.pair("unruly"));
    let mut bo = Socket::enter(&server, &room, Some(1));
    let refusal = server.play(&room, 0, 0, "panic").with_status(409);
    assert!(refusal["error"].as_str().unwrap().contains("crashed") && !refusal.to_string().contains("swordfish"));
    assert_eq!((&bo.until_error()["closing"], bo.next()), (&json!(true), None));
    server.play_all(&other, &["pass", "pass"]);
    assert!(server.log().contains(&room.id) && server.metric("crashes_total") == 1);
    drop(server);
    Server::start(database, "").play(&room, 0, 0, "pass").with_status(409);
}

#[test]
fn bad_requests_name_their_cause() {
    let database = Database::sqlite();
    let server = Server::start(&database, "");
    let cause = |wish: Value| server.create(&wish).with_status(400)["error"].as_str().unwrap().to_owned();
    assert!(cause(json!({ "game": "chess" })).contains("chess"));
    assert!(cause(json!({ "game": "gomoku", "options": { "size": 9999 } })).contains("size"));
    assert!(cause(json!({ "game": "gomoku", "options": { "colour": 1 } })).contains("colour"));
    assert!(cause(json!({ "game": "gomoku", "players": ["human"] })).contains("2 players"));
    assert!(cause(json!({ "game": "gomoku", "players": ["human", "rapid"] })).contains("rapid"));
    assert!(cause(json!({ "game": "gomoku", "clock": { "initial_ms": 0 } })).contains("clock"));
    assert!(cause(json!({ "game": "shephy", "clock": { "initial_ms": 1000 } })).contains("one seat"));
    assert!(cause(json!({})).contains("game"));
    server.ask("POST /api/rooms", "{").with_status(400);
    server.ask("POST /api/rooms", &"[".repeat(10_000)).with_status(400);
    server.ask("POST /api/rooms", &" ".repeat(3 << 20)).with_status(413);

    let room = server.room(&json!({ "game": "tictactoe" }), &[&"名".repeat(40)]);
    for sit in [json!({}), json!({ "name": " " }), json!({ "name": "x".repeat(41) }), json!({ "name": "a\u{1b}[2J" })] {
        server.sit(&room, &sit).with_status(400);
    }
    server.sit(&room, &json!({ "name": "Bo", "seat": 2 })).with_status(400);
    server.ask_as(&room, Some(0), "POST", "/moves", r#"{"ply": -1, "move": "a1"}"#).with_status(400);
    server.ask_as(&room, None, "GET", "?ply=x", "").with_status(400);
    server.ask_as(&room, None, "GET", "/live", "").with_status(400);
    for id in ["nothinghere2", "%00", "%ff", "..", "'--"] {
        let missing = Room { id: id.to_owned(), ..room.clone() };
        server.ask_as(&missing, None, "GET", "", "").with_status(404);
        server.play(&missing, 0, 0, "a1").with_status(404);
    }
    let missing = Room { id: "nothinghere2".to_owned(), ..room.clone() };
    assert_eq!(Socket::greet(&server, &missing, None, json!({})).until_error()["status"], 404);

    let mut socket = Socket::greet(&server, &room, Some(0), json!({ "ply": u64::MAX, "takebacks": u64::MAX }));
    for text in ["", "[]", r#"{"type": "fly"}"#, r#"{"type": "move"}"#] {
        socket.send_text(text);
        assert_eq!(socket.until_error()["status"], 400, "{text}");
    }
    socket.send_text(&" ".repeat(20_000));
    while socket.next().is_some() {}
    assert_eq!(server.metric("crashes_total"), 0);
}

#[test]
fn limits_are_enforced() {
    let database = Database::sqlite();
    let wish = json!({ "game": "unruly" });
    let from = |server: &Server, address: &str| {
        server.ask(&format!("POST /api/rooms\nX-Forwarded-For: 127.0.0.9, {address}"), &wish.to_string())
    };
    let server = Server::start(&database, "--behind-proxy --limit address-rooms-an-hour=1 --limit rooms=2");
    from(&server, "127.0.0.2").with_status(201);
    from(&server, "127.0.0.2").with_status(429);
    from(&server, "127.0.0.3").with_status(201);
    from(&server, "127.0.0.4").with_status(503);
    drop(server);

    let server = Server::start(&database, "--limit address-rooms-an-hour=1 --limit spectators=1 --limit steps=3");
    let room = server.pair("unruly");
    from(&server, "127.0.0.5").with_status(429);
    let _watcher = Socket::enter(&server, &room, None);
    assert_eq!(Socket::open(&server, &room, "ply=0").until_error()["status"], 429);
    let mut oldest = Socket::enter(&server, &room, Some(0));
    let _others: Vec<Socket> = (0..8).map(|_| Socket::enter(&server, &room, Some(0))).collect();
    assert_eq!(oldest.until_error()["closing"], true);
    server.play_all(&room, &["pass"; 3]);
    assert_eq!(server.record(&room).with_status(200)["result"]["reason"], "agreement");
    drop(server);

    let server = Server::start(&database, "--limit address-connections=1");
    let socket = Socket::enter(&server, &room, None);
    server.ask("GET /healthz", "").with_status(429);
    drop(socket);
    wait_until("the socket no longer counts", || server.ask("GET /healthz", "").status == 200);
    let server = Server::start(&database, "--limit address-requests-a-second=1");
    wait_until("it is asked too often", || server.ask("GET /healthz", "").status == 429);
}

#[test]
fn a_slow_reader_holds_up_nobody() {
    let database = Database::sqlite();
    let server = Server::start(&database, "");
    let room = server.pair("unruly");
    let mut asleep = Socket::enter(&server, &room, None);
    let mut ply = 0;
    while server.metric("slow_readers_total") == 0 {
        assert!(ply < 5000, "the reader's backlog has no bound");
        server.play(&room, ply % 2, ply, "ramble").with_status(200);
        ply += 1;
    }
    let last = std::iter::from_fn(|| asleep.next()).last().unwrap()["ply"].clone();
    let resumed = Socket::greet(&server, &room, None, json!({ "ply": last })).until_ply(ply);
    assert_eq!(resumed["from"], last);
}

#[test]
fn a_costly_room_holds_up_no_other() {
    let database = Database::sqlite();
    let server = Server::start(&database, "");
    let (hold, stalling) = (database.folder().join("hold"), database.folder().join("stalling"));
    // More of them at once than the server has threads.
    let threads = thread::available_parallelism().unwrap().get() + 1;
    let rooms: Vec<Room> = (0..=threads).map(|_| server.pair("unruly")).collect();
    fs::write(&hold, "").unwrap();
    thread::scope(|scope| {
        for room in &rooms {
            scope.spawn(|| server.play(room, 0, 0, "stall").with_status(200));
            wait_until("the game has stalled", || fs::remove_file(&stalling).is_ok());
        }
        server.play_all(&server.pair("tictactoe"), &FIRST_WINS);
        fs::remove_file(&hold).unwrap();
    });
}
