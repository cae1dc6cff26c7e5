//! Files in any format, in and out.

use serde::Serialize;
use teban_engine::Text;
use teban_engine::formats::{Format, Reader};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Answer, Refusal, catalog, from_json, to_json};

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor, catch)]
    fn new(label: &str) -> Result<TextDecoder, JsValue>;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// The browser has the tables of the legacy encodings, so the wasm need not.
fn decode(label: &str, bytes: &[u8]) -> Option<String> {
    Some(TextDecoder::new(label).ok()?.decode(bytes)).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
}

/// One game of a file, as far as it could be read.
#[wasm_bindgen]
#[derive(Serialize)]
pub struct Reading {
    format: Format,
    count: usize,
    notes: Vec<Text>,
    error: Option<Text>,
    /// The length of the line that `game` follows.
    moves: usize,
    #[serde(skip)]
    game: Option<PageMatch>,
}

/// Reads a file's game at `index`, with the options that it leaves out taken from `options`.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(bytes: &[u8], index: usize, options: &str) -> Result<Reading, Refusal> {
    let reader = Reader::new(catalog()).decoder(decode).options(from_json(options)?);
    let document = reader.open(bytes)?;
    let (game, notes, error) = match document.game(index) {
        Ok(opened) => (Some(opened.game), opened.notes, None),
        Err(refusal) => (refusal.beginning.map(|game| *game), refusal.notes, Some(refusal.error.message().clone())),
    };
    let moves = game.as_ref().map_or(0, |game| game.line().len());
    Ok(Reading { format: document.format(), count: document.count(), notes, error, moves, game: game.map(PageMatch) })
}

#[wasm_bindgen(js_class = Match)]
impl PageMatch {
    /// Whether it is a game to study and not one to play on in: it has comments, or has ended and
    /// has variations.
    #[wasm_bindgen(js_name = isAnnotated)]
    pub fn is_annotated(&self) -> bool {
        let record = self.0.record();
        let has_ended = record.result.is_some_and(|result| !result.scores.is_empty());
        !record.comments.is_empty() || (has_ended && !record.variations.is_empty())
    }
}

#[wasm_bindgen]
impl Reading {
    /// All that is known of it but the game.
    pub fn about(&self) -> String {
        to_json(self)
    }

    /// The game, or after an error its valid beginning. It is given once.
    pub fn take(&mut self) -> Option<PageMatch> {
        self.game.take()
    }
}

/// A match as the text of a file, with notes on what the format could not hold.
#[wasm_bindgen(js_name = writeFile)]
pub fn write_file(game: &PageMatch, format: &str) -> Answer {
    let format = Format::from_name(format).ok_or_else(|| Refusal(format!("no format {format}").into()))?;
    Ok(to_json(&format.write(&game.0)?))
}
