onmessage = async (
  /** @type {MessageEvent<{half: Half, module: WebAssembly.Module, message: string}>} */ { data },
) => {
  /** @type {typeof import("./bindings.js") | void} */
  const bindings = await import(`./${data.half}.js`).catch(() => postMessage(null));
  if (!bindings) return;
  // Only the first call does anything.
  bindings.initSync({ module: data.module });
  try {
    const { buffer } = bindings.answer(data.message);
    postMessage(buffer, { transfer: [buffer] });
  } catch (refusal) {
    if (typeof refusal === "string") postMessage(refusal);
    else reportError(refusal);
  }
};
