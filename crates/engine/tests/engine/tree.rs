use std::collections::HashSet;

use teban_engine::games::{Shephy, Stones, TicTacToe};
use teban_engine::{Game, Node, Turn, start};

use crate::support::options;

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
