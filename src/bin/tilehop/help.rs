//! Lays out a command's help: its headings, the order of its options, and which of them `-h` shows.
//!
//! Commands share groups of options, but rank them differently: `--start` is the first thing that
//! `tour` shows, and a detail of `at`. So each command lists its own [`Section`]s, and hands them
//! to [`Layout::sections`]. It does so through [`Layout::when_needed`], so that only the command
//! that is run is laid out. Laying them all out would double the work of `tilehop tour`.
//!
//! `-h` must fit 40 lines of 80 columns. So an option that it shows has a doc comment of about one
//! line, and says any more in `long_help`.

use clap::{Arg, ArgAction, Command};

/// A heading of the help, and the options under it, in order. An option goes by its field's name.
pub struct Section {
    pub heading: &'static str,
    /// The options that both `-h` and `--help` show.
    pub common: &'static [&'static str],
    /// The options that only `--help` shows.
    pub rest: &'static [&'static str],
}

/// The sections that several commands show alike.
impl Section {
    /// Where and how a command writes its result.
    pub const OUTPUT: Self = Self {
        heading: "Output",
        common: &["output", "format"],
        rest: &["json"],
    };

    /// The options that give the board a shape, or rocks.
    pub const SHAPES: Self = Self {
        heading: "Shapes",
        common: &["shape", "fit"],
        rest: &["ink", "crop", "invert", "rocks"],
    };

    /// The options that choose the blocks' order and their tiles.
    pub const BLOCKS: Self = Self {
        heading: "Blocks and your own tiles",
        common: &[],
        rest: &["order", "ordering", "tiles", "turn"],
    };

    /// How the file of `--shape` is read, if it is text.
    pub const TYPED_SHAPE: Self = Self {
        heading: "Reading a typed shape",
        common: &[],
        rest: &["holes", "empty", "base"],
    };

    /// How the file of a board is read.
    pub const BOARD_FILE: Self = Self {
        heading: "Reading the file",
        common: &[],
        rest: &["holes", "empty", "base", "size"],
    };
}

pub trait Layout {
    /// Puts the options under the headings of `sections`. Panics if one of them does not exist.
    fn sections(self, sections: &[Section]) -> Self;

    /// Applies `change` to this command only once it is run, or its help is shown. This is clap's
    /// `defer`, whose name a `#[command]` attribute keeps for another use.
    fn when_needed(self, change: fn(Command) -> Command) -> Self;
}

impl Layout for Command {
    fn sections(mut self, sections: &[Section]) -> Self {
        for section in sections {
            for (place, id) in section.common.iter().chain(section.rest).enumerate() {
                // `mut_arg` moves the option to the end, and clap shows the headings in the order
                // of their first options.
                self = self.mut_arg(id, |arg| {
                    arg.help_heading(section.heading)
                        .display_order(place)
                        .hide_short_help(section.rest.contains(id))
                });
            }
        }
        let has_rest = sections.iter().any(|section| !section.rest.is_empty());
        self.disable_help_flag(true)
            .arg(help_flag(has_rest))
            .mut_args(with_long_help)
    }

    fn when_needed(self, change: fn(Command) -> Command) -> Self {
        self.defer(change)
    }
}

/// The option `--help`, to come last. clap's own would come first, alone under "Options".
/// `has_rest` is whether `-h` leaves any option out.
fn help_flag(has_rest: bool) -> Arg {
    let summary = if has_rest {
        "Print this summary; --help has the rest of the options"
    } else {
        "Print help"
    };
    Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help)
        .help_heading("Help")
        .help(summary)
        .long_help("Print this help, or with -h a summary.")
}

/// Gives `arg` its short help, with a full stop, as its long help if it has none. Without a long
/// help, the man page would say nothing about an option that `-h` leaves out.
fn with_long_help(arg: Arg) -> Arg {
    match (arg.get_help(), arg.get_long_help()) {
        (Some(help), None) => {
            let sentence = format!("{help}.");
            arg.long_help(sentence)
        }
        _ => arg,
    }
}
