// The library's own types, as serde writes them. The generated messages.d.ts refers to these by
// name.

/** A row and a column, from 1. */
type Cell = [number, number];

/** A `Board`: rows of steps, with 0 for an empty cell and null for a hole. */
type Grid = (number | null)[][];

/** The solver's `Outcome`: whether a position can be completed. */
type Verdict = "solved" | "impossible" | "unknown";

/** One number of a puzzle, and why it must go where it does. Only the fields in use are listed. */
interface Deduction {
  step: number;
  cell: Cell;
  /** Where to look, in a sentence that does not give the cell away. */
  look: string;
  /** The answer and its reason, in whole sentences. */
  reason: string;
  /** The cells of the numbers that the reason starts from. */
  from: Cell[];
  /** The short paths that the reason rests on. */
  routes: Cell[][];
  /** How many of `routes`, from the first, have the number in `cell`. */
  taken: number;
  /** The other cell that might have taken the number. The remaining routes show why it cannot. */
  ruled_out: Cell | null;
}
