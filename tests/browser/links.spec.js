import { STUCK, button, expect, fixture, load, test } from "./guest.js";

const fragmentOf = (name) => new URL(fixture(name)).hash;
const state = (site) => site.element.evaluate(({ scenario, position, facts }) => ({ scenario, position, facts }));
const entries = (page) => page.evaluate(() => history.length);

async function reload(page, site) {
  await page.reload();
  await site.element.evaluate((scope) => scope.ready);
}

test("the address names the run, and a reload loses nothing", async ({ page, site }) => {
  await site.open("#/hbase");
  await load(site.element, { ...STUCK, config: { servers: 3 } });
  await site.flip("skip-empty-range");
  await site.press("Compare");
  await site.element.evaluate((scope) => scope.seek(7));
  const parts = ["#/hbase?v=1", "mode=compare", "fixes=skip-empty-range", "config=servers:3", "steps=put+a,crash+rs1"];
  await expect(page).toHaveURL(/&at=5\.2&/);
  parts.forEach((part) => expect(page.url()).toContain(part));
  const before = await state(site);
  await reload(page, site);
  expect(await state(site)).toEqual(before);
  await expect(button(page, "Compare")).toHaveAttribute("aria-pressed", "true");
});

test("a reload keeps the lesson and its beat", async ({ page, site }) => {
  await site.open("#/hbase?v=1&mode=learn&lesson=hbase/two-crashes&end=1");
  await site.press("Next");
  await expect(page).toHaveURL(/lesson=hbase\/two-crashes&beat=2&/);
  const narration = await page.locator(".narration").textContent();
  await reload(page, site);
  await expect(page.locator(".narration")).toHaveText(narration);
});

test("a reload keeps a prediction that was made", async ({ page, site }) => {
  await site.open("#/hbase?v=1&mode=learn&lesson=hbase/two-crashes&end=1");
  await expect(page.locator(".narration")).toBeVisible();
  while ((await page.locator(".predict").count()) === 0) await site.press("Next");
  await page.locator(".option").first().click();
  const feedback = await page.locator(".feedback").textContent();
  await expect(page).toHaveURL(/&answers=\d+:1&/);
  await reload(page, site);
  await expect(page.locator(".feedback")).toHaveText(feedback);
});

test("Back and Forward move between runs and modes, not between steps", async ({ page, site }) => {
  await site.open();
  await site.press("Play HBase");
  const count = await entries(page);
  await site.element.evaluate((scope) => ["put a", "put a", "flush a"].forEach((step) => scope.step(step)));
  await site.flip("skip-empty-range");
  expect(await entries(page)).toBe(count);
  const played = await state(site);
  await site.press("Pulsar");
  await site.press("Compare");

  await page.goBack();
  await expect(page.locator(".app")).toHaveAttribute("data-screen", "play");
  await page.goBack();
  await expect.poll(() => state(site)).toEqual(played);
  await page.goBack();
  await expect(page.locator(".app")).toHaveAttribute("data-screen", "home");
  await page.goForward();
  await expect(page.locator(".app")).toHaveAttribute("data-screen", "play");
  expect(await state(site)).toEqual(played);
  await page.goForward();
  await expect.poll(async () => (await site.read("scenario")).protocol).toBe("pulsar");
});

test("a long run is compressed, and a reload straight after a step keeps that step", async ({ page, site }) => {
  await site.open("#/hbase");
  await load(site.element, { protocol: "hbase", steps: Array(1000).fill(["put a", "ship rs1.1"]).flat() });
  expect(page.url()).toMatch(/\?v=1&z=[\w-]{1,400}&end=1$/);
  const loaded = page.waitForEvent("load");
  await site.element.evaluate((scope) => {
    scope.step("flush a");
    location.reload();
  });
  await loaded;
  await site.element.evaluate((scope) => scope.ready);
  expect(await site.read("length")).toBe(2001);
});

test("a link that was cut short says so, on arrival or over a run", async ({ page, site }) => {
  await site.open(fragmentOf("link.txt").slice(0, -60));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await site.open(fragmentOf("link.txt"));
  await expect.poll(() => site.read("position")).toBe(7);
  await expect(page.getByRole("alert")).toHaveCount(0);
  const before = await state(site);
  await site.open(fragmentOf("link-compressed.txt").slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await state(site)).toEqual(before);
});

test("Share copies a link that opens the same moment", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#/vshard");
  await site.element.evaluate((scope) => scope.seek(4));
  const before = await state(site);
  await site.press("Share");
  await site.press("Copy: A link to this moment");
  await expect(page.locator("dialog")).toContainText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await site.open(link.slice(site.url.length + 1));
  expect(await state(site)).toEqual(before);
});
