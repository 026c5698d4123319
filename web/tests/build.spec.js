import { download, expect, expectTour, slowNextAnswer, test, tilehop } from "./fixtures.js";
import { build, goTo, press, SCREENS } from "./screens.js";

const command = (page) => page.locator("#tour-command").textContent();
const pictureCommand = async (page) =>
  (await page.locator("#picture-command").textContent()).replace(" -o tour.svg", "");

test("every download is what the command that is shown writes", async ({ page }) => {
  await build(page, { size: "13x15", start: "1,1", end: "2,2", seed: "7" });
  await expect(page.locator("#tour-command")).toHaveText("tilehop tour 13x15 --start 1,1 --end 2,2 --seed 7");
  for (const label of ["Text", "CSV", "JSON", "Path", "Blocks", "Plan", "NumPy", "SVG", "PNG", "PDF"]) {
    const format = { Text: "grid", NumPy: "npy" }[label] ?? label.toLowerCase();
    const bytes = await download(page, label);
    const shown = ["svg", "png", "pdf"].includes(format) ? await pictureCommand(page) : await command(page);
    expect(bytes.equals(tilehop(`${shown} --format ${format}`)), label).toBe(true);
    if (format === "json") expectTour(JSON.parse(bytes).grid);
  }
});

test("a picture becomes a shape, whose tour, link, command and line drawing agree", async ({
  page,
}, info) => {
  await SCREENS.line(page);
  const saving = page.waitForEvent("download");
  await page.locator("#save-shape").click();
  await (await saving).saveAs(info.outputPath("shape.txt"));
  const drawing = await download(page, "SVG");
  expect(drawing.equals(tilehop(`${await pictureCommand(page)} --format svg`, "", info.outputPath()))).toBe(
    true,
  );
  const { grid } = JSON.parse(await download(page, "JSON"));
  expectTour(grid);
  await expect(page.locator("#tour-link")).toHaveText(page.url());
  await page.reload();
  expect(JSON.parse(await download(page, "JSON")).grid).toEqual(grid);
});

test("a photograph is shown whole as one line, downloads as its command says, and gets no link", async ({
  page,
}, info) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 1280, height: 600 });
  await SCREENS.photograph(page);
  await expect(page.locator("#map")).toBeInViewport({ ratio: 0.99 });
  const lightnessAt = (share) =>
    page.locator("#map").evaluate((canvas, share) => {
      const { data } = canvas
        .getContext("2d")
        .getImageData(canvas.width * share, canvas.height / 2 - 20, 40, 40);
      return data.filter((_, index) => index % 4 === 0).reduce((sum, red) => sum + red) / 1600;
    }, share);
  await expect.poll(async () => (await lightnessAt(0.1)) - (await lightnessAt(0.85))).toBeGreaterThan(80);
  expect(new URL(page.url()).hash).toBe("#build");
  await expect(page.locator("#tour-unshared")).toBeVisible();

  const saving = page.waitForEvent("download");
  await page.locator("#save-shape").click();
  await (await saving).saveAs(info.outputPath("shape.txt"));
  const shown = await pictureCommand(page);
  expect(shown).toContain("--closed --mix --style curve");
  const drawing = await download(page, "SVG");
  expect(drawing.equals(tilehop(`${shown} --format svg`, "", info.outputPath()))).toBe(true);
  expectTour(JSON.parse(await download(page, "JSON")).grid);

  await page.reload();
  await expect(page.locator("#picture-command")).toContainText("--style curve");
  await press(page, "Back to a rectangle");
  await expect(page.getByLabel("One line", { exact: true })).not.toBeChecked();
});

test("a picture that the browser cannot show is refused, and the tour stays", async ({ page }) => {
  await build(page, { size: "12" });
  await expect(page.locator("#build-result")).toContainText("144 steps");
  const file = { name: "cut.jpg", mimeType: "image/jpeg", buffer: Buffer.from([0xff, 0xd8, 0xff]) };
  await page.locator("#photograph-file").setInputFiles(file);
  await expect(page.locator("#photograph-problem")).toContainText("cannot show that picture");
  await expect(page.locator("#build-result")).toContainText("144 steps");
});

test("a tour that is too long for a link is offered as a file, and survives a reload", async ({ page }) => {
  await build(page, { size: "1,000,000" });
  await expect(page.locator("#tour-command")).toContainText("tour 1000000");
  await page.getByLabel("Symmetry").selectOption("quarter");
  await expect(page.locator("#tour-unshared")).toBeVisible();
  await goTo(page, "450");
  await expect(page.locator("#spot")).toContainText("Step 450");
  await press(page, "One step on");
  await expect(page.locator("#spot")).toContainText("Step 451");
  await expect(page.locator("#last-shade")).toHaveText("451");
  const inView = await page.locator("#in-view").textContent();
  await page.reload();
  await expect(page.locator("#tour-command")).toContainText("--symmetry quarter");
  await expect(page.locator("#in-view")).toHaveText(inView);
});

test("a slow build leaves typing alone, and Stop takes the form back to what is shown", async ({ page }) => {
  await build(page, { size: "12" });
  await expect(page.locator("#build-result")).toContainText("144 steps");
  const url = page.url();
  await page.locator("#tour-size").fill("50");
  await slowNextAnswer(page);
  await press(page, "Build");
  await press(page, "Stop");
  await expect(page.locator("#tour-size")).toHaveValue("12");
  expect(page.url()).toBe(url);

  await page.evaluate(() => {
    const size = document.querySelector("#tour-size");
    size.value = "30";
    size.form.requestSubmit();
    size.value = "77";
  });
  await expect(page.locator("#build-result")).toContainText("900 steps");
  await expect(page.locator("#tour-size")).toHaveValue("77");
  await expect(page.locator("#not-built")).toBeVisible();

  await build(page, { size: "3" });
  await page.locator("#build.refused").waitFor();
  await page.goBack();
  await expect(page.locator("#build-result")).toContainText("900 steps");
});

test("two downloads at once give two files", async ({ page }) => {
  await build(page, { size: "200" });
  await expect(page.locator("#tour-command")).toContainText("tour 200");
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  for (const label of ["PDF", "CSV"]) await press(page, `Download as ${label}`);
  await expect.poll(() => names.sort()).toEqual(["tour-200x200.csv", "tour-200x200.pdf"]);
});

test("a board with no tour gets the reason", async ({ page }) => {
  await build(page, { size: "4x9", start: "1,1", end: "1,3" });
  await expect(page.locator("#build-result")).toContainText("share a colour");
  await expect(page.locator("#map")).toBeHidden();
  await build(page, { size: "4x9" });
  await expect(page.locator("#map")).toBeVisible();
});

test("the largest board zooms from the whole down to exact steps", async ({ page }) => {
  await SCREENS.billion(page);
  await expect(page.locator("#files-advice")).toContainText("too many numbers");
  const step = tilehop("at 1000000000 --order hilbert --cell 123456789,987654321").toString().trim();
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawn = "";
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.drawn += text;
      fillText.call(this, text, ...place);
    };
  });
  await goTo(page, step);
  const spot = `Step ${BigInt(step).toLocaleString("fr")} is at row 123 456 789, column 987 654 321.`;
  await expect(page.locator("#spot")).toHaveText(spot);
  await expect.poll(() => page.evaluate(() => window.drawn)).toContain(step);
  const part = (await download(page, "Text")).toString();
  expect(part).toBe(tilehop(await command(page)).toString());
  expect(part).toContain(step);

  await page.locator("#map").press("ArrowDown");
  await expect(page.locator("#spot")).toContainText("row 123 456 790");
  await page.locator("#map").press("0");
  await expect(page.locator("#in-view")).toContainText("rows 1 to 1 000 000 000");
  await goTo(page, "1000000000000000001");
  await expect(page.locator("#find-problem")).toContainText("There is no step");
});

test("a step can be found as the page prints it", async ({ page }) => {
  await build(page, { size: "1000" });
  await goTo(page, "12345");
  await expect(page.locator("#spot")).toContainText("Step 12 345 ");
  const printed = /Step (.*) is/.exec(await page.locator("#spot").textContent())[1];
  await goTo(page, "1");
  await expect(page.locator("#spot")).toContainText("Step 1 is");
  await goTo(page, printed);
  await expect(page.locator("#spot")).toContainText("Step 12 345 ");
});

test("the wheel zooms, dragging pans, and each layer changes the picture", async ({ page }) => {
  await build(page, { size: "200" });
  const inView = page.locator("#in-view");
  await expect(inView).toContainText("rows 1 to 200, columns 1 to 200");
  await page.locator("#map").hover();
  await page.mouse.wheel(0, -700);
  await expect(page.locator("#last-shade")).not.toHaveText(/^(40\s000|225)$/);
  await expect(page.locator("#zoom-advice")).toBeEmpty();
  const zoomed = await inView.textContent();
  await page.mouse.down();
  await page.mouse.move(500, 200, { steps: 4 });
  await page.mouse.up();
  await expect(inView).not.toHaveText(zoomed);

  const picture = () => page.locator("#map").evaluate((canvas) => canvas.toDataURL());
  for (const layer of ["Ordering", "Doors", "Hops"]) {
    const before = await picture();
    await page.getByLabel(layer, { exact: true }).click();
    await expect.poll(async () => (await picture()) !== before, layer).toBe(true);
  }
});

test("a replay goes step by step, and plays to the end", async ({ page }) => {
  await build(page, { size: "5" });
  await expect(page.locator("#build-result")).toContainText("25 steps");
  const path = tilehop("tour 5 --format path").toString().split("\n");
  await page.locator("#replay").fill("12");
  await press(page, "One step on");
  await expect(page.locator("#spot")).toHaveText(`Step 13 is at row ${path[12].replace(",", ", column ")}.`);
  await press(page, "Replay");
  await expect(page.locator("#spot")).toContainText("Step 25");
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a pinch zooms", async ({ page, context }) => {
    await SCREENS.billion(page);
    await page.locator("#map").scrollIntoViewIfNeeded();
    const { y, height } = await page.locator("#map").boundingBox();
    const device = await context.newCDPSession(page);
    for (const [type, gap] of [
      ["touchStart", 20],
      ["touchMove", 120],
    ]) {
      const touchPoints = [-gap, gap].map((offset, id) => ({ x: 180 + offset, y: y + height / 2, id }));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect(page.locator("#in-view")).toContainText(/rows \d{3}\s\d{3}\s\d{3} to/);
  });
});
