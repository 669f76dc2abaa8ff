//! What the JavaScript package wraps. A failure is thrown as its message.

#![cfg(target_arch = "wasm32")]

use flipwise_engine::Monitor;
use flipwise_report::catalogue::VARIANTS;
use flipwise_report::embedding::{OpenPuzzle, message};
use flipwise_report::source::Source;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone's browser ends a page that takes much more.
const MEMORY: u64 = 512 << 20;

/// One rule.
#[wasm_bindgen]
pub struct Native(OpenPuzzle);

#[wasm_bindgen]
impl Native {
    /// The arguments are JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, String> {
        OpenPuzzle::open(json, Source::of_name, MEMORY).map(Self).map_err(|failure| message(&failure))
    }

    /// The arguments and the result are JSON.
    pub fn call(&self, name: &str, json: &str) -> Result<String, String> {
        self.0.call(name, json, &Monitor::default()).map_err(|failure| message(&failure))
    }
}

/// The names of the built-in rules.
#[wasm_bindgen]
pub fn variants() -> Vec<String> {
    VARIANTS.iter().map(|variant| variant.name.into()).collect()
}
