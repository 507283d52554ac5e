import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };
export const PROTOCOLS = ["hbase", "redpanda", "pulsar", "vshard"];

export const test = base.extend({
  /** Starts servers that stop when the test ends. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const servers = [];
    await use(async (options) => servers[servers.push(await serve(options)) - 1]);
    servers.forEach((server) => server.close());
  },

  /** The built site. An uncaught error in the page, such as a panic, fails the test. */
  site: async ({ page, host }, use) => {
    const { url, requests } = await host();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const element = page.locator("fault-scope");
    await use({
      url,
      requests,
      element,
      verdict: page.locator(".verdict"),
      open: async (fragment = "") => {
        await page.goto(`${url}/${fragment}`);
        await element.evaluate((scope) => scope.ready);
      },
      /** A member of the element, such as `facts`. */
      read: (member) => element.evaluate((scope, name) => scope[name], member),
      press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
      flip: (fix) => page.locator(`[data-fix="${fix}"]`).first().click(),
      /** An item of the stage, by its key. */
      item: (key) => page.locator(`.stage [data-key="${key}"]`),
    });
    expect(errors).toEqual([]);
  },
});
