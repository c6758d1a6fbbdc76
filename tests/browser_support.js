// Checks the browser client against MDN's data on the oldest browsers that docs/playing.md names.
// TypeScript says which interface each property belongs to, which a linter can't.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";

const OLDEST = { chrome: 100, firefox: 115, safari: 15.4, safari_ios: 15.4 };
const STATIC = "server/mazerace_server/static";
// Each of these is looked for before it is used, or the page works without it.
const OPTIONAL = ["Navigator.share", "Navigator.vibrate", "HTMLElement.ontouchend", "cursor", "accent-color", ":has"];

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const faults = new Set();
let checked = 0;

function check(label, entry, prefixed = false) {
  if (!entry?.__compat || OPTIONAL.includes(label)) return;
  checked++;
  for (const [browser, oldest] of Object.entries(OLDEST)) {
    const works = ({ version_added: since, flags, alternative_name, prefix }) =>
      since && !flags && !alternative_name && (!prefix || prefixed) && parseFloat(since.replace("≤", "")) <= oldest;
    if (![entry.__compat.support[browser]].flat().some(works)) faults.add(`${label}: not in ${browser} ${oldest}`);
  }
}

const config = ts.parseJsonConfigFileContent(JSON.parse(readFileSync("tsconfig.json")), ts.sys, ".");
const program = ts.createProgram(config.fileNames, config.options);
const types = program.getTypeChecker();

function visit(node) {
  if (ts.isPropertyAccessExpression(node)) {
    const member = node.name.text;
    const type = types.getTypeAtLocation(node.expression).getNonNullableType();
    const declared = types.getSymbolAtLocation(node)?.declarations?.[0]?.parent?.name?.text;
    for (const owner of [type.getSymbol()?.name, declared]) {
      const name = owner?.replace(/Constructor$/, "");
      check(`${name}.${member}`, data.api[name]?.[member] ?? data.javascript.builtins[name]?.[member]);
    }
  } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    if (ts.isIdentifier(node.expression)) check(node.expression.text, data.api[node.expression.text]);
  }
  ts.forEachChild(node, visit);
}
for (const name of config.fileNames) visit(program.getSourceFile(name));

for (const name of ts.sys.readDirectory(STATIC, [".css"])) {
  const css = readFileSync(name, "utf8");
  for (const [, property] of css.matchAll(/^\s+([a-z][a-z-]*):\s/gm))
    check(property, data.css.properties[property], css.includes(`-webkit-${property}:`));
  for (const [, selector] of css.matchAll(/:([a-z-]+)[( ,]/g)) check(`:${selector}`, data.css.selectors[selector]);
}

console.log([...faults].join("\n") || `The oldest supported browsers have all ${checked} features used.`);
process.exitCode = faults.size || !checked ? 1 : 0;
