//! What games offer beside play: a command and a screen for each, and their files in the data folder.

mod form;
mod memory;
mod odds;
mod odds_screen;
mod purse;
mod table;
#[cfg(test)]
mod tests;
mod walker;

use teban_engine::extras::{Extra, Memory, Purse};
use teban_engine::{Entry, Error, Match, Options, Text, text};

pub(crate) use memory::{MemoryArgs, opinions};
pub(crate) use odds::OddsArgs;
pub(crate) use purse::PurseArgs;
pub(crate) use table::TableArgs;

use crate::context::Context;
use crate::screens::{Choice, Play};
use crate::session::{Session, new_match};
use crate::settings::Setup;
use crate::store::Stored;
use crate::ui::{Flow, Screen};

impl Stored for Memory {
    const FILE: &str = "memory.json";

    fn parse(json: &str) -> Result<Memory, Error> {
        Memory::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

impl Stored for Purse {
    const FILE: &str = "purse.json";

    fn parse(json: &str) -> Result<Purse, Error> {
        Purse::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

/// The extra of a game that has a screen, with a line about it.
pub(crate) fn screen_of(entry: &Entry) -> Option<(Extra, Text)> {
    entry.extras().iter().find_map(|&extra| {
        let about = match extra {
            Extra::Memory => text!(
                "Walk through every game played, and train the learner.",
                "これまでの対局をたどり、学習者を特訓します。",
                "浏览下过的所有对局，并训练学习者。"
            ),
            Extra::Odds => text!(
                "The exact odds of any machine, and your purse.",
                "どんな台でも正確な確率を計算します。持ちメダルもここで。",
                "任何机器的精确概率，以及你的钱包。"
            ),
            Extra::Table => {
                text!("The winning takes for every pile.", "山の数ごとの必勝手。", "每种石子数的必胜取法。")
            }
            _ => return None,
        };
        Some((extra, about))
    })
}

/// Opens that screen, at the position and with the options of `game` if one is being played.
pub(crate) fn open(context: &Context, entry: &Entry, game: Option<&Match>) -> Flow {
    let options =
        game.map_or_else(|| context.store.read::<Purse>().stake(entry, &Options::new()), |game| game.options().clone());
    let screen: Box<dyn Screen> = match screen_of(entry) {
        Some((Extra::Memory, _)) => {
            let line = game.into_iter().flat_map(|game| game.line().take(game.ply())).map(String::from);
            Box::new(walker::Walker::new(context, entry, line.collect()))
        }
        Some((Extra::Odds, _)) => Box::new(odds_screen::OddsScreen::new(context, entry, &options)),
        Some((Extra::Table, _)) => Box::new(table::TableScreen::new(entry, &options, game.map(Match::position))),
        _ => return Flow::Stay,
    };
    Flow::Open(screen)
}

/// Starts a game between a person and `opponents` from one of these screens.
fn play(context: &mut Context, entry: &Entry, options: Options, opponents: &[&str]) -> Flow {
    let players = ["human"].iter().chain(opponents).map(|&id| id.into()).collect();
    match new_match(entry, Setup { options, players }, None, true) {
        Ok(game) => {
            let session = Session::new(&context.store, game);
            Flow::Open(Box::new(Play::new(context, session)))
        }
        Err(refusal) => {
            context.store.notify(refusal.message().clone());
            Flow::Stay
        }
    }
}

/// The question before something that cannot be taken back.
fn confirmation(question: Text) -> Choice<bool> {
    Choice::new(question, vec![(text!("No", "いいえ", "否"), false), (text!("Yes", "はい", "是"), true)])
}
