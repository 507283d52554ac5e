// Colours and indents a `.fault` text. The compiler, not this, says what is right.

import { StreamLanguage } from "@codemirror/language";

/** @param {string} list */
const words = (list) => new Set(list.split(" "));

/** These are special only at the start of a declaration. Anywhere else they can be names. */
const DECLARATIONS = words("model config bound fix preset network crashes type record message node fn run always at-rest sometimes var durable user fault step on");
const STATEMENTS = words("require say send let return for if else in to from uses with needs tempting");
const VALUES = words("true false none self others ordered unordered lossy duplicating");
const TYPES = words("int bool log queue set map");
const WORD = /^[A-Za-z_]\w*(-[A-Za-z]\w*)*/;

/** @typedef {{ depth: number, declares: boolean }} State */

/**
 * @param {string} word
 * @param {import("@codemirror/language").StringStream} stream
 * @param {State} state
 * @param {boolean} declared it follows a word that declares
 */
function styleOfWord(word, stream, state, declared) {
  const before = stream.string.slice(0, stream.start);
  const isName = before.endsWith(".") || stream.match(/^\s*([=.(]|[-+]=)/, false);
  if (DECLARATIONS.has(word) && !isName && /(^|[{;]|^\s*durable)\s*$/.test(before)) {
    state.declares = word !== "network" && word !== "durable";
    return "keyword";
  }
  if (/^[A-Z]/.test(word)) return "typeName";
  if (declared) return "labelName";
  if (STATEMENTS.has(word) && (!isName || word === "if" || word === "require")) return "keyword";
  if (VALUES.has(word)) return "atom";
  return TYPES.has(word) && !isName ? "typeName" : null;
}

export const fault = StreamLanguage.define({
  name: "fault",
  startState: () => /** @type {State} */ ({ depth: 0, declares: false }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    const declared = state.declares && !stream.sol();
    state.declares = false;
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^"([^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^\d+/)) return "number";
    if (stream.match(WORD)) return styleOfWord(stream.current(), stream, state, declared);
    const sign = stream.next() ?? "";
    if ("{[(".includes(sign)) state.depth++;
    if ("}])".includes(sign)) state.depth = Math.max(state.depth - 1, 0);
    return null;
  },
  indent: (state, after, context) => Math.max(state.depth - (/^\s*[}\])]/.test(after) ? 1 : 0), 0) * context.unit,
  languageData: {
    commentTokens: { line: "#" },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    indentOnInput: /^\s*[}\]]$/,
  },
});
