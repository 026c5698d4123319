//! Answers the page's messages, over the library's public API.
//!
//! The `tilehop` binary calls [`answer`], and each WebAssembly module one half of it. It keeps no game: a message
//! brings the link of the game or tour that it is about, and the answer has the next link.

mod build;
mod link;
mod play;
mod refusal;
mod tiles;

use crate::{Cell, Format, Grade, Watch};
use link::Link;
pub use refusal::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// It leaves room for a file of 1 MiB in base64.
pub const MAX_MESSAGE_BYTES: usize = 3 << 19;

/// `web/types/messages.d.ts` has the same messages, and their answers, for the type checker.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", deny_unknown_fields)]
enum Message {
    Open { link: String },

    Shapes,
    NewGame { board: String },
    Puzzle { board: String, grade: Grade, seed: String },
    Daily { year: i16, month: i8, day: i8 },
    Read(play::Pasted),
    Act { link: String, action: play::Action },
    Coach { link: String },

    Build(build::Form),
    Map { link: String, sight: build::Sight },
    Find { link: String, place: String },

    Tiles { choice: tiles::Choice, skip: usize },
    Chain(tiles::Chain),
    OneTile { start: Option<Cell> },
}

/// The messages that ask for a file. Writing takes much code, which the static site fetches only when it is wanted.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", deny_unknown_fields)]
enum FileMessage {
    Download { link: String, format: String, window: Option<String> },
    Export { choice: tiles::Choice, format: String },
}

/// What a link holds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Opened {
    Game(play::View),
    Tour(build::Summary),
}

/// Answers a message in JSON, with JSON or with the bytes of a download. The work is bounded, and `watch`
/// can end it sooner.
pub fn answer(message: &[u8], watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    parse(message).map_or_else(|_| answer_screen(message, watch), |message| write_file(message, watch))
}

/// The half of [`answer`] that gives downloads.
pub fn answer_file(message: &[u8], watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    write_file(parse(message)?, watch)
}

/// The half of [`answer`] that gives JSON.
pub fn answer_screen(message: &[u8], watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    match parse(message)? {
        Message::Open { link } => json(match link.parse()? {
            Link::Game(saved) => Opened::Game(play::History::resume(saved)?.view()),
            Link::Tour(recipe) => Opened::Tour(build::summary(&recipe)?),
        }),

        Message::Shapes => json(play::shapes()?),
        Message::NewGame { board } => json(play::new_game(&board)?.view()),
        Message::Puzzle { board, grade, seed } => {
            json(play::puzzle(&board, grade, parse_seed(&seed)?, watch)?.view())
        }
        Message::Daily { year, month, day } => json(play::daily(year, month, day, watch)?.view()),
        Message::Read(pasted) => json(pasted.read()?),
        Message::Act { link, action } => json(action.apply(game(&link)?, watch)?),
        Message::Coach { link } => json(play::coach(&game(&link)?, watch)?),

        Message::Build(form) => json(build::summary(&form.recipe()?)?),
        Message::Map { link, sight } => json(sight.map(&recipe(&link)?)?),
        Message::Find { link, place } => json(build::find(&recipe(&link)?, &place)?),

        Message::Tiles { choice, skip } => json(choice.gallery(skip)?),
        Message::Chain(chain) => json(chain.view()?),
        Message::OneTile { start } => json(tiles::one_tile(start)?),
    }
}

fn write_file(message: FileMessage, watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    match message {
        FileMessage::Download { link, format, window } => {
            let format: Format = format.parse()?;
            match link.parse()? {
                Link::Game(saved) => play::History::resume(saved)?.download(format),
                Link::Tour(recipe) => build::download(&recipe, format, optional(window.as_deref())?, watch),
            }
        }
        FileMessage::Export { choice, format } => choice.export(format.parse()?),
    }
}

fn parse<T: DeserializeOwned>(message: &[u8]) -> Result<T, Refusal> {
    if message.len() > MAX_MESSAGE_BYTES {
        return Err(Refusal::new("that is too large for the page"));
    }
    serde_json::from_slice(message)
        .map_err(|error| Refusal::new(format!("the page's message is not understood: {error}")))
}

fn json(answer: impl Serialize) -> Result<Vec<u8>, Refusal> {
    serde_json::to_vec(&answer).map_err(Refusal::new)
}

fn game(link: &str) -> Result<play::History, Refusal> {
    match link.parse()? {
        Link::Game(saved) => play::History::resume(saved),
        Link::Tour(_) => Err(Refusal::new("this link holds a tour, and not a game")),
    }
}

fn recipe(link: &str) -> Result<link::Recipe, Refusal> {
    match link.parse()? {
        Link::Tour(recipe) => Ok(recipe),
        Link::Game(_) => Err(Refusal::new("this link holds a game, and not a tour")),
    }
}

/// The value of a field that may be left blank.
fn optional<T: std::str::FromStr>(field: Option<&str>) -> Result<Option<T>, T::Err> {
    field.map(str::trim).filter(|text| !text.is_empty()).map(str::parse).transpose()
}

/// Seeds travel as text, because JavaScript rounds integers above 2^53.
fn parse_seed(field: &str) -> Result<u64, Refusal> {
    let seed = optional(Some(field))
        .map_err(|_| Refusal::new(format!("a seed is a whole number from 0 to {}", u64::MAX)))?;
    Ok(seed.unwrap_or(0))
}
