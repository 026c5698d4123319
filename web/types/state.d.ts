// What the page itself holds.

interface Game {
  /** Its key in the storage. */
  id: string;
  /** The link that this tab last saw under that key, and any newer one that it has yet to open. */
  seen: string | null;
  announced?: string;
  /** Whether it came with numbers that the player did not write here. */
  isGuest: boolean;
  view: GameView;
  /** The player's own game on the same board, to be offered. */
  own?: { id: string; filled: number; total: number };
  /** The copy that keeps what Restart or going back has cleared. */
  copy?: { id: string; link: string; grid: string };
}

interface GameEntry {
  id: string;
  link: string;
  seen: string | null;
  isGuest: boolean;
  isUnsaved: boolean;
}

/** What an entry of the history holds besides its address. `key` tells two that have one address apart. */
interface EntryState {
  key: string;
  game?: GameEntry;
  form?: TourForm;
}
