// The keys that act on a game. Those that move about the board are the board's own.

import { input, part } from "../dom.js";

/**
 * @param {import("../board.js").Board} board
 * @param {(action: Action) => Promise<void>} act
 * @param {() => void} hint
 * @returns {{typedStep: (view: GameView) => number | null, endTyping: () => void}}
 */
export function listenForKeys(board, act, hint) {
  const pen = input("pen");
  /** @type {Record<string, (() => void) | undefined>} */
  const anywhere = { u: () => act({ do: "undo" }), r: () => act({ do: "redo" }), h: hint };
  /** @type {Record<string, (() => void) | undefined>} */
  const inPuzzles = {
    delete: () => act({ do: "erase", cell: board.cursor }),
    backspace: () => act({ do: "erase", cell: board.cursor }),
    "+": () => act({ do: "shift", up: true }),
    "-": () => act({ do: "shift", up: false }),
  };
  let isTyping = false;

  /** @type {(event: KeyboardEvent) => void} Digits that are typed on the board go to the pen's field. */
  const onBoard = (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || key === "shift" || part("pen-tools").hidden) return;
    if (/^\d$/.test(key) || (isTyping && key === "backspace")) {
      pen.value =
        key === "backspace" ? pen.value.slice(0, -1) : ((isTyping ? pen.value : "") + key).slice(-5);
      isTyping = true;
      return;
    }
    const chosen =
      isTyping && pen.value && key !== "enter" && key !== " " && act({ do: "pen", step: pen.valueAsNumber });
    isTyping = false;
    if (chosen && key === "n") {
      // The rings must be those of the new number.
      event.stopPropagation();
      chosen.then(() => board.jump(event.shiftKey));
    }
    inPuzzles[key]?.();
  };
  board.host.addEventListener("keydown", onBoard, { capture: true });

  addEventListener("keydown", (event) => {
    const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input[type=number]");
    const key = event.key.toLowerCase();
    if (part("play").hidden || isElsewhere || event.altKey) return;
    if (!event.ctrlKey && !event.metaKey) return void (part("mend").hidden && anywhere[key]?.());
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    act({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
  });

  return {
    // While the field shows a number that was refused, a tap asks for it again. It must not write some other number.
    typedStep(view) {
      isTyping = false;
      return ["", String(view.pen)].includes(pen.value)
        ? null
        : Math.min(Math.max(Math.round(pen.valueAsNumber), 0), 1e6);
    },
    endTyping: () => void (isTyping = false),
  };
}
