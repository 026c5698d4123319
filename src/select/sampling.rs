//! Finds tiles of one size: all of them, the wins of random games, or a number for each pair of ends.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::Selection;
use crate::Advice;
use crate::base::message;
use crate::search::enumerate;
use crate::simulate::player::Player;
use crate::support::seed::Seed;
use crate::tiles::margin;
use crate::{Error, Library};

/// The most cells, over all its tiles, that a searched library may hold.
const MAX_SEARCHED_CELLS: u64 = 50_000_000;

/// The most random games, over all start cells.
const MAX_GAMES: u64 = 100_000_000;

/// So many repeats in a row mean that the search has few of a pair's tiles left to find.
const REPEATS: u32 = 200;

/// Each tile as its cells in step order.
pub(super) type Paths = Vec<Vec<u8>>;

impl Selection<'_> {
    pub(super) fn listed(&self) -> Result<Paths, Error> {
        let (mut paths, hops) = (Vec::new(), enumerate::hops(self.size.rows, self.size.cols));
        let end = self.end.map(|cell| self.size.index(cell) as u8);
        for entry in self.starts() {
            let _ = enumerate::tours(&hops, entry, end, |path| {
                if self.accepts(entry, path[path.len() - 1]) {
                    paths.push(path.to_vec());
                }
                self.watch
                    .advance(paths.len() as u64, 0)
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            self.watch.check()?;
        }
        Ok(paths)
    }

    pub(super) fn played(&self, games: u64) -> Result<Paths, Error> {
        let starts = self.starts().count() as u64;
        let most = MAX_GAMES / starts;
        if games > most {
            return Err(Error::Limit(message!(
                Advice::Games,
                " can be at most {most} here, which makes 100 million in all"
            )));
        }
        let (mut player, mut wins, mut played) = (Player::new(self.size), BTreeSet::new(), 0_u64);
        for entry in self.starts() {
            let dice = Seed::new(self.seed).branch(entry.into()).dice();
            player.play(games, Some(self.size.cell(entry.into())), dice, |game| {
                if game.len() == self.size.len() {
                    wins.insert(
                        game.path()
                            .map(|cell| self.size.index(cell) as u8)
                            .collect::<Vec<u8>>(),
                    );
                }
                played += 1;
                if played.is_multiple_of(1 << 14) {
                    self.watch.advance(played, starts * games)
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(wins
            .into_iter()
            .filter(|path| self.accepts(path[0], path[path.len() - 1]))
            .collect())
    }

    /// Enough tiles to thin to `per_pair` for each pair of ends, or all that it has.
    pub(super) fn searched_for_all(&self, per_pair: u32) -> Result<Paths, Error> {
        let (pairs, wanted) = (self.pairs().count().max(1) as u64, u64::from(per_pair));
        let most = MAX_SEARCHED_CELLS / self.size.cells() / pairs;
        if wanted > most {
            return Err(Error::Limit(message!(
                Advice::PerPair(None),
                " can be at most {most} here, which makes 50 million cells; narrow it with ",
                Advice::Start,
                " or ",
                Advice::End
            )));
        }
        let mut paths = self.searched(&self.pairs().collect::<Vec<_>>(), wanted)?;
        if !self.distinct {
            return Ok(paths);
        }
        // A pair whose classes went to its images gets enough for all eight.
        let mut enlarged = BTreeSet::new();
        loop {
            let short =
                self.shortfall(&self.thinned(&Library::from_paths(self.size, paths.clone())));
            let pairs = short
                .into_iter()
                .map(|(start, end, _)| (self.size.index(start) as u8, self.size.index(end) as u8));
            match &pairs
                .filter(|&pair| enlarged.insert(pair))
                .collect::<Vec<_>>()[..]
            {
                [] => return Ok(paths),
                pairs => paths.extend(self.searched(pairs, 8 * wanted)?),
            }
        }
    }

    fn searched(&self, ends: &[(u8, u8)], wanted: u64) -> Result<Paths, Error> {
        let (finder, pairs) = (margin::Finder::of(self.size), ends.len() as u64);
        let mut paths = Vec::new();
        for (done, &(entry, exit)) in (0..).zip(ends) {
            let (mut found, mut repeats) = (BTreeSet::new(), 0);
            let mut add = |path: Vec<u8>| {
                let is_new = found.insert(path);
                self.watch
                    .report(done * wanted + found.len() as u64, pairs * wanted);
                if found.len() as u64 == wanted || self.watch.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(is_new)
                }
            };
            for draw in 0.. {
                let seed = Seed::new(self.seed).branch(draw);
                let drawn = finder.search(entry, exit, seed, <[u8]>::to_vec);
                let Some(ControlFlow::Continue(is_new)) = drawn.map(&mut add) else {
                    break;
                };
                repeats = if is_new { 0 } else { repeats + 1 };
                if repeats == REPEATS {
                    // The search hardly ever finds some tiles, so the rest come from a list of them all.
                    let top_up = |path: &[u8]| add(path.to_vec()).map_continue(drop);
                    let _ = enumerate::tours(
                        &enumerate::hops(self.size.rows, self.size.cols),
                        entry,
                        Some(exit),
                        top_up,
                    );
                    break;
                }
            }
            self.watch.check()?;
            paths.extend(found);
        }
        Ok(paths)
    }
}
