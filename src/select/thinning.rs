//! Keeps some of the tiles that were found: so many for each pair of ends, and one of each class.

use std::collections::HashMap;

use super::Selection;
use crate::support::seed::Seed;
use crate::{Library, Size};

/// One pair of ends, and its tiles in the seed's order. Each has its index in the library, and its class.
struct Pair {
    tiles: Vec<(usize, usize)>,
    /// No class before this tile's is free.
    next: usize,
}

/// Shares out the classes among the pairs.
struct Shares {
    pairs: Vec<Pair>,
    /// For each class, the pair that has it, and that pair's tile.
    owners: Vec<Option<(usize, usize)>>,
}

impl Selection<'_> {
    pub(super) fn thinned(&self, library: &Library) -> Library {
        let (seed, mut classes) = (Seed::new(self.seed), HashMap::new());
        let mut class = |index: usize| {
            let new = classes.len();
            if self.distinct {
                *classes
                    .entry(class_of(self.size, library.tile(index).path))
                    .or_insert(new)
            } else {
                index
            }
        };
        let pair = |(entry, exit): (u8, u8)| {
            let mut tiles: Vec<(usize, usize)> = library
                .pair(entry, exit)
                .map(|index| (index, class(index)))
                .collect();
            if self.per_pair.is_some() {
                tiles.sort_by_key(|&(index, _)| seed.word(index as u64));
            }
            Pair { tiles, next: 0 }
        };
        let mut shares = Shares {
            pairs: self.pairs().map(pair).collect(),
            owners: vec![None; library.tiles().len()],
        };
        let mut open: Vec<usize> = (0..shares.pairs.len()).collect();
        match self.per_pair {
            // The pairs take turns, so that none is left with nothing while its mirror image has two.
            Some(count) => (0..count)
                .take_while(|_| {
                    open.retain(|&pair| shares.give_one(pair, &mut Vec::new()));
                    !open.is_empty()
                })
                .for_each(drop),
            None => open
                .into_iter()
                .for_each(|pair| while shares.give_free(pair) {}),
        }
        let kept = shares
            .owners
            .into_iter()
            .flatten()
            .map(|(_, index)| library.tile(index).path.to_vec());
        Library::from_paths(self.size, kept.collect())
    }
}

impl Shares {
    fn give_free(&mut self, pair: usize) -> bool {
        let Pair { tiles, next } = &mut self.pairs[pair];
        *next += tiles[*next..]
            .iter()
            .take_while(|&&(_, class)| self.owners[class].is_some())
            .count();
        tiles
            .get(*next)
            .map(|&(index, class)| self.owners[class] = Some((pair, index)))
            .is_some()
    }

    /// Gives a pair one more class: a free one, or one whose owner can be given another. Only the eight images of a
    /// pair can want its classes, so few are ever `asked`.
    fn give_one(&mut self, pair: usize, asked: &mut Vec<usize>) -> bool {
        asked.push(pair);
        self.give_free(pair)
            || (0..self.pairs[pair].tiles.len()).any(|place| {
                let (index, class) = self.pairs[pair].tiles[place];
                let is_spared = self.owners[class].is_some_and(|(owner, _)| {
                    !asked.contains(&owner) && self.give_one(owner, asked)
                });
                is_spared && self.owners[class].replace((pair, index)).is_some()
            })
    }
}

/// The least of a path's rotations and reflections, which is the same for all of them.
fn class_of(size: Size, path: &[u8]) -> Vec<u8> {
    let mut images: [Vec<u8>; 8] = Default::default();
    for &cell in path {
        for (image, moved) in images.iter_mut().zip(size.images(size.cell(cell.into()))) {
            image.push(size.index(moved) as u8);
        }
    }
    images
        .into_iter()
        .filter(|image| !image.is_empty())
        .min()
        .unwrap_or_default()
}
