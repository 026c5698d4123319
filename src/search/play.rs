//! Random games: uniform legal hops until none is left.

use crate::grid::hop::{HOPS, REACH};
use crate::seed::Dice;
use crate::{Cell, Size};

/// The longest side of a board to play on.
pub(crate) const MAX_SIDE: u32 = 1000;

/// Rows lie this far apart whatever the board, which makes every hop a constant offset. Places
/// beyond the board's edges are never free, so no hop needs a test of its own.
const STRIDE: usize = (MAX_SIDE + REACH) as usize;
const ABOVE: usize = REACH as usize * STRIDE;

/// Each hop waits for the one before, so several games are played at once to keep a core busy.
const TABLES: usize = 4;

const fn offset((down, right): (i32, i32)) -> i32 {
    down * STRIDE as i32 + right
}

/// A finished game.
pub(crate) struct Game<'a> {
    places: &'a [u32],
    rows: u32,
}

impl Game<'_> {
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.places
            .iter()
            .map(|place| Cell { y: place / STRIDE as u32 % (self.rows + REACH), x: place % STRIDE as u32 })
    }
}

pub(crate) struct Player {
    size: Size,
    /// The tables' boards, one below another: 1 at `ABOVE + place` where a place is free.
    free: Vec<u8>,
    paths: [Vec<u32>; TABLES],
    /// For each set of free landings, as bits: their offsets, then how many there are.
    options: Box<[[i16; 16]; 256]>,
}

impl Player {
    pub(crate) fn new(size: Size) -> Self {
        let mut free = vec![0; TABLES * table_len(size) as usize + ABOVE + 1];
        for table in 0..TABLES {
            size.iter().for_each(|cell| free[ABOVE + place(size, table, cell) as usize] = 1);
        }
        let options = Box::new(std::array::from_fn(|set| {
            let mut options = [set.count_ones() as i16; 16];
            let members = (0..8).filter(|hop| set >> hop & 1 == 1);
            options.iter_mut().zip(members).for_each(|(slot, hop)| *slot = offset(HOPS[hop]) as i16);
            options
        }));
        Self { size, free, paths: Default::default(), options }
    }

    /// Plays `games` games from `start`, or from uniform cells, and shows each to `visit` as it ends.
    pub(crate) fn play(
        &mut self,
        games: u64,
        start: Option<Cell>,
        mut dice: Dice,
        mut visit: impl FnMut(Game<'_>),
    ) {
        let (size, free, options) = (self.size, self.free.as_mut_slice(), &*self.options);
        let begin = |table: usize, dice: &mut Dice| {
            place(size, table, start.unwrap_or_else(|| size.cell(dice.below(size.len()))))
        };
        let mut places: [u32; TABLES] = std::array::from_fn(|table| begin(table, &mut dice));
        // Each table has its own share. Stopping at a total would favour short games.
        let mut owed: [u64; TABLES] = std::array::from_fn(|table| (games + table as u64) / TABLES as u64);
        let mut unfinished = games;
        while unfinished > 0 {
            let mut choices = dice.few();
            for (table, (place, path)) in places.iter_mut().zip(&mut self.paths).enumerate() {
                let around = &mut free[*place as usize..*place as usize + 2 * ABOVE + 1];
                let is_free =
                    |hop: &(i32, i32)| usize::from(around[ABOVE.wrapping_add_signed(offset(*hop) as isize)]);
                let set = HOPS.iter().rfold(0, |set, hop| 2 * set + is_free(hop));
                around[ABOVE] = 0;
                path.push(*place);
                if set != 0 {
                    let options = &options[set % 256];
                    *place = place.wrapping_add_signed(options[choices.below(options[8] as u16) % 8].into());
                    continue;
                }
                if owed[table] > 0 {
                    (owed[table], unfinished) = (owed[table] - 1, unfinished - 1);
                    visit(Game { places: path, rows: size.rows });
                }
                wipe(free, path);
                *place = begin(table, &mut dice);
            }
        }
        self.paths.iter_mut().for_each(|path| wipe(free, path));
    }
}

fn wipe(free: &mut [u8], path: &mut Vec<u32>) {
    path.iter().for_each(|&place| free[ABOVE + place as usize] = 1);
    path.clear();
}

/// A board, and the rows that part it from the next.
fn table_len(size: Size) -> u32 {
    (size.rows + REACH) * STRIDE as u32
}

fn place(size: Size, table: usize, cell: Cell) -> u32 {
    table as u32 * table_len(size) + cell.y * STRIDE as u32 + cell.x
}
