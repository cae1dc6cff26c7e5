//! The extras that a game from outside the engine supplies.

use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use teban_engine::extras::{Extra, Memory, Odds, Purse, Table};
use teban_engine::opponents::WinningTable;
use teban_engine::scene::Scene;
use teban_engine::{
    Catalog, Entry, Error, Game, GameInfo, Match, Moves, OptionKind, OptionSpec, Options, Preset, Text, Turn, Viewer,
};

use crate::support::{options, position};

/// One player spends chips, one or two at a time.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Spend {
    chips: i64,
}

impl Game for Spend {
    type Move = i64;

    fn info() -> GameInfo {
        let chips = OptionSpec::new("chips", "Chips", OptionKind::int(0..=99)).default(7);
        GameInfo::new("spend", "Spend").option(chips)
    }

    fn start(options: &Options) -> Result<Spend, Error> {
        Ok(Spend { chips: options.int("chips")? })
    }

    fn turn(&self) -> Turn {
        if self.chips == 0 { Turn::Over } else { Turn::Seat(0) }
    }

    fn moves(&self, moves: &mut Moves<i64>) {
        moves.extend(1..=self.chips.min(2));
    }

    fn apply(&mut self, spent: i64) {
        self.chips -= spent;
    }

    fn score(&self, _seat: usize) -> i64 {
        0
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        Scene::new()
    }

    fn seats(&self) -> usize {
        1
    }
}

struct Fastest(usize);

impl WinningTable<Spend> for Fastest {
    fn note(&self) -> Text {
        "The fewest moves.".into()
    }

    fn columns(&self) -> Vec<Text> {
        vec!["Chips".into(), "Moves".into()]
    }

    fn row_count(&self) -> usize {
        self.0 + 1
    }

    fn row(&self, chips: usize) -> Vec<String> {
        vec![chips.to_string(), chips.div_ceil(2).to_string()]
    }

    fn row_of(&self, position: &Spend) -> Option<usize> {
        usize::try_from(position.chips).ok()
    }
}

fn spend() -> Entry {
    Entry::of::<Spend>().purse("chips", |game| game.chips).table(|first| Fastest(first.chips as usize)).into()
}

#[test]
fn an_outside_game_has_a_purse_of_its_own_option() {
    let (entry, mut purse) = (spend(), Purse::new());
    assert_eq!(entry.extras(), [Extra::Purse, Extra::Table]);
    let mut game = Match::builder(&entry).options(purse.stake(&entry, &Options::new())).build().unwrap();
    game.play("2").unwrap();
    assert!(purse.update(&game));
    assert_eq!(purse.stake(&entry, &Options::new()), Options::new().with("chips", 5));
    assert_eq!(purse.restake(&game), Options::new().with("chips", 5));

    let mut practice = Match::builder(&entry).options(options("chips=50")).build().unwrap();
    practice.play("1").unwrap();
    assert!(!purse.update(&practice));
}

#[test]
fn an_outside_game_has_a_table() {
    let entry = spend();
    let table = Table::new(&entry, &options("chips=5")).unwrap();
    assert_eq!(table.rows().len(), 6);
    assert_eq!(table.rows().nth(5).unwrap(), ["5", "3"]);
    assert_eq!(table.row_of(&entry.start(&options("chips=4")).unwrap()), Some(4));
    assert_eq!(table.row_of(&entry.start(&options("chips=40")).unwrap()), None);
    assert_eq!(table.row_of(&position("stones", "stones=4", "")), None);
    assert_eq!(table, Table::new(&entry, &options("chips=5")).unwrap());
    assert_ne!(table, Table::new(&entry, &options("chips=6")).unwrap());
    assert!(Table::new(&entry, &options("chips=100")).is_err());
    assert!(Table::new(&Entry::of::<Spend>().into(), &Options::new()).is_err());
    assert!(Odds::new(&entry, &Options::new(), 1).is_err());
}

/// 0.1.0 released them with these traits.
const _: () = {
    const fn has_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_auto_traits::<(Table, Odds, Purse, Memory)>();
};

#[test]
fn the_options_that_set_up_a_position_say_so() {
    let catalog = Catalog::builtin();
    let keys = |id| -> Vec<&str> {
        let options = &catalog.get(id).unwrap().info().options;
        options.iter().filter(|spec| spec.sets_up).map(|spec| spec.key).collect()
    };
    assert_eq!(keys("gomoku"), ["black", "white", "to_move"]);
    assert_eq!(keys("shephy"), ["field", "hand", "deck", "discard", "exile", "enemy"]);
}

#[test]
fn a_preset_keeps_its_clock_in_milliseconds() {
    let preset = || Preset::new("blitz", "Blitz", Options::new());
    assert_eq!(preset().clock, None);
    assert_eq!(preset().clock(3, 2).clock, Some((180_000, 2000)));
    assert_eq!(preset().clock(0.5, 0).clock, Some((30_000, 0)));
}
