// node scripts/split-wasm.js FOLDER moves the page's rare code into FOLDER/faultscope-rare.wasm, which the loader
// fetches on demand. The list here only decides when code is fetched: a call to any of it always works.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** By crate, the paths that a built-in protocol does not need for the front page, Play or a figure. */
const RARE = {
  faultscope: String.raw`dialogs talk views::(check|compare\w*|diagnose|editor|story) library::(course|own_lesson|summary)
    browser::(code_mirror|download|evidence|pictures|plot|workers::Running)
    components::(challenge|chart|code|copyable|counterexample|diagnosis|ending|error_list|field|fields|file_bar|fix_menu|fix_verdicts)
    components::(matrix|modal|prediction|preview|result|sequence|story_bar|story_panel|text_field|trace_panel|variables)`,
  faultscope_session: `job library::files talk::(edit|reducer|view) session::Session>::(add_trace|compile_text|select_beat|start_lesson)
    view::(branches|chart|check|compare|diagnose|dialog|editor|fix_verdicts|matrix|sequence|share|story)`,
  faultscope_pictures: String.raw`\w+`,
  faultscope_formats: `course export lesson::(file|read|script|verify|write) models::compile prose::markdown talk
    trace::(choice::(Choice|Role)|column|compile|contrast|explain|picture|player|value|read::(itf|json|tla|tlc_json)|Trace>::with_role)`,
  faultscope_language: "check compile diagnostic eval model program syntax",
  faultscope_protocols: String.raw`diagnosis::(answer|export) evidence \w+::evidence`,
  faultscope_scene: "automatic charts sequence svg",
  faultscope_engine: "comparison counterexample known::recogniser search transcript",
  annotate_snippets: String.raw`\w+`,
  miniz_oxide: "deflate",
  pulldown_cmark: String.raw`\w+`,
  rayon_core: String.raw`\w+`,
  toml: "ser",
};
const paths = Object.entries(RARE).map(([crate, paths]) => `${crate}::(${paths.split(/\s+/).join("|")})`);
const namesRareCode = new RegExp(String.raw`\b(${paths.join("|")})\b`);

/** Binaryen escapes punctuation, and a crate's name is followed by its hash. @param {string} name */
const plain = (name) => name.replace(/\\5b\w+\\5d/g, "").replace(/\\(\w\w)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** @param {string} tool @param {string[]} options */
function binaryen(tool, ...options) {
  const features = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
  return execFileSync(tool, [...features, "--quiet", ...options], { encoding: "utf8", maxBuffer: Infinity });
}

/** The functions that are reached only through rare ones. @param {string} wasm */
function rareFunctions(wasm) {
  const graph = binaryen("wasm-opt", wasm, "--print-call-graph");
  /** @param {string} style */
  const drawn = (style) => [...graph.matchAll(new RegExp(String.raw`^  "(.*)" \[.*"${style}"\]`, "gm"))].map(([, name]) => name);
  const [defined, exported, inTable] = ["white", "gray", "filled, rounded"].map(drawn);
  const callees = new Map(defined.map((name) => [name, /** @type {Set<string>} */ (new Set())]));
  for (const [, caller, callee] of graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)) callees.get(caller)?.add(callee);

  // The compiler merges functions that come out the same, under any one of their names. Those are mostly small
  // ones and the standard library's, so such a function stays if anything that stays can call it.
  /** @param {string} name */
  const mayBeMerged = (name) => (callees.get(name)?.size ?? 0) < 5 || /^<*(core|alloc|hashbrown)/.test(name);
  /** @param {string} name */
  const isRare = (name) => namesRareCode.test(plain(name));
  const kept = new Set([...exported, ...inTable.filter((name) => !isRare(name) || name.includes("drop_in_place"))]);
  // A set's iterator goes on to what is added.
  for (const name of kept) {
    for (const callee of callees.get(name) ?? []) if (!isRare(callee) || mayBeMerged(callee)) kept.add(callee);
  }
  return defined.filter((name) => !kept.has(name));
}

const [wasm, glue, rare, list] = ["web_bg.wasm", "web.js", "rare.wasm", "rare.txt"].map((name) => join(process.argv[2], `faultscope-${name}`));
writeFileSync(list, rareFunctions(wasm).join("\n"));
// Side by side, the copies of a generic function compress well.
binaryen("wasm-opt", wasm, "--reorder-functions-by-name", "--debuginfo", "-o", wasm);
binaryen("wasm-split", wasm, "--split-funcs", `@${list}`, "-o1", wasm, "-o2", rare);
rmSync(list);

// The first part calls the second through a table, in which each slot starts with an imported stand-in.
// wasm-bindgen's glue has no way to be given more imports, so it gains one here.
const table = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(rare))).find(({ kind }) => kind === "table")?.name;
appendFileSync(glue, `
export function linkOnDemand(rareModule) {
    const standIn = (_, slot) => (...args) => {
        new WebAssembly.Instance(rareModule(), { primary: wasm });
        return wasm["${table}"].get(Number(slot))(...args);
    };
    const imports = __wbg_get_imports;
    __wbg_get_imports = () => ({ ...imports(), placeholder: new Proxy({}, { get: standIn }) });
}
`);
