import { BROWSER, FORMS } from "./tests/sites.js";

export default {
  testDir: "tests",
  outputDir: "../target/playwright",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "line",
  use: { launchOptions: BROWSER, actionTimeout: 20_000 },
  projects: Object.keys(FORMS).map((form) => ({ name: form, use: { form } })),
};
