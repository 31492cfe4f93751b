// What the browser tests share: the program, a scratch folder, and pages in a headless browser. That is Chromium,
// or Firefox with TEST_BROWSER=firefox.
// One test by hand: `scripts/install-web-packages --browser && node tests/browser/NAME.test.mjs`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { launchFirefox } from "./firefox.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.CARTWRIGHT ?? path.join(root, "build/cartwright");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cartwright browser é-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Runs the program, and returns its standard output. Any status but 0 throws. */
export function cartwright(...args) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
}

export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** Without the browser the test is skipped, but in CI it fails. */
function find(variable, names) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  if (found) return found;
  console.log(`No ${names[0]} on the path, and ${variable} is not set.`);
  process.exit(process.env.CI ? 1 : 77);
}

export function launch() {
  if (isFirefox) return launchFirefox(find("FIREFOX", ["firefox-esr", "firefox"]));
  return chromium.launch({ executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a file, hands the page to `use`, and fails if the page logged an error or asked for anything else.
 * `prepare` runs in the page before its own scripts.
 */
export async function withPage(browser, file, device, use, prepare) {
  const context = await browser.newContext(device);
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await context.route(/^https?:/, (route) => {
    problems.push(`requested ${route.request().url()}`);
    return route.abort();
  });
  try {
    await page.goto(pathToFileURL(file).href);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}

/** Saves NAME.png in $SCREENSHOTS, when that is set. */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}
