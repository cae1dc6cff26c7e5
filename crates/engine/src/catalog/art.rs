//! The pictures that a game brings with it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Entry, EntryBuilder};
use crate::base::Rng;
use crate::rules::{Game, Options, Turn, Viewer};
use crate::scene::Scene;

/// Each is a whole SVG document. A page shows it as an image, so it can run no script.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Art {
    /// For menus.
    pub cover: Option<Cow<'static, str>>,
    /// For the browser's tab.
    pub icon: Option<Cow<'static, str>>,
    /// By the names that scenes use.
    pub pictures: BTreeMap<String, Cow<'static, str>>,
}

impl<G: Game> EntryBuilder<G> {
    /// Gives it an SVG for menus, which is cropped to fit; 400 by 150 suits. Without one, they show its table.
    #[must_use]
    pub fn cover(mut self, svg: impl Into<Cow<'static, str>>) -> Self {
        self.parts.art.cover = Some(svg.into());
        self
    }

    /// Gives it a square SVG for the browser's tab, which is also the site's icon if it has no other game.
    #[must_use]
    pub fn icon(mut self, svg: impl Into<Cow<'static, str>>) -> Self {
        self.parts.art.icon = Some(svg.into());
        self
    }

    /// Adds the SVG that cards, counters and cells ask for by `name`. The name `back` is that of its cards' backs.
    #[must_use]
    pub fn art(mut self, name: &str, svg: impl Into<Cow<'static, str>>) -> Self {
        self.parts.art.pictures.insert(name.to_owned(), svg.into());
        self
    }
}

impl Entry {
    /// Its own pictures.
    #[doc(hidden)]
    pub fn art(&self) -> &Art {
        &self.0.art
    }

    /// Its table a few moves in, as the first seat sees it, for a menu.
    #[doc(hidden)]
    pub fn sample(&self) -> Scene {
        const DECISIONS: usize = 4;
        const MOST_STEPS: usize = 100;
        let Ok(mut position) = self.start(&Options::new()) else { return Scene::new() };
        let (mut rng, mut decisions) = (Rng::new(7), 0);
        for _ in 0..MOST_STEPS {
            decisions += usize::from(!position.is_automatic());
            // The middle of the list, which on a board is the middle of the board.
            let ids = position.move_ids();
            let near = ids.len().saturating_sub(1) / 2
                + rng.below(2) as usize * ids.len().isqrt() * usize::from(ids.len() > 4);
            let mut next = position.clone();
            if decisions > DECISIONS
                || ids.get(near).is_none_or(|id| next.play(id).is_err())
                || next.turn() == Turn::Over
            {
                break;
            }
            position = next;
        }
        position.view(Viewer::Seat(0))
    }
}
