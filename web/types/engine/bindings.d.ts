// The module that web/build generates from web/wasm.

export function answer(message: string): Uint8Array<ArrayBuffer>;
export function initSync(options: { module: WebAssembly.Module }): void;
