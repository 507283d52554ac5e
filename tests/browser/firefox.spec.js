// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer, over WebDriver BiDi.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { LESSON, SMALL_BOUNDS, expect, html, loader, test } from "./guest.js";
import { DIST } from "./server.js";
import { LEASE_LOCK, PROTOCOLS } from "./support.js";

test("Firefox runs the site, an element from another origin and the offline file", async ({ host }) => {
  test.slow();
  const site = await host({ headers: { "access-control-allow-origin": "*" } });
  const docs = await host({ pages: { "/index.html": html(`${loader(site.url)}<fault-scope lesson="hbase/two-crashes"></fault-scope>`) } });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.setViewport({ width: 1440, height: 900 });
    const ask = (question, ...given) => page.$eval("fault-scope", question, ...given);
    const open = async (address) => {
      await page.goto(address);
      await ask((scope) => scope.ready);
    };
    const holds = async () => (await ask((scope, bounds) => scope.check({ bounds }), SMALL_BOUNDS)).properties[0].holds;

    await open(`${site.url}/#/hbase`);
    expect(await ask((scope) => scope.violations)).toEqual(["not-stuck"]);
    await (await page.waitForSelector('fault-scope >>> [data-fix="skip-empty-range"]')).click();
    await expect.poll(() => ask((scope) => scope.violations)).toEqual([]);
    await page.keyboard.press("Home");
    await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/fixes=skip-empty-range.*&at=0\.0/);
    for (const protocol of PROTOCOLS) {
      await page.evaluate((id) => (location.hash = `#/${id}`), protocol);
      await expect.poll(() => ask((scope) => [scope.scenario.protocol, scope.position > 0])).toEqual([protocol, true]);
      await page.waitForSelector('fault-scope >>> .verdict[data-mood="broken"]', { visible: true });
      await expect.poll(() => ask((scope) => scope.shadowRoot.querySelector(".stage svg")?.getBBox().height)).toBeGreaterThan(100);
    }

    await open(`${site.url}/index.html`);
    expect(await ask((scope, model) => (scope.load(model), Object.keys(scope.facts.nodes)), LEASE_LOCK)).toContain("lock");

    const offline = `${pathToFileURL(join(DIST, "faultscope-offline.html"))}${LESSON}`;
    for (const address of [docs.url, offline]) {
      await open(address);
      await page.waitForSelector("fault-scope >>> .narration", { visible: true });
      expect(await holds()).toBe(false);
    }
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
