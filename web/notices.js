// The notices that the crates and packages in a page ask for.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ id: string, name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

const ONLY_LICENCE = /^LICENSE(\.md)?$/;
/** The terms of each licence: the file that has them, and their first and last words. */
const LICENCES = [
  { name: "MIT", file: /^licen[sc]es?[-./\\]mit/i, terms: /Permission is hereby granted[^]*/ },
  {
    name: "Apache-2.0",
    file: /^licen[sc]es?[-./\\]apache/i,
    terms: /Apache License[^]*END OF TERMS AND CONDITIONS/,
  },
  { name: "BSD-3-Clause", file: /^licen[sc]e$/i, terms: /Redistribution and use[^]*/ },
];

/** @param {Crate[]} crates */
export function crateNotices(crates) {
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
    const file =
      files.find((file) => licence.file.test(file)) ?? files.find((file) => ONLY_LICENCE.test(file));
    const text = readFileSync(join(root, file ?? "LICENSE"), "utf8");
    const terms = licence.terms.exec(text);
    if (!terms) throw new Error(`${name} has no licence text`);
    const holders = text.slice(0, terms.index).match(/^.*copyright (?!.*<year>).*\S/gim) ?? [];
    const paragraphs = terms[0].trim().split(/\n\s*\n/);
    const wording = paragraphs.map((part) => part.trim().replace(/\s+/g, " ")).join("\n\n");
    wordings.set(wording, [...(wordings.get(wording) ?? []), [`${name} ${version}`, ...holders].join(". ")]);
  }

  return [...wordings].map(([wording, users]) => `${users.join("\n")}\n\n${wording}\n\n`).join("");
}

/** @type {Record<string, string | undefined>} For packages that have no licence file. The terms are those of others here. */
const STATED = {
  brotli:
    "Copyright Devon Govett, under the MIT licence. Its decoder: Copyright 2013 Google Inc., under Apache-2.0.",
};

/** @param {string[]} roots The folder of each npm package. */
export function packageNotices(roots) {
  const notices = roots.map((root) => {
    const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const file = readdirSync(root).find((file) => ONLY_LICENCE.test(file));
    const text = file ? readFileSync(join(root, file), "utf8") : STATED[name];
    if (!text) throw new Error(`no notice is known for ${name}`);
    return `${name} ${version}\n\n${text.replaceAll("\r\n", "\n").trim()}\n\n`;
  });
  return notices.join("");
}
