import { expect, test } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const fontSize = (locator) => locator.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

test("Present is full screen with large type, and a clicker drives it", async ({ page, site }) => {
  await site.open("#/hbase");
  const usual = await fontSize(site.verdict);
  await site.press("Present");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.localName)).toBe("fault-scope");
  await expect.poll(() => fontSize(site.verdict)).toBeGreaterThan(usual * 1.3);
  for (const part of [".stage", ".verdict", ".caption", '[data-fix="skip-empty-range"]']) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
  const moves = { Home: 0, ArrowRight: 1, Space: 2, PageDown: 3, PageUp: 2, ArrowLeft: 1 };
  for (const [key, position] of Object.entries(moves)) {
    await page.keyboard.press(key);
    expect(await site.read("position"), key).toBe(position);
  }
  await page.keyboard.press("End");
  await site.flip("skip-empty-range");
  expect(await site.read("violations")).toEqual([]);

  // Space goes on, and does not press again the switch that was just clicked.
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
  const moves = { PageDown: "A write goes into the log", Space: "A reader ships it", PageUp: "A write goes into the log" };
  for (const [key, title] of Object.entries(moves)) {
    await page.keyboard.press(key);
    await expect(page.locator(".theatre .narration h2")).toHaveText(title);
  }
});

test("? lists the keys everywhere, and gives the focus back", async ({ page, site }) => {
  await site.open();
  for (const place of ["Faultscope", "HBase", "Learn", "Compare", "Check", "Present"]) {
    await site.press(place);
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("PageDown");
    await site.press("Close");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    if (place !== "Present") await expect(page.getByRole("button", { name: place, exact: true })).toBeFocused();
  }
});
