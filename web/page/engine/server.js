// Reaches the engine over HTTP, when `tilehop play` serves the page.

import { Refusal, Unreachable } from "./errors.js";

/** The port of an HTTP address that names none. */
const HTTP_PORT = 80;

/**
 * Posts the JSON `message` to the server, and returns the bytes of its answer.
 * @param {string} message
 * @param {AbortSignal} [signal] Aborting closes the connection, and the server then stops its work.
 * @returns {Promise<ArrayBuffer>}
 */
export async function post(message, signal) {
  let response;
  let bytes;
  try {
    response = await fetch("answer", { method: "POST", body: message, signal });
    bytes = await response.arrayBuffer();
  } catch {
    signal?.throwIfAborted();
    const port = location.port || HTTP_PORT;
    throw new Unreachable(
      `The server has stopped. Your game is kept: run “tilehop play --port ${port}”, and go on.`,
    );
  }
  if (!response.ok) throw new Refusal(new TextDecoder().decode(bytes));
  return bytes;
}
