// Starts the page in either of its forms, on a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "target/site");
export const BINARY = process.env.TILEHOP ?? join(ROOT, "target/release/tilehop");

const SUB_PATH = "/some/sub-path/";
// The module is sent as plain bytes, as some file hosts send it.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

async function server(port = 0) {
  const child = spawn(BINARY, ["play", "--no-open", "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(child.stdout), "line");
  return { url, stop: () => child.exitCode === null && child.kill() && once(child, "exit") };
}

/** A plain file host. `folderIndex` is the file that it gives for the site's bare address. */
async function wasm(folder = SITE, { headers = {}, folderIndex = "index.html" } = {}) {
  const requested = [];
  const host = createServer(async (request, response) => {
    const name = request.url.startsWith(SUB_PATH)
      ? request.url.slice(SUB_PATH.length).split("?")[0] || folderIndex
      : "none";
    requested.push(name);
    const body = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${host.address().port}${SUB_PATH}`,
    requested,
    stop: () => host.close().closeAllConnections(),
  };
}

export const FORMS = { server, wasm };

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);

export const BROWSER = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
