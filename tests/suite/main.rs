//! The integration tests, in one binary so that they link once.

mod checker;
mod games;
mod oracle;
mod support;

mod architecture;
mod by_hand;
mod command_line;
mod compatibility;
mod completions;
mod counting;
mod destinations;
mod formats;
mod formulas;
mod giant;
mod layouts;
mod library;
mod limits;
mod orderings;
mod own_tiles;
mod page;
mod paper;
mod pictures;
mod puzzles;
mod reading;
mod readme;
mod rectangles;
mod safety;
mod signals;
mod solving;
mod tiles;
mod variety;
