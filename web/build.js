// Builds the engines for exported pages and for the studio, and the studio's script, each with its notices and a hash
// of what it was made from. They are committed, so that users need no wasm target and no Node.
// With --check, it only tells whether they are stale. With --script, it builds only the script.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { crateNotices, packageNotices } from "./notices.js";
import { toBase85 } from "./studio/engine/base85.js";

const TARGET = "wasm32-unknown-unknown";
const PACKAGE = ["--locked", "--package", "mazewright-web", "--target", TARGET];
const BUILDERS = [
  "web/build.js",
  "web/notices.js",
  "web/package-lock.json",
  "web/studio/engine/base85.js",
  "web/studio/engine/packing.js",
];
/** What each hash is of. */
const SOURCES = {
  "web/player.sha256": [...BUILDERS, "Cargo.lock", "Cargo.toml", "build.rs", "locales", "src", "web/binding"],
  "web/studio.sha256": [...BUILDERS, "web/page/dom.js", "web/page/messages.js", "web/studio"],
};
/** Nothing here holds the command line, what the command puts into a page itself, or tests. */
const LEFT_OUT =
  /^(src\/cli|locales\/[^/]+\/(cli|page|studio))\/|^src\/author\/export\/(assets|studio)\.rs$|\/tests(\/|\.rs$)/;

process.chdir(join(import.meta.dirname, ".."));

/** @type {(path: string) => string[]} */
const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(`${path}/${name}`)) : [path];

/**
 * A Rust file, and the texts that it builds in, such as the pages of docs that the language server quotes.
 * @param {string} path
 */
function withIncluded(path) {
  const includes = path.endsWith(".rs")
    ? readFileSync(path, "utf8").matchAll(/include_str!\("(.*?)"\)/g)
    : [];
  return [path, ...Array.from(includes, ([, other]) => posix.join(path, "..", other))];
}

/**
 * The same on every system, whatever line endings Git has given the files.
 * @param {string[]} sources
 */
function hashOf(sources) {
  const isSource = (/** @type {string} */ path) =>
    !LEFT_OUT.test(path) && /\.(rs|ron|txt|toml|lock|js|json)$/.test(path);
  const hash = createHash("sha256");
  for (const path of new Set(sources.flatMap(filesIn).filter(isSource).flatMap(withIncluded).sort())) {
    hash.update(`${path}\0${readFileSync(path, "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  return hash.digest("hex");
}

/** @param {keyof typeof SOURCES} file */
const writeHash = (file) => writeFileSync(file, `${hashOf(SOURCES[file])}\n`);

/** @type {(args: string[], env?: Record<string, string>) => string} */
const cargo = (args, env = {}) =>
  execFileSync("cargo", args, {
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });

/**
 * @param {string} profile
 * @param {string[]} features
 */
function buildEngine(profile, features) {
  /** @type {{ target_directory: string, packages: import("./notices.js").Crate[] }} */
  const metadata = JSON.parse(
    cargo(["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`]),
  );
  const tree = cargo(["tree", ...PACKAGE, ...features, "--edges=normal,no-proc-macro", "--prefix=none"]);
  const crates = metadata.packages.filter(
    ({ name, version, source }) => source !== null && `\n${tree}`.includes(`\n${name} v${version}`),
  );
  // The paths of the builder's machine would otherwise be in every page.
  const folders = new Set(crates.map((crate) => dirname(dirname(crate.manifest_path)) + sep));
  const flags = [...folders].map((folder) => `--remap-path-prefix=${folder}=`);
  // The linker would otherwise pad each index and address to five bytes.
  const linking = ["--", "-Clink-arg=--compress-relocations"];
  cargo(["rustc", ...PACKAGE, ...features, `--profile=${profile}`, ...linking], {
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });
  return {
    crates,
    wasm: readFileSync(join(metadata.target_directory, TARGET, profile, "mazewright_web.wasm")),
  };
}

async function buildEngines() {
  const { joinEngines, packPlayer } = await import("./studio/engine/packing.js");
  const player = buildEngine("player", ["--no-default-features"]);
  const studio = buildEngine("studio", []);
  const heading =
    "This page is played by Mazewright, which uses these under the terms that follow each list.\n\n";
  const library = "The Rust standard library. Copyright (c) The Rust Project Contributors\n";
  writeFileSync("web/player.wasm.gz", packPlayer(player.wasm));
  writeFileSync("web/notices.txt", heading + library + crateNotices(player.crates));

  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  const others = studio.crates.filter(({ id }) => !player.crates.some((crate) => crate.id === id));
  const engines = brotliCompressSync(joinEngines(player.wasm, studio.wasm), { params });
  writeFileSync("web/studio-engines.b85", toBase85(engines));
  writeFileSync("web/studio-crates.txt", crateNotices(others));
  writeHash("web/player.sha256");
}

async function buildScript() {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: process.cwd(),
    entryPoints: ["web/studio/main.js"],
    bundle: true,
    format: "esm",
    legalComments: "none",
    metafile: true,
    minify: true,
    write: false,
  });
  const roots = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  writeFileSync("web/studio.js.gz", gzipSync(outputFiles[0].contents, { level: 9 }));
  writeFileSync("web/studio-packages.txt", packageNotices([...new Set(roots)].sort()));
  writeHash("web/studio.sha256");
}

if (process.argv.includes("--check")) {
  for (const [file, sources] of Object.entries(SOURCES)) {
    if (readFileSync(file, "utf8").trim() === hashOf(sources)) continue;
    console.error(`${file} was made from other sources: run \`node web/build.js\`, and commit.`);
    process.exitCode = 1;
  }
} else {
  await buildScript();
  if (!process.argv.includes("--script")) await buildEngines();
}
