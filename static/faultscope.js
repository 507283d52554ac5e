// Defines <fault-scope>. This file only loads the WebAssembly and connects it to the page.

/**
 * The Rust side of an element (src/ui/web/element.rs). Structured values cross as JSON.
 * @typedef {object} Scope
 * @property {(mount: Element, site: boolean, address: boolean) => void} attach
 * @property {() => void} detach
 * @property {() => void} redraw
 * @property {(dark: boolean, reducedMotion: boolean) => void} setAppearance
 * @property {(name: string, bytes: Uint8Array) => void} open
 * @property {(id: string) => string} expectLesson
 * @property {(id: string, text: string) => void} openLesson
 * @property {(mode: string, afterContent: boolean) => void} setMode
 * @property {(message: string) => void} fail
 * @property {(text: string) => void} load
 * @property {(text: string) => string} step
 * @property {(position: number) => void} seek
 * @property {(json: string) => void} setFixes
 * @property {(json: string) => string} checkJob
 * @property {() => number} position
 * @property {() => number} length
 * @property {() => string} facts
 * @property {() => string} violations
 * @property {() => string} scenario
 */
/** @typedef {{ Scope: new (host: object) => Scope, sheet: CSSStyleSheet }} Engine */
/** @typedef {(report?: string, error?: string) => void} Hear */

const MAX_BYTES = 2 ** 20;
const GLUE = "faultscope-web.js";

/** The offline page carries every file as a data: URL. @type {Record<string, string>} */
const inlined = JSON.parse(document.getElementById("faultscope-assets")?.textContent ?? "{}");

/** @param {string} path */
const asset = (path) => inlined[path] ?? new URL(path, import.meta.url).href;

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} url */
async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** Stops just past the limit on text, which is enough to refuse the file. @param {string} url */
async function fetchBytes(url) {
  const reader = (await fetchOk(url)).body?.getReader();
  const chunks = [];
  for (let size = 0; reader && size <= MAX_BYTES; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader?.cancel();
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {string} id */
const lessonText = async (id) => (await fetchOk(asset(`lessons/${id}.toml`))).text();

/** @param {string} path */
const compile = async (path) => WebAssembly.compile(await (await fetchOk(asset(path))).arrayBuffer());

/** One for the whole page. @type {Promise<Engine> | undefined} */
let engine;

/** @returns {Promise<Engine>} */
async function loadEngine() {
  const [glue, module] = await Promise.all([import(/* webpackIgnore: true */ /* @vite-ignore */ asset(GLUE)), compile("faultscope-web_bg.wasm")]);
  await glue.default({ module_or_path: module });
  // A constructed sheet needs no 'unsafe-inline', and is parsed once for all elements.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(glue.styles());
  return { Scope: glue.Scope, sheet };
}

// A blob worker may be made from any origin. It is posted the compiled module, so it downloads no WebAssembly.
const WORKER = `onmessage = async ({ data }) => {
  try {
    const glue = await import(data.glue);
    await glue.default({ module_or_path: data.module });
    glue.search(data.job, (report) => postMessage([report]));
  } catch (error) {
    postMessage([undefined, String(error?.message ?? error)]);
  }
};`;
/** @type {string | undefined} */
let workerUrl;

/** Fetched at the first search, and shared by all. @type {Promise<WebAssembly.Module> | undefined} */
let checker;

/**
 * @param {string} job
 * @param {Hear} hear
 * @returns {() => void} stops the search at once, and frees its memory
 */
function startSearch(job, hear) {
  /** @type {Worker | undefined} */
  let worker;
  let stopped = false;
  /** @type {Hear} */
  const tell = (report, error) => stopped || hear(report, error);
  const refused = () => tell(undefined, "its worker could not start; a Content Security Policy needs worker-src blob:");
  /** @param {WebAssembly.Module} module */
  const start = (module) => {
    if (stopped) return;
    worker = new Worker((workerUrl ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }))));
    worker.onmessage = ({ data }) => tell(data[0], data[1]);
    worker.onerror = refused;
    worker.postMessage({ glue: asset("faultscope-checker.js"), module, job });
  };
  /** @param {unknown} error */
  const missing = (error) => {
    checker = undefined;
    tell(undefined, `the checker could not load: ${messageOf(error)}`);
  };
  (checker ??= compile("faultscope-checker_bg.wasm")).then(start, missing).catch(refused);
  return () => {
    stopped = true;
    worker?.terminate();
  };
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

/** Those of a host's own shadow trees too, nearest first. @param {Element} element @returns {Element[]} */
function ancestors(element) {
  const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
  return parent ? [parent, ...ancestors(parent)] : [];
}

/** Whether the host is dark behind the element. Where it does not say, the user's preference counts. @param {Element} element */
function hostIsDark(element) {
  for (const parent of ancestors(element)) {
    const colour = getComputedStyle(parent).backgroundColor;
    const [first, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    if (alpha < 0.5) continue;
    if (colour.startsWith("rgb")) return first * 0.3 + green * 0.6 + blue * 0.1 < 128;
    return first < (/^(lab|lch)/.test(colour) ? 50 : 0.5);
  }
  const schemes = getComputedStyle(element).colorScheme;
  return schemes.includes("dark") === schemes.includes("light") ? prefersDark.matches : schemes.includes("dark");
}

/**
 * A change of address that was put off is made as the page unloads, but a reload has chosen its address by then.
 * So the last one is kept for the tab, and restored here. Call it before the engine reads the address.
 * @param {AbortSignal} signal
 */
function keepAddressOverReload(signal) {
  const key = "faultscope.address";
  try {
    const storage = sessionStorage;
    const [chosen, last] = JSON.parse(storage.getItem(key) ?? "[]");
    storage.removeItem(key);
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type === "reload" && chosen === location.hash) history.replaceState(null, "", last);
    /** @type {string | undefined} */
    let leaving;
    const keep = () => leaving && leaving !== location.hash && storage.setItem(key, JSON.stringify([leaving, location.hash]));
    addEventListener("beforeunload", () => void (leaving = location.hash), { signal });
    addEventListener("pagehide", keep, { signal });
  } catch {
    // With storage blocked, a reload may lose the last quarter of a second.
  }
}

export class FaultScopeElement extends HTMLElement {
  static observedAttributes = ["lesson", "src", "mode", "theme"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Scope | undefined} */
  #loadedScope;
  /** @type {Engine | undefined} */
  #engine;
  /** Aborted when the element leaves the document. @type {AbortController | undefined} */
  #attachment;
  /** Counts what the element was told to show, so that a slow file cannot replace a later one. */
  #requests = 0;
  /** @type {Promise<void> | undefined} */
  #ready;
  /** The latest of those requests. @type {Promise<void> | undefined} */
  #showing;

  constructor() {
    super();
    // The host's own fallback content shows until there is something better.
    this.#root.append(document.createElement("slot"));
  }

  get ready() {
    return (this.#ready ??= this.#start());
  }

  get #scope() {
    if (!this.#loadedScope) throw new Error("<fault-scope> is not ready; await its `ready` first");
    return this.#loadedScope;
  }

  async #start() {
    try {
      this.#engine = await (engine ??= loadEngine());
    } catch (error) {
      const message = document.createElement("p");
      message.setAttribute("role", "alert");
      message.textContent = `Faultscope could not load its WebAssembly: ${messageOf(error)}. Check the connection, and that the browser and the page's Content Security Policy allow WebAssembly, then reload.`;
      this.#root.replaceChildren(message);
      throw error;
    }
    this.#root.adoptedStyleSheets = [this.#engine.sheet];
    this.#loadedScope = new this.#engine.Scope(FaultScopeElement.#host(new WeakRef(this)));
    // An inline script is a child, which the parser may not have reached yet.
    if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
    this.#showing = this.#showContent(this.hasAttribute("lesson") ? "lesson" : "src");
    // An attribute may change while the first file is on its way.
    for (let awaited; awaited !== this.#showing; ) await (awaited = this.#showing);
    this.#attach();
  }

  /**
   * What Rust needs of the page. It holds the element weakly, so that a removed one can be collected.
   * @param {WeakRef<FaultScopeElement>} element
   */
  static #host(element) {
    const offline = GLUE in inlined;
    return {
      get element() {
        return element.deref();
      },
      loaderUrl: offline ? "faultscope/faultscope.js" : import.meta.url,
      siteUrl: element.deref()?.hasAttribute("site") ? location.href.split(/[?#]/)[0] : asset("index.html"),
      lessonText,
      startSearch,
      changed: () => element.deref()?.dispatchEvent(new Event("change", { bubbles: true })),
    };
  }

  connectedCallback() {
    // A failure to load is already said in the element.
    this.ready.then(() => this.#attach(), () => {});
  }

  disconnectedCallback() {
    this.#attachment?.abort();
    this.#attachment = undefined;
  }

  #attach() {
    if (this.#attachment || !this.isConnected) return;
    const { signal } = (this.#attachment = new AbortController());
    const mount = document.createElement("div");
    mount.className = "mount";
    this.#root.replaceChildren(mount);
    const follow = () => this.#followHost();
    const site = this.hasAttribute("site");
    follow();
    if (site) keepAddressOverReload(signal);
    this.#scope.attach(mount, site && !new URLSearchParams(location.search).has("embed"), site);

    const resizes = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || this.#scope.redraw()));
    resizes.observe(this);
    const themes = new MutationObserver(follow);
    for (const parent of ancestors(this)) themes.observe(parent, { attributes: true });
    themes.observe(this, { attributeFilter: ["class", "style"] });
    prefersDark.addEventListener("change", follow, { signal });
    prefersStill.addEventListener("change", follow, { signal });
    addEventListener("resize", follow, { signal });
    // A host may fade from one theme to the other.
    addEventListener("transitionend", (event) => event.target instanceof Node && event.target !== this && event.target.contains(this) && follow(), { signal });
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      themes.disconnect();
      this.#scope.detach();
      this.#root.replaceChildren();
    });
  }

  #followHost() {
    const theme = this.getAttribute("theme")?.trim().toLowerCase();
    this.#scope.setAppearance(theme === "dark" || (theme !== "light" && hostIsDark(this)), prefersStill.matches);
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (!this.#loadedScope || before === after) return;
    if (name === "theme") this.#showTheme();
    else if (name === "mode") this.#showMode(after ?? "play");
    else this.#showing = this.#showContent(after === null ? (name === "src" ? "lesson" : "src") : name);
  }

  #showTheme() {
    const theme = this.getAttribute("theme") ?? "";
    if (!/^(light|dark|auto|)$/i.test(theme.trim())) this.#scope.fail(`The theme attribute: unknown theme "${theme.slice(0, 60)}"; give light, dark or auto`);
    this.#followHost();
  }

  /** @param {string | null} mode */
  #showMode(mode, afterContent = false) {
    try {
      if (mode !== null) this.#scope.setMode(mode, afterContent);
    } catch (error) {
      this.#scope.fail(`The mode attribute: ${messageOf(error)}`);
    }
  }

  /** Shows what the attribute names, or else the inline script. Bad input is said in the element. @param {string} attribute */
  async #showContent(attribute) {
    const request = ++this.#requests;
    const value = this.getAttribute(attribute);
    const script = this.querySelector('script[type="application/toml"], script[type="application/json"]');
    const shown = value?.slice(0, 100);
    let show = () => {};
    try {
      if (value !== null && attribute === "lesson") {
        const id = this.#scope.expectLesson(value);
        const text = await lessonText(id);
        show = () => this.#scope.openLesson(id, text);
      } else if (value !== null) {
        const bytes = await fetchBytes(value);
        show = () => this.#scope.open(shown ?? "", bytes);
      } else if (script) {
        show = () => this.#scope.open("The inline script", new TextEncoder().encode(script.textContent ?? ""));
      }
    } catch (error) {
      show = () => this.#scope.fail(`${attribute}="${shown}": ${messageOf(error)}`);
    }
    if (request !== this.#requests) return;
    show();
    this.#showMode(this.getAttribute("mode"), true);
    this.#showTheme();
  }

  get position() {
    return this.#scope.position();
  }

  get length() {
    return this.#scope.length();
  }

  get facts() {
    return JSON.parse(this.#scope.facts());
  }

  get violations() {
    return this.#scope.violations().split(" ").filter(Boolean);
  }

  get scenario() {
    return JSON.parse(this.#scope.scenario());
  }

  /** @param {string | object} scenario */
  load(scenario) {
    if (typeof scenario !== "string" && (!(scenario && typeof scenario === "object") || Array.isArray(scenario))) {
      throw new TypeError("load takes TOML text, JSON text or an object");
    }
    // Text past the limit is refused from its first part, so that the rest is never copied.
    this.#scope.load((typeof scenario === "string" ? scenario : JSON.stringify(scenario)).slice(0, MAX_BYTES + 1));
    this.#requests++;
  }

  /** @param {string} text */
  step(text) {
    if (typeof text !== "string") throw new TypeError("step takes the text of one step");
    return JSON.parse(this.#scope.step(text.slice(0, MAX_BYTES + 1)));
  }

  /** @param {number} position */
  seek(position) {
    this.#scope.seek(Math.min(Math.max(Math.trunc(position) || 0, 0), this.length));
  }

  /** @param {Iterable<string>} ids */
  setFixes(ids) {
    if (typeof ids === "string" || !ids?.[Symbol.iterator]) throw new TypeError("setFixes takes a list of fix ids");
    this.#scope.setFixes(JSON.stringify({ fixes: [...ids] }));
  }

  /** @param {{ bounds?: Record<string, number> }} [options] */
  async check(options) {
    const job = this.#scope.checkJob(JSON.stringify(options ?? {}));
    const signal = this.#attachment?.signal;
    return new Promise((resolve, reject) => {
      /** @param {() => void} settle */
      const end = (settle) => {
        stop();
        signal?.removeEventListener("abort", removed);
        settle();
      };
      const removed = () => end(() => reject(new Error("the element was removed during the check")));
      const stop = startSearch(job, (json, error) => {
        const report = json && JSON.parse(json);
        if (!report) end(() => reject(new Error(`the check failed: ${error}`)));
        else if (report.complete || report.limit) end(() => resolve(report));
      });
      signal?.addEventListener("abort", removed);
    });
  }
}

if (!customElements.get("fault-scope")) customElements.define("fault-scope", FaultScopeElement);
