use std::collections::HashSet;

use teban_engine::games::{Shephy, Stones, TicTacToe};
use teban_engine::{ErrorKind, Game, Node, Position, Turn, start};

use crate::support::{options, position};
use crate::tricks::{self, Tricks};

#[test]
fn the_tictactoe_tree_has_the_known_counts() {
    let root = Node::new(TicTacToe::default());
    let (mut nodes, mut results) = (0, [0; 3]);
    let (mut positions, mut waiting) = (HashSet::new(), vec![&root]);
    while let Some(node) = waiting.pop() {
        nodes += 1;
        positions.insert(*node.position());
        if node.position().turn() == Turn::Over {
            results[(1 - node.position().score(0)) as usize] += 1;
        }
        waiting.extend(node.branches().map(|branch| branch.node()));
    }
    assert_eq!((nodes, results, positions.len()), (549_946, [131_184, 46_080, 77_904], 5_478));
    assert_eq!(positions.iter().map(Game::canonical).collect::<HashSet<_>>().len(), 765);
}

#[test]
fn a_subtree_is_built_once_and_only_when_asked_for() {
    let root = Node::new(TicTacToe::default());
    let first = root.branch("a1").unwrap().node();
    assert!(std::ptr::eq(first, root.branch("a1").unwrap().node()));
    assert_eq!(root.branches().filter(|branch| branch.is_built()).count(), 1);
}

#[test]
fn a_lone_move_is_automatic_only_if_it_is_automated() {
    let last_card = Node::new(start::<Shephy>(&options("hand=multiply deck=")).unwrap());
    assert!(last_card.branches().len() == 1 && !last_card.is_automatic());
    assert!(last_card.branch("play:multiply").unwrap().node().is_automatic());
}

#[test]
fn a_very_deep_tree_is_dropped_without_recursion() {
    let root = Node::new(start::<Stones>(&options("stones=500000 first_max=1 addition=0")).unwrap());
    let line = std::iter::successors(Some(&root), |node| Some(node.branches().next()?.node()));
    assert_eq!(line.count(), 500_001);
}

fn counts(position: &Position, depth: u64) -> Vec<u64> {
    position.count_lines(depth).map(Result::unwrap).collect()
}

#[test]
fn lines_are_counted_as_published_and_the_count_ends_with_the_tree() {
    let published = [9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872, 0];
    assert_eq!(counts(&position("tictactoe", "", ""), u64::MAX), published);
    assert_eq!(counts(&position("tictactoe", "", ""), 0), [0; 0]);
    assert_eq!(counts(&position("tictactoe", "", "a1 a2 b1 b2 c1"), 5), [0]);
}

#[test]
fn the_count_agrees_with_the_walk() {
    for (game, pairs, depth) in [
        ("janken", "", 7),
        ("shephy", "hand=multiply,dominion deck=storm", 12),
        ("stones", "stones=14 first_max=1 addition=1", 14),
    ] {
        let root = position(game, pairs, "");
        let mut walked = vec![0; depth];
        root.walk(depth as u64).for_each(|mv| walked[mv.unwrap().depth as usize - 1] += 1);
        let mut counted = counts(&root, depth as u64);
        counted.resize(depth, 0);
        assert_eq!(counted, walked, "{game}");
    }
}

#[test]
fn a_very_long_line_is_counted_and_an_endless_one_is_refused() {
    let line = position("stones", "stones=150000 first_max=1 addition=0", "");
    assert_eq!(counts(&line, u64::MAX).len(), 150_001);
    let ties_for_ever = position("janken", "", "");
    assert_eq!(ties_for_ever.walk(u64::MAX).last().unwrap().unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_walk_names_rules_that_list_no_move() {
    let stuck = Position::new(Tricks::<{ tricks::WEIGHS_NOTHING }>::default());
    for error in [stuck.walk(3).find_map(Result::err), stuck.count_lines(3).find_map(Result::err)] {
        assert!(error.unwrap().to_string().contains("the rules list no move"));
    }
}
