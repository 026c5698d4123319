// Runs WebAssembly in workers, one message to each at a time, so that slow work holds nothing up.

import { Refusal, Unreachable } from "./errors.js";

/** Abandoned work gets this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 200;
const MAX_IDLE = 3;
/** A worker never gives memory back, so one that made a large file is not kept. */
const MAX_KEPT_BYTES = 4 << 20;

/** @type {Record<Half, string>} */
const LOAD_FAILED = {
  screens: "The game's engine could not be loaded. Your games are kept: check the connection, and reload.",
  files:
    "Downloads and pictures need a connection the first time. If there is one, reload for the latest version.",
};

/** @type {Record<Half, Worker[]>} */
const idle = { screens: [], files: [] };
/** @type {Partial<Record<Half, Promise<WebAssembly.Module>>>} */
const compiled = {};

/**
 * @param {Half} half
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(half) {
  try {
    // Compiling as it streams would need a media type that some file hosts do not send.
    const response = await fetch(new URL(`${half}_bg.wasm`, import.meta.url));
    const [copy, module] = [response.clone(), await WebAssembly.compile(await response.arrayBuffer())];
    // The service worker finds it here, and so need not fetch it a second time. Its cache is named by the folder.
    await globalThis.caches
      ?.open(new URL("..", import.meta.url).href)
      .then((cache) => cache.put(copy.url, copy))
      .catch(() => {});
    return module;
  } catch {
    delete compiled[half];
    throw new Unreachable(LOAD_FAILED[half]);
  }
}

/**
 * @param {string} message
 * @param {AbortSignal | undefined} signal
 * @param {Half} half
 * @returns {Promise<ArrayBuffer>}
 */
export async function compute(message, signal, half) {
  const module = await (compiled[half] ??= compile(half));
  signal?.throwIfAborted();
  const worker = idle[half].pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let ending = 0;
    const abandon = () => {
      ending = setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abandon);
    worker.onmessage = (/** @type {MessageEvent<ArrayBuffer | string | null>} */ { data }) => {
      signal?.removeEventListener("abort", abandon);
      clearTimeout(ending);
      if (data === null) {
        worker.terminate();
        return reject(new Unreachable(LOAD_FAILED[half]));
      }
      const isRefusal = typeof data === "string";
      if (idle[half].length < MAX_IDLE && (isRefusal || data.byteLength < MAX_KEPT_BYTES))
        idle[half].push(worker);
      else worker.terminate();
      if (isRefusal) reject(new Refusal(data));
      else resolve(data);
    };
    worker.onerror = (event) => {
      worker.terminate();
      reject(event.message ? new Error(event.message) : new Unreachable(LOAD_FAILED[half]));
    };
    worker.postMessage({ half, module, message });
  });
}
