//! The moves of a match as a tree, held in one vector so that nothing recurses.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::record::{Annotation, GameResult};
use crate::rules::Turn;

/// An index into the tree. The root is nobody's child or sibling, so in those links it means none.
pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// A position, with the move that led to it.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub id: Box<str>,
    pub mover: Turn,
    pub automated: bool,
    /// The chance moves from the start to here, which with the seed fix the next draw.
    pub draws: u32,
    /// The moves from the start to here that somebody chose.
    pub decisions: u32,
    /// The time that the move took.
    pub ms: u32,
    pub parent: NodeId,
    first_child: NodeId,
    next_sibling: NodeId,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    nodes: Vec<Node>,
    pub comments: BTreeMap<NodeId, String>,
    pub annotations: BTreeMap<NodeId, Annotation>,
    /// Endings that the rules did not cause. Any move from such a position starts a variation.
    pub stops: BTreeMap<NodeId, GameResult>,
}

impl History {
    pub fn new() -> History {
        History {
            nodes: vec![Node::new(ROOT, "")],
            comments: BTreeMap::new(),
            annotations: BTreeMap::new(),
            stops: BTreeMap::new(),
        }
    }

    /// How many moves it has been given, on all lines.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    /// The moves tried from a position, the main one first.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(self.node(parent).first_child), |&child| Some(self.node(child).next_sibling))
            .take_while(|&child| child != ROOT)
    }

    pub fn child(&self, parent: NodeId, id: &str) -> Option<NodeId> {
        self.children(parent).find(|&child| &*self.node(child).id == id)
    }

    pub fn main_child(&self, parent: NodeId) -> Option<NodeId> {
        self.children(parent).next().filter(|_| !self.stops.contains_key(&parent))
    }

    /// The main continuation of a position, to its end.
    pub fn main_line(&self, from: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.main_child(from), |&node| self.main_child(node))
    }

    /// The moves from the start to a position.
    pub fn path(&self, to: NodeId) -> Vec<NodeId> {
        let upwards = successors(Some(to), |&node| Some(self.node(node).parent));
        let mut path: Vec<NodeId> = upwards.take_while(|&node| node != ROOT).collect();
        path.reverse();
        path
    }

    /// Adds a move after its siblings. [`describe`](History::describe) completes it.
    pub fn add(&mut self, parent: NodeId, id: &str) -> NodeId {
        self.add_after(parent, self.children(parent).last(), id)
    }

    /// [`add`](History::add), for a caller who knows the youngest sibling.
    pub fn add_after(&mut self, parent: NodeId, youngest: Option<NodeId>, id: &str) -> NodeId {
        let node = self.nodes.len() as NodeId;
        match youngest {
            Some(youngest) => self.node_mut(youngest).next_sibling = node,
            None => self.node_mut(parent).first_child = node,
        }
        self.nodes.push(Node::new(parent, id));
        node
    }

    /// Adds to the remark on a position, on a new line.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let comment = self.comments.entry(node).or_default();
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
    }

    /// Notes what the rules said of a move.
    pub fn describe(&mut self, node: NodeId, mover: Turn, automated: bool) {
        let Node { draws, decisions, .. } = *self.node(self.node(node).parent);
        let node = self.node_mut(node);
        node.mover = mover;
        node.automated = automated;
        node.draws = draws + u32::from(mover == Turn::Chance);
        node.decisions = decisions + u32::from(!automated);
    }

    pub fn set_ms(&mut self, node: NodeId, ms: u32) {
        self.node_mut(node).ms = ms;
    }

    /// Cuts a move off, with all that follows it.
    pub fn detach(&mut self, node: NodeId) {
        let Node { parent, next_sibling, .. } = *self.node(node);
        let elder = self.children(parent).find(|&child| self.node(child).next_sibling == node);
        match elder {
            Some(elder) => self.node_mut(elder).next_sibling = next_sibling,
            None => self.node_mut(parent).first_child = next_sibling,
        }
    }

    /// Makes a move the main one from its position.
    pub fn promote(&mut self, node: NodeId) {
        let parent = self.node(node).parent;
        self.stops.remove(&parent);
        self.detach(node);
        self.node_mut(node).next_sibling = std::mem::replace(&mut self.node_mut(parent).first_child, node);
    }
}

impl Node {
    fn new(parent: NodeId, id: &str) -> Node {
        Node {
            id: id.into(),
            mover: Turn::Over,
            automated: false,
            draws: 0,
            decisions: 0,
            ms: 0,
            parent,
            first_child: ROOT,
            next_sibling: ROOT,
        }
    }
}
