//! Answers the page's messages, over the library's public API.
//!
//! The `tilehop` binary calls [`answer`], and each WebAssembly module one half of it. It keeps no game: a message
//! brings the link of the game or tour that it is about, and the answer has the next link.

mod build;
mod fields;
mod link;
mod outline;
mod play;
mod refusal;
mod tiles;

use crate::{Cell, Format, Grade, Tour, Watch};
use fields::optional;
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
    Open {
        link: String,
    },

    Shapes,
    NewGame {
        board: String,
    },
    ShapedGame {
        outline: String,
    },
    Puzzle {
        board: String,
        grade: Grade,
        seed: String,
    },
    Daily {
        year: i16,
        month: i8,
        day: i8,
    },
    Read(play::Pasted),
    Act {
        link: String,
        action: play::Action,
    },
    Coach {
        link: String,
    },

    Build(build::Form),
    Map {
        link: String,
        sight: build::Sight,
    },
    Find {
        link: String,
        place: String,
    },

    Tiles {
        choice: tiles::Choice,
        skip: usize,
    },
    Chain(tiles::Chain),
    OneTile {
        start: Option<Cell>,
    },
}

/// The messages that ask for a file, or bring a picture. Those take much code, which the static site fetches only when it is wanted.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", deny_unknown_fields)]
enum FileMessage {
    Download {
        link: String,
        format: String,
        window: Option<String>,
        #[serde(default)]
        layers: build::Layers,
    },
    Export {
        choice: tiles::Choice,
        format: String,
    },
    Trace {
        bytes: String,
        side: u32,
    },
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
    parse(message).map_or_else(
        |_| answer_screen(message, watch),
        |message| write_file(message, watch),
    )
}

/// The half of [`answer`] that gives downloads.
pub fn answer_file(message: &[u8], watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    write_file(parse(message)?, watch)
}

/// The half of [`answer`] that gives JSON.
pub fn answer_screen(message: &[u8], watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    match parse(message)? {
        Message::Open { link } => json(open(link.parse()?, watch)?),

        Message::Shapes => json(play::shapes()?),
        Message::NewGame { board } => json(play::new_game(&board)?.view()),
        Message::ShapedGame { outline } => json(play::shaped_game(&outline, watch)?),
        Message::Puzzle { board, grade, seed } => {
            json(play::puzzle(&board, grade, fields::seed(&seed)?, watch)?.view())
        }
        Message::Daily { year, month, day } => json(play::daily(year, month, day, watch)?.view()),
        Message::Read(pasted) => json(pasted.read(watch)?),
        Message::Act { link, action } => json(action.apply(game(&link)?, watch)?),
        Message::Coach { link } => json(play::coach(&game(&link)?, watch)?),

        Message::Build(form) => json(build::summary(&form.design()?, watch)?),
        Message::Map { link, sight } => json(sight.map(&tour(&link, watch)?)?),
        Message::Find { link, place } => json(build::find(&tour(&link, watch)?, &place)?),

        Message::Tiles { choice, skip } => json(choice.gallery(skip)?),
        Message::Chain(chain) => json(chain.view()?),
        Message::OneTile { start } => json(tiles::one_tile(start)?),
    }
}

fn open(link: Link, watch: Watch<'_>) -> Result<Opened, Refusal> {
    Ok(match link {
        Link::Game(saved) => Opened::Game(play::History::resume(saved)?.view()),
        Link::Board(sheet) => Opened::Game(play::open_board(&sheet)?),
        Link::Tour(design) => Opened::Tour(build::summary(&design, watch)?),
    })
}

fn write_file(message: FileMessage, watch: Watch<'_>) -> Result<Vec<u8>, Refusal> {
    match message {
        FileMessage::Download {
            link,
            format,
            window,
            layers,
        } => {
            let format: Format = format.parse()?;
            match link.parse()? {
                Link::Game(saved) => play::History::resume(saved)?.download(format),
                Link::Board(sheet) => play::download_board(&sheet, format),
                Link::Tour(design) => build::download(
                    &design.built(watch)?.tour,
                    format,
                    optional(window.as_deref())?,
                    layers,
                    watch,
                ),
            }
        }
        FileMessage::Export { choice, format } => choice.export(format.parse()?),
        FileMessage::Trace { bytes, side } => Ok(outline::traced(&bytes, side)?.into()),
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
        Link::Board(_) => Err(Refusal::new(
            "this board breaks a rule, so play on from the part that does not",
        )),
        Link::Tour(_) => Err(Refusal::new("this link holds a tour, and not a game")),
    }
}

fn tour(link: &str, watch: Watch<'_>) -> Result<Tour, Refusal> {
    match link.parse()? {
        Link::Tour(design) => Ok(design.built(watch)?.tour),
        Link::Game(_) | Link::Board(_) => {
            Err(Refusal::new("this link holds a game, and not a tour"))
        }
    }
}
