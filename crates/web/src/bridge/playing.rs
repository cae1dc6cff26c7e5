//! A match as the page stores it, and the choices that start one.

use serde::{Deserialize, Serialize};
use teban_engine::record::TimeControl;
use teban_engine::session::NewGame;
use teban_engine::{Lang, Match, Options, Outcome, Player, Record, Text, tr};
use wasm_bindgen::prelude::*;

use super::profile::purse;
use super::{Data, Refusal, catalog, from_data, to_data};

/// A [`Match`]. Other modules may add `impl` blocks of their own.
#[wasm_bindgen(js_name = Match)]
pub struct PageMatch(pub(super) Match);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Start {
    game: String,
    options: Options,
    players: Vec<Player>,
    clock: String,
    seed: Option<String>,
    date: Option<String>,
    offer_seats: bool,
}

/// What lists and forms show of a match.
#[derive(Serialize)]
struct Summary<'a> {
    game: &'a str,
    options: &'a Options,
    seed: String,
    title: Option<&'a String>,
    seats: Vec<Seat>,
    person: Option<usize>,
    outcome: Option<Outcome>,
    ply: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Seat {
    name: Text,
    player_name: Text,
}

#[wasm_bindgen(js_class = Match)]
impl PageMatch {
    /// A new match, with the medals of the stored purse where they apply.
    pub fn start(
        #[wasm_bindgen(unchecked_param_type = "data.Start")] start: &Data,
        stored_purse: Option<String>,
    ) -> Result<PageMatch, Refusal> {
        let Start { game, options, players, clock, seed, date, offer_seats } = from_data(start)?;
        let entry = catalog().get(&game)?;
        let clock = if clock.is_empty() { None } else { Some(TimeControl::parse(&clock)?) };
        let new_game = NewGame { options, players, clock }.staked(entry, &purse(stored_purse)?);
        let seed = seed.as_deref().map_or(Ok(0), read_seed)?;
        Ok(PageMatch(new_game.start(entry, seed, date.as_deref().unwrap_or_default(), offer_seats)?))
    }

    /// The choices for playing it again.
    #[wasm_bindgen(unchecked_return_type = "data.Start")]
    pub fn rematch(&self, stored_purse: Option<String>) -> Result<Data, Refusal> {
        let NewGame { options, players, clock } = NewGame::rematch(&self.0, &purse(stored_purse)?);
        let game = self.0.entry().info().id.to_owned();
        let clock = clock.map(|clock| clock.to_string()).unwrap_or_default();
        Ok(to_data(&Start { game, options, players, clock, offer_seats: true, ..Start::default() }))
    }

    /// The match in a link, or in a record's JSON.
    pub fn load(text: &str) -> Result<PageMatch, Refusal> {
        let record = if Record::is_link(text) { Record::from_link(text) } else { Record::from_json(text) };
        Ok(PageMatch(Match::load(catalog(), &record?)?))
    }

    /// The match in a link.
    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Result<PageMatch, Refusal> {
        Ok(PageMatch(Match::load(catalog(), &Record::from_link(link)?)?))
    }

    /// What lists and forms show of it.
    #[wasm_bindgen(unchecked_return_type = "data.Summary")]
    pub fn view(&self) -> Data {
        let game = &self.0;
        let seat = |seat| Seat { name: game.position().seat_name(seat), player_name: game.player_name(seat) };
        to_data(&Summary {
            game: game.entry().info().id,
            options: game.options(),
            seed: game.seed().to_string(),
            title: game.tags().get("title"),
            seats: (0..game.players().len()).map(seat).collect(),
            person: game.only_person(),
            outcome: game.outcome(),
            ply: game.ply(),
        })
    }

    /// See [`Match::set_tag`].
    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, key: &str, value: &str) {
        self.0.set_tag(key, value);
    }

    /// The record's JSON. One too large to be read back is refused.
    pub fn record(&self) -> Result<String, Refusal> {
        Ok(self.0.record().to_stored_json()?)
    }

    /// The record as a link.
    pub fn link(&self) -> String {
        self.0.record().to_link()
    }

    /// The link without the review, which would make it many times as long. It uses the match up.
    #[wasm_bindgen(js_name = intoSharedLink)]
    pub fn into_shared_link(mut self) -> String {
        self.0.set_kept_review(None);
        self.link()
    }

    /// See [`Match::transcript`].
    pub fn transcript(&self, lang: &str) -> String {
        self.0.transcript(Lang::from_tag(lang).unwrap_or_default())
    }
}

fn read_seed(typed: &str) -> Result<u64, Refusal> {
    typed.trim().parse().map_err(|_| Refusal(tr!("the seed must be a whole number from 0 to 2^64-1")))
}

/// The options that carry over to the next game: no set-up position, and no stake.
#[wasm_bindgen(js_name = lastingOptions, unchecked_return_type = "data.Options")]
pub fn lasting_options(
    game: &str,
    #[wasm_bindgen(unchecked_param_type = "data.Options")] options: &Data,
) -> Result<Data, Refusal> {
    let chosen = NewGame { options: from_data(options)?, ..NewGame::default() };
    Ok(to_data(&chosen.lasting(catalog().get(game)?).options))
}

/// The clocks that the form offers.
#[wasm_bindgen(js_name = usualClocks)]
pub fn usual_clocks() -> Vec<String> {
    TimeControl::USUAL.map(str::to_owned).to_vec()
}

/// A time as a clock shows it.
#[wasm_bindgen(js_name = clockFace)]
pub fn clock_face(ms: f64) -> String {
    teban_engine::record::clock_face(ms as u64)
}
