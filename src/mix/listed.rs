//! On a side of 4, rotations do not reach every tour. The shortest such boards have so few that they can be listed.

use std::ops::ControlFlow;

use crate::cover::Wanted;
use crate::search::enumerate;
use crate::tiles::margin;
use crate::{Cell, Size};

pub(super) fn is_listed(size: Size) -> bool {
    size.short_side() == 4 && margin::is_listable(size)
}

/// All the tours of a rectangle that have the `wanted` ends, if it is such a board.
pub(super) fn all_tours(size: Size, wanted: Wanted) -> Option<Vec<Vec<Cell>>> {
    let hops = is_listed(size).then(|| enumerate::hops(size.rows, size.cols))?;
    let (index, mut tours) = (|cell: Cell| size.index(cell) as u8, Vec::new());
    for start in size
        .iter()
        .filter(|&cell| wanted.start.is_none_or(|start| start == cell))
    {
        let _: ControlFlow<()> =
            enumerate::tours(&hops, index(start), wanted.end.map(index), |path| {
                let path: Vec<Cell> = path.iter().map(|&cell| size.cell(cell.into())).collect();
                tours.extend(
                    (!wanted.closed || start.is_hop_from(path[path.len() - 1])).then_some(path),
                );
                ControlFlow::Continue(())
            });
    }
    Some(tours)
}
