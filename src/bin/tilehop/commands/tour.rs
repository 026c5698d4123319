use std::num::NonZero;
use std::str::FromStr;

use anyhow::bail;
use tilehop::{Batch, Builder, Format, Output, Request, Watch, Window};

use crate::bar::Bar;
use crate::destination::{Destination, hold_back};
use crate::exit::Status;
use crate::options::{
    Batching, Drawing, TourOptions, format_among, positive, stated_format, with_tour_styles,
};

/// Tours that each take more than this are never held back from a pipe, since a few could fill the temporary folder.
const MAX_HELD_TOUR_BYTES: u128 = 1 << 30;

/// Build a tour of any rectangle or shape, or say why there is none
#[derive(clap::Args)]
#[command(
    mut_arg("style", with_tour_styles),
    after_help = "\
Examples:
  tilehop tour 10 --start 5,5 --closed
  tilehop tour 10 --format blocks
  tilehop tour 20 --seed random --hops -o tour.svg
  tilehop tour 100 --order hilbert --blocks -o tour.png
  tilehop tour 200 --shape logo.png --fit -o logo.svg
  tilehop tour 40 --symmetry quarter --style line --width 180mm -o plot.svg
  tilehop tour 10 --mix -n 10000 -o tours.csv
  tilehop tour 10000 -o tour.npy
  tilehop tour 1000000000 --window 1,1..5,3"
)]
pub struct Args {
    #[command(flatten)]
    options: TourOptions,
    #[command(flatten)]
    batching: Batching,
    /// Print a JSON object for each tour
    #[arg(long)]
    json: bool,
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(Format::ALL))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    /// Write only the cells between two corners
    #[arg(long, value_name = "R,C..R,C")]
    window: Option<Window>,
    /// Write only the I-th of N slices of whole rows
    #[arg(long, value_name = "I/N", conflicts_with = "count")]
    shard: Option<Shard>,
    /// Use up to N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    drawing: Drawing,
    /// In a picture, draw the ordering of the blocks as a line with arrows
    #[arg(long)]
    blocks: bool,
    /// In a picture, draw the doors between the blocks, without the other hops
    #[arg(long)]
    doors: bool,
}

#[derive(Clone, Copy)]
struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, count)| {
                Some(Self {
                    index: index.parse().ok()?,
                    count: count.parse().ok()?,
                })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("a shard is I/N, with I from 1 to N, such as 2/8")
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.shard.is_some() && self.options.seeding.is_random() {
            bail!(
                "with --seed random, each shard would be of another tour; give them all one number"
            );
        }
        let deadline = self.options.start_deadline();
        let batch = self.batching.batch()?;
        let stated = stated_format(self.json, self.format);
        let format = match batch {
            Some(_) => self.destination.format_of_several(stated, Format::Grid)?,
            None => self.destination.format(stated, Format::Grid)?,
        };
        let (request, seed) = self.options.request()?;
        let size = request.size();
        let whole = self.window.unwrap_or(size.into());
        if !size.contains(whole.bottom_right()) {
            bail!(
                "the window {whole} overhangs the {} board, which is {}",
                size,
                Window::from(size)
            );
        }
        let window = match self
            .shard
            .map(|Shard { index, count }| whole.shard(index, count))
        {
            None => self.window,
            Some(Some(shard)) => Some(shard),
            // With more shards than rows, the empty ones still concatenate to the whole.
            Some(None) if matches!(format, Format::Grid | Format::Csv) => {
                self.options.build(&request, seed, deadline)?;
                return self.destination.write(|_| Ok(())).map(|()| Status::Yes);
            }
            Some(None) => bail!(
                "this shard has no rows to write as {format}; use at most {} shards",
                whole.size().rows()
            ),
        };
        self.destination.admit(
            window.unwrap_or(whole).size(),
            "write it with -o FILE, or see a part with --window 1,1..10,10",
        )?;

        let bar = Bar::new("cells");
        if self.destination.is_terminal() {
            bar.hide();
        }
        // It shows the search for a batch's first tour, until there is output to count.
        let search_bar = Bar::new("checks");
        let progress = |done: u64, total: u64| {
            search_bar.hide();
            bar.show(done, total);
        };
        let is_late = || deadline.has_passed();
        let output = self
            .drawing
            .output(format)
            .window(window)
            .threads(self.threads.map_or(0, NonZero::get))
            .colour(self.destination.takes_colour())
            .blocks(self.blocks)
            .doors(self.doors)
            .watch(Watch::new().progress(&progress).cancel_if(&is_late));
        self.destination
            .check_room(output.least_bytes(&request, batch.map_or(1, Batch::count)))?;
        output.check(size, batch.map_or(1, Batch::count))?;
        if let Some(batch) = batch {
            let searching = |done: u64, total: u64| search_bar.show(done, total);
            let watch = Watch::new().progress(&searching).cancel_if(&is_late);
            let builder = deadline.limit(&Builder::new(&request).watch(watch));
            self.options.shaping.fit(&builder, &search_bar)?;
            if self.destination.is_terminal() {
                search_bar.hide();
            }
            if format == Format::Npy {
                self.write_npy_batch(output, &request, &builder, batch)?;
            } else {
                self.destination
                    .write_several(|out| output.write_batch(&builder, batch, out))?;
            }
        } else {
            self.destination.write(|out| {
                output.write_tour(&self.options.build(&request, seed, deadline)?, out)
            })?;
        }
        Ok(Status::Yes)
    }

    /// An npy header counts the tours that follow it, so it must be corrected if the batch ends short.
    ///
    /// After `> FILE` that is done in place. A pipe cannot go back, so a batch that may end short is held back from it
    /// until the count is known. A file that `-o` names needs neither, since only a whole batch replaces it.
    fn write_npy_batch(
        &self,
        output: Output<'_>,
        request: &Request,
        builder: &Builder<'_>,
        batch: Batch,
    ) -> anyhow::Result<()> {
        let is_held_back = self.destination.is_stream()
            && self.options.may_end_short(request.size(), &self.batching)
            && output.least_bytes(request, 1) <= MAX_HELD_TOUR_BYTES;
        self.destination.write_several(|out| {
            if let Some(stdout) = self.destination.seekable_stdout() {
                output.write_batch_seekable(builder, batch, stdout.as_file())
            } else if is_held_back {
                hold_back(out, |spool| {
                    output.write_batch_seekable(builder, batch, spool)
                })
            } else {
                output.write_batch(builder, batch, out)
            }
        })
    }
}
