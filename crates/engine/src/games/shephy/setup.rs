//! Shephy's options, and the first position that they describe.

use super::bag::Events;
use super::{Event, FIELD_SIZE, HAND_SIZE, Phase, Rank, Shephy, words};
use crate::base::Error;
use crate::rules::{GameInfo, OptionKind, OptionSpec, Options, Value};
use crate::tr;

const DECK_SIZE: usize = 22;

pub(super) fn info() -> GameInfo {
    let modes = OptionKind::choice([("standard", tr!("Standard" in "Shephy's mode")), ("challenge", tr!("Challenge"))]);
    let numbers =
        |numbers: &[u32]| OptionKind::choice(numbers.iter().map(|&number| (i64::from(number), number.to_string())));
    let field = OptionKind::list(numbers(&Rank::ALL.map(Rank::sheep)), 0..=FIELD_SIZE.into());
    let pile = |key, label, most| {
        let card = OptionKind::choice(Event::ALL.map(|card| (card.id(), card.name())));
        OptionSpec::new(key, label, OptionKind::list(card, 0..=most)).advanced().sets_up()
    };
    GameInfo::new("shephy", tr!("Shephy"))
        .summary(tr!("Solitaire: breed one sheep into a thousand."))
        .rules(tr!("Get a 1000 sheep card onto the field. Sheep come in ranks 1, 3, 10, 30, 100, 300 and 1000, and the field holds 7 cards.\n\nEach turn you must play one of your event cards, even a harmful one, and then draw back up to 5. When the hand and the deck are empty, the discards become the new deck and the enemy grows tenfold. You lose when the enemy reaches 1000, after three rounds, or when the field is empty.\n\nIn challenge mode play goes on to the end of round 3, and your score is your number of sheep.\n\nShephy is a game by Pawn, published by Bouken."))
        .option(OptionSpec::new("mode", tr!("Mode"), modes).default("standard"))
        .option(OptionSpec::new("field", words::field(), field).advanced().sets_up())
        .option(pile("hand", words::hand(), HAND_SIZE.into()))
        .option(pile("deck", words::deck(), DECK_SIZE))
        .option(pile("discard", words::discard(), DECK_SIZE))
        .option(pile("exile", words::exile(), DECK_SIZE))
        .option(OptionSpec::new("enemy", words::enemy(), numbers(&[1, 10, 100, 1000])).advanced().sets_up())
}

pub(super) fn start(options: &Options) -> Result<Shephy, Error> {
    let pile = |key| -> Events {
        let card = |value: &Value| Event::ALL.into_iter().find(|card| Some(card.id()) == value.text());
        options.list(key).iter().filter_map(card).collect()
    };
    let mut game = Shephy {
        field: options.list("field").iter().filter_map(Value::int).map(Rank::at_most).collect(),
        hand: pile("hand"),
        deck: pile("deck"),
        discard: pile("discard"),
        exile: pile("exile"),
        enemy: options.int("enemy").unwrap_or(1),
        playing: None,
        phase: Phase::Choosing,
        challenge: options.text("mode")? == "challenge",
    };
    if options.get("field").is_none() {
        game.field.add(Rank::ONE, 1);
    }
    if options.get("deck").is_none() {
        for card in Event::ALL {
            let elsewhere = game.hand.count(card) + game.discard.count(card) + game.exile.count(card);
            game.deck.add(card, card.copies().saturating_sub(elsewhere));
        }
    }
    // A hand that is given is played as it stands, even if it is short.
    if game.hand.is_empty() || game.is_decided() {
        game.settle();
    }
    Ok(game)
}
