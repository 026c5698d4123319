// Reloads, links, Back, and what must not be lost.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, gridOn, test } from "./fixtures.js";
import { build, cell, newGame, paste, playOn, press } from "./screens.js";
import { FORMS, ROOT } from "./sites.js";

const score = (page) => page.locator("#score");

test("a game survives a reload and a new visit, with what can be redone", async ({ page, site }) => {
  await playOn(page, 5);
  await press(page, "Undo");
  await expect(score(page)).toHaveText("4");
  await page.reload();
  await expect(score(page)).toHaveText("4");
  await page.goto(site.url);
  await press(page, "Redo");
  await expect(score(page)).toHaveText("5");
});

test("a link holds a game or a tour for someone else, who keeps their own game", async ({
  page,
  browser,
  site,
}) => {
  await playOn(page, 6);
  const [gameUrl, grid] = [page.url(), await gridOn(page)];
  await build(page, { size: "23x37", start: "4,9", seed: "18446744073709551615" });
  await expect(page.locator("#build-result")).toContainText("from cell 4,9");

  const other = await browser.newPage();
  await other.goto(site.url);
  await cell(other, 5, 5).click();
  await expect(score(other)).toHaveText("1");
  await other.goto(page.url());
  await expect(other.locator("#tour-seed")).toHaveValue("18446744073709551615");
  await other.getByRole("link", { name: "Play" }).click();
  await paste(other, gameUrl.replace("127.0.0.1", "elsewhere.example"));
  await expect.poll(() => gridOn(other)).toEqual(grid);
  await newGame(other, "10 × 10 1 of 100");
  await expect(cell(other, 5, 5)).toHaveText("1");
  await other.close();
});

test("Back and Forward go through games and screens, and undo no move", async ({ page }) => {
  await playOn(page, 3);
  await newGame(page, "Heart");
  await page.getByRole("link", { name: "Tiles" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await expect(page.locator("#play")).toBeVisible();
  await playOn(page, 2);
  await page.goBack();
  await expect(page.locator("#tiles")).toBeVisible();
  await page.goBack();
  await expect(page.locator("#play")).toBeVisible();
  await expect(score(page)).toHaveText("2");
  await page.goBack();
  await expect(page.locator("#play-title")).toHaveText("10 × 10");
  await expect(score(page)).toHaveText("3");
  await page.goForward();
  await expect(page.locator("#play-title")).toHaveText("Heart");
});

test("a damaged or newer link gets a message, and the saved game stays", async ({ page }) => {
  await playOn(page, 4);
  const url = page.url();
  for (const [broken, cause] of [
    [url.slice(0, -5), "damaged"],
    [url.replace("#v1", "#v2"), "newer"],
  ]) {
    await page.goto("about:blank");
    await page.goto(broken);
    await expect(page.locator("#alarm")).toContainText(cause);
    await expect(score(page)).toHaveText("4");
  }
});

test("a damaged saved game gets a message, and is not written over", async ({ page, site }) => {
  await playOn(page, 4);
  const [key, damaged] = await page.evaluate(() => {
    const key = `tilehop:game:${localStorage["tilehop:games"]}`;
    return [key, (localStorage[key] = localStorage[key].slice(0, -3))];
  });
  await page.goto(site.url);
  await expect(page.locator("#alarm")).toContainText("saved game cannot be opened");
  await playOn(page, 1);
  expect(await page.evaluate((key) => localStorage[key], key)).toBe(damaged);
});

test("what version 1 stored still opens", async ({ page, site }) => {
  const [link] = readFileSync(join(ROOT, "tests/data/links-v1.txt"), "utf8").split("\n");
  const stored = { "tilehop:games": "7", "tilehop:game:7": link, "tilehop:best:v1:10x10-d7dc29a5": "87 93" };
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.goto(site.url);
  await expect(score(page)).toHaveText("3");
  await expect(page.locator("#best-score")).toContainText("93 with help, 87 alone");
});

test("when its host has gone, the page keeps the game", async ({ page, form }) => {
  const site = await FORMS[form]();
  await page.goto(site.url);
  await page.locator("#play").waitFor();
  await playOn(page, 3);
  await site.stop();
  if (form === "server") {
    await page.locator("#play .open").first().click();
    await expect(page.locator("#alarm")).toContainText("The server has stopped");
    await expect(score(page)).toHaveText("3");
  }
  // The static site needs no host once it is loaded.
  const again = form === "server" ? await FORMS.server(new URL(site.url).port) : null;
  await playOn(page, 1);
  await expect(score(page)).toHaveText("4");
  await expect(page.locator("#alarm")).toBeHidden();
  await again?.stop();
});
