//! Gives the page's one function to JavaScript.

use wasm_bindgen::prelude::wasm_bindgen;

/// Returns the answer's bytes, or throws the refusal as a string. Work is abandoned by ending the worker.
#[wasm_bindgen]
pub fn answer(message: &str) -> Result<Vec<u8>, String> {
    tilehop::page::answer(message.as_bytes(), tilehop::Watch::new()).map_err(|refusal| refusal.to_string())
}
