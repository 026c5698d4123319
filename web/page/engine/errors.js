// The two ways in which a message to the engine can fail. Each error's message is for the player.

/** The engine, or the page itself, will not do what was asked, and says why in a sentence. */
export class Refusal extends Error {}

/** The engine did not answer at all: the server has stopped, or WebAssembly could not be loaded. */
export class Unreachable extends Error {}
