// Sends messages to the engine, which knows the rules: the server of `tilehop play`, or WebAssembly.

import { post } from "./server.js";
import { compute } from "./workers.js";

export const isServed = document.documentElement.dataset.engine === "server";

/** @type {typeof compute} */
const send = isServed ? post : compute;

/**
 * @template {keyof Messages} Kind
 * @param {Kind} kind
 * @param {Messages[Kind][0]} fields
 * @param {AbortSignal} [signal] Once it aborts, the answer is never given.
 * @returns {Promise<Messages[Kind][1]>}
 */
export async function ask(kind, fields, signal) {
  const bytes = await send(JSON.stringify({ ask: kind, ...fields }), signal, "screens");
  signal?.throwIfAborted();
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * @param {FileMessage} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<Blob>}
 */
export async function askForFile(message, signal) {
  const bytes = await send(JSON.stringify(message), signal, "files");
  signal?.throwIfAborted();
  return new Blob([bytes]);
}
