//! The dialogue as Yixin-Board holds it.

use std::io::{BufRead, BufReader, Write, pipe};

use super::super::brain::Brain;
use super::super::inbox::Signals;
use super::*;

const LAUNCH: &str = "info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO caution_factor 1\nINFO hash_size 524288\n";
/// Black to move, with a double three at 7,7.
const FORK: &str = "7,5,1\n0,0,2\n7,6,1\n0,14,2\n5,7,1\n14,0,2\n6,7,1\n14,14,2\n";

/// What is said after the launch.
fn said(script: &str) -> Vec<String> {
    transcript(format!("{LAUNCH}{script}")).split_off(3)
}

fn answers(script: &str) -> Vec<String> {
    replies(format!("{LAUNCH}{script}")).split_off(1)
}

#[test]
fn the_launch_gets_the_limits_and_an_ok() {
    assert_eq!(transcript(LAUNCH), ["MESSAGE INFO MAX_THREAD_NUM 64", "MESSAGE INFO MAX_HASH_SIZE 20", "OK"]);
    assert_eq!(replies("start 15 20\nSTART 15 x\n").iter().filter(|reply| reply.starts_with("ERROR ")).count(), 2);
}

#[test]
fn rule_2_is_renju_only_for_yixin_board() {
    assert_eq!(said(&format!("INFO rule 2\nyxboard\n{FORK}done\nyxshowforbid\n")), ["FORBID 0707."]);
    assert_eq!(said(&format!("INFO rule 0\nyxboard\n{FORK}done\nyxshowforbid\n")), ["FORBID ."]);
    assert!(replies("START 15\nYXSTOP\nINFO rule 2\nBEGIN\n")[1].contains("continuous"));
}

#[test]
fn forbidden_points_follow_the_engines_own_move() {
    // White must block the four at 12,4, which leaves Black the fork.
    let board = "7,5,2\n0,0,1\n7,6,2\n0,14,1\n5,7,2\n14,0,1\n6,7,2\n14,14,1\n12,0,2\n0,7,1\n12,1,2\n2,10,1\n12,2,2\n14,9,1\n12,3,2\n";
    let script = format!("INFO rule 2\nyxboard\n{board}done\nyxshowforbid\nboard\n{board}done\nyxshowforbid\n");
    assert_eq!(answers(&script), ["FORBID .", "12,4", "FORBID 0707."]);
}

#[test]
fn several_lines_are_shown_live_and_the_best_is_played() {
    let said = said(&format!("INFO max_node 5000\nyxboard\n{FORK}done\nyxnbest 3\n"));
    let last = said.iter().rposition(|line| line == "MESSAGE REALTIME REFRESH").unwrap();
    let count = |lines: &[String], start: &str| lines.iter().filter(|line| line.starts_with(start)).count();
    assert!(count(&said[..last], "MESSAGE REALTIME BEST ") > 1, "{said:?}");
    assert_eq!((count(&said[last..], "MESSAGE REALTIME POS "), count(&said[last..], "MESSAGE (")), (3, 3));
    for line in ["MESSAGE REALTIME BEST 7,7", "MESSAGE REALTIME VAL 9995", "MESSAGE (1) win in 5 pv H8"] {
        assert_eq!(count(&said[last..], line), 1, "{line}: {said:?}");
    }
    assert_eq!((count(&said, "MESSAGE "), &*said[said.len() - 1]), (said.len() - 1, "7,7"));
}

#[test]
fn points_are_labelled_as_the_board_labels_them() {
    let said = said("board\n0,1,1\n9,9,2\n0,2,1\n9,11,2\n0,3,1\n11,9,2\n0,4,1\n0,0,2\ndone\n");
    assert_eq!(said[said.len() - 2..], ["MESSAGE (1) win in 1 pv F15", "0,5"]);
}

#[test]
fn a_blocked_point_is_not_played_until_it_is_freed() {
    let ask = format!("start 15 15\nboard\n{FORK}done\n");
    let script =
        format!("yxblock\n7,7\ndone\n{ask}yxblockundo\n7,7\ndone\n{ask}yxblock\n7,7\ndone\nyxblockreset\n{ask}");
    let answers = answers(&script);
    assert!(is_point(&answers[1]) && answers[1] != "7,7");
    assert_eq!(answers[2..], ["OK", "7,7", "OK", "7,7"]);
}

#[test]
fn what_is_left_out_gets_one_message_and_its_lines_are_not_commands() {
    let commands =
        ["yxblockpath\n7,7\n7,8\ndone", "yxhashdump\nbegin", "yxedittvddatabase 1 2 0 0\n7,7\ndone", "yxbalanceone 0"];
    for command in commands {
        let said = said(&format!("{command}\nyxhashclear\n"));
        assert!(said.len() == 1 && said[0].starts_with("MESSAGE ") && said[0].ends_with("not supported"), "{said:?}");
    }
}

/// The first `count` words of each line.
fn openings(script: &str, count: usize) -> Vec<String> {
    said(script).iter().map(|line| line.split(' ').take(count).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn swap2_is_answered_at_each_step() {
    assert_eq!(openings("yxswap2step1\n", 3), [1, 2, 3].map(|number| format!("MESSAGE SWAP2 MOVE{number}")));
    assert_eq!(said("yxboard\n7,7,2\n0,0,1\n8,8,2\ndone\nyxswap2step2\n"), ["MESSAGE SWAP2 SWAP1 YES"]);
    assert_eq!(said("yxboard\n0,0,2\n7,7,1\n0,14,2\n8,8,1\n14,0,2\ndone\nyxswap2step3\n"), ["MESSAGE SWAP2 SWAP2 NO"]);
    assert!(said("yxswap2step3\n")[0].starts_with("ERROR step 3 of swap2 needs 5 stones"));
}

#[test]
fn soosyrv_is_answered_at_each_step() {
    let step = |step: &str, stones: &str| format!("INFO rule 2\nyxsoosorvstep{step}\n{stones}done\n");
    let (three, four) = ("7,7\n6,7\n6,8\n", "7,7\n6,7\n6,8\n0,0\n");
    assert_eq!(said("INFO rule 2\nyxsoosorvstep1\n")[0], "MESSAGE SOOSORV MOVE1 7 7");
    assert_eq!(openings(&step("2", three), 3), ["MESSAGE SOOSORV SWAP1"]);
    let fourth = &said(&step("3", three))[0];
    assert!(fourth.starts_with("MESSAGE SOOSORV MOVE4 ") && fourth.split(' ').count() == 6, "{fourth}");
    assert_eq!(said(&step("4 1", four)), ["MESSAGE SOOSORV SWAP2 N"]);
    let offers = said(&step("5 3", four));
    assert_eq!(
        (offers.len(), &*offers[0], &*offers[4]),
        (5, "MESSAGE SOOSORV MOVE5 REFRESH", "MESSAGE SOOSORV MOVE5 DONE")
    );
    assert_eq!(said(&step("6", &format!("{four}8,6\n14,13\n"))), ["MESSAGE SOOSORV MOVE5C 14 13"]);
    assert!(said(&step("5 9", four))[0].starts_with("ERROR there may be 1 to 8 offers"));
}

#[test]
fn yxstop_ends_an_analysis_without_limit_however_soon_it_comes() {
    let limits = "INFO max_node -1\nINFO hash_size 1024\nINFO timeout_turn 2000000\nINFO timeout_match 100000000\n";
    assert!(is_point(&answers(&format!("{limits}yxboard\n7,7,2\ndone\nyxnbest 2\nyxstop\n"))[0]));
}

#[test]
fn the_clock_and_the_table_outlast_the_start_before_each_position() {
    let mut output = Vec::new();
    let mut brain = Brain::new(Signals::default(), &mut output);
    brain.settings = settings(&[("timeout_match", "900000"), ("time_left", "550")]);
    brain.start("15 15").unwrap();
    assert_eq!(brain.settings.allowance().unwrap().most.as_millis(), 100);

    brain.settings = settings(&[("max_depth", "8")]);
    let mut nodes = || {
        brain.start("15 15").unwrap();
        nodes_of(&brain.turn("7,7").unwrap())
    };
    assert!(nodes() > nodes());
}

fn nodes_of(reply: &str) -> u64 {
    reply.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap().parse().unwrap()
}

#[test]
fn pondering_saves_nodes_and_happens_only_when_it_is_allowed() {
    let nodes = |pondering: &str| {
        let mut output = Vec::new();
        let mut brain = Brain::new(Signals::default(), &mut output);
        brain.settings = settings(&[("max_depth", "2"), ("pondering", pondering)]);
        brain.start("15").unwrap();
        let first = brain.board(&["4,4,2", "5,5,1", "2,4,2"].map(str::to_owned)).unwrap();
        brain.settings.set("max_depth", "9").unwrap();
        brain.ponder();
        (first.lines().last().unwrap().to_owned(), nodes_of(&brain.analyse(1).unwrap()))
    };
    let (idle, pondered) = (nodes("0"), nodes("1"));
    assert!(idle.0 == pondered.0 && pondered.1 < idle.1, "{pondered:?} against {idle:?}");
}

#[test]
fn a_command_interrupts_pondering() {
    let ((input, mut commands), (answers, output)) = (pipe().unwrap(), pipe().unwrap());
    let server = std::thread::spawn(|| serve(BufReader::new(input), output));
    let mut answers = BufReader::new(answers).lines().map(Result::unwrap).filter(|line| !line.starts_with("MESSAGE"));
    // The limit is lifted only after the move, so that only the pondering has none.
    write!(commands, "INFO hash_size 1024\nINFO pondering 1\nINFO max_depth 1\nSTART 15\nBEGIN\nINFO max_depth 225\n")
        .unwrap();
    assert_eq!(answers.nth(1).unwrap(), "7,7");
    std::thread::sleep(std::time::Duration::from_millis(50));
    writeln!(commands, "yxshowforbid").unwrap();
    assert_eq!(answers.next().unwrap(), "FORBID .");
    drop(commands);
    server.join().unwrap().unwrap();
}
