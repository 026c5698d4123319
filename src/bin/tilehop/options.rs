//! The groups of options that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::TryRng;
use tilehop::{Board, Cell, Error, Format, Library, Order, Reader, Request, Size};

use crate::exit::say;

/// Takes the name of one of `formats`.
pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(formats.iter().map(|format| format.name())).try_map(|name| name.parse())
}

/// Takes a `NonZero` number.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "give a whole number, at least 1 and under 2^64")
}

#[derive(Clone, Copy)]
pub enum Seed {
    Given(u64),
    Random,
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "random" => Ok(Self::Random),
            _ => text
                .parse()
                .map(Self::Given)
                .map_err(|_| "a seed is `random`, or a whole number from 0 to 2^64 - 1"),
        }
    }
}

#[derive(clap::Args)]
pub struct Seeding {
    /// Fixes every random choice; `random` draws a seed and reports it
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true)]
    seed: Seed,
}

impl Seeding {
    pub fn seed(&self) -> anyhow::Result<u64> {
        let Seed::Given(seed) = self.seed else {
            let seed = rand::rngs::SysRng
                .try_next_u64()
                .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give a number"))?;
            say(format_args!("seed {seed}"));
            return Ok(seed);
        };
        Ok(seed)
    }
}

#[derive(clap::Args)]
pub struct Ends {
    /// The cell of step 1, counted from 1,1 at the top left
    #[arg(long, value_name = "R,C")]
    pub start: Option<Cell>,
    /// The cell of the last step
    #[arg(long, value_name = "R,C")]
    pub end: Option<Cell>,
    /// The last cell must be a hop from the first
    #[arg(long)]
    pub closed: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OrderName {
    Auto,
    Search,
    Snake,
}

/// With the size, these alone decide the tour.
#[derive(clap::Args)]
pub struct TourOptions {
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    seeding: Seeding,
    /// How blocks are ordered: by a search, or by a snake that needs no memory
    #[arg(long, value_enum, default_value_t = OrderName::Auto)]
    order: OrderName,
    /// Take every 5x5 block from this tile library
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
}

impl TourOptions {
    pub fn request(&self, size: Size) -> anyhow::Result<Request> {
        let order = match self.order {
            OrderName::Auto => Order::Auto,
            OrderName::Search => Order::Search,
            OrderName::Snake => Order::Snake,
        };
        let Ends { start, end, closed } = self.ends;
        let request =
            Request::new(size).start(start).end(end).closed(closed).seed(self.seeding.seed()?).order(order);
        Ok(match &self.tiles {
            Some(path) => request.tiles(read(path, |input| Library::read(input))?),
            None => request,
        })
    }
}

#[derive(clap::Args)]
pub struct Drawing {
    /// In a picture, draw the path as a line, with its doors picked out
    #[arg(long)]
    pub hops: bool,
    /// In an SVG picture, replay the tour
    #[arg(long)]
    pub animate: bool,
}

#[derive(clap::Args)]
pub struct BoardFile {
    /// A board in any common layout; - is standard input
    pub file: PathBuf,
    /// The character that marks a hole
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    holes: Option<char>,
    /// What steps, or the coordinates in a list of cells, are counted from
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true)]
    base: Option<String>,
    /// The board's size, where the file does not show it
    #[arg(long)]
    size: Option<Size>,
}

impl BoardFile {
    pub fn reader(&self) -> Reader {
        Reader::new().holes(self.holes).from_zero(self.base.as_ref().map(|base| base == "0")).size(self.size)
    }

    /// The file's one board.
    pub fn board(&self) -> anyhow::Result<Board> {
        read(&self.file, |input| {
            let found = self.reader().read_one(input)?;
            found.notes.iter().for_each(|note| say(format_args!("note: {note}")));
            found.into_board()
        })
    }
}

/// Runs `consume` on a file or on standard input, and names it in any error.
pub fn read<T>(path: &Path, consume: impl FnOnce(&mut dyn Read) -> Result<T, Error>) -> anyhow::Result<T> {
    if path == "-" {
        return consume(&mut io::stdin().lock()).context("standard input");
    }
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    consume(&mut file).with_context(|| path.display().to_string())
}
