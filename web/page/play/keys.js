// The keys that act on a game. Those that move about the board are the board's own.

import { input, part } from "../dom.js";

/**
 * @param {import("../board.js").Board} board
 * @param {(action: Action) => void} act
 * @param {() => void} hint
 * @returns {void}
 */
export function listenForKeys(board, act, hint) {
  /** @type {Record<string, (() => void) | undefined>} */
  const anyGame = { u: () => act({ do: "undo" }), r: () => act({ do: "redo" }), h: hint };
  /** @type {Record<string, (() => void) | undefined>} */
  const puzzles = {
    delete: () => act({ do: "erase", cell: board.cursor }),
    backspace: () => act({ do: "erase", cell: board.cursor }),
    "+": () => act({ do: "shift", up: true }),
    "-": () => act({ do: "shift", up: false }),
  };
  let digits = "";

  /** @type {(event: KeyboardEvent) => void} */
  const onBoard = (event) => {
    const [key, isPuzzle] = [event.key.toLowerCase(), !part("pen-tools").hidden];
    if (event.ctrlKey || event.metaKey || event.altKey || key === "shift") return;
    if (isPuzzle && /^\d$/.test(key)) {
      input("pen").value = digits = (digits + key).slice(-4);
      return;
    }
    if (digits) act({ do: "pen", step: Number(digits) });
    digits = "";
    (anyGame[key] ?? (isPuzzle ? puzzles[key] : undefined))?.();
  };
  // A typed number must reach the pen before Enter reaches the board.
  board.host.addEventListener("keydown", onBoard, { capture: true });

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("dialog, input[type=number]");
    const key = event.key.toLowerCase();
    if (part("play").hidden || isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key))
      return;
    event.preventDefault();
    act({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
  });
}
