import { expect, test } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const fontSize = (locator) => locator.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

test("Present is full screen with large type, and a clicker drives it", async ({ page, site }) => {
  await site.open("#/hbase");
  const usual = await fontSize(site.verdict);
  await site.press("Present");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.localName)).toBe("fault-scope");
  await expect.poll(() => fontSize(page.locator(".narration"))).toBeGreaterThan(usual * 1.3);
  await expect(page.locator(".narration")).toContainText("Stuck for ever");
  for (const part of [".stage", ".caption", '[aria-label="Presets"]']) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
  const moves = { Home: 0, ArrowRight: 1, Space: 2, PageDown: 3, PageUp: 2, ArrowLeft: 1 };
  for (const [key, position] of Object.entries(moves)) {
    await page.keyboard.press(key);
    expect(await site.read("position"), key).toBe(position);
  }
  await page.keyboard.press("End");
  await site.press("The report's");
  expect(await site.read("violations")).toEqual([]);

  // Space goes on, and does not press again the preset that was just clicked.
  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  expect(await site.read("position")).toBe(1);
  expect((await site.read("scenario")).fixes).toEqual(["skip-empty-range"]);

  await page.keyboard.press("Escape");
  await expect(page.locator(".theatre")).toHaveCount(0);
});

test("in a lesson, Present's keys turn the beats", async ({ page, site }) => {
  await site.open();
  await site.press("Start learning HBase");
  await expect(page.locator(".narration")).toBeVisible();
  await page.keyboard.press("f");
  await expect(page.locator(".app[data-present]")).toBeVisible();
  const moves = { PageDown: "A write goes into a log", Space: "A reader ships it", PageUp: "A write goes into a log" };
  for (const [key, title] of Object.entries(moves)) {
    await page.keyboard.press(key);
    await expect(page.locator(".narration h2")).toHaveText(title);
  }
});

test("? lists the keys everywhere, and gives the focus back", async ({ page, site }) => {
  await site.open();
  for (const place of ["Play HBase", "Faultscope", "Play Pulsar", "Learn", "Compare", "Check", "Present"]) {
    await site.press(place);
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("PageDown");
    await site.press("Close");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    if (!/^(Present|Play )/.test(place)) await expect(page.getByRole("button", { name: place, exact: true })).toBeFocused();
  }
});
