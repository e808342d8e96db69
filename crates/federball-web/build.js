// Builds the package into dist/: an ES module with the engine inside it, one with the SVG reader, and their types.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** @type {(program: string, ...words: string[]) => void} */
const run = (program, ...words) => void execFileSync(program, words, { stdio: ["ignore", 2, 2] });

const [xtask, ...firstWords] = process.env.XTASK ? [process.env.XTASK] : ["cargo", "xtask"];

/** @type {(crate: string, bindings: string, name: string) => Promise<void>} */
async function bundle(crate, bindings, name) {
  run(xtask, ...firstWords, "wasm", crate, "npm", "js/bindings", bindings);
  const hex = readFileSync(`js/bindings/${bindings}_bg.wasm`).toString("hex");
  const outfile = `dist/${name}.js`;
  await build({
    entryPoints: [`js/${name}.ts`],
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    keepNames: true,
    // Node prints the whole line of an uncaught error.
    lineLimit: 200,
    platform: "browser",
    // Here the digits escape that limit, whose line breaks would hinder compression.
    banner: { js: `/*! Federball, MIT OR Apache-2.0. */\nconst FEDERBALL_WASM_HEX = "${hex}";` },
  });
  console.error(`${outfile}: ${Math.round(gzipSync(readFileSync(outfile)).length / 1000)} kB gzipped`);
}

rmSync("dist", { recursive: true, force: true });
await bundle("federball-web", "engine", "federball");
await bundle("federball-web-svg", "svg", "svg");

run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "js");
for (const inner of ["chrome", "embedded", "hand", "markup"]) rmSync(`dist/${inner}.d.ts`);
const [classes] = readFileSync("js/bindings/engine.d.ts", "utf8").split("export type InitInput");
mkdirSync("dist/bindings");
writeFileSync("dist/bindings/engine.d.ts", classes);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../../${licence}`, `dist/${licence}`);
