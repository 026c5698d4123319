/** The engine's reason why not, as a sentence for the player. */
export class Refusal extends Error {}

/** The engine did not answer at all. */
export class Unreachable extends Error {}
