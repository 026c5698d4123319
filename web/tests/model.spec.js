// Seeded random sequences of a player's actions, in two tabs and with slow answers, held to what must always be true.

import { expect, secondTab, test } from "./fixtures.js";

const [SEEDS, ROUNDS] = [Number(process.env.TILEHOP_SEEDS ?? 3), 60];

/** Runs in each page before its own code. Delays some answers, so that they overtake each other, and counts them. */
function slowAnswers(seed) {
  window.unanswered = 0;
  const later = (go) => setTimeout(go, (seed = (seed * 48271) % 2147483647) % 4 === 0 ? 90 : 0);
  const [{ fetch, Worker }, done] = [window, () => window.unanswered--];
  window.fetch = async (...request) => {
    window.unanswered++;
    try {
      const response = await fetch(...request);
      await response.clone().arrayBuffer();
      await new Promise(later);
      return response;
    } finally {
      setTimeout(done, 5);
    }
  };
  window.Worker = class extends Worker {
    #finish = () => {};
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => this.#finish());
    }
    postMessage(message) {
      window.unanswered++;
      this.#finish = () => (done(), (this.#finish = () => {}));
      later(() => super.postMessage(message));
    }
    terminate() {
      this.#finish();
      super.terminate();
    }
  };
}

/** Runs in the page. What is on the screen, what its address holds, and what is saved. */
async function observe() {
  for (
    let calm = 0;
    calm < 4;
    calm = window.unanswered === 0 && document.querySelector("section:not([hidden])") ? calm + 1 : 0
  ) {
    await new Promise((resolve) => setTimeout(resolve, 8));
  }
  const { ask } = await import(new URL("engine/index.js", document.querySelector("script").src));
  const open = (link) => ask("open", { link });
  const text = (id) => document.getElementById(id).textContent;
  const pathOf = ({ path, grid }) =>
    `${grid.length}:${path
      .filter(Boolean)
      .map((cell) => `${cell};`)
      .join("")}`;
  const rows = [...document.querySelectorAll("#play [role=row]")].map((row) =>
    [...row.children].map((cell) => parseInt(cell.ariaLabel) || 0),
  );
  const links = Object.keys(localStorage)
    .filter((key) => key.startsWith("tilehop:game:"))
    .map((key) => localStorage[key]);
  window.paths ??= new Map();
  for (const link of links.filter((link) => !window.paths.has(link)))
    window.paths.set(link, pathOf((await open(link)).game));
  const held = location.hash.startsWith("#v") ? await open(location.hash.slice(1)) : {};
  return {
    screen: document.querySelector("section:not([hidden])").id,
    hash: location.hash,
    alarm: text("alarm-text"),
    grid: rows,
    game: held.game && { grid: held.game.grid, canRedo: held.game.canRedo, path: pathOf(held.game) },
    tour: held.tour,
    build: {
      size: document.getElementById("tour-size").value,
      result: text("build-result"),
      command: text("tour-command"),
      link: text("tour-link"),
    },
    saved: links.map((link) => window.paths.get(link)),
    alone: Object.keys(localStorage)
      .filter((key) => key.startsWith("tilehop:best"))
      .map((key) => parseInt(localStorage[key])),
  };
}

const click = (tab, selector, index = 0) =>
  tab.evaluate(
    ([selector, index]) => {
      const found = [...document.querySelectorAll(selector)].filter(
        (element) => !element.closest("[hidden]"),
      );
      found[index % found.length]?.click();
    },
    [selector, index],
  );

/** Each gives what must then be on the screen, where it decides that. */
const MOVES = {
  hops: async (tab, below) => {
    for (let count = 1 + below(3); count > 0; count--) await click(tab, "#play .open", below(100));
  },
  undo: (tab) => click(tab, "#undo"),
  redo: (tab) => click(tab, "#redo"),
  restart: (tab) => click(tab, "#restart"),
  hint: (tab) => click(tab, "#hint"),
  rewind: (tab) => click(tab, "#rewind"),
};
const JOURNEYS = {
  screen: async (tab, below) => {
    const screen = ["play", "play", "build", "tiles"][below(4)];
    await click(tab, `#to-${screen}`);
    return { screen };
  },
  back: (tab) =>
    tab.evaluate(() => void (navigation.canGoBack && history.back())).then(() => tab.waitForTimeout(30)),
  forward: (tab) => tab.evaluate(() => void history.forward()).then(() => tab.waitForTimeout(30)),
  link: async (tab, below, links) => {
    await tab.evaluate((hash) => (location.hash = hash), links[below(links.length)]);
  },
  build: async (tab, below) => {
    const size = String(10 + below(30));
    const isShown = await tab.evaluate((size) => {
      const field = document.getElementById("tour-size");
      if (!field.closest("[hidden]")) Object.assign(field, { value: size }).form.requestSubmit();
      return !field.closest("[hidden]");
    }, size);
    return isShown ? { screen: "build", build: { size } } : undefined;
  },
};

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`nothing is lost, and all that is shown agrees, with seed ${seed}`, async ({
    page,
    context,
    site,
  }) => {
    let state = 7919 * seed;
    const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
    const pick = (actions) => Object.entries(actions)[below(Object.keys(actions).length)];
    await context.addInitScript(slowAnswers, seed);
    await page.reload();
    const tabs = [page, await secondTab(page, site.url)];
    /** The paths that the player has made and not taken back. Each must begin some saved game. */
    let owed = [];
    const [links, story] = [[], []];
    let longest = 0;

    for (let round = 0; round < ROUNDS; round++) {
      const which = below(3) % 2;
      const [tab, before, kind] = [tabs[which], await tabs[which].evaluate(observe), below(10)];
      links.push(before.hash);
      let [expected, isMove] = [undefined, false];
      const note = (name) => story.push(`${which}:${name}`);

      if (kind === 0) {
        note("reload");
        await tab.reload();
        expected = { screen: before.screen, hash: before.hash };
      } else if (kind === 1 && before.screen === "play") {
        note("new game");
        await click(tab, "#open-boards");
        await click(tab, "#sizes button", below(2));
        expected = { screen: "play" };
      } else if (kind < 7 && before.screen === "play") {
        const [name, move] = below(2) ? ["hops", MOVES.hops] : pick(MOVES);
        note(name);
        await move(tab, below);
        isMove = true;
        if (name === "undo")
          owed = owed.map((path) => (path === before.game.path ? path.replace(/\d+,\d+;$/, "") : path));
      } else {
        // The next one begins before this one is answered.
        for (let count = 1 + below(2); count > 0; count--) {
          const [name, journey] = pick(JOURNEYS);
          note(name);
          expected = await journey(tab, below, links);
        }
      }

      const [now, told] = [await tab.evaluate(observe), story.join(" ")];
      expect(now, told).toMatchObject({ ...expected, alarm: "" });
      if (now.screen === "play") {
        expect(now.game, told).toMatchObject({ grid: now.grid, canRedo: false });
        if (isMove && !now.game.path.endsWith(":") && now.game.path !== before.game.path)
          owed.push(now.game.path);
        longest = Math.max(longest, now.game.path.split(";").length - 1);
      } else if (now.screen === "build") {
        const { form, command } = now.tour;
        const result = expect.stringContaining(`${form.size} × ${form.size}`);
        expect(now.build, told).toEqual({
          size: form.size,
          command,
          result,
          link: expect.stringContaining(now.hash),
        });
      } else {
        expect(now.hash, told).toBe("#tiles");
      }
      const isLost = (path) => !path.endsWith(":") && !now.saved.some((saved) => saved.startsWith(path));
      expect(owed.filter(isLost), told).toEqual([]);
      expect(Math.max(...now.alone), told).toBeLessThanOrEqual(longest);
    }
    expect(owed.length).toBeGreaterThan(3);
  });
}
