//! Searches for an ordering for a library so sparse that hardly any ordering links.
//!
//! This is a backtracking search over blocks that carries the cells at which the latest block can
//! be entered, and so turns away from a door as soon as the library cannot reach it.

use super::BlockGraph;
use crate::Cell;
use crate::plan::ends::Ends;
use crate::plan::supply::Supply;
use crate::search::Node;
use crate::seed::Dice;

/// Many short searches do better than a long one.
const MOVES_PER_BLOCK: usize = 8;

/// For a block of the path: its entries, and the blocks not yet tried after it, best last.
type Frame = (Vec<u8>, Vec<Node>);

/// The longest ordering found that the library can link, if there is any.
pub(in crate::plan) fn guided(
    supply: &Supply,
    blocks: &BlockGraph,
    ends: Ends<Cell>,
    dice: &mut Dice,
) -> Option<Vec<Node>> {
    let (layout, graph) = (&*supply.layout, &blocks.graph);
    let cells = |node: Node| 0..layout.area(blocks.block(node)).size.len() as u8;
    let locate = |cell: Cell| (blocks.node(layout.block_of(cell)), layout.index_in_block(cell));
    let leads_to = |node: Node, entries: &[u8], exit: u8| {
        entries.iter().any(|&entry| supply.choices(blocks.block(node), entry, exit) > 0)
    };
    let has_tile = |node: Node, entry: u8| cells(node).any(|exit| leads_to(node, &[entry], exit));
    let entries_after = |node: Node, entries: &[u8], next: Node| {
        let doors = layout.doors(blocks.block(node), blocks.block(next)).iter();
        let mut onward: Vec<u8> =
            doors.filter(|door| leads_to(node, entries, door.exit)).map(|door| door.entry).collect();
        onward.sort_unstable();
        onward.dedup();
        onward.retain(|&entry| has_tile(next, entry));
        onward
    };

    let (first, entry) = match ends {
        Ends::Open { start: Some(start), .. } => locate(start),
        _ => {
            let node = dice.below(graph.len()) as Node;
            (node, dice.least(cells(node), |&entry| u32::from(!has_tile(node, entry)))?)
        }
    };
    let may_end = |node: Node, entries: &[u8]| match ends {
        Ends::Open { end, .. } => {
            end.map(locate).is_none_or(|(last, exit)| node == last && leads_to(node, entries, exit))
        }
        Ends::Loop => {
            graph.neighbours(first).contains(&node) && entries_after(node, entries, first).contains(&entry)
        }
    };

    let (mut path, mut frames): (Vec<Node>, Vec<Frame>) = (Vec::new(), Vec::new());
    let (mut best, mut best_len) = (Vec::new(), 0);
    let mut taken = vec![false; graph.len()];
    let mut next = Some((first, vec![entry]));
    let mut moves = 0;
    while moves < MOVES_PER_BLOCK * graph.len() && best_len < graph.len() {
        moves += 1;
        if let Some((node, entries)) = next.take().filter(|(_, entries)| !entries.is_empty()) {
            taken[node as usize] = true;
            path.push(node);
            best_len = if may_end(node, &entries) { best_len.max(path.len()) } else { best_len };
            let free =
                |node: Node| graph.neighbours(node).iter().copied().filter(|&other| !taken[other as usize]);
            let mut ranked: Vec<(usize, u32, Node)> =
                free(node).map(|other| (free(other).count(), dice.bits(), other)).collect();
            ranked.sort_unstable();
            frames.push((entries, ranked.into_iter().rev().map(|(.., other)| other).collect()));
        }
        let Some((&node, (entries, untried))) = path.last().zip(frames.last_mut()) else { break };
        next = untried.pop().map(|other| (other, entries_after(node, entries, other)));
        if next.is_none() {
            // The best ordering is copied only when the path is about to lose it.
            if path.len() == best_len && best.len() < best_len {
                best.clone_from(&path);
                moves += best_len / 256;
            }
            taken[node as usize] = false;
            path.pop();
            frames.pop();
        }
    }
    (best_len > 0).then(|| if best.len() < best_len { path[..best_len].to_vec() } else { best })
}
