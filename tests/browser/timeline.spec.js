import { PROTOCOLS, drawn, expect, test } from "./support.js";

const tick = (page, title) => page.locator(`.tick[title^="${title}"]`);

test("the buttons, the keys, the ticks and the slider all move along the run", async ({ page, site }) => {
  await site.open("#/hbase");
  const isAt = (position) => expect(page.locator(".counter")).toHaveText(`${position} / 12`);
  for (const [key, position] of [["ArrowLeft", 11], ["Home", 0], ["ArrowLeft", 0], ["ArrowRight", 1], [".", 2], [",", 1], ["End", 12]]) {
    await page.keyboard.press(key);
    await isAt(position);
  }
  for (const [name, position] of [["Step back", 11], ["Step forward", 12]]) {
    await site.press(name);
    await isAt(position);
  }
  await expect(tick(page, "Step 10: ")).toHaveAttribute("title", /First here: Replication is stuck/);
  await tick(page, "Step 9: ").click();
  await isAt(9);
  const slider = await page.getByRole("slider").boundingBox();
  await page.mouse.move(slider.x + 2, slider.y + slider.height / 2);
  await page.mouse.down();
  await isAt(0);
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await isAt(6);
  await page.mouse.up();
  expect((await site.read("facts")).regions.a.state).toBe("OPENING");
  await page.keyboard.press("ArrowRight");
  await isAt(7);
});

test("the run plays at the chosen speed, pauses, and stops at its end", async ({ page, site }) => {
  await page.clock.install({ time: 0 });
  await site.open("#/hbase");
  await page.clock.pauseAt(3_600_000);
  const after = async (milliseconds) => {
    // Each step's timer is set once the step before is drawn.
    for (let passed = 0; passed < milliseconds; passed += 100) await page.clock.runFor(100);
    return site.read("position");
  };
  await site.press("Play the run");
  expect(await after(3500)).toBe(2);
  await page.getByLabel("Speed").selectOption("4×");
  expect(await after(1800)).toBe(6);
  await site.press("Pause the run");
  expect(await after(2000)).toBe(6);
  await site.press("Play the run");
  expect(await after(3000)).toBe(12);
  await expect(page.getByRole("button", { name: "Play the run" })).toBeVisible();
});

test("acting in the past starts a branch and keeps the old future, and a branch can be deleted", async ({ page, site }) => {
  await site.open("#/hbase");
  const { steps } = await site.read("scenario");
  await page.keyboard.press("Home");
  await tick(page, "Step 1: put a").click();
  await site.take("Flush a");
  await expect(page.locator(".notice")).toContainText("new branch");
  expect((await site.read("scenario")).steps).toEqual(["put a", "flush a"]);
  await site.press("2 branches");
  const branches = page.locator(".branches li");
  await expect(branches).toContainText([/The first run.*Replication is stuck/, /Leaves branch 1 after step 1, with flush a.*2 steps/]);
  await site.press(/^1 The first run/);
  expect((await site.read("scenario")).steps).toEqual(steps);
  await expect(site.verdict).toContainText("Stuck for ever");

  await site.press("Delete branch 1");
  await expect(branches).toHaveCount(1);
  expect((await site.read("scenario")).steps).toEqual(["put a", "flush a"]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /branches/ })).toHaveCount(0);
  await page.keyboard.press("Home");
  await expect(page.locator(".counter")).toHaveText("0 / 2");
});

test("a config that would make a step an error is refused, and the run is kept", async ({ page, site }) => {
  await site.open("#/vshard");
  const before = await site.read("scenario");
  await site.run("Config");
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

test("a step moves things before the verdict changes, stepping back reverses it, and reduced motion stills it", async ({ page, site }) => {
  await site.open("#/vshard");
  /** The places that each moving thing passes through, and the verdict's mood, as a step begins. */
  const begin = async (from, to) => {
    await site.element.evaluate((scope, position) => scope.seek(position), from);
    await drawn(page);
    return site.element.evaluate(async (scope, position) => {
      scope.seek(position);
      await new Promise(requestAnimationFrame);
      const places = (animation) => animation.effect.getKeyframes().map((frame) => frame.transform);
      const journeys = scope.shadowRoot.querySelector(".stage").getAnimations({ subtree: true }).map(places);
      return { journeys: journeys.filter((journey) => new Set(journey).size > 1), mood: scope.shadowRoot.querySelector(".verdict").dataset.mood };
    }, to);
  };
  const { journeys } = await begin(1, 2);
  expect(journeys).not.toEqual([]);
  expect((await begin(2, 1)).journeys).toEqual(journeys.map((journey) => journey.toReversed()));

  const breaking = await site.element.evaluate((scope) => {
    while (!scope.violations.length) scope.seek(scope.position + 1);
    return scope.position;
  });
  expect((await begin(breaking - 1, breaking)).mood).toBe("calm");
  await expect(site.verdict).toHaveAttribute("data-mood", "broken");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(() => begin(breaking - 1, breaking)).toEqual({ journeys: [], mood: "broken" });
});

for (const protocol of PROTOCOLS) {
  test(`${protocol}: each ready-made run opens from the menu, and its steps are drawn`, async ({ page, site }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await site.open(`#/${protocol}`);
    await site.press(/^Run: /);
    const titles = await page.locator(".popup [aria-current]").allTextContents();
    await page.keyboard.press("Escape");
    expect(titles.length).toBeGreaterThan(3);
    for (const title of titles) {
      await site.run(title);
      await expect(page.locator(".run-bar > .menu")).toHaveText(title);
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
