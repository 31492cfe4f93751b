// Driving build/studio.html.
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { launch, program, root, withPage } from "../browser/browser.mjs";
import * as devices from "../browser/devices.mjs";

export const browser = await launch();
after(() => browser.close());

export const studio = path.join(path.dirname(program), "studio.html");
export const lostCat = path.join(root, "tests/fixtures/lost-cat.json");
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 60000);

export const withStudio = (device, use, prepare, file = studio) =>
  withPage(browser, file, device, (page) => (page.context().setDefaultTimeout(PATIENCE_MILLISECONDS), use(page)), prepare);

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const heading = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();
export const proved = (page) => page.locator(".proof.proved").waitFor();
export const settled = (page) => page.locator(".working").waitFor({ state: "detached" });

export async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

/** Gives the name and the bytes of the file that clicking `locator` saves. */
export async function downloaded(page, locator) {
  const file = await devices.downloaded(page, () => locator.click());
  return { name: path.basename(file), bytes: fs.readFileSync(file) };
}

/** The frame of the game that is being played, once it runs. */
export async function player(page) {
  const frame = await (await page.locator("dialog.player iframe").elementHandle()).contentFrame();
  await frame.waitForSelector("body.ready", { state: "attached" });
  return frame;
}
