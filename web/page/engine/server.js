import { Refusal, Unreachable } from "./errors.js";

/**
 * Aborting closes the connection, and the server then stops its work.
 * @param {string} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<ArrayBuffer>}
 */
export async function post(message, signal) {
  let response, bytes;
  try {
    response = await fetch("answer", { method: "POST", body: message, signal });
    bytes = await response.arrayBuffer();
  } catch {
    signal?.throwIfAborted();
    throw new Unreachable(
      `The server has stopped. Your game is kept: run “tilehop play --port ${location.port || 80}”, and go on.`,
    );
  }
  if (!response.ok) throw new Refusal(new TextDecoder().decode(bytes));
  return bytes;
}
