// Sends messages to the engine, which knows the rules: the server of `tilehop play`, or WebAssembly.

import { post } from "./server.js";
import { compute } from "./workers.js";

/** @type {typeof compute} */
const send = document.documentElement.dataset.engine === "wasm" ? compute : post;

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
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
export async function askForFile(message, signal) {
  return new Blob([await send(JSON.stringify(message), signal, "files")]);
}
