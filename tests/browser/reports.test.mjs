// The pages of a search and of a batch, on a phone and a desktop.
import assert from "node:assert/strict";
import path from "node:path";
import { DESKTOP, PHONE, cartwright, launch, scratch, screenshot, withPage } from "./browser.mjs";

const TINY = ["--scenes", "7", "--regions", "1", "--gates", "1", "--puzzles", "none"];
const search = path.join(scratch, "search");
const batch = path.join(scratch, "batch");
const batchPage = path.join(scratch, "batch.html");
cartwright("search", ...TINY, "--map", "loops:0..19,plot", "--maximize", "battles", "--games", "2", "-o", search);
cartwright("batch", ...TINY, "--seeds", "1..2", "--keep", "-o", batch);
cartwright("summarize", batch, "--html", batchPage);

/** Nothing sticks out sideways, and the bar of links reaches each section from any other. */
async function getsRound(page) {
  const { width, height } = page.viewportSize();
  assert.ok((await page.locator("html").evaluate((html) => html.scrollWidth)) <= width);
  const links = await page.locator(".contents a").all();
  assert.ok(links.length >= 4);
  for (const link of links.reverse()) {
    assert.equal(await link.evaluate((anchor) => anchor.clientLeft), 0, "a link has no box round it");
    await link.click();
    const bar = await page.locator(".contents").boundingBox();
    const heading = await page.locator(await link.getAttribute("href")).boundingBox();
    assert.ok(bar.y >= 0 && bar.height >= 44);
    assert.ok(heading.y >= bar.y + bar.height && heading.y < height, await link.textContent());
  }
}

async function opensAGame(page) {
  await page.locator(".archive a.best").click();
  const sheet = page.locator(".sheet:visible");
  assert.match(await sheet.locator("pre").textContent(), /^cartwright generate --blueprint elites\/\d\.json/);
  await sheet.locator("img").evaluate((map) => map.decode());
  await sheet.getByText("Close").click();
  assert.equal(await sheet.count(), 0);
  await page.locator(".archive a.best").click();
  await sheet.waitFor();
  await page.keyboard.press("Escape");
  await sheet.waitFor({ state: "detached" });
}

const browser = await launch();
for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  await withPage(browser, path.join(search, "report.html"), device, async (page) => {
    await screenshot(page, `search-${name}`);
    await getsRound(page);
    await opensAGame(page);
  });
  await withPage(browser, batchPage, device, async (page) => {
    await screenshot(page, `batch-${name}`);
    await getsRound(page);
  });
}
await browser.close();
