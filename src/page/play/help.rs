//! Hints, the coach, going back to where a game was lost, and finishing it.

use std::time::Duration;

use crate::{Board, Cell, Outcome, Rescue, Solution, Solver, Square, Watch};
use serde::Serialize;

use super::view::Kind;
use super::{History, View};
use crate::page::Refusal;
use crate::page::link::Move;

/// The most work for one question: a few seconds. A budget serves where a timeout cannot, because
/// WebAssembly has no clock.
const WORK: u64 = 1_500_000_000;

/// The coach is asked after every move, so it gives up sooner.
const COACH_WORK: u64 = WORK / 3;

fn solver(work: u64, watch: Watch<'_>) -> Solver<'_> {
    Solver::new()
        .timeout(Duration::MAX)
        .budget(work)
        .watch(watch)
}

/// Whether a position can be won.
enum Outlook {
    /// By this tour.
    Wins(Board),
    /// Not with the number in `mistake`. It is the first of the player's numbers to be wrong.
    Lost { mistake: Cell },
}

/// # Errors
/// If that is undecided, or if the board has no solution even with no move made.
fn outlook(history: &History, watch: Watch<'_>) -> Result<Outlook, Refusal> {
    let own: Vec<(u64, Cell)> = history.game.written().collect();
    let tour = match only_solution(history, watch)? {
        Some(tour) => tour,
        None if history.game.is_puzzle() => closest_solution(history, &own, watch)?,
        None => tour_of(decide(history.game.board(), WORK, watch)?)?,
    };
    Ok(
        match own
            .iter()
            .find(|&&(step, cell)| tour.get(cell) != Square::Step(step))
        {
            Some(&(_, mistake)) => Outlook::Lost { mistake },
            None => Outlook::Wins(tour),
        },
    )
}

fn decide(board: &Board, work: u64, watch: Watch<'_>) -> Result<Solution, Refusal> {
    Some(solver(work, watch).solve(board)?)
        .filter(|solution| solution.outcome() != Outcome::Unknown)
        .ok_or_else(too_hard)
}

/// The tour that wins the game or, if it is lost, the one that stays with it longest.
fn tour_of(solution: Solution) -> Result<Board, Refusal> {
    match solution {
        Solution::Solved { tour, .. }
        | Solution::Lost {
            rescue: Some(Rescue { tour, .. }),
            ..
        } => Ok(tour),
        Solution::Impossible { reason, .. } => {
            let reason = reason
                .as_deref()
                .unwrap_or("a search of every way found none");
            Err(Refusal::new(format!(
                "this board has no solution: {reason}"
            )))
        }
        Solution::Lost { .. } | Solution::Unknown { .. } => Err(too_hard()),
    }
}

fn too_hard() -> Refusal {
    Refusal::new("this position is too hard to decide here; “tilehop solve” can search for longer")
}

/// For a puzzle that may have many solutions, one that keeps as many of the first of `own` as any does.
fn closest_solution(
    history: &History,
    own: &[(u64, Cell)],
    watch: Watch<'_>,
) -> Result<Board, Refusal> {
    let (mut untried, mut lost, mut kept, mut closest) = (0, own.len() + 1, own.len(), None);
    loop {
        let mut game = history.start.clone();
        own[..kept]
            .iter()
            .try_for_each(|&(step, cell)| game.write(step, cell))
            .map_err(Refusal::new)?;
        let solution = decide(
            game.board(),
            if kept == own.len() { WORK } else { WORK / 10 },
            watch,
        )?;
        match solution {
            Solution::Solved { tour, .. } => (untried, closest) = (kept + 1, Some(tour)),
            _ => lost = kept,
        }
        if untried >= lost {
            return closest
                .ok_or_else(|| Refusal::new("no solution keeps all of this puzzle's clues"));
        }
        kept = untried.midpoint(lost);
    }
}

/// The solution of a puzzle that deduction fills. That is far quicker than a search on large puzzles.
fn only_solution(history: &History, watch: Watch<'_>) -> Result<Option<Board>, Refusal> {
    if !history.game.is_puzzle() {
        return Ok(None);
    }
    let mut board = history.start.board().clone();
    let explanation = solver(COACH_WORK, watch).explain(&board)?;
    for deduction in &explanation.deductions {
        board.set(deduction.cell, Square::Step(deduction.step))?;
    }
    Ok((explanation.outcome == Outcome::Solved).then_some(board))
}

/// Says that a game is lost. Where it was lost is given away only in a puzzle, to be erased.
fn lost(history: &History, mistake: Cell) -> View {
    match history.game.board()[mistake]
        .step()
        .filter(|_| history.game.is_puzzle())
    {
        Some(step) => history.view().advising(
            Kind::Lost,
            &format!("the {step} at {mistake} is a mistake"),
            [mistake],
        ),
        None => history
            .view()
            .advising(Kind::Lost, "this game can no longer be won", []),
    }
}

pub fn hint(mut history: History, watch: Watch<'_>) -> Result<View, Refusal> {
    let Some(pen) = history.pen() else {
        return Ok(history.view());
    };
    history.saved.helped = true;
    let tour = match outlook(&history, watch)? {
        Outlook::Wins(tour) => tour,
        Outlook::Lost { mistake } => return Ok(lost(&history, mistake)),
    };
    let is_puzzle = history.game.is_puzzle();
    let explanation = is_puzzle
        .then(|| solver(COACH_WORK, watch).explain(history.game.board()))
        .transpose()?;
    if let Some(deduction) =
        explanation.and_then(|explanation| explanation.deductions.into_iter().next())
    {
        history.set_pen(deduction.step);
        return Ok(history.view().reasoning(deduction));
    }
    let (_, cell) = tour.steps()[pen as usize - 1];
    let stall = if is_puzzle {
        "no simple reason is to be seen here, so a search found this: "
    } else {
        ""
    };
    history.set_pen(pen);
    let text = format!("{stall}write {pen} at {cell}. From there the board can still be filled");
    Ok(history.view().advising(Kind::Hint, &text, [cell]))
}

pub fn rewind(mut history: History, watch: Watch<'_>) -> Result<View, Refusal> {
    history.saved.helped = true;
    let cell = match outlook(&history, watch)? {
        Outlook::Wins(_) => {
            return Ok(history.view().advising(
                Kind::Note,
                "nothing is lost yet: you can still win from here",
                [],
            ));
        }
        // The other numbers of a puzzle may well be right, so they stay.
        Outlook::Lost { mistake } if history.game.is_puzzle() => {
            return Ok(lost(&history, mistake));
        }
        Outlook::Lost { mistake } => mistake,
    };
    let step = history.game.board()[cell].step().unwrap_or(1);
    history.go_back_to(step as usize - 1)?;
    let text = format!(
        "it was {step} at {cell} that went wrong, so the game is back to just before it. From here you can still win"
    );
    Ok(history.view().advising(Kind::Rewound, &text, [cell]))
}

pub fn finish(mut history: History, watch: Watch<'_>) -> Result<View, Refusal> {
    if history.pen().is_none() {
        return Ok(history.view());
    }
    history.saved.helped = true;
    match outlook(&history, watch)? {
        Outlook::Wins(tour) => {
            let missing = tour
                .steps()
                .into_iter()
                .filter(|&(step, _)| history.game.is_missing(step));
            history.make(Move::Finish(
                missing
                    .map(|(_, cell)| history.index(cell))
                    .collect::<Result<_, _>>()?,
            ))?;
            Ok(history.view())
        }
        Outlook::Lost { mistake } => Ok(lost(&history, mistake)),
    }
}

#[derive(Serialize)]
pub struct Mark {
    cell: Cell,
    verdict: Outcome,
}

/// For each cell that can take the next number, whether the game can be won with it there.
pub fn coach(history: &History, watch: Watch<'_>) -> Result<Vec<Mark>, Refusal> {
    let Some(pen) = history.pen() else {
        return Ok(Vec::new());
    };
    if !history.game.is_puzzle() {
        let moves = solver(COACH_WORK, watch).moves(history.game.board())?;
        return Ok(moves
            .hops
            .into_iter()
            .map(|(cell, verdict)| Mark { cell, verdict })
            .collect());
    }
    let (cells, only) = (
        history.game.places_for(pen).collect::<Vec<Cell>>(),
        only_solution(history, watch)?,
    );
    let judge = |&cell: &Cell| {
        let mut game = history.game.clone();
        game.write(pen, cell).map_err(Refusal::new)?;
        let verdict = match &only {
            Some(tour)
                if game
                    .written()
                    .all(|(step, cell)| tour.get(cell).step() == Some(step)) =>
            {
                Outcome::Solved
            }
            Some(_) => Outcome::Impossible,
            // Setting up a search costs time that no budget counts, so only a few are made.
            None if cells.len() > 100 => Outcome::Unknown,
            None => solver(COACH_WORK / cells.len() as u64, watch)
                .solve(game.board())?
                .outcome(),
        };
        Ok(Mark { cell, verdict })
    };
    cells.iter().map(judge).collect()
}
