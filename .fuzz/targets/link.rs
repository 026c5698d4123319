//! Links, as they come and with a true checksum, which the fuzzer would never find.
#![no_main]

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let data =
        BASE64_URL_SAFE_NO_PAD.encode([bytes, &crc32fast::hash(bytes).to_le_bytes()].concat());
    let game = format!("v1.game.{data}");
    let messages = [
        json!({ "ask": "open", "link": String::from_utf8_lossy(bytes) }),
        json!({ "ask": "open", "link": format!("v1.tour.{data}") }),
        json!({ "ask": "open", "link": format!("v2.tour.{data}") }),
        json!({ "ask": "open", "link": format!("v2.board.{data}") }),
        json!({ "ask": "open", "link": game }),
        json!({ "ask": "act", "link": game, "action": { "do": "redo" } }),
        json!({ "ask": "act", "link": game, "action": { "do": "undo" } }),
    ];
    messages
        .iter()
        .for_each(|message| tilehop_fuzz::ask(message.to_string().as_bytes()));
});
