// The script of a web worker that runs one half of the engine as WebAssembly. To each message from
// workers.js it replies with one of these:
//
//   an ArrayBuffer   the answer
//   a string         the engine's refusal
//   null             the engine's JavaScript bindings could not be loaded

/** @type {(event: MessageEvent<{half: Half, module: WebAssembly.Module, message: string}>) => Promise<void>} */
async function reply({ data: { half, module, message } }) {
  /** @type {typeof import("./bindings.js")} */
  let bindings;
  try {
    bindings = await import(`./${half}.js`);
  } catch {
    postMessage(null);
    return;
  }
  // Only the first call does anything.
  bindings.initSync({ module });
  try {
    const { buffer } = bindings.answer(message);
    postMessage(buffer, { transfer: [buffer] });
  } catch (thrown) {
    if (typeof thrown === "string") postMessage(thrown);
    else reportError(thrown);
  }
}

onmessage = reply;
