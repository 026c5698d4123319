//! The command line. It parses the arguments, calls the library, and reports the result.
//!
//! Each command in `commands/` is a clap struct with a `run` method, which returns the exit status.
//! Results go to a `destination/`, and everything else to standard error. An error comes back here,
//! and `exit.rs` words it.
//!
//! clap makes the help from the doc comments of the commands and of their fields. So those comments
//! are written for users, and to edit one changes the program's output. `help.rs` lays it out.

mod advice;
mod bar;
mod commands;
mod conditions;
mod deadline;
mod destination;
#[cfg(windows)]
mod double_click;
mod exit;
mod help;
mod input;
mod options;
mod server;
mod signals;
#[cfg(windows)]
mod win32;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::{
    at, count, draw, manual, orderings, play, puzzle, simulate, solve, tiles, tour, verify,
};
use exit::Status;

/// Tours of the 1-to-100 game: number every cell of a grid, each step 3 cells from the last along
/// a row or column, or 2 along a diagonal
#[derive(Parser)]
#[command(name = "tilehop", version, max_term_width = 100, after_help = HELP)]
// Otherwise the help would name the program by its file, which is `tilehop.exe` on Windows.
#[command(bin_name = "tilehop")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// The text that follows the list of commands in `tilehop --help`.
const HELP: &str = "\
Exit codes:
  0 yes or done; 1 no; 2 bad usage, bad input or a limit; 3 undecided

Examples:
  tilehop play                      play in the browser
  tilehop tour                      a tour of 10x10
  tilehop tour 23x37 -o tour.svg    any rectangle, as a picture
  tilehop solve game.txt            could this game have been won?";

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Tour(tour::Args),
    At(at::Args),
    Orderings(orderings::Args),
    Tiles(tiles::Args),
    Verify(verify::Args),
    Draw(draw::Args),
    Solve(solve::Args),
    Puzzle(puzzle::Args),
    Count(count::Args),
    Simulate(simulate::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn main() -> ExitCode {
    signals::fail_at_limits();
    #[cfg(windows)]
    if double_click::has_started_us() {
        return double_click::play();
    }
    let status = match parse_arguments() {
        Ok((cli, matches)) => run(cli.command, &matches)
            .unwrap_or_else(|error| exit::report(&error, &conditions::given(&matches))),
        Err(error) => exit::report_usage(&error),
    };
    status.into()
}

/// Parses the process's arguments. The raw matches are returned too, since only they know which
/// options were typed, and in what order.
fn parse_arguments() -> Result<(Cli, ArgMatches), clap::Error> {
    let matches = ignoring_case(Cli::command()).try_get_matches()?;
    let cli = Cli::from_arg_matches(&matches)?;
    Ok((cli, matches))
}

/// Makes every option that has a list of possible values, in `command` and its subcommands, accept
/// them in upper or lower case.
fn ignoring_case(command: clap::Command) -> clap::Command {
    let ignore_case = |arg: clap::Arg| {
        let takes_values = arg.get_action().takes_values();
        arg.ignore_case(takes_values)
    };
    command.mut_args(ignore_case).mut_subcommands(ignoring_case)
}

/// Checks that the output can safely be written, and then runs `command`. `matches` are the raw
/// arguments that it was parsed from.
fn run(command: Command, matches: &ArgMatches) -> anyhow::Result<Status> {
    destination::check(matches)?;
    match command {
        Command::Play(args) => args.run(),
        Command::Tour(args) => args.run(),
        Command::At(args) => args.run(matches.subcommand_matches("at").unwrap_or(matches)),
        Command::Orderings(args) => args.run(),
        Command::Tiles(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Draw(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Puzzle(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    }
}
