// A short pass over each screen in Firefox and WebKit. Playwright drives only its own builds of those, so this speaks
// WebDriver. The screenshots go to target/screens.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

import { expect, test } from "./fixtures.js";
import { dropPhotograph } from "./screens.js";
import { onPath, ROOT } from "./sites.js";

const BROWSERS = {
  firefox: {
    driver: (port) => [
      onPath("geckodriver") ?? join(ROOT, "target/tools/geckodriver/bin/geckodriver"),
      "--port",
      port,
    ],
    wishes: {
      "moz:firefoxOptions": {
        binary: onPath("firefox-esr") ?? onPath("firefox"),
        args: ["-headless"],
        prefs: { "privacy.resistFingerprinting": true, "network.proxy.type": 0 },
      },
    },
    // With those preferences, a page may not read a canvas.
    photograph: ["#photograph-problem", "hides pictures"],
  },
  webkit: {
    driver: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    wishes: {},
    photograph: ["#build-result", "of a photograph"],
  },
};

/** Each step presses what a selector finds, or waits for a selector to have a text. */
const SCREENS = {
  play: [
    ["#score-of", "of 25"],
    ["#play .open"],
    ["#score", "1"],
    ["#open-menu"],
    ["#coach"],
    ["#menu form button"],
    ["#play .wins"],
    ["#score", "2"],
  ],
  saved: [["#open-menu"], ["#open-saved"], ["#saved-games .thumbnail", ""], ["#saved-games", "2 of 25"]],
  calendar: [["#saved form button"], ["#open-calendar"], ["#days [aria-current]", ""]],
  puzzle: [
    ["#daily"],
    ["#play-title", "puzzle"],
    ["#hint"],
    ["#hint-next"],
    [".route", ""],
    ["#strip :checked", ""],
  ],
  shaping: [
    ["#open-boards"],
    ["#to-boards"],
    ["#shape-to-play"],
    ["#shaping-invert"],
    ["#shaping-count", "196 cells"],
  ],
  shaped: [["#shaping-build"], ["#build-result", "196 steps"], ["#explore-tab"], ["#last-shade", "196"]],
  build: [
    ["#design-tab"],
    ["[data-symmetry]"],
    ["#build-result", "400 steps"],
    ["#explore-tab"],
    ["#last-shade", "400"],
  ],
  library: [["#to-tiles"], ["#gallery text", "1"]],
  chain: [["#to-tiles-link-part"], ["#chain-board .open"], ["#offers button"], ["#chain-message", "door"]],
  one: [["#to-tiles-one-part"], ["#one-message", "1 to 25"], ["#one-on"], ["#one-message", "26 to 50"]],
};

/** Runs in the page. What is found must take up room on the screen. Gives `null`, or what went wrong. */
async function follow(steps) {
  for (const [selector, text] of steps) {
    const suits = (element) =>
      element.getBoundingClientRect().width > 0 && element.textContent.includes(text ?? "");
    const find = () => [...document.querySelectorAll(selector)].find(suits);
    for (const began = Date.now(); !find(); await new Promise((resolve) => setTimeout(resolve, 30))) {
      if (Date.now() - began > 25_000)
        return `${selector} never came: ${document.querySelector("#alarm-text").textContent}`;
    }
    if (text === undefined) find().click();
  }
  await new Promise((resolve) => setTimeout(resolve, 150));
  return document.querySelector("#alarm-text").textContent || null;
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

for (const [name, { driver, wishes, photograph }] of Object.entries(BROWSERS)) {
  test(`every screen works in ${name}`, async ({ site, form }) => {
    // The static site asks more of a browser than the served page does.
    test.skip(form !== "wasm");
    test.slow();
    const port = await freePort();
    const [program, ...args] = driver(port);
    const child = spawn(program, args, { stdio: "ignore", detached: true });
    const call = async (method, path, body) => {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.message}`);
      return value;
    };
    try {
      await expect(() => call("GET", "/status")).toPass({ timeout: 30_000 });
      const { sessionId } = await call("POST", "/session", {
        capabilities: { alwaysMatch: { ...wishes, timeouts: { script: 90_000 } } },
      });
      const session = `/session/${sessionId}`;
      await call("POST", `${session}/url`, { url: site.url });
      mkdirSync(join(ROOT, "target/screens"), { recursive: true });
      for (const [screen, steps] of Object.entries({ ...SCREENS, photograph: [photograph] })) {
        if (screen === "photograph") {
          const openBuild = [["#to-build"], ["#design-tab"], ["#build-result", "steps"]];
          await call("POST", `${session}/execute/sync`, {
            script: `return (${follow})(...arguments).then(${dropPhotograph})`,
            args: [openBuild],
          });
        }
        const trouble = await call("POST", `${session}/execute/sync`, {
          script: `return (${follow})(...arguments)`,
          args: [steps],
        });
        writeFileSync(
          join(ROOT, `target/screens/${name}-${screen}.png`),
          await call("GET", `${session}/screenshot`),
          "base64",
        );
        expect(trouble, screen).toBeNull();
      }
      await call("DELETE", session);
    } finally {
      process.kill(-child.pid);
    }
  });
}
