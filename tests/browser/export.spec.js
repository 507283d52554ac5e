import { STUCK, expect, load, saved, test } from "./guest.js";
import { PROTOCOLS } from "./support.js";

for (const protocol of PROTOCOLS) {
  test(`${protocol} exports as SVG, PNG, Mermaid and Markdown`, async ({ page, host, site }) => {
    await site.open(`#/${protocol}`);
    const { steps } = await site.read("scenario");
    const violations = await site.read("violations");
    const description = (await page.locator(".stage .description p").allTextContents()).join(" ");
    await site.press("Share");
    const [svg, png] = [await saved(page, "Stage as SVG"), await saved(page, "Stage as PNG")];
    const mermaid = String((await saved(page, "Mermaid diagram")).bytes);
    const markdown = String((await saved(page, "Markdown transcript")).bytes);

    const [first, ...lines] = mermaid.trimEnd().split("\n");
    expect(first).toBe("sequenceDiagram");
    const statement = /^ {4}(participant p\d+ as|Note over p\d+(,p\d+)?:|p\d+(->>|--?\)|--x)p\d+:) ([^#;]|#\d+;)+$/;
    expect(lines.filter((line) => !statement.test(line))).toEqual([]);
    expect(lines.length).toBeGreaterThan(steps.length);
    steps.forEach((step, number) => expect(markdown).toContain(`| ${number} | \`${step}\` |`));
    expect(violations).not.toEqual([]);
    violations.forEach((id) => expect(markdown).toContain(`✗ \`${id}\` fails.`));

    expect(String(svg.bytes)).not.toMatch(/var\(|=""|href/);
    const { url } = await host({ pages: { "/stage.svg": svg.bytes, "/stage.png": png.bytes } });
    await page.goto(`${url}/stage.svg`);
    await expect(page.locator("svg > desc")).toHaveText(description);
    const picture = await page.evaluate(async () => {
      const bitmap = await createImageBitmap(await (await fetch("stage.png")).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
      return { scale: bitmap.width / document.documentElement.width.baseVal.value, colours: new Set(pixels).size };
    });
    expect(picture.scale).toBe(2);
    expect(picture.colours).toBeGreaterThan(100);
  });
}

test("the picture is of the position and the theme shown", async ({ page, site }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await site.open("#/hbase");
  await load(site.element, STUCK);
  await site.element.evaluate((scope) => scope.seek(1));
  const surface = await page.locator(".app").evaluate((app) => getComputedStyle(app).getPropertyValue("--surface"));
  await site.press("Share");
  const svg = String((await saved(page, "Stage as SVG")).bytes);
  expect(svg.match(/<rect [^>]*fill="(.*?)"/)[1]).toBe(surface);
  expect(svg).toContain("a/4");
  expect(svg).not.toContain("a/6");
});
