import { STUCK, commandLine, drop, expect, fixture, load, pick, saved, showOpen, test } from "./guest.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const TITLE = "Two crashes & one hole";

const textBox = (page) => page.getByRole("dialog").getByRole("textbox");

/** Pastes text, with a picture of it if one is given, as an office program would. */
async function paste(page, text, withImage = false) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(
    async (given) => {
      const items = { "text/plain": new Blob([given.text], { type: "text/plain" }) };
      const canvas = new OffscreenCanvas(8, 8).getContext("2d").canvas;
      if (given.withImage) items["image/png"] = await canvas.convertToBlob();
      await navigator.clipboard.write([new ClipboardItem(items)]);
    },
    { text, withImage },
  );
  await page.keyboard.press("ControlOrMeta+v");
}

const WAYS = {
  picker: async (page, name) => {
    await showOpen(page);
    await pick(page, name, fixture(name));
  },
  drop: (page, name) => drop(page, name, fixture(name)),
  paste: (page, name) => paste(page, fixture(name)),
  "the text box": async (page, name) => {
    await showOpen(page);
    await textBox(page).fill(fixture(name));
    await page.getByRole("button", { name: "Open the text" }).click();
  },
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`a scenario and a lesson open by ${way}`, async ({ page, site }) => {
    await site.open("#/pulsar");
    await open(page, "scenario.toml");
    await expect.poll(async () => (await site.read("scenario")).title).toBe(TITLE);
    await open(page, "lesson.toml");
    await expect(page.locator(".story h1")).toHaveText("A crash is harmless");
    await expect(page.locator(".narration")).toContainText("A client writes a row.");
  });
}

test("a paste that holds text and an image is taken as its text, in a field too", async ({ page, site }) => {
  await site.open("#/pulsar");
  await paste(page, fixture("scenario.toml"), true);
  await expect.poll(async () => (await site.read("scenario")).title).toBe(TITLE);
  await showOpen(page);
  await expect(textBox(page)).toBeFocused();
  await paste(page, "some words", true);
  await expect(textBox(page)).toHaveValue("some words");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the saved TOML plays on the command line to the same state", async ({ page, site }) => {
  await site.open("#/hbase");
  await load(site.element, { ...STUCK, title: 'A "quoted"\\ title\n', fixes: ["skip-check"], config: { servers: 3 } });
  await site.press("Share");
  const file = await saved(page, "Run as TOML");
  expect(file.name).toBe("faultscope-hbase.toml");
  const { facts, violations } = commandLine(["run", "-"], file.bytes);
  expect([facts, violations]).toEqual([await site.read("facts"), await site.read("violations")]);
});

test("the steps are edited as text, and an error names its line", async ({ page, site }) => {
  await site.open("#/hbase");
  const before = await site.read("scenario");
  await site.run("Edit steps");
  const editor = page.getByRole("textbox", { name: "Steps" });
  await expect(editor).toHaveValue(before.steps.join("\n"));
  await editor.fill("put a\n\n# then\ncrsh rs1");
  await site.press("Apply");
  await expect(page.getByRole("alert")).toContainText(/line 4: .*did you mean "crash"/);
  expect(await site.read("scenario")).toEqual(before);
  await editor.fill("put a\n\n# then\ncrash rs1");
  await site.press("Apply");
  await expect(page.locator("dialog")).toHaveCount(0);
  expect((await site.read("scenario")).steps).toEqual(["put a", "crash rs1"]);
});
