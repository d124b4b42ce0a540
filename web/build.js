// Builds the engine for exported pages, as player.wasm.gz, with its notices and a hash of what it was made from. They
// are committed, so that users need no wasm target. With --check, it only tells whether they are stale.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { notices } from "./notices.js";

const TARGET = "wasm32-unknown-unknown";
const PACKAGE = ["--locked", "--package", "mazewright-web", "--target", TARGET];
const SOURCES = ["Cargo.lock", "Cargo.toml", "build.rs", "locales", "src", "web/binding"];
/** The player does not hold the command line, the code that builds a page, or tests. */
const LEFT_OUT = /^(src\/(cli|author\/export)|locales\/[^/]+\/(cli|page))\/|\/tests(\/|\.rs$)/;

process.chdir(join(import.meta.dirname, ".."));

/** @type {(path: string) => string[]} */
const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(`${path}/${name}`)) : [path];

/** The same on every system, whatever line endings Git has given the files. */
function hashOfSources() {
  const hash = createHash("sha256");
  for (const path of SOURCES.flatMap(filesIn).sort()) {
    if (LEFT_OUT.test(path) || !/\.(rs|ron|txt|toml|lock)$/.test(path)) continue;
    hash.update(`${path}\0${readFileSync(path, "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  return `${hash.digest("hex")}\n`;
}

/** @type {(args: string[], env?: Record<string, string>) => string} */
const cargo = (args, env = {}) =>
  execFileSync("cargo", args, {
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });

function build() {
  /** @type {{ target_directory: string, packages: import("./notices.js").Crate[] }} */
  const metadata = JSON.parse(
    cargo(["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`]),
  );
  const tree = cargo(["tree", ...PACKAGE, "--edges=normal,no-proc-macro", "--prefix=none"]);
  const crates = metadata.packages.filter(
    ({ name, version, source }) => source !== null && `\n${tree}`.includes(`\n${name} v${version}`),
  );
  // The paths of the builder's machine would otherwise be in every page.
  const folders = new Set(crates.map((crate) => dirname(dirname(crate.manifest_path)) + sep));
  const flags = [...folders].map((folder) => `--remap-path-prefix=${folder}=`);
  cargo(["build", ...PACKAGE, "--profile=player"], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });

  const wasm = readFileSync(join(metadata.target_directory, TARGET, "player/mazewright_web.wasm"));
  writeFileSync("web/player.wasm.gz", gzipSync(wasm, { level: 9 }));
  writeFileSync("web/notices.txt", notices(crates));
  writeFileSync("web/player.sha256", hashOfSources());
}

if (!process.argv.includes("--check")) {
  build();
} else if (readFileSync("web/player.sha256", "utf8").trim() !== hashOfSources().trim()) {
  console.error("The committed player was made from other sources: run `node web/build.js`, and commit.");
  process.exitCode = 1;
}
