//! The engine's client for rooms. Times are the page's `performance.now()`.

use qrcodegen::{QrCode, QrCodeEcc};
use teban_engine::record::TimeControl;
use teban_engine::session::room::Client;
use wasm_bindgen::prelude::*;

use super::scenes::in_words;
use super::{Data, Refusal, catalog, from_data, to_data};

/// A [`Client`]. The methods without documentation of their own are its.
#[wasm_bindgen(js_name = RoomClient)]
pub struct PageClient(Client);

#[wasm_bindgen(js_class = RoomClient)]
#[allow(missing_docs)]
impl PageClient {
    #[wasm_bindgen(constructor)]
    pub fn new(token: Option<String>, beat_ms: u32, now: f64) -> PageClient {
        PageClient(Client::new(catalog().clone(), token, beat_ms, now as u64))
    }

    #[wasm_bindgen(unchecked_return_type = "data.View | null")]
    pub fn view(&self) -> Data {
        to_data(&self.0.view())
    }

    #[wasm_bindgen(unchecked_return_type = "data.RoomView")]
    pub fn room(&self) -> Data {
        to_data(&self.0.room())
    }

    #[wasm_bindgen(unchecked_return_type = "data.Step[]")]
    pub fn steps(&self, from: usize, to: usize) -> Data {
        to_data(&self.0.steps(from..to))
    }

    /// The table as text, for a screen reader.
    #[wasm_bindgen(unchecked_return_type = "data.Text")]
    pub fn describe(&self) -> Data {
        in_words(&self.0.view().map(|view| view.scene).unwrap_or_default())
    }

    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.Command")] command: &Data,
        now: f64,
    ) -> Result<(), Refusal> {
        Ok(self.0.command(from_data(command)?, now as u64)?)
    }

    pub fn act(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.RoomAction")] action: &Data,
        now: f64,
    ) -> Result<(), Refusal> {
        Ok(self.0.act(from_data(action)?, now as u64)?)
    }

    #[wasm_bindgen(js_name = takeSeat)]
    pub fn take_seat(&mut self, token: String, now: f64) {
        self.0.take_seat(token, now as u64);
    }

    pub fn opened(&mut self, now: f64) {
        self.0.opened(now as u64);
    }

    pub fn received(&mut self, text: &str, now: f64) {
        self.0.received(text, now as u64);
    }

    pub fn closed(&mut self, now: f64) {
        self.0.closed(now as u64);
    }

    pub fn wake(&mut self, now: f64) {
        self.0.wake(now as u64);
    }

    pub fn tick(&mut self, now: f64) {
        self.0.tick(now as u64);
    }

    #[wasm_bindgen(js_name = wakeAt)]
    pub fn wake_at(&self) -> Option<f64> {
        self.0.wake_at().map(|at| at as f64)
    }

    #[wasm_bindgen(js_name = nextEffect, unchecked_return_type = "data.RoomEffect | null")]
    pub fn next_effect(&mut self) -> Data {
        to_data(&self.0.next_effect())
    }
}

/// A clock as it was typed, in the form that a server takes.
#[wasm_bindgen(js_name = readClock, unchecked_return_type = "NonNullable<data.View['clock']>")]
pub fn read_clock(typed: &str) -> Result<Data, Refusal> {
    Ok(to_data(&TimeControl::parse(typed)?))
}

/// The rows of a QR code, true where it is dark; none if the text is too long for one.
#[wasm_bindgen(js_name = qrCode, unchecked_return_type = "boolean[][]")]
pub fn qr_code(text: &str) -> Data {
    let rows = |code: QrCode| {
        let row = |y| (0..code.size()).map(|x| code.get_module(x, y)).collect::<Vec<_>>();
        (0..code.size()).map(row).collect::<Vec<_>>()
    };
    to_data(&QrCode::encode_text(text, QrCodeEcc::Medium).map(rows).unwrap_or_default())
}
