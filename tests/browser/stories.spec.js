// Each incident, tried by clicking as a new user would.
import { expect, test } from "./support.js";

const pressAll = async (site, names) => {
  for (const name of names) await site.press(name);
};

async function newRun(site, protocol) {
  await site.open(`#/${protocol}`);
  await site.press("New run");
}

test.describe("HBase", () => {
  const region = async (site) => (await site.read("facts")).regions.a;
  const TWO_CRASHES = ["Put a", "Crash rs1", "Reopen a on rs1", "Crash rs1", "Settle"];

  test("two crashes stop replication, and the report's fix drains the same run", async ({ page, site }) => {
    await site.open();
    await site.press("Play HBase");
    await site.press("New run");
    expect(await site.read("length")).toBe(0);
    await pressAll(site, [...TWO_CRASHES, "Put a", "Settle"]);
    expect((await site.read("scenario")).steps.join(", ")).toBe(
      "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a, settle",
    );
    for (const barrier of [2, 5, 6]) await expect(site.item(`barrier a/${barrier}`)).toBeVisible();
    await expect(site.verdict).toContainText("Stuck for ever");
    await expect(page.locator(".reasons")).toContainText("[2, 5, 6]");
    expect(await region(site)).toMatchObject({ barriers: [2, 5, 6], received: [4] });

    await site.flip("skip-empty-range");
    await expect(page.locator(".notice")).toContainText("unblocked");
    await expect(site.item("received a/4")).toBeVisible();
    await expect(site.item("received a/8")).toBeVisible();
    expect(await site.read("violations")).toEqual([]);

    await site.flip("skip-empty-range");
    await expect(site.verdict).toContainText("Stuck for ever");
    await expect(site.item("lacks a/8")).toBeVisible();
  });

  test("after a flip that unblocks the system, one key plays the rest", async ({ page, site }) => {
    await newRun(site, "hbase");
    await pressAll(site, [...TWO_CRASHES, "Put a"]);
    await site.flip("skip-empty-range");
    await expect(page.locator(".notice")).toContainText("Press P to play the rest");
    expect((await region(site)).received).toEqual([4]);
    await page.keyboard.press("p");
    await expect(site.item("received a/8")).toBeVisible();
    expect((await region(site)).received).toEqual([4, 8]);
  });

  test("someone who settles between the crashes is told of the race", async ({ page, site }) => {
    await newRun(site, "hbase");
    await pressAll(site, ["Put a", "Crash rs1", "Settle", "Crash rs1", "Settle", "Put a", "Settle"]);
    await expect(page.locator(".reasons")).toContainText("The bug is a race");
    expect(await site.read("violations")).toEqual([]);
  });

  test("a reader that cannot ship stays on the page and says why", async ({ page, site }) => {
    await site.open("#/hbase");
    const before = await site.read("scenario");
    await site.press("Ship rs1.2 · why not?");
    await expect(page.locator(".notice")).toContainText(/Not now.*a\/6/);
    expect(await site.read("scenario")).toEqual(before);
  });

  test("the calculator works out the production sample, 64-bit ids and bad input", async ({ page, site }) => {
    await site.open("#/hbase");
    await site.press("Try your own numbers");
    const calculator = page.locator(".calculator");
    await expect(calculator.getByLabel("Entry id")).toHaveValue("862704391");
    await expect(calculator).toContainText("pushed ≥ 862704389");
    await expect(calculator).toContainText("The report's fix does not apply");

    await calculator.getByLabel("Barriers").fill("barriers=[2, 18446744073709551614, 18446744073709551615]");
    await calculator.getByLabel("Entry id").fill("18446744073709551615");
    await calculator.getByLabel("Pushed id").fill("18446744073709551613");
    await expect(calculator).toContainText("the report's fix applies");
    await expect(calculator.locator(".reason", { hasText: "No fix" }).locator("dd.bad")).toHaveCount(1);

    await calculator.getByLabel("Barriers").fill("[2, x]");
    await expect(calculator).toContainText('Barriers, item 2: "x"');

    await site.press("The report's production sample");
    await site.press("Open the run: The cascade");
    await expect(page.locator(".caption .title")).toHaveText("The cascade");
  });
});

test.describe("Redpanda", () => {
  test("the replica says 141, 138 and 137 as the fixes go on", async ({ site }) => {
    await site.open("#/redpanda");
    await expect(site.item("segment 0")).toContainText("[0, 140]");
    await expect(site.item("segment 1")).toContainText("[141, 142]");
    await expect(site.item("reported")).toContainText("= 141");
    await expect(site.item("consumer")).toContainText("lag 4");
    const pointsAt = async (offset) => {
      const [tip, cell] = await Promise.all([site.item("measured").boundingBox(), site.item(`cell ${offset}`).boundingBox()]);
      return Math.abs(tip.x + tip.width / 2 - cell.x - cell.width / 2) < cell.width / 4;
    };

    await site.flip("translate-hwm");
    await expect(site.item("reported")).toContainText("= 138");
    await expect.poll(() => pointsAt(140)).toBe(true);

    await site.flip("next-offset-delta");
    await expect(site.item("reported")).toContainText("= 137");
    await expect.poll(() => pointsAt(141)).toBe(true);
    expect((await site.read("facts")).consumer.lag).toBe(0);
    await expect(site.element.locator(".stage svg")).not.toContainText("phantom");
  });

  test("pointing at or focusing a cell works out its Kafka offset, and a fold opens", async ({ page, site }) => {
    await site.open("#/redpanda");
    await site.item("cell 138").hover();
    await expect(site.item("translation")).toHaveText("kafka = offset − delta: 138 − 2 = 136");
    await page.mouse.move(0, 0);
    await site.item("cell 141").focus();
    await expect(site.item("translation")).toHaveText("kafka = offset − delta: 141 − 4 = 137");

    await expect(site.item("cell 3")).toHaveCount(0);
    await site.item("fold 3").click();
    await expect(site.item("cell 3")).toBeVisible();
  });

  test("a million records take no more of the picture than a hundred", async ({ page, site }) => {
    const shapesAfter = async (amount) => {
      await site.press("New run");
      await page.getByLabel("How many").fill(amount);
      await pressAll(site, ["Produce", "Roll", "Settle"]);
      return page.locator(".stage .items > g").count();
    };
    await site.open("#/redpanda");
    const few = await shapesAfter("100");
    expect(await shapesAfter("1,000,000")).toBe(few);
    expect((await site.read("facts")).source.high_watermark).toBe(1_000_000);
  });

  test("each chart is painted, and gives its figures as text", async ({ page, site }) => {
    await site.open("#/redpanda");
    await expect(page.locator(".figures")).toContainText(/reported 141.*correct 137/);
    const pictures = new Set();
    for (const tab of await page.getByRole("group", { name: "Charts" }).getByRole("button").all()) {
      await tab.click();
      await expect(tab).toHaveAttribute("aria-pressed", "true");
      pictures.add(await page.locator(".chart canvas").evaluate((canvas) => canvas.toDataURL()));
    }
    expect(pictures.size).toBe(4);
  });
});

test.describe("vshard", () => {
  test("a stray doubles the bucket, all by clicking on the stage", async ({ page, site }) => {
    // A stray bobs for as long as it is adrift, and Playwright clicks only what stands still.
    await page.emulateMedia({ reducedMotion: "reduce" });
    const choose = async (key, step) => {
      await site.item(key).click();
      await site.item(`menu choice ${step}`).click();
    };
    const stray = "rs1-rs2.1.a";
    await newRun(site, "vshard");
    await choose("send rs1", "send rs1 rs2");
    await choose(`message ${stray}`, `timeout ${stray}`);
    await site.item("button recover rs1").click();
    await choose("send rs1", "send rs1 rs3");
    for (const part of ["a", "b", "last"]) await choose(`message rs1-rs3.1.${part}`, `deliver rs1-rs3.1.${part}`);
    await site.item("button gc rs1").click();
    await expect(site.item(`message ${stray}`)).toHaveAttribute("data-adrift");
    await choose(`message ${stray}`, `arrive ${stray}`);
    await site.item("button recover rs2").click();
    await expect(site.verdict).toContainText("Two owners");
    await expect(site.item("owners")).toContainText("rs2 and rs3");

    await site.press("The report's");
    expect((await site.read("facts")).owners).toEqual(["rs3"]);
    await expect(site.verdict).not.toHaveAttribute("data-mood", "broken");
    await expect(page.locator(".reasons")).toContainText("v1");
    await expect(page.locator(".reasons")).toContainText("v2");
  });

  test("a switch whose prerequisite is off says so, and offers to turn it on", async ({ page, site }) => {
    await site.open("#/vshard");
    await site.flip("check-data-version");
    await expect(page.locator(".idle")).toContainText("No effect without versions");
    await site.press("Turn on versions");
    await expect(page.locator('[data-fix="versions"]')).toBeChecked();
    await expect(page.locator(".idle")).toHaveCount(0);
  });

  test("a click on the sequence diagram seeks to that event", async ({ page, site }) => {
    await site.open("#/vshard");
    await page.getByRole("button", { name: "Go to step 2: timeout rs1-rs2.1.a" }).click();
    expect(await site.read("position")).toBe(2);
    await expect(site.item("message rs1-rs2.1.a")).toContainText("stray");
    await expect(page.locator(".figures")).toContainText(/At step 2.*rs1 sending/);
  });
});

test.describe("Pulsar", () => {
  test("1,000 rounds leak 2,001 cursors, the fix leaves 1, and a publish empties the queue", async ({ page, site }) => {
    const length = site.item("queue length").locator("text").first();
    await newRun(site, "pulsar");
    await pressAll(site, ["Connect c1", "Settle", "Connect c2", "Settle"]);
    await expect(length).toHaveText("2");

    await site.element.evaluate((scope) => {
      window.counts = [];
      scope.addEventListener("change", () => window.counts.push(scope.facts.waitingCursorsCount));
    });
    await site.press("1,000 rounds");
    await expect(length).toHaveText("2,001", { timeout: 45_000 });
    await expect(page.locator(".figures")).toContainText("2,001");
    const onTheWay = await page.evaluate(() => window.counts.filter((count) => count > 2 && count < 2001));
    expect(onTheWay.length).toBeGreaterThan(20);

    await site.flip("remove-on-cancel");
    await expect(length).toHaveText("1");

    await site.flip("remove-on-cancel");
    await expect(length).toHaveText("2,001");
    await site.press("Publish");
    await expect(length).toHaveText("0");
  });

  test("the sequence diagram has a lifeline for each party", async ({ page, site }) => {
    await site.open("#/pulsar");
    const names = await page.locator('.sequence [data-key^="lifeline"]').allTextContents();
    expect(names.sort()).toEqual(["cursor", "dispatcher", "ledger", "timer"]);
  });
});
