// The notices that the crates in the player ask for.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

/** The terms of each licence: the file that has them, and their first and last words. */
const LICENCES = [
  { name: "MIT", file: /^licen[sc]es?[-./\\]mit/i, terms: /Permission is hereby granted[^]*/ },
  {
    name: "Apache-2.0",
    file: /^licen[sc]es?[-./\\]apache/i,
    terms: /Apache License[^]*END OF TERMS AND CONDITIONS/,
  },
];

/** @param {Crate[]} crates */
export function notices(crates) {
  /** The users of each wording. */
  const wordings = /** @type {Map<string, string[]>} */ (new Map());
  for (const { name, version, license: offered, manifest_path } of crates) {
    const root = dirname(manifest_path);
    const files = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
    const licence = LICENCES.find((known) => offered.includes(known.name));
    // Unicode's notice is in locales/NOTICE.txt. Anything else needs a person to read it.
    if (
      !licence ||
      / AND (?!Unicode-3\.0)/.test(offered) ||
      files.some((file) => file.startsWith("NOTICE"))
    ) {
      throw new Error(`no notice is known for ${name}`);
    }
    const text = readFileSync(join(root, files.find((file) => licence.file.test(file)) ?? "LICENSE"), "utf8");
    const terms = licence.terms.exec(text);
    if (!terms) throw new Error(`${name} has no licence text`);
    const holders = text.slice(0, terms.index).match(/^.*copyright (?!.*<year>).*\S/gim) ?? [];
    const paragraphs = terms[0].trim().split(/\n\s*\n/);
    const wording = paragraphs.map((part) => part.trim().replace(/\s+/g, " ")).join("\n\n");
    wordings.set(wording, [...(wordings.get(wording) ?? []), [`${name} ${version}`, ...holders].join(". ")]);
  }

  const heading =
    "This page is played by Mazewright, which uses these under the terms that follow each list.\n\n";
  const library = "The Rust standard library. Copyright (c) The Rust Project Contributors\n";
  const lists = [...wordings].map(([wording, users]) => `${users.join("\n")}\n\n${wording}\n\n`);
  return heading + library + lists.join("");
}
