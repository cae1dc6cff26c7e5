//! The lazy game tree.

use std::cell::OnceCell;
use std::fmt;

use crate::game::after;
use crate::{Choice, Game, Turn, legal_moves};

/// A position and its moves. The subtree of a move is built when it is first asked for, and then
/// kept. Search runs on the rules directly, and pays nothing for this.
///
/// ```
/// use teban_engine::games::TicTacToe;
/// use teban_engine::{Node, Options, start};
///
/// let root = Node::new(start::<TicTacToe>(&Options::new())?);
/// let centre = root.branch("b2").unwrap();
/// assert!(!centre.is_automated() && !centre.is_built());
/// assert_eq!(centre.node().branches().len(), 8);
/// assert!(centre.is_built());
/// # Ok::<(), teban_engine::Error>(())
/// ```
pub struct Node<G: Game> {
    position: G,
    edges: Vec<Edge<G>>,
}

struct Edge<G: Game> {
    choice: Choice<G::Move>,
    subtree: OnceCell<Box<Node<G>>>,
}

impl<G: Game> Node<G> {
    /// The tree that grows from a position.
    pub fn new(position: G) -> Node<G> {
        let edges = legal_moves(&position).iter().map(|&choice| Edge { choice, subtree: OnceCell::new() }).collect();
        Node { position, edges }
    }

    /// The position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The legal moves; none once the game is over.
    pub fn branches(&self) -> impl ExactSizeIterator<Item = Branch<'_, G>> {
        self.edges.iter().map(|edge| Branch { from: &self.position, edge })
    }

    /// The legal move with this id.
    pub fn branch(&self, id: &str) -> Option<Branch<'_, G>> {
        self.branches().find(|branch| crate::moves::has_id(&branch.mv(), id))
    }

    /// Whether the game advances by itself here: by chance, or by a lone automated move.
    pub fn is_automatic(&self) -> bool {
        self.position.turn() == Turn::Chance || matches!(&self.edges[..], [edge] if edge.choice.automated)
    }
}

impl<G: Game> Drop for Node<G> {
    /// Frees the tree with a loop, because a long game would overflow the stack.
    fn drop(&mut self) {
        let mut edges = std::mem::take(&mut self.edges);
        while let Some(edge) = edges.pop() {
            if let Some(mut node) = edge.subtree.into_inner() {
                edges.append(&mut node.edges);
            }
        }
    }
}

impl<G: Game> fmt::Debug for Node<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.branches()).finish()
    }
}

/// One move of a [`Node`].
pub struct Branch<'a, G: Game> {
    from: &'a G,
    edge: &'a Edge<G>,
}

impl<'a, G: Game> Branch<'a, G> {
    /// The move.
    pub fn mv(&self) -> G::Move {
        self.edge.choice.mv
    }

    /// Whether it is a chore that involves no decision.
    pub fn is_automated(&self) -> bool {
        self.edge.choice.automated
    }

    /// How likely it is beside the other outcomes of a chance turn; 1 on a seat's turn.
    pub fn weight(&self) -> u32 {
        self.edge.choice.weight
    }

    /// Whether its subtree has been asked for.
    pub fn is_built(&self) -> bool {
        self.edge.subtree.get().is_some()
    }

    /// Its subtree.
    pub fn node(&self) -> &'a Node<G> {
        self.edge.subtree.get_or_init(|| Box::new(Node::new(after(self.from, self.mv()))))
    }
}

impl<G: Game> fmt::Debug for Branch<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.edge.choice.fmt(f)
    }
}
