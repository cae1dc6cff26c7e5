use std::io::Cursor;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::serve;
use super::settings::Settings;
use super::stones::numbers;

/// The replies to a script, without the `MESSAGE` lines.
fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    serve(Cursor::new([b"INFO max_node 300\n".to_vec(), script.into()].concat()), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().filter(|line| !line.starts_with("MESSAGE ")).map(str::to_owned).collect()
}

fn is_point(text: &str) -> bool {
    numbers::<2>(text, "").is_ok()
}

#[test]
fn a_game_is_begun_played_taken_back_and_restarted() {
    let replies =
        replies("ABOUT\r\nstart 20\r\nBEGIN\r\nTURN 0,0\r\nTAKEBACK 0,0\r\nRESTART\r\nBEGIN\r\nEND\r\nABOUT\r\n");
    assert!(replies[0].starts_with(r#"name="Teban", version=""#));
    assert_eq!(replies[1..3], ["OK", "10,10"]);
    assert!(is_point(&replies[3]));
    assert_eq!(replies[4..], ["OK", "OK", "10,10"]);
}

#[test]
fn the_rule_bits_decide_whether_six_wins() {
    let board = "BOARD\n0,0,1\n5,9,2\n1,0,1\n6,9,2\n2,0,1\n7,9,2\n4,0,1\n8,9,2\n5,0,1\n14,14,2\n4,9,1\n14,0,2\nDONE\n";
    let answer = |rule: u8| replies(format!("START 15\nINFO rule {rule}\n{board}")).remove(1);
    assert_eq!([0, 1, 4].map(answer), ["3,0", "9,9", "9,9"]);
    assert!(answer(2).starts_with("ERROR") && answer(8).contains("caro"));
}

#[test]
fn a_refused_command_changes_nothing() {
    let refused = ["START 4", "START x", "RECTSTART 15,20", "TURN 7,7", "TURN 15,0", "TURN 1", "TAKEBACK 1,1", "BEGIN"];
    let blocks =
        ["BOARD\n1,1,3\nDONE", "BOARD\n1,1,1\n1,1,2\nDONE", "SWAP2BOARD\n1,1\nDONE", "SWAP2BOARD\n1,1\n1,1\n2,2\nDONE"];
    for command in refused.iter().chain(&blocks) {
        let replies = replies(format!("START 15\nBEGIN\n{command}\nTAKEBACK 7,7\nBEGIN\n"));
        assert!(replies[2].starts_with("ERROR "), "{command}: {replies:?}");
        assert_eq!(replies[3..], ["OK", "7,7"], "{command}");
    }
    assert_eq!(
        replies("BEGIN\nDANCE\nINFO colour blue\n"),
        ["ERROR there is no board yet: send START first", "UNKNOWN command \"DANCE\""]
    );
}

#[test]
fn swap2_is_answered_at_each_stage() {
    let answer = |stones: &str| replies(format!("START 15\nSWAP2BOARD\n{stones}DONE\nTURN 14,14\n"));
    assert_eq!(answer("")[1].split(' ').filter(|text| is_point(text)).count(), 3);
    assert_eq!(answer("7,7\n0,0\n8,8\n")[1], "SWAP");
    let takes_white = answer("0,0\n7,7\n0,14\n8,8\n14,0\n");
    assert!(is_point(&takes_white[1]) && is_point(&takes_white[2]), "{takes_white:?}");
}

#[test]
fn an_empty_clock_and_little_memory_still_give_a_block() {
    let limits = "INFO timeout_match 1000\nINFO time_left -5\nINFO max_memory 1\nINFO thread_num 2\n";
    let board = "BOARD\n0,0,2\n5,5,1\n0,1,2\n9,5,1\n0,2,2\n5,9,1\n0,3,2\nDONE\n";
    assert_eq!(replies(format!("START 15\n{limits}{board}")), ["OK", "0,4"]);
}

#[test]
fn thinking_time_fits_both_the_turn_and_the_clock() {
    let time = |pairs: &[(&str, &str)]| {
        let mut settings = Settings::default();
        pairs.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        settings.thinking_time().as_ref().map(Duration::as_millis)
    };
    assert_eq!(time(&[("timeout_turn", "100"), ("time_left", "2147483647")]), Some(94));
    assert_eq!(time(&[("timeout_turn", "30000"), ("timeout_match", "1750")]), Some(100));
    assert_eq!(time(&[("timeout_turn", "30000"), ("time_left", "90")]), Some(0));
    assert_eq!(time(&[("timeout_turn", "0")]), Some(0));
    assert_eq!(time(&[("max_node", "1000")]), None);
}

/// Lines that are nearly commands, and bytes that are nothing like them.
fn garbage() -> impl Strategy<Value = Vec<u8>> {
    let number = "(-?[0-9]|[0-9]{2}|[0-9]{25}|)";
    let pattern = format!(
        "(START|RECTSTART|RESTART|BEGIN|TURN|TAKEBACK|BOARD|SWAP2BOARD|DONE|ABOUT|\
         INFO (rule|timeout_turn|timeout_match|time_left|max_memory|max_depth)|) ?{number}(,{number}){{0,3}}"
    );
    let lines = prop_oneof![
        3 => proptest::string::string_regex(&pattern).unwrap().prop_map(String::into_bytes),
        4 => "(TURN|TURN|TAKEBACK) [0-5],[0-5]|[0-5],[0-5](,[12])?|DONE|INFO rule [014]".prop_map(String::into_bytes),
        1 => proptest::collection::vec(any::<u8>(), 0..40),
    ];
    proptest::collection::vec(lines, 0..60).prop_map(|lines| lines.join(&b'\n'))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn garbage_gets_well_formed_replies_and_the_engine_lives_on(script in garbage()) {
        let replies = replies([b"START 6\n", &script[..], b"\nDONE\nINFO rule 0\nSTART 9\nBEGIN\n"].concat());
        for reply in &replies {
            let is_known = ["OK", "SWAP", "ERROR ", "UNKNOWN ", "name="].iter().any(|start| reply.starts_with(start));
            prop_assert!(is_known || reply.split(' ').all(is_point), "{}", reply);
            prop_assert!(!reply.contains(char::is_control));
        }
        prop_assert_eq!(&replies[replies.len() - 2..], ["OK", "4,4"]);
    }
}
