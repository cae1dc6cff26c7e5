//! Games that a server must be careful with.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use teban_engine::scene::{Card, Cards, CardsRole, Narration, Scene};
use teban_engine::{Catalog, Entry, Error, Game, GameInfo, Moves, Options, Rng, Turn, Viewer};

pub fn catalog() -> Option<Catalog> {
    Some(Catalog::builtin().with(Entry::of::<Sealed>()).with(Entry::of::<Unruly>()))
}

/// Each seat is dealt two of a thousand cards and lays one face down; the higher card wins. A
/// card's name appears nowhere by chance, so that bytes can be searched for it.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
struct Sealed {
    dealt: Vec<u16>,
    laid: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Named(u16);

impl std::fmt::Display for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "card-{:03}", self.0)
    }
}

impl Sealed {
    fn hand(&self, seat: usize) -> impl Iterator<Item = Named> {
        self.dealt.iter().skip(seat).step_by(2).copied().map(Named)
    }
}

impl Game for Sealed {
    type Move = Named;

    fn info() -> GameInfo {
        GameInfo::new("sealed", "Sealed")
    }

    fn start(_: &Options) -> Result<Sealed, Error> {
        Ok(Sealed::default())
    }

    fn turn(&self) -> Turn {
        match (self.dealt.len(), self.laid.len()) {
            (..4, _) => Turn::Chance,
            (_, 2) => Turn::Over,
            (_, seat) => Turn::Seat(seat),
        }
    }

    fn moves(&self, moves: &mut Moves<Named>) {
        match self.turn() {
            Turn::Seat(seat) => moves.extend(self.hand(seat)),
            _ => (0..1000).filter(|card| !self.dealt.contains(card)).for_each(|card| moves.push_chance(Named(card), 1)),
        }
    }

    fn apply(&mut self, Named(card): Named) {
        if self.turn() == Turn::Chance { self.dealt.push(card) } else { self.laid.push(card) }
    }

    fn score(&self, seat: usize) -> i64 {
        if self.laid[seat] > self.laid[1 - seat] { 1 } else { -1 }
    }

    fn view(&self, viewer: Viewer) -> Scene {
        let row = |seat: usize| {
            let is_own = viewer == Viewer::Seat(seat);
            let face = |card: Named| if is_own { Card::new(card.to_string()).action(card) } else { Card::back() };
            Cards::new(self.seat_name(seat), CardsRole::Hand, self.hand(seat).map(face))
        };
        Scene::new().with(row(0)).with(row(1))
    }

    fn narrate(&self, card: Named, viewer: Viewer) -> Narration {
        let owner = (self.dealt.len() + self.laid.len()) % 2;
        if viewer == Viewer::Seat(owner) { Narration::new(card.to_string()) } else { Narration::new("A card").secret() }
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Sealed {
        let mut world = self.clone();
        for at in (0..world.dealt.len()).filter(|at| viewer != Viewer::Seat(at % 2)) {
            world.dealt[at] = rng.below(1000) as u16;
        }
        for seat in (0..world.laid.len()).filter(|&seat| viewer != Viewer::Seat(seat)) {
            world.laid[seat] = world.dealt[seat];
        }
        world
    }
}

/// A game with no end, whose moves misbehave as their names say.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
struct Unruly {
    plies: usize,
    is_long_winded: bool,
}

impl Game for Unruly {
    type Move = &'static str;

    fn info() -> GameInfo {
        GameInfo::new("unruly", "Unruly")
    }

    fn start(_: &Options) -> Result<Unruly, Error> {
        Ok(Unruly::default())
    }

    fn turn(&self) -> Turn {
        Turn::Seat(self.plies % 2)
    }

    fn moves(&self, moves: &mut Moves<&'static str>) {
        moves.extend(["pass", "panic", "stall", "ramble"]);
    }

    fn apply(&mut self, mv: &'static str) {
        assert!(mv != "panic", "the secret is swordfish");
        if mv == "stall" {
            // It lasts for as long as the test keeps the file.
            let folder = std::env::var("TEBAN_DATA_DIR").unwrap();
            std::fs::write(Path::new(&folder).join("stalling"), "").unwrap();
            while Path::new(&folder).join("hold").exists() {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        self.is_long_winded |= mv == "ramble";
        self.plies += 1;
    }

    fn score(&self, _: usize) -> i64 {
        0
    }

    fn view(&self, _: Viewer) -> Scene {
        Scene::new()
    }

    fn narrate(&self, mv: &'static str, _: Viewer) -> Narration {
        Narration::new(mv.repeat(if self.is_long_winded { 4000 } else { 1 }))
    }
}
