//! Hints, the coach, going back to where a game was lost, and finishing it.

use std::time::Duration;

use crate::{Board, Cell, Outcome, Rescue, Solution, Solver, Square, Watch};
use serde::Serialize;

use super::sheet::Step;
use super::view::Kind;
use super::{Game, View};
use crate::page::Refusal;
use crate::page::link::Move;

/// The most work for one question: a few seconds. A budget serves where a timeout cannot, because
/// WebAssembly has no clock.
const WORK: u64 = 1_500_000_000;

/// The coach is asked after every move, so it gives up sooner.
const COACH_WORK: u64 = WORK / 3;

fn solver(work: u64, watch: Watch<'_>) -> Solver<'_> {
    Solver::new().timeout(Duration::MAX).budget(work).watch(watch)
}

/// Whether a position can be won.
enum Outlook {
    /// By this tour.
    Wins(Board),
    /// Not with the number in `mistake`, though it could after the first so many moves.
    Lost { winnable_through: usize, mistake: Cell },
}

/// # Errors
/// If that is undecided, or if the board has no solution even with no move made.
fn outlook(game: &Game, watch: Watch<'_>) -> Result<Outlook, Refusal> {
    let own = own_numbers(game);
    let tour = match only_solution(game, watch)? {
        Some(tour) => tour,
        None if game.is_puzzle() => closest_solution(game, &own, watch)?,
        None => tour_of(decide(game.sheet.board(), WORK, watch)?)?,
    };
    Ok(match own.iter().find(|&&(step, cell)| tour.get(cell) != Square::Step(step.into())) {
        Some(&(_, mistake)) => Outlook::Lost { winnable_through: last_agreement(game, &tour), mistake },
        None => Outlook::Wins(tour),
    })
}

fn decide(board: &Board, work: u64, watch: Watch<'_>) -> Result<Solution, Refusal> {
    Some(solver(work, watch).solve(board)?)
        .filter(|solution| solution.outcome() != Outcome::Unknown)
        .ok_or_else(too_hard)
}

/// The tour that wins the game or, if it is lost, the one that stays with it longest.
fn tour_of(solution: Solution) -> Result<Board, Refusal> {
    match solution {
        Solution::Solved { tour, .. } | Solution::Lost { rescue: Some(Rescue { tour, .. }), .. } => Ok(tour),
        Solution::Impossible { reason, .. } => {
            let reason = reason.as_deref().unwrap_or("a search of every way found none");
            Err(Refusal::new(format!("this board has no solution: {reason}")))
        }
        Solution::Lost { .. } | Solution::Unknown { .. } => Err(too_hard()),
    }
}

fn too_hard() -> Refusal {
    Refusal::new("this position is too hard to decide here; “tilehop solve” can search for longer")
}

/// The numbers on the board that are not clues, in the order in which they were written.
fn own_numbers(game: &Game) -> Vec<(Step, Cell)> {
    let mut written = vec![usize::MAX; usize::from(game.sheet.last_step()) + 1];
    for (index, made) in game.made().iter().enumerate() {
        if let Move::Write { step, .. } = *made {
            written[usize::from(step)] = index;
        }
    }
    let mut own: Vec<_> = game.sheet.steps().filter(|&(step, _)| game.given.is_missing(step)).collect();
    own.sort_by_key(|&(step, _)| written[usize::from(step)]);
    own
}

/// For a puzzle that may have many solutions, one that keeps as many of the first of `own` as any does.
fn closest_solution(game: &Game, own: &[(Step, Cell)], watch: Watch<'_>) -> Result<Board, Refusal> {
    let (mut untried, mut lost, mut kept, mut closest) = (0, own.len() + 1, own.len(), None);
    loop {
        let mut sheet = game.given.clone();
        own[..kept].iter().try_for_each(|&(step, cell)| sheet.write(step, cell))?;
        let solution = decide(sheet.board(), if kept == own.len() { WORK } else { WORK / 10 }, watch)?;
        match solution {
            Solution::Solved { tour, .. } => (untried, closest) = (kept + 1, Some(tour)),
            _ => lost = kept,
        }
        if untried >= lost {
            return closest.ok_or_else(|| Refusal::new("no solution keeps all of this puzzle's clues"));
        }
        kept = untried.midpoint(lost);
    }
}

/// The most moves after which every number on the board is where `tour` has it.
fn last_agreement(game: &Game, tour: &Board) -> usize {
    let (mut wrong, mut agreed) = (Vec::new(), 0);
    for (count, made) in (1..).zip(game.made()) {
        match *made {
            Move::Write { step, cell } if tour.get(game.sheet.cell(cell)).step() != Some(step.into()) => {
                wrong.push(cell);
            }
            Move::Erase { cell } => wrong.retain(|&other| other != cell),
            Move::Finish(_) => break,
            Move::Write { .. } | Move::Restart => {}
        }
        if wrong.is_empty() {
            agreed = count;
        }
    }
    agreed
}

/// The solution of a puzzle that deduction fills. That is far quicker than a search on large puzzles.
fn only_solution(game: &Game, watch: Watch<'_>) -> Result<Option<Board>, Refusal> {
    if !game.is_puzzle() {
        return Ok(None);
    }
    let mut board = game.given.board().clone();
    let explanation = solver(COACH_WORK, watch).explain(&board)?;
    for deduction in &explanation.deductions {
        board.set(deduction.cell, Square::Step(deduction.step))?;
    }
    Ok((explanation.outcome == Outcome::Solved).then_some(board))
}

/// Says that a game is lost. Where it was lost is given away only in a puzzle, to be erased.
fn lost(game: &Game, mistake: Cell) -> View {
    match game.sheet.step_in(mistake).filter(|_| game.is_puzzle()) {
        Some(step) => {
            game.view().advising(Kind::Lost, &format!("the {step} at {mistake} is a mistake"), [mistake])
        }
        None => game.view().advising(Kind::Lost, "this game can no longer be won", []),
    }
}

pub fn hint(mut game: Game, watch: Watch<'_>) -> Result<View, Refusal> {
    let Some(pen) = game.pen() else { return Ok(game.view()) };
    game.saved.helped = true;
    let tour = match outlook(&game, watch)? {
        Outlook::Wins(tour) => tour,
        Outlook::Lost { mistake, .. } => return Ok(lost(&game, mistake)),
    };
    let explanation =
        game.is_puzzle().then(|| solver(COACH_WORK, watch).explain(game.sheet.board())).transpose()?;
    let (step, cell, text) = match explanation.as_ref().and_then(|explanation| explanation.deductions.first())
    {
        Some(deduction) => (deduction.step as Step, deduction.cell, deduction.to_string()),
        None => {
            let (_, cell) = tour.steps()[usize::from(pen) - 1];
            (pen, cell, format!("write {pen} at {cell}. From there the board can still be filled"))
        }
    };
    game.saved.pen = Some(step);
    Ok(game.view().advising(Kind::Hint, &text, [cell]))
}

pub fn rewind(mut game: Game, watch: Watch<'_>) -> Result<View, Refusal> {
    game.saved.helped = true;
    let count = match outlook(&game, watch)? {
        Outlook::Wins(_) => {
            return Ok(game.view().advising(
                Kind::Note,
                "nothing is lost yet: you can still win from here",
                [],
            ));
        }
        Outlook::Lost { winnable_through, .. } => winnable_through,
    };
    let losing = game.made().get(count).cloned();
    game.go_back_to(count)?;
    let Some(Move::Write { step, cell }) = losing else { return Ok(game.view()) };
    game.saved.pen = Some(step);
    let cell = game.sheet.cell(cell);
    let text = format!(
        "it was {step} at {cell} that went wrong, so the game is back to just before it. From here you can still win"
    );
    Ok(game.view().advising(Kind::Rewound, &text, [cell]))
}

pub fn finish(mut game: Game, watch: Watch<'_>) -> Result<View, Refusal> {
    if game.pen().is_none() {
        return Ok(game.view());
    }
    game.saved.helped = true;
    match outlook(&game, watch)? {
        Outlook::Wins(tour) => {
            let missing = tour.steps().into_iter().filter(|&(step, _)| game.sheet.is_missing(step as Step));
            game.make(Move::Finish(missing.map(|(_, cell)| game.sheet.index(cell)).collect()))?;
            Ok(game.view())
        }
        Outlook::Lost { mistake, .. } => Ok(lost(&game, mistake)),
    }
}

#[derive(Serialize)]
pub struct Mark {
    cell: Cell,
    verdict: Outcome,
}

/// For each cell that can take the next number, whether the game can be won with it there.
pub fn coach(game: &Game, watch: Watch<'_>) -> Result<Vec<Mark>, Refusal> {
    let Some(pen) = game.pen() else { return Ok(Vec::new()) };
    if !game.is_puzzle() {
        let moves = solver(COACH_WORK, watch).moves(game.sheet.board())?;
        return Ok(moves.hops.into_iter().map(|(cell, verdict)| Mark { cell, verdict }).collect());
    }
    let (cells, only) = (game.sheet.open_to(pen), only_solution(game, watch)?);
    let judge = |&cell: &Cell| {
        let mut sheet = game.sheet.clone();
        sheet.write(pen, cell)?;
        let verdict = match &only {
            Some(tour) if sheet.steps().all(|(step, cell)| tour.get(cell).step() == Some(step.into())) => {
                Outcome::Solved
            }
            Some(_) => Outcome::Impossible,
            // Setting up a search costs time that no budget counts, so only a few are made.
            None if cells.len() > 100 => Outcome::Unknown,
            None => solver(COACH_WORK / cells.len() as u64, watch).solve(sheet.board())?.outcome(),
        };
        Ok(Mark { cell, verdict })
    };
    cells.iter().map(judge).collect()
}
