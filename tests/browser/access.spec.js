import { createRequire } from "node:module";
import { share, showOpen } from "./guest.js";
import { PROTOCOLS, drawn, expect, test } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

/** The themes differ only in colour, so the dark one needs only the rules about colour. */
async function audit(page, screen) {
  const runs = { light: WCAG, dark: ["color-contrast", "link-in-text-block"] };
  for (const [colorScheme, runOnly] of Object.entries(runs)) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator(`.app.${colorScheme}`).first()).toBeVisible();
    await drawn(page);
    const found = await page.evaluate(async (rules) => {
      const { violations } = await window.axe.run({ runOnly: rules, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    }, runOnly);
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

async function expectNoSidewaysScroll(page, screen) {
  const scrolling = () =>
    page.locator("html, .app, .screen, .aside, .narration, dialog, .sheet").evaluateAll((boxes) =>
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
  while (!(await page.locator(".prediction").count())) await site.press(/^(Next|Show answer)$/);
  await page.locator(".option").first().click();
  await look(page, "Learn");
}

async function visitTheRest(page, site, look) {
  await site.open();
  await look(page, "the front page");
  await page.locator('[data-lesson="hbase/break-it"]').click();
  await expect(page.locator(".challenge")).toBeVisible();
  await look(page, "a challenge");
  await site.press("Try it yourself");
  await site.press("Learn");
  await site.choose("Contents", "All lessons");
  await look(page, "the list of lessons");

  await site.open("#/vshard");
  for (const details of ["Sequence", "Chart"]) {
    await site.press(details);
    await look(page, details);
  }
  await site.press(/^Run: /);
  await look(page, "a menu");
  await page.keyboard.press("Escape");
  await site.press("Present");
  await expect(page.locator(".story")).toBeVisible();
  await look(page, "Present");
}

async function visitDialogs(page, site, look) {
  await site.open("#/hbase");
  await site.element.evaluate((scope) => (scope.seek(1), scope.step("flush a")));
  const dialogs = {
    Keys: () => site.choose("More", "Keys"),
    Sources: () => site.choose("More", "Sources and limits"),
    Open: () => showOpen(page),
    "All steps": () => site.press("All steps"),
    "Edit steps": () => site.run("Edit steps"),
    Config: () => site.run("Config"),
    Branches: () => site.press("2 branches"),
    ...Object.fromEntries(["Link", "Picture", "Embed"].map((tab) => [tab, () => share(page, tab)])),
  };
  for (const [name, open] of Object.entries(dialogs)) {
    await open();
    await expect(page.getByRole("dialog")).toBeVisible();
    await look(page, name);
    await site.press("Close");
  }
}

function visitEverything(look) {
  test("on the front page, in a challenge or in Present", ({ page, site }) => visitTheRest(page, site, look));
  test("in a dialog", ({ page, site }) => visitDialogs(page, site, look));
  for (const protocol of PROTOCOLS) {
    test(`in any mode of ${protocol}`, ({ page, site }) => visitModes(page, site, protocol, look));
  }
}

test.describe("no WCAG 2.1 A or AA violation, light or dark", () => {
  test.beforeEach(({ page }) => page.addInitScript({ path: AXE }));
  visitEverything(audit);
});

test.describe("no sideways scroll at 390 px", () => {
  test.use({ viewport: { width: 390, height: 844 } });
  visitEverything(expectNoSidewaysScroll);
});
