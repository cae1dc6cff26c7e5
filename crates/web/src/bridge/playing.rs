//! A match, as the page holds it.

use serde::Serialize;
use teban_engine::scene::Scene;
use teban_engine::{Lang, Match, Next, Options, Outcome, Player, Record, Step, Text, Turn, text};
use wasm_bindgen::prelude::*;

use super::{Answer, Refusal, catalog, from_json, to_json};

/// A [`Match`]. Other modules may add `impl` blocks of their own.
#[wasm_bindgen(js_name = Match)]
pub struct PageMatch(pub(super) Match);

/// The moment at which an opponent was asked.
#[wasm_bindgen]
pub struct Ticket(pub(super) teban_engine::Ticket);

/// All that the page shows of one position.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    game: &'a str,
    options: &'a Options,
    seed: String,
    scene: Scene,
    next: &'static str,
    seat: Option<usize>,
    seats: Vec<Seat<'a>>,
    person: Option<usize>,
    status: Text,
    outcome: Option<Outcome>,
    last_step: Option<Step>,
    ply: usize,
    length: usize,
    can_undo: bool,
    can_redo: bool,
    assisted: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Seat<'a> {
    name: Text,
    player: &'a Player,
    player_name: Text,
}

#[wasm_bindgen(js_class = Match)]
impl PageMatch {
    /// A new match. With no players, a person sits first.
    pub fn start(
        game: &str,
        options: &str,
        players: Vec<String>,
        seed: &str,
        offer_seats: bool,
    ) -> Result<PageMatch, Refusal> {
        let seed = seed.trim().parse().map_err(|_| {
            Refusal(text!(
                "the seed must be a whole number from 0 to 2^64-1",
                "シードは0から2^64-1までの整数です",
                "种子必须是0到2^64-1之间的整数"
            ))
        })?;
        let builder = Match::builder(catalog().get(game)?).options(from_json(options)?);
        Ok(PageMatch(builder.players(players).seed(seed).offer_seats(offer_seats).build()?))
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

    /// The current position.
    pub fn view(&self) -> String {
        let game = &self.0;
        let seat = |(seat, player)| Seat {
            name: game.position().seat_name(seat),
            player,
            player_name: game.player_name(seat),
        };
        to_json(&View {
            game: game.entry().info().id,
            options: game.options(),
            seed: game.seed().to_string(),
            scene: game.scene(game.viewer()),
            next: match game.next() {
                Next::Person(_) => "person",
                Next::Opponent(_) => "opponent",
                Next::Automatic => "automatic",
                Next::ChooseSeat => "seat",
                _ => "over",
            },
            seat: match game.position().turn() {
                Turn::Seat(seat) if game.next() != Next::Over => Some(seat),
                _ => None,
            },
            seats: game.players().iter().enumerate().map(seat).collect(),
            person: game.only_person(),
            status: game.status(),
            outcome: game.outcome(),
            last_step: game.last_step(game.viewer()),
            ply: game.ply(),
            length: game.line().len(),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            assisted: game.is_assisted(),
        })
    }

    /// The steps that start from the plies `from..to`.
    pub fn steps(&self, from: usize, to: usize) -> String {
        to_json(&self.0.steps(from..to, self.0.viewer()))
    }

    /// The words for a legal move, or null.
    pub fn label(&self, id: &str) -> String {
        to_json(&self.0.position().label(id))
    }

    /// The table as text, for a screen reader.
    pub fn describe(&self) -> String {
        let scene = self.0.scene(self.0.viewer());
        to_json(&Text::build(|lang| scene.to_text(lang)))
    }

    /// See [`Match::play`].
    pub fn play(&mut self, id: &str) -> Answer {
        Ok(to_json(&self.0.play(id)?))
    }

    /// See [`Match::advance`].
    pub fn advance(&mut self) -> Answer {
        Ok(to_json(&self.0.advance()?))
    }

    /// See [`Match::ticket`].
    pub fn ticket(&self) -> Ticket {
        Ticket(self.0.ticket())
    }

    /// See [`Match::answer`].
    pub fn answer(&mut self, ticket: Ticket, id: &str) -> Answer {
        Ok(to_json(&self.0.answer(ticket.0, id)?))
    }

    /// See [`Match::choose_seat`].
    #[wasm_bindgen(js_name = chooseSeat)]
    pub fn choose_seat(&mut self, seat: usize) -> Result<(), Refusal> {
        Ok(self.0.choose_seat(seat)?)
    }

    /// See [`Match::set_player`].
    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, seat: usize, player: &str) -> Result<(), Refusal> {
        Ok(self.0.set_player(seat, player.into())?)
    }

    /// See [`Match::resign`].
    pub fn resign(&mut self, seat: usize) -> Result<(), Refusal> {
        Ok(self.0.resign(seat)?)
    }

    /// See [`Match::undo`].
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// See [`Match::redo`].
    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    /// See [`Match::seek`].
    pub fn seek(&mut self, ply: usize) {
        self.0.seek(ply);
    }

    /// See [`Match::mark_assisted`].
    #[wasm_bindgen(js_name = markAssisted)]
    pub fn mark_assisted(&mut self) {
        self.0.mark_assisted();
    }

    /// See [`Match::set_tag`].
    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, key: &str, value: &str) {
        self.0.set_tag(key, value);
    }

    /// The record's JSON.
    pub fn record(&self) -> String {
        self.0.record().to_json()
    }

    /// The record as a link.
    pub fn link(&self) -> String {
        self.0.record().to_link()
    }

    /// See [`Match::transcript`].
    pub fn transcript(&self, lang: &str) -> String {
        self.0.transcript(Lang::from_tag(lang).unwrap_or_default())
    }
}
