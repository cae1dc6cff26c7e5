//! Files in any format, in and out.

use serde::Serialize;
use teban_engine::Text;
use teban_engine::formats::{Format, Reader, encodings};
use teban_engine::session::study::StudySession;
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Data, Refusal, catalog, from_data, to_data};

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

/// The encodings that a menu offers, each with the people who use it.
#[wasm_bindgen(js_name = listEncodings, unchecked_return_type = "[string, data.Text][]")]
pub fn list_encodings() -> Data {
    to_data(&encodings())
}

/// Reads a file's game at `index`, with the options that it leaves out taken from `options`. An
/// `encoding` that is not empty overrules the file's.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(
    bytes: &[u8],
    name: &str,
    index: usize,
    #[wasm_bindgen(unchecked_param_type = "data.Options")] options: &Data,
    encoding: &str,
) -> Result<Reading, Refusal> {
    let reader = Reader::new(catalog()).options(from_data(options)?);
    let reader = if encoding.is_empty() { reader } else { reader.encoding(encoding) };
    let document = reader.open_named(bytes, name)?;
    let (game, notes, error) = match document.game(index) {
        Ok(opened) => (Some(opened.game), opened.notes, None),
        Err(refusal) => (refusal.beginning.map(|game| *game), refusal.notes, Some(refusal.error.message().clone())),
    };
    let moves = game.as_ref().map_or(0, |game| game.line().len());
    Ok(Reading { format: document.format(), count: document.count(), notes, error, moves, game: game.map(PageMatch) })
}

#[wasm_bindgen(js_class = Match)]
impl PageMatch {
    /// Whether it is a game to study and not one to play on in: it was shared from the analysis
    /// board, has comments or marks, or has ended and has variations.
    #[wasm_bindgen(js_name = isAnnotated)]
    pub fn is_annotated(&self) -> bool {
        let record = self.0.record();
        let has_ended = record.result.is_some_and(|result| !result.scores.is_empty());
        let is_written = !record.comments.is_empty() || !record.annotations.is_empty();
        StudySession::is_shared(&self.0) || is_written || (has_ended && !record.variations.is_empty())
    }
}

#[wasm_bindgen]
impl Reading {
    /// All that is known of it but the game.
    #[wasm_bindgen(unchecked_return_type = "data.FileSummary")]
    pub fn about(&self) -> Data {
        to_data(self)
    }

    /// The game, or after an error its valid beginning. It is given once.
    pub fn take(&mut self) -> Option<PageMatch> {
        self.game.take()
    }
}

/// A match as a file.
#[wasm_bindgen]
pub struct ExportedFile(teban_engine::formats::Exported);

#[wasm_bindgen]
impl ExportedFile {
    /// Writes a match in the format with this id.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &PageMatch, format: &str) -> Result<ExportedFile, Refusal> {
        let format = Format::from_name(format).ok_or_else(|| Refusal(format!("no format {format}").into()))?;
        Ok(ExportedFile(format.export(&game.0)?))
    }

    /// What the format could not hold.
    #[wasm_bindgen(unchecked_return_type = "data.Text[]")]
    pub fn notes(&self) -> Data {
        to_data(&self.0.notes)
    }

    /// The file's content. Nothing may be asked after it.
    #[wasm_bindgen(js_name = intoBytes, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
}
