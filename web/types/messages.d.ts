// The messages that src/page takes, and its answers. The fields are described there.

/** A row and a column, from 1. */
type Cell = [number, number];
/** Rows of steps, with 0 for an empty cell and null for a hole. */
type Grid = (number | null)[][];
type Verdict = "solved" | "impossible" | "unknown";

type Action =
  | { do: "tap"; cell: Cell; step: number | null }
  | { do: "erase"; cell: Cell }
  | { do: "pen"; step: number }
  | { do: "shift"; up: boolean }
  | { do: "undo" | "redo" | "restart" | "hint" | "coach" | "rewind" | "finish" };

interface GameView {
  link: string;
  shared: string;
  puzzle: string | null;
  mended: string | null;
  title: string;
  boardKey: string;
  grid: Grid;
  clues: Cell[];
  path: (Cell | null)[];
  status: "playing" | "stuck" | "won" | "faulty";
  pen: number | null;
  legal: Cell[];
  anchors: Cell[];
  latest: Cell | null;
  filled: number;
  closed: boolean;
  helped: boolean;
  finished: boolean;
  untouched: boolean;
  canUndo: boolean;
  canRedo: boolean;
  advice: { kind: "hint" | "lost" | "rewound" | "fault" | "note"; text: string; cells: Cell[] } | null;
  deduction: Deduction | null;
  notes: string[];
}

interface Deduction {
  step: number;
  cell: Cell;
  look: string;
  reason: string;
  from: Cell[];
  routes: Cell[][];
  taken: number;
  ruled_out: Cell | null;
}

interface CoachMark {
  cell: Cell;
  verdict: Verdict;
}

interface Pasted {
  bytes: string;
  holes: string;
  empty: string;
  size: string;
  fromZero: boolean | null;
}

interface TourForm {
  size: string;
  start: string;
  end: string;
  closed: boolean;
  order: string;
  seed: string;
  mix: boolean;
  symmetry: string;
  shape: string;
}

interface Layers {
  blocks?: boolean;
  doors?: boolean;
  hops?: boolean;
  line?: boolean;
}

interface TourSummary {
  link: string;
  shared: string | null;
  form: TourForm;
  command: string | null;
  rows: number;
  cols: number;
  lastStep: string;
  start: Cell;
  end: Cell;
  closed: boolean;
  isComposed: boolean;
  dropped: number;
  added: number;
  maxDataCells: number;
  maxLineCells: number;
  maxNumberedSide: number;
}

interface Sight {
  from: Cell;
  to: Cell;
  stride: number;
  until: string | null;
  numbers: boolean;
  hops: boolean;
  legs: boolean;
}

interface MapView {
  shades: number[];
  range: [string, string] | null;
  isExact: boolean;
  numbers: string[] | null;
  hops: [Cell, Cell][] | null;
  legs: { blocks: [Cell, Cell][]; doors: { hop: [Cell, Cell]; blocks: [number, number] }[] } | null;
}

interface Place {
  step: string | null;
  cell: Cell;
}

interface Tile {
  number: number;
  path: Cell[];
}

interface TileChoice {
  entry: Cell | null;
  exit: Cell | null;
  closed: boolean;
  distinct: boolean;
  perPair: number | null;
  ticked: number[];
}

interface Gallery {
  count: number;
  tiles: Tile[];
  entries: number[];
  exits: number[];
  reason: string | null;
  command: string;
}

interface Chain {
  laid: { entry: Cell; number: number }[];
  entry: Cell | null;
  variant: number;
}

interface TileOffer {
  tile: Tile;
  path: Cell[];
  doors: Cell[];
}

interface ChainView {
  grid: Grid;
  path: Cell[];
  joins: [Cell, Cell][];
  doors: Cell[];
  offers: TileOffer[];
  link: string;
}

interface OneTile {
  tile: Cell[];
  legs: { block: number; from: number; path: Cell[] }[];
}

/** For each kind of message, its fields and its answer. */
interface Messages {
  open: [{ link: string }, { game: GameView } | { tour: TourSummary }];
  shapes: [object, { name: string; grid: Grid }[]];
  newGame: [{ board: string }, GameView];
  puzzle: [{ board: string; grade: string; seed: string }, GameView];
  daily: [{ year: number; month: number; day: number }, GameView];
  shapedGame: [{ outline: string }, GameView];
  read: [Pasted, { game: GameView } | { tour: TourSummary }];
  act: [{ link: string; action: Action }, GameView];
  coach: [{ link: string }, CoachMark[]];
  build: [TourForm, TourSummary];
  map: [{ link: string; sight: Sight }, MapView];
  find: [{ link: string; place: string }, Place];
  tiles: [{ choice: TileChoice; skip: number }, Gallery];
  chain: [Chain, ChainView];
  oneTile: [{ start: Cell | null }, OneTile];
}

/** The messages that are answered with a file. */
type FileMessage =
  | { ask: "download"; link: string; format: string; window: string | null; layers?: Layers }
  | { ask: "trace"; bytes: string; side: number }
  | { ask: "export"; choice: TileChoice; format: string };

/** The static site has a WebAssembly module for each half of the engine. */
type Half = "screens" | "files";
