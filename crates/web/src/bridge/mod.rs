//! What the page calls. Every export answers in JSON, and throws a [`Refusal`].

mod extras;
mod opening;
mod playing;
mod statistics;
mod studying;
mod thinking;

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use teban_engine::{Catalog, Error, Text};
use wasm_bindgen::prelude::*;

static CATALOG: OnceLock<Catalog> = OnceLock::new();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);

    /// Milliseconds on a clock that never goes back.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Defined by the worker only.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// Makes `catalog` the page's games.
pub fn install(catalog: Catalog) {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    CATALOG.get_or_init(|| catalog);
}

fn catalog() -> &'static Catalog {
    CATALOG.get_or_init(Catalog::new)
}

/// Why a call changed nothing. The page receives it as the JSON of a [`Text`].
pub struct Refusal(Text);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(error.message().clone())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        to_json(&refusal.0).into()
    }
}

/// JSON for the page, or a refusal.
type Answer = Result<String, Refusal>;

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what the page is told has only string keys")
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(|error| Refusal(error.to_string().into()))
}

/// Each game with its opponents.
#[wasm_bindgen]
pub fn games() -> String {
    let describe = |entry: &teban_engine::Entry| json!({ "info": entry.info(), "opponents": entry.opponents().collect::<Vec<_>>(), "extras": entry.extras() });
    to_json(&catalog().entries().iter().map(describe).collect::<Vec<_>>())
}
