import { answer, initSync } from "./tilehop.js";

onmessage = (/** @type {MessageEvent<{module: WebAssembly.Module, message: string}>} */ { data }) => {
  // Only the first call does anything.
  initSync({ module: data.module });
  try {
    const { buffer } = answer(data.message);
    postMessage(buffer, { transfer: [buffer] });
  } catch (refusal) {
    if (typeof refusal !== "string") throw refusal;
    postMessage(refusal);
  }
};
