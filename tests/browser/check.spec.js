import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.js";
import { PROTOCOLS, expect, test } from "./support.js";

const SEARCH = { timeout: 60_000 };

function nativeCheck(...options) {
  const binary = ["release", "debug"].map((profile) => join(ROOT, "target", profile, "faultscope")).find(existsSync);
  return JSON.parse(spawnSync(binary, ["check", ...options, "--json"], { encoding: "utf8" }).stdout);
}

const hasStatus = (page, status, options = SEARCH) => expect(page.locator(".result")).toHaveAttribute("data-status", status, options);
const finding = (page, property) => page.locator(`.findings [data-property="${property}"]`);

async function setBounds(page, bounds) {
  for (const [key, cap] of Object.entries(bounds)) {
    const field = page.locator(`[data-panel="bounds"] [name="${key}"]`);
    await field.fill(String(cap));
    await field.press("Enter");
  }
}

/** A property holds and the bounds are huge, so only a cancel or the limit ends the search. */
async function startEndlessSearch(page, site, protocol, preset) {
  await site.open(`#/${protocol}`);
  await site.press(preset);
  await site.press("Check");
  const fields = await page.locator('[data-panel="bounds"] input').evaluateAll((inputs) => inputs.map((input) => input.name));
  await setBounds(page, Object.fromEntries(fields.slice(0, 3).map((key) => [key, 200])));
}

for (const protocol of PROTOCOLS) {
  test(`${protocol}: check() gives what the command line prints`, async ({ site }) => {
    await site.open(`#/${protocol}`);
    await site.element.evaluate((scope, id) => scope.load({ protocol: id, steps: [] }), protocol);
    expect(await site.element.evaluate((scope) => scope.check())).toEqual(nativeCheck(protocol));
  });

  test(`${protocol}: the matrix fills, and a failing cell opens its trace`, async ({ page, site }) => {
    await site.open(`#/${protocol}`);
    await site.press("Check");
    await expect(page.locator(".matrix")).toHaveAttribute("data-filled", "true", SEARCH);
    await expect(page.locator('.matrix td[data-state="open"]')).toHaveCount(0);
    const cell = page.locator('.matrix td[data-state="fails"]').last();
    const [property, label] = [await cell.getAttribute("data-label"), await cell.textContent()];
    await cell.getByRole("button").click();
    await expect(site.verdict).toHaveAttribute("data-mood", "broken");
    expect(await site.read("violations")).toContain(property);
    expect(`✕ ${await site.read("length")}`).toBe(label);
  });
}

test("check() follows the config, the fixes and the bounds given", async ({ site }) => {
  await site.open("#/hbase");
  const report = await site.element.evaluate((scope) => {
    scope.load({ protocol: "hbase", fixes: ["skip-empty-range"], config: { crash_while_opening: false }, steps: ["put a"] });
    return scope.check({ bounds: { flushes: 0 } });
  });
  expect(report).toEqual(nativeCheck("hbase", "--fix", "skip-empty-range", "--config", "crash_while_opening=false", "--bound", "flushes=0"));
  expect(report.properties.map((property) => property.holds)).toEqual([true, true, true]);
});

test("the report's fix holds in the report's scope and fails outside it, by a trace that opens in Play", async ({ page, site }) => {
  await site.open("#/hbase");
  await site.press("Check");
  await site.press("The report's scope");
  await expect(finding(page, "not-stuck")).toContainText("A shortest run takes 9 steps", SEARCH);
  await site.flip("skip-empty-range");
  await expect(finding(page, "not-stuck")).toContainText(/Holds in all [\d,]+ states within these bounds/, SEARCH);

  await site.press("Defaults");
  await expect(finding(page, "not-stuck")).toContainText("A shortest run takes 7 steps", SEARCH);
  const steps = await finding(page, "not-stuck").locator(".trace li").allTextContents();
  await finding(page, "not-stuck").getByRole("button", { name: "Open in Play" }).click();
  await expect(site.verdict).toContainText("Stuck for ever");
  expect(await site.read("scenario")).toMatchObject({ steps, fixes: ["skip-empty-range"] });
});

test("a search runs in a worker and shows progress, and a cancel ends it", async ({ page, site }) => {
  // Of the four, its search takes longest to reach the limit.
  await startEndlessSearch(page, site, "hbase", "None");
  await expect(page.locator(".result .status")).toContainText(/Searching: [1-9][\d,]+ states/);
  expect(page.workers().length).toBeGreaterThan(0);
  await site.press("Cancel");
  await hasStatus(page, "cancelled");
  await expect(page.locator(".result .status")).toContainText("not a pass");
  await expect(page.locator('.findings [data-state="holds"]')).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);
  await site.press("Run the check");
  await hasStatus(page, "running");
});

test("a search that reaches the limit is cut short, and nothing is said to hold", async ({ page, site }) => {
  test.slow();
  await startEndlessSearch(page, site, "redpanda", "Upstream's");
  await hasStatus(page, "cut-short", { timeout: 240_000 });
  await expect(page.locator(".result .status")).toContainText(/limit of (5,000,000 states|512 MB).*not a pass/);
  await expect(page.locator('.findings [data-state="holds"]')).toHaveCount(0);
});

test("a bad bound is refused, and the old one stays", async ({ page, site }) => {
  await site.open("#/pulsar");
  await site.press("Check");
  await setBounds(page, { publish: -1 });
  await expect(page.getByRole("alert")).toContainText("publish");
  await expect(page.locator('[name="publish"]')).toHaveValue("2");
});

test("Break it from here adds the shortest way to a violation as a branch, or says that there is none", async ({ page, site }) => {
  await site.open("#/pulsar");
  await site.press("New run");
  await site.press("Connect c1");
  await site.press("Break it from here");
  await expect(page.locator(".notice")).toContainText("takes 7 steps", SEARCH);
  expect((await site.read("scenario")).steps[0]).toBe("connect c1");
  expect(await site.read("violations")).toEqual(["no-stale-op"]);

  const branches = page.getByRole("group", { name: "Branches" }).getByRole("button");
  await branches.first().click();
  expect((await site.read("scenario")).steps).toEqual(["connect c1"]);
  await site.press("The report's");
  await site.press("Break it from here");
  await expect(page.locator(".notice")).toContainText(/Nothing breaks .* in all [\d,]+ states from here, within/, SEARCH);
  await expect(branches).toHaveCount(2);
});
