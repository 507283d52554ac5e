import { PROTOCOLS, expect, test } from "./support.js";

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: "reduce" } });

const side = (page, letter) => page.locator(`.side[data-side="${letter}"]`);

for (const protocol of PROTOCOLS) {
  test(`${protocol}: one key goes to the first difference, with both decisions side by side`, async ({ page, site }) => {
    await site.open(`#/${protocol}`);
    const before = await site.read("scenario");
    await site.press("Compare");
    await expect(side(page, "A").locator(".verdict")).toHaveAttribute("data-mood", "broken");
    await expect(side(page, "B").locator(".verdict")).toHaveAttribute("data-mood", "cured");
    const [, first] = (await page.locator(".difference").textContent()).match(/first differ at step (\d+)/);

    await page.keyboard.press("d");
    await expect(page.locator('.ticks [aria-current="step"]')).toHaveAttribute("title", new RegExp(`^Step ${first}:.*first differ here`));
    const [left, right] = ["A", "B"].map((letter) => side(page, letter).locator(".decision"));
    for (const decision of [left, right]) await expect(decision).toBeInViewport({ ratio: 1 });
    expect(await left.textContent()).not.toBe(await right.textContent());
    expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);

    await site.press("Play");
    expect(await site.read("scenario")).toEqual(before);
  });
}

test("each side has its own switches", async ({ page, site }) => {
  await site.open("#/redpanda");
  await site.press("Compare");
  const reported = page.locator('.stage [data-key="sum reported"]');
  await expect(reported).toContainText(["= 141", "= 137"]);
  await site.press(/^Fixes of B/);
  await site.flip("next-offset-delta");
  await expect(reported).toContainText(["= 141", "= 138"]);
  await site.press(/^Fixes of A/);
  await site.flip("translate-hwm");
  await expect(reported).toContainText(["= 138", "= 138"]);
  await expect(page.locator(".difference")).toContainText("do not differ");
});

test("a step that only one side can take is shown as skipped on the other", async ({ page, site }) => {
  await site.open("#/hbase");
  const steps = "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a".split(", ");
  await site.element.evaluate((scope, scenario) => scope.load(scenario), { protocol: "hbase", steps });
  await site.press("Compare");
  await site.take("Ship rs1.3");
  await expect(side(page, "A").locator(".verdict")).toContainText("Skipped");
  await expect(side(page, "B").locator(".verdict")).not.toContainText("Skipped");
  await expect(side(page, "B").locator('[data-key="received a/8"]')).toBeVisible();
  await expect(page.locator('.ticks [aria-current="step"]')).toHaveAttribute("title", /skipped on side A/);
});

test("the sides are stacked on a phone", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await site.open("#/pulsar");
  await site.press("Compare");
  const [upper, lower] = [await side(page, "A").boundingBox(), await side(page, "B").boundingBox()];
  expect(lower.y).toBeGreaterThanOrEqual(upper.y + upper.height);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
