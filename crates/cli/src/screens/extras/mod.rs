//! The screens for what games offer beside play.

mod chart;
mod form;
pub(crate) mod memory;
pub(crate) mod odds;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod walker;

use teban_engine::extras::{Extra, Purse};
use teban_engine::session::NewGame;
use teban_engine::{Entry, Match, Options, Text, tr};

pub(crate) use memory::opinions;
pub(crate) use walker::Walker;

use crate::screens::{Choice, Flow, Play, Screen};
use crate::sitting::{Local, new_match};
use crate::store::context::Context;

/// The extra of a game that has a screen, with a line about it.
pub(crate) fn screen_of(entry: &Entry) -> Option<(Extra, Text)> {
    entry.extras().iter().find_map(|&extra| {
        let about = match extra {
            Extra::Memory => tr!("Walk through every game played, and train the learner."),
            Extra::Odds => tr!("The exact odds of any machine, and your purse."),
            Extra::Table => {
                tr!("The winning takes for every pile.")
            }
            _ => return None,
        };
        Some((extra, about))
    })
}

/// Opens that screen, at the position and with the options of `game` if one is being played.
pub(crate) fn open(context: &Context, entry: &Entry, game: Option<&Match>) -> Flow {
    // A machine that is played from there starts with the medals held now, not with this game's stake.
    let purse = context.store.read::<Purse>();
    let options = game.map_or_else(|| purse.stake(entry, &Options::new()), |game| purse.restake(game));
    let screen: Box<dyn Screen> = match screen_of(entry) {
        Some((Extra::Memory, _)) => {
            let line = game.into_iter().flat_map(|game| game.line().take(game.ply())).map(String::from);
            Box::new(Walker::new(context, entry, line.collect()))
        }
        Some((Extra::Odds, _)) => Box::new(odds::OddsScreen::new(context, entry, &options)),
        Some((Extra::Table, _)) => Box::new(table::TableScreen::new(entry, &options, game.map(Match::position))),
        _ => return Flow::Stay,
    };
    Flow::Open(screen)
}

/// Starts a game between a person and `opponents` from one of these screens.
fn play(context: &mut Context, entry: &Entry, options: Options, opponents: &[&str]) -> Flow {
    let players = ["human"].iter().chain(opponents).map(|&id| id.into()).collect();
    match new_match(&context.store, entry, &NewGame { options, players, clock: None }, None, true) {
        Ok(game) => Flow::Open(Box::new(Play::new(context, Local::start(context, game)))),
        Err(refusal) => {
            context.store.notify(refusal.message().clone());
            Flow::Stay
        }
    }
}

/// The question before something that cannot be taken back.
fn confirmation(question: Text) -> Choice<bool> {
    Choice::new(question, vec![(tr!("No"), false), (tr!("Yes"), true)])
}
