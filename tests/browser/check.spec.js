import { commandLine, expect, test } from "./guest.js";
import { PROTOCOLS } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const SEARCH = { timeout: 60_000 };

const nativeCheck = (...options) => commandLine(["check", ...options]);
const hasStatus = (page, status, options = SEARCH) => expect(page.locator(".result")).toHaveAttribute("data-status", status, options);
const finding = (page, property) => page.locator(`.result li:has([data-property="${property}"])`);
const boundFields = (page) => page.getByRole("region", { name: "Bounds" }).locator("input");

async function setBounds(page, bounds) {
  for (const [key, cap] of Object.entries(bounds)) {
    const field = boundFields(page).and(page.locator(`[name="${key}"]`));
    await field.fill(String(cap));
    await field.press("Enter");
  }
}

/** A property holds and the bounds are huge, so only a cancel or the limit ends the search. */
async function startEndlessSearch(page, site, protocol, preset) {
  await site.open(`#/${protocol}`);
  await site.press(preset);
  await site.press("Check");
  await expect(boundFields(page).first()).toBeVisible();
  const fields = await boundFields(page).evaluateAll((inputs) => inputs.map((input) => input.name));
  await setBounds(page, Object.fromEntries(fields.slice(0, 3).map((key) => [key, 200])));
}

for (const protocol of PROTOCOLS) {
  test(`${protocol}: check() gives what the command line prints, and a failing cell of the matrix opens its run`, async ({ page, site }) => {
    await site.open(`#/${protocol}`);
    await site.element.evaluate((scope, id) => scope.load({ protocol: id, steps: [] }), protocol);
    expect(await site.element.evaluate((scope) => scope.check())).toEqual(nativeCheck(protocol));

    await site.press("Check");
    await expect(page.locator(".matrix")).toHaveAttribute("data-filled", "true", SEARCH);
    await expect(page.locator('.matrix td[data-state="not-judged"]')).toHaveCount(0);
    const matrix = await page.locator(".matrix").textContent();
    const cell = page.locator('.matrix td[data-state="fails"] button').last();
    const [, failure, steps] = (await cell.getAttribute("aria-label")).match(/“([^“]*)” in (\d+) step/);
    await cell.click();
    await expect(site.verdict).toHaveAttribute("data-mood", "broken");
    await expect(page.locator('.properties [data-state="fails"]').filter({ hasText: failure })).toBeVisible();
    expect(await site.read("length")).toBe(Number(steps));
    await site.press("Back to Check");
    await expect(page.locator(".matrix")).toHaveText(matrix);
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
  await page.getByRole("combobox", { name: "Scope" }).selectOption("The report's scope");
  await expect(finding(page, "not-stuck")).toContainText("A shortest run takes 9 steps", SEARCH);
  await site.flip("skip-empty-range");
  await expect(finding(page, "not-stuck")).toContainText(/holds in all [\d,]+ states/, SEARCH);

  await page.getByRole("combobox", { name: "Scope" }).selectOption("Defaults");
  await expect(finding(page, "not-stuck")).toContainText("A shortest run takes 7 steps", SEARCH);
  const steps = await finding(page, "not-stuck").locator(".counterexample li").evaluateAll((all) => all.map((step) => step.title));
  expect(steps).toHaveLength(7);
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
  await expect(page.locator('.result [data-state="holds"]')).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);
  await site.press("Run the check");
  await hasStatus(page, "running");
});

test("searches stop after Back, and do not block the next", async ({ page, site }) => {
  await startEndlessSearch(page, site, "hbase", "None");
  await expect(page.locator(".result .status")).toContainText(/Searching: [1-9][\d,]+ states/);
  await page.goBack();
  await expect(page.locator(".app")).toHaveAttribute("data-screen", "play");
  await expect.poll(() => page.workers().length).toBe(0);
  await site.system("Pulsar");
  await site.press("Check");
  await hasStatus(page, "done");
});

test("twenty checking figures share one pool of workers, and each gets its result", async ({ page, visit }) => {
  await page.addInitScript(() => {
    const alive = new Set();
    window.mostWorkers = 0;
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        window.mostWorkers = Math.max(window.mostWorkers, alive.add(this).size);
      }
      terminate() {
        alive.delete(this);
        super.terminate();
      }
    };
  });
  const run = "/hbase?v=1&bounds=puts:1,flushes:0,moves:0,recreates:0&end=1";
  const { requests } = await visit(`<fault-scope mode="check" run="${run}"></fault-scope>`.repeat(20));
  await expect(page.locator('.result[data-status="done"]')).toHaveCount(20, SEARCH);
  expect(await page.evaluate(() => window.mostWorkers)).toBe(2);
  expect(requests.filter((path) => path.endsWith("checker_bg.wasm"))).toHaveLength(1);
});

test("a search that reaches the limit is cut short, and nothing is said to hold", async ({ page, site }) => {
  test.slow();
  await startEndlessSearch(page, site, "redpanda", "Upstream's");
  await hasStatus(page, "cut-short", { timeout: 240_000 });
  await expect(page.locator(".result .status")).toContainText(/limit of (5,000,000 states|512 MB).*not a pass/);
  await expect(page.locator('.result [data-state="holds"]')).toHaveCount(0);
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
  await site.run("New run");
  await site.take("Connect c1");
  await site.run("Break it from here");
  await expect(page.locator(".notice")).toContainText("takes 7 steps", SEARCH);
  expect((await site.read("scenario")).steps[0]).toBe("connect c1");
  expect(await site.read("violations")).toEqual(["no-stale-op"]);

  await site.press("2 branches");
  await site.press(/^1 The first run/);
  expect((await site.read("scenario")).steps).toEqual(["connect c1"]);
  await site.press("Close");
  await site.press("The report's");
  await site.run("Break it from here");
  await expect(page.locator(".notice")).toContainText(/From step \d+, nothing breaks .* in all [\d,]+ states, with/, SEARCH);
  await expect(page.getByRole("button", { name: "2 branches" })).toBeVisible();
});
