//! A half turn about the middle of a block. That block has a symmetric tour of its own. Four rectangles lie round it,
//! like the sails of a windmill, and its tour makes a detour through two of them, and later through their images.

use std::ops::Range;
use std::sync::Arc;

use super::{Miss, Orbits, SymmetricPlanner};
use crate::compose::Block;
use crate::compose::block::Heading;
use crate::compose::link::{Image, Piece, Section, Sections};
use crate::compose::tile_source::TileSource;
use crate::support::seed::Dice;
use crate::tiles::Laying;
use crate::{Cell, Size};

/// One of the four rectangles. On a strip, two are missing.
#[derive(Clone)]
struct Sail {
    /// Its rows and columns of blocks.
    blocks: [Range<u32>; 2],
    /// Its block that shares a side with the centre.
    root: Block,
    /// Its block straight out from there, at the board's edge, and the next sail's block beside that.
    tip: [Block; 2],
}

/// The first half of the tour takes `after` steps of the centre's `path`, and then the `sails`, between two `ends`.
struct Detour {
    path: Vec<Cell>,
    after: usize,
    sails: Vec<Sail>,
    ends: [Cell; 2],
}

impl SymmetricPlanner {
    pub(super) fn round_centre(
        &self,
        tiles: &TileSource,
        start: Option<Cell>,
        dice: &mut Dice,
    ) -> Result<Sections, Miss> {
        let Detour {
            path,
            after,
            sails,
            ends: [mut from, end],
        } = self.detour(start, dice).ok_or(Miss::Unlucky)?;
        let mut pieces: Vec<Arc<Piece>> = Vec::new();
        for (
            index,
            Sail {
                blocks,
                tip: [tip, beside],
                ..
            },
        ) in sails.iter().enumerate()
        {
            let [to, next] = if index + 1 < sails.len() {
                self.door(*tip, *beside, dice)
            } else {
                [end; 2]
            };
            pieces.push(self.piece(blocks.clone(), [from, to], dice)?);
            from = next;
        }

        let (block, len, is_reversed) = (
            self.centre(),
            path.len(),
            self.layout.size.centre().is_some(),
        );
        let area = self.layout.area(block);
        let tile = tiles.adopt(
            block,
            &path
                .iter()
                .map(|&cell| area.index(cell) as u8)
                .collect::<Vec<u8>>(),
        );
        let cut = |from: usize, to: usize| {
            (from < to).then_some(Section::Cut {
                block,
                tile,
                from: from as u8,
                to: to as u8,
            })
        };
        let images = |laying: Laying| {
            pieces
                .iter()
                .map(move |piece| Section::Image(Image::new(piece, laying)))
        };
        let mut way_back: Vec<Section> = images(Laying {
            quarters: 2,
            is_reversed,
        })
        .collect();
        if is_reversed {
            way_back.reverse();
        }
        let again = if is_reversed {
            len - after
        } else {
            after + len / 2
        };
        let way_out = cut(0, after).into_iter().chain(images(Laying::AS_IT_IS));
        Ok(way_out
            .chain(cut(after, again))
            .chain(way_back)
            .chain(cut(again, len))
            .collect())
    }

    fn detour(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Detour> {
        let (centre, sails) = (self.centre(), self.sails());
        let area = self.layout.area(centre);
        let half_from = |first: usize| sails.iter().cycle().skip(first).take(sails.len() / 2);
        let path_from = |start: Option<Cell>, dice: &mut Dice| {
            let path = Orbits::new(area.size, self.symmetry)
                .attempt(start.map(|cell| area.local(cell)), dice)?;
            Some(
                path.into_iter()
                    .map(|cell| area.global(cell))
                    .collect::<Vec<Cell>>(),
            )
        };
        if let Some(start) = start.filter(|&start| !area.contains(start)) {
            let Block { y, x } = self.layout.block_of(start);
            let first = sails.iter().position(
                |Sail {
                     blocks: [ys, xs], ..
                 }| ys.contains(&y) && xs.contains(&x),
            )?;
            let [end, entry] = self.door(half_from(first).last()?.root, centre, dice);
            let sails = half_from(first).cloned().collect();
            return Some(Detour {
                path: path_from(Some(entry), dice)?,
                after: 0,
                sails,
                ends: [start, end],
            });
        }
        let path = path_from(start, dice)?;
        let landing = |cell: Cell, sail: &Sail| {
            self.layout
                .size
                .hops_from(cell)
                .find(|&landing| self.layout.area(sail.root).contains(landing))
        };
        let places = (1..=path.len() / 2)
            .flat_map(|after| (0..sails.len()).map(move |first| (after, first)));
        let detours = places.filter_map(|(after, first)| {
            let ends = [
                landing(path[after - 1], &sails[first])?,
                landing(path[after], half_from(first).last()?)?,
            ];
            Some((after, first, ends))
        });
        let (after, first, ends) = dice.least(detours, |_| 0)?;
        Some(Detour {
            path,
            after,
            sails: half_from(first).cloned().collect(),
            ends,
        })
    }

    fn centre(&self) -> Block {
        Block {
            y: self.layout.rows.count / 2,
            x: self.layout.cols.count / 2,
        }
    }

    /// Clockwise, from the top left.
    fn sails(&self) -> Vec<Sail> {
        let (centre @ Block { y, x }, Size { rows, cols }) = (self.centre(), self.layout.shape());
        let blocks = [
            [0..y, 0..x + 1],
            [0..y + 1, x + 1..cols],
            [y + 1..rows, x..cols],
            [y..rows, 0..x],
        ];
        let sail = |(way, blocks): (usize, [Range<u32>; 2])| {
            let (out, onward, reach) = (
                Heading::CLOCKWISE[way],
                Heading::CLOCKWISE[(way + 1) % 4],
                [y, x][way % 2],
            );
            let tip = centre.moved(out, reach as i32);
            (reach > 0).then(|| Sail {
                blocks,
                root: centre.moved(out, 1),
                tip: [tip, tip.moved(onward, 1)],
            })
        };
        blocks.into_iter().enumerate().filter_map(sail).collect()
    }
}
