mod yixin;

use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::clock::Unrest;
use super::serve;
use super::settings::Settings;
use super::stones::numbers;

fn transcript(script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    serve(Cursor::new([b"INFO max_node 300\n".to_vec(), script.into()].concat()), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The replies to a script, without the `MESSAGE` lines.
fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    transcript(script).into_iter().filter(|line| !line.starts_with("MESSAGE ")).collect()
}

fn settings(pairs: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::default();
    pairs.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    settings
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
    let limits = "INFO timeout_match 1000\nINFO time_left -5\nINFO max_memory 20000000\nINFO thread_num 2\n";
    let board = "BOARD\n0,0,2\n5,5,1\n0,1,2\n9,5,1\n0,2,2\n5,9,1\n0,3,2\nDONE\n";
    assert_eq!(replies(format!("START 15\n{limits}{board}")), ["OK", "0,4"]);
}

#[test]
fn a_memory_limit_that_cannot_be_met_is_an_error_until_it_is_raised() {
    let replies = replies("START 15\nINFO max_memory 1000000\nBEGIN\nSWAP2BOARD\nDONE\nINFO max_memory 0\nBEGIN\n");
    assert!(replies[1..3].iter().all(|reply| reply.starts_with("ERROR max_memory 1000000 is too little")));
    assert_eq!(replies[3], "7,7");
}

#[test]
fn the_table_fits_both_the_hash_size_and_the_memory() {
    let table = |pairs: &[(&str, &str)]| settings(pairs).table_bytes();
    assert_eq!(table(&[("hash_size", "4096")]), 4 << 20);
    assert_eq!(table(&[("hash_size", "524288")]), 512 << 20);
    assert_eq!(table(&[("hash_size", "99999999999999999999")]), 1 << 30);
    assert!(table(&[("hash_size", "524288"), ("max_memory", "70000000")]) < 35_000_000);
}

#[test]
fn the_search_ends_at_the_depth_that_is_asked() {
    for depth in 1..=4 {
        let said = transcript(format!("INFO max_node 0\nINFO max_depth {depth}\nSTART 15\nTURN 6,6\n"));
        assert!(said[1].starts_with(&format!("MESSAGE depth {depth} ")), "{said:?}");
    }
}

#[test]
fn thinking_time_fits_both_the_turn_and_the_clock() {
    let most = |pairs: &[(&str, &str)]| settings(pairs).allowance().map(|time| time.most.as_millis());
    assert_eq!(most(&[("timeout_turn", "100"), ("time_left", "2147483647")]), Some(94));
    assert_eq!(most(&[("timeout_turn", "30000"), ("timeout_match", "1750")]), Some(400));
    assert_eq!(most(&[("timeout_turn", "30000"), ("time_left", "90"), ("time_increment", "5000")]), Some(0));
    assert_eq!(most(&[("timeout_turn", "0")]), Some(0));
    assert_eq!(most(&[("max_node", "1000")]), None);
}

#[test]
fn an_unsettled_move_gets_more_of_a_match_clock_and_so_does_an_increment() {
    let time = |pairs: &[(&str, &str)], iterations: &[(&str, f64)]| {
        let mut unrest = Unrest::default();
        iterations.iter().for_each(|&(best, score)| unrest.observe(best, score));
        settings(pairs).allowance().unwrap().time(&unrest).as_millis()
    };
    let (clock, settled) = ([("time_left", "120150")], [("h8", 0.1); 3]);
    assert_eq!(time(&clock, &settled), 6_000);
    assert!(time(&clock, &[("h8", 0.1), ("h8", 0.1), ("i9", 0.1)]) > 12_000);
    assert!(time(&clock, &[("h8", 0.1), ("h8", 0.1), ("h8", -0.1)]) > 12_000);
    assert_eq!(time(&[clock[0], ("time_increment", "4000")], &settled), 7_800);
    assert_eq!(time(&[("timeout_turn", "100")], &settled), 94);
}

#[test]
fn the_clock_lasts_a_long_game_of_unsettled_moves() {
    for increment in ["0", "2000"] {
        let mut settings = settings(&[("timeout_match", "60000"), ("time_increment", increment)]);
        let mut left = 60_000;
        for _ in 0..200 {
            let most = settings.allowance().unwrap().most;
            left -= most.as_millis() as i64;
            assert!(left >= 150);
            left += increment.parse::<i64>().unwrap();
            settings.spend(most);
        }
    }
}

/// Lines that are nearly commands, and bytes that are nothing like them.
fn garbage() -> impl Strategy<Value = Vec<u8>> {
    let number = "(-?[0-9]|[0-9]{2}|[0-9]{25}|)";
    let pattern = format!(
        "(START|RECTSTART|RESTART|BEGIN|TURN|TAKEBACK|BOARD|SWAP2BOARD|DONE|ABOUT|\
         YX(BOARD|NBEST|SHOWFORBID|BLOCK|BLOCKUNDO|SWAP2STEP[0-4]|SOOSORVSTEP[0-7])|\
         INFO (hash_size|time_increment|pondering|rule|timeout_turn|timeout_match|time_left|max_memory|max_depth)|) ?{number}(,{number}){{0,3}}"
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
        let replies = replies([b"START 6\n", &script[..], b"\nDONE\nINFO rule 0\nINFO max_memory 0\nSTART 9\nBEGIN\n"].concat());
        for reply in &replies {
            let is_known = ["OK", "SWAP", "ERROR ", "UNKNOWN ", "name=", "FORBID "].iter().any(|start| reply.starts_with(start));
            prop_assert!(is_known || reply.split(' ').all(is_point), "{}", reply);
            prop_assert!(!reply.contains(char::is_control));
        }
        prop_assert_eq!(&replies[replies.len() - 2..], ["OK", "4,4"]);
    }
}
