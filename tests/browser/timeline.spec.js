import { PROTOCOLS, expect, test } from "./support.js";

test("the buttons, the keys, the ticks and the slider all move along the run", async ({ page, site }) => {
  await site.open("#/hbase");
  const isAt = (position) => expect(page.locator(".counter")).toHaveText(`${position} / 12`);
  for (const [key, position] of [["ArrowLeft", 11], ["Home", 0], ["ArrowLeft", 0], ["ArrowRight", 1], [".", 2], [",", 1], ["End", 12]]) {
    await page.keyboard.press(key);
    await isAt(position);
  }
  for (const [name, position] of [["Step back", 11], ["Go to the start", 0], ["Step forward", 1], ["Go to the end", 12], ["Step 4: confirm a", 4]]) {
    await site.press(name);
    await isAt(position);
  }
  const slider = await page.getByRole("slider").boundingBox();
  await page.mouse.move(slider.x + 2, slider.y + slider.height / 2);
  await page.mouse.down();
  await isAt(0);
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await isAt(6);
  await page.mouse.up();
  expect((await site.read("facts")).regions.a.state).toBe("OPENING");
  await expect(page.getByRole("button", { name: /^Step 10: .*not-stuck first fails here/ })).toBeVisible();
});

test("the run plays at the chosen speed, pauses, and stops at its end", async ({ page, site }) => {
  await page.clock.install({ time: 0 });
  await site.open("#/hbase");
  await page.clock.pauseAt(3_600_000);
  const after = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return site.read("position");
  };
  await site.press("Play the run");
  expect(await after(1600)).toBe(2);
  await page.getByLabel("Speed").selectOption("4×");
  expect(await after(800)).toBe(6);
  await site.press("Pause the run");
  expect(await after(5000)).toBe(6);
  await site.press("Play the run");
  expect(await after(5000)).toBe(12);
  await expect(page.getByRole("button", { name: "Play the run" })).toBeVisible();
});

test("acting in the past starts a branch, and keeps the old future", async ({ page, site }) => {
  await site.open("#/hbase");
  const { steps } = await site.read("scenario");
  await site.press("Step 1: put a");
  await site.press("Flush a");
  await expect(page.locator(".notice")).toContainText("new branch");
  expect((await site.read("scenario")).steps).toEqual(["put a", "flush a"]);
  const branches = page.getByRole("group", { name: "Branches" }).getByRole("button");
  await expect(branches).toHaveCount(2);
  await branches.first().click();
  expect((await site.read("scenario")).steps).toEqual(steps);
  await expect(site.verdict).toContainText("Stuck for ever");
});

test("a config that would make a step an error is refused, and the run is kept", async ({ page, site }) => {
  await site.open("#/vshard");
  const before = await site.read("scenario");
  await page.getByText("Config", { exact: true }).click();
  const field = page.locator('[name="replicasets"]');
  await field.fill("2");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/replicasets is unchanged.*rs3/);
  await expect(field).toHaveValue("3");
  expect(await site.read("scenario")).toEqual(before);

  await field.fill("4");
  await field.press("Enter");
  await expect(site.item("card rs4")).toBeVisible();
  expect((await site.read("scenario")).steps).toEqual(before.steps);
});

test("a step moves things, stepping back reverses it, and reduced motion stills it", async ({ page, site }) => {
  await site.open("#/vshard");
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, options) {
      if (this.dataset.key?.startsWith("message")) window.journey = frames.map((frame) => frame.transform);
      return animate.call(this, frames, options);
    };
  });
  const seek = async (position) => {
    await page.evaluate(() => delete window.journey);
    await site.element.evaluate((scope, to) => scope.seek(to), position);
    await expect(page.getByRole("slider")).toHaveValue(String(position));
  };
  const journey = async (from, to) => {
    await seek(from);
    await seek(to);
    return page.evaluate(() => window.journey);
  };
  const forward = await journey(1, 2);
  expect(forward[0]).not.toBe(forward[1]);
  expect(await journey(2, 1)).toEqual(forward.toReversed());
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(() => journey(1, 2)).toBeUndefined();
});

for (const protocol of PROTOCOLS) {
  test(`${protocol}: each ready-made run opens with one click, and its steps are drawn`, async ({ page, site }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await site.open(`#/${protocol}`);
    const stories = page.locator('[data-panel="stories"] button');
    expect(await stories.count()).toBeGreaterThan(3);
    for (const story of await stories.all()) {
      await story.click();
      await expect(page.locator(".caption .title")).toHaveText(await story.textContent());
      const silent = await site.element.evaluate(async (scope) => {
        const positions = [];
        for (let position = Math.min(scope.length, 20); position >= 0; position--) {
          scope.seek(position);
          // The slider is the last thing that a render sets.
          while (scope.shadowRoot.querySelector("[type=range]").value !== String(position)) await new Promise((next) => setTimeout(next));
          const [counter, verdict] = [".counter", ".verdict"].map((part) => scope.shadowRoot.querySelector(part).textContent);
          if (!counter.startsWith(`${position} /`) || !verdict) positions.push(position);
        }
        return positions;
      });
      expect(silent).toEqual([]);
    }
  });
}
