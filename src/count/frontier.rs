//! What a sweep remembers about the edges that it has taken so far.
//!
//! The *frontier* is the set of nodes that have both decided and undecided edges. The edges taken
//! form partial paths, and all that matters for the undecided edges is how many edges each node of
//! the frontier has, and which of those nodes are the two ends of one path. So each node of the
//! frontier has a numbered *slot*, which holds a one-byte *code*:
//!
//! ```text
//! slot      0          1        2         3
//!           A          B        C         D       A path runs from A through C to D.
//!           └───────────────────┴─────────┘       B has no edge yet.
//! code  PATH_END + 3  FRESH    FULL  PATH_END + 0
//! ```

/// In a count, the code of a node that has taken no edge yet. A slot of the frontier that holds no
/// node has it too.
pub(super) const FRESH: u8 = 0;

/// In a count, the code of a node that has taken both of its edges, and can take no more.
pub(super) const FULL: u8 = 1;

/// In a count, the least code of a node that has taken one edge, and so ends a partial path. The
/// node's code is this constant plus the frontier's slot for the path's other end.
pub(super) const PATH_END: u8 = 2;

/// What a count of loops remembers about the graph's edges that a partial loop uses so far. Each
/// node with both decided and undecided edges has a numbered slot, which holds a *code*: [`FRESH`]
/// if the node has no edge in use, [`FULL`] if it has two, and otherwise [`PATH_END`] plus the slot
/// of the other end of its partial path.
pub(super) trait Frontier {
    fn code(&self, slot: u8) -> u8;
    fn set_code(&mut self, slot: u8, code: u8);
}

impl Frontier for [u8] {
    #[inline]
    fn code(&self, slot: u8) -> u8 {
        self[usize::from(slot)]
    }

    #[inline]
    fn set_code(&mut self, slot: u8, code: u8) {
        self[usize::from(slot)] = code;
    }
}

/// The number of edges, from 0 to 2, that a node with this `code` in a count's frontier has yet to
/// take, in order to lie on a loop.
#[inline]
pub(super) fn edges_needed(code: u8) -> u8 {
    u8::from(code != FULL) + u8::from(code == FRESH)
}

/// Updates `frontier` for a new edge between the nodes in `slots`, whose present codes are `codes`.
/// The edge joins two partial paths into one, where a node with no edge counts as a path by itself.
#[inline]
pub(super) fn join_paths(frontier: &mut (impl Frontier + ?Sized), slots: [u8; 2], codes: [u8; 2]) {
    let far_end = |side: usize| {
        let is_alone = codes[side] < PATH_END;
        std::hint::select_unpredictable(is_alone, slots[side], codes[side].wrapping_sub(PATH_END))
    };
    for slot in slots {
        frontier.set_code(slot, FULL);
    }
    // A node that had no edge is its own far end, so this overwrites its `FULL`.
    frontier.set_code(far_end(0), PATH_END + far_end(1));
    frontier.set_code(far_end(1), PATH_END + far_end(0));
}
