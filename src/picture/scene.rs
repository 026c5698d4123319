//! What a picture shows, whether it comes from a tour or from a board.

use super::Sketch;
use crate::base::message;
use crate::compose::Layout;
use crate::{Advice, Board, Cell, Error, Size, Square, Standing, Tour, Window};

/// Why a cell is picked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// The first or the last step.
    End,
    /// Where a game is stuck or at fault.
    Trouble,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Tour(&'a Tour),
    Board(&'a Board),
}

pub(crate) struct Scene<'a> {
    source: Source<'a>,
    pub(super) window: Window,
    /// Whether a number was there before the board was solved.
    pub(super) is_given: Box<dyn Fn(Cell) -> bool + 'a>,
    /// The largest number that a cell may have to hold.
    pub(super) largest: u64,
    pub(super) layout: Layout,
    /// Whether the path goes block by block. If not, there are no blocks to show, and no doors.
    pub(super) is_composed: bool,
    /// The last step, if a hop leads from it back to the first.
    pub(super) closing_step: Option<u64>,
    pub(super) marks: Vec<(Cell, Mark)>,
    /// The two cells of a fault, or of the hop that lost a game.
    pub(super) fault: Option<(Cell, Cell)>,
    pub(super) hint: Option<Sketch>,
    pub(super) caption: String,
}

impl<'a> Scene<'a> {
    pub(crate) fn of_tour(tour: &'a Tour, window: Window) -> Self {
        let (size, start, end) = (tour.size(), tour.start(), tour.end());
        let part = if window == size.into() {
            String::new()
        } else {
            format!("cells {window} of ")
        };
        let cells = if tour.has_holes() {
            format!("{} cells of ", tour.last_step())
        } else {
            String::new()
        };
        let kind = if tour.is_closed() {
            "a closed"
        } else {
            "an open"
        };
        Self {
            source: Source::Tour(tour),
            window,
            is_given: Box::new(|_| false),
            largest: tour.last_step(),
            layout: *tour.layout(),
            closing_step: tour.is_closed().then(|| tour.last_step()),
            is_composed: tour.is_composed(),
            marks: vec![(start, Mark::End), (end, Mark::End)],
            fault: None,
            hint: None,
            caption: format!(
                "{part}{kind} tour of {cells}{size}, from {start} to {end}, seed {}",
                tour.seed()
            ),
        }
    }

    pub(crate) fn of_board(board: &'a Board) -> Self {
        let (size, verdict, steps) = (board.size(), board.verify(), board.steps());
        let start = steps
            .first()
            .filter(|(step, _)| *step == 1)
            .map(|&(_, cell)| (cell, Mark::End));
        let others = match verdict.standing {
            Standing::Complete { end, .. } => vec![(end, Mark::End)],
            Standing::Game { last, stuck } => {
                vec![(last, if stuck { Mark::Trouble } else { Mark::End })]
            }
            Standing::Invalid(fault) => fault
                .other_cell()
                .into_iter()
                .chain([fault.cell()])
                .map(|cell| (cell, Mark::Trouble))
                .collect(),
            Standing::Clues => Vec::new(),
        };
        // A tour of ours has at most two doors for each block, and free play has about fifteen.
        let layout = Layout::new(size);
        let doors = steps
            .array_windows()
            .filter(|[(_, from), (_, to)]| layout.block_of(*from) != layout.block_of(*to));
        let is_rectangle_tour = verdict.is_complete() && verdict.cells == size.cells();
        let is_composed = is_rectangle_tour && doors.count() as u64 <= 2 * layout.blocks();
        Self {
            source: Source::Board(board),
            window: size.into(),
            is_given: Box::new(|_| false),
            largest: steps.last().map_or(0, |&(step, _)| step).max(size.cells()),
            layout,
            is_composed,
            closing_step: steps
                .last()
                .filter(|(_, end)| verdict.is_complete() && end.is_hop_from(steps[0].1))
                .map(|&(step, _)| step),
            marks: start.into_iter().chain(others).collect(),
            fault: verdict
                .fault()
                .and_then(|fault| Some((fault.other_cell()?, fault.cell()))),
            hint: None,
            caption: verdict.to_string(),
        }
    }

    /// A grid on a worksheet, with nothing picked out but the numbers of `given`.
    pub(crate) fn of_grid(board: &'a Board, given: &'a Board, caption: String) -> Self {
        let is_given = Box::new(|cell| given.get(cell).step().is_some());
        Self {
            is_given,
            is_composed: false,
            marks: Vec::new(),
            caption,
            ..Self::of_board(board)
        }
    }

    /// A board with a move drawn on it.
    pub(crate) fn of_hint(board: &'a Board, hint: Sketch, caption: String) -> Self {
        Self {
            hint: Some(hint),
            ..Self::of_grid(board, board, caption)
        }
    }

    /// The `tour` that finishes `board` or, if that is a lost game, keeps its steps up to `kept`.
    pub(crate) fn of_solution(board: &'a Board, tour: &'a Board, kept: Option<u64>) -> Self {
        let mut scene = Self::of_board(tour);
        scene.is_given = Box::new(move |cell| {
            board
                .get(cell)
                .step()
                .is_some_and(|step| kept.is_none_or(|kept| step <= kept))
        });
        let played = board.steps();
        let Some((kept, &(losing, cell))) =
            kept.and_then(|kept| Some((kept, played.get(kept as usize)?)))
        else {
            scene.caption += if played.is_empty() {
                ""
            } else {
                ", with the given steps in bold"
            };
            return scene;
        };
        let better = tour.steps()[kept as usize].1;
        scene.marks.push((cell, Mark::Trouble));
        scene.fault = kept
            .checked_sub(1)
            .map(|last| (played[last as usize].1, cell));
        let held = if kept == 0 {
            String::new()
        } else {
            format!("Your steps up to {kept} are in bold. ")
        };
        scene.caption = format!(
            "Lost at step {losing}, by playing {cell} (circled). {held}The new ending wins, with {losing} at {better}."
        );
        scene
    }

    /// The rows and columns on show.
    pub(crate) fn size(&self) -> Size {
        self.window.size
    }

    pub(super) fn tour(&self) -> Option<&'a Tour> {
        if let Source::Tour(tour) = self.source {
            Some(tour)
        } else {
            None
        }
    }

    fn square_at(&self, cell: Cell) -> Square {
        match self.source {
            Source::Tour(tour) => tour.step_at(cell).map_or(Square::Hole, Square::Step),
            Source::Board(board) => board.get(cell),
        }
    }

    /// The cells in step order, for a line to go through.
    pub(super) fn path(&self) -> Result<Vec<Cell>, Error> {
        match self.source {
            Source::Tour(tour) if tour.last_step() > Board::MAX_CELLS => {
                Err(Error::Limit(message!(
                    Advice::LineStyle,
                    " takes up to 4,000,000 cells, such as 2000x2000"
                )))
            }
            Source::Tour(tour) => Ok(tour.path().collect()),
            Source::Board(board)
                if matches!(
                    board.verify().standing,
                    Standing::Complete { .. } | Standing::Game { .. }
                ) =>
            {
                Ok(board.steps().into_iter().map(|(_, cell)| cell).collect())
            }
            Source::Board(_) => Err(Error::Unsupported(message!(
                Advice::LineStyle,
                " needs legal hops from step 1 on, with none left out; draw this board without it"
            ))),
        }
    }

    pub(super) fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks
            .iter()
            .rev()
            .find(|(marked, _)| *marked == cell)
            .map(|&(_, mark)| mark)
    }

    /// Every cell of the window or, with a `limit`, at most that many along each side.
    pub(super) fn sample(&self, limit: Option<u32>) -> Samples {
        let (whole, limit) = (self.window.size, limit.unwrap_or(u32::MAX));
        let size = Size {
            rows: whole.rows.min(limit),
            cols: whole.cols.min(limit),
        };
        let middle = |at: u32, samples: u32, side: u32| {
            ((2 * u64::from(at) + 1) * u64::from(side) / (2 * u64::from(samples))) as u32
        };
        let cell = |at: Cell| Cell {
            y: middle(at.y, size.rows, whole.rows),
            x: middle(at.x, size.cols, whole.cols),
        };
        let squares: Vec<Square> = size
            .iter()
            .map(|at| self.square_at(self.window.global(cell(at))))
            .collect();
        let mut steps: Vec<u64> = squares.iter().filter_map(|square| square.step()).collect();
        steps.sort_unstable();
        Samples {
            size,
            squares,
            steps,
        }
    }
}

/// The cells that share a side with one, clockwise from above. Some may lie off the board.
pub(super) fn sides(at: Cell) -> [Cell; 4] {
    [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(down, right)| Cell {
        y: at.y.wrapping_add_signed(down),
        x: at.x.wrapping_add_signed(right),
    })
}

/// The squares that a picture draws.
pub(super) struct Samples {
    pub(super) size: Size,
    squares: Vec<Square>,
    /// The steps among them, in order.
    pub(super) steps: Vec<u64>,
}

impl Samples {
    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, Square)> {
        self.size.iter().zip(self.squares.iter().copied())
    }

    pub(super) fn is_full(&self) -> bool {
        !self.squares.contains(&Square::Empty)
    }

    pub(super) fn get(&self, at: Cell) -> Square {
        self.squares[self.size.index(at)]
    }

    /// The holes that cells surround, and that could so be taken for cells. A gap with room for 3x3 could not.
    pub(super) fn enclosed_holes(&self) -> impl Iterator<Item = Cell> {
        let size = self.size;
        let mut is_enclosed: Vec<bool> = self
            .squares
            .iter()
            .map(|&square| square == Square::Hole)
            .collect();
        let on_edge =
            |at: &Cell| at.y == 0 || at.x == 0 || at.row() == size.rows || at.col() == size.cols;
        let is_wide = |at: &Cell| {
            Window::spanning(at.y - 1..at.y + 2, at.x - 1..at.x + 2)
                .iter()
                .all(|near| self.get(near) == Square::Hole)
        };
        let mut outside: Vec<Cell> = size
            .iter()
            .filter(|at| on_edge(at) || is_wide(at))
            .collect();
        while let Some(at) = outside.pop() {
            if size.contains(at) && std::mem::take(&mut is_enclosed[size.index(at)]) {
                outside.extend(sides(at));
            }
        }
        size.iter().filter(move |&at| is_enclosed[size.index(at)])
    }

    /// How far through the steps on show `step` comes, from 0 to 1. Going by rank, and not by
    /// value, spreads the colours over a small window of a giant board.
    pub(super) fn fraction(&self, step: u64) -> f32 {
        self.steps.partition_point(|&other| other < step) as f32
            / (self.steps.len().max(2) - 1) as f32
    }
}
