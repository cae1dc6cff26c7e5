//! Moves from a cell to a cell, and how choosing cells one by one comes to one of them.

use serde::{Deserialize, Serialize};

use super::{Action, Button, Grid};
use crate::base::{Sort, Text};

/// A move that is made by choosing several things: the cells that a piece passes, or the dice to hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// The move.
    pub action: Action,
    /// Its label, for a choice among several. The engine fills this in.
    pub label: Text,
    /// The indices of the cells, in order, or of the dice.
    pub places: Vec<usize>,
}

/// How far a person has got in choosing a route. A frontend keeps it; the rules never hear of it.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The cells chosen so far.
    pub path: Vec<usize>,
    /// The cells that may be chosen next: where a move starts, or with a path, where it goes on or ends.
    pub targets: Vec<usize>,
    /// The moves to choose among, where the cells do not tell them apart.
    pub choices: Vec<Button>,
    /// The id of the move that has been chosen.
    pub play: Option<String>,
}

impl Route {
    pub(super) fn button(&self) -> Button {
        Button { id: self.action.id.clone(), label: self.label.clone() }
    }
}

impl Grid {
    /// The selection that has chosen `path`, which may be empty.
    #[doc(hidden)]
    pub fn selection(&self, path: &[usize]) -> Selection {
        let ends = |route: &Route| {
            [route.places.get(path.len()), route.places.last().filter(|_| !path.is_empty())].map(|end| end.copied())
        };
        let going_on = self.routes_along(path).filter(|route| route.places.len() > path.len());
        let mut targets: Vec<usize> = going_on.flat_map(ends).flatten().collect();
        targets.order();
        targets.dedup();
        let choices = self.routes_along(path).filter(|route| route.places == path).map(Route::button).collect();
        Selection { path: path.to_vec(), targets, choices, play: None }
    }

    /// What comes of choosing `cell` after `path`. A cell that leads nowhere starts afresh.
    #[doc(hidden)]
    pub fn select(&self, path: &[usize], cell: usize) -> Selection {
        let longer = [path, &[cell]].concat();
        let through: Vec<&Route> = self.routes_along(&longer).collect();
        let ending: Vec<&Route> =
            self.routes_along(path).filter(|route| !path.is_empty() && route.places.last() == Some(&cell)).collect();
        let play = |route: &Route| Selection { play: Some(route.action.id.clone()), ..self.selection(&[]) };
        match (&through[..], &ending[..]) {
            // Picking a piece up never moves it.
            ([route], _) if !path.is_empty() || route.places.len() == 1 => play(route),
            ([_, ..], _) => self.selection(&longer),
            _ if path.last() == Some(&cell) => self.selection(&path[..path.len() - 1]),
            (_, [route]) => play(route),
            (_, [_, ..]) => {
                Selection { choices: ending.iter().map(|route| route.button()).collect(), ..self.selection(path) }
            }
            _ if path.is_empty() => self.selection(&[]),
            _ => self.select(&[], cell),
        }
    }

    fn routes_along<'a>(&'a self, path: &'a [usize]) -> impl Iterator<Item = &'a Route> {
        self.routes.iter().filter(move |route| route.action.legal && route.places.starts_with(path))
    }
}
