import { readFileSync } from "node:fs";
import { join } from "node:path";

import { download, expect, expectTour, gridOn, test, tilehop } from "./fixtures.js";
import { cell, openTiles, press } from "./screens.js";
import { ROOT } from "./sites.js";

test("an entry and an exit show their tiles, and a selection is exported", async ({ page }) => {
  await openTiles(page, "The library");
  await page.locator("#pick-exit").getByRole("gridcell", { name: "row 1, column 4" }).click();
  await expect(page.locator("#tiles-command")).toHaveText("tilehop tiles export --start 1,1 --end 1,4");
  const exported = await download(page, "JSON");
  expect(exported.equals(tilehop("tiles export --start 1,1 --end 1,4"))).toBe(true);
  const tiles = JSON.parse(exported).pairs[0].tours;
  await expect(page.locator("#tile-count")).toHaveText(`${tiles.length} tiles from 1,1 to 1,4`);

  await page.locator(".tile-card input").nth(2).check();
  const ticked = JSON.parse(await download(page, "JSON")).pairs[0].tours;
  expect(ticked).toEqual([tiles[2]]);
  expectTour(ticked[0]);

  await page.reload();
  await expect(page.locator(".tile-card input").nth(2)).toBeChecked();
  await press(page, "Clear the ticks");
  for (const [most, count] of [
    ["2", 2],
    ["1000", tiles.length],
  ]) {
    await page.locator("#per-pair").fill(most);
    await expect(page.locator("#export-title")).toHaveText(`Export ${count} tiles`);
    expect(JSON.parse(await download(page, "JSON")).pairs[0].tours).toHaveLength(count);
  }
});

test("four tiles are linked by hand to reach 100", async ({ page }) => {
  await openTiles(page, "Link by hand");
  await cell(page, 1, 1).click();
  await page.getByRole("button", { name: "No door" }).first().click();
  await expect(page.locator("#chain-message")).toContainText("No door leads");
  await press(page, "Undo");
  for (let tile = 1; tile <= 4; tile++) {
    await page.locator("#offers button").first().click();
    await expect(page.locator("#offers button")).toHaveCount(0);
    if (tile < 4) await page.locator("#chain-board .open").first().click();
  }
  await page.reload();
  await expect(page.locator("#chain-message")).toContainText("100!");
  expectTour(await gridOn(page));
  await page.getByRole("link", { name: "Open in Play" }).click();
  await expect(page.locator("#score")).toHaveText("100");
});

test("the method with one tile gives the boards of docs/by-hand.md", async ({ page }) => {
  const pictures = readFileSync(join(ROOT, "docs/by-hand.md"), "utf8").matchAll(/```text\n([^`]*)\n```/g);
  const [, loop, fromCorner] = [...pictures].map(([, text]) =>
    text.split("\n").map((row) => row.trim().split(/ +/).map(Number)),
  );
  await openTiles(page, "Win from memory");
  await expect(page.locator("#one-message")).toContainText("write 1 to 25");
  for (let block = 1; block < 4; block++) await press(page, "Next block");
  expect(await gridOn(page)).toEqual(loop);
  await cell(page, 1, 1).click();
  await expect(page.locator("#one-message")).toContainText("write 1 to 2 where the tile has 24 to 25");
  for (let block = 1; block < 5; block++) await press(page, "Next block");
  expect(await gridOn(page)).toEqual(fromCorner);
  expectTour(fromCorner);
});
