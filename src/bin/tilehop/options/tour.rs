//! The options that decide a tour, which `tour` and `at` share, and the [`Request`] that they make.
//! They also call the `Builder` to build a single tour of that request.

use std::path::PathBuf;
use std::time::Duration;

use tilehop::{Builder, Error, Library, Order, Ordering, Request, Size, Symmetry, Tour, Watch};

use super::values::named_among;
use super::{Batching, Ends, Extent, Seeding, Shaping, default_size, seconds};
use crate::bar::Bar;
use crate::deadline::Deadline;
use crate::input::{STANDARD_STREAM, read};

/// The fewest cells at which a rectangle is taken to have more different tours than any batch can
/// ask for. Judging by how often their draws repeat, 10x10 has billions.
const PLENTIFUL_CELLS: u64 = 100;
/// The fewest cells at which a rectangle with both ends chosen is taken to have more different
/// tours than any batch can ask for. 10x10 then has only about 70 million.
const PLENTIFUL_CELLS_WITH_BOTH_ENDS: u64 = 200;

/// The least length of a rectangle's shorter side at which it is assumed to have more different
/// tours than any batch can ask for. A thinner rectangle has far fewer tours for its cells.
const PLENTIFUL_SIDE: u32 = 10;

/// The most copies of its sector that make up a symmetric tour. Only one copy is chosen freely, so
/// a board's cells are divided by this in judging whether a batch could run out of tours.
const MAX_SECTORS: u64 = 4;

/// The options that decide which tour is built. No other option changes it.
#[derive(clap::Args)]
pub struct TourOptions {
    /// The board: one number for a square, or ROWSxCOLS [default: 10]
    #[arg(allow_negative_numbers = true)]
    #[arg(long_help = "\
        Give one number for a square board, or ROWSxCOLS. The default is 10. With --shape, one \
        number is the longer side, and the default is a cell for each pixel. With --ordering, \
        the default is 5 cells for each block.")]
    size: Option<Extent>,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    seeding: Seeding,
    /// Choose the route from block to block: found by a search, row by row (snake), shuffled
    /// (random), along a Hilbert curve, or in a spiral. The last two cannot start and end just
    /// anywhere
    #[arg(long, default_value = "auto", value_parser = named_among(Order::ALL, Order::name))]
    order: Order,
    /// Take the blocks in your own order. FILE is a grid that numbers them from 1
    #[arg(long, value_name = "FILE", conflicts_with = "order")]
    ordering: Option<PathBuf>,
    /// Fill every 5x5 block with one of the tiles in FILE, such as `tilehop tiles export` writes
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// Let the tiles of --tiles be turned and mirrored
    #[arg(long, requires = "tiles")]
    turn: bool,
    /// Shuffle the tour until no 5x5 blocks show
    #[arg(long)]
    #[arg(long_help = "\
        Shuffle the tour until no 5x5 blocks show. On a plain rectangle of up to 400 cells with \
        no side under 5, tests find this a fair draw from all tours. Larger boards, shapes and \
        rocks have no such promise. It cannot go with --order, --ordering or --tiles.")]
    mix: bool,
    /// Make a tour that looks the same after a half or a quarter turn. A quarter turn needs a
    /// square board: a shape, or else one with an even side of 8 or more
    #[arg(long, value_name = "TURN", value_parser = named_among(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    shaping: Shaping,
    /// Give up after this long. Without it, only the search on a hard shape gives up, after 10
    /// seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl TourOptions {
    pub fn has_random_seed(&self) -> bool {
        self.seeding.is_random()
    }

    pub fn shaping(&self) -> &Shaping {
        &self.shaping
    }

    /// Starts the clock for `--timeout`.
    pub fn start_deadline(&self) -> Deadline {
        Deadline::start(self.timeout)
    }

    /// The request that these options make, and its seed. This reads the files that they name.
    pub fn request(&self) -> anyhow::Result<(Request, u64)> {
        self.check_standard_input()?;
        let ordering = match &self.ordering {
            Some(path) => Some(read(path, |input| Ordering::read(input))?),
            None => None,
        };
        let unstated_size = match &ordering {
            Some(ordering) => ordering.board(),
            None => default_size()?,
        };
        let seed = self.seeding.seed()?;
        let mut request = self
            .shaping
            .request(self.size, unstated_size, self.symmetry)?
            .start(self.ends.start)
            .end(self.ends.end)
            .closed(self.ends.closed)
            .order(self.order)
            .seed(seed)
            .turn(self.turn)
            .mix(self.mix);
        if let Some(ordering) = ordering {
            request = request.ordering(ordering);
        }
        if let Some(path) = &self.tiles {
            let library = read(path, |input| Library::read(input))?;
            request = request.tiles(library);
        }
        Ok((request, seed))
    }

    /// Fails if more than one of the options that name a file names standard input.
    fn check_standard_input(&self) -> anyhow::Result<()> {
        let files = [
            self.ordering.as_deref(),
            self.tiles.as_deref(),
            self.shaping.shape_file(),
        ];
        let readers = files
            .into_iter()
            .flatten()
            .filter(|&path| path == STANDARD_STREAM);
        if readers.count() > 1 {
            anyhow::bail!(
                "standard input can hold only one of the ordering, the tiles and the shape; put the others in a file"
            );
        }
        Ok(())
    }

    /// Builds the tour of `request` for `seed`, with a progress bar if that takes long.
    pub fn build(&self, request: &Request, seed: u64, deadline: Deadline) -> Result<Tour, Error> {
        let bar = Bar::new("checks");
        let progress = |done: u64, total: u64| bar.show(done, total);
        let builder = Builder::new(request).watch(Watch::new().progress(&progress));
        self.shaping.fit(&deadline.limit(&builder), &bar)?;
        deadline.limit(&builder).build(seed)
    }

    /// Whether a batch on a board of this `size` could end before it has all its tours, because the
    /// time or the different tours run out. In doubt, the answer is yes.
    pub fn may_end_short(&self, size: Size, batching: &Batching) -> bool {
        if self.timeout.is_some() {
            return true;
        }
        !batching.allows_repeats() && !self.has_plenty_of_tours(size)
    }

    /// Whether these options surely allow more different tours of a board of this `size` than any
    /// batch could ask for. The board must be a large and wide enough rectangle, with no shape,
    /// rocks, `--tiles` or `--ordering`.
    fn has_plenty_of_tours(&self, size: Size) -> bool {
        let has_holes = self.shaping.shape_file().is_some() || self.shaping.has_rocks();
        let is_constrained = self.tiles.is_some() || self.ordering.is_some();
        if has_holes || is_constrained {
            return false;
        }
        let free_cells = if self.symmetry.is_some() {
            size.cells() / MAX_SECTORS
        } else {
            size.cells()
        };
        let has_both_ends = self.ends.start.is_some() && self.ends.end.is_some();
        let plentiful_cells = if has_both_ends {
            PLENTIFUL_CELLS_WITH_BOTH_ENDS
        } else {
            PLENTIFUL_CELLS
        };
        free_cells >= plentiful_cells && size.rows().min(size.cols()) >= PLENTIFUL_SIDE
    }
}
