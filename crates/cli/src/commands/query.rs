//! `teban query`: one JSON request a line, one JSON reply a line.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use teban_engine::opponents::gomoku_proof::{self, By, Finding};
use teban_engine::opponents::{Advice, Level, Search};
use teban_engine::scene::Scene;
use teban_engine::{Catalog, Entry, Lang, Options, Position, Record, Turn, Viewer};

/// A day, so that a deadline can always be computed.
const LONGEST_THOUGHT_MS: u64 = 86_400_000;
/// The rounds of replies that the checker gets when the time is up, and otherwise: some seconds' worth.
const LEAST_CHECKED_ROUNDS: u64 = 500;
const MOST_CHECKED_ROUNDS: u64 = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    game: String,
    options: Option<Options>,
    moves: Option<Vec<String>>,
    think: Option<Think>,
    prove: Option<Prove>,
    lang: Option<Lang>,
    viewer: Option<Onlooker>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "viewer must be a seat's number, or \"spectator\"")]
enum Onlooker {
    Seat(usize),
    Other(Spectator),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Spectator {
    Spectator,
}

/// A move as a viewer was told of it.
#[derive(Serialize)]
struct Told {
    id: Option<String>,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Think {
    player: Option<String>,
    ms: Option<u64>,
    nodes: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prove {
    by: By,
    nodes: Option<u64>,
    ms: Option<u64>,
}

#[derive(Serialize)]
struct Reply {
    turn: Turn,
    moves: Vec<LegalMove>,
    scores: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Scene>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Told>>,
    #[serde(flatten)]
    thought: Option<Thought>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Proof>,
}

#[derive(Serialize)]
struct LegalMove {
    id: String,
    automated: bool,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<u32>,
}

#[derive(Serialize)]
struct Thought {
    best: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    nodes: u64,
    depth: u32,
}

#[derive(Serialize)]
struct Proof {
    result: Finding,
    line: Vec<String>,
    checked: bool,
    nodes: u64,
}

type Refusal = Box<dyn std::error::Error>;

/// Answers each line of `input` until it ends.
pub(crate) fn serve(catalog: &Catalog, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(Record::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.len() > Record::MAX_BYTES {
            if !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            Err("the request is longer than 64 MB".into())
        } else {
            answer(catalog, &line)
        };
        let mut reply = reply.unwrap_or_else(|refusal| serde_json::json!({ "error": refusal.to_string() }).to_string());
        reply.push('\n');
        output.write_all(reply.as_bytes())?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

fn answer(catalog: &Catalog, line: &[u8]) -> Result<String, Refusal> {
    let received = Instant::now();
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if !line.starts_with(b"{") {
        return Err(r#"a request is one JSON object on a line, such as {"game":"stones"}"#.into());
    }
    let request: Request = serde_json::from_slice(line).map_err(|cause| format!("bad request: {cause}"))?;
    let entry = catalog.get(&request.game)?;
    let mut position = entry.start(&request.options.unwrap_or_default())?;
    let lang = request.lang.unwrap_or_default();
    let viewer = request.viewer.map(|onlooker| onlooker.in_game_of(position.seats())).transpose()?;
    let mut steps = Vec::new();
    for (id, step) in request.moves.iter().flatten().zip(1..) {
        if let Some(told) = viewer.and_then(|viewer| position.narrate(id, viewer)) {
            steps.push(Told { id: (!told.secret).then(|| id.clone()), text: told.text.get(lang).to_owned() });
        }
        position.play(id).map_err(|error| error.at_step(step))?;
    }
    // Another seat's moves, and the weights of luck, can give away what is hidden.
    let may_choose =
        viewer.is_none_or(|viewer| matches!(position.turn(), Turn::Seat(seat) if viewer == Viewer::Seat(seat)));
    if !may_choose && (request.think.is_some() || request.prove.is_some()) {
        return Err("think and prove are for the seat in play, and the viewer is not that seat".into());
    }
    let thought = request.think.map(|think| think_about(entry, &position, &think, received)).transpose()?;
    let proof = request.prove.map(|wish| prove(&position, &wish)).transpose()?;
    let moves = position.moves().into_iter().filter(|_| may_choose).map(|mv| LegalMove {
        text: mv.text.get(lang).to_owned(),
        id: mv.id,
        automated: mv.automated,
        weight: mv.weight,
    });
    let reply = Reply {
        turn: position.turn(),
        moves: moves.collect(),
        scores: position.scores(),
        view: viewer.map(|viewer| position.scene(viewer)),
        steps: viewer.map(|_| steps),
        state: viewer.is_none().then_some(position),
        thought,
        proof,
    };
    Ok(serde_json::to_string(&reply)?)
}

impl Onlooker {
    fn in_game_of(self, seats: usize) -> Result<Viewer, Refusal> {
        match self {
            Onlooker::Seat(seat) if seat < seats => Ok(Viewer::Seat(seat)),
            Onlooker::Seat(_) => Err(format!("viewer must be a seat from 0 to {}", seats - 1).into()),
            Onlooker::Other(Spectator::Spectator) => Ok(Viewer::Spectator),
        }
    }
}

fn think_about(entry: &Entry, position: &Position, think: &Think, received: Instant) -> Result<Thought, Refusal> {
    if think.ms.is_some_and(|ms| ms > LONGEST_THOUGHT_MS) {
        return Err(format!("think.ms must be from 0 to {LONGEST_THOUGHT_MS}").into());
    }
    let mut computer = entry.computer(think.player.as_deref().unwrap_or(Level::Best.id()))?;
    let out_of_time = || think.ms.is_some_and(|ms| received.elapsed() >= Duration::from_millis(ms));
    let mut search = Search::new(think.seed.unwrap_or(0));
    if let Some(nodes) = think.nodes {
        search = search.nodes(nodes);
    }
    if think.ms.is_some() {
        search = search.stop_when(&out_of_time);
    }
    let Advice { best, winning, lines, nodes, depth, .. } = computer.think(position, &mut search)?;
    let value = lines.iter().find(|line| line.moves.first() == Some(&best)).map(|line| line.value.score);
    Ok(Thought { best, winning, value, nodes, depth })
}

fn prove(position: &Position, wish: &Prove) -> Result<Proof, Refusal> {
    if wish.ms.is_some_and(|ms| ms > LONGEST_THOUGHT_MS) {
        return Err(format!("prove.ms must be from 0 to {LONGEST_THOUGHT_MS}").into());
    }
    let started = Instant::now();
    let out_of_time = || wish.ms.is_some_and(|ms| started.elapsed() >= Duration::from_millis(ms));
    let nodes = wish.nodes.unwrap_or(if wish.ms.is_some() { u64::MAX } else { gomoku_proof::DEFAULT_NODES });
    let proof = gomoku_proof::prove(position, wish.by, nodes, &out_of_time)?;
    let (rounds, gave_up) = (Cell::new(0), Cell::new(false));
    let checked = proof.check_while(&|| {
        rounds.set(rounds.get() + 1);
        gave_up.set(rounds.get() > if out_of_time() { LEAST_CHECKED_ROUNDS } else { MOST_CHECKED_ROUNDS });
        !gave_up.get()
    });
    if proof.result == Finding::Win && !checked && !gave_up.get() {
        return Err("the prover found a win that the checker refuses, which is a fault in Teban".into());
    }
    Ok(Proof { result: proof.result, line: proof.line, checked, nodes: proof.nodes })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn replies(input: &[u8]) -> Vec<Value> {
        let mut output = Vec::new();
        serve(&Catalog::builtin(), input, &mut output).unwrap();
        output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    }

    #[test]
    fn a_position_comes_with_its_moves_and_a_thought() {
        let request = br#"{"game":"stones","options":{"stones":9,"first_max":2},"moves":["1"],"think":{"ms":50}}"#;
        let reply = &replies(request)[0];
        assert_eq!(reply["moves"][0], json!({"id": "1", "automated": false, "text": "Take 1 stone"}));
        assert_eq!([&reply["turn"], &reply["scores"], &reply["state"]["stones"]], [&json!(1), &json!(null), &json!(8)]);
        assert_eq!([&reply["best"], &reply["winning"]], [&json!("1"), &json!(["1"])]);
    }

    #[test]
    fn a_chance_turn_has_weights_and_never_advances() {
        let reply = &replies("\u{feff}{\"game\":\"shephy\",\"lang\":\"ja\"}\r\n".as_bytes())[0];
        assert_eq!(reply["turn"], "chance");
        assert_eq!(
            reply["moves"][1],
            json!({"id": "draw:be-fruitful", "automated": true, "text": "産めよを引く", "weight": 3})
        );
    }

    #[test]
    fn a_proof_is_a_win_none_or_unknown() {
        let proof = |prove: Value| {
            let request = json!({"game": "gomoku", "options": {"black": ["f8", "g8", "h9", "h10"], "to_move": "black"}, "prove": prove});
            replies(request.to_string().as_bytes())[0]["proof"].take()
        };
        let win = proof(json!({"by": "threats"}));
        assert_eq!((&win["result"], win["line"].as_array().unwrap().len()), (&json!("win"), 5));
        assert_eq!(win["checked"], true);
        assert_eq!(proof(json!({"by": "fours"})), json!({"result": "none", "line": [], "checked": false, "nodes": 0}));
        assert_eq!(
            proof(json!({"by": "threats", "nodes": 0})),
            json!({"result": "unknown", "line": [], "checked": false, "nodes": 0})
        );
    }

    #[test]
    fn each_bad_line_gets_one_error_and_the_next_is_served() {
        let deep = format!(r#"{{"game":"janken","options":{{"wheel":{}"#, "[".repeat(100_000));
        let cases: [(&[u8], &str); 11] = [
            (b"", "one JSON object"),
            (b"{\"game\":\"\xff\"}", "bad request"),
            (deep.as_bytes(), "recursion limit"),
            (br#"{"game":"stones","move":[]}"#, "unknown field `move`"),
            (br#"{"game":"gomoku","moves":["h8","h8"]}"#, "step 2: h8 is already taken"),
            (br#"{"game":"shephy","think":{}}"#, "chance turn"),
            (br#"{"game":"gomoku","think":{"player":"god"}}"#, "no opponent \"god\""),
            (br#"{"game":"gomoku","think":{"ms":18446744073709551615}}"#, "think.ms"),
            (br#"{"game":"tictactoe","prove":{"by":"fours"}}"#, "only gomoku"),
            (br#"{"game":"gomoku","prove":{"by":"magic"}}"#, "expected `fours` or `threats`"),
            (br#"{"game":"gomoku","prove":{}}"#, "missing field `by`"),
        ];
        for (line, cause) in cases {
            let replies = replies(&[line, b"\n{\"game\":\"tictactoe\"}"].concat());
            assert!(replies[0]["error"].as_str().unwrap().contains(cause), "{}", replies[0]);
            assert_eq!(replies[0].as_object().unwrap().len(), 1);
            assert_eq!(replies[1]["moves"].as_array().unwrap().len(), 9);
        }
    }
}
