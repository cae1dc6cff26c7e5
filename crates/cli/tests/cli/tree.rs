//! `teban tree`.

use std::io::{BufRead, BufReader};

use crate::home::{Home, finish};

#[test]
fn the_counts_are_the_published_ones() {
    let home = Home::new();
    assert!(home.run("tree tictactoe --depth 9 --count", "").out.ends_with("8 200448\n9 127872\n"));
    assert_eq!(home.run("tree gomoku -o size=5 --at c3,B2 --depth 2 --count", "").out, "1 23\n2 506\n");
    assert_eq!(home.run("tree gomoku --depth 0 --count", "").out, "0 1\n");
    let short = home.run("tree stones -o stones=2 -o first_max=2 --depth 18446744073709551615 --count", "");
    assert_eq!(short.out, "1 2\n2 1\n3 0\n");
}

#[test]
fn the_tree_marks_chance_chores_and_endings() {
    let home = Home::new();
    let tree = home.run("tree shephy -o hand=multiply -o deck= -o enemy=100 --depth 3", "").out;
    let expected = "1. play:multiply  (Shepherd)\n  2. gain:3  (Shepherd, automated)\n    \
                    3. new-round  (Shepherd, automated, ends -1)\n";
    assert_eq!(tree, expected);
    let tree = home.run("tree janken -o win_chance=1/4 --at insert,rock --depth 1", "").out;
    assert_eq!(tree, "1. rock  (chance 4/12)\n1. scissors  (chance 2/12)\n1. paper  (chance 6/12)\n");
    let refused = home.run("tree tictactoe --at a1,a1 --depth 1", "");
    assert!(!refused.ok && refused.err.contains("step 2"), "{}", refused.err);
}

#[test]
fn an_endless_tree_stops_quietly_when_its_reader_goes() {
    let home = Home::new();
    for arguments in ["tree janken --depth 999999999999", "tree janken --depth 999999999999 --count"] {
        let mut child = home.command(arguments).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.starts_with('1'), "{first}");
        let run = finish(child, "");
        assert!(run.ok && run.err.is_empty(), "{}", run.err);
    }
}
