//! Plays random games, fast: from a start, uniformly random legal hops until none is left.
//!
//! Three ideas make a hop cheap.
//!
//! **Lanes.** Each hop depends on the one before, so one game leaves most of a core idle. We play
//! four games at once, each in its own *lane* with its own board. In one *turn*, every lane hops.
//!
//! **Padding.** The lanes' boards lie in one array, one below another, and an index into them is a
//! *place*. Rows are always [`STRIDE`] places apart, so each hop is a constant offset. The padding
//! around the boards is marked as taken, so a hop off an edge needs no test of its own. A hop off
//! the left edge lands in the padding at the end of the row above.
//!
//! ```text
//! # # # # # # # # # #      3 rows of padding
//! . . . . . # # # # #  ┐
//! . . . . . # # # # #  ┘   the board of lane 0; place 0 is its top left cell
//! # # # # # # # # # #      3 rows of padding
//! . . . . . # # # # #  ┐
//! . . . . . # # # # #  ┘   the board of lane 1, and so on
//! <──── STRIDE ─────>
//! ```
//!
//! **Sets of hops.** The legal hops from a place are a byte, with a bit for each of the eight hops.
//! A free place stores all eight bits, each in a byte of its own, and a taken place stores zeros.
//! To find the legal hops, we read byte `h` of the place where hop `h` lands, and `or` the eight
//! bytes together, with no shift or comparison. A table then gives that set's offsets to draw from.

use std::ops::Range;

use crate::base::hop::{HOPS, REACH};
use crate::support::seed::Dice;
use crate::{Cell, Error, Size};

/// The longest side of a board on which random games can be played.
pub(super) const MAX_SIDE: u32 = 1000;

/// The distance from a cell to the cell below it, in the array in which random games are played. It
/// is the same for every board, so that every hop is a constant offset, and it leaves padding after
/// even the longest row.
const STRIDE: usize = (MAX_SIDE + REACH) as usize;

/// The number of entries of padding before the first board, in the array in which random games are
/// played. It is also the furthest that a hop can go in that array, in either direction.
const TOP_PADDING: usize = REACH as usize * STRIDE;

/// The number of random games that one thread plays at once, each on a board of its own, to keep a
/// core busy.
const LANES: usize = 4;

/// The number of cells that can be cleared row by row in the time that it takes to clear one cell
/// along a game's path. It decides which of the two ways empties the board after a random game.
const CELLS_PER_SCATTERED_WRITE: usize = 4;

/// Says whether a cell of a random game is free, in a form that is quick to gather into a set of
/// legal hops. Byte `h` is `1 << h` if the cell is free, and otherwise 0. It is the byte that is
/// read to test whether hop number `h` can land on the cell.
type Mark = [u8; HOPS.len()];
const FREE: Mark = [1, 2, 4, 8, 16, 32, 64, 128];
const TAKEN: Mark = [0; HOPS.len()];

/// The hops of one set of legal hops, listed so that a random game can draw one.
///
/// The alignment makes its size a power of two, which makes a table of them quick to index.
#[repr(align(32))]
struct HopList {
    /// The offset of each hop in a player's array. Only the first `count` entries are used.
    offsets: [i16; HOPS.len()],
    /// The number of hops, but 1 for the empty set. The lanes draw from one random word, and
    /// drawing a number below 0 would leave that word 0 for the other lanes.
    count: u16,
}

impl HopList {
    /// Lists the hops of `set`, in which bit `h` stands for hop number `h`.
    fn of_set(set: usize) -> Self {
        let mut offsets = [0; HOPS.len()];
        let members = (0..HOPS.len()).filter(|hop| set >> hop & 1 == 1);
        for (entry, hop) in offsets.iter_mut().zip(members) {
            *entry = offset(HOPS[hop]) as i16;
        }
        Self {
            offsets,
            count: set.count_ones().max(1) as u16,
        }
    }
}

/// A random game that has just ended, as a view of its player's history.
pub(crate) struct Playout<'a> {
    /// The player's ring buffer of the place where each lane stood at each turn.
    history: &'a [[u32; LANES]],
    /// Which of the player's simultaneous games this was.
    lane: usize,
    /// The player's turns that the game took, one for each step.
    turns: Range<usize>,
    /// The number of rows of the board.
    rows: u32,
}

impl Playout<'_> {
    /// The number of steps in the game.
    pub(crate) fn len(&self) -> usize {
        self.turns.len()
    }

    /// The game's cells, in step order.
    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.places().map(|place| Cell {
            y: place / STRIDE as u32 % (self.rows + REACH),
            x: place % STRIDE as u32,
        })
    }

    /// The game's cells in step order, each as its place in the player's array of boards.
    fn places(&self) -> impl Iterator<Item = u32> {
        self.turns
            .clone()
            .map(|turn| self.history[turn & (self.history.len() - 1)][self.lane])
    }
}

/// Plays random games on boards of one size, several at a time, and uses its boards over and over.
pub(crate) struct Player {
    size: Size,
    /// The boards of all the lanes, one below another, with padding around them. The mark of place
    /// `p` is at index `TOP_PADDING + p`.
    boards: Vec<Mark>,
    /// The place where each lane stood at each turn. This is a ring buffer, whose length is a power
    /// of two and at least that of the longest possible game.
    history: Vec<[u32; LANES]>,
    /// The list of hops for each set of legal hops, indexed by the set's bits.
    hop_lists: Box<[HopList; 1 << HOPS.len()]>,
}

impl Player {
    /// A player for boards of `size`, whose sides must be at most [`MAX_SIDE`].
    pub(crate) fn new(size: Size) -> Self {
        let mut boards = vec![TAKEN; TOP_PADDING + LANES * places_per_lane(size) + 1];
        for lane in 0..LANES {
            free_whole_board(&mut boards[TOP_PADDING..], size, lane);
        }
        Self {
            size,
            boards,
            history: vec![[0; LANES]; size.len().next_power_of_two()],
            hop_lists: Box::new(std::array::from_fn(HopList::of_set)),
        }
    }

    /// Plays `games` games, each from `start` or else from a uniformly random cell, and shows each
    /// to `visit` as it ends. If `visit` fails, the player must not be used again.
    pub(crate) fn play(
        &mut self,
        games: u64,
        start: Option<Cell>,
        mut dice: Dice,
        mut visit: impl FnMut(Playout<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = self.size;
        let first_place = |lane: usize, dice: &mut Dice| {
            let cell = match start {
                Some(cell) => cell,
                None => size.cell(dice.below(size.len())),
            };
            place_of(size, lane, cell)
        };
        let mut places: [usize; LANES] = std::array::from_fn(|lane| first_place(lane, &mut dice));
        // Each lane has its own share of the games, since stopping at a total would favour short
        // ones. A lane that has played its share plays on, but those games are not shown.
        let mut games_owed: [u64; LANES] =
            std::array::from_fn(|lane| (games + lane as u64) / LANES as u64);
        let mut turn = 0;
        let mut first_turns = [0; LANES];
        while games_owed != [0; LANES] {
            let is_stuck = self.hop_until_stuck(&mut places, &mut turn, &mut dice);
            for lane in (0..LANES).filter(|&lane| is_stuck[lane]) {
                let game = self.end_game(lane, first_turns[lane]..turn);
                if games_owed[lane] > 0 {
                    games_owed[lane] -= 1;
                    visit(game)?;
                }
                places[lane] = first_place(lane, &mut dice);
                first_turns[lane] = turn;
            }
        }
        // The unfinished games are abandoned, so that the next call finds the boards empty.
        for (lane, first_turn) in first_turns.into_iter().enumerate() {
            self.end_game(lane, first_turn..turn);
        }
        Ok(())
    }

    /// Makes random hops in all the simultaneous games, or *lanes*, until at least one has no legal
    /// hop, and returns which are stuck. It updates `places`, the index of each lane's cell, and
    /// `turn`, which counts the rounds of hops. A stuck lane needs a new place before the next
    /// call.
    #[inline(never)]
    fn hop_until_stuck(
        &mut self,
        places: &mut [usize; LANES],
        turn: &mut usize,
        dice: &mut Dice,
    ) -> [bool; LANES] {
        let boards = self.boards.as_mut_slice();
        let history = self.history.as_mut_slice();
        let hop_lists = &*self.hop_lists;
        loop {
            history[*turn & (history.len() - 1)] = places.map(|place| place as u32);
            *turn += 1;
            let mut choices = dice.small_choices();
            let mut legal_sets = [0; LANES];
            for (place, legal_set) in places.iter_mut().zip(&mut legal_sets) {
                // Going through `u32` shows the compiler that the sum cannot overflow.
                let first = *place as u32 as usize;
                // This slice holds every landing, and has the place's own mark in its middle.
                let around = &mut boards[first..first + 2 * TOP_PADDING + 1];
                *legal_set = (0..HOPS.len()).fold(0, |set, hop| {
                    let landing = TOP_PADDING.wrapping_add_signed(offset(HOPS[hop]));
                    set | around[landing][hop]
                });
                around[TOP_PADDING] = TAKEN;
                let hops = &hop_lists[usize::from(*legal_set)];
                // The remainder changes nothing, but saves a bounds check.
                let chosen = choices.below(hops.count) % HOPS.len();
                *place = place.wrapping_add_signed(hops.offsets[chosen].into());
            }
            if legal_sets.contains(&0) {
                return legal_sets.map(|set| set == 0);
            }
        }
    }

    /// Empties board number `lane`, one of those on which random games are played at once, and
    /// returns the game that has just ended there. `turns` are the rounds of hops that it lasted.
    fn end_game(&mut self, lane: usize, turns: Range<usize>) -> Playout<'_> {
        let game = Playout {
            history: &self.history,
            lane,
            turns,
            rows: self.size.rows,
        };
        let marks = &mut self.boards[TOP_PADDING..];
        if self.size.len() <= CELLS_PER_SCATTERED_WRITE * game.len() {
            free_whole_board(marks, self.size, lane);
        } else {
            for place in game.places() {
                marks[place as usize] = FREE;
            }
        }
        game
    }
}

/// Marks every cell of board number `lane` as free, for a new random game. `marks` holds the boards
/// of all the simultaneous games, from the first cell of the first.
#[inline]
fn free_whole_board(marks: &mut [Mark], size: Size, lane: usize) {
    let rows = marks[lane * places_per_lane(size)..].chunks_mut(STRIDE);
    for row in rows.take(size.rows as usize) {
        row[..size.cols as usize].fill(FREE);
    }
}

/// How far a hop, of `down` rows and `right` columns, moves in the array in which random games are
/// played.
const fn offset((down, right): (i32, i32)) -> isize {
    down as isize * STRIDE as isize + right as isize
}

/// The number of entries that each simultaneous random game takes in a [`Player`]'s array: a board
/// of `size`, with padding after each row and below the last.
fn places_per_lane(size: Size) -> usize {
    (size.rows + REACH) as usize * STRIDE
}

/// The index of `cell` on board number `lane`, in a [`Player`]'s array of boards for simultaneous
/// random games. It counts from the first cell of the first board.
fn place_of(size: Size, lane: usize, cell: Cell) -> usize {
    lane * places_per_lane(size) + cell.y as usize * STRIDE + cell.x as usize
}
