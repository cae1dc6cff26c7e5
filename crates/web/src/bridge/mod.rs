//! What the page calls. Plain data crosses as a [`Data`], whose TypeScript type each export names,
//! and a call that changes nothing throws a [`Refusal`].

mod backup;
mod extras;
mod learning;
mod library;
mod opening;
mod playing;
mod profile;
mod rooms;
mod scenes;
mod session;
mod studying;
mod thinking;

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use teban_engine::{Catalog, Entry, Error, Text};
use wasm_bindgen::prelude::*;

static CATALOG: OnceLock<Catalog> = OnceLock::new();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as data from "../types.js";"#;

#[wasm_bindgen(raw_module = "../core/refusal.js")]
extern "C" {
    #[wasm_bindgen(js_name = Refusal)]
    type PageRefusal;

    #[wasm_bindgen(constructor, js_class = Refusal)]
    fn new(text: Data) -> PageRefusal;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(json: &str) -> Data;

    #[wasm_bindgen(js_namespace = JSON, js_name = stringify)]
    fn write_json(data: &Data) -> Option<String>;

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

/// Why a call changed nothing. The page catches it as its own `Refusal`.
pub struct Refusal(Text);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(error.message().clone())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        PageRefusal::new(to_data(&refusal.0)).into()
    }
}

/// Plain JavaScript data: what JSON can hold.
type Data = JsValue;

fn to_data(value: &impl Serialize) -> Data {
    parse_json(&to_json(value))
}

fn from_data<T: DeserializeOwned>(data: &Data) -> Result<T, Refusal> {
    from_json(write_json(data).as_deref().unwrap_or("null"))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what the page is told has only string keys")
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(|error| Refusal(error.to_string().into()))
}

/// Each game with its opponents.
#[wasm_bindgen(js_name = listGames, unchecked_return_type = "data.Game[]")]
pub fn list_games() -> Data {
    let describe = |entry: &Entry| {
        json!({
            "info": entry.info(),
            "opponents": entry.opponents().collect::<Vec<_>>(),
            "extras": entry.extras(),
            "hasLesson": entry.lesson().is_some(),
        })
    };
    to_data(&catalog().entries().iter().map(describe).collect::<Vec<_>>())
}
