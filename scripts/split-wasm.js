// node scripts/split-wasm.js FOLDER moves the page's rare code into FOLDER/faultscope-rare.wasm, which the loader
// fetches on demand. The lists here only decide when code is fetched: a call to any of it always works.

import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Modules, by crate, that the front page, Play, the lessons and a figure of a built-in protocol do not run. */
const RARE = {
  faultscope: `dialogs talk views::(check|compare\\w*|diagnose|editor) library::summary browser::(code_mirror|evidence|pictures|download)
    components::(diagnosis|code|counterexample|error_list|field|fields|file_bar|fix_menu|fix_verdicts|modal|preview|result|select|text_field|trace_panel|variables)`,
  faultscope_session: "talk::(view|edit|reducer) view::(check|compare|diagnose|dialog|editor|fix_verdicts|share)",
  faultscope_pictures: "\\w+",
  faultscope_formats: "export talk lesson::write trace::(read|picture|player|value|explain|compile|choice|column|contrast)",
  faultscope_language: "check compile diagnostic eval model program syntax",
  faultscope_protocols: "diagnosis::(answer|export) draw evidence \\w+::(evidence|findings)",
  faultscope_scene: "automatic svg",
  faultscope_engine: "search::(against|bfs|piece|space|threads|tree|visited|walker) known",
};
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];

const rarePaths = Object.entries(RARE).map(([crate, modules]) => `${crate}::(${modules.split(/\s+/).join("|")})`);
const namesRareCode = new RegExp(`\\b(${rarePaths.join("|")})\\b`);

/** Without Binaryen's escapes and the crates' hashes. @param {string} name */
const plain = (name) => name.replace(/\\5b\w+\\5d/g, "").replace(/\\(\w\w)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/**
 * The compiler merges functions that come out the same, under any one of their names. So a name is believed only if
 * it is one of ours: a library's generic function is rare only if all its callers are.
 * @param {string} name
 */
const isRare = (name) => namesRareCode.test(plain(name)) && /^<*faultscope/.test(name);

/** @param {string} tool @param {string[]} options */
const run = (tool, ...options) => execFileSync(tool, [...FEATURES, "--quiet", ...options], { encoding: "utf8", maxBuffer: Infinity });

/** The functions that are reached only through rare ones. @param {string} wasm */
function rareFunctions(wasm) {
  const graph = run("wasm-opt", wasm, "--print-call-graph");
  /** @param {RegExp} pattern */
  const named = (pattern) => [...graph.matchAll(pattern)].map(([, name]) => name);
  const callees = new Map(named(/^ {2}"(.*)" \[.*"white"\]/gm).map((name) => [name, /** @type {string[]} */ ([])]));
  for (const [, caller, callee] of graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)) callees.get(caller)?.push(callee);
  const [exported, inTable] = [named(/^ {2}"(.*)" \[.*"gray"\]/gm), named(/^ {2}"(.*)" \[style="filled, rounded"\]/gm)];
  const kept = new Set([...exported, ...inTable.filter((name) => !isRare(name))]);
  // A set's iterator goes on to what is added.
  for (const name of kept) for (const callee of callees.get(name) ?? []) if (!isRare(callee)) kept.add(callee);
  return [...callees.keys()].filter((name) => !kept.has(name));
}

const [wasm, rare, glue, list] = ["web_bg.wasm", "rare.wasm", "web.js", "rare.txt"].map((name) => join(process.argv[2], `faultscope-${name}`));
writeFileSync(list, rareFunctions(wasm).join("\n"));
run("wasm-split", wasm, "--split-funcs", `@${list}`, "-o1", wasm, "-o2", rare, "-g");
rmSync(list);
