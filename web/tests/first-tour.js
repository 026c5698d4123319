// Prints the default tour, as the engine in the folder given makes it. `.ci/release` runs this on the
// site that it has unpacked.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
// Node.js would take a file outside any package for CommonJS.
const source = readFileSync(join(folder, "bindings.js"), "base64");
const { answer, initSync } = await import(`data:text/javascript;base64,${source}`);
initSync({ module: readFileSync(join(folder, "bindings_bg.wasm")) });

const ask = (message) => Buffer.from(answer(JSON.stringify(message))).toString();
const { link } = JSON.parse(ask({ ask: "build", size: "10", seed: "0" }));
process.stdout.write(ask({ ask: "download", link, format: "grid", window: null }));
