//! Five games on Teban's public API, one to a file.

mod draughts;
mod goofspiel;
mod hex;
mod leduc;
mod poker_dice;

pub use draughts::Draughts;
pub use goofspiel::{BidThePrize, Goofspiel};
pub use hex::Hex;
pub use leduc::Leduc;
pub use poker_dice::PokerDice;
use teban_engine::opponents::OpponentInfo;
use teban_engine::{Catalog, Entry};

pub fn catalog() -> Catalog {
    let chip = include_str!("../art/chip.svg");
    Catalog::new()
        .with(Entry::of::<Draughts>())
        .with(Entry::of::<Hex>())
        .with(Entry::of::<PokerDice>())
        .with(Entry::of::<Leduc>().cover(include_str!("../art/leduc.svg")).icon(chip).art("chip", chip))
        .with(Entry::of::<Goofspiel>().opponent(OpponentInfo::new("prize", "Bid the prize"), || BidThePrize))
}

teban_web::export_catalog!(catalog());
