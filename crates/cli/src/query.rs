//! `teban query`: one JSON request a line, one JSON reply a line.

use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use teban_engine::opponents::{Advice, Level, Search};
use teban_engine::{Catalog, Entry, Lang, Options, Position, Record, Turn};

/// A day, so that a deadline can always be computed.
const LONGEST_THOUGHT_MS: u64 = 86_400_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    game: String,
    options: Option<Options>,
    moves: Option<Vec<String>>,
    think: Option<Think>,
    lang: Option<Lang>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Think {
    player: Option<String>,
    ms: Option<u64>,
    nodes: Option<u64>,
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Reply {
    turn: Turn,
    moves: Vec<LegalMove>,
    scores: Option<Vec<i64>>,
    state: Position,
    #[serde(flatten)]
    thought: Option<Thought>,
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
    for (id, step) in request.moves.iter().flatten().zip(1..) {
        position.play(id).map_err(|error| error.at_step(step))?;
    }
    let thought = request.think.map(|think| think_about(entry, &position, &think, received)).transpose()?;
    let lang = request.lang.unwrap_or_default();
    let moves = position.moves().into_iter().map(|mv| LegalMove {
        text: mv.text.get(lang).to_owned(),
        id: mv.id,
        automated: mv.automated,
        weight: mv.weight,
    });
    let reply =
        Reply { turn: position.turn(), moves: moves.collect(), scores: position.scores(), state: position, thought };
    Ok(serde_json::to_string(&reply)?)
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
    fn each_bad_line_gets_one_error_and_the_next_is_served() {
        let deep = format!(r#"{{"game":"janken","options":{{"wheel":{}"#, "[".repeat(100_000));
        let cases: [(&[u8], &str); 8] = [
            (b"", "one JSON object"),
            (b"{\"game\":\"\xff\"}", "bad request"),
            (deep.as_bytes(), "recursion limit"),
            (br#"{"game":"stones","move":[]}"#, "unknown field `move`"),
            (br#"{"game":"gomoku","moves":["h8","h8"]}"#, "step 2: h8 is already taken"),
            (br#"{"game":"shephy","think":{}}"#, "chance turn"),
            (br#"{"game":"gomoku","think":{"player":"god"}}"#, "no opponent \"god\""),
            (br#"{"game":"gomoku","think":{"ms":18446744073709551615}}"#, "think.ms"),
        ];
        for (line, cause) in cases {
            let replies = replies(&[line, b"\n{\"game\":\"tictactoe\"}"].concat());
            assert!(replies[0]["error"].as_str().unwrap().contains(cause), "{}", replies[0]);
            assert_eq!(replies[0].as_object().unwrap().len(), 1);
            assert_eq!(replies[1]["moves"].as_array().unwrap().len(), 9);
        }
    }
}
