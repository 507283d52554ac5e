// An element that is removed, and an engine that stops.
import { STUCK, allReady, button, expect, expectChecker, html, inline, load, read, test } from "./guest.js";

const ELEMENT = `<fault-scope>${inline(STUCK)}</fault-scope>`;
const LONG = { protocol: "hbase", config: { regions: 3 }, steps: ["repeat 5000: put a"] };

/** Has `window.memory` be that of the page's latest engine. */
const exposeMemory = (page) =>
  page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      window.memory = instance.exports.memory;
      return instance;
    };
  });

test("removed, it stops its playback and workers; put back, it has lost nothing", async ({ page, visit }) => {
  await page.clock.install();
  const { element } = await visit(ELEMENT);
  const scope = await element.elementHandle();
  await load(element, LONG);
  await scope.evaluate((it) => it.seek(40));
  await button(page, "Play the run").click();
  await scope.evaluate((it) => {
    window.checked = it.check({ bounds: { puts: 9, crashes: 9 } }).catch((error) => error.message);
  });
  await expect.poll(() => page.workers().length).toBe(1);
  const position = await scope.evaluate((it) => (it.remove(), it.position));
  expect(await page.evaluate(() => window.checked)).toContain("removed");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.clock.runFor(10_000);
  await scope.evaluate((it) => document.body.append(it));
  await expect(page.locator(".stage svg")).toBeVisible();
  await expect(page.locator(".counter")).toHaveText(`${position} / 5,000`);
});

test("a removed element is collected", async ({ page, visit }) => {
  await visit("");
  await page.evaluate(async () => {
    const scope = document.body.appendChild(document.createElement("fault-scope"));
    await scope.ready;
    await new Promise(requestAnimationFrame);
    scope.remove();
    window.removed = new WeakRef(scope);
  });
  const collected = async () => (await page.requestGC(), page.evaluate(() => !window.removed.deref()));
  await expect.poll(collected).toBe(true);
});

test("removed figures give back their state and listeners, though the host still holds them", async ({ page, context, visit }) => {
  await exposeMemory(page);
  await visit("");
  const devTools = await context.newCDPSession(page);
  const swap = async (times) => {
    const bytes = await page.evaluate(
      async (given) => {
        for (let round = 0; round < given.times; round++) {
          const scope = document.body.appendChild(document.createElement("fault-scope"));
          if (round % 2) scope.setAttribute("view", "figure");
          await scope.ready;
          scope.load(given.scenario);
          while (!scope.shadowRoot.querySelector(".stage .items > g")) await new Promise(requestAnimationFrame);
          scope.remove();
          (window.held ??= []).push(scope);
          await new Promise((next) => setTimeout(next));
        }
        return window.memory.buffer.byteLength;
      },
      { times, scenario: LONG },
    );
    await page.requestGC();
    return { bytes, listeners: (await devTools.send("Memory.getDOMCounters")).jsEventListeners };
  };
  const [before, after] = [await swap(4), await swap(20)];
  expect(after.listeners).toBe(before.listeners);
  expect(after.bytes - before.bytes).toBeLessThan(500_000);
});

/** Each stops the engine, when the button "All steps" is pressed. */
const FAULTS = {
  "a fault of its own": () => {
    const { showModal } = HTMLDialogElement.prototype;
    HTMLDialogElement.prototype.showModal = () => {
      HTMLDialogElement.prototype.showModal = showModal;
      throw new Error("refused");
    };
  },
  "lack of memory": () => {
    // Pages that are never touched cost nothing. They leave the engine no room to grow.
    window.memory.grow(2 ** 16 - window.memory.buffer.byteLength / 2 ** 16);
    const scope = document.querySelector("fault-scope");
    addEventListener("click", () => scope.step("repeat 90000: put a"), { once: true, capture: true });
  },
};

for (const [fault, prepare] of Object.entries(FAULTS)) {
  test(`after ${fault}, every element says so, and Restart brings back every run`, async ({ page, host }) => {
    await exposeMemory(page);
    const body = `<script type="module" src="faultscope.js"></script>${ELEMENT}<fault-scope view="figure" run="/vshard" at="3"></fault-scope>`;
    await page.goto(`${(await host({ pages: { "/host.html": html(body) } })).url}/host.html`);
    await allReady(page);
    const elements = page.locator("fault-scope");
    const runs = () => elements.evaluateAll((all) => all.map(({ scenario, position }) => ({ scenario, position })));
    await elements.first().evaluate((scope) => (scope.setFixes(["skip-check"]), scope.seek(2), scope.step("put a")));
    await button(page, "Sequence").click();
    const before = await runs();

    await page.evaluate(prepare);
    await button(page, "All steps").click();
    await expect(page.getByRole("alert")).toContainText([/has stopped.*Your run is kept/, /has stopped/]);
    await expect(read(elements.first(), "facts")).rejects.toThrow("has stopped");
    await button(page, "Restart").click();
    await expect(page.locator(".stage svg")).toHaveCount(2);
    await expect(page.locator(".figure")).toBeVisible();
    expect(await runs()).toEqual(before);
    await button(page, "Step back").click();
    expect(await read(elements.first(), "position")).toBe(before[0].position - 1);
  });
}

test("the site restarts with its run", async ({ page, host }) => {
  await page.goto(`${(await host()).url}/#/hbase`);
  await allReady(page);
  const element = page.locator("fault-scope");
  // No address can hold this run.
  await load(element, { ...STUCK, title: "é".repeat(400_000) });
  await page.evaluate(FAULTS["a fault of its own"]);
  await page.keyboard.press("a");
  await button(page, "Restart").click();
  await expect(page.locator(".verdict")).toContainText("Stuck for ever");
  expect((await read(element, "scenario")).title).toHaveLength(400_000);
});

test("an error of the host's own stops nothing", async ({ page, host }) => {
  await page.goto(`${(await host()).url}/#/hbase`);
  await allReady(page);
  const element = page.locator("fault-scope");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await element.evaluate((scope) => {
    scope.addEventListener("change", () => scope.step("no such step"), { once: true });
    setTimeout(() => scope.load("not a scenario"));
    scope.seek(1);
  });
  await expect.poll(() => errors.length).toBe(2);
  await expectChecker(element);
  await expect(page.locator(".counter")).toHaveText("1 / 12");
});
