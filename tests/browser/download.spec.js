// The engine comes in two parts. The first page needs only the first, and the second comes when it is needed.
import { LESSON, STUCK, expect, inline, load, read, test } from "./guest.js";
import { LEASE_LOCK, PROTOCOLS, drawn } from "./support.js";

const RARE = "/faultscope-rare.wasm";

test("the front page and Play fetch only the files whose size is limited", async ({ page, site }) => {
  for (const route of ["", ...PROTOCOLS.map((protocol) => `#/${protocol}`)]) {
    await site.open(route);
    await expect(page.locator(".stage svg").first()).toBeVisible();
    await drawn(page);
  }
  const limited = ["/", "/site.css", "/icon.svg", "/faultscope.js", "/faultscope-web.js", "/faultscope-web_bg.wasm"];
  expect(site.requests.filter((path) => !limited.includes(path))).toEqual([]);
});

test("a figure needs no second part, even when it is used", async ({ page, visit }) => {
  const { element, requests } = await visit(`<fault-scope view="figure">${inline(STUCK)}</fault-scope>`);
  await page.getByRole("button", { name: "With the fix" }).click();
  await expect(page.locator(".verdict")).toHaveAttribute("data-mood", "cured");
  await page.getByRole("button", { name: "Step back" }).click();
  await drawn(page);
  expect(await read(element, "violations")).toEqual([]);
  expect(requests).not.toContain(RARE);
});

test("a user's first move, or a lesson, fetches the second part without blocking the page", async ({ page, site }) => {
  for (const arrive of [() => site.open().then(() => page.mouse.move(300, 300)), () => site.open(LESSON)]) {
    await page.goto("about:blank");
    const [request] = await Promise.all([page.waitForRequest(`**${RARE}`), arrive()]);
    expect(request.resourceType()).toBe("fetch");
  }
});

test("a call that needs the second part returns its result at once, even while that part is on its way", async ({ page, site }) => {
  await page.route(`**${RARE}`, (route) => route.request().resourceType() === "xhr" && route.continue());
  await site.open();
  await Promise.all([page.waitForRequest(`**${RARE}`), page.mouse.move(300, 300)]);
  const facts = await site.element.evaluate((scope, model) => (scope.load(model), scope.facts), LEASE_LOCK);
  expect(Object.keys(facts.nodes)).toContain("lock");
});

test("if the second part cannot be fetched, the element says so, and Restart tries again", async ({ page, visit }) => {
  await page.route(`**${RARE}`, (route) => route.fulfill({ status: 503 }));
  const { element } = await visit(`<fault-scope>${inline(STUCK)}</fault-scope>`);
  await expect(load(element, LEASE_LOCK)).rejects.toThrow("503");
  await expect(page.getByRole("alert")).toContainText("faultscope-rare.wasm: the server answered 503");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Restart" }).click();
  await expect(page.locator(".verdict")).toContainText("Stuck for ever");
  await load(element, LEASE_LOCK);
  expect(Object.keys((await read(element, "facts")).nodes)).toContain("lock");
});
