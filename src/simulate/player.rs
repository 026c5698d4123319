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

/// Each hop waits for the one before, so several games are played at once to keep a core busy.
const TABLES: usize = 4;

/// A place holds, for each hop that could land on it, that hop's bit. So one `or` for each landing
/// gives the set of legal hops.
type Place = [u8; 8];
const FREE: Place = [1, 2, 4, 8, 16, 32, 64, 128];
const TAKEN: Place = [0; 8];

const fn offset((down, right): (i32, i32)) -> isize {
    down as isize * STRIDE as isize + right as isize
}

/// A finished game.
pub(crate) struct Game<'a> {
    history: &'a [[u32; TABLES]],
    table: usize,
    turns: std::ops::Range<usize>,
    rows: u32,
}

impl Game<'_> {
    pub(crate) fn len(&self) -> usize {
        self.turns.len()
    }

    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.places()
            .map(|place| Cell { y: place / STRIDE as u32 % (self.rows + REACH), x: place % STRIDE as u32 })
    }

    fn places(&self) -> impl Iterator<Item = u32> {
        self.turns.clone().map(|turn| self.history[turn & (self.history.len() - 1)][self.table])
    }
}

pub(crate) struct Player {
    size: Size,
    /// The tables' boards, one below another, each place at `ABOVE` past its number.
    boards: Vec<Place>,
    /// Where each table stood at each turn: a ring that is longer than any game.
    history: Vec<[u32; TABLES]>,
    /// For each set of legal hops: their offsets, then how many there are.
    options: Box<[[i16; 16]; 256]>,
}

impl Player {
    pub(crate) fn new(size: Size) -> Self {
        let mut boards = vec![TAKEN; TABLES * table_len(size) + ABOVE + 1];
        for table in 0..TABLES {
            size.iter().for_each(|cell| boards[ABOVE + place(size, table, cell)] = FREE);
        }
        let options = Box::new(std::array::from_fn(|set| {
            // A choice among none would wipe out the randomness that the other tables share.
            let mut options = [set.count_ones().max(1) as i16; 16];
            let members = (0..8).filter(|hop| set >> hop & 1 == 1);
            options.iter_mut().zip(members).for_each(|(slot, hop)| *slot = offset(HOPS[hop]) as i16);
            options
        }));
        Self { size, boards, history: vec![[0; TABLES]; size.len().next_power_of_two()], options }
    }

    /// Plays `games` games from `start`, or from uniform cells, and shows each to `visit` as it ends.
    /// After an error the player must not be used again.
    pub(crate) fn play(
        &mut self,
        games: u64,
        start: Option<Cell>,
        mut dice: Dice,
        mut visit: impl FnMut(Game<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = self.size;
        let begin = |table: usize, dice: &mut Dice| {
            place(size, table, start.unwrap_or_else(|| size.cell(dice.below(size.len()))))
        };
        let mut places: [usize; TABLES] = std::array::from_fn(|table| begin(table, &mut dice));
        // Each table has its own share. Stopping at a total would favour short games.
        let mut owed: [u64; TABLES] = std::array::from_fn(|table| (games + table as u64) / TABLES as u64);
        let (mut turn, mut began) = (0, [0; TABLES]);
        while owed != [0; TABLES] {
            let stuck = self.hop_until_stuck(&mut places, &mut turn, &mut dice);
            for table in (0..TABLES).filter(|&table| stuck[table]) {
                let game = self.clear(table, began[table]..turn);
                if owed[table] > 0 {
                    owed[table] -= 1;
                    visit(game)?;
                }
                (places[table], began[table]) = (begin(table, &mut dice), turn);
            }
        }
        (0..TABLES).for_each(|table| _ = self.clear(table, began[table]..turn));
        Ok(())
    }

    /// Takes turns at every table until some are stuck, and says which.
    #[inline(never)]
    fn hop_until_stuck(
        &mut self,
        places: &mut [usize; TABLES],
        turn: &mut usize,
        dice: &mut Dice,
    ) -> [bool; TABLES] {
        let (boards, history, options) =
            (self.boards.as_mut_slice(), self.history.as_mut_slice(), &*self.options);
        loop {
            history[*turn & (history.len() - 1)] = places.map(|place| place as u32);
            *turn += 1;
            let (mut choices, mut sets) = (dice.small_choices(), [0; TABLES]);
            for (place, set) in places.iter_mut().zip(&mut sets) {
                // Going through `u32` shows the compiler that the sum cannot overflow.
                let corner = *place as u32 as usize;
                let around = &mut boards[corner..corner + 2 * ABOVE + 1];
                *set = (0..8)
                    .fold(0, |set, hop| set | around[ABOVE.wrapping_add_signed(offset(HOPS[hop]))][hop]);
                around[ABOVE] = TAKEN;
                let options = &options[usize::from(*set)];
                *place = place.wrapping_add_signed(options[choices.below(options[8] as u16) % 8].into());
            }
            if sets.contains(&0) {
                return sets.map(|set| set == 0);
            }
        }
    }

    /// Frees the places of the game that a table played in `turns`.
    fn clear(&mut self, table: usize, turns: std::ops::Range<usize>) -> Game<'_> {
        let (game, boards) =
            (Game { history: &self.history, table, turns, rows: self.size.rows }, &mut self.boards[ABOVE..]);
        if self.size.len() <= 4 * game.len() {
            // Whole rows are quicker than scattered places.
            let rows =
                boards[table * table_len(self.size)..].chunks_mut(STRIDE).take(self.size.rows as usize);
            rows.for_each(|row| row[..self.size.cols as usize].fill(FREE));
        } else {
            game.places().for_each(|place| boards[place as usize] = FREE);
        }
        game
    }
}

/// A board, and the rows that part it from the next.
fn table_len(size: Size) -> usize {
    (size.rows + REACH) as usize * STRIDE
}

fn place(size: Size, table: usize, cell: Cell) -> usize {
    table * table_len(size) + cell.y as usize * STRIDE + cell.x as usize
}
