//! Random games: uniform legal hops until none is left.

use crate::base::hop::{HOPS, REACH};
use crate::support::seed::Dice;
use crate::{Cell, Error, Size};

/// The longest side of a board to play on.
pub(crate) const MAX_SIDE: u32 = 1000;

/// Rows lie this far apart whatever the board, which makes every hop a constant offset. Places
/// beyond the board's edges are never free, so no hop needs a test of its own.
const STRIDE: usize = (MAX_SIDE + REACH) as usize;
const ABOVE: usize = REACH as usize * STRIDE;

/// Each hop waits for the one before, so several games are played at once, each in its own *lane*, to keep a core busy.
const LANES: usize = 4;

/// A place holds, for each hop that could land on it, that hop's bit. So one `or` for each landing
/// gives the set of legal hops.
type Place = [u8; 8];
const FREE: Place = [1, 2, 4, 8, 16, 32, 64, 128];
const TAKEN: Place = [0; 8];

const fn offset((down, right): (i32, i32)) -> isize {
    down as isize * STRIDE as isize + right as isize
}

/// A finished game.
pub(crate) struct Playout<'a> {
    history: &'a [[u32; LANES]],
    lane: usize,
    turns: std::ops::Range<usize>,
    rows: u32,
}

impl Playout<'_> {
    pub(crate) fn len(&self) -> usize {
        self.turns.len()
    }

    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.places().map(|place| Cell {
            y: place / STRIDE as u32 % (self.rows + REACH),
            x: place % STRIDE as u32,
        })
    }

    fn places(&self) -> impl Iterator<Item = u32> {
        self.turns
            .clone()
            .map(|turn| self.history[turn & (self.history.len() - 1)][self.lane])
    }
}

pub(crate) struct Player {
    size: Size,
    /// The lanes' boards, one below another, each place at `ABOVE` past its number.
    boards: Vec<Place>,
    /// Where each lane stood at each turn: a ring that is longer than any game.
    history: Vec<[u32; LANES]>,
    /// For each set of legal hops: their offsets, then how many there are.
    options: Box<[[i16; 16]; 256]>,
}

impl Player {
    pub(crate) fn new(size: Size) -> Self {
        let mut boards = vec![TAKEN; LANES * lane_len(size) + ABOVE + 1];
        for lane in 0..LANES {
            size.iter()
                .for_each(|cell| boards[ABOVE + place(size, lane, cell)] = FREE);
        }
        let options = Box::new(std::array::from_fn(|set| {
            // The lanes draw from one random word, and drawing a number below 0 would leave it 0 for the others.
            let mut options = [set.count_ones().max(1) as i16; 16];
            let members = (0..8).filter(|hop| set >> hop & 1 == 1);
            options
                .iter_mut()
                .zip(members)
                .for_each(|(slot, hop)| *slot = offset(HOPS[hop]) as i16);
            options
        }));
        Self {
            size,
            boards,
            history: vec![[0; LANES]; size.len().next_power_of_two()],
            options,
        }
    }

    /// Plays `games` games from `start`, or from uniform cells, and shows each to `visit` as it ends.
    /// After an error the player must not be used again.
    pub(crate) fn play(
        &mut self,
        games: u64,
        start: Option<Cell>,
        mut dice: Dice,
        mut visit: impl FnMut(Playout<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = self.size;
        let begin = |lane: usize, dice: &mut Dice| {
            place(
                size,
                lane,
                start.unwrap_or_else(|| size.cell(dice.below(size.len()))),
            )
        };
        let mut places: [usize; LANES] = std::array::from_fn(|lane| begin(lane, &mut dice));
        // Each lane has its own share. Stopping at a total would favour short games.
        let mut owed: [u64; LANES] =
            std::array::from_fn(|lane| (games + lane as u64) / LANES as u64);
        let (mut turn, mut began) = (0, [0; LANES]);
        while owed != [0; LANES] {
            let stuck = self.hop_until_stuck(&mut places, &mut turn, &mut dice);
            for lane in (0..LANES).filter(|&lane| stuck[lane]) {
                let game = self.clear(lane, began[lane]..turn);
                if owed[lane] > 0 {
                    owed[lane] -= 1;
                    visit(game)?;
                }
                (places[lane], began[lane]) = (begin(lane, &mut dice), turn);
            }
        }
        (0..LANES).for_each(|lane| _ = self.clear(lane, began[lane]..turn));
        Ok(())
    }

    /// Takes turns in every lane until some are stuck, and says which.
    #[inline(never)]
    fn hop_until_stuck(
        &mut self,
        places: &mut [usize; LANES],
        turn: &mut usize,
        dice: &mut Dice,
    ) -> [bool; LANES] {
        let (boards, history, options) = (
            self.boards.as_mut_slice(),
            self.history.as_mut_slice(),
            &*self.options,
        );
        loop {
            history[*turn & (history.len() - 1)] = places.map(|place| place as u32);
            *turn += 1;
            let (mut choices, mut sets) = (dice.small_choices(), [0; LANES]);
            for (place, set) in places.iter_mut().zip(&mut sets) {
                // Going through `u32` shows the compiler that the sum cannot overflow.
                let corner = *place as u32 as usize;
                let around = &mut boards[corner..corner + 2 * ABOVE + 1];
                *set = (0..8).fold(0, |set, hop| {
                    set | around[ABOVE.wrapping_add_signed(offset(HOPS[hop]))][hop]
                });
                around[ABOVE] = TAKEN;
                let options = &options[usize::from(*set)];
                *place =
                    place.wrapping_add_signed(options[choices.below(options[8] as u16) % 8].into());
            }
            if sets.contains(&0) {
                return sets.map(|set| set == 0);
            }
        }
    }

    /// Frees the places of the game that a lane played in `turns`.
    fn clear(&mut self, lane: usize, turns: std::ops::Range<usize>) -> Playout<'_> {
        let (game, boards) = (
            Playout {
                history: &self.history,
                lane,
                turns,
                rows: self.size.rows,
            },
            &mut self.boards[ABOVE..],
        );
        if self.size.len() <= 4 * game.len() {
            // Whole rows are quicker than scattered places.
            let rows = boards[lane * lane_len(self.size)..]
                .chunks_mut(STRIDE)
                .take(self.size.rows as usize);
            rows.for_each(|row| row[..self.size.cols as usize].fill(FREE));
        } else {
            game.places()
                .for_each(|place| boards[place as usize] = FREE);
        }
        game
    }
}

/// A board, and the rows that part it from the next.
fn lane_len(size: Size) -> usize {
    (size.rows + REACH) as usize * STRIDE
}

fn place(size: Size, lane: usize, cell: Cell) -> usize {
    lane * lane_len(size) + cell.y as usize * STRIDE + cell.x as usize
}
