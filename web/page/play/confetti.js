import { html, part, prefersStillness } from "../dom.js";

const PIECES = 70;

/** @returns {void} Throws small tiles up from the middle of the board. */
export function celebrate() {
  if (prefersStillness()) return;
  const { x, y, width, height } = part("play-board").getBoundingClientRect();
  for (let index = 0; index < PIECES; index++) {
    const piece = html("i", { class: "confetti" });
    piece.style.setProperty("--heat", String(index / PIECES));
    Object.assign(piece.style, { left: `${x + width / 2}px`, top: `${y + height / 2}px` });
    const [across, up, spin] = [
      (Math.random() - 0.5) * width,
      Math.random() * height * 0.6,
      Math.random() * 4,
    ];
    const flight = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `${across * 0.8}px ${-up}px`, opacity: 1, offset: 0.35, easing: "ease-in" },
      { translate: `${across * 1.3}px ${height * 0.7}px`, opacity: 0, rotate: `${spin}turn` },
    ];
    document.body.append(piece);
    piece.animate(flight, 1600 + Math.random() * 1200).onfinish = () => piece.remove();
  }
}
