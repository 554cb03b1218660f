// Reads `{tables, calls}` from test_scripts.py, and prints what the scripts answer to each call.
import { readFileSync } from "node:fs";
import { script } from "./page.mjs";

const { tables, calls } = JSON.parse(readFileSync(0, "utf8"));
globalThis.scoringTables = tables;
const answers = [];
for (const [path, name, ...values] of calls) answers.push((await script(path))[name](...values));
console.log(JSON.stringify(answers));
