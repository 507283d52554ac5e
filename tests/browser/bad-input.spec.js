import { deflateRawSync } from "node:zlib";
import { STUCK, expect, load, pick, saved, share, showOpen, test } from "./guest.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const MARKUP = `</script></title><img src=x onerror="window.ran=1"><b>&amp; \uffff`;
const DEEP = 100_000;
const toml = (rest) => `protocol = "hbase"\n${rest}`;
const packed = (query) => `#/hbase?v=1&z=${deflateRawSync(query).toString("base64url")}&end=1`;

test("a stranger's text stays text in the page and in every export", async ({ page, host, site, visit }) => {
  await site.open("#/hbase");
  await load(site.element, { ...STUCK, title: MARKUP });
  const title = (within) => within.locator(".run-bar > .menu > button").first();
  await expect(title(page)).toHaveText(MARKUP);
  await showOpen(page);
  await pick(page, "<b>.toml", toml(`steps = ['<b>x</b>']`));
  await expect(page.getByRole("alert")).toContainText(/<b>\.toml: .*<b>x<\/b>/);
  await expect(page.locator("img, b")).toHaveCount(0);
  await site.press("Close");
  await share(page, "Link");
  for (const name of ["Mermaid diagram", "Markdown transcript"]) {
    expect(String((await saved(page, name)).bytes)).not.toContain("<");
  }
  await site.press("Picture");
  expect((await saved(page, "Save PNG")).name).toBe("faultscope-hbase.png");
  const svg = await saved(page, "Save SVG");
  await site.press("Embed");
  await site.press("Full tool");
  const snippets = await page.locator("textarea:is([name=element], [name=iframe])").evaluateAll((all) => all.map(({ value }) => value));

  await page.goto(`${(await host({ pages: { "/stage.svg": svg.bytes } })).url}/stage.svg`);
  await expect(page.locator("svg > title")).toHaveText(MARKUP.slice(0, -2));
  await visit(snippets.join("").replace(site.url, ""), { script: "" });
  for (const within of [page, page.frameLocator("iframe")]) {
    await expect(title(within)).toHaveText(MARKUP);
    await expect(within.locator("img, b")).toHaveCount(0);
  }
});

test("a lesson's text stays text, and links only to the web", async ({ page, site }) => {
  await site.open("#/hbase");
  const markup = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";
  const option = [true, false].map((correct) => ({ text: markup, why: markup, correct }));
  const text = `A term ${markup} [a](javascript:window.ran=1) [b](data:text/html,x) [good](https://example.org/"onfocus="x)`;
  const beat = [{ title: markup, text, predict: { question: markup, option } }];
  await showOpen(page);
  await pick(page, "lesson.json", JSON.stringify({ protocol: "hbase", title: markup, summary: markup, terms: { term: markup }, beat }));
  await page.locator(".option").first().click();
  for (const part of [".story h1", ".narration h2", ".narration .prose", ".narration [role=tooltip]", ".feedback"]) {
    await expect(page.locator(part).first()).toContainText(markup);
  }
  await expect(page.locator(".story a")).toHaveText(["good"]);
  await expect(page.locator(".app").locator("img, script, [onfocus]")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("an oversized, deeply nested or huge file is refused, and the run is kept", async ({ page, site }) => {
  await site.open("#/pulsar");
  const before = await site.read("scenario");
  const files = [
    [toml(`#${"x".repeat(5_000_000)}`), "limit of 1 MB"],
    [`{"steps": ${"[".repeat(DEEP)}`, "not valid JSON"],
    [toml(`steps = ${"[".repeat(DEEP)}${"]".repeat(DEEP)}`), "not valid TOML"],
    [toml(`config = ${"{a=".repeat(DEEP)}`), "not valid TOML"],
    [toml(`${"a.".repeat(DEEP)}a = 1`), "not valid TOML"],
    [toml(`${`${"a.".repeat(15)}a = {`.repeat(15)}a = 1${"}".repeat(15)}`), "nested past the limit"],
    [toml('steps = ["repeat 4294967297: put a"]'), "limit of 100,000 steps"],
    [toml('steps = ["repeat 60000: put a", "settle"]'), "limit of 100,000 steps"],
    [toml("config.servers = 4294967298"), "from 1 to 6"],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47]), "not UTF-8"],
  ];
  await showOpen(page);
  for (const [index, [content, cause]] of files.entries()) {
    await pick(page, `${index}.toml`, content);
    await expect(page.getByRole("alert")).toContainText(new RegExp(`${index}\\.toml: .*${cause}`));
  }
  expect(await site.read("scenario")).toEqual(before);
  await expect(site.element.evaluate((scope) => scope.load("é".repeat(600_000)))).rejects.toThrow("limit of 1 MB");
  await expect(site.element.evaluate((scope) => scope.check({ bounds: { publish: 1e12 } }))).rejects.toThrow("from 0 to 255");
});

test("a link that inflates past the limit, or asks for too much, is refused", async ({ page, site }) => {
  await site.open("#/pulsar");
  const before = await site.read("scenario");
  const links = [
    [packed(`&title=${"a".repeat(50_000_000)}`), "unpacks to more than the limit of 1 MB"],
    [packed("&steps=repeat+999999999:+put+a"), "limit of 100,000 steps"],
    ["#/hbase?v=1&bounds=puts:99999&end=1", "from 0 to 255"],
    ["#/hbase?v=9&end=1", "format 9 is newer"],
    ["#/hbsae", 'did you mean "hbase"'],
  ];
  for (const [fragment, cause] of links) {
    await site.open(fragment);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  expect(await site.read("scenario")).toEqual(before);
});

test("an oversized src is refused", async ({ page, visit }) => {
  await visit('<fault-scope src="big.toml"></fault-scope>', { pages: { "/big.toml": toml(`#${"x".repeat(5_000_000)}`) } });
  await expect(page.getByRole("alert")).toContainText(/big\.toml.*: the text is over the limit of 1 MB/);
});
