import { createRequire } from "node:module";
import { PROTOCOLS, expect, test } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

/** The themes differ only in colour, so the dark one needs only the rules about colour. */
async function audit(page, screen) {
  const runs = { light: WCAG, dark: ["color-contrast", "link-in-text-block"] };
  for (const [colorScheme, runOnly] of Object.entries(runs)) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator(`.app.${colorScheme}`)).toBeVisible();
    const found = await page.evaluate(async (rules) => {
      const { violations } = await window.axe.run({ runOnly: rules, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    }, runOnly);
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

async function expectNoSidewaysScroll(page, screen) {
  const scrolling = () =>
    page.locator("html, .body, .column, dialog").evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.localName),
    );
  await expect.poll(scrolling, { message: screen }).toEqual([]);
}

async function visitModes(page, site, protocol, look) {
  await site.open(`#/${protocol}`);
  await look(page, "Play");
  await site.press("Compare");
  await look(page, "Compare");
  await site.press("Check");
  await expect(page.locator('.result[data-status="done"]')).toBeVisible({ timeout: 60_000 });
  await look(page, "Check");
  await site.press("Learn");
  await page.locator("[data-lesson]").first().click();
  await expect(page.locator(".narration")).toBeVisible();
  while (!(await page.locator(".predict").count())) await page.keyboard.press("ArrowRight");
  await page.locator(".option").first().click();
  await look(page, "Learn");
  await site.press("Present");
  await look(page, "Present");
}

async function visitFrontPageAndDialogs(page, site, look) {
  await site.open();
  await look(page, "the front page");
  await page.locator('[data-lesson="hbase/fewest-fixes"]').click();
  await expect(page.locator(".challenge")).toBeVisible();
  await look(page, "a challenge");
  await site.press("Play");
  const tools = await page.locator('[data-panel="tools"] button').allTextContents();
  for (const dialog of ["Keys", "Share", "Edit steps", ...tools]) {
    await site.press(dialog);
    await expect(page.getByRole("dialog")).toBeVisible();
    await look(page, dialog);
    await site.press("Close");
  }
}

test.describe("no WCAG 2.1 A or AA violation, light or dark", () => {
  test.beforeEach(({ page }) => page.addInitScript({ path: AXE }));
  test("on the front page or in a dialog", ({ page, site }) => visitFrontPageAndDialogs(page, site, audit));
  for (const protocol of PROTOCOLS) {
    test(`in any mode of ${protocol}`, ({ page, site }) => visitModes(page, site, protocol, audit));
  }
});

test.describe("no sideways scroll at 390 px", () => {
  test.use({ viewport: { width: 390, height: 844 } });
  test("on the front page or in a dialog", ({ page, site }) => visitFrontPageAndDialogs(page, site, expectNoSidewaysScroll));
  for (const protocol of PROTOCOLS) {
    test(`in any mode of ${protocol}`, ({ page, site }) => visitModes(page, site, protocol, expectNoSidewaysScroll));
  }
});

test("the picture, the verdict and the reason share a 1280 by 720 screen", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const protocol of PROTOCOLS) {
    await site.open(`#/${protocol}`);
    await expect(page.locator(".bar [aria-pressed=true]").first()).toHaveText(new RegExp(protocol, "i"));
    for (const part of [".stage svg", ".verdict", ".worked"]) {
      await expect(page.locator(part).first(), `${protocol}: ${part}`).toBeInViewport({ ratio: 0.9 });
    }
  }
});
