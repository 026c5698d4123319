//! Tours of the 1-to-100 game: number every cell of a grid 1, 2, 3, ..., each step 3 cells from the
//! last along a row or column, or 2 along a diagonal.
//!
//! Tours are composed from 5x5 tiles and not searched for, so any rectangle up to 10^9 x 10^9 gets
//! one at once, or the reason why it has none.
//!
//! ```
//! use tilehop::{Cell, Request, Size};
//!
//! let tour = Request::new(Size::new(10, 10)?).start(Cell::new(1, 1)).seed(7).build()?;
//! assert_eq!(tour.step_at(Cell::new(1, 1))?, 1);
//! assert_eq!(tour.path().count(), 100);
//!
//! let mut grid = [0_u32; 100];
//! tour.fill(&mut grid)?;
//! # Ok::<(), tilehop::Error>(())
//! ```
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
//! | Count tours, or play at random | [`Count`], [`Simulation`] |
//! | Follow or cancel long work | [`Watch`] |
//! | Word errors for your own front end | [`Message`], [`Advice`] |
//!
//! Cells and steps count from 1. Requests, boards, games, puzzles and libraries have both of serde's traits, and
//! tours and reports serialise.
//!
//! The default feature `cli` only builds the `tilehop` binary; turn it off to drop the command line's
//! dependencies. It also turns on `pdf`, which [`Format::Pdf`] needs, and `image` and `svg`, with which
//! [`Reader::read_stencil`] reads bitmaps and SVG drawings.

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

pub use base::{Advice, Cell, Culprits, Error, Message, Obstacle, Size, Symmetry, Window};
pub use board::{Board, Fault, FaultKind, Game, Shape, Square, Standing, Stencil, Verdict};
pub use compose::{Block, Leg, Order, Ordering, Request};
pub use count::{Count, Estimate, Orderings, StartCounts};
pub use num_bigint::BigUint;
pub use picture::{Paper, Pen, Style, Width};
pub use puzzle::{Deduction, Explanation, Grade, Hint, Puzzle, ReasonKind, Setter};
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
