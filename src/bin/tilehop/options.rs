//! The groups of options that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::TryRng;
use tilehop::{
    Batch, Builder, Cell, Error, Format, Library, Order, Ordering, Output, Paper, Request, Size,
    Style, Symmetry, Tour, Watch, Width,
};

use crate::bar::Bar;
use crate::deadline::Deadline;
use crate::exit::say;
use crate::input::read;
use crate::shaping::{Extent, Shaping};

pub const BOARD_FORMATS: &[Format] = &[
    Format::Grid,
    Format::Csv,
    Format::Table,
    Format::Json,
    Format::Path,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

pub const CHART_FORMATS: &[Format] = &[
    Format::Grid,
    Format::Csv,
    Format::Json,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

/// A random seed is below this. It then has at most 15 digits, which spreadsheets and R keep exactly.
const RANDOM_SEEDS: u64 = 1_000_000_000_000_000;

/// Takes the `name` of one of `values`.
pub fn named_among<T>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|name| name.parse())
}

pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    named_among(formats, Format::name)
}

/// The format that `--json` or `--format` asks for. They cannot both be given.
pub fn stated_format(json: bool, format: Option<Format>) -> Option<Format> {
    if json { Some(Format::Json) } else { format }
}

/// Takes a `NonZero` number.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "give a whole number, at least 1 and under 2^64")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 30 or 0.5")
}

#[derive(clap::Args)]
pub struct Batching {
    /// Make N different ones. The first is the seed's own, and each has a seed that makes it alone
    #[arg(short = 'n', value_name = "N", value_parser = positive::<NonZero<u64>>)]
    count: Option<NonZero<u64>>,
    /// Make them independent draws, which may repeat
    #[arg(long, requires = "count")]
    pub repeats: bool,
}

impl Batching {
    pub fn batch(&self) -> Result<Option<Batch>, Error> {
        let batch = self
            .count
            .map(|count| Batch::new(count.get()).repeats(self.repeats));
        batch.map_or(Ok(()), Batch::check).map(|()| batch)
    }
}

#[derive(Clone, Copy)]
pub enum Seed {
    Given(u64),
    Random,
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        // A table groups the digits of a long seed with underscores.
        let digits = text.replace('_', "");
        digits
            .parse()
            .map(Self::Given)
            .map_err(|_| "a seed is `random`, or a whole number from 0 to 2^64 - 1")
    }
}

#[derive(clap::Args)]
pub struct Seeding {
    /// Fixes every random choice; `random` draws a seed and reports it
    #[arg(
        long,
        value_name = "S",
        default_value = "0",
        allow_negative_numbers = true
    )]
    seed: Seed,
}

impl Seeding {
    pub fn is_random(&self) -> bool {
        matches!(self.seed, Seed::Random)
    }

    pub fn seed(&self) -> anyhow::Result<u64> {
        if let Seed::Given(seed) = self.seed {
            return Ok(seed);
        }
        let drawn = rand::rngs::SysRng
            .try_next_u64()
            .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give a number"))?;
        let seed = drawn % RANDOM_SEEDS;
        say(format_args!("seed {seed}"));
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

/// These alone decide the tour.
#[derive(clap::Args)]
pub struct TourOptions {
    /// One number, or ROWSxCOLS [default: 10, 5 for each block of --ordering, or a cell for each pixel of --shape]
    #[arg(allow_negative_numbers = true)]
    size: Option<Extent>,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    pub seeding: Seeding,
    /// How the blocks are put in order
    #[arg(long, default_value = "auto", value_parser = named_among(Order::ALL, Order::name))]
    order: Order,
    /// Take the blocks in this order: a grid with each block's position
    #[arg(long, value_name = "FILE", conflicts_with = "order")]
    ordering: Option<PathBuf>,
    /// Take every 5x5 block from this tile library
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// Let those tiles be turned and mirrored
    #[arg(long, requires = "tiles")]
    turn: bool,
    /// Mix the tour until no blocks show. That is a fair draw only on a plain rectangle of up to 400 cells with no side under 5
    #[arg(long)]
    mix: bool,
    /// Make a tour that looks the same after a half or a quarter turn
    #[arg(long, value_name = "TURN", value_parser = named_among(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    pub shaping: Shaping,
    /// Give up after this long, whatever the work [default: only the solver of a hard shape gives up, after 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl TourOptions {
    /// Starts the clock for `--timeout`.
    pub fn start_deadline(&self) -> Deadline {
        Deadline::start(self.timeout)
    }

    /// Whether a batch on a board of `size` could end before it has all its tours. In doubt, it could.
    pub fn may_end_short(&self, size: Size, batching: &Batching) -> bool {
        /// With this many cells to choose freely, a rectangle has more tours than any batch can keep apart.
        /// Judging by how often their draws repeat, 10x10 has billions, or 70 million with both ends chosen.
        const PLENTIFUL_CELLS: u64 = 100;
        const PLENTIFUL_CELLS_WITH_BOTH_ENDS: u64 = 200;
        /// A thinner rectangle has far fewer tours for its cells.
        const PLENTIFUL_SIDE: u32 = 10;
        /// A symmetric tour may choose as little as a quarter of its cells.
        const MOST_SECTORS: u64 = 4;

        if self.timeout.is_some() {
            return true;
        }
        if batching.repeats {
            return false;
        }
        let is_rectangle = self.shaping.shape.is_none() && self.shaping.rocks == 0;
        let is_constrained = self.tiles.is_some() || self.ordering.is_some();
        let free_cells = if self.symmetry.is_some() {
            size.cells() / MOST_SECTORS
        } else {
            size.cells()
        };
        let has_both_ends = self.ends.start.is_some() && self.ends.end.is_some();
        let plentiful_cells = if has_both_ends {
            PLENTIFUL_CELLS_WITH_BOTH_ENDS
        } else {
            PLENTIFUL_CELLS
        };
        let is_roomy =
            free_cells >= plentiful_cells && size.rows().min(size.cols()) >= PLENTIFUL_SIDE;
        !is_rectangle || is_constrained || !is_roomy
    }

    /// Builds one tour, with a progress bar if that takes long.
    pub fn build(&self, request: &Request, seed: u64, deadline: Deadline) -> Result<Tour, Error> {
        let bar = Bar::new("checks");
        let progress = |done: u64, total: u64| bar.show(done, total);
        let builder = Builder::new(request).watch(Watch::new().progress(&progress));
        self.shaping.fit(&deadline.limit(&builder), &bar)?;
        deadline.limit(&builder).build(seed)
    }

    /// The request, and its seed.
    pub fn request(&self) -> anyhow::Result<(Request, u64)> {
        if [&self.ordering, &self.tiles, &self.shaping.shape]
            .into_iter()
            .flatten()
            .filter(|&path| path == "-")
            .count()
            > 1
        {
            anyhow::bail!(
                "standard input can hold only one of the ordering, the tiles and the shape; put the others in a file"
            );
        }
        let ordering = self
            .ordering
            .as_ref()
            .map(|path| read(path, |input| Ordering::read(input)))
            .transpose()?;
        let usual = ordering
            .as_ref()
            .map(Ordering::board)
            .map_or(Size::new(10, 10), Ok)?;
        let (Ends { start, end, closed }, seed) = (&self.ends, self.seeding.seed()?);
        let mut request = self
            .shaping
            .request(self.size, usual)?
            .start(*start)
            .end(*end)
            .closed(*closed);
        request = request
            .order(self.order)
            .seed(seed)
            .turn(self.turn)
            .mix(self.mix)
            .symmetry(self.symmetry);
        if let Some(ordering) = ordering {
            request = request.ordering(ordering);
        }
        if let Some(path) = &self.tiles {
            request = request.tiles(read(path, |input| Library::read(input))?);
        }
        Ok((request, seed))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StyleName {
    Heat,
    Print,
    Line,
    Tiles,
}

/// Takes one of the `styles` that a command can draw, so that its help lists no others.
fn style_among(styles: &[StyleName]) -> impl TypedValueParser<Value = StyleName> + use<> {
    let names = styles.iter().filter_map(StyleName::to_possible_value);
    let ignore_case = true;
    PossibleValuesParser::new(names).try_map(move |name| StyleName::from_str(&name, ignore_case))
}

/// Widens `--style` for a command that draws a path.
fn with_path_styles(style: clap::Arg) -> clap::Arg {
    style
        .value_parser(style_among(&[
            StyleName::Heat,
            StyleName::Print,
            StyleName::Line,
        ]))
        .help("Cells coloured by step, or black on white; or the path alone")
}

/// Widens `--style` for a command that builds a tour, and so knows its tiles.
pub fn with_tour_styles(style: clap::Arg) -> clap::Arg {
    style
        .value_parser(style_among(StyleName::value_variants()))
        .help("Cells coloured by step, or black on white; the path alone; or the tiles apart")
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

/// The options of any picture.
#[derive(clap::Args)]
pub struct Styling {
    /// Cells coloured by step, or black on white
    #[arg(long, value_parser = style_among(&[StyleName::Heat, StyleName::Print]))]
    style: Option<StyleName>,
    /// Put this text above a picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The picture's real width, such as 180mm, 7in or 2000px
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    width: Option<Width>,
    /// In a picture, number the rows and columns
    #[arg(long)]
    labels: bool,
    /// The size of a PDF's pages
    #[arg(long, value_enum, default_value_t = PaperName::A4)]
    paper: PaperName,
}

impl Styling {
    pub fn output(&self, format: Format) -> Output<'_> {
        let style = self.style.map(|style| match style {
            StyleName::Heat => Style::Heat,
            StyleName::Print => Style::Print,
            StyleName::Line => Style::Line,
            StyleName::Tiles => Style::Tiles,
        });
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        Output::new(format)
            .style(style)
            .title(self.title.as_deref())
            .labels(self.labels)
            .width(self.width)
            .paper(paper)
    }
}

/// The options of a picture with a path in it.
#[derive(clap::Args)]
#[command(mut_arg("style", with_path_styles))]
pub struct Drawing {
    /// In a picture, draw the path as a line with arrows
    #[arg(long)]
    hops: bool,
    /// In an SVG picture, replay the tour
    #[arg(long)]
    animate: bool,
    #[command(flatten)]
    styling: Styling,
}

impl Drawing {
    pub fn output(&self, format: Format) -> Output<'_> {
        self.styling
            .output(format)
            .hops(self.hops)
            .animate(self.animate)
    }
}
