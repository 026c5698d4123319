//! Random games: uniform legal hops until none is left.

use crate::grid::hop::{HOPS, REACH};
use crate::seed::Dice;
use crate::{Cell, Size};

/// A board to play on, with a border of taken cells so that no hop needs a bounds test.
pub(crate) struct Player {
    stride: usize,
    /// 1 where a cell is free.
    free: Vec<u8>,
    /// Each hop as a distance from the cell `REACH` rows up, which keeps it positive.
    offsets: [usize; 8],
    /// For each set of free landings, as bits: how many there are, and their offsets.
    options: Box<[(u32, [u32; 8]); 256]>,
    path: Vec<u32>,
}

impl Player {
    pub(crate) fn new(size: Size) -> Self {
        let reach = REACH as usize;
        let stride = size.cols as usize + reach;
        let offsets = HOPS.map(|(down, right)| ((down + REACH as i32) * stride as i32 + right) as usize);
        let options = Box::new(std::array::from_fn(|set| {
            let mut chosen = [0; 8];
            let members = (0..8).filter(|hop| set >> hop & 1 == 1);
            chosen.iter_mut().zip(members).for_each(|(slot, hop)| *slot = offsets[hop] as u32);
            (set.count_ones(), chosen)
        }));
        let free = vec![0; (size.rows as usize + 2 * reach) * stride];
        let mut player = Self { stride, free, offsets, options, path: Vec::new() };
        for cell in size.iter() {
            let place = player.place(cell);
            player.free[place] = 1;
        }
        player
    }

    fn place(&self, cell: Cell) -> usize {
        (cell.y + REACH) as usize * self.stride + cell.x as usize
    }

    /// Plays one game and returns its last step.
    pub(crate) fn play(&mut self, start: Cell, dice: &mut Dice) -> usize {
        let mut place = self.place(start);
        let up = REACH as usize * self.stride;
        let free = self.free.as_mut_slice();
        for taken in self.path.drain(..) {
            free[taken as usize] = 1;
        }
        loop {
            free[place] = 0;
            self.path.push(place as u32);
            let around = &free[place - up..];
            let set = (0..8).fold(0, |set, hop| set | around[self.offsets[hop]] << hop);
            if set == 0 {
                return self.path.len();
            }
            let (count, offsets) = &self.options[usize::from(set)];
            place = place - up + offsets[dice.below(*count as usize) % 8] as usize;
        }
    }

    /// The cells of the last game, in step order.
    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        let stride = self.stride as u32;
        self.path.iter().map(move |place| Cell { y: place / stride - REACH, x: place % stride })
    }
}
