// Prints the notices that the crates in the player ask for. It reads `name vVERSION|licence` lines.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const lines = readFileSync(0, "utf8").replaceAll(" (*)", "").trim().split("\n");
const crates = [...new Set(lines)].sort().filter((line) => line && !line.startsWith("mazewright"));

/** The holders of each wording of the MIT licence. */
const wordings = /** @type {Map<string, string[]>} */ (new Map());
for (const line of crates) {
  const [name, version, licence] = /^(\S+) v(\S+)\|(.*)$/.exec(line)?.slice(1) ?? [];
  // Unicode's notice is in locales/NOTICE.txt. Any other licence needs a person to read it.
  if (!/\bMIT\b/.test(licence) || / AND (?!Unicode-3\.0)/.test(licence))
    throw new Error(`no notice is known for ${line}`);
  const root = join(folder, `${name}-${version}`);
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  const file = files.find((entry) => /^licen[sc]es?[-./]mit/i.test(entry)) ?? "LICENSE";
  const text = readFileSync(join(root, file), "utf8");
  const start = text.indexOf("Permission is hereby granted");
  if (start < 0) throw new Error(`${line} has no MIT licence text`);
  const holders = text
    .slice(0, start)
    .split(/\r?\n/)
    .filter((row) => /copyright/i.test(row) && !row.includes("<year>"));
  const wording = text
    .slice(start)
    .split(/\r?\n\s*\n/)
    .map((part) => part.trim().replace(/\s+/g, " "))
    .join("\n\n");
  const known =
    wordings.get(wording.trim()) ??
    ["Rust standard library. Copyright (c) The Rust Project Contributors"].slice(wordings.size);
  wordings.set(wording.trim(), [...known, [`${name} ${version}`, ...holders].join(". ")]);
}

console.log("This page is played by Mazewright, which uses the following under the MIT licence.\n");
for (const [wording, holders] of wordings) console.log(`${holders.join("\n")}\n\n${wording}\n`);
