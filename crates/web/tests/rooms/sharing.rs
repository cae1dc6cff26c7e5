//! Several servers with one PostgreSQL.

mod postgres {
    use std::thread;

    use serde_json::json;

    use crate::database::Database;
    use crate::playing::FIRST_WINS;
    use crate::server::{Server, ids, wait_until};
    use crate::socket::Socket;

    fn two_servers(database: &Database) -> [Server; 2] {
        thread::scope(|scope| {
            [(); 2].map(|()| scope.spawn(|| Server::start(database, ""))).map(|it| it.join().unwrap())
        })
    }

    #[test]
    #[ignore = "needs PostgreSQL"]
    fn any_server_serves_any_room() {
        let database = Database::postgres();
        let servers = two_servers(&database);
        let room = servers[0].pair("tictactoe");
        let mut watcher = Socket::enter(&servers[1], &room, None);
        for (ply, id) in FIRST_WINS.into_iter().enumerate() {
            servers[ply % 2].play(&room, ply % 2, ply, id).with_status(200);
            assert_eq!(ids(&watcher.until_ply(ply + 1)), [id]);
            assert_eq!(servers[1 - ply % 2].play(&room, ply % 2, ply, id).with_status(200)["ply"], ply + 1);
        }
        assert_eq!(servers[0].record(&room).bytes, servers[1].record(&room).bytes);
    }

    #[test]
    #[ignore = "needs PostgreSQL"]
    fn two_servers_never_both_play_a_ply() {
        let database = Database::postgres();
        let servers = two_servers(&database);
        let room = servers[0].pair("gomoku");
        for ply in 0..8 {
            let points = ["a", "o"].map(|column| format!("{column}{}", ply + 1));
            let (servers, room, points) = (&servers, &room, &points);
            let statuses = thread::scope(|scope| {
                let racing =
                    [0, 1].map(|at| scope.spawn(move || servers[at].play(room, ply % 2, ply, &points[at]).status));
                racing.map(|racer| racer.join().unwrap())
            });
            assert!([[200, 409], [409, 200]].contains(&statuses), "{statuses:?}");
            for server in servers {
                assert_eq!(ids(&server.view(room, None))[ply..], [&points[usize::from(statuses[1] == 200)]]);
            }
        }
    }

    #[test]
    #[ignore = "needs PostgreSQL"]
    fn a_server_rereads_what_it_missed_while_away() {
        let database = Database::postgres();
        let server = Server::start(&database, "");
        let room = server.pair("tictactoe");
        let mut watcher = Socket::enter(&server, &room, None);
        database.while_away(|| {
            let as_by_another =
                "INSERT INTO steps SELECT room, max(number) + 1, 1, 0, 'b2', 0 FROM steps GROUP BY room";
            database.texts(as_by_another);
        });
        assert_eq!(ids(&watcher.until_ply(1)), ["b2"]);
    }

    #[test]
    #[ignore = "needs PostgreSQL"]
    fn a_server_knows_who_is_on_another_and_runs_out_its_clocks() {
        let database = Database::postgres();
        let [first, second] = two_servers(&database);
        let room = first.pair("tictactoe");
        let _ann = Socket::enter(&first, &room, Some(0));
        wait_until("Ann is seen", || second.view(&room, None)["room"]["seats"][0]["connected"] == true);
        let mut bo = Socket::enter(&second, &room, Some(1));
        let timed = first.room(&json!({ "game": "tictactoe", "clock": { "initial_ms": 1500 } }), &["Ann", "Bo"]);
        let mut watcher = Socket::greet(&second, &timed, None, json!({}));
        drop(first);
        assert_eq!(watcher.until(|update| update["result"].is_object())["result"]["reason"], "time");
        bo.until(|update| update["room"]["seats"][0]["connected"] == false);
    }
}
