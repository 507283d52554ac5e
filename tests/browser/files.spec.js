import { STUCK, commandLine, expect, fixture, load, pick, saved, test } from "./guest.js";

const TITLES = { "scenario.toml": "Two crashes & one hole", "lesson.toml": "A crash is harmless" };

const WAYS = {
  picker: async (page, site, name) => {
    await site.press("Share");
    await pick(page, name, fixture(name));
  },
  drop: async (page, site, name) => {
    const dataTransfer = await page.evaluateHandle(
      ([text, fileName]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], fileName));
        return transfer;
      },
      [fixture(name), name],
    );
    await page.locator(".stage").dispatchEvent("drop", { dataTransfer });
  },
  paste: async (page, site, name) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate((text) => navigator.clipboard.writeText(text), fixture(name));
    await page.keyboard.press("ControlOrMeta+v");
  },
  "Share's text box": async (page, site, name) => {
    await site.press("Share");
    await page.getByLabel("A scenario, lesson or link").fill(fixture(name));
    await site.press("Open the text");
  },
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`a scenario and a lesson open by ${way}`, async ({ page, site }) => {
    await site.open("#/pulsar");
    for (const [name, title] of Object.entries(TITLES)) {
      await open(page, site, name);
      await expect.poll(async () => (await site.read("scenario")).title).toBe(title);
    }
    await expect(page.locator(".narration")).toContainText("A client writes a row.");
  });
}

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
  await site.press("Edit steps");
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
