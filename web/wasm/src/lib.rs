//! Gives the page's engine to JavaScript: the half for its screens or, with the feature `files`, for its downloads.

use tilehop::{Watch, page};
use wasm_bindgen::prelude::wasm_bindgen;

/// Returns the answer's bytes, or throws the refusal as a string. Work is abandoned by ending the worker.
#[wasm_bindgen]
pub fn answer(message: &str) -> Result<Vec<u8>, String> {
    let half = if cfg!(feature = "files") {
        page::answer_file
    } else {
        page::answer_screen
    };
    half(message.as_bytes(), Watch::new()).map_err(|refusal| refusal.to_string())
}
