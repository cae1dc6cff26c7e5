//! The lazy game tree.

use std::borrow::Borrow;
use std::cell::OnceCell;
use std::fmt;

use crate::rules::{Choice, Game, Moves, Turn, after, legal_moves};

/// The rule for advancing by itself: by chance, or by a lone automated move. The tree, a position
/// and a match all go by it. `moves` is called only on a seat's turn, since listing can be slow.
pub(crate) fn advances_by_itself<M, L: Borrow<Moves<M>>>(turn: Turn, moves: impl FnOnce() -> L) -> bool {
    match turn {
        Turn::Chance => true,
        Turn::Seat(_) => moves().borrow().is_chore(),
        Turn::Over => false,
    }
}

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
    moves: Moves<G::Move>,
    /// A place for each move's subtree, made when the first is asked for.
    subtrees: OnceCell<Vec<Subtree<G>>>,
}

type Subtree<G> = OnceCell<Box<Node<G>>>;

impl<G: Game> Node<G> {
    /// The tree that grows from a position.
    pub fn new(position: G) -> Node<G> {
        Node { moves: legal_moves(&position), position, subtrees: OnceCell::new() }
    }

    /// The position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The legal moves; none once the game is over.
    pub fn branches(&self) -> impl ExactSizeIterator<Item = Branch<'_, G>> {
        (0..self.moves.len()).map(|index| Branch { from: self, index })
    }

    /// The legal move with this id.
    pub fn branch(&self, id: &str) -> Option<Branch<'_, G>> {
        self.branches().find(|branch| crate::rules::has_id(&branch.mv(), id))
    }

    /// Whether the game advances by itself here: by chance, or by a lone automated move.
    pub fn is_automatic(&self) -> bool {
        advances_by_itself::<G::Move, _>(self.position.turn(), || &self.moves)
    }

    pub(crate) fn moves(&self) -> &Moves<G::Move> {
        &self.moves
    }

    /// The subtree of a legal move, which this node does not keep.
    pub(crate) fn grow(&self, mv: G::Move) -> Node<G> {
        Node::new(after(&self.position, mv))
    }
}

impl<G: Game> Drop for Node<G> {
    /// Frees the tree with a loop, because a long game would overflow the stack.
    fn drop(&mut self) {
        let mut subtrees = self.subtrees.take().unwrap_or_default();
        while let Some(subtree) = subtrees.pop() {
            if let Some(mut node) = subtree.into_inner() {
                subtrees.extend(node.subtrees.take().unwrap_or_default());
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
    from: &'a Node<G>,
    index: usize,
}

impl<'a, G: Game> Branch<'a, G> {
    /// The move.
    pub fn mv(&self) -> G::Move {
        self.choice().mv
    }

    /// Whether it is a chore that involves no decision.
    pub fn is_automated(&self) -> bool {
        self.choice().automated
    }

    /// How likely it is beside the other outcomes of a chance turn; 1 on a seat's turn.
    pub fn weight(&self) -> u32 {
        self.choice().weight
    }

    /// Whether its subtree has been asked for.
    pub fn is_built(&self) -> bool {
        self.from.subtrees.get().is_some_and(|subtrees| subtrees[self.index].get().is_some())
    }

    /// Its subtree.
    pub fn node(&self) -> &'a Node<G> {
        let subtrees = self.from.subtrees.get_or_init(|| self.from.moves.iter().map(|_| OnceCell::new()).collect());
        subtrees[self.index].get_or_init(|| Box::new(self.from.grow(self.mv())))
    }

    fn choice(&self) -> Choice<G::Move> {
        self.from.moves[self.index]
    }
}

impl<G: Game> fmt::Debug for Branch<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.choice().fmt(f)
    }
}
