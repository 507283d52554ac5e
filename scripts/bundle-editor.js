// node scripts/bundle-editor.js FOLDER writes FOLDER/faultscope-editor.js, headed by the licences of all that is in it.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/browser/editor/main.js"],
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
  write: false,
});

const folders = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
/** The names of the packages under each licence text. @type {Map<string, string[]>} */
const licences = new Map();
for (const folder of [...folders].sort()) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  const text = readFileSync(join(folder, file), "utf8").trim();
  licences.set(text, [...(licences.get(text) ?? []), folder.replace(/.*node_modules\//, "")]);
}
const notices = [...licences].map(([text, names]) => `${names.join(", ")}\n\n${text}`).join("\n\n\n");
const header = `/*! Faultscope's editor. It includes these packages.\n\n${notices.replaceAll("*/", "* /")}\n*/\n`;
writeFileSync(join(process.argv[2], "faultscope-editor.js"), header + outputFiles[0].text);
