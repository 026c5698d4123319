// The colours of the map: the scale that downloaded pictures have, from the earliest step to the latest.

const VIRIDIS = [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];

const HOLE = [0, 0, 0, 0];
const NOT_REACHED = [128, 128, 128, 50];

/** @type {(share: number) => number[]} */
function heat(share) {
  const stop = Math.min(Math.floor(share * (VIRIDIS.length - 1)), VIRIDIS.length - 2);
  const beyond = share * (VIRIDIS.length - 1) - stop;
  /** @type {(shift: number) => number} */
  const channel = (shift) =>
    (1 - beyond) * ((VIRIDIS[stop] >> shift) & 255) + beyond * ((VIRIDIS[stop + 1] >> shift) & 255);
  return [channel(16), channel(8), channel(0), 255];
}

const heats = Array.from({ length: 254 }, (_, shade) => heat(shade / 253));

/** A pixel for each of the engine's shades. */
export const SHADES = new Uint32Array(new Uint8ClampedArray([HOLE, NOT_REACHED, ...heats].flat()).buffer);
