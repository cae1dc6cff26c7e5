//! Checks of the moves and the shortcuts of one position.

use std::collections::HashSet;

use super::{Checker, Finding, require};
use crate::rules::{Game, Moves, Node, Turn, after, legal_moves};

impl<G: Game> Checker<G> {
    pub(super) fn check_rules(&mut self, node: &Node<G>) -> Finding {
        let (position, moves) = (node.position(), node.moves());
        let state =
            serde_json::to_value(position).map_err(|error| format!("the position does not serialise: {error}"))?;
        let first = self.states.entry(state.to_string()).or_insert_with(|| position.clone());
        require!(first == position, "two different positions serialise as {state}");

        let turn = position.turn();
        let canonical = position.canonical();
        require!(
            canonical.turn() == turn
                && legal_moves(&canonical).len() == moves.len()
                && canonical.canonical() == canonical,
            "canonical is not a fixed image of the position"
        );
        match turn {
            Turn::Over => return Ok(()),
            Turn::Seat(seat) => {
                require!(seat < position.seats(), "seat {seat} is in play, but there are {}", position.seats());
            }
            Turn::Chance => {}
        }
        require!(!moves.is_empty(), "the game is not over, but there is no move");
        self.check_listing(position, moves)?;
        for choice in self.sample(moves.iter().copied()) {
            let mv = choice.mv;
            require!(position.find_move(&mv.to_string()) == Some(choice), "find_move disagrees with the list on {mv}");
            require!(after(position, mv) == after(position, mv), "{mv} does not always lead to the same position");
            let drawn = position.random_move(&mut self.rng, &mut Moves::new());
            require!(moves.iter().any(|choice| choice.mv == drawn), "random_move gave {drawn}, which is not legal");
        }
        Ok(())
    }

    fn check_listing(&mut self, position: &G, moves: &Moves<G::Move>) -> Finding {
        let mut ids = HashSet::new();
        for choice in moves.iter() {
            let id = choice.mv.to_string();
            require!(!id.is_empty() && !id.contains(char::is_whitespace), "the id {id:?} is empty or has a space");
            if position.turn() == Turn::Chance {
                require!(choice.automated, "the chance move {id} is not automated and has no weight");
            } else {
                require!(choice.weight == 1, "{id} has a weight, but it is not a chance turn");
            }
            require!(ids.insert(id), "two moves have the id {}", choice.mv);
        }
        self.ids.extend(ids);
        Ok(())
    }
}
