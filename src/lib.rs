//! This crate builds, checks, draws, solves and counts tours of the 1-to-100 game.
//!
//! The game is to write 1, 2, 3, ... in a grid until it is full. Each number goes one *hop* from
//! the last: 3 cells along a row or column, or 2 cells along a diagonal. The numbers are *steps*,
//! and a way to fill the grid is a *tour*. Rows, columns and steps all count from 1.
//!
//! To build a tour, the crate cuts the board into *blocks*, most of which are 5x5, and links a
//! small tour of each, called a *tile*. So any rectangle up to 10^9 x 10^9 gets a tour at once, or
//! the reason why it has none.
//!
//! # Where to begin
//!
//! - A [`Request`] says which tour you want. It takes a [`Size`], and perhaps a [`Cell`] to start
//!   in.
//! - A [`Tour`] is what a request builds. It holds a plan and no grid, so you can read any part of
//!   it, however large it is.
//! - An [`Output`] writes a tour as text, an array or a picture, in a [`Format`].
//! - A [`Board`] is a grid that may hold any numbers, such as a player's. [`Board::verify`] checks
//!   it against the rules.
//! - An [`Error`] says why a call failed. [`Error::NoTour`] means that no such tour exists.
//!
//! ```
//! use tilehop::{Board, Cell, Format, Output, Request, Size};
//!
//! let corner = Cell::new(1, 1);
//! let request = Request::new(Size::new(10, 10)?).start(corner).seed(7);
//! let tour = request.build()?;
//! assert_eq!(tour.step_at(corner)?, 1);
//!
//! let board = Board::try_from(&tour)?;
//! assert!(board.verify().is_complete());
//!
//! let mut csv = Vec::new();
//! Output::new(Format::Csv).write_tour(&tour, &mut csv)?;
//! # Ok::<(), tilehop::Error>(())
//! ```
//!
//! # `Request`, `Builder` and `Setter`
//!
//! - A [`Request`] **describes a tour**. It is plain data that holds everything that decides the
//!   tour, such as its size, ends, shape and seed. For one tour, [`Request::build`] is enough.
//! - A [`Builder`] **makes many tours** of one request, and does the work that they share only
//!   once. Use it also to follow, cancel or set a time limit on a long build. It has no settings
//!   that choose the tour, apart from the seed.
//! - A [`Setter`] **makes puzzles**, as a crossword's setter does. It builds a tour and takes
//!   numbers away, which leaves a [`Puzzle`] that has exactly one solution. It takes boards of up
//!   to 400 cells.
//!
//! ```
//! use tilehop::{Builder, Grade, Request, Setter, Size};
//!
//! let request = Request::new(Size::new(6, 6)?).seed(7);
//! let tour = request.build()?;
//!
//! let builder = Builder::new(&request);
//! assert_eq!(builder.build(7)?, tour);
//! assert_eq!(builder.batch(3)?.count(), 3);
//!
//! let setter = Setter::of_request(&request)?.grade(Grade::Easy);
//! let puzzle = setter.make(7)?;
//! assert!(!puzzle.board.verify().is_complete());
//! assert!(puzzle.solution.verify().is_complete());
//! # Ok::<(), tilehop::Error>(())
//! ```
//!
//! # `Order`, `Ordering` and `Orderings`
//!
//! All three concern the sequence in which a tour takes the blocks. You need none of them unless
//! you care what that sequence is.
//!
//! - An [`Order`] is **a way to choose a sequence**, such as a snake or a spiral. Give it to
//!   [`Request::order`]. The default, [`Order::Auto`], serves any request.
//! - An [`Ordering`] is **one sequence**, written out block by block. Give your own to
//!   [`Request::ordering`], or ask [`Tour::ordering`] for the one that a tour took. It has nothing
//!   to do with [`std::cmp::Ordering`].
//! - [`Orderings`] stands for **all the sequences** of a small board. It counts them, or lists each
//!   as an `Ordering`.
//!
//! ```
//! use tilehop::{Order, Ordering, Orderings, Request, Size};
//!
//! // This board has four blocks, in two rows of two.
//! let size = Size::new(10, 10)?;
//!
//! let snake = Request::new(size).order(Order::Snake).build()?;
//! assert_eq!(snake.legs().count(), 4);
//!
//! let crossed: Ordering = "1 3\n4 2".parse()?;
//! let tour = Request::new(size).ordering(crossed.clone()).build()?;
//! assert_eq!(tour.ordering()?, crossed);
//!
//! assert_eq!(Orderings::new(size).count()?, 24_u32.into());
//! # Ok::<(), tilehop::Error>(())
//! ```
//!
//! # Types for each job
//!
//! | To | Start from |
//! | --- | --- |
//! | Build a tour and read it | [`Request`], [`Tour`], [`Symmetry`] |
//! | Build many tours, or follow a long build | [`Builder`], [`Batch`] |
//! | Tour a picture or any other shape | [`Stencil`], [`Shape`] |
//! | List, choose or follow the order of the blocks | [`Orderings`], [`Ordering`], [`Leg`] |
//! | Write text, arrays and pictures | [`Output`] |
//! | List, sample or load tiles | [`Library`], [`Selection`] |
//! | Read and check a board | [`Reader`], [`Board`] |
//! | Play a game or a puzzle | [`Game`] |
//! | Finish a game or a shape, judge its hops, or count its solutions | [`Solver`] |
//! | Make a puzzle, or explain one | [`Setter`], [`Solver::explain`], [`Solver::hint`] |
//! | Make a worksheet | [`Pack`], [`Output::write_puzzles`] |
//! | Count tours, or play at random | [`Count`], [`Simulation`] |
//! | Follow or cancel long work | [`Watch`] |
//! | Word errors for your own front end | [`Message`], [`Advice`] |
//!
//! Requests, orderings, shapes, boards, games, puzzles and libraries implement serde's `Serialize`
//! and `Deserialize`. Tours, and reports such as [`Verdict`] and [`Solution`], implement only
//! `Serialize`.
//!
//! # Features
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | `cli` | It builds the `tilehop` binary, and turns on the four features below. |
//! | `pdf` | An [`Output`] can write [`Format::Pdf`]. |
//! | `languages` | An [`Output`] can write its words in a [`Language`] other than English. |
//! | `image` | [`Reader::read_stencil`] can read bitmaps, such as PNG and JPEG. |
//! | `svg` | [`Reader::read_stencil`] can read SVG drawings. |
//!
//! `cli` is the default. Set `default-features = false` to leave out the command line and its
//! dependencies. Writing SVG and PNG needs no feature. The features `page` and `netpbm` are no part
//! of the public API.
//!
//! # Examples
//!
//! The crate's folder `examples/` has six short programs. None needs a feature, an argument or an
//! input file, and each opens with the command that runs it.
//!
//! | Example | What it does |
//! | --- | --- |
//! | `first_tour` | It builds a 10x10 tour from a chosen start, prints it and checks it. |
//! | `level_maker` | It makes a game's levels as JSON, each with rocks and a solution. |
//! | `own_ordering` | It builds a tour that takes the blocks in a sequence of your own. |
//! | `giant_window` | It prints a window of 10^9 x 10^9, and looks up cells and steps. |
//! | `tile_library` | It selects tiles, exports them, reads them back and builds from them. |
//! | `plotter` | It computes a shaded picture, and draws it as one curve in SVG. |

#![forbid(unsafe_code)]

// docs/architecture.md lists these from the lowest up. Each imports only from those below it.
mod base;
mod board;
mod compose;
mod count;
mod cover;
mod mix;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
mod picture;
mod puzzle;
mod read;
mod search;
mod select;
mod shape;
mod simulate;
mod solve;
mod support;
mod tiles;
mod tour;
mod write;

pub use base::{
    Advice, Cell, Culprits, Error, Language, Message, Obstacle, Size, Symmetry, Window,
};
#[cfg(feature = "page")]
pub(crate) use base::{Phrase, phrase};
pub use board::{Board, Fault, FaultKind, Game, Shape, Square, Standing, Stencil, Verdict};
pub use compose::{Block, Leg, Order, Ordering, Request};
pub use count::{Count, Estimate, Orderings, StartCounts};
pub use num_bigint::BigUint;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use picture::use_fonts;
pub use picture::{Paper, Pen, Style, Width};
pub use puzzle::{
    Aim, Clues, Deduction, Explanation, Grade, Hint, Pack, Puzzle, ReasonKind, Setter,
};
pub use read::{Found, Ink, Reader, TileReport};
pub use select::Selection;
pub use shape::Changes;
pub use simulate::{Simulation, Tally};
pub use solve::{Completions, Moves, Outcome, Rescue, Solution, Solver, Starts};
pub use support::{Batch, Watch};
pub use tiles::{Library, Stats, Tile, Turn};
pub use tour::{Builder, StepInt, Tour};
pub use write::{BoardWriter, Format, Output};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
