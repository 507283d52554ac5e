import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "./server.js";
import { PROTOCOLS, expect, test } from "./support.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const PROGRESS_KEY = "faultscope.progress.v1";
const INCIDENTS = ["hbase/two-crashes", "redpanda/phantom-lag", "pulsar/waiting-cursors", "vshard/stray-message"];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const entry = (page, id) => page.locator(`[data-lesson="${id}"]`);
const title = (page) => page.locator(".narration h2");
const atBeat = (page, beat) => expect(page.locator(".lesson progress")).toHaveAttribute("value", String(beat));
const upload = (page, label, text) =>
  page.getByLabel(label).setInputFiles({ name: "file.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

async function openLesson(page, site, id, beat = 1) {
  await site.open(`#/${id.split("/")[0]}?v=1&mode=learn&lesson=${id}&beat=${beat}&end=1`);
  await atBeat(page, beat);
}

/** Tabs to a control, sees that its focus shows, and presses it. */
async function pressByKeyboard(page, control) {
  await expect(control).toBeVisible();
  for (let tabs = 0; !(await control.evaluate((element) => element.matches(":focus"))); tabs++) {
    expect(tabs, "the control can be reached by Tab").toBeLessThan(150);
    const behind = await control.evaluate((element) => {
      const focused = element.getRootNode().activeElement;
      return Boolean(focused?.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING) && !focused.contains(element);
    });
    await page.keyboard.press(behind ? "Shift+Tab" : "Tab");
  }
  await expect(control).toHaveCSS("outline-style", "solid");
  await page.keyboard.press("Enter");
}

/** Goes through every beat, and returns how many predictions it made. */
async function finishLesson(page, press) {
  await atBeat(page, 1);
  const beats = Number(await page.locator(".lesson progress").getAttribute("max"));
  const onward = page.locator(".turn button").last();
  const place = await onward.boundingBox();
  let predictions = 0;
  for (let beat = 1; beat <= beats; beat++) {
    await atBeat(page, beat);
    if (await page.locator(".predict").count()) {
      await press(page.locator(".option").first());
      await expect(page.locator(".feedback")).toHaveText(/(Right|Not quite)\. \S/);
      predictions++;
    }
    expect(await onward.boundingBox(), "Next stays put").toEqual(place);
    await press(onward);
  }
  await expect(page.locator(".finished")).toContainText("Lesson complete");
  return predictions;
}

test("the front page shows each incident with its picture, symptom, idea and progress", async ({ page, site }) => {
  await site.open();
  for (const protocol of PROTOCOLS) {
    const card = page.locator(`.incident[data-protocol="${protocol}"]`);
    await expect(card.getByRole("img")).toHaveAccessibleName(/\w/);
    await expect(card).toContainText(/Symptom\. .+The idea\. .+0 of 4 done/);
  }
});

for (const id of INCIDENTS.slice(1)) {
  test(`${id} can be finished, with Next always in one place, and stays done`, async ({ page, site }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await site.open();
    await entry(page, id).click();
    expect(await finishLesson(page, (control) => control.click())).toBeGreaterThan(1);
    await site.press("Faultscope");
    await page.reload();
    await expect(entry(page, id)).toContainText("done");
  });
}

test("HBase's incident and a challenge can be finished by keyboard alone", async ({ page, site }) => {
  const press = (control) => pressByKeyboard(page, control);
  await site.open();
  await press(entry(page, INCIDENTS[0]));
  expect(await finishLesson(page, press)).toBe(3);
  await press(button(page, "Faultscope"));
  await press(entry(page, "hbase/break-it"));
  for (const step of ["crash rs1", "settle"]) await press(page.locator(`[data-step="${step}"]`));
  await expect(page.locator(".outcome")).toContainText("Solved");
  expect(await site.read("violations")).toEqual(["not-stuck"]);
});

for (const [id, beat, par, property] of [
  ["redpanda/break-it", 1, 3, "hwm-exact"],
  ["vshard/break-it", 2, 9, "single-owner"],
]) {
  test(`the hints of ${id} lead to par`, async ({ page, site }) => {
    await openLesson(page, site, id, beat);
    for (let left = par; left > 0; left--) {
      await site.press("Hint");
      await expect(page.locator(".advice")).toContainText(`it takes ${left} step`);
      await site.press("Take it");
    }
    await expect(page.locator(".outcome")).toHaveText(`✓ Solved with ${par} steps. That is par.`);
    expect(await site.read("violations")).toContain(property);
  });
}

test("a longer way wins too, but not one under other fixes", async ({ page, site }) => {
  const take = (steps) => site.element.evaluate((scope, all) => all.forEach((step) => scope.step(step)), steps);
  await openLesson(page, site, "redpanda/break-it");
  await site.element.evaluate((scope) => scope.setFixes([]));
  await take(["roll", "upload", "sync"]);
  expect(await site.read("violations")).toContain("hwm-exact");
  await expect(page.locator(".challenge")).not.toContainText("Solved");
  await site.press("Start again");
  await take(["produce 2", "reconfigure", "roll", "upload", "sync"]);
  await expect(page.locator(".outcome")).toContainText("Solved with 5 steps. There is a shorter way");
});

test("the checker judges Pulsar's fewest fixes", async ({ page, site }) => {
  await openLesson(page, site, "pulsar/fewest-fixes", 3);
  await site.press("Check my answer");
  await expect(page.locator(".advice")).toContainText("Not yet");
  await site.press("Hint");
  await expect(site.verdict).toHaveAttribute("data-mood", "broken");
  await site.flip("register-once");
  await site.flip("op-id");
  await site.press("Check my answer");
  await expect(page.locator(".outcome")).toContainText("Fewer would do");
  await site.flip("op-id");
  await expect(page.locator(".outcome")).toHaveCount(0);
  await site.press("Check my answer");
  await expect(page.locator(".outcome")).toHaveText("✓ Solved with 1 fix. That is par.");
  await expect(page.locator(".finished")).toBeVisible();
});

test("a prediction keeps its answer back, and each wrong one has its own explanation", async ({ page, site }) => {
  await openLesson(page, site, INCIDENTS[0], 7);
  await expect(page.locator(".worked")).toHaveCount(0);
  await expect(page.locator(".contents")).not.toContainText("Waiting for an entry that nobody wrote");
  for (const [option, said] of [
    ["4 and 8", /Not quite\. Put 8 stands behind/],
    ["Neither", /Not quite\. Put 4 is in the region's first range/],
    ["Only 4", /Right\./],
  ]) {
    await site.press(option);
    await expect(page.locator(".feedback")).toHaveText(said);
  }
  await site.press("Next");
  await expect(site.verdict).toContainText("Stuck for ever");
});

test("the reason does not say what a fix would do while that is still to be asked", async ({ page, site }) => {
  await openLesson(page, site, INCIDENTS[1], 7);
  await expect(page.locator(".reasons")).toContainText("141");
  await expect(page.locator(".reasons")).not.toContainText("138");
  await site.press("Play");
  await expect(page.locator(".reasons")).toContainText("138");
});

test("the learner can take over, return, go back and use the contents", async ({ page, site }) => {
  await openLesson(page, site, INCIDENTS[0], 2);
  const scripted = await site.read("facts");
  const steps = page.locator('[data-panel="actions"]');
  const { y } = await steps.boundingBox();
  await page.locator('[data-step="crash rs1"]').click();
  await expect(button(page, "Return to the lesson")).toBeInViewport();
  expect((await steps.boundingBox()).y).toBe(y);
  expect(await site.read("facts")).not.toEqual(scripted);
  await site.press("Return to the lesson");
  expect(await site.read("facts")).toEqual(scripted);
  await site.press("Back");
  await expect(title(page)).toHaveText("A table and its copy");
  await page.getByText("Contents", { exact: true }).click();
  await page.locator(".contents li button").nth(12).click();
  await atBeat(page, 13);
  expect((await site.read("scenario")).fixes).toEqual(["skip-empty-range"]);
});

test("a term explains itself on hover and on focus, and the stage has its text", async ({ page, site }) => {
  await openLesson(page, site, INCIDENTS[0], 3);
  const term = page.locator(".narration dfn").first();
  await expect(term.getByRole("tooltip")).toBeHidden();
  await term.hover();
  await expect(term.getByRole("tooltip")).toContainText(/log/i);
  await page.mouse.move(0, 0);
  await term.focus();
  await expect(term.getByRole("tooltip")).toBeVisible();
  await expect(site.verdict).toHaveRole("status");
  await expect(page.locator(".stage .description")).toContainText("rs1");
});

test("progress is exported, imported elsewhere and resumed", async ({ page, site, host }) => {
  await openLesson(page, site, INCIDENTS[0], 4);
  await site.press("Faultscope");
  const [download] = await Promise.all([page.waitForEvent("download"), site.press("Export progress")]);
  const exported = await readFile(await download.path(), "utf8");
  expect(JSON.parse(exported).lessons).toEqual({ [INCIDENTS[0]]: { beat: 4, done: false } });
  expect(await page.evaluate((key) => localStorage.getItem(key), PROGRESS_KEY)).toBe(exported);

  await page.goto((await host()).url);
  await expect(button(page, "Start learning HBase")).toBeVisible();
  await upload(page, "Import progress", '{"lessons": 7}');
  await expect(page.getByRole("alert")).toContainText("lessons");
  await upload(page, "Import progress", exported);
  await site.press("Continue HBase");
  await atBeat(page, 4);
});

const STORAGE = {
  "is blocked": () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  "is full": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
  "holds junk": (key) => localStorage.setItem(key, '{"lessons": [[[\u0000'),
};
for (const [state, prepare] of Object.entries(STORAGE)) {
  test(`lessons work where storage ${state}`, async ({ page, site }) => {
    await page.addInitScript(prepare, PROGRESS_KEY);
    await site.open();
    await site.press("Start learning HBase");
    await site.press("Next");
    await site.press("Faultscope");
    await expect(entry(page, INCIDENTS[0])).toContainText("2");
    await site.press("Continue HBase");
    await atBeat(page, 2);
  });
}

test("the documented lesson opens from a file", async ({ page, site }) => {
  const example = (await readFile(join(ROOT, "docs/lessons.md"), "utf8")).match(/```toml\n([^]*?)```/)[1];
  await site.open();
  await upload(page, "Open a scenario or lesson", example);
  await site.press("Next");
  await expect(title(page)).toHaveText("The queue is claimed");
  expect((await site.read("facts")).regions.a.received).toEqual([4]);
});

test("a team's lesson is never HTML, and links only to the web", async ({ page, site }) => {
  const markup = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";
  const option = { text: markup, why: markup, correct: true };
  const text = `${markup} term [a](javascript:window.ran=1) [b](data:text/html,x) [docs](https://example.org/)`;
  const beat = { title: markup, text, predict: { question: markup, option: [option, option] } };
  await site.open();
  const lesson = { protocol: "hbase", title: markup, summary: markup, terms: { term: markup }, beat: [beat] };
  await upload(page, "Open a scenario or lesson", JSON.stringify(lesson));
  await page.locator(".option").first().click();
  for (const part of [".narration h2", ".narration .tip", ".feedback"]) await expect(page.locator(part)).toContainText(markup);
  await expect(page.locator(".app").locator("img, script")).toHaveCount(0);
  await expect(page.locator(".lesson a")).toHaveAttribute("href", "https://example.org/");
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});
